"""What really happened, beside what a model said."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Predictions:
    """A table of cases, as `load_dataset` and `load_predictions` return it.

    With two classes, `actual` and `predicted` are True for the positive class, and `classes` names
    the positive class and then the negative one. With more, they hold the class names.
    """

    name: str
    classes: tuple[str, ...]
    actual: np.ndarray
    scores: np.ndarray | None = None
    predicted: np.ndarray | None = None
    columns: Mapping[str, np.ndarray] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    is_test: np.ndarray | None = None

    def __len__(self) -> int:
        return len(self.actual)

    def __repr__(self) -> str:
        tally = ", ".join(f"{count:,} {name}" for name, count in self.class_sizes().items())
        return "\n".join([f"{self.name}: {len(self):,} rows ({tally})", *self.notes])

    def class_sizes(self) -> dict[str, int]:
        if self.actual.dtype == bool:
            positives = int(np.count_nonzero(self.actual))
            return {self.classes[0]: positives, self.classes[1]: len(self) - positives}
        return dict.fromkeys(self.classes, 0) | Counter(self.actual.tolist())

    def split(self) -> tuple[Predictions, Predictions]:
        """Validation rows to choose on, and test rows to report on. The same halves every time."""
        is_test = stratified_half(self.actual) if self.is_test is None else self.is_test
        return self._rows(~is_test, "validation"), self._rows(is_test, "test")

    def _rows(self, keep: np.ndarray, part: str) -> Predictions:
        rows = np.flatnonzero(keep)
        return replace(
            self,
            name=f"{self.name}, {part} rows",
            actual=self.actual[rows],
            scores=None if self.scores is None else self.scores[rows],
            predicted=None if self.predicted is None else self.predicted[rows],
            columns={name: values[rows] for name, values in self.columns.items()},
            notes=(),
            is_test=None,
        )


def stratified_half(actual: np.ndarray) -> np.ndarray:
    """True for a seeded random half of each class."""
    random = np.random.default_rng(0)
    chosen = np.zeros(len(actual), dtype=bool)
    for label in (False, True) if actual.dtype == bool else np.unique(actual):
        members = np.flatnonzero(actual == label)
        chosen[random.choice(members, len(members) // 2, replace=False, shuffle=False)] = True
    return chosen
