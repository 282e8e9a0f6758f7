"""From a table to Predictions."""

from typing import Any, Literal

import numpy as np

from beyond_accuracy.audit.loading.cells import MAYBE_MISSING, as_array, numbers, place, text
from beyond_accuracy.audit.loading.classes import (
    Labels,
    choose_positive,
    find_classes,
    missing_keys,
    only_in_dropped_rows,
)
from beyond_accuracy.audit.loading.columns import HOLDS, choose_score, named, only, recognise
from beyond_accuracy.audit.loading.refusals import NeedsChoice
from beyond_accuracy.audit.loading.table import Table, read_table
from helpers._support.formats import counted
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
) -> Predictions:
    """Your own predictions, from a CSV, TSV or xlsx file, an upload or a DataFrame.

    `label`, `score` and `predicted` name columns, `positive` a class and `sheet` a workbook's sheet. Each
    is needed only where there are two readings, and `score=False` or `predicted=False` takes no such column.
    A missing or unreadable value is refused, unless `drop_missing` is set. The result's notes say what was taken.
    """
    given = {"label": label, "score": score, "predicted": predicted}
    given = {argument: name for argument, name in given.items() if name is not None and name is not False}
    table = read_table(source, sheet, [name for name in given.values() if isinstance(name, str)])
    chosen = named(table, given)
    found = recognise(table, _free(table, chosen))
    if "label" not in chosen:
        if not found["label"]:
            raise _unrecognised(table, chosen, "label")
        chosen["label"] = only("label", found["label"])
    if predicted is None and found["predicted"]:
        chosen["predicted"] = only("predicted", found["predicted"])
    if score is False and "predicted" not in chosen:
        raise _unrecognised(table, chosen, "predicted")

    columns = [Labels.read(table.frame[chosen[argument]]) for argument in ("label", "predicted") if argument in chosen]
    missing = missing_keys(columns, positive)
    if drop_missing:
        missing |= only_in_dropped_rows(columns, missing)
    classes = find_classes(columns, missing)
    unread = {str(labels.column.name): labels.among(missing) for labels in columns}
    notes, scores = [], None
    if len(classes) > 2:
        _check_many_classes(table, chosen, columns[0], classes, positive, bool(found["score"]))
        names = tuple(sorted(classes.values()))
        arrays = [np.array([classes.get(key, "") for key in labels.keys])[labels.codes] for labels in columns]
        if score is None and found["score"]:
            notes.append(f"Scores need two classes, so {listing(found['score'])} went unused.")
    else:
        key, names = choose_positive(classes, positive)
        arrays = [labels.among({key}) for labels in columns]
        notes.append(f"The positive class is {names[0]!r}.")
        if score is None and (best := choose_score(table, found["score"], _free(table, chosen), names)):
            chosen["score"] = best
        if len(chosen) == 1:
            raise _unrecognised(table, chosen, "score")
        if "score" in chosen:
            scores = numbers(table.frame[chosen["score"]], table.marks)
            unread[chosen["score"]] = ~np.isfinite(scores)

    keep = _rows_to_keep(table, unread, drop_missing)
    actual, *hard = (array[keep] for array in arrays)
    notes += _spelling_notes(columns, classes)
    if len(actual) < len(table.frame):
        notes.append(f"Dropped {counted(len(table.frame) - len(actual), 'row')} with a missing or unreadable value.")
    taken = ", ".join(f"{HOLDS[argument]} from {chosen[argument]!r}" for argument in HOLDS if argument in chosen)
    return Predictions(
        name=table.name,
        classes=names,
        actual=actual,
        # Copies, so that changing the result cannot change the source.
        scores=None if scores is None else as_numbers(scores[keep], "score").copy(),
        predicted=hard[0] if hard else None,
        columns={name: as_array(table.frame[name].iloc[keep], table.marks).copy() for name in _free(table, chosen)},
        notes=(f"Took {taken}.", *notes, *table.notes),
    )


def _free(table: Table, chosen: dict[str, str]) -> list[str]:
    return [name for name in table.column_names if name not in chosen.values()]


def _unrecognised(table: Table, chosen: dict[str, str], argument: str) -> ValueError:
    if not (free := _free(table, chosen)):
        return ValueError(f"{table.name} has no column left for {HOLDS[argument]}. Add one, and save it again.")
    hint = " (For hard predictions, use predicted= instead.)" if argument == "score" else ""
    return NeedsChoice(f"No column of {table.name} has a usual name for {HOLDS[argument]}.{hint}", argument, free)


def _check_many_classes(
    table: Table, chosen: dict[str, str], actual: Labels, classes: dict[str, str], positive: Any, has_scores: bool
) -> None:
    if "predicted" not in chosen and "score" not in chosen and not has_scores:
        raise _unrecognised(table, chosen, "predicted")
    if "predicted" not in chosen or "score" in chosen or positive is not None:
        rarest = min(reversed(classes), key=lambda key: np.count_nonzero(actual.among({key})) or np.inf)
        raise ValueError(
            f"Scores and positive= need two classes, but there are {listing(classes.values())}. "
            f"{actual.first(rarest)}. Mend it if it is a slip, or load hard predictions alone with predicted=."
        )


def _rows_to_keep(table: Table, unread: dict[str, np.ndarray], drop_missing: bool) -> np.ndarray | slice:
    if not any(rows.any() for rows in unread.values()):
        return slice(None)
    bad = np.logical_or.reduce(list(unread.values()))
    if drop_missing and not bad.all():
        return ~bad
    at = bad.argmax()
    column = table.frame[next(name for name, rows in unread.items() if rows[at])]
    cell = "" if column.isna().iloc[at] else text(column.iloc[at])
    fault = f"holds {cell[:60]!r}, which is missing or unreadable" if cell else "has no value"
    mend = (
        "Check that the right columns are chosen" if bad.all() else "Mend it, or drop such rows with drop_missing=True"
    )
    raise ValueError(f"{place(column, at)} {fault} ({int(bad.sum()):,} of {counted(len(bad), 'row')}). {mend}.")


def _spelling_notes(columns: list[Labels], classes: dict[str, str]) -> list[str]:
    pairs = {pair for labels in columns for pair in zip(labels.keys, labels.spellings, strict=True)}
    merged = sorted(f"{name!r} as {classes[key]!r}" for key, name in pairs if classes.get(key, name) != name)
    notes = [f"Read {', '.join(merged[:6])}{' and so on' * (len(merged) > 6)}."] if merged else []
    doubtful = [name for key, name in classes.items() if key in MAYBE_MISSING]
    return notes + [f"Read {name!r} as a class. If it marks a missing value, empty those cells." for name in doubtful]
