"""The actual classes, and which of them is positive."""

from collections import Counter
from typing import Any
from unicodedata import normalize

import numpy as np

from beyond_accuracy.auditing.loading.column_names import ENOUGH_ROWS, SAMPLE_ROWS, fold
from beyond_accuracy.auditing.loading.number_formats import (
    GAPS,
    MAYBE_GAPS,
    Column,
    cell_at,
    factorized,
    is_number,
    number,
    text,
)
from beyond_accuracy.auditing.questions import NeedsChoice
from helpers.checks import is_usual, listing, meaning, plain, positive_class
from helpers.multiclass import MOST_CLASSES

FLATTEN = "{0!r} is nested. Take one part with pandas, as in table['prediction'] = table[{0!r}].str[0], or .str['key']."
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


class Labels:
    """A column as its distinct spellings, and for each row which of them it has."""

    def __init__(self, column: Column, most: float = MOST_CLASSES) -> None:
        if 2 * sum(fractions := [is_fraction(text(cell)) for cell in column.head(SAMPLE_ROWS)]) >= len(fractions):
            raise ValueError(f"{cell_at(column, fractions.index(True), str)}, which looks like a score, not a class.")
        if isinstance(column.iloc[0], list | dict | np.ndarray):
            raise ValueError(FLATTEN.format(column.name))
        self.column, (self.codes, values) = column, factorized(column)
        if len(values) > most:
            raise ValueError(f"Column {column.name!r} is over the limit of {most:,} classes. Group the rare ones.")
        # pandas gives a missing cell the code -1, which picks the last spelling.
        self.spellings = [*(normalize("NFC", text(plain(value))) for value in values), ""]
        self.keys = list(map(key_of, self.spellings))

    def places(self, keys: list[str]) -> np.ndarray:
        """For each row, the place of its key among these, or -1."""
        place = {key: at for at, key in enumerate(keys)}
        return np.array([place.get(key, -1) for key in self.keys], np.int16).take(self.codes)

    def sizes(self, rows: np.ndarray | slice = slice(None)) -> Counter[str]:
        """How many of these rows each key has."""
        sizes: Counter[str] = Counter()
        for key, size in zip(["", *self.keys], np.bincount(self.codes[rows] + 1).tolist(), strict=False):
            sizes[key] += size
        return +sizes

    def name(self, key: str) -> str:
        return self.spellings[self.keys.index(key)]


def _stray_keys(actual: Labels, predicted: Labels, sizes: Counter[str]) -> set[str]:
    """A few rare labels, unlike the others, are no classes: a total, a repeated header, a footnote or a draw."""
    rare = {key for key in sizes.keys() - GAPS if sizes[key] <= 3 and sizes.total() >= ENOUGH_ROWS}
    common, strays = sizes.keys() - rare - GAPS, {key for key in sizes if is_fraction(key) or key == "total"}
    for key in rare if len(rare) <= 3 and len(common) > 1 else ():
        said = predicted.sizes(actual.places([key]) == 0).keys()
        is_alike = is_number(key) == all(map(is_number, common)) and (key.isdigit() or not is_usual(common))
        if not is_alike or said.isdisjoint(common | {key}) or (predicted is actual and len(common) == 2):
            strays.add(key)
    return strays


def find_classes(columns: list[Labels], positive: Any) -> dict[str, str]:
    """Each actual class's key and its first spelling. Columns that say yes/no and 1/0 are made to agree."""
    actual, predicted = columns[0], columns[-1]
    sizes = actual.sizes()
    found = sizes.keys() - GAPS - _stray_keys(actual, predicted, sizes)
    # Of two words, one may be 'NA'. No common program writes a gap among words as 'None' or '-'.
    sure = found - (MAYBE_GAPS - {key_of(positive)} if positive is not None else MAYBE_GAPS)
    if all(is_number(meaning(key)) for key in sure):
        found = sure
    elif len(sure) > 1:
        found = sure | (found & {"none", "-"} & {*predicted.keys} if len(columns) == 2 else set())
    if not found:
        raise ValueError(f"Column {actual.column.name!r} holds no classes. Fill it in, or choose another column.")
    for labels in columns if is_usual(found) else ():
        labels.keys = [*map(meaning, labels.keys)]
    classes = {key: actual.name(key) for key in actual.keys if key in found or key in map(meaning, found)}
    # A sample may hold one class only, and then the predictions name the other.
    for key, _ in predicted.sizes().most_common() if len(classes) == 1 < len(columns) else ():
        if len(classes) == 1 and key not in GAPS | MAYBE_GAPS and is_usual({key, *classes}) == is_usual(classes):
            classes.setdefault(key, predicted.name(key))
    return classes


def settle_case(columns: list[Labels], match_case: bool | None) -> None:
    """Keep 'A' and 'a' apart if told to, and ask if they may be two classes."""
    for key in sorted(set(columns[0].keys) - GAPS) if match_case is not False else ():
        spelt = {each for labels in columns for each in labels.spellings if each.casefold() == key}
        if len(spelt) > 1 and match_case:
            for labels in columns:
                labels.keys = [s if s in spelt else k for s, k in zip(labels.spellings, labels.keys, strict=True)]
        elif len(spelt) > 1 and not is_usual({key}) and _case_has_meaning(columns[0], columns[-1], key):
            raise NeedsChoice(f"Are {listing(spelt)} different classes?", match_case=[True, False])


def _case_has_meaning(actual: Labels, predicted: Labels, key: str) -> bool:
    """It may in a single letter, and where the predictions follow it more often than at random, but not always."""
    rows = np.flatnonzero((actual.places([key]) == 0) & (predicted.places([key]) == 0))[:10_000]
    ours, theirs = (np.array(each.spellings, object)[each.codes[rows]] for each in (actual, predicted))
    at_random = sum(np.sum(ours == each) * np.mean(theirs == each) for each in set(ours))
    is_letter = len(key) == 1 and key not in "ynmft" and len(set(ours)) > 1
    return is_letter or bool(at_random + 1.75 * np.sqrt(len(rows)) < np.sum(ours == theirs) < len(rows))


def choose_positive(classes: dict[str, str], positive: Any) -> tuple[int, tuple[str, str]]:
    """The positive class's place, past the end if no case has it, and the names of the positive and negative class."""
    named = text(positive) if text(positive) in classes else key_of(positive)
    # A file holds only text, and the rule tells numbers from words.
    *labels, wanted = (int(key) if key.removeprefix("-").isdecimal() else key for key in [*classes, named])
    if (found := positive_class(labels, None if positive is None else wanted)) is None:
        cause = "Which class is positive?" if positive is None else f"There is no class {plain(positive)!r}."
        raise NeedsChoice(cause, positive=sorted(classes.values()))
    key = str(found[0]) if found else None
    other = next((name for each, name in classes.items() if each != key), "")
    if key is None:
        return len(classes), (OPPOSITES[key_of(other)] if positive is None else text(plain(positive)), other)
    return [*classes].index(key), (classes[key], other or OPPOSITES.get(key_of(classes[key]), f"not {classes[key]}"))
