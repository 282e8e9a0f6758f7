"""A few points of a sweep's curves, since it may have millions of rows."""

import numpy as np

from helpers.confusion import Matrices
from helpers.thresholds import ThresholdSweep, corners

MOST_CORNERS = 600


def matrices_at(sweep: ThresholdSweep, rows: np.ndarray) -> Matrices:
    tp, fp = sweep.tp[rows], sweep.fp[rows]
    return Matrices(tp=tp, fp=fp, fn=sweep.tp[-1] - tp, tn=sweep.fp[-1] - fp)


def outline(sweep: ThresholdSweep, points: int = MOST_CORNERS) -> np.ndarray:
    """Rows that trace the curves, however many cases there are: all the corners, or about `points` of them."""
    rows = corners(sweep.tp)
    if len(rows) <= MOST_CORNERS:
        return rows
    # Half are spread along the positives and half along the negatives, so no stretch is skipped.
    spread = [np.searchsorted(count[rows], np.linspace(0, count[-1], points // 2)) for count in (sweep.tp, sweep.fp)]
    return rows[np.unique(np.concatenate([*spread, [1, 2, len(rows) - 1]]))]


def precision_steps(points: Matrices) -> np.ndarray:
    """The heights of a precision-recall curve. The first point flags nothing, so it takes the second's precision."""
    return np.concatenate([points.precision[1:2], points.precision[1:]])
