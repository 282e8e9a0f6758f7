"""The confusion matrix, and every metric that is computed from its four counts. Lessons 1 to 4 explain them."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.checks import as_amount, as_count, as_positives
from helpers.display import matrix_html


def ratio(numerator: Any, denominator: Any) -> Any:
    """A division in which 0/0 is undefined: nan, never 0.

    >>> ratio(1, 4), ratio(0, 0)
    (0.25, nan)
    """
    if isinstance(denominator, np.ndarray):
        with np.errstate(invalid="ignore"):
            return numerator / denominator
    return float(numerator / denominator) if denominator else math.nan


@dataclass(frozen=True, kw_only=True)
class ConfusionMatrix:
    """The counts of true positives (tp), false positives (fp), false negatives (fn) and true negatives (tn).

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
            # A frozen dataclass refuses `self.tp = ...`, so the checked value is stored this way.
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

    @property
    def total(self) -> int:
        """How many cases there are."""
        return self.tp + self.fp + self.fn + self.tn

    @property
    def flagged(self) -> int:
        """How many cases were predicted positive."""
        return self.tp + self.fp

    @property
    def prevalence(self) -> float:
        """Of all cases, the proportion that are positive.

        >>> ConfusionMatrix(tp=1, fp=0, fn=29, tn=970).prevalence
        0.03
        """
        return ratio(self.tp + self.fn, self.total)

    @property
    def accuracy(self) -> float:
        """Of all cases, the proportion that were predicted correctly.

        >>> ConfusionMatrix(tp=1, fp=0, fn=29, tn=970).accuracy
        0.971
        """
        return ratio(self.tp + self.tn, self.total)

    @property
    def baseline_accuracy(self) -> float:
        """The accuracy of the majority-class baseline, which always predicts the more common class.

        >>> ConfusionMatrix(tp=1, fp=0, fn=29, tn=970).baseline_accuracy
        0.97
        """
        return ratio(np.maximum(self.tp + self.fn, self.fp + self.tn), self.total)

    @property
    def precision(self) -> float:
        """Of the cases predicted positive, the proportion that are positive.

        >>> ConfusionMatrix(tp=6, fp=2, fn=4, tn=8).precision
        0.75
        """
        return ratio(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> float:
        """Of the positive cases, the proportion predicted positive. Also called sensitivity, or the true positive rate.

        >>> ConfusionMatrix(tp=6, fp=2, fn=4, tn=8).recall
        0.6
        """
        return ratio(self.tp, self.tp + self.fn)

    @property
    def specificity(self) -> float:
        """Of the negative cases, the proportion predicted negative.

        >>> ConfusionMatrix(tp=6, fp=2, fn=4, tn=8).specificity
        0.8
        """
        return ratio(self.tn, self.tn + self.fp)

    @property
    def false_positive_rate(self) -> float:
        """Of the negative cases, the proportion predicted positive.

        >>> ConfusionMatrix(tp=6, fp=2, fn=4, tn=8).false_positive_rate
        0.2
        """
        return ratio(self.fp, self.fp + self.tn)

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall, in a form that also works when precision is undefined.

        >>> ConfusionMatrix(tp=1, fp=0, fn=3, tn=96).f1
        0.4
        """
        return ratio(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    def fbeta(self, beta: float) -> float:
        """Like F1, but recall has more weight if beta is above 1, and precision if beta is below 1.

        >>> ConfusionMatrix(tp=1, fp=0, fn=5, tn=94).fbeta(2)
        0.2
        """
        weight = as_amount(beta, "beta") ** 2
        return ratio((1 + weight) * self.tp, (1 + weight) * self.tp + self.fp + weight * self.fn)

    @property
    def balanced_accuracy(self) -> float:
        """The mean of recall and specificity, so that each class counts the same whatever its size.

        >>> ConfusionMatrix(tp=0, fp=0, fn=30, tn=970).balanced_accuracy
        0.5
        """
        return (self.recall + self.specificity) / 2

    @property
    def mcc(self) -> float:
        """The Matthews correlation coefficient: 1 is perfect, 0 is unrelated to the labels, and -1 is always wrong.

        >>> ConfusionMatrix(tp=1, fp=0, fn=0, tn=999).mcc
        1.0
        """
        tp, fp, fn, tn = self.tp, self.fp, self.fn, self.tn
        # The 1.0 moves the product into floating point, where it cannot overflow.
        product_of_totals = 1.0 * (tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)
        return ratio(tp * tn - fp * fn, np.sqrt(product_of_totals))

    @property
    def kappa(self) -> float:
        """Cohen's kappa: 1 is perfect agreement, and 0 is no more than chance agreement.

        >>> ConfusionMatrix(tp=20, fp=5, fn=10, tn=15).kappa
        0.4
        """
        tp, fp, fn, tn = self.tp, self.fp, self.fn, self.tn
        # This is (accuracy - expected) / (1 - expected), where `expected` is the accuracy of shuffled predictions.
        # It is multiplied out so that no digits are lost when a class is rare.
        return ratio(2.0 * (tp * tn - fp * fn), 1.0 * (tp + fp) * (fp + tn) + 1.0 * (tp + fn) * (fn + tn))

    def cost(self, *, fp: float, fn: float) -> float:
        """The total cost of the errors, given the cost of one false positive and of one false negative.

        >>> ConfusionMatrix(tp=10, fp=25, fn=15, tn=100).cost(fp=1, fn=5)
        100.0
        """
        return as_amount(fp, "fp") * self.fp + as_amount(fn, "fn") * self.fn

    def _repr_html_(self) -> str:
        return matrix_html(asdict(self))


class Matrices:
    """Many confusion matrices at once: each count and each metric is an array. The counts need not be whole numbers.

    >>> Matrices(tp=np.array([1, 3]), fp=np.array([0, 1]), fn=np.array([3, 1]), tn=np.array([6, 5])).recall
    array([0.25, 0.75])
    """

    def __init__(self, *, tp: np.ndarray, fp: np.ndarray, fn: np.ndarray, tn: np.ndarray) -> None:
        self.tp, self.fp, self.fn, self.tn = tp, fp, fn, tn

    # ConfusionMatrix's formulas work on arrays unchanged. So each line below reuses one of its properties or methods,
    # and says that the result is now an array.
    _formulas: Any = ConfusionMatrix
    total: np.ndarray = _formulas.total
    flagged: np.ndarray = _formulas.flagged
    prevalence: np.ndarray = _formulas.prevalence
    accuracy: np.ndarray = _formulas.accuracy
    baseline_accuracy: np.ndarray = _formulas.baseline_accuracy
    precision: np.ndarray = _formulas.precision
    recall: np.ndarray = _formulas.recall
    specificity: np.ndarray = _formulas.specificity
    false_positive_rate: np.ndarray = _formulas.false_positive_rate
    f1: np.ndarray = _formulas.f1
    balanced_accuracy: np.ndarray = _formulas.balanced_accuracy
    mcc: np.ndarray = _formulas.mcc
    kappa: np.ndarray = _formulas.kappa
    fbeta: Callable[..., np.ndarray] = _formulas.fbeta
    cost: Callable[..., np.ndarray] = _formulas.cost
