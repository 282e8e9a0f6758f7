"""The decision that opens the page: whether to use a model, given costs or a minimum precision or recall."""

from typing import NamedTuple

import numpy as np

from beyond_accuracy.auditing.evaluation import Evaluation, Rule
from beyond_accuracy.auditing.findings import (
    NOT_SIGNIFICANT,
    capital,
    joined,
    negated,
    with_interval,
    with_lesson,
)
from beyond_accuracy.auditing.model_sentences import named
from beyond_accuracy.auditing.models import Model
from beyond_accuracy.auditing.options import option
from beyond_accuracy.auditing.sections.data_summary import on_flagged_rows
from beyond_accuracy.auditing.sections.ranking import if_reversed
from beyond_accuracy.auditing.study import Study
from helpers.intervals import Interval


class MinimumsCheck(NamedTuple):
    sentences: str
    are_met: bool
    rules_out_model: bool  # One is clearly missed, and another threshold would not help.


class Evidence(NamedTuple):
    """If it shows neither that a rule is good enough nor that it is bad, it is inconclusive."""

    sentences: list[str]
    is_good: bool
    is_bad: bool


def decide(model: Model, caveats: list[str]) -> str | None:
    """The audit's opening words on a model, or None if the user has given no goal."""
    study, rule, subject = model.study, model.rule, model.subject
    if model.has_only_precision:
        return with_lesson(16, f"No decision can be based on these rows. {named(model, on_flagged_rows(model))}")
    if not study.has_goal:
        return None
    if not model.why_no_ranking and model.areas["roc_auc"].high < 0.5:
        worse = f"Its scores rank worse than random guessing: the AUC is {with_interval(model.areas['roc_auc'])}."
        return with_lesson(7, f"Do not use {subject} as it is. {worse} {if_reversed(model)}")
    if rule is None:
        verdict = f"No decision can be made on {subject}" if model.name else "No decision can be made"
        return with_lesson(6, f"{verdict}. {model.tuned_rule} Give a threshold with {option('threshold')}.")

    if rule.is_tuned and not rule.predicted.any():
        reason = f"With {study.goal_in_words}, the best choice on the validation set is to flag nothing."
        evidence = Evidence([reason], is_good=False, is_bad=True)
        words = ""
    else:
        evidence = _evidence(model, rule)
        words = f" {rule.words}"
    sentences = list(evidence.sentences)
    if isinstance(model.tuned_rule, str):
        if not model.why_no_ranking:
            sentences.append(model.tuned_rule)
    elif not rule.is_tuned:
        where = "a finding below" if model.name else "the last finding"
        sentences.append(f"The audit's own choice is {as_a_choice(model.tuned_rule)}, and {where} describes it.")

    if evidence.is_bad or not evidence.is_good:
        if evidence.is_bad:
            verdict = f"Do not use {subject}{words}"
        else:
            verdict = f"{capital(subject)} is not shown to be good enough{words}"
        if caveats:
            sentences.append(f"Also, {joined(caveats)}.")
    elif caveats:
        verdict = f"{capital(subject)} looks good enough{words}, but {joined(caveats)}"
        sentences.append("Read the findings below before you act.")
    elif model.name:
        verdict = f"{capital(subject)} is good enough{words}"  # Beside another model's verdict, "use" would mislead.
    else:
        verdict = f"Use the model{words}"
    return with_lesson(6, " ".join([f"{verdict}.", *sentences]))


def undecided(study: Study) -> str:
    if not study.is_binary:
        return f"No decision yet. To judge the model against another, give that one with {option('against')}."
    return (
        f"No decision yet. To get one, give the costs of the two errors, with {option('fp')} and {option('fn')}, "
        f"or a minimum, with {option('min_recall')} or {option('min_precision')}."
    )


def _evidence(model: Model, rule: Rule) -> Evidence:
    study = model.study
    evaluation = model.evaluate(rule)
    sentences = [f"On {evaluation.where}, it {counts_in_words(evaluation)}."]
    is_good = True
    is_bad = False
    if study.minimums:
        check = check_minimums(model, evaluation)
        sentences.append(check.sentences)
        is_good, is_bad = check.are_met, check.rules_out_model
        if not is_good and _another_threshold_would_do(model, evaluation):
            sentences.append(
                "Another threshold would meet your requirement on these rows, but no rows would be left to test it "
                f"on. Label more {'cases' if study.times is None else 'recent cases'}, and audit again."
            )
    if study.costs:
        sentences.append(f"With {study.goal_in_words}, it {against_no_model(evaluation)}.")
        is_good = is_good and evaluation.extra_cost.high < 0
        is_bad = is_bad or evaluation.extra_cost.low >= 0
    elif is_good and not evaluation.metrics["mcc"].low > 0:
        # Flagging at random can reach any recall, and a precision up to the prevalence.
        sentences.append("But it is not significantly better than flagging the same number of cases at random.")
        is_good = False
    return Evidence(sentences, is_good, is_bad)


def check_minimums(model: Model, evaluation: Evaluation) -> MinimumsCheck:
    sentences = []
    all_met = True
    clearly_missed = False
    for name, minimum in model.study.minimums.items():
        found = evaluation.metrics[name]
        is_met = found.estimate >= minimum
        is_significant = found.low >= minimum or found.high < minimum
        if not is_met:
            all_met = False
            if is_significant:
                clearly_missed = True
        if np.isnan(found.estimate):
            sentences.append(f"Its {name} is undefined, so it cannot be compared with the minimum of {minimum:g}.")
        else:
            verdict = f"{'meets' if is_met else 'is below'} the minimum of {minimum:g}"
            if not is_significant:
                verdict += NOT_SIGNIFICANT
            sentences.append(f"Its {name}, {with_interval(found)}, {verdict}.")
    rules_out_model = clearly_missed and not _another_threshold_would_do(model, evaluation)
    return MinimumsCheck(" ".join(sentences), all_met, rules_out_model)


def _another_threshold_would_do(model: Model, evaluation: Evaluation) -> bool:
    """Whether the user left the threshold open, and some threshold meets the minimums on the evaluation's rows."""
    if not model.may_tune:
        return False
    is_out_of_reach = isinstance(model.tuned_rule, str) and not model.study.why_no_split
    return not is_out_of_reach and model.can_meet_minimums(evaluation)


def against_no_model(evaluation: Evaluation) -> str:
    """The cost compared with the baseline's, in words that follow "it"."""
    extra = evaluation.extra_cost
    _, baseline = evaluation.baseline
    if extra.estimate == 0:
        return f"costs the same as {baseline}, so it is no better than having no model"
    if extra.estimate < 0:
        words = f"saves {_amount(negated(extra), f'compared with {baseline}')}"
    else:
        words = f"is worse than having no model: it costs {_amount(extra, f'more than {baseline}')}"
    is_significant = extra.high < 0 or extra.low > 0
    return words if is_significant else words + NOT_SIGNIFICANT


def _amount(amount: Interval, words: str) -> str:
    """The estimate, then the words, and only then its interval."""
    estimate, _, interval = with_interval(amount).partition(" ")
    return f"{estimate} {words} {interval}".rstrip()


def counts_in_words(evaluation: Evaluation) -> str:
    """The true and false positives, in words that follow "it"."""
    matrix = evaluation.cases.matrix(evaluation.predicted)
    if matrix.flagged == 0:
        return "flags nothing, so its precision is undefined"
    article = "the" if evaluation.cases.design.weights is None else "an estimated"
    return (
        f"flags {matrix.tp:,} of {article} {matrix.tp + matrix.fn:,} positives, "
        f"and {matrix.fp:,} of its {matrix.flagged:,} positive predictions are false positives"
    )


def as_a_choice(rule: Rule) -> str:
    """A tuned rule, in words that follow "the choice is"."""
    return rule.words.removeprefix("at ") if rule.predicted.any() else "to flag nothing"
