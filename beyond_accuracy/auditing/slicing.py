"""A column of the user's as groups, or as times and periods. pandas is imported only on use."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from beyond_accuracy.auditing.dates import BY_QUARTER, MONTHS, NO_YEAR, WEEKDAYS, place_among, read_dates
from beyond_accuracy.auditing.loading.cell_text import text
from beyond_accuracy.auditing.loading.column_names import words
from beyond_accuracy.extra_columns import column_of, full_column, gaps_in, numbered
from helpers.checks import plain
from helpers.predictions import Predictions

MOST_GROUPS = 100
# So many periods are drawn. More, up to five years of months, are shown in a table alone.
MOST_PERIODS, MOST_LISTED = 16, 60
UNITS = {"D": "day", "W": "week", "M": "month", "Q": "quarter", "Y": "year"}
DATE_AS_NUMBER = r"(19|20)\d\d(\d\d){1,2}|\d\d?\.(19|20)\d\d"


class Slices(NamedTuple):
    """Their names, and for each row the number of its own. `unit` is that of periods which pool a column's values."""

    names: list[str]
    numbers: np.ndarray
    unit: str = ""


def groups(data: Predictions, name: str) -> Slices:
    """A group for each value. Measurements, such as ages, are cut into quarters."""
    column = column_of(data, name)
    filled = ~gaps_in(column)
    values, numbers = numbered(column if filled.all() else column[filled])
    # Many whole numbers may just as well be codes, such as those of branches, which have no order.
    if column.dtype.kind in "iuf" and len(values) > MOST_PERIODS and not _are_codes(name, values):
        names, numbers, _ = _ranges(column[filled], 4)
    elif len(values) > MOST_GROUPS:
        raise ValueError(
            f"Column {name!r} has {len(values):,} different values, over the limit of {MOST_GROUPS} groups. "
            "Merge the small groups, or choose another column."
        )
    else:
        keys = _sort_keys([str(value) for value in values], name) if column.dtype.kind in "OU" else values
        order = sorted(range(len(values)), key=keys.__getitem__)
        names, numbers = [written(values[at]) for at in order], np.argsort(order)[numbers]
    every = np.full(len(column), len(names))
    every[filled] = numbers
    return Slices(names + ["(no value)"] * (not filled.all()), every)


def _are_codes(name: str, values: list[Any]) -> bool:
    said = set(words(name))
    are_periods = bool(said) and said <= {*UNITS.values(), "period"} and len(values) <= MOST_LISTED
    return (are_periods or bool(said & {"id", "code", "no", "number"})) and all(value % 1 == 0 for value in values)


def _sort_keys(cells: list[str], name: str) -> list[Any]:
    """Months, weekdays and dates go in calendar order, and other names alphabetically, with 2 before 10."""
    natural = [re.sub(r"\d+", lambda digits: digits[0].zfill(20), cell.casefold()) for cell in cells]
    for calendar in (MONTHS, WEEKDAYS):
        places = [place_among(calendar, cell) for cell in cells]
        if 2 * places.count(None) < len(cells):
            return [(len(calendar) if at is None else at, key) for at, key in zip(places, natural, strict=True)]
    if cells and all(re.search(r"\d\d", cell) for cell in cells):
        with suppress(ValueError):
            return list(read_dates(cells, name))
    return natural


def _ranges(values: np.ndarray, count: int) -> Slices:
    """About equally many rows in each, with equal values kept together."""
    ordered = np.sort(values)
    starts = np.unique(ordered[np.arange(count) * len(values) // count])
    ends = ordered[np.append(np.searchsorted(ordered, starts[1:]), len(values)) - 1]
    names = [written(low) + f" to {written(high)}" * bool(high > low) for low, high in zip(starts, ends, strict=True)]
    return Slices(names, np.searchsorted(starts, values, "right") - 1)


def written(cell: Any) -> str:
    """A value from one of the user's columns, as text."""
    if isinstance(cell, np.datetime64):
        return (
            "" if np.isnat(cell) else str(np.datetime_as_string(cell, "s")).replace("T", " ").removesuffix(" 00:00:00")
        )
    if isinstance(cell, np.timedelta64):
        return "" if np.isnat(cell) else f"{cell / np.timedelta64(1, 'D'):.10g} days"
    if isinstance(cell := plain(cell), float) and not cell.is_integer():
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

    def spelt(number: float) -> str:
        return f"{number:.4f}" if number < 13 and round(number, 4) == number else written(number)

    if all(re.fullmatch(DATE_AS_NUMBER, spelt(end)) for end in (column.min(), column.max())):
        values, numbers = numbered(column)
        cells = [spelt(value) for value in values]
        if all(re.fullmatch(DATE_AS_NUMBER, cell) for cell in cells):
            with suppress(ValueError):  # Then they are numbers of some other kind.
                return read_dates(cells, name)[numbers]
    return column


def periods(moments: np.ndarray) -> Slices:
    """The column's own values if they are few. Or else days, weeks, months, quarters or years, or equal parts."""
    is_dates = moments.dtype.kind == "M"
    # Whole numbers are quicker to sort.
    ordered = np.sort(moments.view(np.int64)).view(moments.dtype) if is_dates else np.sort(moments)
    values = ordered[np.append(True, ordered[1:] != ordered[:-1])]
    if _are_periods(values, len(moments)):
        return Slices(_period_names(values), np.searchsorted(values, moments))
    if is_dates and (pooled := _by_calendar(moments.astype("datetime64[us]", copy=False))):
        return pooled
    found = _ranges(moments, 12)
    return found if len(found.names) > 1 else Slices(["the start", "after it"], 1 * (moments > moments.min()))


def _are_periods(values: np.ndarray, rows: int) -> bool:
    if len(values) <= MOST_PERIODS:
        return True
    if len(values) > min(MOST_LISTED, rows / 2):
        return False
    # A run of single days says more as weeks.
    return values.dtype.kind != "M" or np.median(np.diff(values.astype("datetime64[D]")).astype(int)) > 1


def _period_names(values: np.ndarray) -> list[str]:
    if values.dtype.kind != "M" or (values != (months := values.astype("datetime64[M]"))).any():
        return [written(value) for value in values]
    years, in_year = months.astype("datetime64[Y]"), months.astype(int) % 12
    if values.dtype == BY_QUARTER:
        return [f"{'' if year == NO_YEAR else year}Q{at // 3 + 1}" for year, at in zip(years, in_year, strict=True)]
    return [MONTHS[at] for at in in_year] if years[0] == NO_YEAR else [str(month) for month in months]


def _by_calendar(moments: np.ndarray) -> Slices | None:
    """The shortest periods of which there are few."""
    import pandas as pd

    for code, unit in UNITS.items():
        span = [pd.Period(end, code) for end in (moments.min(), moments.max())]
        if 0 < span[1].ordinal - span[0].ordinal < MOST_PERIODS:
            calendar = pd.period_range(*span)
            starts = calendar.start_time.to_numpy(moments.dtype).view(np.int64)
            numbers = np.sum([moments.view(np.int64) >= start for start in starts[1:]], axis=0, dtype=np.int8)
            used = np.bincount(numbers) > 0
            names = [f"week of {each.start_time.date()}" if code == "W" else str(each) for each in calendar[used]]
            return Slices(names, (np.cumsum(used) - 1)[numbers], unit)
    return None
