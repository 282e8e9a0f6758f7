"""The loader asks about any column that it did not take, if that column could change the answer."""

from typing import Any

import numpy as np

from beyond_accuracy.auditing.loading.cell_text import factorized
from beyond_accuracy.auditing.loading.column_names import COUNT_WORDS, ENOUGH_ROWS, marks_parts, may_be_label, words
from beyond_accuracy.auditing.loading.reading import Reading
from beyond_accuracy.auditing.loading.sampled_auc import sampled_auc
from beyond_accuracy.auditing.needs_choice import NeedsChoice
from helpers.checks import listing
from helpers.predictions import Predictions

MAX_PARTS = 30


def check_parts(reading: Reading) -> None:
    """A column may divide the rows into a training set and a test set, or into the results of several models."""
    selection = reading.options["rows"] or {}
    if selection == "all":
        return
    for name in reading.unused:
        if name in selection or _has_many_numbers(reading, name):
            continue
        parts = sorted(set(reading.table.sample(name)))
        if 1 < len(parts) <= MAX_PARTS and (marks_parts(name, parts) or _parts_are_copies(reading, name, len(parts))):
            offers: list[Any] = [{**selection, name: part} for part in parts]
            offers.append({**selection, name: "all"} if selection else "all")
            cause = f"Column {name!r} divides the rows into {listing(parts)}. Which part is one model's test set?"
            raise NeedsChoice(cause, rows=offers)


def _has_many_numbers(reading: Reading, name: str) -> bool:
    """A quick way to pass over a column of scores, without writing them as text."""
    column = reading.frame[name]
    return column.dtype == float and len(np.unique(column.to_numpy()[reading.table.sample_rows])) > MAX_PARTS


def _parts_are_copies(reading: Reading, name: str, part_count: int) -> bool:
    """Whether each part has the same labels, in the file's order or in that of some column of ids."""
    part_size, remainder = divmod(len(reading.frame), part_count)
    if remainder or part_size < ENOUGH_ROWS:
        return False
    parts = factorized(reading.frame[name])[0] + 1
    if (np.bincount(parts)[1:] != part_size).any():
        return False
    sort_keys = [parts]
    for other in reading.unused:
        if len(set(reading.table.sample(other))) >= ENOUGH_ROWS:
            ids = factorized(reading.frame[other])[0]
            if ids.max() + 1 == part_size:
                sort_keys.append(ids)
    for key in sort_keys:
        labels = reading.actual.codes[np.lexsort((key, parts))].reshape(part_count, part_size)
        if (labels == labels[0]).all():
            return True
    return False


def check_label(reading: Reading, data: Predictions) -> None:
    """A label that the model never gets wrong may be the model's own prediction."""
    ranks_perfectly = data.scores is not None and sampled_auc(data.scores, data.actual) > 0.99999
    predicts_perfectly = data.predicted is not None and np.array_equal(data.predicted, data.actual)
    if len(data) < ENOUGH_ROWS or not (ranks_perfectly or predicts_perfectly):
        return
    label = reading.chosen["label"]
    cause = f"The model separates the classes in {label!r} without any error, so they may be its own predictions."
    if reading.options["label"] is None:
        similar = reading.columns_like(reading.actual)
        others = [name for name in reading.unused if name in similar or may_be_label(name)]
        if others:
            raise NeedsChoice(cause, label=[*others, label])
    reading.notes.append(f"Warning: {cause}")


def check_counts(reading: Reading) -> None:
    """In a table of counts, no two rows are the same in the columns that hold classes or groups."""
    if reading.options["count"] is not None:
        return
    rows = reading.frame.iloc[reading.table.sample_rows]
    score = reading.chosen.get("score")
    may_be_confusion_matrix = not score and len(rows) > 1 and len(rows) == len(reading.actual.sizes()) ** 2
    for name in reading.unused:
        name_words = set(words(name))
        is_named_as_count = bool(name_words) and name_words <= COUNT_WORDS
        fills_the_matrix = (
            may_be_confusion_matrix
            and "id" not in name_words
            and rows[name].dtype.kind == "i"
            and np.ptp(rows[name]) >= len(rows)
        )
        if not (is_named_as_count or fills_the_matrix):
            continue
        cells = rows.drop(columns=name).astype(str)
        groups = [column for column in cells if cells[column].nunique() <= 0.75 * len(cells)]
        if (score is None or score in groups) and not cells.duplicated(groups or None).any():
            raise NeedsChoice(f"Does {name!r} count the cases in each row?", count=[name, False])
