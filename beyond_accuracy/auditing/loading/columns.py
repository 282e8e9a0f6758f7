"""Which column holds the labels, which the scores, and which the hard predictions."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from beyond_accuracy.auditing.loading.actual_classes import FLATTEN, Labels, is_fraction, key_of
from beyond_accuracy.auditing.loading.column_names import (
    ENOUGH_ROWS,
    companions,
    fold,
    may_be_label,
    role,
    says_if_right,
    words,
)
from beyond_accuracy.auditing.loading.number_formats import Column, as_array, is_number, is_probability, numbers
from beyond_accuracy.auditing.loading.raw_table import Table, blank
from beyond_accuracy.auditing.questions import NeedsChoice
from helpers.checks import listing, meaning

HOLDS = {"label": "the actual classes", "score": "the scores", "predicted": "the predicted classes"}


class Reading:
    """The options that the user has `given`, the columns `found` by their names, and those `chosen` so far."""

    def __init__(self, table: Table, given: dict[str, Any]) -> None:
        self.table, self.frame, self.given, self.notes = table, table.frame, given, list[str]()
        self.chosen: dict[str, str] = {}
        self.keep: np.ndarray | slice = slice(None)
        self.labels: list[Labels] = []  # The actual classes, and the predicted ones if there are any.
        for argument in (*HOLDS, "count"):
            if (name := given[argument]) is not None and name is not False:
                if not (found := [each for each in self.free if fold(each) == fold(str(name))]):
                    others = [each for each in self.free if each.startswith(f"{name}[")] or self.free
                    raise NeedsChoice(f"{table.name} has no unused column {str(name)[:60]!r}.", **{argument: others})
                self.chosen[argument] = name if name in found else found[0]
        # An empty column is no rival to one that has values.
        outputs = [name for name in self.free if role(name) in ("score", "prediction")]
        outputs = [name for name in outputs if not blank(self.frame[name]).all()] or outputs
        scores = [name for name in outputs if role(name) == "score" or self.has_fractions(name)]
        labels = [name for name in self.free if role(name) == "label"]
        labels = labels or [name for name in self.free if may_be_label(name) and not self.has_fractions(name)]
        self.found = {"label": labels, "score": scores, "predicted": [name for name in outputs if name not in scores]}

    @property
    def free(self) -> list[str]:
        return [name for name in self.frame.columns if name not in self.chosen.values()]

    def has_fractions(self, name: str) -> bool:
        """Beyond a single one in a long column, which may be a mean."""
        return sum(map(is_fraction, [*dict.fromkeys(self.table.sample[name])][:50])) > (len(self.frame) >= ENOUGH_ROWS)

    def numbers(self, *names: str) -> np.ndarray:
        """One row for each of these columns."""
        return np.array([numbers(self.frame[name], self.table.marks) for name in names], float)

    def numeric(self) -> dict[str, np.ndarray]:
        """The free columns of numbers, other than ids."""
        names = [name for name in self.free if any(map(is_number, self.table.sample[name][:20]))]
        found = {name: as_array(self.frame[name], self.table.marks) for name in names if "id" not in words(name)}
        return {name: values for name, values in found.items() if values.dtype.kind in "iuf"}

    def probabilities(self) -> dict[str, np.ndarray]:
        return {
            name: each for name, each in self.numeric().items() if is_probability(each) and self.has_fractions(name)
        }

    def alike(self, labels: Labels) -> dict[str, np.ndarray]:
        """For each free column that mostly holds the same classes, the sampled rows in which the two agree."""
        ours, found = np.array([*map(meaning, labels.keys)], object)[labels.codes[self.table.sampled]], {}
        for name in (name for name in self.free if not self.has_fractions(name) and not says_if_right(name)):
            key = {cell: meaning(key_of(cell)) for cell in set(self.table.sample[name])}
            keys = np.array([*map(key.get, self.table.sample[name])], object)
            if len(key) > 1 and sum(map({*ours, ""}.__contains__, keys)) > 0.8 * len(keys) and (keys != ours).any():
                found[name] = keys == ours
        return found

    def take(self, argument: str, candidates: Sequence[str] = ()) -> Column:
        """The column that was named, or else the one candidate. Of two models', 'score_b' goes with 'pred_b'."""
        if argument not in self.chosen:
            paired = [name for taken in self.chosen.values() for name in companions(taken, candidates)]
            candidates = paired if len(paired) == 1 else candidates or self._without_a_name(argument)
            if len(candidates) > 1:
                raise NeedsChoice(f"Several columns could hold {HOLDS[argument]}.", **{argument: candidates})
            self.chosen[argument] = candidates[0]
        return self.frame[self.chosen[argument]]

    def _without_a_name(self, argument: str) -> list[str]:
        """Two columns, of which one holds probabilities, can be read in one way only. Otherwise ask."""
        if self.frame.shape[1] == 2 == len(self.free) + len(self.labels) and len(only := [*self.probabilities()]) == 1:
            return only if self.labels else [name for name in self.free if name not in only]
        nested = [FLATTEN.format(name) for name, cell in self.frame.iloc[0].items() if isinstance(cell, dict | list)]
        cause = " ".join([f"No column has a usual name for {HOLDS[argument]}. Name one, or add one.", *nested[:1]])
        sizes = {name: len(set(self.table.sample[name])) for name in self.free if not says_if_right(name)}
        if argument == "label":
            raise NeedsChoice(cause, label=sorted(reversed(sizes), key=lambda n: (sizes[n] == 1, sizes[n]))[:8])
        alike, few = self.alike(self.labels[0]), [name for name in sizes if sizes[name] <= len(self.labels[0].keys)]
        scores = [name for name in self.numeric() if name not in alike and argument == "score"]
        raise NeedsChoice(cause, predicted=alike or few * (not self.probabilities()), score=scores)

    def families(self, classes: Sequence[str]) -> list[list[str]]:
        """Sets of outputs, one for each class in turn, whose names differ only by the class: P(cat), P(dog)."""
        names = {_phrase(name): name for name in self.free}
        first, *_ = spelt = [_phrase(key_of(each)) for each in classes]
        sets = [[names.get(name.replace(first, each, 1), "") for each in spelt] for name in names if first in name]
        sets = [each for each in sets if all(each) and len(set(each)) == len(classes) and not may_be_label(each[0])]
        return [each for each in sets if each[0] in self.found["score"] or self.adds_up(each)]

    def adds_up(self, names: Sequence[str]) -> bool:
        totals = self.numbers(*names).sum(axis=0)
        return bool((abs(totals - 1) <= 0.02).sum() > 0.95 * np.isfinite(totals).sum())

    def largest(self, classes: list[str]) -> "Column | None":
        """Predicted classes from a column for each class. With two classes, anything finer than one-hot is a score."""
        outputs = [name for name in self.free if name in self.found["score"] + self.found["predicted"]]
        family = named[0] if len(named := self.families(classes)) == 1 else outputs
        # The model may know a class that these rows lack.
        spare = [name for name in outputs if name not in family]
        spare = spare if spare and self.adds_up(family + spare) else []
        one_each = len(family) == len(classes) and not self.found["predicted"]
        is_output = len(family) > 1 and (named or one_each or self.adds_up(family))
        is_score = len(classes) <= 2 and (not named or any(map(self.has_fractions, family)))
        if not is_output or is_score or not set(self.found["predicted"]) <= set(family):
            return None
        names, values = (classes if len(classes) == len(family) else family) + spare, self.numbers(*family, *spare)
        self.notes.append(f"Predicted the class of the largest column: {listing(map('{}: {}'.format, family, names))}.")
        column = type(self.frame[family[0]])(np.array(names, object)[values.argmax(axis=0)], self.frame.index)
        return column.rename(family[0]).where(np.isfinite(values).all(axis=0) & values.any(axis=0))


def _phrase(name: str) -> str:
    return f" {' '.join(map(meaning, words(name)))} "
