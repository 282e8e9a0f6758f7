"""What an audit was asked, and the rule by which each model is judged."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from beyond_accuracy.auditing import threshold_choice
from beyond_accuracy.auditing.loading.number_formats import is_probability
from beyond_accuracy.auditing.selection_bias import LowerTail
from beyond_accuracy.auditing.validation_split import Halves, halves
from beyond_accuracy.intervals.cases import Cases
from helpers.intervals import Interval
from helpers.predictions import Predictions
from helpers.thresholds import AREAS, ThresholdSweep, flagged_at, threshold_text

FEWEST_TO_SPLIT = 20
MOST_STRAYS = 10
OF_TWO_CLASSES = ["accuracy", "precision", "recall", "specificity", "f1", "balanced_accuracy", "mcc"]
OF_MANY_CLASSES = ["accuracy", "macro_f1", "weighted_f1"]


@dataclass(frozen=True, eq=False)
class Study:
    """The rows, how they were collected, and what the user wants of a model. `floors` is keyed by metric."""

    data: Predictions
    cases: Cases
    times: np.ndarray | None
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
        return threshold_choice.goal_metric(self.prices, self.floors)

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
    def validation_cases(self) -> Cases:
        return self.cases[self.halves.validation]

    @cached_property
    def test_cases(self) -> Cases:
        return self.cases[self.halves.test]

    @cached_property
    def why_no_split(self) -> str:
        """Why the halves are too small for choosing a threshold, if they are."""
        both = self.validation_cases, self.test_cases
        counts = [np.count_nonzero(side) for half in both for side in (half.actual, ~half.actual)]
        if min(counts) >= FEWEST_TO_SPLIT // 2:
            return ""
        needs = f"each class needs {FEWEST_TO_SPLIT} cases, half of them for choosing and half for reporting"
        split = "Of the positives and the negatives, {:,} and {:,} fell to choosing, and {:,} and {:,} to reporting."
        why = "" if self.cases.design.clusters is None or self.times is None else f" {self.halves.how}"
        return f"{needs}. {split.format(*counts)}{why}"


@dataclass(frozen=True, eq=False)
class Rule:
    """What a model says of every row, and by what rule. One that was `chosen` is judged on the test rows alone.

    `invalid` marks the rows for which it gave no class.
    """

    said: np.ndarray
    words: str
    chosen: bool = False
    invalid: np.ndarray | None = None


@dataclass(frozen=True, eq=False)
class Trial:
    """A rule on the rows that may judge it."""

    cases: Cases
    said: np.ndarray
    where: str
    prices: dict[str, float]
    _gaps: dict[int, dict[str, Interval]] = field(default_factory=dict, init=False)

    @cached_property
    def metrics(self) -> dict[str, Interval]:
        """All at once, since they share their resamples."""
        if self.cases.actual.dtype != bool:
            return self.cases.measure([self.said], OF_MANY_CLASSES)
        names = [*OF_TWO_CLASSES, "false_positive_rate", *(["cost"] if self.prices else [])]
        return self.cases.measure([self.said], names, self.prices)

    def measure(self, *metrics: str) -> dict[str, Interval]:
        return {name: self.metrics[name] for name in metrics}

    def cost_of(self, said: np.ndarray) -> float:
        """The cost alone, with no resampling."""
        actual, weights = self.cases.actual, self.cases.design.weights
        errors = said & ~actual, ~said & actual
        fp, fn = (np.count_nonzero(rows) if weights is None else weights[rows].sum() for rows in errors)
        return float(self.prices["fp"] * fp + self.prices["fn"] * fn)

    @cached_property
    def baseline(self) -> tuple[float, str]:
        """The cheaper way to do with no model, after its cost."""
        nothing = np.zeros(len(self.cases), bool)
        return min((self.cost_of(nothing), "flagging nothing"), (self.cost_of(~nothing), "flagging everything"))

    @property
    def extra_cost(self) -> Interval:
        """The rule's cost less the baseline's."""
        return self.beyond(self.baseline[1] == "flagging everything")["cost"]

    def beyond(self, answer: int) -> dict[str, Interval]:
        """The rule's accuracy and any cost, less those of always giving one answer."""
        if answer not in self._gaps:
            names = ["accuracy", *(["cost"] if self.prices and self.said.dtype == bool else [])]
            self._gaps[answer] = self.cases.measure([self.said, np.full_like(self.said, answer)], names, self.prices)
        return self._gaps[answer]


@dataclass(frozen=True, eq=False)
class Model:
    """`threshold` is the user's. Beside another model it has a `name` for tables and a `subject` for sentences.

    `means_option` is the option that says what its scores mean.
    """

    study: Study
    data: Predictions
    threshold: float | None = None
    name: str = ""
    subject: str = "the model"
    means_option: str = "score_means"
    _trials: dict[tuple[Rule, bool], Trial] = field(default_factory=dict, init=False)

    def trial(self, rule: Rule, held_out: bool = False) -> Trial:
        study, held_out = self.study, held_out or rule.chosen
        if (rule, held_out) not in self._trials:
            cases, said = (study.test_cases, rule.said[study.halves.test]) if held_out else (study.cases, rule.said)
            where = f"the {len(cases):,} test rows" if held_out else f"all {len(cases):,} rows"
            if cases.design.weights is not None:
                where = f"the cases behind {where}"
            self._trials[rule, held_out] = Trial(cases, said, where, study.prices)
        return self._trials[rule, held_out]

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

    @cached_property
    def gives_chances(self) -> bool:
        return are_probabilities(self.data.scores)

    @cached_property
    def usual(self) -> Rule | None:
        """The user's threshold, or else the predicted classes, or else a threshold of 0.5 on probabilities."""
        scores, given = self.data.scores, self.threshold
        if scores is None or (given is None and self.data.predicted is not None):
            said = self.study.cases.output(self.data, "accuracy", None)
            is_usual = scores is not None and np.array_equal(said, flagged_at(scores, 0.5))
            words = "at a threshold of 0.5" if is_usual else "by the predicted classes"
            return Rule(said, words, invalid=self.data.invalid)
        if given is None and (not self.gives_chances or self._is_below_complete_scores(0.5)):
            return None
        cut = 0.5 if given is None else given
        return Rule(flagged_at(scores, cut), f"at a threshold of {threshold_text(cut, self.sweep)}")

    @property
    def why_no_usual(self) -> str:
        if self.gives_chances:
            return "0.5 is not a useful threshold for these scores: all or nearly all are above it"
        return "the scores are not between 0 and 1, so there is no usual threshold"

    @cached_property
    def choice(self) -> Rule | str:
        """The threshold that serves the goal best on the validation rows, or why there is none."""
        study, scores = self.study, np.asarray(self.data.scores)
        if self.why_no_ranking:
            return f"No threshold was chosen: {self.why_no_ranking}."
        if study.why_no_split:
            return f"No threshold was chosen: {study.why_no_split}"
        try:
            rows, cases = study.halves.validation, study.validation_cases
            cut = threshold_choice.with_a_margin(cases, scores[rows], study.prices, study.floors)
        except ValueError as unreachable:
            # The floor is the user's requirement, so the page does not suggest another.
            return f"On the validation rows, the floor is out of reach. {str(unreachable).partition(' Ask for')[0]}"
        words = "flagging nothing" if cut == np.inf else f"at a threshold of {threshold_text(cut, self.sweep)}"
        return Rule(flagged_at(scores, cut), words, chosen=True)

    @property
    def may_choose(self) -> bool:
        """Whether the threshold is left to the audit."""
        return self.study.has_goal and self.threshold is None and not self.why_no_ranking

    @property
    def rule(self) -> Rule | None:
        """The rule that the decision is about: the chosen threshold, unless the user gave one."""
        return self.choice if self.may_choose and isinstance(self.choice, Rule) else self.usual

    @cached_property
    def flags_every_row(self) -> bool:
        """Whether the usual rule does, and the rows may have been selected by it."""
        if not self.study.is_binary or self.usual is None or not self._is_nearly_all(self.usual.said):
            return False
        return not self._is_below_complete_scores(0.5 if self.threshold is None else self.threshold)

    @property
    def has_only_precision(self) -> bool:
        """Whether that is also the rule of the decision."""
        return self.flags_every_row and self.rule is self.usual

    def _is_nearly_all(self, flagged: np.ndarray) -> bool:
        """A few strays change nothing, unless weights make them stand for more."""
        few = np.count_nonzero(~flagged) < MOST_STRAYS
        return bool(few and np.average(~flagged, weights=self.study.cases.design.weights) <= 0.02)

    def _is_below_complete_scores(self, cut: float) -> bool:
        """Whether a threshold flags every row only because the model gives no low scores, as with similarities."""
        scores = self.data.scores
        if scores is None or not self._is_nearly_all(rows := flagged_at(scores, cut)):
            return False
        return LowerTail.of(self.data.actual[rows], scores[rows], self.gives_chances).thins_out

    @property
    def rates(self) -> list[str]:
        """The metrics of `rule` that are compared between groups and between periods."""
        if self.has_only_precision:
            return ["precision"]
        return ["recall", "precision", "false_positive_rate"] if self.study.is_binary else ["accuracy"]


def are_probabilities(scores: np.ndarray | None) -> bool:
    return scores is not None and is_probability(scores)
