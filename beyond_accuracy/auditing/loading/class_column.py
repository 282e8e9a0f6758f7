"""A column of classes, in which one class may be spelled in several ways."""

from collections import Counter
from typing import Any
from unicodedata import normalize

import numpy as np

from beyond_accuracy.auditing.loading.cell_text import Column, describe_cell, factorized, text
from beyond_accuracy.auditing.loading.column_names import SAMPLE_ROWS, fold
from beyond_accuracy.auditing.loading.number_formats import is_number, number
from helpers.checks import plain
from helpers.multiclass import MOST_CLASSES


def key_of(label: Any) -> str:
    """The same for every spelling of a class: ' Fraud' and 'fraud', or 1, '1.0' and '1,00'."""
    key = fold(text(plain(label)))
    if not is_number(key):
        return key
    whole, _, decimals = key.replace(",", ".").partition(".")
    if not decimals.strip("0") and whole.lstrip("+-−").isdigit():
        return str(int(whole.replace("−", "-")))
    if "e" in key and number(key).is_integer():
        return text(number(key))
    return key


def is_fraction(cell: str) -> bool:
    """Whether it is a number, but not a whole one."""
    return is_number(cell) and not key_of(cell).lstrip("-").isdigit()


def how_to_flatten(name: object) -> str:
    return (
        f"{name!r} is nested. Take one part with pandas, as in table['prediction'] = table[{name!r}].str[0], "
        "or .str['key']."
    )


class ClassColumn:
    """A column as its distinct `spellings`, the `keys` of their classes, and `codes` that index both for each row."""

    def __init__(self, column: Column, max_classes: float = MOST_CLASSES) -> None:
        first_cells = [text(cell) for cell in column.head(SAMPLE_ROWS)]
        fractions = set(filter(is_fraction, set(first_cells)))
        are_fractions = [cell in fractions for cell in first_cells]
        if 2 * sum(are_fractions) >= len(are_fractions):
            cell = describe_cell(column, are_fractions.index(True), str)
            raise ValueError(f"{cell}, which looks like a score, not a class.")
        if isinstance(column.iloc[0], list | dict | np.ndarray):
            raise ValueError(how_to_flatten(column.name))
        self.column = column
        self.codes, values = factorized(column)
        if len(values) > max_classes:
            raise ValueError(
                f"Column {column.name!r} is over the limit of {max_classes:,} classes. Group the rare ones."
            )
        self.spellings = [normalize("NFC", text(plain(value))) for value in values]
        self.spellings.append("")  # pandas gives a missing cell the code -1, which picks the last spelling.
        self.keys = [key_of(spelling) for spelling in self.spellings]

    def indices(self, keys: list[str]) -> np.ndarray:
        """For each row, the index of its key among these, or -1."""
        index_of = {key: index for index, key in enumerate(keys)}
        return np.array([index_of.get(key, -1) for key in self.keys], np.int16).take(self.codes)

    def has(self, key: str) -> np.ndarray:
        """True for each row of this class."""
        return self.indices([key]) == 0

    def sizes(self, rows: np.ndarray | slice = slice(None)) -> Counter[str]:
        """How many of these rows each key has. Keys with none are left out."""
        counts = np.bincount(self.codes[rows] + 1).tolist()
        sizes: Counter[str] = Counter()
        for key, count in zip(["", *self.keys], counts, strict=False):
            if count:
                sizes[key] += count
        return sizes

    def name(self, key: str) -> str:
        """The first spelling of this class."""
        return self.spellings[self.keys.index(key)]
