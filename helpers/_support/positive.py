"""The one rule for which class is positive, in arrays and in files alike."""

from collections.abc import Collection
from numbers import Real
from typing import Any

SYNONYMS = {"true": "1", "yes": "1", "false": "0", "no": "0"}


def spelling(label: Any) -> str:
    """A label as bare text: '1' for 1, 1.0 and True, and 'fraud' for ' Fraud'."""
    return str(int(label)) if label in (-1, 0, 1) else " ".join(str(label).casefold().split())


def meaning(label: Any) -> str:
    return SYNONYMS.get(spelling(label), spelling(label))


def is_usual(labels: Collection[Any]) -> bool:
    """Whether the labels say for themselves which is positive: 0/1, -1/1, false/true or no/yes."""
    meanings = set(map(meaning, labels))
    return meanings <= {"0", "1"} or meanings <= {"-1", "1"}


def positive_class(labels: Collection[Any], named: Any) -> list[Any] | None:
    """Of one or two distinct labels, the positive one in a list, which is empty if every case is negative.

    None means that it cannot be told: no class was named where one must be, or the name fits none.

    >>> positive_class(["no", "Yes"], None), positive_class(["ok"], "fraud"), positive_class(["ok", "fraud"], None)
    (['Yes'], [], None)
    """
    if named is None and not (is_usual(labels) and len(set(map(meaning, labels))) == len(labels)):
        return None
    wanted = 1 if named is None else named
    # "yes" names 1 beside 0, but not beside 2, which is how R numbers a "yes".
    key = meaning if is_usual(labels) else spelling
    found = [label for label in labels if label == wanted] or [label for label in labels if key(label) == key(wanted)]
    if len(labels) == 2 or found:
        return found if len(found) == 1 else None
    # A sample may hold no positive at all, but the name must at least be of the labels' kind.
    both = [wanted, *labels]
    of_one_kind = is_usual(both) or any(all(isinstance(label, kind) for label in both) for kind in (str, Real))
    return [] if of_one_kind else None
