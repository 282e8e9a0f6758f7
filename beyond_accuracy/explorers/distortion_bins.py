"""The bins of a reliability diagram under hundreds of distortions, in a time that hardly grows with the scores.

A distortion never changes the order, so a bin is a range of the sorted scores, and only its ends need finding.
Calling `Calibration` for each distortion would take seconds on a large data set.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from helpers.intervals import wilson_ends
from helpers.thresholds import ThresholdSweep

# Past this many distinct scores, each range that is `NARROW` wide in log-odds is approximated by three points.
MOST_EXACT = 20_000
NARROW = 0.005


class Bins(NamedTuple):
    mean_score: np.ndarray
    observed: np.ndarray
    low: np.ndarray
    high: np.ndarray
    brier: float
    mean_of_all: float


def distort(scores: np.ndarray, sharpness: float, odds_factor: float | np.ndarray) -> np.ndarray:
    """Raise each score's odds to a power and multiply them by a factor. The order does not change."""
    lifted = odds_factor * scores**sharpness
    return lifted / (lifted + (1 - scores) ** sharpness)


def distorted_bins(sweep: ThresholdSweep, sharpnesses: Sequence[float], factors: Sequence[float]) -> list[list[Bins]]:
    """`Calibration(actual, distort(scores, sharpness, factor))` for each pair. The tests compare the two."""
    scores, positives, cases = sweep.thresholds[:0:-1], np.diff(sweep.tp)[::-1], np.diff(sweep.flagged)[::-1]
    starts = np.array([_starts(scores, sharpness, factors) for sharpness in sharpnesses])
    if len(scores) > MOST_EXACT:
        scores, positives, cases, starts = _approximated(scores, positives, cases, starts)
    found = []
    for sharpness, rows in zip(sharpnesses, starts, strict=True):
        lifted, rest = scores**sharpness, (1 - scores) ** sharpness
        distorted = (factor * lifted / (factor * lifted + rest) for factor in factors)
        found.append([_bins(each, positives, cases, row) for each, row in zip(distorted, rows, strict=True)])
    return found


def _starts(scores: np.ndarray, sharpness: float, factors: Sequence[float]) -> np.ndarray:
    """For each factor, where each of the ten bins starts."""
    odds, edges = np.array(factors, scores.dtype)[:, None], (np.arange(1, 10) / 10).astype(scores.dtype)
    if len(scores) <= MOST_EXACT:
        return np.array(
            [[0, *distorted.searchsorted(edges, "right")] for distorted in distort(scores, sharpness, odds)]
        )
    # A binary search, which distorts only the scores that it looks at.
    low, high = np.zeros((len(factors), 9), int), np.full((len(factors), 9), len(scores))
    while (searching := low < high).any():
        middle = (low + high) // 2
        within = searching & (distort(scores.take(middle, mode="clip"), sharpness, odds) <= edges)
        low, high = np.where(within, middle + 1, low), np.where(within, high, middle)
    return np.insert(low, 0, 0, axis=1)


def _approximated(
    scores: np.ndarray, positives: np.ndarray, cases: np.ndarray, starts: np.ndarray
) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """The same four arrays, with the cases of each narrow range divided between its two ends and its middle.

    That keeps the range's count, mean and variance, so a distorted mean is right to about seven digits.
    No range crosses the start of any bin.
    """
    scores = scores.astype(float)
    with np.errstate(divide="ignore"):
        steps = np.floor(np.log(scores / (1 - scores)) / NARROW)
    firsts = np.union1d(np.flatnonzero(steps[1:] != steps[:-1]) + 1, starts[starts < len(scores)])
    sizes = np.diff(firsts, append=len(scores))
    low, high = scores[firsts], scores[firsts + sizes - 1]
    along = (scores - low.repeat(sizes)) / np.where(high > low, high - low, 1).repeat(sizes)

    def divided(counts: np.ndarray) -> np.ndarray:
        weighted = counts * along
        total, first, second = (np.add.reduceat(each, firsts) for each in (counts, weighted, weighted * along))
        return np.column_stack([total - 3 * first + 2 * second, 4 * (first - second), 2 * second - first]).ravel()

    points = np.column_stack([low, (low + high) / 2, high]).ravel()
    return points, divided(positives), divided(cases), 3 * np.searchsorted(firsts, starts)


def _bins(distorted: np.ndarray, positives: np.ndarray, cases: np.ndarray, starts: np.ndarray) -> Bins:
    filled = sorted(set(starts.tolist()) - {len(distorted)})
    probabilities = distorted.astype(float, copy=False)
    summed = probabilities * cases
    count, positives_in_bin = (np.rint(np.add.reduceat(each, filled)) for each in (cases, positives))
    sums, total = np.add.reduceat(summed, filled), count.sum()
    # (score - outcome) squared, multiplied out.
    brier = max(np.sum(probabilities * (summed - 2 * positives)) + positives_in_bin.sum(), 0) / total
    low, high = wilson_ends(positives_in_bin, count)
    return Bins(sums / count, positives_in_bin / count, low, high, float(brier), float(sums.sum() / total))
