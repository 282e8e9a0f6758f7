"""The confusion matrix of several classes."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba

from beyond_accuracy.plots.canvas import LARGE, MUTED, SMALL, font, frame, prepare, write
from beyond_accuracy.plots.long_names import fit
from helpers.display import OUTCOMES
from helpers.multiclass import MulticlassMatrix

MOST_DRAWN = 12


def class_matrix(matrix: MulticlassMatrix, *, title: str = "", ax: Axes | None = None) -> Axes:
    """Counts, each shaded by its proportion of the row's total. It holds up to 12 classes."""
    size, counts = len(matrix.labels), matrix.counts
    if size > MOST_DRAWN:
        raise ValueError(f"{size} classes are too many to draw (the limit is {MOST_DRAWN}). Display the matrix itself.")
    listed = "; ".join(f"actual {name}: {row.tolist()}" for name, row in zip(matrix.labels, counts, strict=True))
    upright = size > 5
    is_long = max(len(str(name)) for name in matrix.labels) > 12
    height = max(320, 130 + 36 * size)
    if is_long:
        height += 170 if upright else 30 + 22 * size
    ax = prepare(ax, title, f"A confusion matrix of {size} classes: {listed}.", height)
    down = [fit(ax, name, 170, lines=2 if upright else 3) for name in matrix.labels]
    across = down if upright else [fit(ax, name, 520 / size - 10, lines=4) for name in matrix.labels]
    # An error is a false negative for one class and a false positive for another, so it takes neither colour.
    colours = np.where(np.eye(size, dtype=bool)[..., None], to_rgba(OUTCOMES["tp"].colour), to_rgba(MUTED))
    colours[..., 3] = 0.04 + 0.5 * counts / counts.sum(axis=1, keepdims=True).clip(1)
    ax.pcolormesh(colours, edgecolor="white", linewidth=2)
    for (row, column), count in np.ndenumerate(counts):
        style = {"ha": "center", "weight": "bold" if row == column else "normal"}
        write(ax, column + 0.5, row + 0.5, f"{count:,}", LARGE if size <= 6 else SMALL, **style)
    frame(ax, "Predicted", "Actual")
    middles = np.arange(size) + 0.5
    ax.tick_params(length=0, labeltop=True, labelbottom=False)
    ax.set_xticks(middles, across, **font(SMALL + 1, rotation=90 if upright else 0))
    ax.set_yticks(middles, down, **font(SMALL + 1))
    for axis in (ax.xaxis, ax.yaxis):
        axis.label.set_fontweight("bold")
    ax.xaxis.set_label_position("top")
    ax.spines[:].set_visible(False)
    ax.invert_yaxis()
    return ax
