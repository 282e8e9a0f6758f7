"""The four counts, and every metric that is made of them. Lessons 1 to 4 explain them."""

from __future__ import annotations

import math
from dataclasses import asdict, dataclass
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from helpers._support.inputs import as_amount, as_count, as_positives
from helpers._support.markup import matrix_html

# One matrix has whole-number counts and plain results. A sweep has an array of each.
Count = TypeVar("Count", int, np.ndarray)
Value = TypeVar("Value", float, np.ndarray)


def ratio(top: Any, bottom: Any) -> Any:
    """top / bottom, where 0/0 is undefined: nan, never 0.

    >>> ratio(1, 4), ratio(0, 0)
    (0.25, nan)
    """
    if isinstance(bottom, np.ndarray):
        with np.errstate(invalid="ignore"):
            return top / bottom
    return float(top / bottom) if bottom else math.nan


class Metrics(Generic[Count, Value]):
    """The formulas. Each works on one matrix's counts, and on arrays of them."""

    tp: Count
    fp: Count
    fn: Count
    tn: Count

    @property
    def total(self) -> Count:
        """How many cases there are."""
        return self.tp + self.fp + self.fn + self.tn

    @property
    def flagged(self) -> Count:
        """How many cases were predicted positive."""
        return self.tp + self.fp

    @property
    def prevalence(self) -> Value:
        """Of all cases, the share that are positive.

        >>> ConfusionMatrix(tp=1, fp=0, fn=29, tn=970).prevalence
        0.03
        """
        return ratio(self.tp + self.fn, self.total)

    @property
    def accuracy(self) -> Value:
        """Of all cases, the share that were predicted rightly.

        >>> ConfusionMatrix(tp=1, fp=0, fn=29, tn=970).accuracy
        0.971
        """
        return ratio(self.tp + self.tn, self.total)

    @property
    def baseline_accuracy(self) -> Value:
        """The accuracy of doing nothing: always predicting the commoner class.

        >>> ConfusionMatrix(tp=1, fp=0, fn=29, tn=970).baseline_accuracy
        0.97
        """
        return ratio(np.maximum(self.tp + self.fn, self.fp + self.tn), self.total)

    @property
    def precision(self) -> Value:
        """Of the flagged cases, the share that are positive.

        >>> ConfusionMatrix(tp=6, fp=2, fn=4, tn=8).precision
        0.75
        """
        return ratio(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> Value:
        """Of the positive cases, the share that were flagged.

        >>> ConfusionMatrix(tp=6, fp=2, fn=4, tn=8).recall
        0.6
        """
        return ratio(self.tp, self.tp + self.fn)

    @property
    def specificity(self) -> Value:
        """Of the negative cases, the share that were left alone.

        >>> ConfusionMatrix(tp=6, fp=2, fn=4, tn=8).specificity
        0.8
        """
        return ratio(self.tn, self.tn + self.fp)

    @property
    def false_positive_rate(self) -> Value:
        """Of the negative cases, the share that were flagged.

        >>> ConfusionMatrix(tp=6, fp=2, fn=4, tn=8).false_positive_rate
        0.2
        """
        return ratio(self.fp, self.fp + self.tn)

    @property
    def f1(self) -> Value:
        """The harmonic mean of precision and recall, in a form that also works when nothing is flagged.

        >>> ConfusionMatrix(tp=1, fp=0, fn=3, tn=96).f1
        0.4
        """
        return ratio(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    def fbeta(self, beta: float) -> Value:
        """Like F1, but leaning towards recall when beta is above 1 and towards precision below it.

        >>> ConfusionMatrix(tp=1, fp=0, fn=5, tn=94).fbeta(2)
        0.2
        """
        weight = as_amount(beta, "beta") ** 2
        return ratio((1 + weight) * self.tp, (1 + weight) * self.tp + self.fp + weight * self.fn)

    @property
    def balanced_accuracy(self) -> Value:
        """The mean of recall and specificity, so that each class counts the same whatever its size.

        >>> ConfusionMatrix(tp=0, fp=0, fn=30, tn=970).balanced_accuracy
        0.5
        """
        return (self.recall + self.specificity) / 2

    @property
    def mcc(self) -> Value:
        """Matthews correlation: 1 for perfect, 0 for unrelated to the truth, -1 for always wrong.

        >>> ConfusionMatrix(tp=1, fp=0, fn=0, tn=999).mcc
        1.0
        """
        tp, fp, fn, tn = self.tp, self.fp, self.fn, self.tn
        # The 1.0 moves the product into floating point, where it cannot overflow.
        margins = 1.0 * (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)
        return ratio(tp * tn - fp * fn, np.sqrt(margins))

    @property
    def kappa(self) -> Value:
        """Cohen's kappa: how much of the way from agreeing by chance to always agreeing the two sides have come.

        >>> ConfusionMatrix(tp=20, fp=5, fn=10, tn=15).kappa
        0.4
        """
        tp, fp, fn, tn = self.tp, self.fp, self.fn, self.tn
        # (accuracy - chance) / (1 - chance), multiplied out so that no digits are lost when a class is rare.
        return ratio(2.0 * (tp * tn - fp * fn), 1.0 * (tp + fp) * (fp + tn) + 1.0 * (tp + fn) * (fn + tn))

    def cost(self, *, fp: float, fn: float) -> Value:
        """The total price of the errors, given the price of one of each kind.

        >>> ConfusionMatrix(tp=10, fp=25, fn=15, tn=100).cost(fp=1, fn=5)
        100.0
        """
        total: Any = as_amount(fp, "fp") * self.fp + as_amount(fn, "fn") * self.fn
        return total


@dataclass(frozen=True, kw_only=True)
class ConfusionMatrix(Metrics[int, float]):
    """How many cases fell into each of the four outcomes.

    >>> fraud_model = ConfusionMatrix(tp=1, fp=0, fn=29, tn=970)
    >>> fraud_model.accuracy, fraud_model.precision
    (0.971, 1.0)
    """

    tp: int
    fp: int
    fn: int
    tn: int

    def __post_init__(self) -> None:
        for name in ("tp", "fp", "fn", "tn"):
            object.__setattr__(self, name, as_count(getattr(self, name), name))

    @classmethod
    def from_labels(cls, actual: ArrayLike, predicted: ArrayLike, positive: Any = None) -> ConfusionMatrix:
        """Count the outcomes. Name the `positive` class unless the labels are like 0/1 or yes/no.

        >>> ConfusionMatrix.from_labels(["rain", "dry", "rain"], ["rain", "dry", "dry"], positive="rain")
        ConfusionMatrix(tp=1, fp=0, fn=1, tn=1)
        """
        is_positive, is_flagged = as_positives(positive, actual=actual, predicted=predicted)
        tp = int(np.count_nonzero(is_positive & is_flagged))
        fp = int(np.count_nonzero(is_flagged)) - tp
        fn = int(np.count_nonzero(is_positive)) - tp
        return cls(tp=tp, fp=fp, fn=fn, tn=len(is_positive) - tp - fp - fn)

    def _repr_html_(self) -> str:
        return matrix_html(asdict(self))


@dataclass(frozen=True, kw_only=True, eq=False)
class Matrices(Metrics[np.ndarray, np.ndarray]):
    """Many matrices at once. The counts may be fractions of a population."""

    tp: np.ndarray
    fp: np.ndarray
    fn: np.ndarray
    tn: np.ndarray
