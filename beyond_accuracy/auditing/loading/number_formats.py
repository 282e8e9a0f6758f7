"""Numbers as people write them: 0.91, 0,91, 91% and 1.234,5."""

import math
import re
from collections.abc import Iterable
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from beyond_accuracy.auditing.loading.cell_text import MAYBE_MISSING, MISSING, Column, describe_cell, text, texts


def _number_pattern(decimal_mark: str, thousands_separator: str) -> re.Pattern[str]:
    return re.compile(
        rf"""
        ([-+−]?)                                                      # sign
        (?=[{decimal_mark}]?\d)                                       # there must be a digit
        (\d*|[1-9]\d{{0,2}}(?:[{thousands_separator}'’\s]\d{{3}})+)   # whole part, perhaps in groups of three
        (?:[{decimal_mark}](\d*))?                                    # decimals
        (?:[eE]([-+]?\d{{1,4}}))?                                     # exponent
        \s?(%?)
        """,
        re.VERBOSE,
    )


# By decimal mark.
PATTERNS = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}


def number(cell: Any, mark: str = ".") -> float:
    """The cell's value with this decimal mark, or nan."""
    if not isinstance(cell, str):
        return float(cell) if isinstance(cell, Real | Decimal) else math.nan
    match = PATTERNS[mark].fullmatch(cell.strip())
    if not match:
        return math.nan
    sign, whole, decimals, exponent, percent = match.groups("")
    if not whole.isdigit():
        whole = "".join(filter(str.isdigit, whole))
    power = int(exponent or 0)
    if percent:
        power -= 2  # This is exact, where dividing by 100 would round.
    return float(f"{sign.replace('−', '-')}{whole}.{decimals}e{power}")


def is_number(cell: str) -> bool:
    return any(pattern.fullmatch(cell.strip()) for pattern in PATTERNS.values())


def decimal_marks_in(cells: Iterable[str]) -> set[str]:
    """The decimal marks that these cells prove. '1,234' proves neither."""
    proven = set()
    for cell in set(cells):
        possible = [mark for mark, pattern in PATTERNS.items() if pattern.fullmatch(cell.strip())]
        if len(possible) == 1:
            proven.add(possible[0])
    return proven


def numbers(column: Column, decimal_marks: set[str]) -> np.ndarray:
    """A column's numbers, with nan for the rest. Its own cells decide the decimal mark, or else the file's do."""
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "biuf":
        return column.to_numpy()
    cells = column.tolist()
    values = _with_best_decimal_mark(column, cells, decimal_marks)
    for row in np.flatnonzero(abs(values) >= 2**53):
        digits = text(cells[row])
        if digits.isdigit() and int(digits) != float(values[row]):
            raise ValueError(f"{describe_cell(column, row, str)}, which is too long to keep exactly. Rescale it.")
    is_percentage = np.array([isinstance(cell, str) and "%" in cell for cell in cells])
    if is_percentage[~np.isnan(values)].any():
        # Beside 91%, a plain 12 may or may not have lost its percent sign.
        return np.where(~is_percentage & (abs(values) > 1), np.nan, values)
    return values


def _with_best_decimal_mark(column: Column, cells: list[Any], decimal_marks: set[str]) -> np.ndarray:
    with_point = np.array([number(cell, ".") for cell in cells])
    with_comma = np.array([number(cell, ",") for cell in cells])
    unread_with_point = np.isnan(with_point).sum()
    unread_with_comma = np.isnan(with_comma).sum()
    if unread_with_point < unread_with_comma:
        return with_point
    if unread_with_comma < unread_with_point or decimal_marks == {","}:
        return with_comma
    is_ambiguous = (with_point < with_comma) | (with_point > with_comma)  # Unlike !=, this is False for nan.
    if len(decimal_marks) != 1 and is_ambiguous.any():
        row = is_ambiguous.argmax()
        raise ValueError(
            f"{describe_cell(column, row)}, which could be {with_point[row]:g} or {with_comma[row]:g}. "
            "Save the numbers with a decimal point and no thousands separator."
        )
    return with_point


def is_probability(values: np.ndarray) -> bool:
    return not ((values < 0) | (values > 1)).any()


def is_code(cell: str) -> bool:
    """Whether reading these digits as a float would lose some of them, as with 007."""
    return re.fullmatch(r"\s*(0\d+|\d{16,})\s*", cell) is not None


def as_array(column: Column, decimal_marks: set[str]) -> np.ndarray:
    """Numbers if every cell that is not missing is one, and otherwise dates or text."""
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "biufmM":
        return column.to_numpy()
    cells = texts(column)
    missing = MISSING | MAYBE_MISSING
    if not all(cell.lower() in missing or (is_number(cell) and not is_code(cell)) for cell in cells):
        return cells
    try:
        values = numbers(column, decimal_marks)
    except ValueError:
        return cells
    unread = cells[np.isnan(values)]
    if len(unread) < len(cells) and all(cell.lower() in missing for cell in unread):
        return values
    return cells
