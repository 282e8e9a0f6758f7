"""A decision rule, and its metrics on a set of rows."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from beyond_accuracy.intervals.cases import Cases
from helpers.intervals import Interval

BINARY_METRICS = ["accuracy", "precision", "recall", "specificity", "f1", "balanced_accuracy", "mcc"]
MULTICLASS_METRICS = ["accuracy", "macro_f1", "weighted_f1"]


@dataclass(frozen=True, eq=False)
class Rule:
    """One way to get a predicted class for every row from a model, such as a threshold on its scores."""

    predicted: np.ndarray
    words: str  # As in "at a threshold of 0.5".
    is_tuned: bool = False  # It was chosen on the validation set, so only the test set can judge it.
    invalid: np.ndarray | None = None  # The rows for which the model gave no class.


@dataclass(frozen=True, eq=False)
class Evaluation:
    """A rule's predictions on the test set or on all the rows. `where` says which, for the page."""

    cases: Cases
    predicted: np.ndarray
    where: str
    costs: dict[str, float]
    _differences: dict[int, dict[str, Interval]] = field(default_factory=dict, init=False)

    @cached_property
    def metrics(self) -> dict[str, Interval]:
        """All at once, since they share their resamples."""
        if self.cases.actual.dtype != bool:
            return self.cases.measure([self.predicted], MULTICLASS_METRICS)
        names = [*BINARY_METRICS, "false_positive_rate"]
        if self.costs:
            names.append("cost")
        return self.cases.measure([self.predicted], names, self.costs)

    def measure(self, *metrics: str) -> dict[str, Interval]:
        return {name: self.metrics[name] for name in metrics}

    def cost_of(self, predicted: np.ndarray) -> float:
        """The cost alone, with no resampling."""
        false_positives = self._count(predicted & ~self.cases.actual)
        false_negatives = self._count(~predicted & self.cases.actual)
        return float(self.costs["fp"] * false_positives + self.costs["fn"] * false_negatives)

    def _count(self, rows: np.ndarray) -> float:
        weights = self.cases.design.weights
        return int(np.count_nonzero(rows)) if weights is None else weights[rows].sum()

    @cached_property
    def baseline(self) -> tuple[float, str]:
        """The cost and the name of the cheaper constant prediction."""
        nothing = np.zeros(len(self.cases), bool)
        return min((self.cost_of(nothing), "flagging nothing"), (self.cost_of(~nothing), "flagging everything"))

    @property
    def extra_cost(self) -> Interval:
        """The rule's cost minus the baseline's."""
        return self.minus_constant(self.baseline[1] == "flagging everything")["cost"]

    def minus_constant(self, answer: int) -> dict[str, Interval]:
        """The rule's accuracy and any cost, minus those of always predicting one class."""
        if answer not in self._differences:
            names = ["accuracy"]
            if self.costs and self.predicted.dtype == bool:
                names.append("cost")
            constant = np.full_like(self.predicted, answer)
            self._differences[answer] = self.cases.measure([self.predicted, constant], names, self.costs)
        return self._differences[answer]
