"""The explorer of what errors cost."""

import math
from dataclasses import asdict
from functools import cache
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from beyond_accuracy.curve_points import matrices_at
from beyond_accuracy.explorers.controls import Slider
from beyond_accuracy.explorers.sweep_tables import MOST_SCORES, axis, rule, sweeps_of
from beyond_accuracy.explorers.widget import Explorer, Setting, rounded
from beyond_accuracy.plots import confusion_matrix
from beyond_accuracy.plots.canvas import BASELINE, MUTED, OTHER_LINES, font
from beyond_accuracy.plots.confusion_matrix import in_words, two_names
from beyond_accuracy.plots.score_scale import ScoreScale
from beyond_accuracy.plots.scores import score_axis
from helpers.checks import plain
from helpers.confusion import ConfusionMatrix
from helpers.predictions import Predictions
from helpers.thresholds import corners, rows_at

ERROR_COSTS = list(range(1, 21))


class Costs(Explorer):
    _browser_view = "costs"
    _description = "the cost of each threshold, beside the confusion matrix at the one with the lowest cost."
    fp, fn = Setting(), Setting()

    def _draw(self, figure: Figure) -> str:
        scale, table = self._source, self._table
        best, cost, formula, formula_cost, no_model = table["costs"][self.fp - 1][self.fn - 1]
        best, formula, curve = table["points"][best], table["points"][formula], table["curve"]
        words = [
            f"Lowest cost (dot): {best['rule']}, total cost {cost:,}",
            f"Cost-optimal threshold (vertical line): {formula['rule']}, total cost {formula_cost:,}",
        ]
        figure.suptitle("\n".join(words), x=0.01, ha="left", **font(weight="bold"))
        ax, corner = figure.subplots(1, 2, width_ratios=[5, 3])
        heights = (self.fp * np.array(curve["fp"]) + self.fn * np.array(curve["fn"])) / no_model
        ax.plot(curve["place"], heights, linewidth=2.5, drawstyle="steps-pre", **OTHER_LINES[0])
        ax.plot(best["place"], cost / no_model, "o", color=OTHER_LINES[1]["color"], markersize=12, clip_on=False)
        ax.axvline(formula["place"], color=MUTED, linewidth=1.2)
        ax.axhline(1, **BASELINE)
        score_axis(ax, scale, "threshold")
        ax.set(ylim=(0, 2.5), yticks=[0, 1, 2])
        ax.set_ylabel("cost ÷ cost with no model", **font())
        matrix = ConfusionMatrix(**best["counts"])
        confusion_matrix.matrix(matrix, classes=table["classes"], ax=corner)
        return f"{words[0]}, with {in_words(matrix)} {words[1]}."


def costs(data: Predictions, *, fp: int = 1, fn: int = 5) -> Costs:
    """Set the cost of each error, and see the threshold with the lowest total cost move along the curve."""
    (sweep,) = sweeps_of([data])
    if data.actual.all() or not data.actual.any():
        raise ValueError("Every case is of one class, so there is no trade-off between errors. Use data with both.")
    controls = {
        "fn": Slider("Cost of a false negative", ERROR_COSTS),
        "fp": Slider("Cost of a false positive", ERROR_COSTS),
    }
    fp, fn = int(controls["fp"].accept(fp)), int(controls["fn"].accept(fn))
    scale = ScoreScale(sweep)
    points: dict[float, int] = {}
    # Only a corner of the ROC curve can have the lowest cost, and only the ratio of the costs decides which.
    rows = corners(sweep.tp)
    candidates = matrices_at(sweep, rows)
    matrix_at = cache(sweep.at)
    flag_none_or_all = matrices_at(sweep, np.array([0, -1]))

    @cache
    def lowest_cost_threshold(fp: int, fn: int) -> float:
        return plain(sweep.thresholds[rows[candidates.cost(fp=fp, fn=fn).argmin()]])

    def entry(fp: int, fn: int) -> list[int]:
        """The point and total cost from the search, the same from the formula, and the cost with no model."""
        common = math.gcd(fp, fn)
        found = []
        for threshold in (lowest_cost_threshold(fp // common, fn // common), cost_optimal_threshold(fp, fn)):
            found += [points.setdefault(threshold, len(points)), int(matrix_at(threshold).cost(fp=fp, fn=fn))]
        return [*found, int(flag_none_or_all.cost(fp=fp, fn=fn).min())]

    table: dict[str, Any] = {"costs": [[entry(fp, fn) for fn in ERROR_COSTS] for fp in ERROR_COSTS]}
    table["points"] = [
        {"rule": rule(at, sweep), "place": rounded(scale.position(at), 4), "counts": asdict(matrix_at(at))}
        for at in points
    ]
    # The curve passes through every point that can be marked on it.
    whole = sweep.thresholds.tolist() if len(sweep.thresholds) <= MOST_SCORES + 1 else []
    thresholds = np.array(sorted({*scale.stops.tolist(), *points, *whole, math.inf}), dtype=float)
    drawn = matrices_at(sweep, rows_at(sweep.thresholds, thresholds))
    table["curve"] = {"place": rounded(scale.position(thresholds), 4), "fp": drawn.fp.tolist(), "fn": drawn.fn.tolist()}
    table |= {"axis": axis(scale, "threshold"), "classes": two_names(data.classes)}
    return Costs(controls, table, scale, fp=fp, fn=fn)


def cost_optimal_threshold(fp: float, fn: float) -> float:
    """For calibrated probabilities: where flagging a case and not flagging it have the same expected cost."""
    return fp / (fp + fn)
