"""The one or two models of an audit, and the rule by which each is judged."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from beyond_accuracy.auditing.evaluation import Evaluation, Rule
from beyond_accuracy.auditing.loading.number_formats import is_probability
from beyond_accuracy.auditing.selection_bias import LowerTail
from beyond_accuracy.auditing.study import Study
from beyond_accuracy.auditing.threshold_choice import best_threshold, best_threshold_with_margin
from helpers.intervals import Interval
from helpers.predictions import Predictions
from helpers.thresholds import AREAS, ThresholdSweep, flagged_at, threshold_text

# With fewer unflagged rows than this, a rule may count as flagging every row.
FEW_UNFLAGGED = 10


@dataclass(frozen=True, eq=False)
class Model:
    """One model's predictions, with the results that several sections need. Each is computed once."""

    study: Study
    data: Predictions
    threshold: float | None = None  # The user's.
    name: str = ""  # For tables. It is empty unless there are two models.
    subject: str = "the model"  # For sentences.
    means_option: str = "score_means"  # The option that says what its scores mean.
    _evaluations: dict[tuple[Rule, bool], Evaluation] = field(default_factory=dict, init=False)
    _can_meet_minimums: dict[Evaluation, bool] = field(default_factory=dict, init=False)

    def evaluate(self, rule: Rule, on_test_set: bool = False) -> Evaluation:
        """On all the rows, unless the rule was tuned or the test set is asked for."""
        study = self.study
        on_test_set = on_test_set or rule.is_tuned
        if (rule, on_test_set) not in self._evaluations:
            if on_test_set:
                cases, predicted = study.test_cases, rule.predicted[study.split.test]
                where = f"the test set of {len(cases):,} rows"
            else:
                cases, predicted = study.cases, rule.predicted
                where = f"all {len(cases):,} rows"
            if cases.design.weights is not None:
                where = f"the cases represented by {where}"
            self._evaluations[rule, on_test_set] = Evaluation(cases, predicted, where, study.costs)
        return self._evaluations[rule, on_test_set]

    def can_meet_minimums(self, evaluation: Evaluation) -> bool:
        """Whether any threshold meets the minimums on that evaluation's rows."""
        if evaluation not in self._can_meet_minimums:
            if evaluation.cases is self.study.cases:
                sweep = self.sweep
            else:
                sweep = evaluation.cases.sweep(np.asarray(self.data.scores)[self.study.split.test])
            try:
                best_threshold(sweep, {}, self.study.minimums)
                self._can_meet_minimums[evaluation] = True
            except ValueError:
                self._can_meet_minimums[evaluation] = False
        return self._can_meet_minimums[evaluation]

    @cached_property
    def sweep(self) -> ThresholdSweep:
        """Weighted if the rows are. Only for a model with scores."""
        return self.study.cases.sweep(np.asarray(self.data.scores))

    @cached_property
    def why_no_ranking(self) -> str:
        """Why there is no AUC and no curve, or "" if there is."""
        if self.data.scores is None:
            return "these need scores for two classes, and the data has only predicted classes"
        if len(self.sweep.thresholds) == 2:
            return "every case has the same score"
        if len(self.sweep.thresholds) == 3:
            return "the scores take only two values, so they look like hard labels"
        if not (self.sweep.tp[-1] and self.sweep.fp[-1]):
            return "every case is of one class"
        return ""

    @cached_property
    def areas(self) -> dict[str, Interval]:
        """The AUC and the average precision."""
        return self.study.cases.measure([self.sweep], AREAS)

    @cached_property
    def gives_probabilities(self) -> bool:
        return self.data.scores is not None and is_probability(self.data.scores)

    @cached_property
    def default_rule(self) -> Rule | None:
        """The user's threshold, or else the predicted classes, or else a threshold of 0.5 on probabilities."""
        scores, threshold = self.data.scores, self.threshold
        if scores is None or (threshold is None and self.data.predicted is not None):
            predicted = self.study.cases.output(self.data, "accuracy", None)
            words = "by the predicted classes"
            if scores is not None and np.array_equal(predicted, flagged_at(scores, 0.5)):
                words = "at a threshold of 0.5"
            return Rule(predicted, words, invalid=self.data.invalid)
        if threshold is None:
            if not self.gives_probabilities or self._gives_no_scores_below(0.5):
                return None
            threshold = 0.5
        return Rule(flagged_at(scores, threshold), f"at a threshold of {threshold_text(threshold, self.sweep)}")

    @property
    def why_no_default_rule(self) -> str:
        if self.gives_probabilities:
            return "0.5 is not a useful threshold for these scores: all or nearly all are above it"
        return "the scores are not between 0 and 1, so there is no default threshold"

    @cached_property
    def tuned_rule(self) -> Rule | str:
        """The threshold that serves the goal best on the validation set, or a sentence on why there is none."""
        study, scores = self.study, np.asarray(self.data.scores)
        if self.why_no_ranking:
            return f"No threshold was chosen: {self.why_no_ranking}."
        if study.why_no_split:
            return f"No threshold was chosen: {study.why_no_split}"
        validation_scores = scores[study.split.validation]
        try:
            best = best_threshold_with_margin(study.validation_cases, validation_scores, study.costs, study.minimums)
        except ValueError as unreachable:
            # The minimum is the user's requirement, so the page does not suggest another.
            return f"On the validation set, the minimum cannot be met. {str(unreachable).partition(' Ask for')[0]}"
        words = "flagging nothing" if best == np.inf else f"at a threshold of {threshold_text(best, self.sweep)}"
        return Rule(flagged_at(scores, best), words, is_tuned=True)

    @property
    def may_tune(self) -> bool:
        """Whether the threshold is left to the audit."""
        return self.study.has_goal and self.threshold is None and not self.why_no_ranking

    @property
    def rule(self) -> Rule | None:
        """The rule that the decision is about: the tuned threshold, unless the user gave one."""
        if self.may_tune and isinstance(self.tuned_rule, Rule):
            return self.tuned_rule
        return self.default_rule

    @cached_property
    def flags_every_row(self) -> bool:
        """Whether the default rule does, so that it may have been used to select the rows."""
        rule = self.default_rule
        if not self.study.is_binary or rule is None or not self._is_nearly_all(rule.predicted):
            return False
        return not self._gives_no_scores_below(0.5 if self.threshold is None else self.threshold)

    @property
    def has_only_precision(self) -> bool:
        """Whether the decision's rule flags every row, so that no other metric can be measured."""
        return self.flags_every_row and self.rule is self.default_rule

    def _is_nearly_all(self, flagged: np.ndarray) -> bool:
        """A few exceptions change nothing, unless weights make them stand for more."""
        are_few = np.count_nonzero(~flagged) < FEW_UNFLAGGED
        return bool(are_few and np.average(~flagged, weights=self.study.cases.design.weights) <= 0.02)

    def _gives_no_scores_below(self, threshold: float) -> bool:
        """Whether a threshold flags every row only because the model gives no low scores, as with similarities."""
        scores = self.data.scores
        if scores is None:
            return False
        flagged = flagged_at(scores, threshold)
        if not self._is_nearly_all(flagged):
            return False
        return LowerTail.of(self.data.actual[flagged], scores[flagged], self.gives_probabilities).thins_out

    @property
    def breakdown_metrics(self) -> list[str]:
        """The metrics of `rule` that are compared between groups and between periods."""
        if self.has_only_precision:
            return ["precision"]
        return ["recall", "precision", "false_positive_rate"] if self.study.is_binary else ["accuracy"]


Models = Sequence[Model]


def models_of(study: Study, threshold: float | None, second: Predictions | None, is_column: bool) -> list[Model]:
    """`is_column` says that the second model is a column of the first one's data."""
    first = study.data
    if second is None:
        return [Model(study, first, threshold)]
    first_threshold, second_threshold = _thresholds(first, second, threshold)
    first_name, second_name = _names(first, second)
    return [
        Model(study, first, first_threshold, *first_name),
        Model(study, second, second_threshold, *second_name, "against_means" if is_column else "score_means"),
    ]


def _names(first: Predictions, second: Predictions) -> list[tuple[str, str]]:
    """Each model's `name` and `subject`."""
    by_column = [first.model or first.name, second.model or second.name]
    by_file = [first.name, second.name]
    for names in (by_column, by_file):
        if all(name.strip() for name in names) and names[0] != names[1]:
            return [(name, repr(name)) for name in names]
    return [("first", "the first model"), ("second", "the second model")]


def _thresholds(first: Predictions, second: Predictions, threshold: float | None) -> list[float | None]:
    """The user's threshold for each model with scores. Of scores on two scales, it goes to those that it fits."""
    if threshold is None or first.scores is None or second.scores is None:
        fits = [first.scores is not None, second.scores is not None]
    else:
        fits = [is_probability(first.scores), is_probability(second.scores)]
        is_for_probabilities = all(fits) or (any(fits) and 0 < threshold < 1)
        if not is_for_probabilities:
            fits = [bool(scores.min() < threshold <= scores.max()) for scores in (first.scores, second.scores)]
    if not any(fits):
        return [threshold, threshold]
    return [threshold if fit else None for fit in fits]
