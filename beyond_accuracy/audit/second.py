"""A second model, from another column of the first one's file."""

from dataclasses import replace
from typing import Any

import numpy as np

from beyond_accuracy.audit.loading import NeedsChoice, load_predictions
from beyond_accuracy.audit.loading.cells import is_number
from helpers._support.design import column_of
from helpers._support.inputs import listing
from helpers._support.predictions import Predictions


def second_model(first: Predictions, column: str, means: Any = None) -> Predictions:
    """One of `first.columns` as a model of the very same cases: its scores, or else its predicted classes."""
    import pandas as pd

    cells, binary = pd.Series(column_of(first, column)), first.actual.dtype == bool
    refusal = f"Column {column!r} cannot be the second model"
    numeric = cells.dtype.kind in "iuf"
    # A few numbers are enough to tell scores from classes.
    enough = cells.head(100) if numeric and cells.head(100).nunique() > 2 else cells
    values = [value for value in enough.dropna().unique().tolist() if value != ""]
    if gaps := int((cells.isna() | (cells == "")).sum()):
        raise ValueError(
            f"{refusal}: it has no value for {gaps:,} of the {len(first):,} cases, and both models must be judged on "
            "the same ones. Fill in those cells, or delete their rows from the file."
        )
    scored = binary and numeric and (len(values) > 2 or any(value % 1 for value in values))
    words = [] if numeric else [value for value in values if not is_number(str(value))]
    if binary and 0 < len(words) < len(values) / 2:
        raise ValueError(f"{refusal}: among its numbers it holds {listing(words, 3)}. Mend those cells.")

    label = f"actual classes for {column}"
    actual = pd.Categorical.from_codes(~first.actual * 1, pd.Index(first.classes)) if binary else first.actual
    frame, positive = pd.DataFrame({label: actual, column: cells}), first.classes[0] if binary else None
    neither = (
        f"{refusal}: it holds {listing(values, 3)}, and not {'scores or ' * binary}the classes "
        f"{listing(first.classes, 3)}. Choose another column."
    )
    cased = len({name.casefold() for name in first.classes}) < len(first.classes)
    try:
        second = load_predictions(frame, label, scored and column, not scored and column, positive, match_case=cased)
    except ValueError as problem:
        cause = problem.cause if isinstance(problem, NeedsChoice) else problem
        raise ValueError(f"{refusal}. {cause}" if scored else neither) from None
    if not np.array_equal(second.actual, first.actual):
        raise ValueError(neither)
    note = f"Took the {'scores' if scored else 'predicted classes'} from {column!r}."
    return replace(second, name=first.name, notes=(note,), model=column)
