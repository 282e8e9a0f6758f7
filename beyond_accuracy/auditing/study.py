"""What an audit was asked: the rows, how they were collected, and what the user wants of a model."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from beyond_accuracy.auditing import threshold_choice
from beyond_accuracy.auditing.validation_split import ValidationSplit, validation_split
from beyond_accuracy.intervals.cases import Cases
from helpers.predictions import Predictions

MIN_CASES_TO_SPLIT = 20  # Of each class.


@dataclass(frozen=True, eq=False)
class Study:
    """What is the same for every model. The goal is `costs`, `minimums` or both, and each may be empty."""

    data: Predictions
    cases: Cases
    times: np.ndarray | None
    costs: dict[str, float]  # By "fp" and "fn".
    minimums: dict[str, float]  # By "precision" and "recall".

    @property
    def is_binary(self) -> bool:
        return self.data.actual.dtype == bool

    @property
    def has_goal(self) -> bool:
        return self.is_binary and bool(self.costs or self.minimums)

    @property
    def goal_metric(self) -> str:
        return threshold_choice.goal_metric(self.costs, self.minimums)

    @property
    def goal_in_words(self) -> str:
        parts = []
        if self.costs:
            parts.append(
                f"costs of {self.costs['fp']:,.10g} for a false positive "
                f"and {self.costs['fn']:,.10g} for a false negative"
            )
        for name, minimum in self.minimums.items():
            parts.append(f"a minimum {name} of {minimum:g}")
        return ", and ".join(parts)

    @cached_property
    def split(self) -> ValidationSplit:
        return validation_split(self.data, self.times, self.cases.design.clusters)

    @cached_property
    def validation_cases(self) -> Cases:
        return self.cases[self.split.validation]

    @cached_property
    def test_cases(self) -> Cases:
        return self.cases[self.split.test]

    @cached_property
    def why_no_split(self) -> str:
        """Why the validation set or the test set is too small for choosing a threshold, or "" if neither is."""
        counts = []
        for cases in (self.validation_cases, self.test_cases):
            counts += [np.count_nonzero(cases.actual), np.count_nonzero(~cases.actual)]
        if min(counts) >= MIN_CASES_TO_SPLIT // 2:
            return ""
        reason = (
            f"each class needs {MIN_CASES_TO_SPLIT} cases, half in the validation set and half in the test set. "
            f"The counts of positives and negatives are {counts[0]:,} and {counts[1]:,} in the validation set, "
            f"and {counts[2]:,} and {counts[3]:,} in the test set."
        )
        if self.cases.design.clusters is not None and self.times is not None:
            reason += f" {self.split.description}"
        return reason
