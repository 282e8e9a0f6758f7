"""The predicted classes. One that is not an actual class is a wrong answer, unless the class codes do not match."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np

from beyond_accuracy.auditing.loading.cell_text import MISSING
from beyond_accuracy.auditing.loading.class_column import key_of
from beyond_accuracy.auditing.loading.reading import Reading
from beyond_accuracy.auditing.needs_choice import NeedsChoice
from helpers.checks import listing

AS_WRITTEN = "as written"


def translate_codes(reading: Reading, classes: dict[str, str]) -> None:
    """Apply the user's `predicted_means`, which maps predicted codes to actual classes."""
    mapping = reading.options["predicted_means"]
    if mapping in (None, AS_WRITTEN):
        return
    class_keys = {key_of(name): key for key, name in classes.items()}
    is_valid = isinstance(mapping, Mapping) and all(key_of(name) in class_keys for name in mapping.values())
    if not reading.has_predicted or not is_valid:
        raise ValueError(f"{mapping!r} does not turn predicted codes into the classes {listing(classes.values())}.")
    new_keys = {key_of(code): name if name in classes else class_keys[key_of(name)] for code, name in mapping.items()}
    predicted = reading.class_columns[1]
    for index, spelling in enumerate(predicted.spellings):
        if key_of(spelling) in new_keys:
            predicted.keys[index] = new_keys[key_of(spelling)]


def check_codes(reading: Reading, classes: dict[str, str]) -> None:
    """Ask if the predictions seem to use other codes than the actual classes."""
    actual, predicted = reading.class_columns
    sizes = predicted.sizes(reading.kept_rows)
    invalid_keys = [key for key, _ in sizes.most_common() if key not in classes and key not in MISSING]
    valid_rows = sum(sizes[key] for key in classes)
    invalid_rows = sum(sizes[key] for key in invalid_keys)
    translation = _better_translation(reading, classes, sizes, invalid_keys)
    if not translation and valid_rows > 0 and valid_rows >= invalid_rows:
        return

    cause = f"Column {predicted.column.name!r} does not match the actual classes {listing(classes.values())}."
    meanings: list[Any] = []
    if invalid_rows:
        cause += f" It holds {listing(predicted.name(key)[:40] for key in invalid_keys[:4])}."
    if translation:
        cause += " It may use other codes. Check the translation that is offered against your model."
        meanings.append(translation)
    if valid_rows:
        meanings.append(AS_WRITTEN)
    if invalid_rows < valid_rows:
        raise NeedsChoice(cause, predicted_means=meanings)
    raise NeedsChoice(
        cause,
        label=reading.columns_like(predicted),
        predicted_means=meanings,
        predicted=[*reading.columns_like(actual), False],
    )


def _better_translation(
    reading: Reading, classes: dict[str, str], predicted_sizes: Counter[str], invalid_keys: list[str]
) -> dict[str, str]:
    """What each code must mean, if another matching of codes to classes gives a clearly higher mean recall."""
    actual, predicted = reading.class_columns
    keys = list(classes)
    actual_indices = actual.indices(keys)[reading.kept_rows].astype(int)
    class_sizes = np.bincount(actual_indices, minlength=len(keys)).clip(1)
    # A value that is not a class can only be the code of a class that is hardly ever predicted.
    rarely_predicted = sum(predicted_sizes[key] < size / 10 for key, size in zip(keys, class_sizes, strict=True))
    codes = keys + invalid_keys[:rarely_predicted]

    # A confusion matrix with a row for each class. Its first column counts the predictions that are none of the codes.
    width = len(codes) + 1
    cells = actual_indices * width + predicted.indices(codes)[reading.kept_rows] + 1
    counts = np.bincount(cells, minlength=len(keys) * width).reshape(len(keys), width)
    recalls = counts[:, 1:] / class_sizes[:, None]

    as_written = np.eye(*recalls.shape)
    best = _greedy_matching(recalls + 1e-9 * as_written)  # Of equals, the code as written is taken.
    gain = np.sum(recalls * (best - as_written))
    standard_error = np.sqrt(np.sum(recalls * abs(best - as_written) / class_sizes[:, None]))
    uses_invalid_code = best[:, len(keys) :].any()
    is_clear = gain > 0.05 * len(keys) and (gain > 2 * standard_error or uses_invalid_code)
    if not is_clear:
        return {}
    pairs = []
    for row, column in np.argwhere(best > as_written):
        if predicted_sizes[codes[column]]:
            pairs.append((predicted.name(codes[column]), classes[keys[row]]))
    return dict(sorted(pairs))


def _greedy_matching(values: np.ndarray) -> np.ndarray:
    """A 1 in each row, and at most one in each column, placed on the largest values first."""
    remaining = values.copy()
    matching = np.zeros(values.shape)
    for _ in range(len(values)):
        row, column = np.unravel_index(remaining.argmax(), remaining.shape)
        matching[row, column] = 1
        remaining[row, :] = -1
        remaining[:, column] = -1
    return matching
