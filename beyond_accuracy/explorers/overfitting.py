"""The explorer of a validation curve: training and validation scores against the depth of a tree."""

import math

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from beyond_accuracy.explorers.controls import Slider
from beyond_accuracy.explorers.widget import Explorer, Setting, rounded
from beyond_accuracy.plots.canvas import MUTED, OTHER_LINES, frame, heading, line_styles
from beyond_accuracy.plots.line_labels import label_lines
from helpers.checks import as_count, as_numbers

LINES = ["training", "validation"]


class Overfitting(Explorer):
    _browser_view = "overfitting"
    _description = "the mean training score and the mean validation score against the maximum depth of a tree."
    depth = Setting()

    def _draw(self, figure: Figure) -> str:
        table, ax = self._table, figure.add_subplot()
        depths = table["controls"]["depth"]["stops"]
        row = depths.index(self.depth)
        names = {}
        for name, style in zip(LINES, line_styles(LINES), strict=True):
            (line,) = ax.plot(depths, table[name], clip_on=False, **style)
            names[line] = name
        folds, ends = table["folds"][row], [table[name][row] for name in LINES]
        ax.plot([self.depth] * 2, ends, "_-", color=MUTED, markersize=14, markeredgewidth=2, clip_on=False)
        ax.plot([self.depth] * len(folds), folds, "o", markersize=5, color=OTHER_LINES[1]["color"], clip_on=False)
        frame(ax, "maximum depth of the tree", table["metric"])
        ax.set_ylim(table["lowest_tenth"] / 10, 1.02)
        ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        readings = ", ".join(f"{name} {text}" for name, text in zip(table["names"], table["texts"][row], strict=True))
        words = f"Depth {self.depth}: {readings}."
        heading(ax, words)
        label_lines(ax, names)
        return words


def _as_depths(depths: ArrayLike) -> list[int]:
    advice = "`depths` needs two or more whole numbers in rising order, such as range(1, 21)."
    try:
        whole = [as_count(depth, "depths") for depth in as_numbers(depths, "depths")]
    except ValueError:
        raise ValueError(f"{advice} In place of None, give the depth that the tree reaches.") from None
    if len(whole) < 2 or whole != sorted(set(whole)):
        raise ValueError(advice)
    return whole


def _as_folds(scores: ArrayLike, name: str, depths: int) -> np.ndarray:
    """A row for each depth, and a column for each fold."""
    try:
        table = np.asarray(scores, dtype=float)
    except (TypeError, ValueError):
        raise ValueError(f"`{name}` is not a table of numbers. Pass the array that validation_curve returns.") from None
    if table.ndim not in (1, 2) or len(table) != depths or table.size == 0:
        raise ValueError(
            f"`{name}` has the shape {table.shape}, but there are {depths:,} depths. "
            "Pass a row for each depth and a column for each fold, as validation_curve returns them."
        )
    if np.isnan(table).any():
        raise ValueError(
            f"`{name}` holds NaN, as it does when a fit fails or a fold has only one class. "
            'Call validation_curve with error_score="raise" to see why.'
        )
    if (outside := (table < 0) | (table > 1)).any():
        raise ValueError(f"`{name}` holds {table[outside][0]:g}. Use a metric that lies between 0 and 1, such as AUC.")
    return table.reshape(depths, -1)


def _texts(training: float, validation: float) -> list[str]:
    """The gap is that of the rounded scores, so that the three numbers on show agree."""
    shown = [f"{training:.3f}", f"{validation:.3f}"]
    return [*shown, f"{float(shown[0]) - float(shown[1]):.3f}"]


def overfitting(
    depths: ArrayLike, train_scores: ArrayLike, validation_scores: ArrayLike, *, metric: str = "AUC"
) -> Overfitting:
    """Make a tree deeper, and see its training score rise while its validation score falls.

    The scores are those of scikit-learn's `validation_curve`: a row for each depth, and a column for each fold.
    """
    stops = _as_depths(depths)
    training = _as_folds(train_scores, "train_scores", len(stops)).mean(axis=1)
    folds = _as_folds(validation_scores, "validation_scores", len(stops))
    validation = folds.mean(axis=1)
    table = {
        "metric": str(metric),
        "names": [f"training {metric}", f"validation {metric}", "gap"],
        "texts": [_texts(*pair) for pair in zip(training, validation, strict=True)],
        "training": rounded(training),
        "validation": rounded(validation),
        "folds": rounded(folds),
        # The axis starts at this many tenths, a little below the lowest score.
        "lowest_tenth": max(0, math.floor(10 * (min(training.min(), folds.min()) - 0.02))),
    }
    return Overfitting({"depth": Slider("Maximum depth", stops)}, table, depth=stops[0])
