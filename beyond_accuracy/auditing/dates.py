"""Dates, months and quarters as people write them. pandas is imported only on use."""

import re
import warnings

import numpy as np

from beyond_accuracy.auditing.options import option

MONTHS = ["January", "February", "March", "April", "May", "June"]
MONTHS += ["July", "August", "September", "October", "November", "December"]
WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
# Months and quarters that have no year are put in this one.
NO_YEAR = np.datetime64("0001", "Y")
BY_QUARTER = np.dtype("datetime64[3M]")
QUARTER = re.compile(r"(?<![a-z])(?:q([1-4])(?!\d)|(?<!\d)([1-4])q)", re.IGNORECASE)
# pandas guesses no year of two digits.
SHORT_YEARS = ["%d/%m/%y", "%m/%d/%y", "%d.%m.%y", "%m.%d.%y"]
# The orders in which `_fields` may stand. In the last three, the year could also be a day.
ORDERS = ["%m %Y", "%Y %m", "%Y%m", "%b %Y", "%Y %b", "%d %b %y", "%b %d %y", "%d %b %Y", "%b %d %Y", "%G %V %u W"]
YEAR_OR_DAY = ["%b %y", "%y %b", "%m %y"]
ADVICE = "Write dates as 2024-03-14 and months as 2024-03, or number the periods."


def index_among(names: list[str], cell: str) -> int | None:
    """Which of the names this is, in full or cut to three letters or more."""
    start = cell.strip(" .").casefold()
    if len(start) >= 3:
        for index, name in enumerate(names):
            if name.casefold().startswith(start):
                return index
    return None


def read_dates(cells: list[str], name: str) -> np.ndarray:
    """The start of each of a column's distinct cells, which come in the order of its rows.

    Each way of writing dates is tried on all the cells, and the ways that fit must agree.
    """
    if all(index_among(WEEKDAYS, cell) is not None for cell in cells):
        raise _no_order(name, "days of the week with no date")
    if all(index_among(MONTHS, _fields(cell)) is not None for cell in cells):
        dates = _without_year(cells, name)
    else:
        dates = _with_year(cells, name)
    return dates.astype(BY_QUARTER) if all(map(QUARTER.search, cells)) else dates


def _no_order(name: str, what: str) -> ValueError:
    return ValueError(
        f"Column {name!r} holds {what}, which do not say which rows are earlier. {ADVICE} "
        f"Or compare them as groups, with {option('by', name)}."
    )


def _fields(cell: str) -> str:
    """A date's numbers and its month's name, with spaces between. A quarter stands for its first month.

    >>> [_fields(cell) for cell in ("Sept-25", "2025M05", "Q2 2025", "2025-W07")]
    ['Sep 25', '2025 05', 'Apr 2025', '2025 07 1 W']
    """
    cell = QUARTER.sub(lambda quarter: f" {MONTHS[3 * int(quarter[1] or quarter[2]) - 3]} ", cell)
    cell = re.sub(r"(?i)^(\d{4})\W?m(?=\d)", r"\1 ", cell)
    cell = re.sub(r"(?i)^(\d{4})\W?w(\d\d?)$", r"\1 \2 1 W", cell)
    fields = []
    for field in re.findall(r"\d+|[^\W\d_]+", cell):
        month = index_among(MONTHS, field)
        fields.append(field if month is None else MONTHS[month][:3])
    return " ".join(fields)


def _without_year(cells: list[str], name: str) -> np.ndarray:
    """They are in one year if the longest gap among them is at the year's end, or ties with it and the rows agree."""
    months = np.array([index_among(MONTHS, _fields(cell)) for cell in cells])
    gap_within = np.diff(np.sort(months)).max(initial=0)
    gap_at_year_end = 12 - np.ptp(months)
    if gap_within > gap_at_year_end or (gap_within == gap_at_year_end and (np.diff(months) < 0).any()):
        raise _no_order(name, "months or quarters with no year that may belong to two different years")
    return NO_YEAR + months.astype("timedelta64[M]")


def _with_year(cells: list[str], name: str) -> np.ndarray:
    import pandas as pd

    # A span, such as one of pandas' weeks, stands for its start.
    starts = [re.sub(r"^(\d{4}-\d\d-\d\d)/\d{4}-\d\d-\d\d$", r"\1", cell) for cell in cells]
    standard = _read(starts, "ISO8601")
    if not np.isnat(standard).any():
        return standard
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        guessed = {pd.tseries.api.guess_datetime_format(cells[0], dayfirst=first) for first in (False, True)}
    # No country writes the year, then the day, then the month.
    patterns = [pattern for pattern in guessed if pattern and "%Y" in pattern and not re.match("%Y.?%d", pattern)]
    readings = {pattern: _read(cells, pattern) for pattern in patterns + SHORT_YEARS if _fits(cells[0], pattern)}
    orders = [pattern for pattern in ORDERS + YEAR_OR_DAY if _fits(_fields(cells[0]), pattern)]
    if orders:
        fields = [_fields(cell) for cell in cells]
        readings |= {pattern: _read(fields, pattern) for pattern in orders}
    complete = {pattern: dates for pattern, dates in readings.items() if not np.isnat(dates).any()}
    if not complete:
        unread = min(map(np.isnat, [standard, *readings.values()]), key=np.count_nonzero)
        raise ValueError(
            f"Column {name!r} holds {cells[unread.argmax()][:60]!r}, which is not read as a date. {ADVICE}"
        )
    likely = [dates for pattern, dates in complete.items() if pattern not in YEAR_OR_DAY or _are_months(dates, pattern)]
    if not likely:
        raise ValueError(f"Column {name!r} holds {cells[0]!r}, which could be a month or a day with no year. {ADVICE}")
    differ = np.any([dates != likely[0] for dates in likely], axis=0)
    if differ.any():
        raise ValueError(f"Column {name!r} holds {cells[differ.argmax()]!r}, with the day or the month first. {ADVICE}")
    return likely[0]


def _read(cells: list[str], pattern: str) -> np.ndarray:
    import pandas as pd

    return pd.to_datetime(cells, format=pattern, utc=True, errors="coerce").tz_convert(None).to_numpy("datetime64[us]")


def _fits(cell: str, pattern: str) -> bool:
    return not np.isnat(_read([cell], pattern)[0])


def _are_months(dates: np.ndarray, pattern: str) -> bool:
    """Whether May-25 and its like are months. Days, if read as years, would leave long gaps or span some 30 years."""
    months = np.sort(dates.astype("datetime64[M]").astype(int))
    short_years = (1970 + months // 12) % 100
    if short_years.max() > 31:
        return True
    if pattern == "%m %y" and short_years.max() <= 12:  # Then either number could be the month.
        return False
    return bool(np.diff(months).max(initial=0) <= 6 and np.ptp(short_years) < 25)
