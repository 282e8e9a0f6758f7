"""More than two classes: each against the rest, and the three ways to average them. Lesson 11 explains them."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.checks import as_column, as_count, labels_in, listing, plain, same_length
from helpers.confusion import ConfusionMatrix, Matrices, ratio
from helpers.display import Table

MOST_CLASSES = 1000
# A prediction that is blank, or is no actual class. It is a wrong answer, and is not averaged over as a class.
NO_CLASS = "(no class)"


class MulticlassMatrix:
    """`counts[i, j]` cases of the class `labels[i]` were predicted to be `labels[j]`.

    >>> matrix = MulticlassMatrix.from_labels(["a", "a", "b", "b", "c"], ["a", "a", "b", "b", "a"])
    >>> matrix.accuracy, round(matrix.macro_f1, 3)
    (0.8, 0.6)
    """

    def __init__(self, *, labels: ArrayLike, counts: ArrayLike) -> None:
        self.labels = tuple(map(plain, as_column(labels, "labels")))
        table = np.array(counts)
        if table.shape != (len(set(self.labels)), len(self.labels)) or len(table) != len(self.labels):
            raise ValueError("`counts` needs a row and a column for each label, and no label may repeat.")
        for count in np.unique(table):
            as_count(count, "counts")
        self.counts = table.astype(np.int64)
        self.counts.flags.writeable = False
        self._count_each_class(self.counts.diagonal(), self.counts.sum(axis=1), self.counts.sum(axis=0))

    def _count_each_class(self, correct: np.ndarray, row_totals: np.ndarray, column_totals: np.ndarray) -> None:
        """Each class takes a turn as the positive one, so each of the four counts has an entry for each class.

        The classes run along axis 0. The bootstrap adds an axis 1, with a column for each resample.
        """
        fp, fn = column_totals - correct, row_totals - correct
        self._each = Matrices(tp=correct, fp=fp, fn=fn, tn=row_totals.sum(axis=0) - correct - fp - fn)
        self._sizes = row_totals
        # NO_CLASS counts as a class only if some case actually has that label.
        self._is_class = np.array([label != NO_CLASS or row_totals[i].any() for i, label in enumerate(self.labels)])

    @classmethod
    def from_labels(cls, actual: ArrayLike, predicted: ArrayLike) -> MulticlassMatrix:
        """Count each pair of actual and predicted class. The classes are sorted, and any `NO_CLASS` comes last."""
        columns = {"actual": as_column(actual, "actual"), "predicted": as_column(predicted, "predicted")}
        same_length(**columns)
        found = {label for name, column in columns.items() for label in labels_in(column, name)}
        last = [NO_CLASS] if NO_CLASS in found else []
        found.discard(NO_CLASS)
        if len(found) > MOST_CLASSES:
            raise ValueError(
                f"There are {len(found):,} classes, and the limit is {MOST_CLASSES:,}. "
                "Check that these are labels, not scores or row numbers."
            )
        if len({isinstance(label, str) for label in found}) > 1:
            raise ValueError(f"The labels mix text and numbers: {listing(found)}. Convert them to one kind.")
        labels = sorted(found) + last
        position = {label: index for index, label in enumerate(labels)}
        row = np.fromiter(map(position.get, columns["actual"].tolist()), np.int64)
        column = np.fromiter(map(position.get, columns["predicted"].tolist()), np.int64)
        # Number the cells of the matrix from left to right and top to bottom, and count the cases in each.
        counts = np.bincount(row * len(labels) + column, minlength=len(labels) ** 2)
        return cls(labels=labels, counts=counts.reshape(len(labels), -1))

    def one_vs_rest(self, label: Any) -> ConfusionMatrix:
        """The two-class matrix in which `label` is positive and every other class is negative."""
        if label not in self.labels:
            raise ValueError(f"There is no class {label!r}. Choose from: {listing(self.labels)}.")
        index, each = self.labels.index(label), self._each
        return ConfusionMatrix(tp=each.tp[index], fp=each.fp[index], fn=each.fn[index], tn=each.tn[index])

    @property
    def accuracy(self) -> float:
        """Of all cases, the proportion that were predicted correctly."""
        return ratio(self._each.tp.sum(axis=0), self._sizes.sum(axis=0))

    @property
    def baseline_accuracy(self) -> float:
        """The accuracy of the majority-class baseline, which always predicts the most common class."""
        return ratio(self._sizes.max(axis=0), self._sizes.sum(axis=0))

    @property
    def macro_f1(self) -> float:
        """The unweighted mean of the F1 of each class that occurs, so that every class counts the same.

        >>> MulticlassMatrix(labels=["a", "b"], counts=[[3, 0], [2, 0]]).macro_f1
        0.375
        """
        f1 = self._each.f1[self._is_class]  # nan for a class that never occurs and is never predicted
        return ratio(np.nansum(f1, axis=0), np.sum(~np.isnan(f1), axis=0))

    @property
    def weighted_f1(self) -> float:
        """The mean of each class's F1, weighted by how many cases are actually in the class.

        >>> MulticlassMatrix(labels=["a", "b"], counts=[[3, 0], [2, 0]]).weighted_f1
        0.45
        """
        return ratio(np.nansum(self._sizes * self._each.f1, axis=0), self._sizes.sum(axis=0))

    @property
    def micro_f1(self) -> float:
        """F1 of the counts pooled over the classes. It always equals the accuracy.

        >>> MulticlassMatrix(labels=["a", "b"], counts=[[3, 0], [2, 0]]).micro_f1
        0.6
        """
        tp, fp, fn = self._each.tp.sum(axis=0), self._each.fp.sum(axis=0), self._each.fn.sum(axis=0)
        return ratio(2 * tp, 2 * tp + fp + fn)

    @property
    def kappa(self) -> float:
        """Cohen's kappa: 1 is perfect agreement, and 0 is no more than chance agreement.

        >>> round(MulticlassMatrix(labels=["a", "b"], counts=[[20, 10], [5, 15]]).kappa, 3)
        0.4
        """
        expected = np.sum(self._each.prevalence * ratio(self._each.flagged, self._each.total), axis=0)
        return ratio(self.accuracy - expected, 1 - expected)

    def _table(self) -> Table:
        rows = [
            [f"Actual: {label}", *(f"{count:,}" for count in row)]
            for label, row, is_class in zip(self.labels, self.counts, self._is_class, strict=True)
            if is_class
        ]
        return Table(["", *(f"Predicted: {label}" for label in self.labels)], rows)

    def __repr__(self) -> str:
        return repr(self._table())

    def _repr_html_(self) -> str:
        return self._table()._repr_html_()
