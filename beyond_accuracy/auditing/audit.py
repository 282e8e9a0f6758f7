"""The audit: what it is asked, and the order in which it answers."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import replace
from functools import partial
from typing import Any, Literal

from beyond_accuracy.auditing import slicing
from beyond_accuracy.auditing.findings import Section
from beyond_accuracy.auditing.models import Models, models_of
from beyond_accuracy.auditing.options import option
from beyond_accuracy.auditing.page import Report
from beyond_accuracy.auditing.second_model import second_model
from beyond_accuracy.auditing.sections import (
    breakdown,
    by_group,
    calibration,
    chosen_threshold,
    comparison,
    data_summary,
    decision,
    error_examples,
    errors,
    over_time,
    ranking,
)
from beyond_accuracy.auditing.study import Study
from beyond_accuracy.auditing.unused_columns import NamedColumns, ask_about_unused, without_zero_weights
from beyond_accuracy.extra_columns import column_of
from beyond_accuracy.intervals.cases import Cases, check_same_cases
from helpers.checks import as_amount, as_fraction, as_threshold
from helpers.predictions import Predictions

THRESHOLD_HEADING = "Choosing a threshold"


def audit(
    predictions: Predictions,
    *,
    threshold: float | None = None,
    fp: float | None = None,
    fn: float | None = None,
    min_precision: float | None = None,
    min_recall: float | None = None,
    against: Predictions | str | None = None,
    against_means: Any = None,
    by: str | None = None,
    time: str | None = None,
    cluster: str | Literal[False] | None = None,
    weight: str | Literal[False] | None = None,
    quote: str | Iterable[str] = (),
) -> Report:
    """One page on how good a model is. It displays itself, and `save` writes it as HTML.

    The first matrix is that of `threshold` if given, else of the predicted classes, else of a threshold of 0.5.
    Given the costs of both errors, `fp` and `fn`, or a minimum precision or recall, it chooses a threshold on a
    validation set of half of the rows, reports it on the other half, and opens with a decision.

    `against` is a second model's predictions for the same rows, or the name of a column that holds them, and then
    every section shows both models. `against_means` says what that column means: "positive", "negative",
    "confidence", "logits", "correct", or a mapping of its class codes.

    The next four name columns: `by` one of groups, `time` one of dates, `cluster` one of ids that repeat, and
    `weight` one of sampling weights (1 / the probability that each row was labelled). For the last two, False says
    that there is none.

    The page lists some errors by their place in the file, their classes and their scores. `quote` names any other
    columns to show beside them.

    >>> from helpers import load_dataset
    >>> audit(load_dataset("credit"), fp=1, fn=5).findings[0][:40]
    'Use the model at a threshold of 0.11446.'
    """
    if not isinstance(predictions, Predictions):
        raise ValueError(f"audit needs Predictions, not a {type(predictions).__name__}. Use load_predictions first.")
    costs = _costs(fp, fn)
    minimums = _minimums(min_precision, min_recall)
    named = {"by": by, "time": time, "cluster": cluster, "weight": weight}
    if isinstance(against, str):
        named["against"] = against
        against = second_model(predictions, against, against_means)
    elif against_means is not None:
        raise ValueError(
            f"{option('against_means')} says what a second model's column means. Name that column with "
            f"{option('against')}, or leave this out."
        )
    others = []  # The second model, if there is one.
    if against is not None:
        check_same_cases(predictions, against)
        others.append(against)
    ask_about_unused(predictions, named)
    predictions, *others = without_zero_weights(weight, predictions, *others)
    if threshold is not None:
        as_threshold(threshold)
        if all(data.scores is None for data in (predictions, *others)):
            raise ValueError(
                f"{predictions.name} has no scores to apply a threshold to. Leave out {option('threshold')}."
            )
    to_quote = quote if isinstance(quote, Iterable) and not isinstance(quote, str) else [quote]
    quoted = {name: column_of(predictions, name) for name in to_quote}
    groups = None if by is None else slicing.groups(predictions, by)
    times = None if time is None else slicing.times(predictions, time)
    cases = Cases.read(predictions, None if weight is False else weight, None if cluster is False else cluster, *others)
    study = Study(predictions, _with_weights_from_one(cases, predictions), times, costs, minimums)
    models = models_of(study, threshold, others[0] if others else None, is_column="against" in named)
    return _report(models, _sections(models, named, groups, quoted), named)


def _costs(fp: float | None, fn: float | None) -> dict[str, float]:
    if fp is None and fn is None:
        return {}
    if fp is None or fn is None:
        raise ValueError("Give both costs, as in fp=1, fn=5.")
    return {"fp": as_amount(fp, "fp"), "fn": as_amount(fn, "fn")}


def _minimums(precision: float | None, recall: float | None) -> dict[str, float]:
    minimums = {}
    if precision is not None:
        minimums["precision"] = as_fraction(precision, "min_precision")
    if recall is not None:
        minimums["recall"] = as_fraction(recall, "min_recall")
    return minimums


def _with_weights_from_one(cases: Cases, data: Predictions) -> Cases:
    """A matrix shows whole cases, so the weights are scaled up until every row stands for at least one."""
    weights = cases.design.weights
    if weights is None or weights.min() >= 1:
        return cases
    return replace(cases, design=cases.design.weighted(weights / weights.min(), data))


def _sections(
    models: Models, named: NamedColumns, groups: slicing.Slices | None, quoted: error_examples.Columns
) -> dict[str, Section]:
    """By heading, in the order of the page."""
    times = models[0].study.times
    builders: dict[str, Callable[[Models], Section]] = {
        "The data": partial(data_summary.section, named=named),
        "Errors": errors.section,
    }
    if all(model.why_no_ranking for model in models):
        builders["Ranking, calibration and threshold"] = ranking.section
    else:
        builders["Ranking"] = ranking.section
        builders["Calibration"] = calibration.section
        builders[THRESHOLD_HEADING] = chosen_threshold.section
    if len(models) == 2:
        builders["Comparing the two models"] = comparison.section
    if groups is not None:
        builders["Group by group"] = partial(by_group.section, column=str(named["by"]), slices=groups)
    if times is not None:
        builders["Over time"] = partial(over_time.section, column=str(named["time"]), slices=slicing.periods(times))
    builders["Error analysis"] = partial(error_examples.section, quoted=quoted)
    # Sections change nothing and seed their own draws, so two at a time give the same page, and sooner.
    with ThreadPoolExecutor(2) as pool:
        started = {heading: pool.submit(copy_context().run, build, models) for heading, build in builders.items()}
    return {heading: future.result() for heading, future in started.items()}


def _report(models: Models, sections: dict[str, Section], named: NamedColumns) -> Report:
    study = models[0].study
    decisions = _decisions(models, list(sections.values()))
    findings = list(decisions)
    for heading, section in sections.items():
        if heading != THRESHOLD_HEADING:
            findings += section.findings
    if THRESHOLD_HEADING in sections:
        # Saved copies of lesson 13 print the last finding, to show the chosen threshold.
        findings += sections[THRESHOLD_HEADING].findings
    lead = decisions or [decision.undecided(study)]
    return Report(
        f"Audit of {study.data.name}: {len(study.data):,} rows",
        (*lead, data_summary.assumptions(named)),
        tuple(findings),
        {heading: section.blocks for heading, section in sections.items()},
    )


def _decisions(models: Models, sections: list[Section]) -> list[str]:
    """Any verdict between two models, and each one's own decision."""
    shared_caveats = [caveat for section in sections for caveat in section.caveats]
    breakdowns = [section for section in sections if isinstance(section, breakdown.BreakdownSection)]
    decisions = []
    weaknesses = {}
    for model in models:
        weaknesses[model] = [weakness for section in breakdowns for weakness in section.weaknesses[model]]
        own_caveats = [section.caveat for section in breakdowns if section.is_uneven(model)]
        decided = decision.decide(model, shared_caveats + own_caveats)
        if decided:
            decisions.append(decided)
    verdicts = []
    for section in sections:
        if isinstance(section, comparison.ComparisonSection):
            verdicts.append(comparison.verdict_in_full(section.verdict, weaknesses))
    if any(model.has_only_precision for model in models):
        return decisions + verdicts  # That the rows support no decision comes first.
    return verdicts + decisions
