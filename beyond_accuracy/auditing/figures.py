"""Figures that show one model as the lessons do, or two models together."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from matplotlib.axes import Axes

from beyond_accuracy.auditing.findings import capital
from beyond_accuracy.auditing.model_sentences import named
from beyond_accuracy.auditing.models import Model
from beyond_accuracy.auditing.page import Block
from beyond_accuracy.plots import confusion_matrix, uncertainty
from beyond_accuracy.plots.canvas import OTHER_LINES, RULE, prepare, write
from beyond_accuracy.plots.charts import rows
from beyond_accuracy.plots.line_labels import label_lines
from beyond_accuracy.plots.long_names import fit
from helpers.confusion import ConfusionMatrix
from helpers.display import number
from helpers.intervals import Interval

# The colours are those of the first two curves in any figure.
MARKS: list[dict[str, Any]] = [
    {"color": line["color"], "marker": marker} for line, marker in zip(OTHER_LINES, "os", strict=False)
]


class Series(NamedTuple):
    """A model's values, and the `words` for the rule that gave them."""

    model: Model
    words: str
    values: Sequence[Interval]


def matrices(counts: Mapping[Model, ConfusionMatrix], title: str) -> Block:
    first = next(iter(counts))
    classes = first.study.data.classes
    if len(counts) == 1:
        return partial(confusion_matrix.matrix, counts[first], classes=classes, title=named(first, title))
    by_name = {model.name: matrix for model, matrix in counts.items()}
    return partial(confusion_matrix.matrices, by_name, classes=classes, title=title)


def reliability(bins: Mapping[Model, Any], title: str) -> Block:
    if len(bins) == 1:
        model = next(iter(bins))
        return partial(uncertainty.reliability, bins[model], title=named(model, title))
    return partial(_two_reliability_curves, bins, title)


def _two_reliability_curves(bins: Mapping[Model, Any], title: str) -> Axes:
    (first, ours), (second, theirs) = bins.items()
    ax = uncertainty.reliability(ours, title=title)
    ax.vlines(theirs.mean_score, theirs.low, theirs.high, color=MARKS[1]["color"], linewidth=2, alpha=0.6)
    ax.plot(theirs.mean_score, theirs.observed, linewidth=1.2, markersize=7, **(OTHER_LINES[1] | MARKS[1]))
    label_lines(ax, dict(zip(ax.lines[-2:], (first.name, second.name), strict=True)))
    listed = "; ".join(f"{number(x)} and {number(y)}" for x, y in zip(theirs.mean_score, theirs.observed, strict=True))
    ax.set_label(f"{ax.get_label()} Those are for {first.subject}. For {second.subject}: {listed}.")
    return ax


def intervals(names: Sequence[str], series: Sequence[Series], axis: str) -> Block:
    """Each of the `series` has a value for each of the `names`."""
    if len(series) == 1:
        model, words, values = series[0]
        title = named(model, f"{capital(axis)} {words}, on all the rows")
        return partial(uncertainty.intervals, dict(zip(names, values, strict=True)), axis=axis, title=title)
    return partial(_pairs_of_intervals, names, series, axis)


def _pairs_of_intervals(names: Sequence[str], series: Sequence[Series], axis: str) -> Axes:
    descriptions = []
    for model, words, values in series:
        pairs = "; ".join(f"{name} {value.brief()}" for name, value in zip(names, values, strict=True))
        descriptions.append(f"{model.name}, {words}: {pairs}.")
    listed = " ".join(descriptions)
    ax = prepare(None, f"{capital(axis)}, on all the rows", f"Intervals of {axis}. {listed}", 160 + 32 * len(names))
    across = ax.get_yaxis_transform()
    for (model, words, values), mark, side in zip(series, MARKS, (-1, 1), strict=True):
        levels = [row + 0.18 * side for row in range(len(names))]
        colour = mark["color"]
        ax.hlines(levels, [each.low for each in values], [each.high for each in values], colour, linewidth=4, alpha=0.5)
        ax.plot([each.estimate for each in values], levels, linestyle="none", markersize=8, **mark)
        # The legend takes two rows above the first.
        legend = f"{fit(ax, model.name, 200)}, {words}"
        level = 0.3 * side - 1.4
        ax.plot(0.03, level, markersize=8, transform=across, **mark)
        write(ax, 0.05, level, legend, color=colour, transform=across).set_in_layout(False)
    ax.hlines([row - 0.5 for row in range(len(names))], 0, 1, RULE, linewidth=1, transform=across)
    rows(ax, names, axis)
    ax.set_ylim(len(names) - 0.5, -2.1)
    return ax
