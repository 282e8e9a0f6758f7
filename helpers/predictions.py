"""The actual classes of some cases, with a model's scores and predictions for them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Predictions:
    """A table of cases, as `load_dataset` and `load_predictions` return it.

    With two classes, `actual` and `predicted` are True for the positive class, and `classes` names
    the positive class and then the negative one. With more, they hold the class names.

    `is_test` marks the test set, if the data comes with one. `places` and `place_name` let a message say where
    a row came from, as in "line 12". `model` is the name of the model's column.

    `invalid` is True where a prediction was blank or was not one of the classes. That counts as an error, so
    there `predicted` holds the wrong one of two classes, or with more classes `multiclass.NO_CLASS`.
    """

    name: str
    classes: tuple[str, ...]
    actual: np.ndarray
    scores: np.ndarray | None = None
    predicted: np.ndarray | None = None
    columns: Mapping[str, np.ndarray] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    is_test: np.ndarray | None = None
    places: np.ndarray | None = None
    place_name: str = "row"
    model: str = ""
    invalid: np.ndarray | None = None

    # Python would otherwise loop over the rows by asking for data[0], data[1] and so on.
    __iter__ = None

    def __post_init__(self) -> None:
        for name, values in self.columns.items():
            if not isinstance(values, np.ndarray) or values.shape[:1] != (len(self),):
                raise ValueError(f"Column {name!r} must be a NumPy array of {len(self):,} values, one for each row.")

    def __len__(self) -> int:
        return len(self.actual)

    def __repr__(self) -> str:
        # "30 of class 1" is clear, and "30 1" is not.
        of = "of class " if any(name[:1].isdigit() for name in self.classes) else ""
        tally = ", ".join(f"{count:,} {of}{name}" for name, count in self.class_sizes().items())
        return "\n".join([f"{self.name}: {len(self):,} rows ({tally})", *self.notes])

    def class_sizes(self) -> dict[str, int]:
        if self.actual.dtype == bool:
            positives = int(np.count_nonzero(self.actual))
            return {self.classes[0]: positives, self.classes[1]: len(self) - positives}
        return dict.fromkeys(self.classes, 0) | Counter(self.actual.tolist())

    def places_of(self, rows: np.ndarray) -> np.ndarray:
        """Where the rows at these positions are in the source."""
        return rows + 1 if self.places is None else self.places[rows]

    def split(self) -> tuple[Predictions, Predictions]:
        """A validation set for making choices, and a test set for the final result. The same halves every time."""
        is_test = stratified_half(self.actual) if self.is_test is None else self.is_test
        validation, test = (
            replace(self[rows], name=f"{self.name}, {part} set", notes=(), is_test=None)
            for rows, part in [(~is_test, "validation"), (is_test, "test")]
        )
        return validation, test

    def __getitem__(self, which: Any) -> Predictions:
        """Some of the rows: those where a mask is True, or those at some positions, or a slice."""
        rows = np.arange(len(self))[which] if isinstance(which, slice) else _positions(np.asarray(which), len(self))
        return replace(
            self,
            name=f"{self.name.removesuffix(', some rows')}, some rows",
            actual=self.actual[rows],
            scores=None if self.scores is None else self.scores[rows],
            predicted=None if self.predicted is None else self.predicted[rows],
            columns={name: values[rows] for name, values in self.columns.items()},
            is_test=None if self.is_test is None else self.is_test[rows],
            invalid=None if self.invalid is None else self.invalid[rows],
            places=self.places_of(np.where(rows < 0, rows + len(self), rows)),
        )

    def to_frame(self) -> pd.DataFrame:
        """The rows as a DataFrame: `actual`, `score` and `predicted` where there are any, and the other columns."""
        import pandas as pd

        own = {"actual": self.actual, "score": self.scores, "predicted": self.predicted}
        table = {name: values for name, values in own.items() if values is not None}
        for name, values in self.columns.items():
            while name in table:
                name += "_"
            table[name] = values
        return pd.DataFrame(table)


def _positions(which: np.ndarray, length: int) -> np.ndarray:
    if which.ndim != 1 or (which.dtype.kind not in "biu" and len(which)):
        raise ValueError(
            "Choose rows with one True or False for each, as in data[data.scores > 0.9], or with a list of "
            'positions. For a column, write data.columns["its name"].'
        )
    if which.dtype == bool:
        if len(which) != length:
            raise ValueError(f"The mask has {len(which):,} values, for {length:,} rows. Make it from these same rows.")
        return np.flatnonzero(which)
    if length > 2 and len(which) == length and which.min() >= 0 and which.max() <= 1:
        raise ValueError("These 0s and 1s could be a mask or positions. For a mask, write `== 1` after them.")
    if len(which) and not -length <= which.min() <= which.max() < length:
        raise ValueError(f"There are {length:,} rows, so their positions run from 0 to {length - 1:,}.")
    return which.astype(int)


def stratified_half(actual: np.ndarray) -> np.ndarray:
    """True for a seeded random half of each class."""
    random = np.random.default_rng(0)
    chosen = np.zeros(len(actual), dtype=bool)
    for label in (False, True) if actual.dtype == bool else np.unique(actual):
        members = np.flatnonzero(actual == label)
        chosen[random.choice(members, len(members) // 2, replace=False, shuffle=False)] = True
    return chosen
