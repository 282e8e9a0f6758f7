"""A second model, from another column of the first one's file. The loader reads it as it read the first."""

from dataclasses import replace
from typing import Any

import numpy as np

from beyond_accuracy.auditing.loading.column_names import companions, role, says_if_right
from beyond_accuracy.auditing.loading.load import load_predictions
from beyond_accuracy.auditing.loading.number_formats import is_number, texts
from beyond_accuracy.auditing.loading.raw_table import Table
from beyond_accuracy.auditing.loading.scores import MEANINGS
from beyond_accuracy.auditing.questions import NeedsChoice
from beyond_accuracy.extra_columns import column_of
from helpers.predictions import Predictions


def second_model(first: Predictions, column: str, means: Any = None) -> Predictions:
    """One of `first.columns` as a model of the very same cases. `means` is as `score_means` or `predicted_means`."""
    import pandas as pd

    binary, label = first.actual.dtype == bool, f"actual classes for {column}"
    actual = pd.Categorical.from_codes(~first.actual * 1, pd.Index(first.classes)) if binary else first.actual
    beside = {name: column_of(first, name) for name in [column, *companions(column, [*first.columns])]}
    places = pd.Index(first.places_of(np.arange(len(first))), name=first.place_name)
    table = Table(first.name, pd.DataFrame({label: actual, **beside}, places, copy=False), {"."}, ())

    values = set(texts(table.frame[column].head(1000))) - {""}
    are_numbers = 2 * sum(map(is_number, values)) > len(values)
    are_scores = role(column) == "score" or says_if_right(column) or len(values) > 2 or any("." in v for v in values)
    options: dict[str, Any] = {"score": False, "predicted": column, "predicted_means": means}
    if binary and (means in [*MEANINGS] or (means is None and are_numbers and are_scores)):
        options = {"score": column, "score_means": means}
    options["match_case"] = len({name.casefold() for name in first.classes}) < len(first.classes)
    options |= {"positive": first.classes[0] if binary else None, "rows": "all", "count": False}
    second = _load(table, column, label, options)
    taken = second.notes[0].replace(f"the actual classes from {label!r}, ", "")
    notes = [note for note in second.notes[1:] if note not in first.notes and label not in note]
    return replace(second, classes=first.classes, columns={}, notes=(taken, *notes), model=column)


def _load(table: Table, column: str, label: str, options: dict[str, Any]) -> Predictions:
    """The loader's questions, in terms of the one option that a second model has."""
    refusal = f"Column {column!r} cannot be read as the second model."
    try:
        return load_predictions(table, label, **options)
    except NeedsChoice as question:
        # The table holds only columns that are named like this one, so a single column of classes is the model's own.
        if len(own := [*filter(None, question.offers.get("predicted", []))]) == 1 and "predicted" not in options:
            return _load(table, column, label, options | {"predicted": own[0]})
        if offers := question.offers.get("score_means") or question.offers.get("predicted_means"):
            raise NeedsChoice(question.cause, against_means=offers) from None
        raise ValueError(f"{refusal} {question.cause}") from None
    except ValueError as problem:
        pairing = " Name its two columns alike, such as score_b and pred_b." * (
            options.get("score_means") == "confidence"
        )
        raise ValueError(f"{refusal} {problem}{pairing}") from None
