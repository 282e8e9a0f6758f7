"""The audit: what it is asked, and the order in which it answers."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import replace
from functools import partial

from beyond_accuracy.audit import slicing
from beyond_accuracy.audit.options import option
from beyond_accuracy.audit.page import Report
from beyond_accuracy.audit.parts import against as versus
from beyond_accuracy.audit.parts import breakdown, collection, decision, errors, mistakes, scores
from beyond_accuracy.audit.second import second_model
from beyond_accuracy.audit.study import Model, Study
from helpers._support.design import column_of
from helpers._support.inputs import as_amount, as_fraction, as_threshold
from helpers._support.measuring import Cases, check_same_cases
from helpers._support.predictions import Predictions

CHOICE, SECOND = "Choosing a threshold", "Against the second model"


def audit(
    predictions: Predictions,
    *,
    threshold: float | None = None,
    fp: float | None = None,
    fn: float | None = None,
    min_precision: float | None = None,
    min_recall: float | None = None,
    against: Predictions | str | None = None,
    by: str | None = None,
    time: str | None = None,
    cluster: str | None = None,
    weight: str | None = None,
    quote: str | Iterable[str] = (),
) -> Report:
    """One page on how good a model is. It displays itself, and `save` writes it as HTML.

    The first matrix is that of `threshold` if given, else of the predicted classes, else of a threshold of 0.5.
    Given both prices, `fp` and `fn`, or a floor, it chooses a threshold on half of the rows, reports it on the
    other half, and opens with a decision. `against` is a second model's predictions for the same rows, or the name
    of a column that holds them.

    The next four name columns: `by` one of groups, `time` one of dates, `cluster` one of ids that repeat, and
    `weight` one that holds one over the chance that each row was labelled.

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
    if threshold is not None:
        as_threshold(threshold)
        if predictions.scores is None:
            raise ValueError(
                f"{predictions.name} has no scores for a threshold to cut. Leave out {option('threshold')}."
            )
    named = {"by": by, "time": time, "cluster": cluster, "weight": weight}
    if isinstance(against, str):
        named["against"] = against
        against = second_model(predictions, against)
    others = [] if against is None else [against]
    for other in others:
        check_same_cases(predictions, other)
    to_quote = quote if isinstance(quote, Iterable) and not isinstance(quote, str) else [quote]
    quoted = {name: column_of(predictions, name) for name in to_quote}
    groups = None if by is None else slicing.groups(predictions, by)
    times = None if time is None else slicing.times(predictions, time)
    cases = _whole(Cases.read(predictions, weight, cluster, *others), predictions)
    study = Study(predictions, cases, times, threshold, prices, floors)
    model = Model(study, predictions)

    work = {"The data": partial(collection.section, model, named), "Errors": partial(errors.section, model)}
    if model.why_no_ranking:
        work["Ranking, calibration and threshold"] = partial(scores.left_out, model)
    else:
        work |= {"Ranking": partial(scores.ranking, model), "Calibration": partial(scores.calibration, model)}
        work[CHOICE] = partial(decision.section, model)
    if against is not None:
        work[SECOND] = partial(versus.section, model, Model(study, against))
    if groups is not None:
        work["Group by group"] = partial(breakdown.by_group, model, str(by), groups)
    if times is not None:
        work["Over time"] = partial(breakdown.over_time, model, str(time), slicing.periods(times))
    work["Errors to read"] = partial(mistakes.section, model, quoted)
    # Sections change nothing and seed their own draws, so two at a time give the same page, and sooner.
    with ThreadPoolExecutor(2) as pool:
        started = {heading: pool.submit(copy_context().run, each) for heading, each in work.items()}
    sections = {heading: each.result() for heading, each in started.items()}

    found = {heading: section.findings for heading, section in sections.items()}
    verdict, choice = found.pop(SECOND, []), found.pop(CHOICE, [])
    caveats = [caveat for section in sections.values() for caveat in section.caveats]
    own = [*filter(None, [decision.decide(model, caveats, has_rival=against is not None)])]
    decisions = own + verdict if model.flags_every_row else verdict + own
    return Report(
        f"Audit of {predictions.name}: {len(predictions):,} rows",
        (*(decisions or [decision.undecided(study)]), collection.assumptions(named)),
        # Saved copies of lesson 13 print the last finding, to show the chosen threshold.
        (*decisions, *(finding for findings in found.values() for finding in findings), *choice),
        {heading: section.blocks for heading, section in sections.items()},
    )


def _whole(cases: Cases, data: Predictions) -> Cases:
    """A matrix shows whole cases, so a row must stand for one at least."""
    weights = cases.design.weights
    if weights is None or weights.min() >= 1:
        return cases
    return replace(cases, design=cases.design.weighted(weights / weights.min(), data))
