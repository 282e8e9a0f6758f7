"""How the rows were collected: how many cases each stands for, and which of them came together."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from helpers._support.inputs import is_missing, listing, plain
from helpers._support.predictions import Predictions

# More clusters, or weighted rows, than this are dealt at random into so many batches, which are resampled whole.
MOST_BATCHES = 500


@dataclass(frozen=True, eq=False)
class Design:
    """Each row's weight, and the number of its cluster. With neither, the rows are a plain random sample."""

    weights: np.ndarray | None = None
    clusters: np.ndarray | None = None
    # The least and the greatest weight among the positives, and among the negatives. A part keeps those of the whole.
    by_class: np.ndarray | None = None

    @classmethod
    def read(cls, data: Predictions, weight: str | None, cluster: str | None) -> Design:
        clusters = None if cluster is None else numbered(full_column(data, cluster, "an id"))[1]
        return cls(None, clusters) if weight is None else cls(None, clusters).weighted(_weights(data, weight), data)

    def weighted(self, weights: np.ndarray, data: Predictions) -> Design:
        if data.actual.dtype != bool or data.actual.all() or not data.actual.any():
            return Design(weights, self.clusters)
        sides = weights[data.actual], weights[~data.actual]
        return Design(weights, self.clusters, np.array([[side.min(), side.max()] for side in sides]))

    @property
    def may_be_chances(self) -> bool:
        """Whether the weights look like the chances of being labelled, and not like one over them."""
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
        return Design(weights, (np.cumsum(np.bincount(kept) > 0) - 1)[kept], self.by_class)

    @cached_property
    def units(self) -> int:
        """How many clusters there are, or else how many weighted rows."""
        return len(np.asarray(self.weights)) if self.clusters is None else int(self.clusters.max()) + 1

    @cached_property
    def _batches(self) -> np.ndarray:
        dealt = np.random.default_rng(0).permutation(self.units).astype(np.int32) % MOST_BATCHES
        return dealt if self.clusters is None else dealt[self.clusters]

    @cached_property
    def _squares(self) -> np.ndarray:
        return np.asarray(self.weights) ** 2

    def totals_by_batch(self, places: np.ndarray, size: int, squared: bool = False) -> np.ndarray:
        """A row for each batch, with its total weight, or `squared` weight, in each of `size` cells."""
        amounts, length = self._squares if squared else self.weights, min(self.units, MOST_BATCHES) * size
        totals = sum(np.bincount(self._batches * size + cells, amounts, length) for cells in places)
        return np.reshape(totals, (-1, size))


def column_of(data: Predictions, name: str) -> np.ndarray:
    mend = f"Choose from: {listing(data.columns, 30)}" if data.columns else "Save the predictions with that column"
    if not isinstance(name, str):
        raise ValueError(f"Expected the name of a column, not a {type(name).__name__}. {mend}.")
    if name not in data.columns:
        raise ValueError(f"Besides its classes and scores, {data.name} has no column called {name!r}. {mend}.")
    return np.asarray(data.columns[name])


def gaps_in(column: np.ndarray) -> np.ndarray:
    """The rows with no value. In a column of text, that is an empty cell."""
    return column == "" if column.dtype.kind in "OU" else np.broadcast_to(is_missing(column), column.shape)


def first_place(data: Predictions, rows: np.ndarray) -> str:
    """Where the first row for which `rows` is True stands in the source, as in "line 12"."""
    return f"{data.place_name} {data.places_of(np.flatnonzero(rows))[0]:,}"


def full_column(data: Predictions, name: str, holds: str) -> np.ndarray:
    column = column_of(data, name)
    if (gaps := gaps_in(column)).any():
        raise ValueError(
            f"Column {name!r} is empty in {np.count_nonzero(gaps):,} of the {len(column):,} rows, first in "
            f"{first_place(data, gaps)}. Give every row {holds}, or leave those rows out."
        )
    return column


def numbered(column: np.ndarray) -> tuple[list[Any], np.ndarray]:
    """The distinct values, and for each row the number of its own among them."""
    if column.dtype.kind not in "OU":
        values, numbers = np.unique(column, return_inverse=True)
        return list(values), numbers
    # Hashing text is several times quicker than sorting it, and pandas, if a file has brought it in, quicker again.
    if pandas := sys.modules.get("pandas"):
        numbers, values = pandas.factorize(column)
        if numbers.min(initial=0) == 0:  # It gives None no number.
            return values.tolist(), numbers
    cells = column.tolist()
    number_of = {cell: number for number, cell in enumerate(dict.fromkeys(cells))}
    return list(number_of), np.fromiter(map(number_of.__getitem__, cells), np.int64, len(cells))


def _weights(data: Predictions, name: str) -> np.ndarray:
    column = full_column(data, name, "a weight")
    if column.dtype.kind in "iuf":
        wrong = ~((column > 0) & (column < 1e100))
    else:
        wrong = np.array([not str(cell).replace(".", "", 1).isdigit() for cell in column])
    if column.dtype.kind not in "iuf" or wrong.any():
        raise ValueError(
            f"Column {name!r} holds {plain(column[wrong.argmax()])!r} in {first_place(data, wrong)}, but a weight is "
            "a number above 0: one over the chance that the row was labelled. Fix it, or choose another column."
        )
    return column.astype(float)
