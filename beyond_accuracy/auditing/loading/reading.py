"""One attempt to read a table: which column holds the actual classes, the scores and the predicted classes."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from beyond_accuracy.auditing.loading.cell_text import Column, blank
from beyond_accuracy.auditing.loading.class_column import ClassColumn, how_to_flatten, is_fraction, key_of
from beyond_accuracy.auditing.loading.column_names import (
    ENOUGH_ROWS,
    companions,
    fold,
    marks_correctness,
    may_be_label,
    role,
    words,
)
from beyond_accuracy.auditing.loading.number_formats import as_array, is_number, is_probability, numbers
from beyond_accuracy.auditing.loading.raw_table import RawTable
from beyond_accuracy.auditing.needs_choice import NeedsChoice
from helpers.checks import meaning

# What the column of each option holds.
HOLDS = {"label": "the actual classes", "score": "the scores", "predicted": "the predicted classes"}


class Reading:
    """The decisions made so far about a table. Each step of the loader adds to them."""

    def __init__(self, table: RawTable, options: dict[str, Any]) -> None:
        self.table = table
        self.frame = table.frame
        self.options = options  # The arguments of `load_predictions`.
        self.notes: list[str] = []
        self.chosen: dict[str, str] = {}  # The column that was taken for each option.
        self.kept_rows: np.ndarray | slice = slice(None)
        self.class_columns: list[ClassColumn] = []  # The actual classes, and the predicted ones if there are any.
        self._arrays: dict[str, np.ndarray] = {}
        self._agreements: dict[tuple[ClassColumn, str], np.ndarray | None] = {}
        for option in (*HOLDS, "count"):
            if options[option] is not None and options[option] is not False:
                self.chosen[option] = self._find_named(option, options[option])
        self.candidates = self._candidates_by_name()  # For each option, the columns whose names suit it.

    def _find_named(self, option: str, name: Any) -> str:
        matches = [each for each in self.unused if fold(each) == fold(str(name))]
        if not matches:
            vector_entries = [each for each in self.unused if each.startswith(f"{name}[")]
            cause = f"{self.table.name} has no unused column {str(name)[:60]!r}."
            raise NeedsChoice(cause, **{option: vector_entries or self.unused})
        return name if name in matches else matches[0]

    def _candidates_by_name(self) -> dict[str, list[str]]:
        outputs = [name for name in self.unused if role(name) in ("score", "prediction")]
        filled = [name for name in outputs if not blank(self.frame[name]).all()]
        if filled:  # An empty column does not compete with one that has values.
            outputs = filled
        scores = [name for name in outputs if role(name) == "score" or self.has_fractions(name)]
        labels = [name for name in self.unused if role(name) == "label"]
        if not labels:
            labels = [name for name in self.unused if may_be_label(name) and not self.has_fractions(name)]
        return {"label": labels, "score": scores, "predicted": [name for name in outputs if name not in scores]}

    @property
    def unused(self) -> list[str]:
        """The columns that have not been taken."""
        return [name for name in self.frame.columns if name not in self.chosen.values()]

    @property
    def actual(self) -> ClassColumn:
        return self.class_columns[0]

    @property
    def has_predicted(self) -> bool:
        return len(self.class_columns) == 2

    def has_fractions(self, name: str) -> bool:
        """A single fraction in a long column does not count, since it may be a mean."""
        distinct_cells = list(dict.fromkeys(self.table.sample(name)))[:50]
        needed = 2 if len(self.frame) >= ENOUGH_ROWS else 1
        return sum(is_fraction(cell) for cell in distinct_cells) >= needed

    def numbers(self, *names: str) -> np.ndarray:
        """One row for each of these columns."""
        return np.array([numbers(self.frame[name], self.table.decimal_marks) for name in names], float)

    def numeric_columns(self) -> dict[str, np.ndarray]:
        """The unused columns of numbers, other than ids."""
        found = {}
        for name in self.unused:
            if "id" in words(name) or not any(is_number(cell) for cell in self.table.sample(name)[:20]):
                continue
            if name not in self._arrays:
                self._arrays[name] = as_array(self.frame[name], self.table.decimal_marks)
            if self._arrays[name].dtype.kind in "iuf":
                found[name] = self._arrays[name]
        return found

    def probability_columns(self) -> dict[str, np.ndarray]:
        numeric = self.numeric_columns()
        return {name: values for name, values in numeric.items() if is_probability(values) and self.has_fractions(name)}

    def columns_like(self, classes: ClassColumn) -> dict[str, np.ndarray]:
        """For each unused column that mostly holds the same classes, the sample rows in which the two agree."""
        found = {}
        for name in self.unused:
            if (classes, name) not in self._agreements:
                self._agreements[classes, name] = self._agreement(classes, name)
            agreement = self._agreements[classes, name]
            if agreement is not None:
                found[name] = agreement
        return found

    def _agreement(self, classes: ClassColumn, name: str) -> np.ndarray | None:
        """None if the column holds something else, is constant, or is an exact copy."""
        if self.has_fractions(name) or marks_correctness(name):
            return None
        cells = self.table.sample(name)
        meaning_of = {cell: meaning(key_of(cell)) for cell in set(cells)}
        theirs = np.array([meaning_of[cell] for cell in cells], object)
        ours = np.array([meaning(key) for key in classes.keys], object)[classes.codes[self.table.sample_rows]]
        known = {*ours, ""}
        is_mostly_known = sum(key in known for key in theirs) > 0.8 * len(theirs)
        if len(meaning_of) > 1 and is_mostly_known and (theirs != ours).any():
            return theirs == ours
        return None

    def take(self, option: str, candidates: Sequence[str] = ()) -> Column:
        """The column that was named, or else the one candidate. Otherwise it raises NeedsChoice."""
        if option not in self.chosen:
            # In a file with two models, 'score_b' goes with 'pred_b'.
            paired = [name for taken in self.chosen.values() for name in companions(taken, candidates)]
            if len(paired) == 1:
                candidates = paired
            elif not candidates:
                candidates = self._candidates_by_content(option)
            if len(candidates) > 1:
                raise NeedsChoice(f"Several columns could hold {HOLDS[option]}.", **{option: candidates})
            self.chosen[option] = candidates[0]
        return self.frame[self.chosen[option]]

    def _candidates_by_content(self, option: str) -> list[str]:
        """Two columns, of which one holds probabilities, can be read in one way only. Otherwise ask."""
        if self.frame.shape[1] == 2 and len(self.unused) + len(self.class_columns) == 2:
            probabilities = list(self.probability_columns())
            if len(probabilities) == 1:
                if self.class_columns:
                    return probabilities
                return [name for name in self.unused if name not in probabilities]
        raise self._which_column(option)

    def _which_column(self, option: str) -> NeedsChoice:
        cause = f"No column has a usual name for {HOLDS[option]}. Name one, or add one."
        nested = [name for name, cell in self.frame.iloc[0].items() if isinstance(cell, dict | list)]
        if nested:
            cause += f" {how_to_flatten(nested[0])}"
        distinct = {name: len(set(self.table.sample(name))) for name in self.unused if not marks_correctness(name)}
        if option == "label":
            # The fewer values the likelier, except that a constant column comes last. Of equals, the later column.
            likeliest = sorted(reversed(distinct), key=lambda name: (distinct[name] == 1, distinct[name]))
            return NeedsChoice(cause, label=likeliest[:8])
        predicted = list(self.columns_like(self.actual))
        scores = []
        if option == "score":
            scores = [name for name in self.numeric_columns() if name not in predicted]
        if not predicted and not self.probability_columns():
            predicted = [name for name in distinct if distinct[name] <= len(self.actual.keys)]
        return NeedsChoice(cause, predicted=predicted, score=scores)
