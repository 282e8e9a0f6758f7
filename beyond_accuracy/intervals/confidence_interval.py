"""Intervals of a confusion matrix or a sweep, and of the difference between two. Lesson 9 explains them."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from beyond_accuracy.intervals import cautions
from beyond_accuracy.intervals.bootstrap import (
    as_resamples,
    percentile_ends,
    resample,
    sample_of_cases,
    sample_of_counts,
)
from beyond_accuracy.intervals.default import (
    default_intervals,
)
from beyond_accuracy.intervals.design import Design
from helpers.confusion import ConfusionMatrix
from helpers.display import METRICS
from helpers.intervals import WILSON, Interval
from helpers.multiclass import MulticlassMatrix
from helpers.thresholds import AREAS, ThresholdSweep, flagged_at

PERCENTILE = "percentile bootstrap"


def confidence_interval(
    result: ConfusionMatrix | ThresholdSweep | MulticlassMatrix,
    metric: str,
    *,
    confidence: float = 0.95,
    bootstrap: bool = False,
    resamples: int = 1000,
    seed: int = 0,
) -> Interval:
    """Wilson's interval for a proportion and for F1, and a bootstrap corrected for small samples for the rest.

    With `bootstrap` set, it is the plain percentile bootstrap, which is too narrow when errors or positives are few.

    >>> confidence_interval(ConfusionMatrix(tp=1, fp=0, fn=29, tn=970), "recall")
    0.033 (95% interval 0.006 to 0.167; Wilson)
    """
    estimate = _estimate(result, metric)
    sample = sample_of_counts(result, {})
    if not bootstrap:
        return default_intervals(sample, [metric], confidence, resamples, seed)[metric]
    (values,) = resample(sample, [metric], as_resamples(resamples), np.random.default_rng(seed))
    return _percentiles(estimate, values, confidence, [result], metric)


def paired_difference(
    first: ThresholdSweep,
    second: ThresholdSweep,
    metric: str,
    *,
    thresholds: tuple[float, float] | None = None,
    confidence: float = 0.95,
    bootstrap: bool = False,
    resamples: int = 1000,
    seed: int = 0,
) -> Interval:
    """The first model's metric minus the second's, where both scored the same cases in the same order.

    Any metric but "roc_auc" and "average_precision" needs `thresholds`, one for each model.
    """
    if not (isinstance(first, ThresholdSweep) and isinstance(second, ThresholdSweep)):
        raise ValueError("Pairing needs each model's own scores, so pass two ThresholdSweeps.")
    if not np.array_equal(first.actual, second.actual):
        raise ValueError("The two sweeps have different labels. Score the same cases in the same order.")
    given = () if thresholds is None else np.ravel(thresholds)
    if len(given) != (0 if metric in AREAS else 2):
        raise ValueError(f"Give thresholds=(first, second) for any metric but {' and '.join(AREAS)}, which take none.")
    results = [first, second] if thresholds is None else [first.at(thresholds[0]), second.at(thresholds[1])]
    estimate = _estimate(results[0], metric) - _estimate(results[1], metric)
    outputs: list[Any] = results
    if thresholds is not None:
        outputs = [flagged_at(first.scores, thresholds[0]), flagged_at(second.scores, thresholds[1])]
    sample = sample_of_cases(first.actual, outputs, Design(), {})
    if not bootstrap:
        return default_intervals(sample, [metric], confidence, resamples, seed)[metric]
    (values,) = resample(sample, [metric], as_resamples(resamples), np.random.default_rng(seed))
    return _percentiles(estimate, values, confidence, results, metric)


def group_difference(
    first: ConfusionMatrix,
    second: ConfusionMatrix,
    metric: str,
    *,
    confidence: float = 0.95,
    bootstrap: bool = False,
    resamples: int = 1000,
    seed: int = 0,
) -> Interval:
    """The first group's metric minus the second's, where the groups share no cases.

    The distances to the ends of the groups' own intervals are added in quadrature. That is the method of variance
    estimates recovery (MOVER), which for two Wilson intervals is Newcombe's.

    >>> old, young = ConfusionMatrix(tp=56, fp=0, fn=14, tn=0), ConfusionMatrix(tp=48, fp=0, fn=32, tn=0)
    >>> group_difference(old, young, "recall")
    0.200 (95% interval 0.052 to 0.334; Newcombe)
    """
    estimate = _estimate(first, metric) - _estimate(second, metric)
    if bootstrap:
        times = as_resamples(resamples)
        random = np.random.default_rng(seed)
        (first_values,) = resample(sample_of_counts(first, {}), [metric], times, random)
        (second_values,) = resample(sample_of_counts(second, {}), [metric], times, random)
        return _percentiles(estimate, first_values - second_values, confidence, [first, second], metric)
    one = confidence_interval(first, metric, confidence=confidence, resamples=resamples, seed=seed)
    other = confidence_interval(second, metric, confidence=confidence, resamples=resamples, seed=seed)
    return replace(
        one,
        estimate=estimate,
        low=estimate - math.hypot(one.estimate - one.low, other.high - other.estimate),
        high=estimate + math.hypot(one.high - one.estimate, other.estimate - other.low),
        method="Newcombe" if one.method == WILSON else f"MOVER of {one.method}",
        cautions=tuple(dict.fromkeys(one.cautions + other.cautions)),
    )


def _estimate(result: Any, metric: str) -> float:
    estimate = metric_of(result, metric)
    if metric not in METRICS:
        raise ValueError(f"{metric!r} is a count, and has no interval. Name a metric, such as 'recall'.")
    return estimate


def _percentiles(
    estimate: float, values: np.ndarray, confidence: float, results: Sequence[Any], metric: str
) -> Interval:
    """The bootstrap's interval, as lesson 9 computes it."""
    low, high = percentile_ends(values, confidence)
    warned = cautions.on_bootstrap(values, low == high, results, metric)
    return Interval(
        estimate=estimate, low=low, high=high, confidence=confidence, method=PERCENTILE, cautions=warned, metric=metric
    )


def metric_of(result: Any, metric: str) -> float:
    """The one number that `result` has under this name."""
    value = getattr(result, metric, None)
    if isinstance(value, int | float):
        return value
    if isinstance(value, np.ndarray):
        raise ValueError(f"A sweep has a {metric} at every threshold. Choose one first, as in sweep.at(0.5).")
    if metric in ("fbeta", "cost") and callable(value):
        call = "fbeta(2)" if metric == "fbeta" else "cost(fp=1, fn=5)"
        raise ValueError(f"{metric!r} needs arguments, so it cannot be asked for by name. Call it: matrix.{call}.")
    known = [name for name in METRICS if isinstance(getattr(result, name, None), float)]
    advice = f"Choose from: {', '.join(known)}." if known else "Pass a ConfusionMatrix or a ThresholdSweep."
    raise ValueError(f"A {type(result).__name__} has no metric called {metric!r}. {advice}")
