"""Numbers as people write them: 0.91, 0,91, 91% and 1.234,5."""

from __future__ import annotations

import math
import re
from collections.abc import Iterable
from decimal import Decimal
from numbers import Real
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    import pandas as pd

ALWAYS_MISSING = {"", "nan", "<na>", "#n/a", "#na", "#nv", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
MAYBE_MISSING = {"na", "n/a", "none", "null", "-", "?", "."}
# Digits, perhaps in groups of three; decimals; an exponent; a percent sign.
NUMBER = r"([-+−]?)(?=[{0}]?\d)(\d*|[1-9]\d{{0,2}}(?:[{1}'’\s]\d{{3}})+)(?:[{0}](\d*))?(?:[eE]([-+]?\d{{1,4}}))?\s?(%?)"
PATTERNS = {".": re.compile(NUMBER.format(".", ",")), ",": re.compile(NUMBER.format(",", "."))}


def number(cell: Any, mark: str = ".") -> float:
    """The cell's value with this decimal mark, or nan."""
    if not isinstance(cell, str):
        return float(cell) if isinstance(cell, Real | Decimal) else math.nan
    if not (match := PATTERNS[mark].fullmatch(cell.strip())):
        return math.nan
    sign, whole, decimals, exponent, percent = match.groups("")
    whole = whole if whole.isdigit() else "".join(filter(str.isdigit, whole))
    # Moving the exponent is exact, where dividing by 100 would round.
    return float(f"{sign.replace('−', '-')}{whole}.{decimals}e{int(exponent or 0) - 2 * len(percent)}")


def is_number(cell: str) -> bool:
    return any(pattern.fullmatch(cell.strip()) for pattern in PATTERNS.values())


def marks_in(cells: Iterable[str]) -> set[str]:
    """The decimal marks that these cells prove. '1,234' proves neither."""
    readings = ({mark for mark in PATTERNS if not math.isnan(number(cell, mark))} for cell in cells)
    return {mark for marks in readings if len(marks) == 1 for mark in marks}


def numbers(column: pd.Series, marks: set[str]) -> np.ndarray:
    """A column's numbers, with nan for the rest. Its own cells settle the decimal mark, or else the file's `marks`."""
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "biuf":
        return column.to_numpy()
    cells = column.tolist()
    point, comma = (np.array([number(cell, mark) for cell in cells]) for mark in ".,")
    lead = np.isnan(comma).sum() - np.isnan(point).sum()
    two_ways = (point < comma) | (point > comma)
    if lead == 0 and len(marks) != 1 and two_ways.any():
        at = two_ways.argmax()
        raise ValueError(
            f"{place(column, at)} holds {cells[at]!r}, which could be {point[at]:g} or {comma[at]:g}. "
            "Save the numbers with a decimal point and no thousands separator."
        )
    values = comma if lead < 0 or (lead == 0 and marks == {","}) else point
    for at in np.flatnonzero(abs(values) >= 2**53):
        if (digits := text(cells[at])).isdigit() and int(digits) != float(values[at]):
            raise ValueError(f"{place(column, at)} holds {digits}, which is too long to keep exactly. Rescale it.")
    percent = np.array([isinstance(cell, str) and "%" in cell for cell in cells])
    # Beside 91%, a bare 12 may or may not have lost its sign.
    return np.where(~percent & (abs(values) > 1), np.nan, values) if percent[~np.isnan(values)].any() else values


def place(column: pd.Series, at: Any) -> str:
    return f"Column {column.name!r}, {column.index.name} {column.index[at]},"


def text(cell: Any) -> str:
    # Workbooks store every number as a float, and a single gap makes pandas do the same.
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()


def is_code(cell: str) -> bool:
    """Whether reading these digits as a float would lose some of them, as with 007."""
    return re.fullmatch(r"\s*(0\d+|\d{16,})\s*", cell) is not None


def as_array(column: pd.Series, marks: set[str]) -> np.ndarray:
    """Numbers if every cell that is not missing is one, and otherwise text."""
    if isinstance(column.dtype, np.dtype) and column.dtype.kind != "O":
        return column.to_numpy()
    texts = np.array([text(cell) for cell in column.to_numpy(object, na_value="")], dtype=object)
    gaps = ALWAYS_MISSING | MAYBE_MISSING
    if all(cell.lower() in gaps or (is_number(cell) and not is_code(cell)) for cell in texts):
        try:
            values = numbers(column, marks)
        except ValueError:
            return texts
        unread = texts[np.isnan(values)]
        if len(unread) < len(texts) and all(cell.lower() in gaps for cell in unread):
            return values
    return texts
