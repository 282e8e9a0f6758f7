"""Explorers of one confusion matrix."""

from collections.abc import Sequence
from dataclasses import asdict

from matplotlib.figure import Figure

from beyond_accuracy.explorers.controls import Menu, Slider
from beyond_accuracy.explorers.widget import Explorer, Setting, proportions
from beyond_accuracy.plots import confusion_matrix
from beyond_accuracy.plots.confusion_matrix import CLASSES, MOST_DOTS, in_words, proportion_in_words, two_names
from beyond_accuracy.proportions import SHARES
from helpers.confusion import ConfusionMatrix
from helpers.display import OUTCOMES, label


class Counts(Explorer):
    _browser_view = "counts"
    _description = "a confusion matrix of dots, over a metric written as a fraction of its cells."
    tp, fn, fp, tn = Setting(), Setting(), Setting(), Setting()

    def __init__(self, start: ConfusionMatrix, classes: Sequence[str], metrics: Sequence[str]) -> None:
        if not isinstance(start, ConfusionMatrix):
            raise ValueError("Start from a ConfusionMatrix, such as ConfusionMatrix(tp=5, fp=2, fn=3, tn=90).")
        most = max(150, *asdict(start).values())
        if most > MOST_DOTS:
            raise ValueError(f"A cell holds {most:,} cases, but this explorer draws at most {MOST_DOTS:,} in each.")
        menu = {"metric": Menu("Metric", metrics, [label(name) for name in metrics])} if len(metrics) > 1 else {}
        sliders = {cell: Slider(cell.upper(), list(range(most + 1))) for cell in OUTCOMES}
        table = {"classes": two_names(classes), "metrics": proportions(*metrics)}
        super().__init__({**menu, **sliders}, table, metric=metrics[0], **asdict(start))

    def _draw(self, figure: Figure) -> str:
        matrix = ConfusionMatrix(tp=self.tp, fn=self.fn, fp=self.fp, tn=self.tn)
        metric = getattr(self, "metric", "accuracy")
        confusion_matrix.fraction(matrix, metric, classes=self._table["classes"], ax=figure.add_subplot())
        return f"{in_words(matrix)} The {proportion_in_words(matrix, metric)}"


class Fractions(Counts):
    metric = Setting()


def counts(start: ConfusionMatrix, *, classes: Sequence[str] = CLASSES) -> Counts:
    """Set the four counts, and see the dots and the accuracy follow."""
    return Counts(start, classes, ["accuracy"])


def fractions(start: ConfusionMatrix, *, classes: Sequence[str] = CLASSES) -> Fractions:
    """Pick a metric, and see which cells make its numerator and its denominator."""
    return Fractions(start, classes, [*(name for name in SHARES if name != "accuracy"), "accuracy"])
