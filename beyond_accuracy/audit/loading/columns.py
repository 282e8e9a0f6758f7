"""Which column holds the labels, which the scores, and which the hard predictions."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from beyond_accuracy.audit.loading.cells import numbers, text
from beyond_accuracy.audit.loading.classes import is_fraction, key_of
from beyond_accuracy.audit.loading.names import fold, role, subject
from beyond_accuracy.audit.loading.refusals import NeedsChoice
from beyond_accuracy.audit.loading.table import Table, blank
from helpers._support.positive import meaning

HOLDS = {"label": "the actual classes", "score": "the scores", "predicted": "the predicted classes"}


def named(table: Table, given: dict[str, Any]) -> dict[str, str]:
    """The columns that the user named, whatever the letter case."""
    chosen: dict[str, str] = {}
    for argument, name in given.items():
        free = [column for column in table.column_names if column not in chosen.values()]
        if not isinstance(name, str | int):
            raise NeedsChoice(f"`{argument}` is a {type(name).__name__}, not the name of a column.", argument, free)
        found = [name] if name in table.column_names else [c for c in table.column_names if fold(c) == fold(str(name))]
        if len(found) != 1:
            raise NeedsChoice(f"{table.name} has no column called {name!r}.", argument, found or free)
        if found[0] not in free:
            raise NeedsChoice(f"Column {found[0]!r} cannot hold two things at once.", argument, free)
        chosen[argument] = str(found[0])
    return chosen


def only(argument: str, candidates: Sequence[str]) -> str:
    if len(candidates) > 1:
        raise NeedsChoice(f"Several columns could hold {HOLDS[argument]}.", argument, candidates)
    return candidates[0]


def _has_fractions(cells: np.ndarray) -> bool:
    if cells.dtype.kind in "biuf":
        return cells.dtype.kind == "f" and bool((cells != np.floor(cells)).any())
    return any(map(is_fraction, set(map(text, cells))))


def recognise(table: Table, free: Sequence[str]) -> dict[str, list[str]]:
    """The columns whose names suit each argument. A 'prediction' is a score if it has fractions."""
    found: dict[str, list[str]] = {argument: [] for argument in HOLDS}
    for name in free:
        kind = role(name)
        if kind == "prediction":
            kind = "score" if _has_fractions(table.frame[name].dropna().to_numpy()) else "predicted"
        if kind:
            found[kind].append(name)
    # An empty column is no rival to one that has values.
    if len(outputs := found["score"] + found["predicted"]) > 1:
        filled = [name for name in outputs if not blank(table.frame[name]).all()] or outputs
        for kind in ("score", "predicted"):
            found[kind] = [name for name in found[kind] if name in filled]
    return found


def choose_score(table: Table, candidates: list[str], free: Sequence[str], classes: tuple[str, str]) -> str | None:
    """The one column of scores. Where each class has a column of probabilities, the positive class's."""

    def about(name: str, label: str) -> bool:
        return bool(subject(name)) and meaning(subject(name)) == meaning(subject(key_of(label)))

    ours, theirs = ([name for name in free if about(name, label)] for label in classes)
    if len(ours) == len(theirs) == 1 and set(candidates) <= {*ours, *theirs}:
        total = sum(numbers(table.frame[name], table.marks).astype(float) for name in ours + theirs)
        if np.isfinite(total).any() and not (abs(total - np.float64(1)) > 0.02).any():
            return ours[0]
    if len(candidates) == 1 and candidates[0] in theirs:
        cause = f"Column {candidates[0]!r} seems to score {classes[1]!r}, but the positive class is {classes[0]!r}."
        raise NeedsChoice(cause, "score", free)
    return only("score", candidates) if candidates else None
