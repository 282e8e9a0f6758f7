"""The sampling design: each row's weight, and its cluster."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from beyond_accuracy.extra_columns import first_place, full_column, numbered
from helpers.checks import plain
from helpers.predictions import Predictions

# More clusters, or weighted rows, than this are split at random into this many batches, which are resampled whole.
MOST_BATCHES = 500


@dataclass(frozen=True, eq=False)
class Design:
    """Each row's weight, and the number of its cluster. With neither, the rows are a simple random sample."""

    weights: np.ndarray | None = None
    clusters: np.ndarray | None = None
    # The smallest and largest weight of the positives, and of the negatives. A subset keeps those of all the rows.
    by_class: np.ndarray | None = None

    @classmethod
    def read(cls, data: Predictions, weight: str | None, cluster: str | None) -> Design:
        clusters = None if cluster is None else numbered(full_column(data, cluster, "an id"))[1]
        unweighted = cls(None, clusters)
        if weight is None:
            return unweighted
        return unweighted.weighted(_weights(data, weight), data)

    def weighted(self, weights: np.ndarray, data: Predictions) -> Design:
        if data.actual.dtype != bool or data.actual.all() or not data.actual.any():
            return Design(weights, self.clusters)
        sides = weights[data.actual], weights[~data.actual]
        return Design(weights, self.clusters, np.array([[side.min(), side.max()] for side in sides]))

    @property
    def may_be_probabilities(self) -> bool:
        """Whether the weights look like the probabilities of being labelled, and not like their inverses."""
        weights = self.weights
        return bool(weights is not None and weights.min() < weights.max() <= 1 and abs(weights.sum() - 1) > 0.01)

    @property
    def is_plain(self) -> bool:
        return self.weights is None and self.clusters is None

    def __getitem__(self, rows: np.ndarray) -> Design:
        weights = None if self.weights is None else self.weights[rows]
        if self.clusters is None:
            return Design(weights, None, self.by_class)
        kept = self.clusters[rows]
        new_numbers = np.cumsum(np.bincount(kept) > 0) - 1
        return Design(weights, new_numbers[kept], self.by_class)

    @cached_property
    def units(self) -> int:
        """How many clusters there are, or else how many weighted rows."""
        return len(np.asarray(self.weights)) if self.clusters is None else int(self.clusters.max()) + 1

    @cached_property
    def _batches(self) -> np.ndarray:
        batches = np.random.default_rng(0).permutation(self.units).astype(np.int32) % MOST_BATCHES
        return batches if self.clusters is None else batches[self.clusters]

    @cached_property
    def _squares(self) -> np.ndarray:
        return np.asarray(self.weights) ** 2

    def totals_by_batch(self, places: np.ndarray, size: int, squared: bool = False) -> np.ndarray:
        """A row for each batch, with its total weight, or `squared` weight, in each of `size` cells."""
        amounts = self._squares if squared else self.weights
        length = min(self.units, MOST_BATCHES) * size
        totals = sum(np.bincount(self._batches * size + cells, amounts, length) for cells in places)
        return np.reshape(totals, (-1, size))


def _weights(data: Predictions, name: str) -> np.ndarray:
    column = full_column(data, name, "a sampling weight")
    if column.dtype.kind in "iuf":
        wrong = ~((column > 0) & (column < 1e100))
    else:
        wrong = np.array([not str(cell).replace(".", "", 1).isdigit() for cell in column])
    if column.dtype.kind not in "iuf" or wrong.any():
        raise ValueError(
            f"Column {name!r} holds {plain(column[wrong.argmax()])!r} in {first_place(data, wrong)}, but a sampling "
            "weight is a number above 0: 1 / the probability that the row was labelled. "
            "Fix it, or choose another column."
        )
    return column.astype(float)
