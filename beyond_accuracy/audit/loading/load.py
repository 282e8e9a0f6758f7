"""From a table to Predictions."""

from copy import copy
from typing import Any, Literal

import numpy as np

from beyond_accuracy.audit.loading import checks, rows
from beyond_accuracy.audit.loading.cells import MAYBE_GAPS, as_array, numbers
from beyond_accuracy.audit.loading.classes import Labels, choose_positive, find_classes, missing_keys, settle_case
from beyond_accuracy.audit.loading.columns import HOLDS, Reading
from beyond_accuracy.audit.loading.sources import read_table
from beyond_accuracy.audit.options import option
from helpers._support.inputs import as_numbers, listing
from helpers._support.predictions import Predictions


def load_predictions(
    source: Any,
    label: str | None = None,
    score: str | Literal[False] | None = None,
    predicted: str | Literal[False] | None = None,
    positive: Any = None,
    *,
    drop_missing: bool = False,
    sheet: str | None = None,
    count: str | Literal[False] | None = None,
    match_case: bool | None = None,
) -> Predictions:
    """Your own predictions, from a CSV, TSV, xlsx, JSON or Parquet file, an upload or a DataFrame.

    `label`, `score`, `predicted` and `count` (the cases in each row) name columns, and False takes no such column.
    `positive` names a class and `sheet` a sheet, and `match_case` says whether 'A' and 'a' are two classes. Each is
    needed only where there are two readings. A missing or unreadable value is refused, unless `drop_missing` is set
    and its rows are like the rest. The result's notes say what was taken.
    """
    given = {"label": label, "score": score, "predicted": predicted, "count": count}
    table = read_table(source, sheet, [name for name in given.values() if isinstance(name, str)])
    reading, scores = Reading(table, given), None
    classes = _read_classes(reading, positive, match_case)
    if len(classes) > 2:
        _check_many_classes(reading, classes, positive)
        names = tuple(sorted(classes.values()))
        arrays = [np.array([classes.get(key, "") for key in labels.keys])[labels.codes] for labels in reading.labels]
    else:
        key, names = choose_positive(classes, positive)
        arrays = [labels.among({key}) for labels in reading.labels]
        reading.notes.append(f"The positive class is {names[0]!r}.")
        found = reading.score_candidates(names) if score is None else []
        if score is None and not found and len(arrays) == 2:
            found = checks.unnamed_scores(reading, arrays[1])[:1]
        if found or "score" in reading.chosen or len(arrays) == 1:
            scores = rows.as_chances(numbers(reading.take("score", found), table.marks), reading.notes)
            if len(arrays) == 1:
                checks.check_score(reading, arrays[0], scores)
    _note_spellings(reading, classes)

    keep = rows.rows_to_keep(reading, scores, drop_missing)
    keep = rows.repeated(reading, keep) if "count" in reading.chosen else keep
    actual, hard = arrays[0][keep], arrays[1][keep] if len(arrays) == 2 else None
    # Copies, here and below, so that changing the result cannot change the source.
    scores = None if scores is None else as_numbers(scores[keep], "score").copy()
    if scores is not None and hard is not None:
        scores = checks.fit_scores(reading, scores, hard)
    checks.check_label(reading, actual, scores, hard)
    checks.check_unused(reading)
    taken = ", ".join(f"{HOLDS[each]} from {reading.chosen[each]!r}" for each in HOLDS if each in reading.chosen)
    others = {name: as_array(table.frame[name].iloc[keep], table.marks).copy() for name in reading.free}
    notes = (f"Took {taken}.", *reading.notes, *table.notes)
    return Predictions(
        name=table.name,
        classes=names,
        actual=actual,
        scores=scores,
        predicted=hard,
        columns=others,
        notes=notes,
        places=table.frame.index.to_numpy()[keep].copy(),
        place_name=str(table.frame.index.name),
        model=reading.chosen.get("score") or reading.chosen.get("predicted", ""),
    )


def _read_classes(reading: Reading, positive: Any, match_case: bool | None) -> dict[str, str]:
    """Reads the columns of classes, and gives each class's key and first spelling."""
    columns = reading.labels = [Labels(reading.take("label", reading.found["label"]))]
    automatic = reading.given["predicted"] is None
    if automatic and len(reading.free) > 1:
        # A copy, because finding the classes can respell their keys.
        alone = find_classes([copy(columns[0])], missing_keys(columns, positive, reading.frame))
        in_order = sorted(alone.values(), key=lambda name: (len(name) * name.isdigit(), name))
        if (largest := reading.largest(columns[0], in_order)) is not None:
            columns.append(Labels(largest))
    wanted = (
        "predicted" in reading.chosen or reading.given["score"] is False or (automatic and reading.found["predicted"])
    )
    if wanted and len(columns) == 1:
        columns.append(Labels(reading.take("predicted", reading.found["predicted"] if automatic else [])))
    settle_case(columns, match_case)
    reading.missing = missing_keys(columns, positive, reading.frame)
    return find_classes(columns, reading.missing)


def _check_many_classes(reading: Reading, classes: dict[str, str], positive: Any) -> None:
    if len(reading.labels) == 1 and "score" not in reading.chosen and not reading.found["score"]:
        reading.take("predicted")
    if len(reading.labels) == 1 or "score" in reading.chosen or positive is not None:
        actual, last = reading.labels[0], reading.labels[-1]
        sizes = actual.sizes()
        # A class that is only ever predicted, such as a judge's refusal, is the likeliest slip.
        only_predicted = [key for key in classes if not sizes[key]]
        rarest = last.rarest(only_predicted) if only_predicted else actual.rarest(classes)
        cause = f"Scores and {option('positive')} need two classes, but there are {listing(classes.values())}."
        raise ValueError(f"{cause} {rarest}. Mend it, or load hard predictions alone with {option('predicted')}.")
    if reading.given["score"] is None and "predicted" in reading.chosen and reading.found["score"]:
        reading.notes.append(f"Scores need two classes, so {listing(reading.found['score'])} went unused.")


def _note_spellings(reading: Reading, classes: dict[str, str]) -> None:
    pairs = {pair for labels in reading.labels for pair in zip(labels.keys, labels.spellings, strict=True)}
    if merged := sorted(f"{name!r} as {classes[key]!r}" for key, name in pairs if classes.get(key, name) != name):
        reading.notes.append(f"Read {', '.join(merged[:6])}{' and so on' * (len(merged) > 6)}.")
    for key in sorted(classes.keys() & MAYBE_GAPS):
        reading.notes.append(f"Read {classes[key]!r} as a class. If it marks a missing value, empty those cells.")
