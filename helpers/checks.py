"""Input checks. Each `as_` function returns a clean value, or raises a ValueError that says what to change.

NumPy's `dtype.kind` is one letter: b for Booleans, i and u for integers, f for floats, m and M for times,
S, U and T for text, and O for any Python objects.
"""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence, Set
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike


def as_column(values: ArrayLike, name: str) -> np.ndarray:
    """One value for each case, none of them missing."""
    if isinstance(values, str | bytes | Set | Mapping) or not hasattr(values, "__len__"):
        found = "None" if values is None else f"a {type(values).__name__}"
        raise ValueError(f"`{name}` is {found}. Pass a list or an array with one value for each case.")
    try:
        column = _as_array(values)
    except ValueError:
        raise ValueError(f"`{name}` has rows of different lengths. Pass one value for each case.") from None
    if column.ndim == 2 and column.shape[1] == 1:
        column = column[:, 0]
    if column.ndim != 1:
        raise ValueError(
            f"`{name}` has the shape {column.shape}, but needs one value for each case. "
            "If it has a column for each class, pass the positive class's column, such as values[:, 1]."
        )
    if len(column) == 0:
        raise ValueError(f"`{name}` is empty. Pass at least one case.")
    if column.dtype.kind == "T":
        column = column.astype(object)
    missing = is_missing(column)
    if np.ma.isMaskedArray(values):
        missing = missing | np.ma.getmaskarray(values).ravel()
    if missing.any():
        raise ValueError(
            f"`{name}` has a missing value at index {missing.argmax()} ({missing.sum():,} in all). "
            "Fill it in, or remove that case from every input."
        )
    return column


def _as_array(values: Any) -> np.ndarray:
    """Like np.asarray, but text and huge integers stay Python objects.

    NumPy would pad every text to the length of the longest, and would round the integers.
    """
    if not isinstance(values, Sequence):
        return np.asarray(values)
    if _holds_text(values):
        column = np.asarray(values, dtype=object)
        if {list, tuple, np.ndarray} & set(map(type, column.flat)):
            raise ValueError("The rows differ in length.")
        return column
    column = np.asarray(values)
    may_be_rounded = column.dtype.kind == "f" and (abs(column) >= 2.0**53).any()
    return np.asarray(values, dtype=object) if may_be_rounded or column.dtype.kind in "US" else column


def _holds_text(values: Sequence[Any]) -> bool:
    kinds = set(map(type, values))
    if kinds and kinds <= {list, tuple}:
        return _holds_text([cell for row in values for cell in row])
    return any(issubclass(kind, str | bytes) for kind in kinds)


def is_missing(column: np.ndarray) -> np.ndarray:
    if column.dtype.kind in "fmM":
        return np.isnan(column)
    if column.dtype.kind == "O":
        # pandas.NA refuses to be compared, and is known by name so that pandas need not be imported.
        return np.array([item is None or type(item).__name__ == "NAType" or item != item for item in column])
    return np.zeros(1, dtype=bool)  # No other kind can be missing. NumPy broadcasts this one False to any length.


def same_length(**columns: np.ndarray) -> None:
    lengths = {name: len(column) for name, column in columns.items()}
    if len(set(lengths.values())) > 1:
        found = " and ".join(f"`{name}` has {length:,}" for name, length in lengths.items())
        raise ValueError(f"The inputs differ in length: {found}. They need one value each for every case.")


def labels_in(column: np.ndarray, name: str) -> list[Any]:
    """The distinct labels of a column, as plain Python values."""
    if column.dtype.kind in "biuf":
        low, high = column.min(), column.max()
        neighbours = column.dtype.kind != "f" and int(high) - int(low) <= 1
        two_at_most = neighbours or ((column == low) | (column == high)).all()
        labels = sorted({low.item(), high.item()}) if two_at_most else np.unique(column).tolist()
    else:
        labels = [plain(label) for label in dict.fromkeys(column.tolist())]
    for label in labels:
        if isinstance(label, float) and not label.is_integer():
            raise ValueError(
                f"`{name}` holds {label:g} at index {(column == label).argmax()}, which looks like a score, "
                "not a label. The arguments may be swapped, or the scores need a threshold: scores >= 0.5."
            )
    return labels


def plain(value: Any) -> Any:
    """A NumPy scalar as a Python value."""
    return value.item() if isinstance(value, np.generic) else value


def listing(labels: Iterable[Any], limit: int = 12) -> str:
    shown = sorted(map(repr, labels))
    return ", ".join(shown[:limit]) + (f" and {len(shown) - limit:,} more" if len(shown) > limit else "")


def as_positives(positive: Any, **inputs: ArrayLike) -> list[np.ndarray]:
    """Each input as an array that is True for the positive class."""
    columns = {name: as_column(values, name) for name, values in inputs.items()}
    same_length(**columns)
    labels = list(dict.fromkeys(label for name, column in columns.items() for label in labels_in(column, name)))
    if len(labels) > 2:
        name = next(name for name, column in columns.items() if _where(column, labels[2]).any())
        index = _where(columns[name], labels[2]).argmax()
        raise ValueError(
            f"Expected two classes, but found {listing(labels)} ({labels[2]!r} is at index {index} of "
            f"`{name}`). Spell each class one way throughout, or use MulticlassMatrix for more than two."
        )
    found = positive_class(labels, plain(positive))
    if found is None and positive is None:
        raise ValueError(
            f"Which class is positive? The labels are {listing(labels)}. Name it, as in positive={labels[0]!r}."
        )
    if found is None:
        raise ValueError(f"positive={plain(positive)!r} is not among the labels, {listing(labels)}. Name one of them.")
    return [_where(column, found[0]) if found else np.zeros(len(column), bool) for column in columns.values()]


def _where(column: np.ndarray, label: Any) -> np.ndarray:
    if column.dtype == bool and label == 1:
        return column
    return np.asarray(column == label)


def as_numbers(values: ArrayLike, name: str) -> np.ndarray:
    """Finite numbers, in a type that keeps every two different values apart."""
    column = as_column(values, name)
    if column.dtype.kind not in "biuf":
        numbers = [plain(value) for value in column]
        for index, value in enumerate(numbers):
            if column.dtype.kind != "O" or not isinstance(value, Real | Decimal):
                raise ValueError(
                    f"`{name}` holds {value!r} at index {index}, which is not a number. "
                    "Convert text to numbers first, and check that the arguments are not swapped."
                )
        huge = any(isinstance(value, int) and abs(value) > 2**53 for value in numbers)
        column = np.array(numbers, dtype=object if huge else float)
    elif column.dtype.kind != "f":
        huge = max(int(column.max()), -int(column.min())) > 2**53
        column = column.astype(object if huge else float)
    infinite = abs(column) == math.inf if column.dtype == object else np.isinf(column)
    if infinite.any():
        raise ValueError(f"`{name}` is infinite at index {infinite.argmax()}. Replace it with a finite number.")
    return column


def as_cases(actual: ArrayLike, scores: ArrayLike, positive: Any) -> tuple[np.ndarray, np.ndarray]:
    """Whether each case is positive, and its score."""
    (is_positive,), numbers = as_positives(positive, actual=actual), as_numbers(scores, "scores")
    same_length(actual=is_positive, scores=numbers)
    return is_positive, numbers


def as_costs(cost: ArrayLike, name: str, actual: np.ndarray) -> np.ndarray:
    """A cost for each case."""
    is_one = isinstance(cost, str) or (not isinstance(cost, Sequence) and np.ndim(cost) == 0)
    costs = as_numbers(np.ravel(cost), name).repeat(len(actual)) if is_one else as_numbers(cost, name)
    same_length(actual=actual, **{name: costs})
    if (costs < 0).any():
        raise ValueError(f"`{name}` is negative at index {(costs < 0).argmax()}. A cost is 0 or more.")
    return costs.astype(float)


def as_threshold(value: Any) -> float:
    if not isinstance(value, Real) or value != value:
        raise ValueError(f"The threshold is {plain(value)!r}, but it must be one number, such as 0.5.")
    return plain(value)


def as_count(value: Any, name: str) -> int:
    if type(value) is int and value >= 0:  # An explorer makes thousands of matrices, and the full check is slow.
        return value
    whole = isinstance(value, Integral) or (isinstance(value, Real) and float(value).is_integer())
    if not whole or isinstance(value, bool) or value < 0:
        raise ValueError(f"`{name}` is {plain(value)!r}, but a count is a whole number, 0 or more.")
    return int(value)


def as_amount(value: Any, name: str) -> float:
    if not isinstance(value, Real | Decimal) or not 0 <= float(value) < math.inf:
        raise ValueError(f"`{name}` is {plain(value)!r}, but it must be one finite number, 0 or more.")
    return float(value)


def as_fraction(value: Any, name: str) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) <= 1:
        raise ValueError(f"`{name}` is {plain(value)!r}, but it must lie between 0 and 1. Write 90% as 0.9.")
    return float(value)


def as_confidence(value: Any) -> float:
    if as_fraction(value, "confidence") in (0, 1):
        raise ValueError("`confidence` must be above 0 and below 1, such as 0.95.")
    return float(value)


# The rest of this file is the rule for which class is positive. The file loader uses it too.
SYNONYMS = {"true": "1", "yes": "1", "false": "0", "no": "0"}


def spelling(label: Any) -> str:
    """A label as bare text: '1' for 1, 1.0 and True, and 'fraud' for ' Fraud'."""
    return str(int(label)) if label in (-1, 0, 1) else " ".join(str(label).casefold().split())


def meaning(label: Any) -> str:
    """The same, but with '1' for true and yes, and '0' for false and no."""
    return SYNONYMS.get(spelling(label), spelling(label))


def is_yes_or_no(labels: Collection[Any]) -> bool:
    """Whether the labels follow a convention that says which is positive: 0/1, -1/1, false/true or no/yes."""
    meanings = set(map(meaning, labels))
    return meanings <= {"0", "1"} or meanings <= {"-1", "1"}


def positive_class(labels: Collection[Any], named: Any) -> list[Any] | None:
    """Which of one or two distinct labels is positive. There are three possible results:

    - `[label]`: this one.
    - `[]`: none, because every case is negative.
    - `None`: unknown, because no class was named where one must be, or the name fits no label.

    >>> positive_class(["no", "Yes"], None), positive_class(["ok"], "fraud"), positive_class(["ok", "fraud"], None)
    (['Yes'], [], None)
    """
    if named is None and not (is_yes_or_no(labels) and len(set(map(meaning, labels))) == len(labels)):
        return None
    wanted = 1 if named is None else named
    # With the labels 0 and 1, "yes" means 1. With the labels 1 and 2 it does not: R uses 1 for no and 2 for yes.
    key = meaning if is_yes_or_no(labels) else spelling
    found = [label for label in labels if label == wanted] or [label for label in labels if key(label) == key(wanted)]
    if len(labels) == 2 or found:
        return found if len(found) == 1 else None
    # A sample may hold no positive at all, but the name must at least be of the labels' kind.
    both = [wanted, *labels]
    of_one_kind = is_yes_or_no(both) or any(all(isinstance(label, kind) for label in both) for kind in (str, Real))
    return [] if of_one_kind else None
