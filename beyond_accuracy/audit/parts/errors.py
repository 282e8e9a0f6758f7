"""The confusion matrix by the usual rule, with its metrics."""

from functools import partial

import numpy as np

from beyond_accuracy.audit.findings import LUCK, Section, allowing_for, capital, see, shortfall, spelt_out
from beyond_accuracy.audit.footnotes import FewFootnotes, interval_table
from beyond_accuracy.audit.options import option
from beyond_accuracy.audit.page import Block
from beyond_accuracy.audit.parts.decision import Bill, catches
from beyond_accuracy.audit.study import Model, Rule, Study, Trial
from helpers import plots
from helpers._support.formats import number
from helpers._support.markup import Table
from helpers._support.measuring import Cases
from helpers.intervals import Interval
from helpers.plots.classes import MOST_DRAWN


def section(model: Model) -> Section:
    study, rule = model.study, model.usual
    if rule is None:
        reason = (
            f"the scores are not between 0 and 1, so there is no usual threshold. Give one with {option('threshold')}"
        )
        return Section([f"Left out: {reason}."], [see(5, f"There is no confusion matrix, because {reason}.")])
    trial, by = Trial.of(study, rule), capital(rule.words)
    matrix = study.cases.matrix(rule.said)
    title = by + ", in the cases that the rows stand for" * (study.cases.design.weights is not None)
    if not study.is_binary:
        return _by_class(study, rule, partial(plots.class_matrix, matrix, title=title))
    picture = partial(plots.matrix, matrix, classes=model.data.classes, title=title)
    if model.flags_every_row:
        found = trial.measure("precision")
        only = (
            f"{by}, the precision is {spelt_out(found['precision'])}. No other metric can be read from flagged cases."
        )
        return Section(
            [picture, interval_table(found), "The rest of this page describes only flagged cases."], [see(3, only)]
        )
    metrics = trial.measure("accuracy", "precision", "recall", "specificity", "f1", "balanced_accuracy", "mcc")
    errors = f"{by}, it {catches(trial)}."
    if study.prices and rule is not model.rule:
        errors += f" With {study.goal_in_words}, on {trial.where} it then {Bill.of(trial, study.prices).in_words()}."
    return Section(
        [picture, interval_table(metrics)], [_on_accuracy(study.cases, rule, metrics["accuracy"]), see(3, errors)]
    )


def _on_accuracy(cases: Cases, rule: Rule, accuracy: Interval) -> str:
    sizes = np.bincount(cases.actual, cases.design.weights)
    gap = cases.measure([rule.said, np.full_like(rule.said, sizes.argmax())], ["accuracy"])["accuracy"]
    verdict = "beats" if gap.low > 0 else "is above" if gap.estimate > 0 else "is no better than"
    baseline = f"doing nothing, which scores {number(sizes.max() / sizes.sum())}{LUCK * (verdict == 'is above')}"
    return see(2, f"The accuracy, {number(accuracy.estimate)}, {verdict} {baseline}. That is {rule.words}.")


def _by_class(study: Study, rule: Rule, picture: Block) -> Section:
    cases, each = study.cases, {}
    for place, name in enumerate(cases.classes):
        # These three metrics take no notice of true negatives.
        if len(rows := np.flatnonzero((cases.actual == place) | (rule.said == place))):
            own = Cases(cases.actual[rows] == place, (name, "others"), cases.design[rows])
            each[name] = own.measure([rule.said[rows] == place], ["precision", "recall", "f1"])
    notes = FewFootnotes()
    lines = [[name, *map(notes.mark, found.values())] for name, found in each.items()]
    overall = Trial.of(study, rule).measure("accuracy", "macro_f1", "weighted_f1")
    too_many = f"The matrix is left out: more than {MOST_DRAWN} classes are too many to draw."
    blocks = [
        picture if len(cases.classes) <= MOST_DRAWN else too_many,
        interval_table(overall),
        Table(["", "precision", "recall", "F1"], lines, notes.lines()),
    ]
    recalls = {name: found["recall"] for name, found in each.items() if not np.isnan(found["recall"].estimate)}
    unused = [see(11, "Prices and floors need two classes, so they went unused.")] * bool(study.prices or study.floors)
    return Section(
        blocks, [*unused, _on_accuracy(cases, rule, overall["accuracy"]), *_on_weakest(cases, rule, recalls)]
    )


def _on_weakest(cases: Cases, rule: Rule, recalls: dict[str, Interval]) -> list[str]:
    weakest = min(recalls, key=lambda name: recalls[name].estimate)
    if recalls[weakest].estimate == max(found.estimate for found in recalls.values()):
        return []
    rest = np.flatnonzero(cases.actual != cases.classes.index(weakest))
    others = cases[rest].measure([rule.said[rest]], ["accuracy"])["accuracy"]
    doubt = LUCK * (shortfall(recalls[weakest], others) <= allowing_for(len(recalls)))
    found = f"The class with the lowest recall is {weakest!r}, at {spelt_out(recalls[weakest])}"
    return [see(11, f"{found}, against {number(others.estimate)} for the others together{doubt}.")]
