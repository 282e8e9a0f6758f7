"""The explorer of the F score."""

import numpy as np
from matplotlib.figure import Figure

from helpers._support.formats import number
from helpers._support.vocabulary import INK
from helpers._support.whatif import f_beta, f_contour, plain_mean
from helpers.explorers.controls import Slider
from helpers.explorers.widget import Explorer, Setting, rounded
from helpers.plots.canvas import MUTED, SMALL, heading, unit_square, write

LEVELS = [0.2, 0.4, 0.6, 0.8]
BETAS = [0.25, 0.5, 1, 2, 4]


class FScore(Explorer):
    _browser_view = "f_score"
    _description = "one model as a point on two maps of precision against recall, with the contours of each mean."
    precision, recall, beta = Setting(), Setting(), Setting()

    def _draw(self, figure: Figure) -> str:
        pair = float(self.precision), float(self.recall)
        means = {"plain mean": plain_mean(*pair), f"F{self.beta:g}": float(f_beta(*pair, self.beta))}
        maps = self._table["mean"], self._table["f"][BETAS.index(self.beta)]
        for ax, (name, value), contours in zip(figure.subplots(1, 2), means.items(), maps, strict=True):
            for level, contour in zip(LEVELS, contours, strict=True):
                ax.plot(*np.transpose(contour), color=MUTED, linewidth=1.2)
                write(ax, level, level, f"{level}", SMALL, ha="center", backgroundcolor="white")
            ax.plot(self.recall, self.precision, "o", color=INK, markersize=14, clip_on=False)
            unit_square(ax, "recall", "precision")
            heading(ax, f"{name}: {number(value)}")
        readings = {"precision": pair[0], "recall": pair[1]} | means
        return ", ".join(f"{name} {number(value)}" for name, value in readings.items()) + "."


def f_score(*, precision: float = 0.9, recall: float = 0.2) -> FScore:
    """Drag a model among the contours of F, beside those of the plain mean."""
    hundredths = [step / 100 for step in range(101)]
    controls = {
        "precision": Slider("Precision", hundredths, between=True),
        "recall": Slider("Recall", hundredths, between=True),
        "beta": Slider("Beta", BETAS),
    }
    # A contour is a list of (recall, precision), from the top left to the bottom right.
    ends = [(max(2 * level - 1, 0), min(2 * level, 1)) for level in LEVELS]
    table = {
        "levels": LEVELS,
        "mean": rounded([[(low, high), (high, low)] for low, high in ends]),
        "f": rounded([[f_contour(level, beta) for level in LEVELS] for beta in BETAS]),
    }
    return FScore(controls, table, precision=precision, recall=recall, beta=1)
