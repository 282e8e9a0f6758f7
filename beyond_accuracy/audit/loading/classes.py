"""The classes in the label and prediction columns, and which of them is positive."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import Any
from unicodedata import normalize

import numpy as np

from beyond_accuracy.audit.loading.cells import GAPS, MAYBE_GAPS, Column, Frame, cell_at, is_number, number, text
from beyond_accuracy.audit.loading.names import fold
from beyond_accuracy.audit.loading.refusals import ENOUGH_ROWS, LUCK, NeedsChoice
from beyond_accuracy.audit.options import option
from helpers._support.inputs import listing, plain
from helpers._support.positive import is_usual, meaning, positive_class
from helpers.multiclass import MOST_CLASSES

OPPOSITES = {"1": "0", "0": "1", "-1": "1", "true": "false", "false": "true", "yes": "no", "no": "yes"}
TOTALS = {"total", "totals", "grand total", "sum", "summe", "gesamt"}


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
    """A column as its few distinct spellings, and for each row which of them it has."""

    def __init__(self, column: Column) -> None:
        # Plain 0 and 1 are their own codes, which saves hashing a million of them.
        coded = column.dtype == np.int64 and (column.min(), column.max()) == (0, 1)
        try:
            read: tuple[np.ndarray, Any] = (column.to_numpy(), [0, 1]) if coded else column.factorize()
        except TypeError:
            raise ValueError(f"Column {column.name!r} holds lists or the like. Put one class in each cell.") from None
        self.column, (self.codes, values) = column, read
        # pandas gives a missing cell the code -1, which picks the last spelling.
        self.spellings = [*(normalize("NFC", text(plain(value))) for value in values[: MOST_CLASSES + 1]), ""]
        self.keys = list(map(key_of, self.spellings))
        fractions = [code for code, key in enumerate(self.keys) if is_fraction(key)]
        if fractions and (len(fractions) > 2 or np.isin(self.codes, fractions).mean() >= 0.5):
            cell = cell_at(column, (self.codes == fractions[0]).argmax(), str)
            raise ValueError(f"{cell}, which looks like a score, not a class. Name scores with {option('score')}.")
        self.tally = np.bincount(self.codes + 1)
        _check_count(len(values), f"Column {column.name!r} has")

    def among(self, keys: Collection[str | None]) -> np.ndarray:
        if self.sizes().keys().isdisjoint(keys):
            return np.zeros(len(self.codes), bool)
        return np.array([key in keys for key in self.keys]).take(self.codes)

    def sizes(self, rows: np.ndarray | None = None) -> Counter[str]:
        """How many of these rows each key has."""
        sizes: Counter[str] = Counter()
        tally = self.tally if rows is None else np.bincount(self.codes[rows] + 1)
        for key, size in zip(["", *self.keys], tally.tolist(), strict=False):
            sizes[key] += size
        return +sizes

    def name(self, key: str) -> str:
        return self.spellings[self.keys.index(key)]

    def rarest(self, keys: Iterable[str]) -> str:
        """Where the rarest of these classes is, since it may be a slip."""
        sizes = self.sizes()
        return self.first(min(reversed([*keys]), key=lambda key: sizes[key] or np.inf))

    def first(self, key: str) -> str:
        return cell_at(self.column, self.among({key}).argmax())


def _check_count(count: int, owner: str) -> None:
    if count > MOST_CLASSES:
        mend = "Check that the right columns are chosen, or group the rare classes."
        raise ValueError(f"{owner} {count:,} different values, over the limit of {MOST_CLASSES:,} classes. {mend}")


def stray_keys(columns: list[Labels], frame: Frame) -> set[str]:
    """What is no class: a draw of 0.5, the column names over again, or a single row such as one of totals."""
    actual, predicted, sizes = columns[0], columns[-1], columns[0].sizes()
    strays = {key for key in actual.keys + predicted.keys if is_fraction(key)}
    if (name := key_of(actual.column.name)) in sizes:
        row = frame.iloc[actual.among({name}).argmax()]
        if sum(fold(text(cell)) == fold(str(head)) for head, cell in row.items()) > 1:
            strays |= {name, key_of(predicted.column.name)}
    lone = {key for key, size in sizes.items() if size == 1} - GAPS
    rest = sizes.keys() - lone - strays - GAPS
    sums = (sum(number(key) * sizes[key] for key in rest), sum(sizes[key] for key in rest))
    for key in lone if len(lone) <= 3 and rest else ():
        beside = predicted.keys[predicted.codes[actual.among({key}).argmax()]]
        is_caption = not is_number(key) and is_number(beside) and beside not in sizes
        is_sum = number(key) in sums and number(key) >= len(sizes)
        is_odd = is_caption or is_sum or (is_usual(rest) and not 0 <= number(meaning(key)) <= 9)
        if key in TOTALS or (is_sum and is_usual(rest)) or (is_odd and len(frame) >= ENOUGH_ROWS):
            strays.add(key)
    return strays


def missing_keys(columns: list[Labels], positive: Any, frame: Frame) -> set[str]:
    """The spellings that stand for no class. 'NA' may be a gap or North America, so its company decides."""
    missing = GAPS | stray_keys(columns, frame)
    found = {key for labels in columns for key in labels.keys} - missing
    doubtful = found & MAYBE_GAPS - {key_of(positive) if positive is not None else ""}
    others, alone = found - doubtful, len(columns) == 1
    coded = {key for key in others if is_number(meaning(key))}
    if alone and is_usual(coded) and len(coded) == 2:
        return missing | (found - coded)
    if coded == others or (len(others) >= 2 and (alone or positive is not None)):
        return missing | doubtful
    if len(others) == 1 == len(doubtful):
        return missing
    # No common program writes a gap as "None", and a real class turns up in both columns.
    return missing | {key for key in doubtful - {"none"} if not all(key in labels.keys for labels in columns)}


def settle_case(columns: list[Labels], match_case: bool | None) -> None:
    """Keep 'A' and 'a' apart if told to, and ask if they may be two classes."""
    for key in sorted(set(columns[0].keys) - GAPS) if match_case is not False else ():
        spelt = {each for labels in columns for each in labels.spellings if each.casefold() == key}
        if len(spelt) > 1 and match_case:
            for labels in columns:
                labels.keys = [s if s in spelt else k for s, k in zip(labels.spellings, labels.keys, strict=True)]
        elif len(spelt) > 1 and not is_usual({key}) and _case_has_meaning(columns, key):
            cause = f"{listing(spelt)} differ only in letter case. Are they different classes?"
            raise NeedsChoice(cause, "match_case", [True, False])


def _case_has_meaning(columns: list[Labels], key: str) -> bool:
    """It may in a single letter, and where the predictions follow it more often than by chance, but not always."""
    if len(key) == 1 and key not in "ynmft":
        return bool((np.bincount(columns[0].codes[columns[0].among({key})]) > 1).sum() > 1)
    rows = np.flatnonzero(columns[0].among({key}) & columns[-1].among({key}))[:10_000]
    actual, predicted = (np.array(each.spellings)[each.codes[rows]] for each in (columns[0], columns[-1]))
    chance = sum((actual == each).mean() * (predicted == each).mean() for each in set(actual))
    by_luck = len(rows) * chance + LUCK * np.sqrt(len(rows) * chance * (1 - chance))
    return bool(by_luck < (actual == predicted).sum() < len(rows))


def find_classes(columns: list[Labels], missing: set[str]) -> dict[str, str]:
    """Each class's key and its first spelling. Columns that say the same as yes/no and as 1/0 are made to agree."""
    complete = ~np.logical_or.reduce([labels.among(missing) for labels in columns])
    # A footer with a gap beside it would otherwise be a class without a row.
    rows = complete if complete.any() and not complete.all() else None
    found = [labels.sizes(rows).keys() - missing for labels in columns]
    classes: dict[str, str] = {}
    usual = is_usual(set().union(*found))
    for labels, keys in zip(columns, found, strict=True):
        if not keys:
            raise ValueError(f"Column {labels.column.name!r} holds no classes. Fill it in, or choose another column.")
        for key in filter(keys.__contains__, labels.keys):
            classes.setdefault(meaning(key) if usual else key, labels.name(key))
        labels.keys = list(map(meaning, labels.keys)) if usual else labels.keys
    _check_count(len(classes), "The two columns have")
    actual, predicted = found[0], found[-1]
    two_only = len(actual) == 2 and (len(set(columns[-1].keys) - missing) == 2 or is_usual(actual))
    if len(classes) > 2 and (two_only or actual.isdisjoint(predicted)):
        cell = columns[1].first(next(key for key in columns[1].keys if key in predicted - actual))
        mend = f"Spell them alike, name this column with {option('score')}, or load with {option('predicted', False)}."
        raise ValueError(f"{cell}, but the actual classes are {listing(classes[key] for key in actual)}. {mend}")
    return classes


def choose_positive(classes: dict[str, str], positive: Any) -> tuple[str | None, tuple[str, str]]:
    """The positive class's key, if any case has it, and the names of the positive and the negative class."""
    named = None if positive is None else _value(text(positive) if text(positive) in classes else key_of(positive))
    if (found := positive_class([_value(key) for key in classes], named)) is None:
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
