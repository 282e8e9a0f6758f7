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
    collection,
    comparison,
    decision,
    error_examples,
    errors,
    scores,
)
from beyond_accuracy.auditing.study import Study
from beyond_accuracy.auditing.unused_columns import ask_about_unused, without_zero_weights
from beyond_accuracy.extra_columns import column_of
from beyond_accuracy.intervals.cases import Cases, check_same_cases
from helpers.checks import as_amount, as_fraction, as_threshold
from helpers.predictions import Predictions

CHOICE, COMPARISON = "Choosing a threshold", "Comparing the two models"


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
    Given both prices, `fp` and `fn`, or a floor, it chooses a threshold on half of the rows, reports it on the
    other half, and opens with a decision. `against` is a second model's predictions for the same rows, or the name
    of a column that holds them, and then every section shows both models. `against_means` says what that column
    means: "positive", "negative", "confidence", "logits", "correct", or a mapping of its class codes.

    The next four name columns: `by` one of groups, `time` one of dates, `cluster` one of ids that repeat, and
    `weight` one that holds one over the chance that each row was labelled. For the last two, False says there is none.

    The page lists some errors by their place in the file, their classes and their scores. `quote` names any other
    columns to show beside them.

    >>> from helpers import load_dataset
    >>> audit(load_dataset("credit"), fp=1, fn=5).findings[0][:40]
    'Use the model at a threshold of 0.11446.'
    """
    if not isinstance(predictions, Predictions):
        raise ValueError(f"audit needs Predictions, not a {type(predictions).__name__}. Use load_predictions first.")
    if (fp is None) != (fn is None):
        raise ValueError("Give both prices, as in fp=1, fn=5.")
    prices = {name: as_amount(value, name) for name, value in {"fp": fp, "fn": fn}.items() if value is not None}
    given = {"precision": min_precision, "recall": min_recall}
    floors = {name: as_fraction(value, f"min_{name}") for name, value in given.items() if value is not None}
    named = {"by": by, "time": time, "cluster": cluster, "weight": weight}
    if isinstance(against, str):
        named["against"] = against
        against = second_model(predictions, against, against_means)
    elif against_means is not None:
        raise ValueError(
            f"{option('against_means')} says what a second model's column means. Name that column with "
            f"{option('against')}, or leave this out."
        )
    if against is not None:
        check_same_cases(predictions, against)
    ask_about_unused(predictions, named)
    predictions, *others = without_zero_weights(weight, predictions, *([] if against is None else [against]))
    if threshold is not None:
        as_threshold(threshold)
        if all(data.scores is None for data in (predictions, *others)):
            raise ValueError(
                f"{predictions.name} has no scores for a threshold to cut. Leave out {option('threshold')}."
            )
    to_quote = quote if isinstance(quote, Iterable) and not isinstance(quote, str) else [quote]
    quoted = {name: column_of(predictions, name) for name in to_quote}
    groups = None if by is None else slicing.groups(predictions, by)
    times = None if time is None else slicing.times(predictions, time)
    cases = Cases.read(predictions, None if weight is False else weight, None if cluster is False else cluster, *others)
    study = Study(predictions, _whole(cases, predictions), times, prices, floors)
    models = models_of(study, threshold, others[0] if others else None, "against" in named)

    work: dict[str, Callable[[Models], Section]]
    work = {"The data": partial(collection.section, named=named), "Errors": errors.section}
    if all(model.why_no_ranking for model in models):
        work["Ranking, calibration and threshold"] = scores.ranking
    else:
        work |= {"Ranking": scores.ranking, "Calibration": scores.calibration, CHOICE: decision.section}
    if against is not None:
        work[COMPARISON] = comparison.section
    if groups is not None:
        work["Group by group"] = partial(breakdown.by_group, column=str(by), slices=groups)
    if times is not None:
        work["Over time"] = partial(breakdown.over_time, column=str(time), slices=slicing.periods(times))
    work["Errors to read"] = partial(error_examples.section, quoted=quoted)
    # Sections change nothing and seed their own draws, so two at a time give the same page, and sooner.
    with ThreadPoolExecutor(2) as pool:
        started = {heading: pool.submit(copy_context().run, each, models) for heading, each in work.items()}
    sections = {heading: each.result() for heading, each in started.items()}

    found = {heading: section.findings for heading, section in sections.items()}
    decisions, choice = _decisions(models, list(sections.values())), found.pop(CHOICE, [])
    return Report(
        f"Audit of {predictions.name}: {len(predictions):,} rows",
        (*(decisions or [decision.undecided(study)]), collection.assumptions(named)),
        # Saved copies of lesson 13 print the last finding, to show the chosen threshold.
        (*decisions, *(finding for findings in found.values() for finding in findings), *choice),
        {heading: section.blocks for heading, section in sections.items()},
    )


def _decisions(models: Models, sections: list[Section]) -> list[str]:
    """Any verdict between two models, and then each one's own decision, unless the rows can support none."""
    shared = [caveat for section in sections for caveat in section.caveats]
    sliced = [section for section in sections if isinstance(section, breakdown.Sliced)]
    weaknesses = {model: [each for section in sliced for each in section.weaknesses[model]] for model in models}
    verdict = [
        comparison.in_full(each.verdict, weaknesses) for each in sections if isinstance(each, comparison.Comparison)
    ]
    own = [
        found
        for model in models
        if (found := decision.decide(model, shared + [each.caveat for each in sliced if each.is_uneven(model)]))
    ]
    return own + verdict if any(model.has_only_precision for model in models) else verdict + own


def _whole(cases: Cases, data: Predictions) -> Cases:
    """A matrix shows whole cases, so a row must stand for one at least."""
    weights = cases.design.weights
    if weights is None or weights.min() >= 1:
        return cases
    return replace(cases, design=cases.design.weighted(weights / weights.min(), data))
