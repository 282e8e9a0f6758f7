"""Which rows are kept, and how many cases each stands for."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from beyond_accuracy.auditing.loading.actual_classes import key_of
from beyond_accuracy.auditing.loading.columns import Reading
from beyond_accuracy.auditing.loading.number_formats import cell_at, texts
from beyond_accuracy.auditing.loading.raw_table import MAX_COUNTED_CASES, MAX_SHEET_CELLS, Table, check_size
from beyond_accuracy.auditing.loading.scores import auc
from beyond_accuracy.auditing.questions import NeedsChoice
from helpers.checks import listing
from helpers.display import counted

WEIGHTS = re.compile(r"weight|wg?ts?$|^(ip|p)?w$", re.IGNORECASE)


def select(table: Table, rows: Any) -> Table:
    """Only the rows in which each named column has the given value."""
    if rows not in (None, "all") and not (isinstance(rows, Mapping) and rows.keys() <= set(table.frame)):
        raise ValueError(f"To choose rows, give a column and its value, as in {{'split': 'test'}}, not {rows!r}.")
    for name, value in rows.items() if isinstance(rows, Mapping) else ():
        spellings = set(cells := texts(table.frame[str(name)]))
        wanted = [cell for cell in spellings if key_of(cell) == key_of(value)] or [*spellings] * (value == "all")
        if not wanted:
            raise ValueError(f"No row has {value!r} in {name!r}, which holds {listing(spellings)}.")
        note = f"Kept only the rows where {name!r} is {value!r}."
        table = replace(table, frame=table.frame[np.isin(cells, np.array(wanted, object))], notes=(*table.notes, note))
    return table


def rows_to_keep(reading: Reading, places: list[np.ndarray], scores: np.ndarray | None) -> np.ndarray | slice:
    """`places` number the actual and any predicted classes, with -1 for none. No row is dropped for its prediction."""
    unlabelled = places[0] < 0
    if (bad := unlabelled if scores is None else unlabelled | ~np.isfinite(scores)).any():
        cell = cell_at(reading.take("label" if unlabelled[bad.argmax()] else "score"), bad.argmax())
        fault = cell if cell.endswith("no value") else f"{cell}, which is missing or unlike the column's other values"
        fault += f" ({int(bad.sum()):,} of {counted(len(bad), 'row')})."
        no_scores = [False] if (len(places) == 2 or bad.all()) and (bad & ~unlabelled).any() else []
        if bad.all():
            raise NeedsChoice(f"{fault} Check that the right columns are chosen.", score=no_scores)
        if _differ(reading, places, scores, bad):
            fix = "Fill them in, or fill in a random sample of them and add a column 'weight'."
            raise NeedsChoice(
                f"{fault} They differ from the rest, so dropping them would mislead. {fix}", score=no_scores
            )
        if not reading.given["drop_missing"]:
            raise NeedsChoice(f"{fault} Correct the file, or drop such rows.", drop_missing=[True], score=no_scores)
        reading.notes.append(f"Dropped {counted(int(bad.sum()), 'row')} with a missing or unreadable value.")
    return _repeated(reading, ~bad) if "count" in reading.chosen else ~bad if bad.any() else slice(None)


def _differ(reading: Reading, places: list[np.ndarray], scores: np.ndarray | None, bad: np.ndarray) -> bool:
    """Whether these rows differ from the rest in anything that is known of them."""
    actual, predicted = places[0], places[-1]
    # Weights that add up to about the whole file say that the other rows were left unlabelled by design.
    weights = [np.nan_to_num(each[~bad]) for name, each in reading.numeric().items() if WEIGHTS.search(name)]
    if any(np.ptp(each) > 0 and 0.5 < each.sum() / len(bad) < 2 for each in weights):
        return False
    if "count" in reading.chosen:  # A row of totals counts the others again.
        counts = np.nan_to_num(reading.numbers(reading.chosen["count"])[0])
        return counts[~bad].sum() != counts[bad].sum() > 0.05 * counts.sum()
    known = [np.where(each < 0, np.nan, each) for each in places] + ([] if scores is None else [scores])
    shifted = any(auc(values, bad, -3.5) > 0.5 or auc(values, bad, 3.5) < 0.5 for values in known)
    lose_a_class = len(np.unique(actual[~bad])) < max(2, len(np.unique(actual[actual >= 0])))
    is_extreme = (actual != predicted)[~bad].all() if scores is None else auc(scores[~bad], actual[~bad] == 0) in (0, 1)
    unanswered = (bad & (actual >= 0) & (predicted < 0)).any()
    return bool(shifted or unanswered or (bad.sum() >= 5 and (lose_a_class or (is_extreme and bad.mean() > 0.25))))


def _repeated(reading: Reading, keep: np.ndarray) -> np.ndarray:
    """The position of each kept row, once for each case that it stands for."""
    counts = reading.numbers(reading.chosen["count"])[0][keep]
    if (bad := ~np.isfinite(counts) | (counts < 0) | (counts != counts.round())).any() or not counts.any():
        cell = cell_at(reading.take("count").iloc[keep], bad.argmax())
        raise ValueError(f"{cell}. Counts must be whole numbers from 0 up, and not all 0. Correct it.")
    limit = min(MAX_COUNTED_CASES, MAX_SHEET_CELLS // reading.frame.shape[1])
    check_size(counts.clip(max=limit + 1).sum(), limit, f"The sum of {reading.chosen['count']!r}", "cases")
    reading.notes.append(f"Each row stands for as many cases as {reading.chosen['count']!r} says.")
    return np.flatnonzero(keep).repeat(counts.astype(int))
