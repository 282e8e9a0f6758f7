"""Explorers that keep a model's recall and specificity, and change how common the positives are."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from beyond_accuracy.explorers.controls import percentage
from beyond_accuracy.explorers.widget import Explorer, Setting, proportions, read_out
from beyond_accuracy.plots import charts, waffle
from beyond_accuracy.plots.canvas import BASELINE, line_styles
from beyond_accuracy.plots.confusion_matrix import CLASSES, in_words
from helpers.confusion import ConfusionMatrix, Matrices
from helpers.display import INK, number

# Closer together near 0, where the curves are steepest.
PREVALENCES = np.linspace(0, 1, 201)[1:] ** 2


def prevalence_chart(
    ax: Axes, curves: Mapping[str, np.ndarray], metric: str, point: tuple[float, float], title: str = ""
) -> None:
    """A metric at each of `PREVALENCES`, with a dot at the present setting. Any second curve is the baseline."""
    charts.lines(PREVALENCES, curves, x_label="prevalence", y_label=metric, title=title, ax=ax)
    styles = [line_styles([metric])[0], BASELINE]
    for line, name, style in zip(ax.lines, ax.texts, styles, strict=False):
        line.set(**style)
        name.set_color(style["color"])
    ax.set_xlim(0, 1)
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    ax.plot(*point, "o", color=INK, markersize=9, clip_on=False)


def _beside_curves(
    figure: Figure, matrix: ConfusionMatrix, classes: Sequence[str], curves: Mapping[str, np.ndarray], metric: str
) -> None:
    left, right = figure.subplots(1, 2, width_ratios=[3, 2.1])
    prevalence_chart(right, curves, metric, (matrix.prevalence, getattr(matrix, metric)))
    waffle.cases(matrix, classes=classes, ax=left)


class Paradox(Explorer):
    _browser_view = "paradox"
    _description = (
        "1,000 cases as dots, beside the accuracy of a model and of the majority-class baseline by prevalence."
    )
    prevalence, flagged, left_alone = Setting(), Setting(), Setting()

    def _draw(self, figure: Figure) -> str:
        skill = self.flagged, self.left_alone
        matrix, everyone = thousand_cases(self.prevalence, *skill), population(PREVALENCES, *skill)
        curves = {"the model": everyone.accuracy, "majority-class baseline": everyone.baseline_accuracy}
        _beside_curves(figure, matrix, self._table["classes"], curves, "accuracy")
        scores = f"the model {number(matrix.accuracy)}, majority-class baseline {number(matrix.baseline_accuracy)}"
        return f"{in_words(matrix)} Accuracy of {scores}."


def paradox(*, prevalence: float = 0.3, flagged: float = 0.8, left_alone: float = 0.9) -> Paradox:
    """Make the positives rarer, and see the majority-class baseline become more accurate than the same model."""
    controls = {
        "prevalence": percentage("Prevalence", range(1, 100)),
        "flagged": percentage("Positives flagged"),
        "left_alone": percentage("Negatives not flagged"),
    }
    table = {"classes": CLASSES, "metrics": proportions("accuracy", "prevalence")}
    return Paradox(controls, table, prevalence=prevalence, flagged=flagged, left_alone=left_alone)


class BaseRate(Explorer):
    _browser_view = "base_rate"
    _description = "1,000 people as dots, beside the precision of one test at each prevalence."
    prevalence, recall, specificity = Setting(), Setting(), Setting()

    def _draw(self, figure: Figure) -> str:
        skill = self.recall, self.specificity
        matrix, everyone = thousand_cases(self.prevalence, *skill), population(PREVALENCES, *skill)
        _beside_curves(figure, matrix, self._table["classes"], {"precision": everyone.precision}, "precision")
        return f"{in_words(matrix)} {read_out(matrix, 'precision', 'accuracy')}"


def base_rate(*, prevalence: float = 0.01, recall: float = 0.9, specificity: float = 0.91) -> BaseRate:
    """Give one test to 1,000 people, and see its precision follow how common the illness is."""
    controls = {
        "prevalence": percentage("Prevalence", [0.1, 0.2, 0.5, *range(1, 100)]),
        "recall": percentage("Recall"),
        "specificity": percentage("Specificity", [*range(50, 100), 99.5, 99.8, 99.9, 100]),
    }
    table = {"classes": ("ill", "healthy"), "metrics": proportions("precision", "accuracy", "prevalence")}
    return BaseRate(controls, table, prevalence=prevalence, recall=recall, specificity=specificity)


def population(prevalence: Any, recall: Any, specificity: Any) -> Matrices:
    """The proportion of a whole population that falls into each cell."""
    positives = np.asarray(prevalence, dtype=float)
    negatives = 1 - positives
    return Matrices(
        tp=positives * recall,
        fn=positives * (1 - recall),
        fp=negatives * (1 - specificity),
        tn=negatives * specificity,
    )


def thousand_cases(prevalence: float, recall: float, specificity: float) -> ConfusionMatrix:
    """That population as 1,000 whole cases."""
    positives = round(1000 * prevalence)
    tp, fp = round(positives * recall), round((1000 - positives) * (1 - specificity))
    return ConfusionMatrix(tp=tp, fn=positives - tp, fp=fp, tn=1000 - positives - fp)
