"""Tables with a column of outputs for each class, such as P(cat), P(dog) and P(fox)."""

from collections.abc import Sequence

import numpy as np

from beyond_accuracy.auditing.loading.cell_text import Column
from beyond_accuracy.auditing.loading.class_column import key_of
from beyond_accuracy.auditing.loading.column_names import may_be_label, words
from beyond_accuracy.auditing.loading.reading import Reading
from helpers.checks import listing, meaning


def named_for_classes(reading: Reading, classes: Sequence[str]) -> list[list[str]]:
    """Sets of columns, one for each class in turn, whose names differ only by the class."""
    column_of = {_phrase(name): name for name in reading.unused}
    class_phrases = [_phrase(key_of(name)) for name in classes]
    found = []
    for phrase in column_of:
        if class_phrases[0] not in phrase:
            continue
        names = [column_of.get(phrase.replace(class_phrases[0], other, 1), "") for other in class_phrases]
        if not all(names) or len(set(names)) != len(classes) or may_be_label(names[0]):
            continue
        if names[0] in reading.candidates["score"] or sum_to_one(reading, names):
            found.append(names)
    return found


def _phrase(name: str) -> str:
    """With a space on both sides of every word, so that only whole words match."""
    return f" {' '.join(map(meaning, words(name)))} "


def sum_to_one(reading: Reading, names: Sequence[str]) -> bool:
    """Whether these columns add up to about 1 in nearly every row."""
    totals = reading.numbers(*names).sum(axis=0)
    return bool((abs(totals - 1) <= 0.02).sum() > 0.95 * np.isfinite(totals).sum())


def argmax_classes(reading: Reading, classes: list[str]) -> "Column | None":
    """For each row, the class whose column is largest. None if there is no column for each class."""
    import pandas as pd

    predicted = reading.candidates["predicted"]
    outputs = [name for name in reading.unused if name in reading.candidates["score"] or name in predicted]
    named = named_for_classes(reading, classes)
    columns = named[0] if len(named) == 1 else outputs
    # The model may know a class that these rows lack.
    extra = [name for name in outputs if name not in columns]
    if extra and not sum_to_one(reading, columns + extra):
        extra = []

    has_one_each = len(columns) == len(classes) and not predicted
    if len(columns) < 2 or not (named or has_one_each or sum_to_one(reading, columns)):
        return None
    # With two classes, anything but one-hot columns is a score.
    if len(classes) <= 2 and (not named or any(reading.has_fractions(name) for name in columns)):
        return None
    if not set(predicted) <= set(columns):
        return None

    names = (classes if len(classes) == len(columns) else columns) + extra
    values = reading.numbers(*columns, *extra)
    pairs = [f"{column}: {name}" for column, name in zip(columns, names, strict=False)]
    reading.notes.append(f"Predicted the class of the largest column: {listing(pairs)}.")
    largest = pd.Series(np.array(names, object)[values.argmax(axis=0)], reading.frame.index, name=columns[0])
    return largest.where(np.isfinite(values).all(axis=0) & values.any(axis=0))
