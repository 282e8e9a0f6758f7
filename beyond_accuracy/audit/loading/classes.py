"""The classes in the label and prediction columns, and which of them is positive."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from beyond_accuracy.audit.loading.cells import ALWAYS_MISSING, MAYBE_MISSING, is_number, number, place, text
from beyond_accuracy.audit.loading.names import fold
from beyond_accuracy.audit.loading.refusals import NeedsChoice
from helpers._support.inputs import listing, plain
from helpers._support.positive import is_usual, meaning, positive_class
from helpers.multiclass import MOST_CLASSES

if TYPE_CHECKING:
    import pandas as pd

OPPOSITES = {"1": "0", "0": "1", "-1": "1", "true": "false", "false": "true", "yes": "no", "no": "yes"}


def key_of(label: Any) -> str:
    """The same for every spelling of a class: ' Fraud' and 'fraud', or 1, '1.0' and '1,00'."""
    key = fold(text(plain(label)))
    whole, _, decimals = key.replace(",", ".").partition(".")
    if is_number(key) and not decimals.strip("0") and whole.lstrip("+-−").isdigit():
        return str(int(whole.replace("−", "-")))
    return text(number(key)) if "e" in key and is_number(key) and number(key).is_integer() else key


def is_fraction(cell: str) -> bool:
    return is_number(cell) and not key_of(cell).lstrip("-").isdigit()


@dataclass
class Labels:
    """A column as its few distinct spellings, and for each row which of them it has."""

    column: pd.Series
    codes: np.ndarray
    spellings: list[str]
    keys: list[str]

    @classmethod
    def read(cls, column: pd.Series) -> Labels:
        try:
            codes, values = _factorize(column)
        except TypeError:
            raise ValueError(f"Column {column.name!r} holds lists or the like. Put one class in each cell.") from None
        spellings = [text(plain(value)) for value in values[: MOST_CLASSES + 1]]
        for code, spelling in enumerate(spellings):
            if is_fraction(spelling):
                raise ValueError(
                    f"{place(column, (codes == code).argmax())} holds {spelling}, which looks like a score, "
                    "not a class. Name a column of scores with score=, and one of classes with label= or predicted=."
                )
        check_count(len(values), f"Column {column.name!r} has")
        # pandas gives a missing cell the code -1, which picks the last key.
        return cls(column, codes, [*spellings, ""], [*map(key_of, spellings), ""])

    def among(self, keys: Collection[str | None]) -> np.ndarray:
        return np.array([key in keys for key in self.keys]).take(self.codes)

    def first(self, key: str) -> str:
        at = self.among({key}).argmax()
        return f"{place(self.column, at)} holds {self.spellings[self.codes[at]]!r}"


def _factorize(column: pd.Series) -> tuple[np.ndarray, Any]:
    """Plain 0 and 1 are their own codes, which saves hashing a million of them."""
    if column.dtype == np.int64 and (cells := column.to_numpy()).min() == 0 and cells.max() == 1:
        return cells, [0, 1]
    return column.factorize()


def check_count(count: int, owner: str) -> None:
    if count > MOST_CLASSES:
        raise ValueError(
            f"{owner} {count:,} different values, over the limit of {MOST_CLASSES:,} classes. "
            "Check that the right columns are chosen, or group the rare classes."
        )


def missing_keys(columns: list[Labels], positive: Any) -> set[str]:
    """The spellings that stand for no class. 'NA' may be a gap or North America, so its company decides."""
    found = {key for labels in columns for key in labels.keys} - ALWAYS_MISSING
    doubtful = found & MAYBE_MISSING - {key_of(positive) if positive is not None else ""}
    others = found - doubtful
    alone = len(columns) == 1
    if alone and is_usual(coded := {key for key in others if is_number(meaning(key))}) and len(coded) == 2:
        return ALWAYS_MISSING | (found - coded)
    if all(is_number(meaning(key)) for key in others) or (len(others) >= 2 and (alone or positive is not None)):
        return ALWAYS_MISSING | doubtful
    if len(others) == 1 == len(doubtful):
        return ALWAYS_MISSING
    # No common program writes a gap as "None", and a real class turns up in both columns.
    return ALWAYS_MISSING | {key for key in doubtful - {"none"} if not all(key in labels.keys for labels in columns)}


def only_in_dropped_rows(columns: list[Labels], missing: set[str]) -> set[str]:
    """Keys such as the 'Total' of a footer, which would otherwise be a class without a row."""
    keep = ~np.logical_or.reduce([labels.among(missing) for labels in columns])
    kept = {labels.keys[code] for labels in columns for code in np.unique(labels.codes[keep])}
    return {key for labels in columns for key in labels.keys} - kept if kept else set()


def find_classes(columns: list[Labels], missing: set[str]) -> dict[str, str]:
    """Each class's key and its first spelling. Columns that say the same as yes/no and as 1/0 are made to agree."""
    if is_usual({key for labels in columns for key in labels.keys} - missing):
        for labels in columns:
            labels.keys = list(map(meaning, labels.keys))
    classes: dict[str, str] = {}
    for labels in columns:
        if missing.issuperset(labels.keys):
            raise ValueError(f"Column {labels.column.name!r} holds no classes. Fill it in, or choose another column.")
        for key, spelling in zip(labels.keys, labels.spellings, strict=True):
            if key not in missing:
                classes.setdefault(key, spelling)
    check_count(len(classes), "The two columns have")
    if len(classes) > 2 and len(columns) == 2:
        actual, predicted = (set(labels.keys) - missing for labels in columns)
        two_only = len(actual) == 2 and (len(predicted) == 2 or is_usual(actual))
        if two_only or actual.isdisjoint(predicted):
            stray = next(key for key in columns[1].keys if key in predicted - actual)
            raise ValueError(
                f"{columns[1].first(stray)}, but the actual classes are {listing(classes[key] for key in actual)}. "
                "Spell the classes alike in both columns, name this column with score=, or pass predicted=False."
            )
    return classes


def choose_positive(classes: dict[str, str], positive: Any) -> tuple[str | None, tuple[str, str]]:
    """The positive class's key, if any case has it, and the names of the positive and the negative class."""
    found = positive_class([_value(key) for key in classes], None if positive is None else _value(key_of(positive)))
    if found is None:
        cause = "Which class is positive?" if positive is None else f"There is no class {plain(positive)!r}."
        raise NeedsChoice(cause, "positive", sorted(classes.values()))
    key = str(found[0]) if found else None
    other = next((name for each, name in classes.items() if each != key), "")
    if key is None:
        return key, (OPPOSITES[key_of(other)] if positive is None else text(plain(positive)), other)
    return key, (classes[key], other or OPPOSITES.get(key_of(classes[key]), f"not {classes[key]}"))


def _value(key: str) -> int | str:
    """A file holds only text, and the rule tells numbers from words."""
    return int(key) if key.removeprefix("-").isdecimal() else key
