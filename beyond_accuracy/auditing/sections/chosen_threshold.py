"""The threshold that was chosen on the validation set, and how it does on the test set."""

from collections.abc import Iterator

from beyond_accuracy.auditing import figures
from beyond_accuracy.auditing.evaluation import Evaluation, Rule
from beyond_accuracy.auditing.findings import (
    NOT_SIGNIFICANT,
    Section,
    capital,
    with_lesson,
)
from beyond_accuracy.auditing.model_sentences import about
from beyond_accuracy.auditing.models import Model, Models
from beyond_accuracy.auditing.page import Block
from beyond_accuracy.auditing.sections.decision import as_a_choice, check_minimums, counts_in_words
from beyond_accuracy.auditing.tables import metrics_by_model

MARGIN = (
    "A threshold that only just meets a minimum would fall below it on new cases half of the time. So the audit "
    "leaves a margin: on the validation set, the lower end of the 95% confidence interval must meet the minimum, or "
    "come as near as it can."
)


def section(models: Models) -> Section:
    study = models[0].study
    if not study.has_goal:
        return Section(["Left out: give the costs of the two errors, or a minimum precision or recall."])
    rules = {model: model.tuned_rule for model in models if isinstance(model.tuned_rule, Rule)}
    results = {model: _result(model, rule) for model, rule in rules.items()}
    texts = about(models, lambda model: [results.get(model) or f"Left out. {model.tuned_rule}"])
    findings = about(models, lambda model: _findings(model, results.get(model)))
    if not rules:
        return Section([*texts], findings)

    blocks: list[Block] = []
    if study.split.description not in "".join(texts):
        blocks.append(study.split.description)
    if study.minimums:
        blocks.append(MARGIN)
    blocks += texts
    evaluations = {model: model.evaluate(rule) for model, rule in rules.items()}
    matrices = {model: each.cases.matrix(each.predicted) for model, each in evaluations.items()}
    metrics = {model: each.measure("precision", "recall", "f1") for model, each in evaluations.items()}
    thresholds = "thresholds" if len(rules) > 1 else "threshold"
    blocks += [figures.matrices(matrices, f"The chosen {thresholds}, on the test set"), metrics_by_model(metrics)]
    return Section(blocks, findings)


def _findings(model: Model, result: str | None) -> Iterator[str]:
    if result:
        yield with_lesson(6, result)
    elif model.flags_every_row and not model.why_no_ranking:
        yield with_lesson(6, str(model.tuned_rule))


def _result(model: Model, rule: Rule) -> str:
    study = model.study
    evaluation = model.evaluate(rule)
    validation_size, test_size = len(study.validation_cases), len(study.test_cases)
    outcome = _cost_in_words(evaluation) if study.costs else counts_in_words(evaluation)
    sentences = [
        f"On the validation set of {validation_size:,} rows, the best choice was {as_a_choice(rule)}.",
        f"On the test set of {test_size:,} rows, it {outcome}.",
        f"That is with {study.goal_in_words}.",
    ]
    if study.costs and model.threshold is not None and model.default_rule:
        cost = evaluation.cost_of(model.default_rule.predicted[study.split.test])
        sentences.append(f"{capital(model.default_rule.words)}, the total cost on the test set is {_money(cost)}.")
    if study.minimums and rule is not model.rule:
        sentences.append(check_minimums(model, evaluation).sentences)
    if validation_size + test_size < len(study.cases):
        sentences.append(study.split.description)
    if model.flags_every_row:
        sentences.append("This is valid only if the unflagged cases were not left out of the data.")
    return " ".join(sentences)


def _cost_in_words(evaluation: Evaluation) -> str:
    cost = evaluation.cost_of(evaluation.predicted)
    baseline_cost, _ = evaluation.baseline
    words = f"costs {_money(cost)}, against {_money(baseline_cost)} with no model"
    extra = evaluation.extra_cost
    if extra.low <= 0 <= extra.high and extra.estimate != 0:
        words += NOT_SIGNIFICANT
    return words


def _money(amount: float) -> str:
    return f"{amount:,.0f}" if amount >= 1000 else f"{amount:.4g}"
