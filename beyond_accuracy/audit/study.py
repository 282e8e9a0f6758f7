"""What an audit was asked, and the rule by which each model is judged."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from beyond_accuracy.audit.halves import Halves, halves
from helpers._support.formats import threshold_text
from helpers._support.measuring import Cases
from helpers._support.predictions import Predictions
from helpers._support.rows import flagged_at
from helpers._support.vocabulary import AREAS
from helpers.intervals import Interval
from helpers.thresholds import ThresholdSweep

FEWEST_TO_SPLIT = 20
MOST_STRAYS = 10


@dataclass(frozen=True, eq=False)
class Study:
    """The rows, how they were collected, and what the user wants of a model. `floors` is keyed by metric."""

    data: Predictions
    cases: Cases
    times: np.ndarray | None
    threshold: float | None
    prices: dict[str, float]
    floors: dict[str, float]

    @property
    def is_binary(self) -> bool:
        return self.data.actual.dtype == bool

    @property
    def has_goal(self) -> bool:
        return self.is_binary and bool(self.prices or self.floors)

    @property
    def goal_metric(self) -> str:
        """What is made as good as it can be, within any floors."""
        return "cost" if self.prices else "precision" if "recall" in self.floors else "recall"

    @property
    def goal_in_words(self) -> str:
        prices = (
            ["prices of {fp:,.10g} for a false alarm and {fn:,.10g} for a miss".format(**self.prices)]
            if self.prices
            else []
        )
        return ", and ".join([*prices, *(f"a floor of {floor:g} on {name}" for name, floor in self.floors.items())])

    @cached_property
    def halves(self) -> Halves:
        return halves(self.data, self.times, self.cases.design.clusters)

    @cached_property
    def test_cases(self) -> Cases:
        return self.cases[self.halves.test]


@dataclass(frozen=True, eq=False)
class Rule:
    """What a model says of every row, and by what rule. One that was `chosen` is judged on the test rows alone."""

    said: np.ndarray
    words: str
    chosen: bool = False


@dataclass(frozen=True, eq=False)
class Trial:
    """A rule on the rows that may judge it."""

    cases: Cases
    said: np.ndarray
    where: str

    @classmethod
    def of(cls, study: Study, rule: Rule, held_out: bool = False) -> Trial:
        before = "the cases behind " * (study.cases.design.weights is not None)
        if not (rule.chosen or held_out):
            return cls(study.cases, rule.said, f"{before}all {len(study.cases):,} rows")
        return cls(study.test_cases, rule.said[study.halves.test], f"{before}the {len(study.test_cases):,} test rows")

    def measure(self, *metrics: str, prices: dict[str, float] | None = None) -> dict[str, Interval]:
        return self.cases.measure([self.said], metrics, prices)

    def cost(self, prices: dict[str, float]) -> float:
        """The bill alone, with no resampling."""
        actual, weights = self.cases.actual, self.cases.design.weights
        errors = self.said & ~actual, ~self.said & actual
        fp, fn = (np.count_nonzero(rows) if weights is None else weights[rows].sum() for rows in errors)
        return float(prices["fp"] * fp + prices["fn"] * fn)


@dataclass(frozen=True, eq=False)
class Model:
    study: Study
    data: Predictions

    @cached_property
    def sweep(self) -> ThresholdSweep:
        """Weighted if the rows are. Only for a model with scores."""
        return self.study.cases.sweep(np.asarray(self.data.scores))

    @cached_property
    def why_no_ranking(self) -> str:
        if self.data.scores is None:
            return "these need scores for two classes, and the data has only predicted classes"
        if len(self.sweep.thresholds) == 2:
            return "every case has the same score"
        if len(self.sweep.thresholds) == 3:
            return "the scores take only two values, so they look like hard labels"
        return "" if self.sweep.tp[-1] and self.sweep.fp[-1] else "every case is of one class"

    @cached_property
    def areas(self) -> dict[str, Interval]:
        return self.study.cases.measure([self.sweep], AREAS)

    @property
    def gives_chances(self) -> bool:
        return self.data.scores is not None and bool(self.sweep.thresholds[-1] >= 0 and self.sweep.thresholds[1] <= 1)

    @cached_property
    def usual(self) -> Rule | None:
        """The user's threshold, or else the predicted classes, or else a threshold of 0.5 on chances."""
        scores, given = self.data.scores, self.study.threshold
        if scores is None or (given is None and self.data.predicted is not None):
            said = self.study.cases.output(self.data, "accuracy", None)
            is_usual = scores is not None and np.array_equal(said, flagged_at(scores, 0.5))
            return Rule(said, "at a threshold of 0.5" if is_usual else "by the predicted classes")
        if given is None and not self.gives_chances:
            return None
        cut = 0.5 if given is None else given
        return Rule(flagged_at(scores, cut), f"at a threshold of {threshold_text(cut, self.sweep)}")

    @cached_property
    def choice(self) -> Rule | str:
        """The threshold that serves the goal best on the validation rows, or why there is none."""
        study, scores = self.study, np.asarray(self.data.scores)
        if self.why_no_ranking:
            return f"No threshold was chosen: {self.why_no_ranking}."
        choosing = study.cases[study.halves.validation]
        counts = [
            np.count_nonzero(side) for half in (choosing, study.test_cases) for side in (half.actual, ~half.actual)
        ]
        if min(counts) < FEWEST_TO_SPLIT // 2:
            needs = f"each class needs {FEWEST_TO_SPLIT} cases, half of them for choosing and half for reporting"
            split = (
                "Of the positives and the negatives, {:,} and {:,} fell to choosing, and {:,} and {:,} to reporting."
            )
            why = "" if study.cases.design.clusters is None or study.times is None else f" {study.halves.how}"
            return f"No threshold was chosen: {needs}. {split.format(*counts)}{why}"
        goal = study.prices | {f"min_{name}": floor for name, floor in study.floors.items()}
        try:
            cut = choosing.sweep(scores[study.halves.validation]).best(study.goal_metric, **goal)  # type: ignore[arg-type]
        except ValueError as unreachable:
            return f"On the validation rows, the floor is out of reach. {unreachable}"
        words = "flagging nothing" if cut == np.inf else f"at a threshold of {threshold_text(cut, self.sweep)}"
        return Rule(flagged_at(scores, cut), words, chosen=True)

    @property
    def rule(self) -> Rule | None:
        """The rule that the decision is about: the chosen threshold, unless the user gave one."""
        may_choose = self.study.has_goal and self.study.threshold is None
        return self.choice if may_choose and isinstance(self.choice, Rule) else self.usual

    @cached_property
    def flags_every_row(self) -> bool:
        """A few strays among them change nothing, unless weights make them stand for more."""
        if not self.study.is_binary or self.usual is None:
            return False
        left_alone = ~self.usual.said
        few = np.count_nonzero(left_alone) < MOST_STRAYS
        return bool(few and np.average(left_alone, weights=self.study.cases.design.weights) <= 0.02)

    @cached_property
    def rates(self) -> dict[str, Interval]:
        """The metrics that are compared between groups and between periods, for `rule` on all the rows."""
        assert self.rule is not None
        metrics = ["recall", "precision", "false_positive_rate"] if self.study.is_binary else ["accuracy"]
        return self.study.cases.measure([self.rule.said], ["precision"] if self.flags_every_row else metrics)
