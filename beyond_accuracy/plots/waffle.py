"""A waffle chart: one block of dots, with a dot for each case."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from beyond_accuracy.plots.canvas import SMALL, blank, dots, prepare, write
from beyond_accuracy.plots.confusion_matrix import CLASSES, in_words, lattice
from beyond_accuracy.plots.long_names import fit
from helpers.confusion import ConfusionMatrix

# The flagged cases come first and together, so that precision can be read off the block.
ORDER = ("tp", "fp", "fn", "tn")
MOST_CASES = 3000


def cases(
    counts: ConfusionMatrix, *, classes: Sequence[str] = CLASSES, title: str = "", ax: Axes | None = None
) -> Axes:
    """Every case as a dot, sorted by outcome. It holds up to 3,000 cases."""
    description = in_words(counts)
    if counts.total > MOST_CASES:
        raise ValueError(f"{counts.total:,} dots are too many to see (the limit is {MOST_CASES:,}). Use plots.matrix.")
    ax = prepare(ax, title, f"{counts.total:,} dots, one for each case: {description}", 370)
    width, height = blank(ax)
    spots, pitch = lattice(width, height - 54, counts.total)
    sizes = [getattr(counts, cell) for cell in ORDER]
    for cell, own in zip(ORDER, np.split(spots, np.cumsum(sizes)[:-1]), strict=True):
        dots(ax, cell, 0.68 * pitch).set_data(*own.T)
    names = [fit(ax, name, 130) for name in classes]
    for index, (cell, size) in enumerate(zip(ORDER, sizes, strict=True)):
        column, row = divmod(index, 2)
        x, y = 8 + column * min(width / 2, 260), height - 34 + 23 * row
        dots(ax, cell, 11).set_data([x], [y])
        write(ax, x + 13, y, f"{size:,} {names[row]}, {'not flagged' if column else 'flagged'}", SMALL + 1)
    return ax
