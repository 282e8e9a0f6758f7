"""A verdict between two models, on the same rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from beyond_accuracy.auditing.evaluation import Evaluation, Rule
from beyond_accuracy.auditing.findings import Section, capital, joined, negated, with_interval, with_lesson
from beyond_accuracy.auditing.model_sentences import about, named, rules_in_words
from beyond_accuracy.auditing.models import Model, Models
from beyond_accuracy.auditing.options import option
from beyond_accuracy.auditing.page import Block
from beyond_accuracy.auditing.sections.breakdown import Weakness, summary_of
from beyond_accuracy.auditing.sections.decision import check_minimums
from beyond_accuracy.auditing.tables import Metrics, metrics_by_model
from helpers.display import label
from helpers.intervals import Interval
from helpers.thresholds import AREAS, rows_at


class Verdict(NamedTuple):
    """Over all the groups and periods together. The `headline` has no full stop."""

    headline: str
    evidence: str
    winner: Model | None = None
    misses_a_minimum: bool = False


@dataclass(frozen=True, kw_only=True)
class ComparisonSection(Section):
    verdict: Verdict


def section(models: Models) -> ComparisonSection:
    study = models[0].study
    verdict = None
    blocks: list[Block] = []
    with_threshold = [model for model in models if model.threshold is not None]
    if len(with_threshold) == 1 and all(model.data.scores is not None for model in models):
        blocks.append(f"The scores are on two scales, so your threshold is used only for {with_threshold[0].subject}.")
    rules = {model: model.rule for model in models if model.rule}
    if len(rules) == 2:
        shown, verdict = _compare_rules(rules)
        blocks += shown
    if not any(model.why_no_ranking for model in models):
        differences = study.cases.measure([model.sweep for model in models], AREAS)
        basis = f"On all {len(study.cases):,} rows, over every threshold"
        blocks += [f"{basis}:", metrics_by_model({model: model.areas for model in models}, differences)]
        rules_decide = verdict is not None and bool(study.has_goal or with_threshold)
        if not rules_decide:
            verdict = _verdict(models, differences, basis, report_dissent=True)
            if _rank_alike(*models):
                same = f"{basis}, {_subjects(models)} have the same AUC and average precision."
                verdict = Verdict("The two models rank the rows alike", same)
    if not verdict:
        lacking = _subjects([model for model in models if model not in rules])
        needs = f"The scores of {lacking} need a threshold. Give one with {option('threshold')}."
        blocks.append(f"Left out. {needs}")
        verdict = Verdict("The two models cannot be compared yet", needs)
    return ComparisonSection(blocks, verdict=verdict)


def verdict_in_full(verdict: Verdict, weaknesses: Mapping[Model, Sequence[Weakness]]) -> str:
    """The verdict, with the groups and periods in which the winner does worse, or either model if there is none."""
    models = [verdict.winner] if verdict.winner else list(weaknesses)
    failures = []
    for model in models:
        slices = _weak_slices(weaknesses[model])
        if slices:
            subject = "it" if verdict.winner else model.subject
            failures.append(f"{subject} does significantly worse {' and '.join(slices)}")
    headline = f"{verdict.headline} overall" if failures else verdict.headline
    if verdict.misses_a_minimum:
        failures.insert(0, "it does not meet a minimum")
    if failures:
        headline += f", but {joined(failures)}"
    details = about(models, lambda model: summary_of(weaknesses[model]))
    return with_lesson(14, " ".join([f"{headline}.", verdict.evidence, *details]))


def _weak_slices(weaknesses: Sequence[Weakness]) -> list[str]:
    """Phrases such as "where 'language' is 'de' or 'sw'", with each slice named once."""
    names: dict[str, list[str]] = {}
    for weakness in weaknesses:
        if not weakness.is_general:
            names.setdefault(weakness.where, []).extend(weakness.names)
    phrases = []
    for where, slices in names.items():
        listed = " or ".join(repr(name) for name in dict.fromkeys(slices))
        phrases.append(f"{where} {listed}".rstrip())
    return phrases


def _subjects(models: Models) -> str:
    return " and ".join(model.subject for model in models)


def _rank_alike(first: Model, second: Model) -> bool:
    if len(first.sweep.tp) != len(second.sweep.tp) or not np.allclose(first.sweep.tp, second.sweep.tp):
        return False
    first_ranks = rows_at(first.sweep.thresholds, first.sweep.scores)
    second_ranks = rows_at(second.sweep.thresholds, second.sweep.scores)
    return np.array_equal(first_ranks, second_ranks)


def _compare_rules(rules: Mapping[Model, Rule]) -> tuple[list[Block], Verdict]:
    models = list(rules)
    study = models[0].study
    on_test_set = any(rule.is_tuned for rule in rules.values())
    evaluations = {model: model.evaluate(rule, on_test_set) for model, rule in rules.items()}
    first, second = evaluations.values()

    metrics = ["f1", "precision", "recall", "accuracy"] if study.is_binary else ["macro_f1", "weighted_f1", "accuracy"]
    basis = f"On {first.where}, {rules_in_words(rules)}"
    if study.has_goal:
        metrics = [study.goal_metric, *(metric for metric in metrics if metric != study.goal_metric)]
        basis += f", and with {study.goal_in_words}"
    differences = first.cases.measure([first.predicted, second.predicted], metrics, study.costs)

    # The user's own goal decides alone.
    verdict = _verdict(models, differences, basis, report_dissent=not study.has_goal)
    if np.array_equal(first.predicted, second.predicted):
        verdict = Verdict(
            "The two models do not differ", f"{basis}, {_subjects(models)} make the same prediction for every row."
        )
    elif study.has_goal and study.minimums:
        verdict = _verdict_with_minimums(evaluations, basis, verdict)
    results = {model: evaluation.measure(*metrics) for model, evaluation in evaluations.items()}
    return [f"{basis}:", metrics_by_model(results, differences)], verdict


def _winner(models: Models, difference: Interval) -> Model | None:
    """The significantly better model, if there is one. The difference is the first's metric minus the second's."""
    if not (difference.low > 0 or difference.high < 0):
        return None
    first, second = models
    if difference.metric == "cost":
        return first if difference.estimate < 0 else second
    return second if difference.estimate < 0 else first


def _verdict(models: Models, differences: Metrics, basis: str, report_dissent: bool) -> Verdict:
    """The first difference decides. Dissent is any later metric by which another model wins."""
    first, second = models
    difference, *others = differences.values()
    name = label(difference.metric)
    winner = _winner(models, difference)
    if np.isnan(difference.estimate):
        headline = "These rows cannot tell which model is better"
        evidence = f"{basis}, the {name} of one is undefined."
    elif winner is None:
        headline = f"These rows cannot tell which model is better by {name}"
        evidence = (
            f"{basis}, the {name} of {first.subject} minus that of {second.subject} is {with_interval(difference)}, "
            "which is not statistically significant. This does not show that there is no difference."
        )
    else:
        loser = second if winner is first else first
        size = difference if difference.estimate > 0 else negated(difference)
        direction = "lower" if difference.metric == "cost" else "higher"
        headline = f"{capital(winner.subject)} is better by {name}"
        evidence = f"{basis}, its {name} is {direction} than that of {loser.subject} by {with_interval(size)}."
    dissent = []
    for other in others:
        better = _winner(models, other)
        if better is not None and better is not winner:
            dissent.append(f"{better.subject} has the higher {label(other.metric)}")
    if dissent and report_dissent:
        evidence += f" {capital(', and '.join(dissent))}."
    return Verdict(headline, evidence, winner)


def _verdict_with_minimums(evaluations: Mapping[Model, Evaluation], basis: str, otherwise: Verdict) -> Verdict:
    """A model that a minimum rules out cannot win on the other metric."""
    checks = {model: check_minimums(model, evaluation) for model, evaluation in evaluations.items()}
    ruled_out = [model for model, check in checks.items() if check.rules_out_model]
    if len(ruled_out) == 2:
        headline = f"Neither {ruled_out[0].subject} nor {ruled_out[1].subject} is good enough"
        return Verdict(headline, f"{basis}, both are significantly below a minimum.")
    if len(ruled_out) == 1:
        loser = ruled_out[0]
        winner = next(model for model in checks if model is not loser)
        evidence = f"{basis}, {loser.subject} is not good enough. {checks[loser].sentences}"
        return Verdict(f"{capital(winner.subject)} is better", evidence, winner)
    if otherwise.winner is None or checks[otherwise.winner].are_met:
        return otherwise
    shortfall = named(otherwise.winner, checks[otherwise.winner].sentences)
    return otherwise._replace(evidence=f"{otherwise.evidence} {shortfall}", misses_a_minimum=True)
