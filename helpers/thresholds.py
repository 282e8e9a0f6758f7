"""Every threshold at once: the ROC and precision-recall curves, their areas, and the best threshold.

Lessons 5 to 7 explain them.
"""

import math
from decimal import ROUND_FLOOR, ROUND_HALF_EVEN, Context, Decimal
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.checks import as_cases, as_costs, as_count, as_fraction, as_threshold, plain
from helpers.confusion import ConfusionMatrix, Matrices, ratio
from helpers.display import number, why_undefined

AREAS = ("roc_auc", "average_precision")
GOALS = ("f1", "accuracy", "balanced_accuracy", "mcc", "precision", "recall", "specificity", "cost")
# This many significant digits tell any two floats apart.
MOST_DIGITS = 17


class ThresholdSweep(Matrices):
    """The confusion matrix at every threshold. A case is flagged (predicted positive) if its score >= the threshold.

    Think of a table with a row for each of `thresholds`, which run from infinity (flag nothing) down to the
    lowest score (flag everything). So `tp[-1]` counts all the positives, and `fp[-1]` all the negatives.
    Each count and metric is a column of that table. For the formulas of precision, recall and the like, see
    ConfusionMatrix.

    >>> sweep = ThresholdSweep([1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1])
    >>> sweep.thresholds
    array([inf, 0.9, 0.6, 0.4, 0.1])
    >>> sweep.recall
    array([0. , 0.5, 0.5, 1. , 1. ])
    """

    def __init__(self, actual: ArrayLike, scores: ArrayLike, positive: Any = None) -> None:
        self.actual, self.scores = (column.copy() for column in as_cases(actual, scores, positive))
        # To see what is counted, read count_plainly, below. It gives the same result, more slowly.
        self.thresholds, self.tp, self.fp = count_by_sorting(self.actual, self.scores)
        for array in (self.actual, self.scores, self.thresholds, self.tp, self.fp):
            array.flags.writeable = False

    def __repr__(self) -> str:
        return f"ThresholdSweep of {len(self.actual):,} cases, {self.tp[-1]:,} of them positive"

    def at(self, threshold: float) -> ConfusionMatrix:
        """The confusion matrix at one threshold.

        >>> ThresholdSweep([1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1]).at(0.6)
        ConfusionMatrix(tp=1, fp=1, fn=1, tn=1)
        """
        row = rows_at(self.thresholds, as_threshold(threshold))
        tp, fp = int(self.tp[row]), int(self.fp[row])
        return ConfusionMatrix(tp=tp, fp=fp, fn=int(self.tp[-1]) - tp, tn=int(self.fp[-1]) - fp)

    @property
    def fn(self) -> np.ndarray:  # type: ignore[override]
        """The positives that each threshold does not flag."""
        return self.tp[-1] - self.tp

    @property
    def tn(self) -> np.ndarray:  # type: ignore[override]
        """The negatives that each threshold does not flag."""
        return self.fp[-1] - self.fp

    # The bootstrap (beyond_accuracy/intervals/tallies.py) uses the two areas below on many resamples at once,
    # with a column of counts for each. That is why they sum along axis 0, and may return an array.

    @cached_property
    def _corners(self) -> tuple[np.ndarray, np.ndarray]:
        """TP and FP, without the rows inside a run of false positives, which change neither area."""
        rows = corners(self.tp)
        return self.tp[rows], self.fp[rows]

    @property
    def roc_auc(self) -> Any:
        """The area under the ROC curve.

        It is the probability that a random positive has a higher score than a random negative. A tie counts as half.

        >>> ThresholdSweep([1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1]).roc_auc
        0.75
        """
        tp, fp = self._corners
        positives, negatives = tp[-1], fp[-1]
        # At each threshold: the positives with this score, and the negatives with a lower score or the same one.
        new_positives = tp[1:] - tp[:-1]
        lower_negatives = negatives - fp[1:]
        tied_negatives = fp[1:] - fp[:-1]
        wins = np.sum(new_positives * (lower_negatives + tied_negatives / 2), axis=0)
        return ratio(wins, positives * negatives)

    @property
    def average_precision(self) -> Any:
        """The mean, over the positives, of the precision at the threshold that first flags each.

        >>> ThresholdSweep([1, 0, 0, 1], [0.9, 0.6, 0.4, 0.1]).average_precision
        0.75
        """
        tp, fp = self._corners
        new_positives = tp[1:] - tp[:-1]
        precision = ratio(tp[1:], tp[1:] + fp[1:])
        return ratio(np.nansum(new_positives * precision, axis=0), tp[-1])

    def cost(self, *, fp: ArrayLike, fn: ArrayLike) -> np.ndarray:
        """The total cost of the errors at each threshold. `fp` and `fn` are each one number, or one for each case.

        >>> ThresholdSweep([1, 0, 1], [0.9, 0.6, 0.4]).cost(fp=1, fn=[20, 0, 5])
        array([25.,  5.,  6.,  1.])
        """
        if np.ndim(fp) == 0 and np.ndim(fn) == 0:
            return super().cost(fp=fp, fn=fn)
        # A negative is an error in every row from the one that first flags it, and a positive in every earlier row.
        rows, size = rows_at(self.thresholds, self.scores), len(self.thresholds)
        fp_costs = np.bincount(rows, as_costs(fp, "fp", self.actual) * ~self.actual, size)
        fn_costs = np.bincount(rows - 1, as_costs(fn, "fn", self.actual) * self.actual, size)
        # Subtracting from a total would leave a rounding error where the cost should be 0. So sum from the end.
        return fp_costs.cumsum() + fn_costs[::-1].cumsum()[::-1]

    def best(
        self,
        metric: str = "f1",
        *,
        fp: ArrayLike | None = None,
        fn: ArrayLike | None = None,
        min_precision: float | None = None,
        min_recall: float | None = None,
        max_flagged: int | None = None,
    ) -> float:
        """The threshold with the highest `metric`, or the lowest "cost" for the costs `fp` and `fn`.

        Only thresholds that meet `min_precision`, `min_recall` and `max_flagged` count. A tie goes to the highest.

        >>> sweep = ThresholdSweep([1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1])
        >>> sweep.best("f1"), sweep.best("cost", fp=3, fn=1), sweep.best("recall", max_flagged=2)
        (0.4, 0.9, 0.9)
        """
        if metric not in GOALS:
            raise ValueError(f"There is no best {metric!r}. Choose from: {', '.join(GOALS)}.")
        if metric == "cost" and fp is not None and fn is not None:
            values = -self.cost(fp=fp, fn=fn)
        elif metric != "cost" and fp is None and fn is None:
            values = getattr(self, metric)
        else:
            raise ValueError('"cost" needs both fp and fn, and no other metric takes them: best("cost", fp=1, fn=5).')
        allowed = self._allowed(min_precision, min_recall, max_flagged) & ~np.isnan(values)
        if not allowed.any():
            raise ValueError(
                f"{metric} is undefined at every threshold allowed: {why_undefined(metric)}. "
                "Use data with both classes, and a `max_flagged` above 0."
            )
        top = values[allowed].max()
        # Rounding must not break a tie: 3 * 0.1 and 0.3 are the same cost.
        winners = allowed & (values >= top - 1e-13 * abs(top))
        return plain(self.thresholds[winners.argmax()])

    def _allowed(self, precision: float | None, recall: float | None, budget: int | None) -> np.ndarray:
        allowed = np.ones(len(self.tp), dtype=bool)
        limits = []
        if budget is not None:
            allowed = self.flagged <= as_count(budget, "max_flagged")
            limits.append(f"at most {budget:,} flagged cases")
        for metric, minimum in [("recall", recall), ("precision", precision)]:
            if minimum is None:
                continue
            values = getattr(self, metric)
            meets = allowed & (values >= as_fraction(minimum, f"min_{metric}"))
            if not meets.any():
                highest = number(float(np.fmax.reduce(values[allowed])), metric)
                given = f" with {' and '.join(limits)}" if limits else ""
                raise ValueError(
                    f"No threshold gives a {metric} of {minimum} or more{given}. "
                    f"The best that can be reached is {highest}. Ask for less, or improve the model."
                )
            allowed = meets
            limits.append(f"a {metric} of at least {minimum}")
        return allowed


Counts = tuple[np.ndarray, np.ndarray, np.ndarray]


def count_plainly(actual: np.ndarray, scores: np.ndarray) -> Counts:
    """Try each score as the threshold, and count. The tests compare `count_by_sorting` with this.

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
    # Each different score is a threshold. `starts` has the place where each first occurs.
    starts = np.flatnonzero(np.concatenate([[True], ordered[1:] != ordered[:-1]]))
    ascending = ordered if len(starts) == len(ordered) else ordered[starts]

    # Rows run from the highest threshold down. Find the row at which each positive is first flagged.
    positive_rows = len(starts) - 1 - np.searchsorted(ascending, np.sort(scores[actual]))[::-1]
    # TP is 0 until the first of those rows, then 1 until the second, and so on.
    run_lengths = np.diff(positive_rows, prepend=0, append=len(starts))
    tp = np.arange(len(positive_rows) + 1).repeat(run_lengths)
    # FP is all the flagged cases, minus TP.
    fp = len(scores) - starts[::-1]
    fp -= tp
    return ascending[::-1], tp, fp


def _in_type_of(scores: np.ndarray, threshold: Any) -> np.ndarray:
    """The threshold in the scores' own floating-point type, so that 0.1 equals a float32 score of 0.1."""
    if scores.dtype == float and isinstance(threshold, float):  # Nothing can overflow, and errstate is slow.
        return np.asarray(threshold)
    with np.errstate(over="ignore"):
        return np.asarray(threshold, dtype=scores.dtype)


def flagged_at(scores: np.ndarray, threshold: float) -> np.ndarray:
    """Whether each case is predicted positive."""
    return scores >= _in_type_of(scores, as_threshold(threshold))


def rows_at(thresholds: np.ndarray, wanted: Any) -> Any:
    """For each wanted threshold, the row of a sweep's `thresholds` that flags the same cases."""
    return len(thresholds) - 1 - thresholds[::-1].searchsorted(_in_type_of(thresholds, wanted))


def corners(tp: np.ndarray) -> np.ndarray:
    """The rows on either side of each rise in TP, and both ends. They determine both curves exactly."""
    rises = tp[1:] != tp[:-1]
    if rises.ndim == 2:  # a column for each resample
        rises = rises.any(axis=1)
    return np.flatnonzero(np.concatenate([[True], rises[1:] | rises[:-1], [True]]))


def threshold_text(threshold: float, *sweeps: ThresholdSweep) -> str:
    """A threshold in few digits that, typed back, flag exactly the same cases in each of the sweeps.

    It tries four significant digits, and then more. The nines at the start of 0.999 do not count among the four.
    With no sweep to check against, it does not round at all.

    >>> threshold_text(0.123456, ThresholdSweep([1, 0], [0.123456, 0.1]))
    '0.1234'
    >>> threshold_text(0.123456, ThresholdSweep([1, 0], [0.123456, 0.12341]))
    '0.12345'
    """
    threshold = as_threshold(threshold)
    if not all(hasattr(sweep, "thresholds") for sweep in sweeps):
        raise ValueError("After the threshold, pass the ThresholdSweep that it applies to.")
    if threshold == math.inf:
        return "above every score"
    if threshold == -math.inf:
        return "below every score"
    exact = Decimal(threshold if isinstance(threshold, int) else repr(float(threshold)))
    # adjusted() is the power of ten of a number's first digit: 2 for 345, and -3 for 0.001.
    leading_nines = -1 - (1 - exact).adjusted() if 0.9 < exact < 1 else 0
    whole_digits = exact.adjusted() + 1
    fewest = max(4 + leading_nines, whole_digits) if sweeps else MOST_DIGITS
    matrices = [sweep.at(threshold) for sweep in sweeps]
    for digits in range(fewest, MOST_DIGITS):
        # A threshold that is itself a score loses that case if it is rounded up.
        for rounding in (ROUND_HALF_EVEN, ROUND_FLOOR):
            short = Context(digits, rounding).create_decimal(exact)
            if [sweep.at(float(short)) for sweep in sweeps] == matrices:
                return _written(short)
    return str(threshold) if isinstance(threshold, int) else _written(exact)


def _written(value: Decimal) -> str:
    notation = "f" if -10 < value.adjusted() < 15 else "e"
    return format(value.normalize(), notation)
