"""Every threshold at once: the curves, their areas, and the best point on them. Lessons 5 to 7 explain them."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers._support.counting import count_by_sorting
from helpers._support.formats import number
from helpers._support.inputs import as_cases, as_count, as_fraction, as_prices, as_threshold, plain
from helpers._support.rows import corners, rows_at
from helpers._support.vocabulary import METRICS
from helpers.confusion import ConfusionMatrix, Metrics, ratio

GOALS = ("f1", "accuracy", "balanced_accuracy", "mcc", "precision", "recall", "specificity", "cost")


class Curve(Metrics[np.ndarray, np.ndarray]):
    """Running counts, with a row for each threshold: the first flags nothing, and the last everything."""

    def __init__(self, tp: np.ndarray, fp: np.ndarray) -> None:
        self.tp, self.fp = tp, fp

    @property
    def fn(self) -> np.ndarray:  # type: ignore[override]
        """The positives that are not flagged yet."""
        return self.tp[-1] - self.tp

    @property
    def tn(self) -> np.ndarray:  # type: ignore[override]
        """The negatives that are not flagged yet."""
        return self.fp[-1] - self.fp

    @cached_property
    def _corners(self) -> tuple[np.ndarray, np.ndarray]:
        """TP and FP, less the rows in a run of false alarms, which change neither area."""
        rows = corners(self.tp)
        return self.tp[rows], self.fp[rows]

    @property
    def roc_auc(self) -> Any:
        """The chance that a random positive outscores a random negative. A tie earns half.

        >>> ThresholdSweep([1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1]).roc_auc
        0.75
        """
        tp, fp = self._corners
        positives, negatives = tp[-1], fp[-1]
        # The positives caught at a step beat the negatives still to come, and tie with those of the same step.
        caught, beaten, tied = tp[1:] - tp[:-1], negatives - fp[1:], fp[1:] - fp[:-1]
        wins = np.sum(caught * (beaten + tied / 2), axis=0)
        return ratio(wins, positives * negatives)

    @property
    def average_precision(self) -> Any:
        """The mean, over the positives, of the precision at the threshold that first flags each.

        >>> ThresholdSweep([1, 0, 0, 1], [0.9, 0.6, 0.4, 0.1]).average_precision
        0.75
        """
        tp, fp = self._corners
        caught, precision = tp[1:] - tp[:-1], ratio(tp[1:], tp[1:] + fp[1:])
        return ratio(np.nansum(caught * precision, axis=0), tp[-1])


class ThresholdSweep(Curve):
    """The confusion matrix at every threshold. A case is flagged when its score >= the threshold.

    Each count and metric is an array that lines up with `thresholds`, which run from infinity
    (flag nothing) down to the lowest score (flag everything).

    >>> sweep = ThresholdSweep([1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1])
    >>> sweep.thresholds
    array([inf, 0.9, 0.6, 0.4, 0.1])
    >>> sweep.recall
    array([0. , 0.5, 0.5, 1. , 1. ])
    """

    def __init__(self, actual: ArrayLike, scores: ArrayLike, positive: Any = None) -> None:
        self.actual, self.scores = (column.copy() for column in as_cases(actual, scores, positive))
        # Beside count_by_sorting stands count_plainly, which gives the same counts in four lines.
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

    def cost(self, *, fp: ArrayLike, fn: ArrayLike) -> np.ndarray:
        """The total price of the errors at each threshold. A price is one number, or one for each case.

        >>> ThresholdSweep([1, 0, 1], [0.9, 0.6, 0.4]).cost(fp=1, fn=[20, 0, 5])
        array([25.,  5.,  6.,  1.])
        """
        if np.ndim(fp) == 0 and np.ndim(fn) == 0:
            return super().cost(fp=fp, fn=fn)  # type: ignore[arg-type]
        # A negative is paid for from the row that first flags it on, and a positive up to the row before.
        rows, size = rows_at(self.thresholds, self.scores), len(self.thresholds)
        false_alarms = np.bincount(rows, as_prices(fp, "fp", self.actual) * ~self.actual, size)
        misses = np.bincount(rows - 1, as_prices(fn, "fn", self.actual) * self.actual, size)
        # Summed from the far end, not subtracted from a total, so that missing nothing costs exactly 0.
        return false_alarms.cumsum() + misses[::-1].cumsum()[::-1]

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
        """The threshold with the highest `metric`, or the lowest "cost" at the prices `fp` and `fn`.

        Only thresholds that keep the floors and the budget compete. Of equals, the highest wins.

        >>> sweep = ThresholdSweep([1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1])
        >>> sweep.best("f1"), sweep.best("cost", fp=3, fn=1), sweep.best("recall", max_flagged=2)
        (0.4, 0.9, 0.9)
        """
        if metric not in GOALS:
            raise ValueError(f"There is no best {metric!r}. Choose from: {', '.join(GOALS)}.")
        if metric == "cost" and fp is not None and fn is not None:
            merit = -self.cost(fp=fp, fn=fn)
        elif metric != "cost" and fp is None and fn is None:
            merit = getattr(self, metric)
        else:
            raise ValueError('A cost needs both prices, and nothing else takes any: best("cost", fp=1, fn=5).')
        allowed = self._allowed(min_precision, min_recall, max_flagged) & ~np.isnan(merit)
        if not allowed.any():
            raise ValueError(
                f"{metric} is undefined at every threshold allowed: {METRICS[metric][1]}. "
                "Use data with both classes, and a budget that lets something be flagged."
            )
        top = merit[allowed].max()
        # Rounding must not break a tie: 3 * 0.1 and 0.3 are the same price.
        winners = allowed & (merit >= top - 1e-13 * abs(top))
        return plain(self.thresholds[winners.argmax()])

    def _allowed(self, precision: float | None, recall: float | None, budget: int | None) -> np.ndarray:
        allowed = np.ones(len(self.tp), dtype=bool)
        limits = []
        if budget is not None:
            allowed = self.flagged <= as_count(budget, "max_flagged")
            limits.append(f"at most {budget:,} flags")
        for metric, floor in [("recall", recall), ("precision", precision)]:
            if floor is None:
                continue
            values = getattr(self, metric)
            meets = allowed & (values >= as_fraction(floor, f"min_{metric}"))
            if not meets.any():
                reach = number(float(np.fmax.reduce(values[allowed])), metric)
                given = f" with {' and '.join(limits)}" if limits else ""
                raise ValueError(
                    f"No threshold gives a {metric} of {floor} or more{given}. "
                    f"The best that can be reached is {reach}. Ask for less, or improve the model."
                )
            allowed = meets
            limits.append(f"a {metric} of at least {floor}")
        return allowed
