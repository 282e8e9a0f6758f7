"""A second model, from another column of the first one's file. The loader reads it as it read the first."""

from dataclasses import replace
from typing import Any

import numpy as np

from beyond_accuracy.auditing.loading.cell_text import Column, texts
from beyond_accuracy.auditing.loading.column_names import companions, marks_correctness, role
from beyond_accuracy.auditing.loading.load import load_predictions
from beyond_accuracy.auditing.loading.number_formats import is_number
from beyond_accuracy.auditing.loading.raw_table import RawTable
from beyond_accuracy.auditing.loading.score_meanings import MEANINGS
from beyond_accuracy.auditing.needs_choice import NeedsChoice
from beyond_accuracy.extra_columns import column_of
from helpers.predictions import Predictions


def second_model(first: Predictions, column: str, means: Any = None) -> Predictions:
    """One of `first.columns` as a model of the very same cases. `means` is as `score_means` or `predicted_means`."""
    import pandas as pd

    is_binary = first.actual.dtype == bool
    label = f"actual classes for {column}"
    actual: Any = first.actual
    if is_binary:  # The positive class is the first of `classes`, so its code is 0.
        actual = pd.Categorical.from_codes((~first.actual).astype(int), pd.Index(first.classes))
    related = {name: column_of(first, name) for name in [column, *companions(column, first.columns)]}
    places = pd.Index(first.places_of(np.arange(len(first))), name=first.place_name)
    frame = pd.DataFrame({label: actual, **related}, places, copy=False)
    table = RawTable(first.name, frame, decimal_marks={"."}, notes=())

    options: dict[str, Any] = {
        "positive": first.classes[0] if is_binary else None,
        "match_case": len({name.casefold() for name in first.classes}) < len(first.classes),
        "rows": "all",
        "count": False,
    }
    is_score_meaning = isinstance(means, str) and means in MEANINGS
    if is_binary and (is_score_meaning or (means is None and _holds_scores(frame[column]))):
        options |= {"score": column, "score_means": means}
    else:
        options |= {"score": False, "predicted": column, "predicted_means": means}
    second = _load(table, column, label, options)
    taken = second.notes[0].replace(f"the actual classes from {label!r}, ", "")
    notes = [note for note in second.notes[1:] if note not in first.notes and label not in note]
    return replace(second, classes=first.classes, columns={}, notes=(taken, *notes), model=column)


def _holds_scores(column: Column) -> bool:
    name = str(column.name)
    values = set(texts(column.head(1000))) - {""}
    if 2 * sum(is_number(value) for value in values) <= len(values):
        return False
    if role(name) == "score" or marks_correctness(name):
        return True
    return len(values) > 2 or any("." in value for value in values)


def _load(table: RawTable, column: str, label: str, options: dict[str, Any]) -> Predictions:
    """The loader's questions, in terms of the one option that a second model has."""
    refusal = f"Column {column!r} cannot be read as the second model."
    try:
        return load_predictions(table, label, **options)
    except NeedsChoice as question:
        # The table holds only columns that are named like this one, so a single column of classes is the model's own.
        class_columns = [name for name in question.offers.get("predicted", []) if name]
        if len(class_columns) == 1 and "predicted" not in options:
            return _load(table, column, label, options | {"predicted": class_columns[0]})
        meanings = question.offers.get("score_means") or question.offers.get("predicted_means")
        if meanings:
            raise NeedsChoice(question.cause, against_means=meanings) from None
        raise ValueError(f"{refusal} {question.cause}") from None
    except ValueError as problem:
        message = f"{refusal} {problem}"
        if options.get("score_means") == "confidence":
            message += " Name its two columns alike, such as score_b and pred_b."
        raise ValueError(message) from None
