"""The confusion matrix by the usual rule, with its metrics."""

from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np

from beyond_accuracy.auditing import figures
from beyond_accuracy.auditing.findings import LUCK, Section, allowing_for, capital, see, shortfall, spelt_out
from beyond_accuracy.auditing.models import (
    Found,
    Models,
    about,
    by_their_rules,
    metrics_by_model,
    metrics_by_part,
    named,
)
from beyond_accuracy.auditing.options import option
from beyond_accuracy.auditing.page import Block
from beyond_accuracy.auditing.sections.decision import against_no_model, catches
from beyond_accuracy.auditing.study import OF_MANY_CLASSES, OF_TWO_CLASSES, Model, Rule, Trial
from beyond_accuracy.intervals.cases import Cases
from beyond_accuracy.plots.class_matrix import MOST_DRAWN, class_matrix
from helpers.display import number
from helpers.multiclass import NO_CLASS


def section(models: Models) -> Section:
    study, rules = models[0].study, {model: model.usual for model in models if model.usual}
    weighted = ", in the cases that the rows stand for" * (study.cases.design.weights is not None)
    if not study.is_binary:
        return _by_class(rules, f"By the predicted classes{weighted}")
    lacking = [model for model in models if model not in rules]
    blocks: list[Block] = [*about(lacking, lambda model: [f"Left out: {_why_no_matrix(model)}."])]
    if rules:
        matrices = {model: study.cases.matrix(rule.said) for model, rule in rules.items()}
        found = {
            model: model.trial(rule).measure(*(["precision"] if model.flags_every_row else OF_TWO_CLASSES))
            for model, rule in rules.items()
        }
        blocks += [figures.matrices(matrices, capital(by_their_rules(rules)) + weighted), metrics_by_model(found)]
    if any(model.flags_every_row for model in models):
        blocks.append("If only flagged cases were labelled, the rest of this page describes only those.")
    return Section(blocks, about(models, _on_two_classes))


def _why_no_matrix(model: Model) -> str:
    return f"{model.why_no_usual}. Give one with {option('threshold')}"


def _on_two_classes(model: Model) -> Iterator[str]:
    study, rule = model.study, model.usual
    if rule is None:
        yield see(5, f"There is no confusion matrix, because {_why_no_matrix(model)}.")
        return
    trial, by = model.trial(rule), capital(rule.words)
    if model.flags_every_row:
        precision = spelt_out(trial.metrics["precision"])
        yield see(3, f"{by}, the precision is {precision}. No other metric can be read from flagged cases.")
        return
    yield _on_accuracy(trial, rule)
    errors = f"{by}, it {catches(trial)}."
    if study.prices and rule is not model.rule:
        errors += f" With {study.goal_in_words}, on {trial.where} it then {against_no_model(trial)}."
    yield see(3, errors)


def _on_accuracy(trial: Trial, rule: Rule) -> str:
    sizes, accuracy = np.bincount(trial.cases.actual, trial.cases.design.weights), trial.metrics["accuracy"]
    gap = trial.beyond(int(sizes.argmax()))["accuracy"]
    verdict = "beats" if gap.low > 0 else "is above" if gap.estimate > 0 else "is no better than"
    baseline = f"doing nothing, which scores {number(sizes.max() / sizes.sum())}{LUCK * (verdict == 'is above')}"
    return see(2, f"The accuracy, {number(accuracy.estimate)}, {verdict} {baseline}. That is {rule.words}.")


def _by_class(rules: Mapping[Model, Rule], title: str) -> Section:
    study = next(iter(rules)).study
    cases, each = study.cases, {model: dict(_each_class(study.cases, rule)) for model, rule in rules.items()}
    overall = {model: model.trial(rule).measure(*OF_MANY_CLASSES) for model, rule in rules.items()}
    blocks: list[Block] = [f"The matrix is left out: more than {MOST_DRAWN} classes are too many to draw."]
    if len(cases.classes) <= MOST_DRAWN:
        blocks = [
            partial(class_matrix, cases.matrix(rule.said), title=named(model, title)) for model, rule in rules.items()
        ]
    parts = [([name], {model: each[model][name] for model in rules if name in each[model]}) for name in cases.classes]
    blocks += [metrics_by_model(overall), metrics_by_part([""], parts)]

    def findings(model: Model) -> list[str]:
        rule = rules[model]
        return [_on_accuracy(model.trial(rule), rule), *_on_weakest(cases, rule, each[model])]

    unused = [see(11, "Prices and floors need two classes, so they went unused.")] * bool(study.prices or study.floors)
    return Section(blocks, [*unused, *about(list(rules), findings)])


def _each_class(cases: Cases, rule: Rule) -> Iterator[tuple[str, Found]]:
    for place, name in enumerate(cases.classes):
        # These three metrics take no notice of true negatives.
        if name != NO_CLASS and len(rows := np.flatnonzero((cases.actual == place) | (rule.said == place))):
            own = Cases(cases.actual[rows] == place, (name, "others"), cases.design[rows])
            yield name, own.measure([rule.said[rows] == place], ["precision", "recall", "f1"])


def _on_weakest(cases: Cases, rule: Rule, each: Mapping[str, Found]) -> list[str]:
    recalls = {name: found["recall"] for name, found in each.items() if not np.isnan(found["recall"].estimate)}
    weakest = min(recalls, key=lambda name: recalls[name].estimate)
    if recalls[weakest].estimate == max(found.estimate for found in recalls.values()):
        return []
    rest = np.flatnonzero(cases.actual != cases.classes.index(weakest))
    others = cases[rest].measure([rule.said[rest]], ["accuracy"])["accuracy"]
    doubt = LUCK * (shortfall(recalls[weakest], others) <= allowing_for(len(recalls)))
    found = f"The class with the lowest recall is {weakest!r}, at {spelt_out(recalls[weakest])}"
    return [see(11, f"{found}, against {number(others.estimate)} for the others together{doubt}.")]
