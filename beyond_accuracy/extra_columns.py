"""Reading the columns that come with predictions, beside their classes and scores."""

from typing import Any

import numpy as np

from helpers.checks import is_missing, listing
from helpers.predictions import Predictions


def column_of(data: Predictions, name: str) -> np.ndarray:
    fix = f"Choose from: {listing(data.columns, 30)}" if data.columns else "Save the predictions with that column"
    if not isinstance(name, str):
        raise ValueError(f"Expected the name of a column, not a {type(name).__name__}. {fix}.")
    if name not in data.columns:
        raise ValueError(f"Besides its classes and scores, {data.name} has no column called {name!r}. {fix}.")
    return np.asarray(data.columns[name])


def gaps_in(column: np.ndarray) -> np.ndarray:
    """The rows with no value. In a column of text, that is an empty cell."""
    if column.dtype.kind in "OU":
        return column == ""
    return np.broadcast_to(is_missing(column), column.shape)


def first_place(data: Predictions, rows: np.ndarray) -> str:
    """Where the first row for which `rows` is True stands in the source, as in "line 12"."""
    return f"{data.place_name} {data.places_of(np.flatnonzero(rows))[0]:,}"


def full_column(data: Predictions, name: str, holds: str) -> np.ndarray:
    """A column with no missing value. `holds` is for the error message, as in "a date"."""
    column = column_of(data, name)
    gaps = gaps_in(column)
    if gaps.any():
        raise ValueError(
            f"Column {name!r} is empty in {np.count_nonzero(gaps):,} of the {len(column):,} rows, first in "
            f"{first_place(data, gaps)}. Give every row {holds}, or leave those rows out."
        )
    return column


def numbered(column: np.ndarray) -> tuple[list[Any], np.ndarray]:
    """The distinct values, and for each row the index of its value among them."""
    if column.dtype.kind not in "OU":
        values, numbers = np.unique(column, return_inverse=True)
        return list(values), numbers
    # Hashing text is several times quicker than sorting it.
    cells = column.tolist()
    number_of = {cell: number for number, cell in enumerate(dict.fromkeys(cells))}
    return list(number_of), np.fromiter(map(number_of.__getitem__, cells), np.int64, len(cells))
