"""A metric and its interval when rows carry weights or come in clusters, for one model or between two."""

from dataclasses import replace
from typing import Any

import numpy as np

from beyond_accuracy.intervals import cautions
from beyond_accuracy.intervals.cases import Cases, as_metric, check_same_cases
from helpers.intervals import Interval
from helpers.predictions import Predictions


def estimate(
    predictions: Predictions,
    metric: str,
    *,
    threshold: float | None = None,
    fp: float | None = None,
    fn: float | None = None,
    weight: str | None = None,
    cluster: str | None = None,
    confidence: float = 0.95,
    resamples: int = 1000,
    seed: int = 0,
) -> Interval:
    """Any metric, or the "cost" for the costs `fp` and `fn`, at `threshold` or else by the predicted classes.

    `weight` names a column of sampling weights: 1 / the probability that each row was labelled. A row then counts
    that many times in the estimate, but is still one observation. `cluster` names a column of ids: rows that share
    one are resampled together.

    >>> from helpers import load_dataset
    >>> estimate(load_dataset("credit"), "recall", threshold=0.5)
    0.460 (95% interval 0.404 to 0.517; Wilson)
    """
    cases = Cases.read(predictions, weight, cluster)
    costs = as_metric(metric, predictions, fp, fn)
    output = cases.output(predictions, metric, threshold)
    found = cases.measure([output], [metric], costs, confidence, resamples, seed)[metric]
    return replace(found, cautions=found.cautions + cautions.on_collection(cases.design, output, metric))


def compare(
    first: Predictions,
    second: Predictions,
    metric: str,
    *,
    thresholds: tuple[float | None, float | None] | None = None,
    fp: float | None = None,
    fn: float | None = None,
    weight: str | None = None,
    cluster: str | None = None,
    confidence: float = 0.95,
    resamples: int = 1000,
    seed: int = 0,
) -> Interval:
    """The first model's metric minus the second's, with both scored on the same resamples of the same cases.

    A threshold of None means that model's predicted classes. `weight` and `cluster` are columns of `first`.

    >>> from helpers import load_dataset
    >>> loans = load_dataset("credit")
    >>> compare(loans, loans, "cost", thresholds=(0.2, 0.5), fp=1, fn=5).high < 0
    True
    """
    check_same_cases(first, second)
    cases = Cases.read(first, weight, cluster, second)
    costs = as_metric(metric, first, fp, fn)
    pair: Any = (None, None) if thresholds is None else thresholds
    if np.shape(pair) != (2,):
        raise ValueError("Give one threshold for each model, as in thresholds=(0.2, 0.3).")
    outputs = [cases.output(model, metric, threshold) for model, threshold in zip((first, second), pair, strict=True)]
    found = cases.measure(outputs, [metric], costs, confidence, resamples, seed)[metric]
    return replace(found, cautions=found.cautions + cautions.on_collection(cases.design, None, metric))
