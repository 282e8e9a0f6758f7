"""The predicted classes. One that is no actual class is a wrong answer, unless the class codes do not line up."""

from collections import Counter
from collections.abc import Mapping

import numpy as np

from beyond_accuracy.auditing.loading.actual_classes import key_of
from beyond_accuracy.auditing.loading.columns import Reading
from beyond_accuracy.auditing.loading.number_formats import GAPS
from beyond_accuracy.auditing.questions import NeedsChoice
from helpers.checks import listing

AS_WRITTEN = "as written"


def translate(reading: Reading, classes: dict[str, str]) -> None:
    """Respell the predicted classes as the user has said."""
    if (means := reading.given["predicted_means"]) not in (None, AS_WRITTEN):
        keys, predicted = {key_of(name): key for key, name in classes.items()}, reading.labels[-1]
        if len(reading.labels) == 1 or not isinstance(means, Mapping) or not {*map(key_of, means.values())} <= {*keys}:
            raise ValueError(f"{means!r} does not turn predicted codes into the classes {listing(classes.values())}.")
        meant = {key_of(code): name if name in classes else keys[key_of(name)] for code, name in means.items()}
        predicted.keys = [meant.get(key_of(a), b) for a, b in zip(predicted.spellings, predicted.keys, strict=True)]


def check_answers(reading: Reading, classes: dict[str, str]) -> None:
    """Ask if the predictions seem to be in another code."""
    (actual, predicted), sizes = reading.labels, reading.labels[1].sizes(reading.keep)
    invalid = [key for key, _ in sizes.most_common() if key not in classes and key not in GAPS]
    valid, written = (sum(sizes[key] for key in keys) for keys in (classes, invalid))
    code = _better_code(reading, classes, sizes, invalid)
    if code or written > valid or not valid:
        cause = f"Column {predicted.column.name!r} does not match the actual classes {listing(classes.values())}."
        cause += f" It holds {listing(predicted.name(key)[:40] for key in invalid[:4])}." * bool(written)
        cause += " It may use other codes. Check the translation that is offered against your model." * bool(code)
        labels = reading.alike(predicted) if written >= valid else {}
        others = [*reading.alike(actual), False] if written >= valid else []
        means = [code] * bool(code) + [AS_WRITTEN] * bool(valid)
        raise NeedsChoice(cause, label=labels, predicted_means=means, predicted=others)


def _better_code(reading: Reading, classes: dict[str, str], said: Counter[str], invalid: list[str]) -> dict[str, str]:
    """What each code must mean, if another match of codes to classes gives a clearly higher mean recall."""
    (actual, predicted), keys = reading.labels, [*classes]
    sizes = np.bincount(truth := actual.places(keys)[reading.keep].astype(int), minlength=len(keys)).clip(1)[:, None]
    # A value that is no class can only be the code of a class that is hardly ever predicted.
    codes = keys + invalid[: sum(said[key] < size / 10 for key, size in zip(keys, sizes.flat, strict=True))]
    cells = truth * (len(codes) + 1) + predicted.places(codes)[reading.keep] + 1
    recalls = np.bincount(cells, minlength=len(keys) * (len(codes) + 1)).reshape(len(keys), -1)[:, 1:] / sizes
    now, best = np.eye(*recalls.shape), np.zeros(recalls.shape)
    left = recalls + 1e-9 * now  # Of equals, the code as written is taken.
    for _ in keys:
        row, column = np.unravel_index(left.argmax(), left.shape)
        best[row, column], left[row], left[:, column] = 1, -1, -1
    gain, error = np.sum(recalls * (best - now)), np.sqrt(np.sum(recalls * abs(best - now) / sizes))
    is_clear = gain > 0.05 * len(keys) and (gain > 2 * error or best[:, len(keys) :].any())
    moved = np.argwhere(best > now) if is_clear else ()
    return dict(sorted((predicted.name(codes[at]), classes[keys[row]]) for row, at in moved if said[codes[at]]))
