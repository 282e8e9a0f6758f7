"""Whether to use a model and at what threshold, given prices or a floor."""

from collections.abc import Iterator

import numpy as np

from beyond_accuracy.auditing import figures
from beyond_accuracy.auditing.findings import LUCK, Section, capital, joined, negated, see, spelt_out
from beyond_accuracy.auditing.models import Models, about, metrics_by_model, named
from beyond_accuracy.auditing.options import option
from beyond_accuracy.auditing.page import Block
from beyond_accuracy.auditing.sections.collection import on_flagged_rows
from beyond_accuracy.auditing.sections.scores import if_reversed
from beyond_accuracy.auditing.study import Model, Rule, Study, Trial
from beyond_accuracy.auditing.threshold_choice import best_threshold
from helpers.intervals import Interval

MARGIN = (
    "A threshold that only just meets a floor would miss it on new cases half of the time. So the audit leaves a "
    "margin: on the validation rows, the low end of the 95% interval must meet the floor, or come as near as it can."
)


def against_no_model(trial: Trial) -> str:
    """What follows "it"."""
    extra, baseline = trial.extra_cost, trial.baseline[1]
    doubt = LUCK * (not (extra.high < 0 or extra.low > 0))
    if extra.estimate == 0:
        return f"costs the same as {baseline}, so it is no better than having no model"
    if extra.estimate < 0:
        return f"saves {_with(negated(extra), f'against {baseline}')}{doubt}"
    return f"loses to having no model: it costs {_with(extra, f'more than {baseline}')}{doubt}"


def _with(amount: Interval, words: str) -> str:
    """Words straight after a number, so that its interval does not part them."""
    estimate, _, interval = spelt_out(amount).partition(" ")
    return f"{estimate} {words} {interval}".rstrip()


def catches(trial: Trial) -> str:
    """What follows "it"."""
    matrix, roughly = trial.cases.matrix(trial.said), "an estimated " * (trial.cases.design.weights is not None)
    if matrix.flagged == 0:
        return "flags nothing, so its precision is undefined"
    caught = f"catches {matrix.tp:,} of {roughly or 'the '}{matrix.tp + matrix.fn:,} positives"
    return f"{caught}, and {matrix.fp:,} of its {matrix.flagged:,} flags are false alarms"


def floor_checks(model: Model, trial: Trial) -> tuple[str, bool, bool]:
    """A sentence on each floor, whether all are met, and whether the model is ruled out by clearly missing one."""
    sentences, met, missed = [], True, False
    for name, floor in model.study.floors.items():
        found = trial.metrics[name]
        meets, clear = found.estimate >= floor, found.low >= floor or found.high < floor
        verdict = f"{'meets' if meets else 'falls short of'} the floor of {floor:g}{LUCK * (not clear)}"
        if np.isnan(found.estimate):
            sentences.append(f"Its {name} is undefined, so it cannot be held to the floor of {floor:g}.")
        else:
            sentences.append(f"Its {name}, {spelt_out(found)}, {verdict}.")
        met, missed = met and meets, missed or (clear and not meets)
    return " ".join(sentences), met, missed and not _is_only_the_threshold(model, trial)


def _is_only_the_threshold(model: Model, trial: Trial) -> bool:
    """Whether the user left the threshold open, and some threshold meets the floors on the trial's rows."""
    study = model.study
    is_out_of_reach = model.may_choose and isinstance(model.choice, str) and not study.why_no_split
    if not model.may_choose or is_out_of_reach:
        return False
    held_out = trial.cases is not study.cases
    sweep = trial.cases.sweep(np.asarray(model.data.scores)[study.halves.test]) if held_out else model.sweep
    try:
        best_threshold(sweep, {}, study.floors)
    except ValueError:
        return False
    return True


def decide(model: Model, caveats: list[str]) -> str | None:
    """The audit's opening words on a model, if it has the means to decide."""
    study, rule, subject = model.study, model.rule, model.subject
    if model.has_only_precision:
        return see(16, f"No decision can rest on these rows. {named(model, on_flagged_rows(model))}")
    if not study.has_goal:
        return None
    if not model.why_no_ranking and (auc := model.areas["roc_auc"]).high < 0.5:
        worse = f"Its scores rank worse than guessing: the AUC is {spelt_out(auc)}."
        return see(7, f"Do not use {subject} as it is. {worse} {if_reversed(model)}")
    if rule is None:
        on = f" on {subject}" if model.name else ""
        return see(6, f"No decision can be made{on}. {model.choice} Give a threshold with {option('threshold')}.")
    if rule.chosen and not rule.said.any():
        good, bad, words = False, True, ""
        sentences = [f"With {study.goal_in_words}, the best choice on the validation rows is to flag nothing."]
    else:
        (sentences, good, bad), words = _evidence(model, rule), f" {rule.words}"
    if isinstance(model.choice, str):
        sentences += [model.choice] * (not model.why_no_ranking)
    elif not rule.chosen:
        where = "a finding below" if model.name else "the last finding"
        sentences.append(f"The audit's own choice is {_as_a_choice(model.choice)}, and {where} is on that.")
    if bad or not good:
        verdict = f"Do not use {subject}{words}" if bad else f"{capital(subject)} is not shown to be good enough{words}"
        sentences += [f"Besides, {joined(caveats)}."] if caveats else []
    elif caveats:
        verdict = f"{capital(subject)} looks good enough{words}, but {joined(caveats)}"
        sentences.append("Read the findings below before you act.")
    else:
        # Beside a verdict for the other model, "use" would mislead.
        verdict = f"{capital(subject)} is good enough{words}" if model.name else f"Use the model{words}"
    return see(6, " ".join([f"{verdict}.", *sentences]))


def _evidence(model: Model, rule: Rule) -> tuple[list[str], bool, bool]:
    """Sentences on a rule, whether they show it to be good enough, and whether they show it not to be."""
    study, trial = model.study, model.trial(rule)
    sentences, good, bad = [f"On {trial.where} it {catches(trial)}."], True, False
    if study.floors:
        floors, good, bad = floor_checks(model, trial)
        sentences.append(floors)
        if not good and _is_only_the_threshold(model, trial):
            sentences.append(
                "Another threshold would meet your requirement on these rows, but no rows would be left to test it "
                f"on. Label more {'cases' if study.times is None else 'recent cases'}, and audit again."
            )
    if study.prices:
        sentences.append(f"With {study.goal_in_words}, it {against_no_model(trial)}.")
        return sentences, good and trial.extra_cost.high < 0, bad or trial.extra_cost.low >= 0
    # Flagging at random can reach any recall, and a precision up to the prevalence.
    if good and not trial.metrics["mcc"].low > 0:
        return [*sentences, "But it does not clearly beat flagging as many cases at random."], False, bad
    return sentences, good, bad


def _as_a_choice(rule: Rule) -> str:
    return rule.words.removeprefix("at ") if rule.said.any() else "to flag nothing"


def undecided(study: Study) -> str:
    if not study.is_binary:
        return f"No decision yet. To judge the model against another, give that one with {option('against')}."
    means = f"{option('fp')} and {option('fn')}, or a floor, with {option('min_recall')} or {option('min_precision')}"
    return f"No decision yet. That takes the prices of the two errors, with {means}."


def section(models: Models) -> Section:
    study = models[0].study
    if not study.has_goal:
        return Section(["Left out: give prices or a floor."])
    trials = {model: model.trial(model.choice) for model in models if isinstance(model.choice, Rule)}
    results = {model: _on_the_choice(model, model.choice) for model in models if isinstance(model.choice, Rule)}
    texts = about(models, lambda model: [results.get(model) or f"Left out. {model.choice}"])
    findings = about(models, lambda model: _findings(model, results.get(model)))
    if not trials:
        return Section([*texts], findings)
    blocks: list[Block] = [] if study.halves.how in "".join(texts) else [study.halves.how]
    blocks += [MARGIN, *texts] if study.floors else texts
    matrices = {model: trial.cases.matrix(trial.said) for model, trial in trials.items()}
    picture = figures.matrices(matrices, f"The chosen threshold{'s' * (len(trials) > 1)}, on the test rows")
    table = metrics_by_model({model: trial.measure("precision", "recall", "f1") for model, trial in trials.items()})
    return Section([*blocks, picture, table], findings)


def _findings(model: Model, result: str | None) -> Iterator[str]:
    if result or (model.flags_every_row and not model.why_no_ranking):
        yield see(6, result or str(model.choice))


def _on_the_choice(model: Model, rule: Rule) -> str:
    study, trial, choosing = model.study, model.trial(rule), len(model.study.validation_cases)
    chosen = _as_a_choice(rule)
    result = f"On {choosing:,} validation rows, the best choice was {chosen}. On the other {len(trial.cases):,} it "
    if study.prices:
        extra = trial.extra_cost
        doubt = ", a gap that could be luck" * (extra.low <= 0 <= extra.high and extra.estimate != 0)
        result += (
            f"costs {_money(trial.cost_of(trial.said))}, against {_money(trial.baseline[0])} with no model{doubt}."
        )
    else:
        result += f"{catches(trial)}."
    result += f" That is with {study.goal_in_words}."
    if study.prices and model.threshold is not None and model.usual:
        yours = trial.cost_of(model.usual.said[study.halves.test])
        result += f" {capital(model.usual.words)}, those same rows cost {_money(yours)}."
    if study.floors and rule is not model.rule:
        result += f" {floor_checks(model, trial)[0]}"
    if choosing + len(trial.cases) < len(study.cases):
        result += f" {study.halves.how}"
    return result + " It holds only if these rows are all the cases." * model.flags_every_row


def _money(amount: float) -> str:
    return f"{amount:,.0f}" if amount >= 1000 else f"{amount:.4g}"
