"""The confusion matrix by the default rule, with its metrics."""

from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np

from beyond_accuracy.auditing import figures
from beyond_accuracy.auditing.evaluation import BINARY_METRICS, MULTICLASS_METRICS, Evaluation, Rule
from beyond_accuracy.auditing.findings import (
    NOT_SIGNIFICANT,
    Section,
    bonferroni_factor,
    capital,
    shortfall,
    with_interval,
    with_lesson,
)
from beyond_accuracy.auditing.model_sentences import about, named, rules_in_words
from beyond_accuracy.auditing.models import Model, Models
from beyond_accuracy.auditing.options import option
from beyond_accuracy.auditing.page import Block
from beyond_accuracy.auditing.sections.decision import against_no_model, counts_in_words
from beyond_accuracy.auditing.tables import Metrics, metrics_by_model, metrics_by_part
from beyond_accuracy.intervals.cases import Cases
from beyond_accuracy.plots.class_matrix import MOST_DRAWN, class_matrix
from helpers.display import number
from helpers.multiclass import NO_CLASS


def section(models: Models) -> Section:
    study = models[0].study
    rules = {model: model.default_rule for model in models if model.default_rule}
    weighted = "" if study.cases.design.weights is None else ", in the cases that the rows stand for"
    if not study.is_binary:
        return _by_class(rules, f"By the predicted classes{weighted}")
    lacking = [model for model in models if model not in rules]
    blocks: list[Block] = [*about(lacking, lambda model: [f"Left out: {_why_no_matrix(model)}."])]
    if rules:
        matrices = {model: study.cases.matrix(rule.predicted) for model, rule in rules.items()}
        found = {}
        for model, rule in rules.items():
            metrics = ["precision"] if model.flags_every_row else BINARY_METRICS
            found[model] = model.evaluate(rule).measure(*metrics)
        blocks += [figures.matrices(matrices, capital(rules_in_words(rules)) + weighted), metrics_by_model(found)]
    if any(model.flags_every_row for model in models):
        blocks.append("If only flagged cases were labelled, the rest of this page describes only those.")
    return Section(blocks, about(models, _on_two_classes))


def _why_no_matrix(model: Model) -> str:
    return f"{model.why_no_default_rule}. Give one with {option('threshold')}"


def _on_two_classes(model: Model) -> Iterator[str]:
    study, rule = model.study, model.default_rule
    if rule is None:
        yield with_lesson(5, f"There is no confusion matrix, because {_why_no_matrix(model)}.")
        return
    evaluation = model.evaluate(rule)
    by_the_rule = capital(rule.words)
    if model.flags_every_row:
        precision = with_interval(evaluation.metrics["precision"])
        yield with_lesson(
            3, f"{by_the_rule}, the precision is {precision}. No other metric can be measured on flagged cases alone."
        )
        return
    yield _on_accuracy(evaluation, rule)
    errors = f"{by_the_rule}, it {counts_in_words(evaluation)}."
    if study.costs and rule is not model.rule:
        errors += f" With {study.goal_in_words}, on {evaluation.where} it {against_no_model(evaluation)}."
    yield with_lesson(3, errors)


def _on_accuracy(evaluation: Evaluation, rule: Rule) -> str:
    """The accuracy, compared with the majority-class baseline."""
    sizes = np.bincount(evaluation.cases.actual, evaluation.cases.design.weights)
    accuracy = evaluation.metrics["accuracy"]
    gain = evaluation.minus_constant(int(sizes.argmax()))["accuracy"]
    baseline = f"the majority-class baseline of {number(sizes.max() / sizes.sum())}"
    if gain.low > 0:
        verdict = f"is significantly above {baseline}"
    elif gain.estimate > 0:
        verdict = f"is above {baseline}{NOT_SIGNIFICANT}"
    else:
        verdict = f"is no better than {baseline}"
    return with_lesson(2, f"The accuracy, {number(accuracy.estimate)}, {verdict}. That is {rule.words}.")


def _by_class(rules: Mapping[Model, Rule], title: str) -> Section:
    study = next(iter(rules)).study
    cases = study.cases
    per_class = {model: dict(_each_class(cases, rule)) for model, rule in rules.items()}
    overall = {model: model.evaluate(rule).measure(*MULTICLASS_METRICS) for model, rule in rules.items()}

    blocks: list[Block] = []
    if len(cases.classes) > MOST_DRAWN:
        blocks.append(f"The matrix is left out: more than {MOST_DRAWN} classes are too many to draw.")
    else:
        for model, rule in rules.items():
            blocks.append(partial(class_matrix, cases.matrix(rule.predicted), title=named(model, title)))
    parts = []
    for name in cases.classes:
        parts.append(([name], {model: found[name] for model, found in per_class.items() if name in found}))
    blocks += [metrics_by_model(overall), metrics_by_part([""], parts)]

    def findings_on(model: Model) -> list[str]:
        rule = rules[model]
        return [_on_accuracy(model.evaluate(rule), rule), *_on_weakest(cases, rule, per_class[model])]

    findings = about(list(rules), findings_on)
    if study.costs or study.minimums:
        findings.insert(0, with_lesson(11, "Costs and minimums need two classes, so they were not used."))
    return Section(blocks, findings)


def _each_class(cases: Cases, rule: Rule) -> Iterator[tuple[str, Metrics]]:
    for index, name in enumerate(cases.classes):
        if name == NO_CLASS:
            continue
        # These three metrics ignore true negatives, so those rows are left out.
        rows = np.flatnonzero((cases.actual == index) | (rule.predicted == index))
        if len(rows):
            one_vs_rest = Cases(cases.actual[rows] == index, (name, "others"), cases.design[rows])
            yield name, one_vs_rest.measure([rule.predicted[rows] == index], ["precision", "recall", "f1"])


def _on_weakest(cases: Cases, rule: Rule, per_class: Mapping[str, Metrics]) -> list[str]:
    recalls = {name: found["recall"] for name, found in per_class.items() if not np.isnan(found["recall"].estimate)}
    weakest = min(recalls, key=lambda name: recalls[name].estimate)
    if recalls[weakest].estimate == max(found.estimate for found in recalls.values()):
        return []
    rest = np.flatnonzero(cases.actual != cases.classes.index(weakest))
    others = cases[rest].measure([rule.predicted[rest]], ["accuracy"])["accuracy"]
    finding = (
        f"The class with the lowest recall is {weakest!r}, at {with_interval(recalls[weakest])}, "
        f"against {number(others.estimate)} for the others together"
    )
    if shortfall(recalls[weakest], others) <= bonferroni_factor(len(recalls)):
        finding += NOT_SIGNIFICANT
    return [with_lesson(11, f"{finding}.")]
