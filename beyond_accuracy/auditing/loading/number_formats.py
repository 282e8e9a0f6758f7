"""Numbers as people write them: 0.91, 0,91, 91% and 1.234,5."""

import math
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from decimal import Decimal
from numbers import Real
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

if TYPE_CHECKING:
    import pandas as pd

Column: TypeAlias = "pd.Series"
Frame: TypeAlias = "pd.DataFrame"
GAPS = {"", "nan", "<na>", "#n/a", "#na", "#nv", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
GAPS |= {f".{letter}" for letter in "abcdefghijklmnopqrstuvwxyz"}  # Stata's.
MAYBE_GAPS = {"na", "n/a", "none", "null", "-", "?", "."}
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


def numbers(column: Column, marks: set[str]) -> np.ndarray:
    """A column's numbers, with nan for the rest. Its own cells settle the decimal mark, or else the file's `marks`."""
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "biuf":
        return column.to_numpy()
    cells = column.tolist()
    point, comma = (np.array([number(cell, mark) for cell in cells]) for mark in ".,")
    lead = np.isnan(comma).sum() - np.isnan(point).sum()
    two_ways = (point < comma) | (point > comma)
    if lead == 0 and len(marks) != 1 and two_ways.any():
        at, fix = two_ways.argmax(), "Save the numbers with a decimal point and no thousands separator."
        raise ValueError(f"{cell_at(column, at)}, which could be {point[at]:g} or {comma[at]:g}. {fix}")
    values = comma if lead < 0 or (lead == 0 and marks == {","}) else point
    for at in np.flatnonzero(abs(values) >= 2**53):
        if (digits := text(cells[at])).isdigit() and int(digits) != float(values[at]):
            raise ValueError(f"{cell_at(column, at, str)}, which is too long to keep exactly. Rescale it.")
    percent = np.array([isinstance(cell, str) and "%" in cell for cell in cells])
    # Beside 91%, a bare 12 may or may not have lost its sign.
    return np.where(~percent & (abs(values) > 1), np.nan, values) if percent[~np.isnan(values)].any() else values


def is_probability(values: np.ndarray) -> bool:
    return not ((values < 0) | (values > 1)).any()


def without_codes(scores: np.ndarray) -> np.ndarray:
    """A code such as -999, far from the other scores, becomes nan. What passes 0 or 1 by rounding is set to it."""
    if not (far := abs(scores - 0.5) > 0.5 + 1e-6).any():
        return scores.clip(0, 1) if (scores > 0.001).any() else scores
    codes, inside = np.unique(scores[far]), np.unique(scores[(scores > 0.001) & (scores < 1)][:1000])
    are_codes = len(codes) <= 2 and len(inside) >= 5 and ((abs(codes) >= 99) | (codes == codes.round())).all()
    usual = np.nanmax(abs(scores), where=~np.isin(abs(scores), (999, 9999, 99999)), initial=1)
    return np.where(far if are_codes else abs(scores) > 5 * usual, np.nan, scores)


def cell_at(column: Column, at: Any, show: Callable[[str], str] = repr) -> str:
    """Where a cell is and what it holds, to start a message."""
    cell = texts(column.iloc[[at]])[0][:60]
    holds = f"holds {show(cell)}" if cell else "has no value"
    return f"Column {column.name!r}, {column.index.name} {column.index[at]}, {holds}"


def text(cell: Any) -> str:
    # Workbooks store every number as a float, and a single gap makes pandas do the same.
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell).strip()


def factorized(column: Column) -> tuple[np.ndarray, Any]:
    """Each row's code, or -1 for a gap, and the distinct values. Lists and mixed types count as their text."""
    from pandas.api.types import infer_dtype

    return (column.map(text, "ignore") if infer_dtype(column).startswith("mixed") else column).factorize()


def texts(column: Column) -> np.ndarray:
    codes, cells = factorized(column)
    return np.array([*map(text, cells.tolist()), ""], object)[codes]


def is_code(cell: str) -> bool:
    """Whether reading these digits as a float would lose some of them, as with 007."""
    return re.fullmatch(r"\s*(0\d+|\d{16,})\s*", cell) is not None


def as_array(column: Column, marks: set[str]) -> np.ndarray:
    """Numbers if every cell that is not missing is one, and otherwise dates or text."""
    if isinstance(column.dtype, np.dtype) and column.dtype.kind in "biufmM":
        return column.to_numpy()
    cells, gaps = texts(column), GAPS | MAYBE_GAPS
    if all(cell.lower() in gaps or (is_number(cell) and not is_code(cell)) for cell in cells):
        with suppress(ValueError):
            unread = cells[np.isnan(values := numbers(column, marks))]
            if len(unread) < len(cells) and all(cell.lower() in gaps for cell in unread):
                return values
    return cells
