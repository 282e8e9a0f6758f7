"""Put each line's name next to it, so that no figure needs a legend."""

from collections.abc import Mapping
from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from beyond_accuracy.plots.canvas import TEXT, font, size_of
from beyond_accuracy.plots.long_names import fit

GAP, ROOM_ENOUGH = 7, 30


def label_lines(ax: Axes, names: Mapping[Line2D, object]) -> None:
    """Write each named line's name beside it, at the spot farthest from all else. Set the limits first."""
    size = np.array(size_of(ax))
    traces = {line: trace for line in ax.lines if len(trace := _trace(ax, line) * size)}
    taken = np.empty((0, 2))
    for line, own in traces.items():
        if line not in names:
            continue
        name = fit(ax, names[line], max(0.45 * size[0], 200), size=TEXT)
        others = np.concatenate([taken, *(trace for other, trace in traces.items() if other is not line)])
        half = np.array([0.29 * TEXT * len(name), 0.55 * TEXT])
        sides = np.array([side for side in product((0, 1, -1), (1, -1, 0)) if any(side)])
        anchors = np.repeat(own[::5], len(sides), axis=0)
        centres = anchors + np.tile(sides * (half + GAP), (len(own[::5]), 1))
        room = np.minimum(_clearance(centres, half, others), ROOM_ENOUGH)
        # Penalties for touching its own line, for covering another name, and for leaving the axes.
        room[_clearance(centres, half, own) < 5] -= 100
        room[_clearance(centres, half, taken) == 0] -= 150
        room[((centres < half + 2) | (centres > size - half)).any(axis=1)] -= 200
        room -= 5 * abs(centres[:, 0] / size[0] - 0.5)
        centre = centres[room.argmax()]
        style = font(color=line.get_color(), ha="center", va="center", transform=ax.transAxes)
        ax.text(centre[0] / size[0], centre[1] / size[1], name, **style).set_in_layout(False)
        taken = np.concatenate([taken, centre + half * list(product(np.linspace(-1, 1, 9), (-1, 1)))])


def _trace(ax: Axes, line: Line2D) -> np.ndarray:
    """Evenly spaced points along a line, as fractions of the axes."""
    points = ax.transAxes.inverted().transform(line.get_transform().transform(line.get_path().vertices))
    points = points[np.isfinite(points).all(axis=1)]
    if len(points) == 0:
        return points
    travelled = np.concatenate([[0], np.hypot(*np.diff(points, axis=0).T).cumsum()])
    even = np.linspace(0, travelled[-1], 200)
    return np.column_stack([np.interp(even, travelled, axis) for axis in points.T])


def _clearance(centres: np.ndarray, half: np.ndarray, points: np.ndarray) -> np.ndarray:
    """How far each box lies from the nearest of the points."""
    across, up = (np.maximum(abs(centres[:, [axis]] - points[:, axis]) - half[axis], 0) for axis in (0, 1))
    return np.sqrt((across**2 + up**2).min(axis=1, initial=np.inf))
