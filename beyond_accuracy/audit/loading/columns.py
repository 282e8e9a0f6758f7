"""Which column holds the labels, which the scores, and which the hard predictions."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from beyond_accuracy.audit.loading.cells import Column, numbers, texts
from beyond_accuracy.audit.loading.classes import Labels, is_fraction, key_of
from beyond_accuracy.audit.loading.names import fold, may_be_feature, may_be_label, role, subject, words
from beyond_accuracy.audit.loading.refusals import ENOUGH_ROWS, NeedsChoice
from beyond_accuracy.audit.loading.table import Table, blank
from beyond_accuracy.audit.options import option
from helpers._support.inputs import listing
from helpers._support.positive import meaning

HOLDS = {"label": "the actual classes", "score": "the scores", "predicted": "the predicted classes"}


class Reading:
    """The columns that the user has `given`, those `found` by their names, and those `chosen` so far."""

    def __init__(self, table: Table, given: dict[str, Any]) -> None:
        self.table, self.frame, self.given = table, table.frame, given
        self.step = len(self.frame) // 2000 + 1
        self.sample = self.frame.iloc[:: self.step]
        self.chosen: dict[str, str] = {}
        self.notes: list[str] = []
        self.labels: list[Labels] = []  # The actual classes, and the predicted ones if there are any.
        self.missing: set[str] = set()
        for argument, name in given.items():
            if name is not None and name is not False:
                self.chosen[argument] = self._named(argument, name)
        # An empty column is no rival to one that has values.
        outputs = [name for name in self.free if role(name) in ("score", "prediction")]
        outputs = [name for name in outputs if not blank(self.frame[name]).all()] or outputs
        scores = [name for name in outputs if role(name) == "score" or self.has_fractions(name)]
        labels = [name for name in self.free if role(name) == "label"]
        prefixed = (name for name in self.free if not role(name) and may_be_label(name))
        labels = labels or [name for name in prefixed if not self.has_fractions(name)]
        self.found = {"label": labels, "score": scores, "predicted": [name for name in outputs if name not in scores]}

    def _named(self, argument: str, name: Any) -> str:
        if not isinstance(name, str | int):
            raise NeedsChoice(f"A {type(name).__name__} is not the name of a column.", argument, self.free)
        found = [name] if name in self.frame else [each for each in self.frame if fold(str(each)) == fold(str(name))]
        if not found and (entries := [each for each in self.free if each.startswith(f"{name}[")]):
            raise NeedsChoice(f"Column {name!r} holds several numbers in each cell.", argument, entries)
        if len(found) != 1:
            raise NeedsChoice(f"{self.table.name} has no column called {name!r}.", argument, self.free)
        if found[0] not in self.free:
            raise NeedsChoice(f"Column {found[0]!r} cannot hold two things at once.", argument, self.free)
        return str(found[0])

    @property
    def free(self) -> list[str]:
        return [name for name in self.table.column_names if name not in self.chosen.values()]

    def has_fractions(self, name: str) -> bool:
        """Beyond a single one in a long column, which may be a mean."""
        column = self.frame[name].dropna()
        numeric = column.dtype.kind in "biuf"
        fractions = (column != column.round()).sum() if numeric else sum(map(is_fraction, texts(self.sample[name])))
        return fractions > (len(column) >= ENOUGH_ROWS)

    def numbers(self, *names: str) -> np.ndarray:
        """One row for each of these columns."""
        return np.array([numbers(self.frame[name], self.table.marks) for name in names], float)

    def take(self, argument: str, candidates: Sequence[str] = ()) -> Column:
        """The column that was named, or else the one candidate."""
        if argument not in self.chosen:
            if not self.free:
                raise ValueError(f"{self.table.name} has no column left for {HOLDS[argument]}. Add one.")
            if len(candidates) > 1:
                raise NeedsChoice(f"Several columns could hold {HOLDS[argument]}.", argument, candidates)
            if not candidates:
                hint = f" (Name hard predictions with {option('predicted')}.)" * (argument == "score")
                raise NeedsChoice(f"No column has a usual name for {HOLDS[argument]}.{hint}", argument, self.free)
            self.chosen[argument] = candidates[0]
        return self.frame[self.chosen[argument]]

    def doubt(self, cause: str, argument: str, candidates: Sequence[str]) -> None:
        """Ask, unless the user has answered already by naming the column."""
        if self.given[argument] is None:
            raise NeedsChoice(cause, argument, candidates)
        self.notes.append(f"Warning: {cause}")

    def families(self, classes: Sequence[str]) -> list[list[str]]:
        """Sets of columns, one for each class in turn, whose names differ only by the class: P(cat), P(dog)."""
        names = {_phrase(name): name for name in self.free}
        first, *_ = spelt = [_phrase(key_of(each)) for each in classes]
        sets = [[names.get(name.replace(first, each, 1), "") for each in spelt] for name in names if first in name]
        return [family for family in sets if all(family) and len(set(family)) == len(classes)]

    def adds_up(self, names: Sequence[str]) -> bool:
        totals = self.numbers(*names).sum(axis=0)
        return bool((abs(totals - 1) <= 0.02).sum() > 0.95 * np.isfinite(totals).sum())

    def score_candidates(self, classes: tuple[str, str]) -> list[str]:
        """Where each class has a column of probabilities, the positive class's."""
        found, families = self.found["score"], self.families(classes)
        pairs = [pair for pair in families if self.has_fractions(pair[0]) and self.adds_up(pair)]
        others = [name for name in found if not any(name in family for family in families)]
        if pairs and all(map(may_be_feature, others)):
            return [pair[0] for pair in pairs] + others
        if len(found) == 1 and (about := subject(found[0].split("=")[-1])) and _phrase(about) == _phrase(classes[1]):
            cause = f"Column {found[0]!r} seems to score {classes[1]!r}, but the positive class is {classes[0]!r}."
            raise NeedsChoice(cause, "score", self.free)
        return found

    def largest(self, actual: Labels, classes: list[str]) -> "Column | None":
        """Predicted classes from one column for each class: the class whose column is largest."""
        outputs = self.found["score"] + self.found["predicted"]
        named = [each for each in self.families(classes) if each[0] in outputs or not may_be_label(each[0])]
        named = [each for each in named if each[0] in self.found["score"] or self.adds_up(each)]
        family = named[0] if len(named) == 1 else [name for name in self.free if name in outputs]
        # Scores or hard predictions from several models also come as several columns.
        is_output = len(family) > 1 and (named or "[" in family[0] or self.adds_up(family))
        if not is_output or not set(self.found["predicted"]) <= set(family):
            return None
        # With two classes, anything finer than one-hot is a score.
        if len(classes) <= 2 and (not named or any(map(self.has_fractions, family))):
            return None
        # The model may know a class that these rows lack.
        if (spare := [name for name in outputs if name not in family]) and self.adds_up(family + spare):
            family, classes = family + spare, classes + spare
        values = self.numbers(*family)
        best = values.argmax(axis=0)
        if len(named) != 1 and not _fits_in_order([best[actual.among({key_of(c)})] for c in classes], len(family)):
            mend = f"Keep one for each, named as in 'prob_{classes[0]}', or add a column of predicted classes."
            rarest = actual.rarest(map(key_of, classes))
            raise ValueError(
                f"{listing(family)} cannot be matched to the classes {listing(classes)} ({rarest}). {mend}"
            )
        pairs = listing(f"{name}: {each}" for name, each in zip(family, classes, strict=True))
        self.notes.append(f"Predicted the class whose column is largest ({pairs}).")
        column = type(actual.column)(np.array(classes, object)[best], self.frame.index, name=family[0])
        return column.where(np.isfinite(values).all(axis=0) & values.any(axis=0))


def _fits_in_order(winners: list[np.ndarray], width: int) -> bool:
    """Whether the columns can be the classes in turn: swapping any two would get fewer cases right."""
    wins = np.array([np.bincount(each, minlength=width) for each in winners])
    return len(wins) == width and bool((wins + wins.T <= np.add.outer(wins.diagonal(), wins.diagonal())).all())


def _phrase(name: str) -> str:
    return f" {' '.join(map(meaning, words(name)))} "
