"""A verdict between two models, on the same rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from beyond_accuracy.auditing.findings import Section, capital, joined, negated, see, spelt_out
from beyond_accuracy.auditing.models import Found, Models, about, by_their_rules, metrics_by_model, named
from beyond_accuracy.auditing.options import option
from beyond_accuracy.auditing.page import Block
from beyond_accuracy.auditing.sections.breakdown import Weakness, briefly
from beyond_accuracy.auditing.sections.decision import floor_checks
from beyond_accuracy.auditing.study import Model, Rule, Trial
from helpers.display import label
from helpers.intervals import Interval
from helpers.thresholds import AREAS, rows_at


class Verdict(NamedTuple):
    """Over all the groups and periods together. The `headline` has no full stop."""

    headline: str
    evidence: str
    winner: Model | None = None
    misses_a_floor: bool = False


@dataclass(frozen=True, kw_only=True)
class Comparison(Section):
    verdict: Verdict


def section(models: Models) -> Comparison:
    study, verdict = models[0].study, None
    blocks: list[Block] = []
    given = [model for model in models if model.threshold is not None]
    if len(given) == 1 and all(model.data.scores is not None for model in models):
        blocks.append(f"The scores are on two scales, so your threshold is used only for {given[0].subject}.")
    rules = {model: model.rule for model in models if model.rule}
    if len(rules) == 2:
        shown, verdict = _by_their_rules(rules)
        blocks += shown
    if not any(model.why_no_ranking for model in models):
        gaps = study.cases.measure([model.sweep for model in models], AREAS)
        basis = f"On all {len(study.cases):,} rows, over every threshold"
        blocks += [f"{basis}:", metrics_by_model({model: model.areas for model in models}, gaps)]
        if not verdict or not (study.has_goal or given):
            verdict = _verdict(models, gaps, basis, alone=False)
            if _rank_alike(*models):
                same = f"{basis}, {_both(models)} have the same AUC and average precision."
                verdict = Verdict("The two models rank the rows alike", same)
    if not verdict:
        lacking = _both([model for model in models if model not in rules])
        needs = f"The scores of {lacking} need a threshold. Give one with {option('threshold')}."
        blocks, verdict = [*blocks, f"Left out. {needs}"], Verdict("The two models cannot be compared yet", needs)
    return Comparison(blocks, verdict=verdict)


def in_full(verdict: Verdict, weaknesses: Mapping[Model, Sequence[Weakness]]) -> str:
    """The verdict, with the groups and periods in which the winner does worse, or either model if there is none."""
    models = [verdict.winner] if verdict.winner else list(weaknesses)
    failures = [
        f"{'it' if verdict.winner else model.subject} does clearly worse {' and '.join(places)}"
        for model in models
        if (places := _places(weaknesses[model]))
    ]
    headline = f"{verdict.headline} overall" if failures else verdict.headline
    if verdict.misses_a_floor:
        failures.insert(0, "it falls short of a floor")
    if failures:
        headline += f", but {joined(failures)}"
    details = about(models, lambda model: briefly(weaknesses[model]))
    return see(14, " ".join([f"{headline}.", verdict.evidence, *details]))


def _places(weaknesses: Sequence[Weakness]) -> list[str]:
    names: dict[str, dict[str, None]] = {}
    for each in weaknesses:
        if not each.is_general:
            names.setdefault(each.where, {}).update(dict.fromkeys(each.names))
    return [f"{where} {' or '.join(map(repr, these))}".rstrip() for where, these in names.items()]


def _both(models: Models) -> str:
    return " and ".join(model.subject for model in models)


def _rank_alike(first: Model, second: Model) -> bool:
    if len(first.sweep.tp) != len(second.sweep.tp) or not np.allclose(first.sweep.tp, second.sweep.tp):
        return False
    return np.array_equal(*(rows_at(model.sweep.thresholds, model.sweep.scores) for model in (first, second)))


def _by_their_rules(rules: Mapping[Model, Rule]) -> tuple[list[Block], Verdict]:
    models, held_out = list(rules), any(rule.chosen for rule in rules.values())
    study, trials = models[0].study, {model: model.trial(rule, held_out) for model, rule in rules.items()}
    ours, theirs = trials.values()
    usual = ["f1", "precision", "recall", "accuracy"] if study.is_binary else ["macro_f1", "weighted_f1", "accuracy"]
    metrics = list(dict.fromkeys([study.goal_metric] * study.has_goal + usual))
    gaps = ours.cases.measure([ours.said, theirs.said], metrics, study.prices)
    basis = f"On {ours.where}, {by_their_rules(rules)}" + f", and with {study.goal_in_words}" * study.has_goal
    verdict = _verdict(models, gaps, basis, alone=study.has_goal)
    if np.array_equal(ours.said, theirs.said):
        verdict = Verdict("The two models do not differ", f"{basis}, {_both(models)} say the same of every row.")
    elif study.has_goal and study.floors:
        verdict = _by_the_floors(trials, basis, verdict)
    table = metrics_by_model({model: trial.measure(*metrics) for model, trial in trials.items()}, gaps)
    return [f"{basis}:", table], verdict


def _winner(models: Models, gap: Interval) -> Model | None:
    if not (gap.low > 0 or gap.high < 0):
        return None
    return models[(gap.estimate < 0) != (gap.metric == "cost")]


def _verdict(models: Models, gaps: Found, basis: str, alone: bool) -> Verdict:
    """The first gap decides. Unless it stands `alone`, as the user's own goal does, dissent is reported."""
    gap, *others = gaps.values()
    name, winner, (first, second) = label(gap.metric), _winner(models, gap), (model.subject for model in models)
    headline = "These rows cannot tell which model is better"
    if np.isnan(gap.estimate):
        evidence = f"{basis}, the {name} of one is undefined."
    elif winner is None:
        headline += f" by {name}"
        evidence = f"{basis}, the {name} of {first} minus that of {second} is {spelt_out(gap)}, which could be luck."
    else:
        size, way = gap if gap.estimate > 0 else negated(gap), "lower" if gap.metric == "cost" else "higher"
        headline = f"{capital(winner.subject)} is better by {name}"
        loser = second if winner is models[0] else first
        evidence = f"{basis}, its {name} is {way} than that of {loser} by {spelt_out(size)}."
    dissent = [
        f"{better.subject} has the higher {label(each.metric)}"
        for each in others
        if (better := _winner(models, each)) and better is not winner
    ]
    if dissent and not alone:
        evidence += f" {capital(', and '.join(dissent))}."
    return Verdict(headline, evidence, winner)


def _by_the_floors(trials: Mapping[Model, Trial], basis: str, otherwise: Verdict) -> Verdict:
    """A model that a floor rules out cannot win on the other metric."""
    checks = {model: floor_checks(model, trial) for model, trial in trials.items()}
    missed = [model for model, (_, _, is_ruled_out) in checks.items() if is_ruled_out]
    if len(missed) == 2:
        headline = f"Neither {missed[0].subject} nor {missed[1].subject} is good enough"
        return Verdict(headline, f"{basis}, both clearly fall short.")
    if not missed:
        if not otherwise.winner or checks[otherwise.winner][1]:
            return otherwise
        shortfall = named(otherwise.winner, checks[otherwise.winner][0])
        return otherwise._replace(evidence=f"{otherwise.evidence} {shortfall}", misses_a_floor=True)
    (loser,), (winner,) = missed, (model for model in trials if model not in missed)
    headline = f"{capital(winner.subject)} is better"
    return Verdict(headline, f"{basis}, {loser.subject} is ruled out. {checks[loser][0]}", winner)
