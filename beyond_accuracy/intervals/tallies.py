"""One model's cases, pooled into cells within which a metric cannot tell them apart.

Totals have a row for each cell and a column for each resample.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np

from beyond_accuracy.curve_points import outline
from beyond_accuracy.proportions import SHARES
from helpers.confusion import ConfusionMatrix, Matrices, ratio
from helpers.multiclass import MulticlassMatrix
from helpers.thresholds import ThresholdSweep

BANDS = 150
# A case's outcome is 2 if it is negative, plus 1 if it is not flagged.
TP, FN, FP, TN = range(4)
CELLS = {"tp": TP, "fn": FN, "fp": FP, "tn": TN}
# Each case's band, and each band's rows, for as long as a sweep lives. An audit needs them alone and in a pair.
_bands_of_sweep: WeakKeyDictionary[ThresholdSweep, tuple[np.ndarray, np.ndarray]] = WeakKeyDictionary()


class ResampledSweep(ThresholdSweep):
    """For a sweep's formulas: running counts with a row for each threshold, and a column for each resample."""

    def __init__(self, tp: np.ndarray, fp: np.ndarray) -> None:
        self.tp, self.fp = tp, fp


class ResampledClasses(MulticlassMatrix):
    """For a multiclass matrix's formulas: totals with a row for each class, and a column for each resample."""

    def __init__(self, labels: Sequence[Any], correct: np.ndarray, actual: np.ndarray, predicted: np.ndarray) -> None:
        self.labels = tuple(labels)
        self._count_each_class(correct, actual, predicted)


class Tally:
    """`places` has a column for each case, or pool of like cases, which lists the cells that it counts in.

    `amounts` says how much it counts, and `outcomes` which of the four outcomes each cell is most like.
    `shares` has the outcomes in the numerator and in the denominator of each metric that is a proportion.
    """

    shares: Mapping[str, tuple[Sequence[str], Sequence[str]]] = {}

    def __init__(self, places: np.ndarray, amounts: np.ndarray | None, outcomes: np.ndarray) -> None:
        self.places, self.outcomes, self.size = np.atleast_2d(places), outcomes, len(outcomes)
        self._amounts = amounts

    @cached_property
    def observed(self) -> np.ndarray:
        """The total in each cell."""
        return np.sum([np.bincount(cells, self._amounts, self.size) for cells in self.places], axis=0, dtype=float)

    def case_outcomes(self) -> np.ndarray:
        """The outcome of each case."""
        return self.outcomes.astype(np.int8).take(self.places[0])

    def value(self, totals: np.ndarray, metric: str) -> np.ndarray:
        raise NotImplementedError

    def one_more_case(self, outcome: int) -> np.ndarray:
        """The totals of one more case with this outcome."""
        raise NotImplementedError

    def share(self, metric: str) -> tuple[int, int] | None:
        """The successes and the trials, if the metric is computed from a proportion."""
        if metric not in self.shares:
            return None
        totals = np.bincount(self.outcomes, self.observed, 4)
        successes, trials = (sum(int(totals[CELLS[name]]) for name in names) for names in self.shares[metric])
        return successes, trials

    def successes(self, metric: str) -> np.ndarray:
        """Whether each case is in the numerator of that proportion."""
        outcomes = self.case_outcomes()
        return np.any([outcomes == CELLS[name] for name in self.shares[metric][0]], axis=0)


class Outcomes(Tally):
    """The four cells of a confusion matrix."""

    shares = SHARES | {"f1": (("tp",), ("tp", "fp", "fn"))}

    def __init__(self, places: np.ndarray, amounts: np.ndarray | None, costs: Mapping[str, float]) -> None:
        super().__init__(places, amounts, np.arange(4))
        self._costs = costs

    def case_outcomes(self) -> np.ndarray:
        return self.places[0]

    def value(self, totals: np.ndarray, metric: str) -> np.ndarray:
        matrices = Matrices(tp=totals[TP], fn=totals[FN], fp=totals[FP], tn=totals[TN])
        if metric == "cost":
            # Resampled clusters hold more cases or fewer, so the cost is scaled to the actual number of cases.
            return matrices.cost(**self._costs) * ratio(self.observed.sum(), totals.sum(axis=0))
        return getattr(matrices, metric)

    def one_more_case(self, outcome: int) -> np.ndarray:
        return np.eye(4)[outcome]


class Bands(Tally):
    """Bands of neighbouring scores, from the top down: first the positives', and then the negatives'."""

    def __init__(self, sweep: ThresholdSweep, places: np.ndarray, amounts: np.ndarray | None, rows: np.ndarray) -> None:
        """`rows` counts the rows in each cell, whatever their weights."""
        # An area has no threshold, so the highest scores count as flagged: as many as there are positives.
        positives, negatives = rows.reshape(2, -1)
        below = np.cumsum(positives + negatives) - (positives + negatives) >= positives.sum()
        super().__init__(places, amounts, np.concatenate([TP + below, FP + below]))
        self._sweep = sweep
        self._shifts: dict[str, Any] = {}

    def value(self, totals: np.ndarray, metric: str) -> np.ndarray:
        # Past a few hundred positives a band pools neighbouring scores. Subtract the small bias that this causes.
        if metric not in self._shifts:
            self._shifts[metric] = getattr(self._sweep, metric) - _area(self.observed[:, None], metric)
        return (_area(totals, metric) + self._shifts[metric]).clip(0, 1)

    def one_more_case(self, outcome: int) -> np.ndarray:
        """A flagged case is spread over the bands as the positives are, and any other as the negatives are."""
        totals = np.zeros((2, self.size // 2))
        like = self.observed.reshape(2, -1)[outcome % 2]
        if outcome == FP:  # Those at the very top are the likeliest to have gone unseen, and matter most.
            like = like * like[::-1].cumsum()[::-1]
        totals[outcome // 2] = like / (like.sum() or 1)
        return totals.ravel()


def _area(totals: np.ndarray, metric: str) -> np.ndarray:
    return getattr(ResampledSweep(*totals.reshape(2, len(totals) // 2, -1).cumsum(axis=1)), metric)


class Classes(Tally):
    """For each of several classes: its true positives, then its false negatives, and then all its predictions."""

    shares = dict.fromkeys(("accuracy", "micro_f1"), (("tp",), ("tp", "fn")))

    def __init__(
        self, actual: np.ndarray, predicted: np.ndarray, amounts: np.ndarray | None, labels: Sequence[Any]
    ) -> None:
        self._labels = labels
        classes = len(labels)
        places = np.array([np.where(actual == predicted, actual, classes + actual), 2 * classes + predicted])
        super().__init__(places, amounts, np.repeat([TP, FN, TN], classes))

    def value(self, totals: np.ndarray, metric: str) -> np.ndarray:
        tp, fn, predicted = np.split(totals, 3)
        return getattr(ResampledClasses(self._labels, tp, tp + fn, predicted), metric)

    def one_more_case(self, outcome: int) -> np.ndarray:
        """A case of the rarest class, which moves a macro average most. An error predicts the most common class."""
        totals = np.zeros((3, self.size // 3))
        sizes = self.observed.reshape(3, -1)[:2].sum(axis=0)
        order = np.argsort(sizes)
        is_wrong = outcome % 2
        rarest = order[(sizes[order] > 0).argmax()]
        totals[is_wrong, rarest] = 1
        if not (is_wrong and rarest == order[-1]):  # If only one class occurs, there is no other to predict.
            totals[2, order[-1] if is_wrong else rarest] = 1
        return totals.ravel()


def of_counts(result: Any, costs: Mapping[str, float]) -> tuple[Tally, np.ndarray]:
    """The tally of a matrix or a sweep, with the size of each of its pools."""
    if isinstance(result, ConfusionMatrix):
        counts = np.array([result.tp, result.fp, result.fn, result.tn])
        return Outcomes(np.array([TP, FP, FN, TN]), counts, costs), counts
    if isinstance(result, MulticlassMatrix):
        # The draws must not depend on the order of the labels, or on a label that no case has.
        used = np.flatnonzero(result.counts.any(axis=0) | result.counts.any(axis=1)).tolist()
        order = sorted(used, key=lambda index: str(result.labels[index])) or [0]
        table = result.counts[np.ix_(order, order)]
        actual, predicted = np.nonzero(table)
        counts = table[actual, predicted]
        return Classes(actual, predicted, counts, [result.labels[index] for index in order]), counts
    edges = outline(result, BANDS)
    counts = np.diff([result.tp[edges], result.fp[edges]], prepend=0).ravel()
    return Bands(result, np.arange(len(counts)), counts, counts), counts


def _bands(sweep: ThresholdSweep, thresholds: np.ndarray) -> np.ndarray:
    """For each case, the first of these falling thresholds that flags it."""
    order = getattr(sweep, "order", None)
    if order is None:
        return np.searchsorted(-thresholds, -sweep.scores).astype(np.int16)
    # A weighted sweep has put the cases in order, so only the ends of the bands need looking up.
    ends = np.searchsorted(-sweep.scores, -thresholds, "right", order)
    bands = np.empty(len(order), np.int16)
    bands[order] = np.arange(len(thresholds), dtype=np.int16).repeat(np.diff(ends, prepend=0))
    return bands


def of_cases(
    actual: np.ndarray, output: Any, weights: np.ndarray | None, costs: Mapping[str, float], classes: Sequence[str]
) -> Tally:
    """The tally of a model's `output` for each case: a flag, the number of a class, or a sweep of its scores."""
    if isinstance(output, ThresholdSweep):
        if output not in _bands_of_sweep:
            edges = outline(output, BANDS)
            places = _bands(output, output.thresholds[edges]) + np.int16(len(edges)) * ~actual
            _bands_of_sweep[output] = places, np.bincount(places, minlength=2 * len(edges))
        places, rows = _bands_of_sweep[output]
        return Bands(output, places, weights, rows)
    if actual.dtype == bool:
        return Outcomes(np.int8(2) * ~actual + ~output, weights, costs)
    return Classes(actual, output, weights, classes)
