"""The explorer of whether scores can be read as probabilities."""

import numpy as np
from matplotlib.figure import Figure

from beyond_accuracy.curve_points import matrices_at, outline
from beyond_accuracy.explorers.controls import Slider
from beyond_accuracy.explorers.distortion_bins import Bins, distort, distorted_bins
from beyond_accuracy.explorers.sweep_tables import sweeps_of
from beyond_accuracy.explorers.widget import Explorer, Setting, rounded
from beyond_accuracy.plots import uncertainty
from beyond_accuracy.plots.curves import roc_curves
from helpers.calibration import Calibration
from helpers.display import number
from helpers.predictions import Predictions

SHARPNESS = [step / 10 for step in range(2, 31)]
ODDS = [0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 0.9, 1, 1.2, 1.5, 2, 3, 5, 7, 10]


class Distortion(Explorer):
    _browser_view = "distortion"
    _description = "a reliability diagram beside the ROC curve of the same scores."
    boldness, odds = Setting(), Setting()

    def _draw(self, figure: Figure) -> str:
        sweep, table, (left, right) = self._source, self._table, figure.subplots(1, 2)
        distorted = table["distorted"][SHARPNESS.index(self.boldness)][ODDS.index(self.odds)]
        calibration = Calibration(sweep.actual, distort(sweep.scores, self.boldness, self.odds))
        uncertainty.reliability(calibration, title=f"Calibration: Brier {distorted['brier']}", ax=left)
        roc_curves({"the model": sweep}, title=f"Ranking: AUC {table['auc']}", ax=right)
        return "Brier {brier}, AUC {auc}, mean score {mean}, prevalence {prevalence}.".format_map(table | distorted)


def _thousandths(bins: Bins) -> list[list[int]]:
    """Whole numbers are shorter to send, and there are 435 diagrams."""
    return np.rint(1000 * np.transpose([bins.mean_score, bins.observed, bins.low, bins.high])).astype(int).tolist()


def distortion(data: Predictions) -> Distortion:
    """Distort the scores without changing their order. Calibration changes, and the ROC curve does not."""
    (sweep,) = sweeps_of([data])
    Calibration(data.actual, sweep.scores)  # refuses scores that are not probabilities
    distorted = [
        [{"bins": _thousandths(bins), "brier": number(bins.brier), "mean": number(bins.mean_of_all)} for bins in row]
        for row in distorted_bins(sweep, SHARPNESS, ODDS)
    ]
    # The order of the scores is all that the ROC curve sees, so one curve serves every setting.
    points = matrices_at(sweep, outline(sweep))
    table = {
        "distorted": distorted,
        "roc": rounded(np.transpose([points.false_positive_rate, points.recall])),
        "auc": number(sweep.roc_auc, "roc_auc"),
        "prevalence": number(sweep.at(0).prevalence),
    }
    controls = {"boldness": Slider("Sharpness", SHARPNESS), "odds": Slider("Multiply the odds by", ODDS)}
    return Distortion(controls, table, sweep, boldness=1, odds=1)
