"""A few rows of a sweep, which may have millions."""

from typing import Any

import numpy as np

from helpers._support.inputs import as_threshold
from helpers.confusion import Matrices, Metrics

MOST_CORNERS = 600


def _in_precision_of(scores: np.ndarray, threshold: Any) -> np.ndarray:
    if scores.dtype == float and isinstance(threshold, float):  # Nothing can overflow, and errstate is slow.
        return np.asarray(threshold)
    with np.errstate(over="ignore"):
        return np.asarray(threshold, dtype=scores.dtype)


def flagged_at(scores: np.ndarray, threshold: float) -> np.ndarray:
    return scores >= _in_precision_of(scores, as_threshold(threshold))


def rows_at(thresholds: np.ndarray, wanted: Any) -> Any:
    """For each wanted threshold, the row of a sweep's `thresholds` that flags the same cases."""
    return len(thresholds) - 1 - thresholds[::-1].searchsorted(_in_precision_of(thresholds, wanted))


def matrices_at(sweep: Metrics, rows: np.ndarray) -> Matrices:
    tp, fp = sweep.tp[rows], sweep.fp[rows]
    return Matrices(tp=tp, fp=fp, fn=sweep.tp[-1] - tp, tn=sweep.fp[-1] - fp)


def corners(tp: np.ndarray) -> np.ndarray:
    """The rows on either side of each rise in TP, and both ends. They fix both curves exactly."""
    rises = tp[1:] != tp[:-1]
    if rises.ndim == 2:  # a column for each resample
        rises = rises.any(axis=1)
    return np.flatnonzero(np.concatenate([[True], rises[1:] | rises[:-1], [True]]))


def outline(sweep: Metrics, points: int = MOST_CORNERS) -> np.ndarray:
    """Rows that trace the curves, however many cases there are: all the corners, or about `points` of them."""
    rows = corners(sweep.tp)
    if len(rows) <= MOST_CORNERS:
        return rows
    # Half are spread along the positives and half along the negatives, so no stretch is skipped.
    spread = [np.searchsorted(count[rows], np.linspace(0, count[-1], points // 2)) for count in (sweep.tp, sweep.fp)]
    return rows[np.unique(np.concatenate([*spread, [1, 2, len(rows) - 1]]))]
