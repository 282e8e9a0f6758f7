"""A column of the user's as groups, or as times and periods. pandas is imported only on use."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from beyond_accuracy.auditing.dates import BY_QUARTER, MONTHS, NO_YEAR, WEEKDAYS, index_among, read_dates
from beyond_accuracy.auditing.loading.cell_text import text
from beyond_accuracy.auditing.loading.column_names import words
from beyond_accuracy.extra_columns import column_of, full_column, gaps_in, numbered
from helpers.checks import plain
from helpers.predictions import Predictions

MAX_GROUPS = 100
MAX_PERIODS_DRAWN = 16
MAX_PERIODS_LISTED = 60  # Up to five years of months are shown, in a table alone.
UNITS = {"D": "day", "W": "week", "M": "month", "Q": "quarter", "Y": "year"}
DATE_AS_NUMBER = r"(19|20)\d\d(\d\d){1,2}|\d\d?\.(19|20)\d\d"


class Slices(NamedTuple):
    """Groups or periods: their names, and each row's index among them. Dates may be pooled by a `unit` of time."""

    names: list[str]
    numbers: np.ndarray
    unit: str = ""


def groups(data: Predictions, name: str) -> Slices:
    """A group for each value. Measurements, such as ages, are cut at their quartiles."""
    column = column_of(data, name)
    filled = ~gaps_in(column)
    values, numbers = numbered(column if filled.all() else column[filled])
    # Many whole numbers may just as well be codes, such as those of branches, which have no order.
    if column.dtype.kind in "iuf" and len(values) > MAX_PERIODS_DRAWN and not _are_codes(name, values):
        names, numbers, _ = _ranges(column[filled], 4)
    elif len(values) > MAX_GROUPS:
        raise ValueError(
            f"Column {name!r} has {len(values):,} different values, over the limit of {MAX_GROUPS} groups. "
            "Merge the small groups, or choose another column."
        )
    else:
        keys = _sort_keys([str(value) for value in values], name) if column.dtype.kind in "OU" else values
        order = sorted(range(len(values)), key=keys.__getitem__)
        names = [written(values[index]) for index in order]
        numbers = np.argsort(order)[numbers]
    all_numbers = np.full(len(column), len(names))
    all_numbers[filled] = numbers
    if not filled.all():
        names.append("(no value)")
    return Slices(names, all_numbers)


def _are_codes(name: str, values: list[Any]) -> bool:
    name_words = set(words(name))
    are_periods = bool(name_words) and name_words <= {*UNITS.values(), "period"} and len(values) <= MAX_PERIODS_LISTED
    is_named_as_code = bool(name_words & {"id", "code", "no", "number"})
    return (are_periods or is_named_as_code) and all(value % 1 == 0 for value in values)


def _sort_keys(cells: list[str], name: str) -> list[Any]:
    """Months, weekdays and dates go in calendar order, and other names alphabetically, with 2 before 10."""
    natural = [re.sub(r"\d+", lambda digits: digits[0].zfill(20), cell.casefold()) for cell in cells]
    for calendar in (MONTHS, WEEKDAYS):
        indices = [index_among(calendar, cell) for cell in cells]
        if 2 * indices.count(None) < len(cells):
            ranks = [len(calendar) if index is None else index for index in indices]
            return list(zip(ranks, natural, strict=True))
    if cells and all(re.search(r"\d\d", cell) for cell in cells):
        with suppress(ValueError):
            return list(read_dates(cells, name))
    return natural


def _ranges(values: np.ndarray, count: int) -> Slices:
    """About equally many rows in each, with equal values kept together."""
    ordered = np.sort(values)
    starts = np.unique(ordered[np.arange(count) * len(values) // count])
    ends = ordered[np.append(np.searchsorted(ordered, starts[1:]), len(values)) - 1]
    names = []
    for low, high in zip(starts, ends, strict=True):
        names.append(f"{written(low)} to {written(high)}" if high > low else written(low))
    return Slices(names, np.searchsorted(starts, values, "right") - 1)


def written(cell: Any) -> str:
    """A value from one of the user's columns, as text."""
    if isinstance(cell, np.datetime64 | np.timedelta64) and np.isnat(cell):
        return ""
    if isinstance(cell, np.datetime64):
        return str(np.datetime_as_string(cell, "s")).replace("T", " ").removesuffix(" 00:00:00")
    if isinstance(cell, np.timedelta64):
        return f"{cell / np.timedelta64(1, 'D'):.10g} days"
    cell = plain(cell)
    if isinstance(cell, float) and not cell.is_integer():
        return "" if np.isnan(cell) else f"{cell:.10g}"
    return text(cell)


def times(data: Predictions, name: str) -> np.ndarray:
    """Numbers or datetimes, which put the rows in order."""
    column = full_column(data, name, "a date")
    if column.dtype.kind == "m":
        column = column / np.timedelta64(1, "D")
    elif column.dtype.kind in "iuf":
        column = _numbers_or_dates(column, name)
    elif column.dtype.kind != "M":
        cells, numbers = numbered(column)
        column = read_dates([str(cell) for cell in cells], name)[numbers]
    if column.min() == column.max():
        raise ValueError(f"Column {name!r} is the same in every row, so none is earlier than another. Choose another.")
    return column


def _numbers_or_dates(column: np.ndarray, name: str) -> np.ndarray:
    """20250514, 202505 and 05.2025 come from a file as numbers."""

    def as_text(number: float) -> str:
        return f"{number:.4f}" if number < 13 and round(number, 4) == number else written(number)

    if all(re.fullmatch(DATE_AS_NUMBER, as_text(end)) for end in (column.min(), column.max())):
        values, numbers = numbered(column)
        cells = [as_text(value) for value in values]
        if all(re.fullmatch(DATE_AS_NUMBER, cell) for cell in cells):
            with suppress(ValueError):  # Then they are numbers of some other kind.
                return read_dates(cells, name)[numbers]
    return column


def periods(column: np.ndarray) -> Slices:
    """The column's own values if they are few. Or else days, weeks, months, quarters or years, or equal parts."""
    is_dates = column.dtype.kind == "M"
    # Integers are quicker to sort.
    ordered = np.sort(column.view(np.int64)).view(column.dtype) if is_dates else np.sort(column)
    values = ordered[np.append(True, ordered[1:] != ordered[:-1])]
    if _are_periods(values, len(column)):
        return Slices(_period_names(values), np.searchsorted(values, column))
    if is_dates:
        pooled = _by_calendar(column.astype("datetime64[us]", copy=False))
        if pooled:
            return pooled
    ranges = _ranges(column, 12)
    if len(ranges.names) > 1:
        return ranges
    return Slices(["the start", "after it"], (column > column.min()).astype(int))


def _are_periods(values: np.ndarray, rows: int) -> bool:
    if len(values) <= MAX_PERIODS_DRAWN:
        return True
    if len(values) > min(MAX_PERIODS_LISTED, rows / 2):
        return False
    # A run of single days says more as weeks.
    return values.dtype.kind != "M" or np.median(np.diff(values.astype("datetime64[D]")).astype(int)) > 1


def _period_names(values: np.ndarray) -> list[str]:
    are_whole_months = values.dtype.kind == "M" and (values == values.astype("datetime64[M]")).all()
    if not are_whole_months:
        return [written(value) for value in values]
    names = []
    for month in values.astype("datetime64[M]"):
        year = month.astype("datetime64[Y]")
        in_year = month.astype(int) % 12
        if values.dtype == BY_QUARTER:
            quarter = f"Q{in_year // 3 + 1}"
            names.append(quarter if year == NO_YEAR else f"{year}{quarter}")
        else:
            names.append(MONTHS[in_year] if year == NO_YEAR else str(month))
    return names


def _by_calendar(column: np.ndarray) -> Slices | None:
    """The shortest periods of which there are few."""
    import pandas as pd

    for code, unit in UNITS.items():
        span = [pd.Period(end, code) for end in (column.min(), column.max())]
        if 0 < span[1].ordinal - span[0].ordinal < MAX_PERIODS_DRAWN:
            calendar = pd.period_range(*span)
            starts = calendar.start_time.to_numpy(column.dtype).view(np.int64)
            numbers = np.sum([column.view(np.int64) >= start for start in starts[1:]], axis=0, dtype=np.int8)
            used = np.bincount(numbers) > 0
            names = [f"week of {each.start_time.date()}" if code == "W" else str(each) for each in calendar[used]]
            return Slices(names, (np.cumsum(used) - 1)[numbers], unit)
    return None
