"""The loader asks about any column that it did not take, if that column could change the answer."""

import numpy as np

from beyond_accuracy.auditing.loading.column_names import COUNT_WORDS, ENOUGH_ROWS, marks_parts, may_be_label, words
from beyond_accuracy.auditing.loading.columns import Reading
from beyond_accuracy.auditing.loading.number_formats import factorized
from beyond_accuracy.auditing.loading.scores import auc
from beyond_accuracy.auditing.questions import NeedsChoice
from helpers.checks import listing
from helpers.predictions import Predictions


def check_parts(reading: Reading) -> None:
    """A column may divide the rows into a training set and a test set, or into the results of several models."""
    given = reading.given["rows"] or {}
    for name in (name for name in reading.free if given != "all" and name not in given):
        parts = sorted(set(reading.table.sample[name]))
        if 1 < len(parts) <= 30 and (marks_parts(name, parts) or _has_copies(reading, name, len(parts))):
            offers = [{**given, name: part} for part in parts] + [{**given, name: "all"} if given else "all"]
            cause = f"Column {name!r} divides the rows into {listing(parts)}. Which are one model's test rows?"
            raise NeedsChoice(cause, rows=offers)


def _has_copies(reading: Reading, name: str, count: int) -> bool:
    """Whether each part has the same labels, in the file's order or in that of some column of ids."""
    size, rest = divmod(len(frame := reading.frame), count)
    if rest or size < ENOUGH_ROWS or (np.bincount(parts := factorized(frame[name])[0] + 1)[1:] != size).any():
        return False
    ids = [factorized(frame[each])[0] for each in reading.free if len(set(reading.table.sample[each])) >= ENOUGH_ROWS]
    orders = (np.lexsort((key, parts)) for key in [parts, *(each for each in ids if each.max() + 1 == size)])
    return any(np.ptp(reading.labels[0].codes[order].reshape(count, size), axis=0).max() == 0 for order in orders)


def check_label(reading: Reading, data: Predictions) -> None:
    """A label that the model never gets wrong may be the model's own."""
    ranks_perfectly = data.scores is not None and auc(data.scores, data.actual) > 0.99999
    if len(data) >= ENOUGH_ROWS and (ranks_perfectly or np.array_equal(np.asarray(data.predicted), data.actual)):
        name, alike = reading.chosen["label"], reading.alike(reading.labels[0])
        cause = f"The model tells the classes in {name!r} apart without one error, so they may be its own predictions."
        if reading.given["label"] is None and (rivals := [n for n in reading.free if n in alike or may_be_label(n)]):
            raise NeedsChoice(cause, label=[*rivals, name])
        reading.notes.append(f"Warning: {cause}")


def check_counts(reading: Reading) -> None:
    """In a table of counts, no two rows are alike in the columns that hold classes or groups."""
    rows, score = reading.frame.iloc[reading.table.sampled], reading.chosen.get("score")
    is_square = not score and len(rows) == len(reading.labels[0].sizes()) ** 2 > 1
    for name in reading.free if reading.given["count"] is None else ():
        fills_a_matrix = is_square and rows[name].dtype.kind == "i" and np.ptp(rows[name]) >= len(rows)
        if set() < set(words(name)) <= COUNT_WORDS or (fills_a_matrix and "id" not in words(name)):
            cells = rows.drop(columns=name).astype(str)
            groups = [each for each in cells if cells[each].nunique() <= 0.75 * len(cells)]
            if score in (None, *groups) and not cells.duplicated(groups or None).any():
                raise NeedsChoice(f"Does {name!r} count the cases in each row?", count=[name, False])
