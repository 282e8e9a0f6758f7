"""Which rows are kept, and how many cases each stands for."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from beyond_accuracy.auditing.loading.cell_text import describe_cell, texts
from beyond_accuracy.auditing.loading.class_column import key_of
from beyond_accuracy.auditing.loading.raw_table import RawTable
from beyond_accuracy.auditing.loading.reading import Reading
from beyond_accuracy.auditing.loading.sampled_auc import sampled_auc
from beyond_accuracy.auditing.loading.size_limits import MAX_COUNTED_CASES, MAX_SHEET_CELLS, check_size
from beyond_accuracy.auditing.needs_choice import NeedsChoice
from helpers.checks import listing
from helpers.display import pluralised

WEIGHT_NAME = re.compile(r"weight|wg?ts?$|^(ip|p)?w$", re.IGNORECASE)


def select_rows(table: RawTable, rows: Any) -> RawTable:
    """Only the rows in which each named column has the given value."""
    if rows in (None, "all"):
        return table
    if not isinstance(rows, Mapping) or not rows.keys() <= set(table.frame):
        raise ValueError(f"To choose rows, give a column and its value, as in {{'split': 'test'}}, not {rows!r}.")
    for name, value in rows.items():
        cells = texts(table.frame[str(name)])
        spellings = set(cells)
        wanted = [cell for cell in spellings if key_of(cell) == key_of(value)]
        if not wanted and value == "all":
            wanted = list(spellings)
        if not wanted:
            raise ValueError(f"No row has {value!r} in {name!r}, which holds {listing(spellings)}.")
        note = f"Kept only the rows where {name!r} is {value!r}."
        table = replace(table, frame=table.frame[np.isin(cells, np.array(wanted, object))], notes=(*table.notes, note))
    return table


def rows_to_keep(reading: Reading, indices: list[np.ndarray], scores: np.ndarray | None) -> np.ndarray | slice:
    """`indices` give the actual and any predicted classes, with -1 for none. No row is dropped for its prediction."""
    incomplete = indices[0] < 0
    if scores is not None:
        incomplete |= ~np.isfinite(scores)
    if incomplete.any():
        _check_dropping(reading, indices, scores, incomplete)
        reading.notes.append(f"Dropped {pluralised(int(incomplete.sum()), 'row')} with a missing or unreadable value.")
    if "count" in reading.chosen:
        return _repeated(reading, ~incomplete)
    return ~incomplete if incomplete.any() else slice(None)


def _check_dropping(
    reading: Reading, indices: list[np.ndarray], scores: np.ndarray | None, incomplete: np.ndarray
) -> None:
    """Ask, unless the user has allowed these rows to be dropped and that would not bias the result."""
    unlabelled = indices[0] < 0
    first = incomplete.argmax()
    problem = describe_cell(reading.take("label" if unlabelled[first] else "score"), first)
    if not problem.endswith("no value"):
        problem += ", which is missing or unlike the column's other values"
    problem += f" ({int(incomplete.sum()):,} of {pluralised(len(incomplete), 'row')})."

    score_offers = []
    if (incomplete & ~unlabelled).any() and (reading.has_predicted or incomplete.all()):
        score_offers.append(False)
    if incomplete.all():
        raise NeedsChoice(f"{problem} Check that the right columns are chosen.", score=score_offers)
    if _dropping_would_bias(reading, indices, scores, incomplete):
        raise NeedsChoice(
            f"{problem} They differ from the rest, so dropping them would bias the results. "
            "Fill them in, or fill in a random sample of them and add their sampling weights in a column 'weight'.",
            score=score_offers,
        )
    if not reading.options["drop_missing"]:
        raise NeedsChoice(f"{problem} Correct the file, or drop such rows.", drop_missing=[True], score=score_offers)


def _dropping_would_bias(
    reading: Reading, indices: list[np.ndarray], scores: np.ndarray | None, incomplete: np.ndarray
) -> bool:
    """Whether the incomplete rows differ from the rest in anything that is known of them."""
    complete = ~incomplete
    if _weights_cover_all_rows(reading, complete):
        return False
    if "count" in reading.chosen:
        counts = np.nan_to_num(reading.numbers(reading.chosen["count"])[0])
        dropped = counts[incomplete].sum()
        is_row_of_totals = dropped == counts[complete].sum()
        return not is_row_of_totals and dropped > 0.05 * counts.sum()

    known = [np.where(each < 0, np.nan, each) for each in indices]
    if scores is not None:
        known.append(scores)
    for values in known:
        if sampled_auc(values, incomplete, -3.5) > 0.5 or sampled_auc(values, incomplete, 3.5) < 0.5:
            return True
    actual, predicted = indices[0], indices[-1]
    if (incomplete & (actual >= 0) & (predicted < 0)).any():  # The model gave no answer for a labelled case.
        return True

    if incomplete.sum() < 5:
        return False
    class_count = len(np.unique(actual[actual >= 0]))
    if len(np.unique(actual[complete])) < max(2, class_count):
        return True
    if scores is None:
        rest_are_extreme = (actual != predicted)[complete].all()
    else:
        rest_are_extreme = sampled_auc(scores[complete], actual[complete] == 0) in (0, 1)
    return bool(rest_are_extreme and incomplete.mean() > 0.25)


def _weights_cover_all_rows(reading: Reading, complete: np.ndarray) -> bool:
    """Weights that add up to about the whole file show that the other rows were left unlabelled by design."""
    for name, values in reading.numeric_columns().items():
        if WEIGHT_NAME.search(name):
            weights = np.nan_to_num(values[complete])
            if np.ptp(weights) > 0 and 0.5 < weights.sum() / len(complete) < 2:
                return True
    return False


def _repeated(reading: Reading, keep: np.ndarray) -> np.ndarray:
    """The position of each kept row, once for each case that it stands for."""
    name = reading.chosen["count"]
    counts = reading.numbers(name)[0][keep]
    is_invalid = ~np.isfinite(counts) | (counts < 0) | (counts != counts.round())
    if is_invalid.any() or not counts.any():
        cell = describe_cell(reading.frame[name].iloc[keep], is_invalid.argmax())
        raise ValueError(f"{cell}. Counts must be whole numbers from 0 up, and not all 0. Correct it.")
    limit = min(MAX_COUNTED_CASES, MAX_SHEET_CELLS // reading.frame.shape[1])
    check_size(counts.clip(max=limit + 1).sum(), limit, f"The sum of {name!r}", "cases")
    reading.notes.append(f"Each row stands for as many cases as {name!r} says.")
    return np.flatnonzero(keep).repeat(counts.astype(int))
