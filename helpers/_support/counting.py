"""The thresholds of a sweep, with TP and FP at each: once to be read, and once to be quick."""

import math

import numpy as np

Counts = tuple[np.ndarray, np.ndarray, np.ndarray]


def count_plainly(actual: np.ndarray, scores: np.ndarray) -> Counts:
    """Try each score as the threshold, and count. The tests hold `count_by_sorting` to this.

    >>> count_plainly(np.array([True, False, True]), np.array([0.9, 0.6, 0.4]))
    (array([inf, 0.9, 0.6, 0.4]), array([0, 1, 1, 2]), array([0, 0, 1, 1]))
    """
    thresholds = [math.inf, *sorted(set(scores), reverse=True)]
    tp = [np.sum(actual & (scores >= threshold)) for threshold in thresholds]
    fp = [np.sum(~actual & (scores >= threshold)) for threshold in thresholds]
    return np.array(thresholds), np.array(tp), np.array(fp)


def count_by_sorting(actual: np.ndarray, scores: np.ndarray) -> Counts:
    """The same counts from one sort: the cases flagged at a score are all those from its place to the end."""
    # Sorting values is several times quicker than sorting positions with argsort.
    ordered = np.append(scores, np.array([math.inf], dtype=scores.dtype))
    ordered.sort()
    starts = np.flatnonzero(np.concatenate([[True], ordered[1:] != ordered[:-1]]))
    ascending = ordered if len(starts) == len(ordered) else ordered[starts]

    # TP stays level between the rows at which the positives are first flagged.
    caught_at = len(starts) - 1 - np.searchsorted(ascending, np.sort(scores[actual]))[::-1]
    tp = np.arange(len(caught_at) + 1).repeat(np.diff(caught_at, prepend=0, append=len(starts)))
    fp = len(scores) - starts[::-1]
    fp -= tp
    return ascending[::-1], tp, fp
