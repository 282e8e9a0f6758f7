"""Explorers of one confusion matrix."""

from collections.abc import Sequence

from matplotlib.figure import Figure

from helpers._support.vocabulary import SHARES, label
from helpers.confusion import ConfusionMatrix
from helpers.explorers.controls import CountSliders, menu
from helpers.explorers.engine import Explorer, Scene, panel
from helpers.plots.canvas import blank
from helpers.plots.grid import CLASSES, Fraction, Grid, in_words


def counts(start: ConfusionMatrix, *, classes: Sequence[str] = CLASSES) -> Explorer:
    """Set the four counts, and see the dots and the accuracy follow."""
    return _matrix_explorer(start, classes, ["accuracy"])


def fractions(start: ConfusionMatrix, *, classes: Sequence[str] = CLASSES) -> Explorer:
    """Pick a metric, and see which cells make its numerator and its denominator."""
    return _matrix_explorer(start, classes, [*(name for name in SHARES if name != "accuracy"), "accuracy"])


def _matrix_explorer(start: ConfusionMatrix, classes: Sequence[str], metrics: list[str]) -> Explorer:
    cells = CountSliders(start)
    menus = [menu("Metric", [(label(name), name) for name in metrics])] if len(metrics) > 1 else []
    for control in menus:
        control.layout.flex = "1 1 100%"

    def draw(figure: Figure) -> Scene:
        metric = menus[0].value if menus else metrics[0]
        ax = panel(figure, 6, 4, 748, 352)
        width, height = blank(ax)
        grid = Grid(ax, (0, 0, width, height - 76), classes, cells.most, metric)
        fraction = Fraction(ax, 10, height - 32, metric)

        def move() -> str:
            grid.show(cells.matrix)
            return f"{in_words(cells.matrix)} The {fraction.show(cells.matrix)}"

        return grid.artists + fraction.artists, move

    description = "a confusion matrix of dots, over a metric written as a fraction of its cells."
    return Explorer(description, menus + cells.sliders, draw, redraw_on=menus, height=360)
