"""The explorer of the F score."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from beyond_accuracy.explorers.controls import Slider
from beyond_accuracy.explorers.widget import Explorer, Setting, rounded
from beyond_accuracy.plots.canvas import MUTED, SMALL, heading, unit_square, write
from helpers.confusion import Matrices
from helpers.display import INK, number

LEVELS = [0.2, 0.4, 0.6, 0.8]
BETAS = [0.25, 0.5, 1, 2, 4]


class FScore(Explorer):
    _browser_view = "f_score"
    _description = "one model as a point on two charts of precision against recall, with the contours of each mean."
    precision, recall, beta = Setting(), Setting(), Setting()

    def _draw(self, figure: Figure) -> str:
        pair = float(self.precision), float(self.recall)
        means = {"arithmetic mean": arithmetic_mean(*pair), f"F{self.beta:g}": float(f_beta(*pair, self.beta))}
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
    """Drag a model among the contours of F, beside those of the arithmetic mean."""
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


def f_beta(precision: Any, recall: Any, beta: float) -> np.ndarray:
    """F-beta of any matrix that has this precision and this recall."""
    precision, recall = np.asarray(precision), np.asarray(recall)
    all_wrong = (precision == 0) & (recall == 0)
    tp = precision * recall
    return Matrices(tp=tp, fp=recall - tp + all_wrong, fn=precision - tp + all_wrong, tn=0 * tp).fbeta(beta)


def f_contour(level: float, beta: float) -> np.ndarray:
    """Points (recall, precision) at which F-beta has this level, from a precision of 1 to a recall of 1."""
    # 1 / F is a weighted mean of 1 / recall and 1 / precision, so the contour is a straight line in those.
    weight, total = beta**2, (1 + beta**2) / level
    along = (1 - np.cos(np.linspace(0, np.pi, 41))) / 2
    over_recall = (total - 1) / weight * (1 - along) + along
    return np.column_stack([1 / over_recall, 1 / (total - weight * over_recall)])


def arithmetic_mean(precision: Any, recall: Any) -> Any:
    return (precision + recall) / 2
