"""The cells of a column as text, and the ways in which programs write a missing value."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

if TYPE_CHECKING:
    import pandas as pd

Column: TypeAlias = "pd.Series"
Frame: TypeAlias = "pd.DataFrame"

MISSING = {"", "nan", "<na>", "#n/a", "#na", "#nv", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
MISSING |= {f".{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"}  # Stata's.
# Each of these can also be the name of a class.
MAYBE_MISSING = {"na", "n/a", "none", "null", "-", "?", "."}


def text(cell: Any) -> str:
    # Workbooks store every number as a float, and a single missing value makes pandas do the same.
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return str(cell).strip()


def factorized(column: Column) -> tuple[np.ndarray, Any]:
    """Each row's code, or -1 for a missing value, and the distinct values. Lists and mixed types count as text."""
    from pandas.api.types import infer_dtype

    if infer_dtype(column).startswith("mixed"):
        column = column.map(text, na_action="ignore")
    return column.factorize()


def texts(column: Column) -> np.ndarray:
    """Every cell as text. A missing value is an empty string."""
    codes, cells = factorized(column)
    return np.array([*map(text, cells.tolist()), ""], object)[codes]


def blank(column: Column) -> np.ndarray:
    """True for each empty cell."""
    if column.dtype.kind == "O":
        return texts(column) == ""
    return column.isna().to_numpy()


def describe_cell(column: Column, row: Any, show: Callable[[str], str] = repr) -> str:
    """Where a cell is and what it holds, to start a message."""
    cell = texts(column.iloc[[row]])[0][:60]
    holds = f"holds {show(cell)}" if cell else "has no value"
    return f"Column {column.name!r}, {column.index.name} {column.index[row]}, {holds}"
