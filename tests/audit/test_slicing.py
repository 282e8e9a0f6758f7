"""A column as periods in calendar order, and as groups in their natural order."""

import numpy as np
import pandas as pd
import pytest

from beyond_accuracy.auditing import slicing
from helpers.predictions import Predictions

MONTHS = pd.date_range("2024-08-01", periods=36, freq="MS")


def holding(cells, name="when"):
    column = np.asarray(cells)
    column = column.astype(object) if column.dtype.kind == "U" else column
    return Predictions(name="x", classes=("1", "0"), actual=np.arange(len(column)) % 2 == 0, columns={name: column})


def periods(cells):
    return slicing.periods(slicing.times(holding(cells), "when"))


def period_of_each(cells):
    """Shuffled and repeated, as the rows of a file are."""
    rows = np.random.default_rng(0).permutation(5 * len(cells)) % len(cells)
    found = periods(np.asarray(cells)[rows])
    return [found.names[found.numbers[rows == at][0]] for at in range(len(cells))], found


@pytest.mark.parametrize("count", [6, 18, 36])
@pytest.mark.parametrize(
    "form",
    [
        *["%b-%y", "%b %y", "%b'%y", "%y-%b", "%B %Y", "%b. %Y", "%Y %b", "%b%Y", "%m/%Y", "%m-%Y", "%m.%Y", "%m/%y"],
        *["%Y/%m", "%Y-%m", "%Y_%m", "%YM%m", "%Y%m", "%Y-%m-%d", "%d-%b-%y"],
    ],
)
def test_months_are_shown_one_by_one_in_calendar_order_however_they_are_written(form, count):
    expected = list(MONTHS[:count].strftime("%Y-%m"))
    each, found = period_of_each(list(MONTHS[:count].strftime(form)))
    assert each == found.names == expected and found.unit == ""


@pytest.mark.parametrize(("form", "kind"), [("%Y%m", int), ("%Y%m", float), ("%m.%Y", float)])
def test_months_that_were_loaded_as_numbers_are_months(form, kind):
    each, found = period_of_each([kind(cell) for cell in MONTHS[:18].strftime(form)])
    assert each == found.names == list(MONTHS[:18].strftime("%Y-%m"))


@pytest.mark.parametrize(
    ("cells", "names"),
    [
        (["Q4 2024", "Q1 2025"], ["2024Q4", "2025Q1"]),
        (["2024-Q4", "2025-Q1"], ["2024Q4", "2025Q1"]),
        (["4Q24", "1Q25"], ["2024Q4", "2025Q1"]),
        (["Oct 2024", "Jan 2025"], ["2024-10", "2025-01"]),
        (["SEPT-99", "jan-00"], ["1999-09", "2000-01"]),
        (["2024-W52", "2025-W02"], ["2024-12-23", "2025-01-06"]),
        (["2024-01-29/2024-02-04", "2024-02-26/2024-03-03"], ["2024-01-29", "2024-02-26"]),
        (["2024-03-13 23:00", "2024-03-14T09:00:00+01:00"], ["2024-03-13 23:00:00", "2024-03-14 08:00:00"]),
        (["03/04/2024", "14/09/2024"], ["2024-04-03", "2024-09-14"]),
        (["03/04/2024", "09/14/2024"], ["2024-03-04", "2024-09-14"]),
        (["01.02.24", "28.02.24"], ["2024-02-01", "2024-02-28"]),
        (["3 Mar 2021", "9 Jan 2024"], ["2021-03-03", "2024-01-09"]),
        ([20240401, 20240930], ["2024-04-01", "2024-09-30"]),
        ([202412, 202452], ["202412", "202452"]),
        (["Mar", "April", "may", "Aug"], ["March", "April", "May", "August"]),
        (["Q1", "Q2", "Q3"], ["Q1", "Q2", "Q3"]),
        (pd.to_timedelta([3, 12], "D"), ["3", "12"]),
        (list(range(1, 37)), [str(month) for month in range(1, 37)]),
        (MONTHS + pd.offsets.MonthEnd(), list((MONTHS + pd.offsets.MonthEnd()).strftime("%Y-%m-%d"))),
    ],
)
def test_few_values_are_their_own_periods(cells, names):
    each, found = period_of_each(cells)
    assert each == found.names == names and found.unit == ""


@pytest.mark.parametrize(
    ("count", "step", "unit", "first"),
    [
        (200, "h", "day", "2024-01-01"),
        (40, "D", "week", "week of 2024-01-01"),
        (300, "D", "month", "2024-01"),
        (550, "D", "quarter", "2024Q1"),
        (72, "MS", "year", "2024"),
    ],
)
def test_pooled_values_say_what_they_were_pooled_into(count, step, unit, first):
    _, found = period_of_each(list(pd.date_range("2024-01-01", periods=count, freq=step).astype(str)))
    assert (found.unit, found.names[0]) == (unit, first) and len(found.names) <= slicing.MAX_PERIODS_DRAWN


def test_twelve_month_names_are_one_year_only_if_the_rows_run_from_january():
    year = list(pd.date_range("2025-01-01", periods=12, freq="MS").strftime("%B"))
    assert periods(np.repeat(year, 3)).names == year
    with pytest.raises(ValueError, match="no year"):
        periods(np.repeat(year[6:] + year[:6], 3))


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["Nov", "Dec", "Jan", "Feb"], "may belong to two different years.*by='when'"),
        (["Q4", "Q1"], "may belong to two different years"),
        (["Mon", "Tue", "Wed"], "days of the week.*by='when'"),
        (["May 25", "May 26", "Jun 01"], "a month or a day with no year"),
        (["05/25", "05/26"], "a month or a day with no year"),
        (["01/03", "02/03", "03/03"], "a month or a day with no year"),
        (list(pd.date_range("2025-01-01", "2025-12-31").strftime("%b-%d")), "a month or a day with no year"),
        (["01/02/2024", "03/02/2024"], "the day or the month first"),
        (["May-25", "Jun-25", "soon"], "'soon', which is not read as a date"),
        (["24-03-14", "24-03-15"], "not read as a date"),
    ],
)
def test_dates_that_do_not_say_which_rows_are_earlier_are_refused_with_the_cause(cells, cause):
    with pytest.raises(ValueError, match=cause):
        periods(cells)


@pytest.mark.parametrize(
    "names",
    [
        ["January", "February", "April", "December", "Unknown"],
        ["Mon", "Tue", "Fri", "Sun"],
        ["Nov-24", "Dec-24", "Jan-25", "Feb-25"],
        ["Q4 2024", "Q1 2025"],
        ["branch 2", "Branch 9", "branch 10"],
        ["5-17", "18-24", "25-64", "100+"],
        ["April", "Bob", "Jan", "Kim", "Lee"],
    ],
)
def test_groups_are_in_their_natural_order(names):
    cells = names[::-1] * 2
    found = slicing.groups(holding(cells), "when")
    assert found.names == names and [found.names[number] for number in found.numbers] == cells


def test_numbered_months_are_groups_and_not_measurements():
    assert len(slicing.groups(holding(range(1, 19), "month"), "month").names) == 18
    assert len(slicing.groups(holding(range(1, 19), "age"), "age").names) == 4
