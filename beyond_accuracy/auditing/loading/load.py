"""From a table to Predictions: the loader's steps, in order."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from beyond_accuracy.auditing.loading import column_checks
from beyond_accuracy.auditing.loading.actual_classes import choose_positive, find_classes, resolve_letter_case
from beyond_accuracy.auditing.loading.cell_text import MAYBE_MISSING, describe_cell
from beyond_accuracy.auditing.loading.class_column import ClassColumn
from beyond_accuracy.auditing.loading.number_formats import as_array
from beyond_accuracy.auditing.loading.per_class_columns import argmax_classes
from beyond_accuracy.auditing.loading.predicted_classes import check_codes, translate_codes
from beyond_accuracy.auditing.loading.raw_table import RawTable
from beyond_accuracy.auditing.loading.reading import HOLDS, Reading
from beyond_accuracy.auditing.loading.row_selection import rows_to_keep, select_rows
from beyond_accuracy.auditing.loading.score_column import read_scores
from beyond_accuracy.auditing.loading.score_meanings import with_scores
from beyond_accuracy.auditing.loading.sources import read_table
from beyond_accuracy.auditing.needs_choice import NeedsChoice, with_tried_offers
from helpers.checks import as_numbers, listing
from helpers.multiclass import NO_CLASS
from helpers.predictions import Predictions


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
    rows: Mapping[str, Any] | str | None = None,
    score_means: str | None = None,
    predicted_means: Mapping[Any, Any] | str | None = None,
) -> Predictions:
    """Your own predictions, from a CSV, TSV, xlsx, JSON or Parquet file, an upload or a DataFrame.

    Start with no options: if the file can be read in two ways, the error says which to add. `label`, `score`,
    `predicted` and `count` name columns, and False takes no such column. The result's notes say what was taken.
    """
    options: dict[str, Any] = {
        "label": label,
        "score": score,
        "predicted": predicted,
        "positive": positive,
        "drop_missing": drop_missing,
        "sheet": sheet,
        "count": count,
        "match_case": match_case,
        "rows": rows,
        "score_means": score_means,
        "predicted_means": predicted_means,
    }
    named_columns = [name for name in (label, score, predicted, count) if isinstance(name, str)]
    tables: dict[str | None, RawTable] = {}  # By sheet, so that trying an answer does not parse the file again.

    def read(answers: dict[str, Any]) -> tuple[Predictions, Reading]:
        chosen_sheet = answers.get("sheet", sheet)
        if chosen_sheet not in tables:
            tables[chosen_sheet] = read_table(source, chosen_sheet, named_columns)
        return _read(tables[chosen_sheet], options | answers)

    data, reading = with_tried_offers(read)
    return _with_details(data, reading)


def _read(table: RawTable, options: dict[str, Any]) -> tuple[Predictions, Reading]:
    reading = Reading(select_rows(table, options["rows"]), options)
    classes = _read_classes(reading)
    # For the actual and any predicted classes: each row's index in `classes`, or -1.
    indices = [column.indices(list(classes)) for column in reading.class_columns]

    predicted = scores = None
    if len(classes) > 2:
        _check_multiclass(reading, classes, indices[0])
        names = tuple(sorted(classes.values()))
        name_by_index = np.array([*classes.values(), NO_CLASS], object)
        actual, predicted = name_by_index[indices[0]], name_by_index[indices[1]]
    else:
        positive, names = choose_positive(classes, options["positive"])
        reading.notes.append(f"The positive class is {names[0]!r}.")
        actual = indices[0] == positive
        if reading.has_predicted:
            predicted = np.where(indices[1] < 0, ~actual, indices[1] == positive)  # An invalid prediction is wrong.
        scores = read_scores(reading, names, actual, predicted)

    kept = rows_to_keep(reading, indices, scores)
    reading.kept_rows = kept
    data = Predictions(name=table.name, classes=names, actual=actual[kept])
    if predicted is not None:
        if not options["predicted_means"]:
            check_codes(reading, classes)
        invalid = indices[1][kept] < 0
        data = replace(data, predicted=predicted[kept], invalid=invalid)
        if invalid.any():
            reading.notes.append(f"Blank or invalid predictions, counted as wrong: {invalid.sum():,}.")
    if scores is not None:
        data = with_scores(reading, data, as_numbers(scores[kept], "score").copy())
    column_checks.check_label(reading, data)
    column_checks.check_counts(reading)
    return data, reading


def _read_classes(reading: Reading) -> dict[str, str]:
    """Read the columns of classes, and return each class's key and first spelling."""
    reading.class_columns.append(ClassColumn(reading.take("label", reading.candidates["label"])))
    column_checks.check_parts(reading)
    predicted = _predicted_column(reading)
    if predicted is not None:
        reading.class_columns.append(predicted)
    resolve_letter_case(reading.class_columns, reading.options["match_case"])
    classes = find_classes(reading.class_columns, reading.options["positive"])
    translate_codes(reading, classes)
    _note_spellings(reading, classes)
    return classes


def _predicted_column(reading: Reading) -> ClassColumn | None:
    options = reading.options
    candidates = []
    if options["predicted"] is None:
        candidates = reading.candidates["predicted"]
        if len(reading.unused) > 1:
            names = find_classes([reading.actual], options["positive"]).values()
            largest = argmax_classes(reading, sorted(names, key=_class_order))
            if largest is not None:
                return ClassColumn(largest)
    if candidates or "predicted" in reading.chosen or options["score"] is False:
        return ClassColumn(reading.take("predicted", candidates), max_classes=np.inf)
    return None


def _class_order(name: str) -> tuple[int, str]:
    """The order in which a model lists its classes: words alphabetically, and numbers with 2 before 10."""
    return len(name) if name.isdigit() else 0, name


def _note_spellings(reading: Reading, classes: dict[str, str]) -> None:
    merged = set()
    for column in reading.class_columns:
        for key, spelling in zip(column.keys, column.spellings, strict=True):
            if key in classes and classes[key] != spelling:
                merged.add(f"{spelling!r} as {classes[key]!r}")
    if merged:
        listed = ", ".join(sorted(merged)[:6])
        if len(merged) > 6:
            listed += " and so on"
        reading.notes.append(f"Read {listed}.")
    for key in sorted(classes.keys() & MAYBE_MISSING):
        reading.notes.append(f"Read {classes[key]!r} as a class. If it marks a missing value, empty those cells.")


def _check_multiclass(reading: Reading, classes: dict[str, str], actual: np.ndarray) -> None:
    """More than two classes need predicted classes, and can use neither scores nor a positive class."""
    rarest_class = np.bincount(actual[actual >= 0]).argmin()
    example = describe_cell(reading.actual.column, (actual == rarest_class).argmax())
    cause = f"Scores and a positive class need two classes, but there are {listing(classes.values())}. {example}."
    unused_scores = reading.candidates["score"]
    if not reading.has_predicted:
        if "score" not in reading.chosen and not unused_scores:
            reading.take("predicted")  # This asks for the column.
        similar = reading.columns_like(reading.actual)
        raise NeedsChoice(f"{cause} Correct it, or add predicted classes.", predicted=similar)
    if "score" in reading.chosen:
        raise NeedsChoice(cause, score=[False])
    if reading.options["positive"] is not None:
        raise NeedsChoice(cause, positive=[None])
    if reading.options["score"] is None and "predicted" in reading.chosen and unused_scores:
        reading.notes.append(f"Scores need two classes, so {listing(unused_scores)} could not be used.")


def _with_details(data: Predictions, reading: Reading) -> Predictions:
    """With the other columns, the notes, and each row's place in the source."""
    taken = [f"{holds} from {reading.chosen[option]!r}" for option, holds in HOLDS.items() if option in reading.chosen]
    kept = reading.frame.iloc[reading.kept_rows]
    return replace(
        data,
        # Copies, so that changing the result cannot change the source.
        columns={name: as_array(kept[name], reading.table.decimal_marks).copy() for name in reading.unused},
        notes=(f"Took {', '.join(taken)}.", *reading.notes, *reading.table.notes),
        places=kept.index.to_numpy().copy(),
        place_name=str(kept.index.name),
        model=reading.chosen.get("score") or str(reading.class_columns[-1].column.name),
    )
