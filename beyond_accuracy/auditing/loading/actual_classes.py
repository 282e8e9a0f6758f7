"""The actual classes, and which of them is positive.

`columns` is always the column of actual classes, followed by that of predicted classes if there is one.
"""

from collections import Counter
from typing import Any

import numpy as np

from beyond_accuracy.auditing.loading.cell_text import MAYBE_MISSING, MISSING, text
from beyond_accuracy.auditing.loading.class_column import ClassColumn, is_fraction, key_of
from beyond_accuracy.auditing.loading.column_names import ENOUGH_ROWS
from beyond_accuracy.auditing.loading.number_formats import is_number
from beyond_accuracy.auditing.needs_choice import NeedsChoice
from helpers.checks import is_yes_or_no, listing, meaning, plain, positive_class

OPPOSITES = {"1": "0", "0": "1", "-1": "1", "true": "false", "false": "true", "yes": "no", "no": "yes"}


def find_classes(columns: list[ClassColumn], positive: Any) -> dict[str, str]:
    """Each actual class's key and its first spelling. Columns that say yes/no and 1/0 are made to agree."""
    actual = columns[0]
    sizes = actual.sizes()
    found = sizes.keys() - MISSING - _stray_keys(actual, columns[-1], sizes)
    found = _without_missing(found, columns, positive)
    if not found:
        raise ValueError(f"Column {actual.column.name!r} holds no classes. Fill it in, or choose another column.")
    if is_yes_or_no(found):
        for column in columns:
            column.keys = [meaning(key) for key in column.keys]
    found |= {meaning(key) for key in found}
    classes = {key: actual.name(key) for key in actual.keys if key in found}

    # A sample may hold one class only, and then the predictions name the other.
    if len(classes) == 1 and len(columns) == 2:
        predicted = columns[1]
        for key, _ in predicted.sizes().most_common():
            is_new = key not in classes and key not in MISSING | MAYBE_MISSING
            if is_new and is_yes_or_no({key, *classes}) == is_yes_or_no(classes):
                classes[key] = predicted.name(key)
                break
    return classes


def _stray_keys(actual: ClassColumn, predicted: ClassColumn, sizes: Counter[str]) -> set[str]:
    """A few rare labels, unlike the others, are not classes: a total, a repeated header, a footnote or a draw."""
    strays = {key for key in sizes if is_fraction(key) or key == "total"}
    if sizes.total() < ENOUGH_ROWS:
        return strays
    rare = {key for key in sizes.keys() - MISSING if sizes[key] <= 3}
    common = sizes.keys() - rare - MISSING
    if len(rare) > 3 or len(common) < 2:
        return strays
    common_are_numbers = all(is_number(key) for key in common)
    for key in rare:
        is_like_the_rest = is_number(key) == common_are_numbers and (key.isdigit() or not is_yes_or_no(common))
        predictions = predicted.sizes(actual.has(key)).keys()
        has_no_valid_prediction = predictions.isdisjoint(common | {key})
        is_third_class_beside_scores = predicted is actual and len(common) == 2
        if not is_like_the_rest or has_no_valid_prediction or is_third_class_beside_scores:
            strays.add(key)
    return strays


def _without_missing(keys: set[str], columns: list[ClassColumn], positive: Any) -> set[str]:
    """Decide whether labels such as 'NA' and 'None' are missing values or classes."""
    doubtful = MAYBE_MISSING if positive is None else MAYBE_MISSING - {key_of(positive)}
    certain = keys - doubtful
    if all(is_number(meaning(key)) for key in certain):
        return certain
    if len(certain) == 1:  # Of two words, one may be 'NA'.
        return keys
    if len(columns) == 2:
        # No common program writes a missing word as 'None' or '-', so these are classes if they are also predicted.
        return certain | (keys & {"none", "-"} & set(columns[1].keys))
    return certain


def resolve_letter_case(columns: list[ClassColumn], match_case: bool | None) -> None:
    """Keep 'A' and 'a' apart if told to, and ask if they may be two classes."""
    if match_case is False:
        return
    for key in sorted(set(columns[0].keys) - MISSING):
        variants = {each for column in columns for each in column.spellings if each.casefold() == key}
        if len(variants) < 2:
            continue
        if match_case:
            for column in columns:
                for index, spelling in enumerate(column.spellings):
                    if spelling in variants:
                        column.keys[index] = spelling
        elif not is_yes_or_no({key}) and _case_has_meaning(columns[0], columns[-1], key):
            raise NeedsChoice(f"Are {listing(variants)} different classes?", match_case=[True, False])


def _case_has_meaning(actual: ClassColumn, predicted: ClassColumn, key: str) -> bool:
    """It may in a single letter, and where the predictions follow it more often than at random, but not always."""
    rows = np.flatnonzero(actual.has(key) & predicted.has(key))[:10_000]
    actual_spellings = np.array(actual.spellings, object)[actual.codes[rows]]
    predicted_spellings = np.array(predicted.spellings, object)[predicted.codes[rows]]
    variants = set(actual_spellings)
    if len(key) == 1 and key not in "ynmft" and len(variants) > 1:  # Not yes, no, male, female, true or false.
        return True
    matches = np.sum(actual_spellings == predicted_spellings)
    at_random = sum(np.sum(actual_spellings == each) * np.mean(predicted_spellings == each) for each in variants)
    return bool(at_random + 1.75 * np.sqrt(len(rows)) < matches < len(rows))


def choose_positive(classes: dict[str, str], positive: Any) -> tuple[int, tuple[str, str]]:
    """The positive class's index, past the end if no case has it, and the names of the positive and negative class."""
    wanted = None
    if positive is not None:
        wanted = _as_label(text(positive) if text(positive) in classes else key_of(positive))
    found = positive_class([_as_label(key) for key in classes], wanted)
    if found is None:
        cause = "Which class is positive?" if positive is None else f"There is no class {plain(positive)!r}."
        raise NeedsChoice(cause, positive=sorted(classes.values()))

    if not found:  # Every case is negative.
        negative_name = next(iter(classes.values()))
        positive_name = OPPOSITES[key_of(negative_name)] if positive is None else text(plain(positive))
        return len(classes), (positive_name, negative_name)
    positive_key = str(found[0])
    positive_name = classes[positive_key]
    negative_name = next((name for key, name in classes.items() if key != positive_key), "")
    if not negative_name:
        negative_name = OPPOSITES.get(key_of(positive_name), f"not {positive_name}")
    return list(classes).index(positive_key), (positive_name, negative_name)


def _as_label(key: str) -> int | str:
    """A file holds only text, but `positive_class` treats numbers and words differently."""
    return int(key) if key.removeprefix("-").isdecimal() else key
