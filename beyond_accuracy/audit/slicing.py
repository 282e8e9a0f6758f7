"""A column of the user's as groups, or as times and periods. pandas is imported only on use."""

import re
import warnings
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from beyond_accuracy.audit.loading.cells import text
from beyond_accuracy.audit.loading.names import words
from helpers._support.design import column_of, full_column, gaps_in, numbered
from helpers._support.inputs import plain
from helpers._support.predictions import Predictions

MOST_GROUPS = 100
MOST_PERIODS = 16
SHORT_YEARS = [("%d", "%m", "%y"), ("%m", "%d", "%y")]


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
        names, numbers = _ranges(column[filled], 4)
    elif len(values) > MOST_GROUPS:
        raise ValueError(
            f"Column {name!r} has {len(values):,} different values, over the limit of {MOST_GROUPS} groups. "
            "Merge the small groups, or choose another column."
        )
    else:
        order = sorted(range(len(values)), key=lambda at: values[at] if column.dtype != object else str(values[at]))
        names, numbers = [written(values[at]) for at in order], np.argsort(order)[numbers]
    every = np.full(len(column), len(names))
    every[filled] = numbers
    return Slices(names + ["(no value)"] * (not filled.all()), every)


def _are_codes(name: str, values: list[Any]) -> bool:
    return bool({"id", "code", "no", "number"} & set(words(name))) and all(value % 1 == 0 for value in values)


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
    elif column.dtype.kind in "iu" and 1900_01_01 <= column.min() <= column.max() <= 2100_12_31:
        days, numbers = numbered(column)
        with suppress(ValueError):  # Then they are numbers of some other kind.
            column = _dates([str(day) for day in days], name)[numbers]
    elif column.dtype.kind not in "iufM":
        cells, numbers = numbered(column)
        column = _dates([str(cell) for cell in cells], name)[numbers]
    if column.min() == column.max():
        raise ValueError(f"Column {name!r} is the same in every row, so none is earlier than another. Choose another.")
    return column


def _dates(cells: list[str], name: str) -> np.ndarray:
    import pandas as pd

    # A quarter, or a span such as pandas' weeks, stands for its start.
    cells = [re.sub(r"^(\d{4}-\d\d-\d\d)/\d{4}-\d\d-\d\d$", r"\1", cell) for cell in cells]
    cells = [re.sub(r"^(\d{4})[ -]?Q([1-4])$", lambda q: f"{q[1]}-{3 * int(q[2]) - 2:02}", cell) for cell in cells]

    def read(form: str) -> np.ndarray:
        return pd.to_datetime(cells, format=form, utc=True, errors="coerce").tz_convert(None).to_numpy("datetime64[us]")

    readings = [read("ISO8601")]
    if np.isnat(readings[0]).any():
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            guessed = {pd.tseries.api.guess_datetime_format(cells[0], dayfirst=first) for first in (False, True)}
        # No country writes the year, then the day, then the month. pandas guesses no year of two digits.
        forms = [form for form in guessed if form and "%Y" in form and not re.match("%Y.?%d", form)]
        readings += map(read, [*forms, "%b %Y", "%B %Y", *(mark.join(order) for mark in "/." for order in SHORT_YEARS)])
    whole = [dates for dates in readings if not np.isnat(dates).any()]
    mend = "Write the dates as 2024-03-14, or number the periods."
    if not whole:
        unread = np.isnat(min(readings, key=lambda dates: np.isnat(dates).sum()))
        raise ValueError(f"Column {name!r} holds {cells[unread.argmax()][:60]!r}, which is not read as a date. {mend}")
    if (differ := np.any([dates != whole[0] for dates in whole], axis=0)).any():
        raise ValueError(f"Column {name!r} holds {cells[differ.argmax()]!r}, with the day or the month first. {mend}")
    return whole[0]


def periods(moments: np.ndarray) -> Slices:
    """Days, weeks, months, quarters or years: the shortest of which there are few. Or else equal numbers of rows."""
    import pandas as pd

    if moments.dtype.kind == "M":
        for unit in "DWMQY":
            span = [pd.Period(end, unit) for end in (moments.min(), moments.max())]
            if 0 < span[1].ordinal - span[0].ordinal < MOST_PERIODS:
                calendar = pd.period_range(*span)
                numbers = np.searchsorted(calendar.start_time.to_numpy(moments.dtype), moments, "right") - 1
                used = np.bincount(numbers) > 0
                names = [f"week of {each.start_time.date()}" if unit == "W" else str(each) for each in calendar[used]]
                return Slices(names, np.cumsum(used)[numbers] - 1)
    elif len(values := np.unique(moments)) <= MOST_PERIODS:
        return Slices([written(value) for value in values], np.searchsorted(values, moments))
    found = _ranges(moments, 12)
    return found if len(found.names) > 1 else Slices(["the start", "after it"], 1 * (moments > moments.min()))
