"""The confusion matrix as a picture: rows actual, columns predicted, positive first."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from beyond_accuracy.plots.canvas import LARGE, MUTED, RULE, SMALL, TEXT, blank, dots, prepare, write
from beyond_accuracy.plots.long_names import fit
from beyond_accuracy.proportions import SHARES, share
from helpers.confusion import ConfusionMatrix
from helpers.display import INK, OUTCOMES, label, number

CLASSES = ("positive", "negative")
MOST_DOTS = 1000


def two_names(classes: Sequence[str]) -> list[str]:
    if isinstance(classes, str) or len(classes) != 2:
        raise ValueError('`classes` needs two names, the positive first, as in ("spam", "not spam").')
    return [str(name) for name in classes]


def _grid(
    ax: Axes, box: Sequence[float], counts: ConfusionMatrix, classes: Sequence[str], capacity: int, metric: str = ""
) -> None:
    """The four cells, in a `box` of a blank sheet.

    With a `capacity`, a cell has room for that many dots. With a `metric`, only its cells are highlighted.
    """
    left, top, width, height = box
    margin = 42
    cell_width, cell_height = (width - margin) / 2, (height - margin) / 2
    left, top = left + margin, top + margin
    write(ax, left + cell_width, top - 31, "Predicted", ha="center", weight="bold")
    write(ax, left - 31, top + cell_height, "Actual", ha="center", weight="bold", rotation=90)
    for index, name in enumerate(two_names(classes)):
        across, down = fit(ax, name, cell_width - 8), fit(ax, name, cell_height - 8)
        write(ax, left + (index + 0.5) * cell_width, top - 11, across, SMALL + 1, ha="center")
        write(ax, left - 11, top + (index + 0.5) * cell_height, down, SMALL + 1, ha="center", rotation=90)

    numerator, denominator = SHARES[metric] if metric else ((), tuple(OUTCOMES))
    spelt_out = cell_width > 230
    for index, (cell, outcome) in enumerate(OUTCOMES.items()):
        x, y = left + index % 2 * cell_width + 2, top + index // 2 * cell_height + 2
        inner_width, inner_height = cell_width - 4, cell_height - 4
        count, highlighted = getattr(counts, cell), cell in denominator
        fill, ink = (outcome.tint, INK) if highlighted else ("white", MUTED)
        if cell in numerator:
            edge, thickness = INK, 3.5
        else:
            edge, thickness = outcome.colour if highlighted else RULE, 1.2
        ax.add_patch(Rectangle((x, y), inner_width, inner_height, fc=fill, ec=edge, lw=thickness, clip_on=False))
        if capacity:
            name = outcome.name.removesuffix("s") if count == 1 else outcome.name
            text = f"{count:,} {name} ({cell.upper()})" if spelt_out else f"{cell.upper()} {count:,}"
            write(ax, x + 9, y + 16, text, color=ink, weight="bold" if highlighted else "normal")
            spots, pitch = lattice(inner_width - 16, inner_height - 36, capacity)
            marks = dots(ax, cell, 0.68 * pitch)
            marks.set_alpha(1 if highlighted else 0.25)
            marks.set_data(*(spots[:count] + np.array([x + 8, y + 30])).T)
        else:
            middle, level = x + inner_width / 2, y + inner_height / 2
            name = f"{outcome.name} ({cell.upper()})" if spelt_out else cell.upper()
            write(ax, middle, level + 14, name, SMALL, ha="center", color=ink)
            size = 24 if spelt_out else LARGE
            write(ax, middle, level - 9, f"{count:,}", size, ha="center", weight="bold", color=ink)


def _formula(ax: Axes, left: float, level: float, counts: ConfusionMatrix, metric: str) -> None:
    """A metric written out with the cells that it is made of, along a line of a blank sheet."""
    numerator, denominator = SHARES[metric]
    start, step = left + 30 + 10 * len(label(metric)), 92
    length = step * len(denominator)
    write(ax, start - 8, level, f"{label(metric)} =", LARGE, ha="right")
    ax.plot([start, start + length], [level, level], color=INK, linewidth=1.5)
    for cells, y in [(numerator, level - 17), (denominator, level + 17)]:
        for index, cell in enumerate(cells):
            x = start + length / 2 + step * (index - (len(cells) - 1) / 2)
            outcome = OUTCOMES[cell]
            edge, line = (INK, 2.5) if y < level else (outcome.colour, 1.2)
            ax.add_patch(Rectangle((x - 36, y - 11), 72, 23, fc=outcome.tint, ec=edge, lw=line, clip_on=False))
            write(ax, x, y + 1, f"{cell.upper()} {getattr(counts, cell):,}", SMALL + 1, ha="center")
            if index:
                write(ax, x - step / 2, y, "+", ha="center")
    # The longest fraction leaves no room for the reason, and needs none: it is 0/0 with no cases.
    result = number(getattr(counts, metric), metric if len(denominator) < 4 else "")
    write(ax, start + length + 8, level, f"= {result}", LARGE, weight="bold")


def lattice(width: float, height: float, count: int) -> tuple[np.ndarray, float]:
    """Centres for `count` dots in reading order, as far apart as the space allows, and that distance."""
    pitch = 24.0
    while (width // pitch) * (height // pitch) < count and pitch > 1:
        pitch -= 0.25
    rows, columns = np.divmod(np.arange(count), max(width // pitch, 1))
    return (np.column_stack([columns, rows]) + 0.5) * pitch, pitch


def in_words(counts: ConfusionMatrix) -> str:
    if not isinstance(counts, ConfusionMatrix):
        raise ValueError(f"Expected a ConfusionMatrix, not a {type(counts).__name__}. Try sweep.at(0.5).")
    return ", ".join(f"{outcome.name} {getattr(counts, cell):,}" for cell, outcome in OUTCOMES.items()) + "."


def proportion_in_words(counts: ConfusionMatrix, metric: str) -> str:
    top, bottom = share(counts, metric)
    return f"{label(metric)} is {top:,} out of {bottom:,}, or {number(getattr(counts, metric), metric)}."


def _capacity(*all_counts: ConfusionMatrix) -> int:
    """Dots for the fullest cell, or none if there would be too many to see."""
    largest = max(getattr(counts, cell) for counts in all_counts for cell in OUTCOMES)
    return largest if largest <= MOST_DOTS / len(all_counts) ** 2 else 0


def matrix(
    counts: ConfusionMatrix, *, classes: Sequence[str] = CLASSES, title: str = "", ax: Axes | None = None
) -> Axes:
    """The matrix, with a dot for each case as long as no cell holds more than 1,000."""
    description = f"A confusion matrix: {in_words(counts)}"
    capacity = _capacity(counts)
    ax = prepare(ax, title, description, 350 if capacity > 30 else 260)
    _grid(ax, (0, 0, *blank(ax)), counts, classes, capacity)
    return ax


def matrices(
    models: Mapping[str, ConfusionMatrix],
    *,
    classes: Sequence[str] = CLASSES,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Named matrices side by side, with dots of one size."""
    description = " ".join(f"{name}: {in_words(counts)}" for name, counts in models.items())
    capacity = _capacity(*models.values())
    ax = prepare(ax, title, f"Confusion matrices. {description}", 360 if capacity else 290)
    width, height = blank(ax)
    each = (width + 24) / len(models)
    for index, (name, counts) in enumerate(models.items()):
        _grid(ax, (index * each, 0, each - 24, height - 30), counts, classes, capacity)
        write(
            ax, index * each + each / 2 + 9, height - 12, fit(ax, name, each - 24, size=TEXT + 1), TEXT + 1, ha="center"
        )
    for text in ax.texts:  # All are on the sheet, so the layout need not measure them.
        text.set_in_layout(False)
    return ax


def fraction(
    counts: ConfusionMatrix,
    metric: str,
    *,
    classes: Sequence[str] = CLASSES,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """The matrix with a metric's denominator highlighted and its numerator outlined, above the formula."""
    if metric not in SHARES:
        raise ValueError(f"{metric!r} is not a proportion of cases. Choose from: {', '.join(SHARES)}.")
    ax = prepare(ax, title, f"A confusion matrix: {in_words(counts)} Its {proportion_in_words(counts, metric)}", 380)
    width, height = blank(ax)
    _grid(ax, (0, 0, width, height - 76), counts, classes, _capacity(counts), metric)
    _formula(ax, 20, height - 32, counts, metric)
    return ax
