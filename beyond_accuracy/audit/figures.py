"""Figures that show one model as the lessons do, or two models together."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from beyond_accuracy.audit.models import named
from beyond_accuracy.audit.page import Block
from beyond_accuracy.audit.study import Model
from helpers import plots
from helpers._support.formats import number
from helpers.confusion import ConfusionMatrix
from helpers.intervals import Interval
from helpers.plots.canvas import OTHER_LINES, RULE, SMALL, prepare, write
from helpers.plots.charts import rows
from helpers.plots.fitting import fit
from helpers.plots.labels import label_lines

# The colours are those of the first two curves in any figure.
MARKS: list[dict[str, Any]] = [
    {"color": line["color"], "marker": marker} for line, marker in zip(OTHER_LINES, "os", strict=False)
]


def matrices(counts: Mapping[Model, ConfusionMatrix], title: str) -> Block:
    first = next(iter(counts))
    classes = first.study.data.classes
    if len(counts) == 1:
        return partial(plots.matrix, counts[first], classes=classes, title=named(first, title))
    return partial(plots.matrices, {model.name: each for model, each in counts.items()}, classes=classes, title=title)


def reliability(bins: Mapping[Model, Any], title: str) -> Block:
    if len(bins) == 1:
        ((model, only),) = bins.items()
        return partial(plots.reliability, only, title=named(model, title))
    return partial(_two_reliability_curves, bins, title)


def _two_reliability_curves(bins: Mapping[Model, Any], title: str) -> Axes:
    (first, ours), (second, theirs) = bins.items()
    ax = plots.reliability(ours, title=title)
    ax.vlines(theirs.mean_score, theirs.low, theirs.high, color=MARKS[1]["color"], linewidth=2, alpha=0.6)
    ax.plot(theirs.mean_score, theirs.observed, linewidth=1.2, markersize=7, **(OTHER_LINES[1] | MARKS[1]))
    label_lines(ax, dict(zip(ax.lines[-2:], (first.name, second.name), strict=True)))
    listed = "; ".join(f"{number(x)} and {number(y)}" for x, y in zip(theirs.mean_score, theirs.observed, strict=True))
    ax.set_label(f"{ax.get_label()} Those are for {first.subject}. For {second.subject}: {listed}.")
    return ax


def intervals(names: Sequence[str], values: Mapping[Model, Sequence[Interval]], axis: str, title: str) -> Block:
    """Each model has a value for each of the `names`."""
    if len(values) == 1:
        ((model, only),) = values.items()
        return partial(plots.intervals, dict(zip(names, only, strict=True)), axis=axis, title=named(model, title))
    return partial(_pairs_of_intervals, names, values, axis, title)


def _pairs_of_intervals(
    names: Sequence[str], values: Mapping[Model, Sequence[Interval]], axis: str, title: str
) -> Axes:
    listed = " ".join(
        f"{model.name}: {'; '.join(f'{name} {each.brief()}' for name, each in zip(names, found, strict=True))}."
        for model, found in values.items()
    )
    ax = prepare(None, title, f"Intervals of {axis}. {listed}", 150 + 46 * len(names))
    beside = ax.get_yaxis_transform()
    for (model, found), mark, shift in zip(values.items(), MARKS, (-0.19, 0.19), strict=True):
        levels, colour = [row + shift for row in range(len(names))], mark["color"]
        ax.hlines(levels, [each.low for each in found], [each.high for each in found], colour, linewidth=4, alpha=0.5)
        ax.plot([each.estimate for each in found], levels, linestyle="none", markersize=9, **mark)
        for level, each in zip(levels, found, strict=True):
            write(ax, 1.02, level, each.brief(), SMALL, color=colour, transform=beside)
        # The legend takes the row above the first.
        ax.plot(0.03, shift - 1.1, markersize=9, transform=beside, **mark)
        write(ax, 0.06, shift - 1.1, fit(ax, model.name, 380), color=colour, transform=beside).set_in_layout(False)
    for row in range(len(names)):
        ax.axhline(row - 0.5, color=RULE, linewidth=1)
    rows(ax, names, axis)
    ax.set_ylim(len(names) - 0.5, -1.6)
    ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    return ax
