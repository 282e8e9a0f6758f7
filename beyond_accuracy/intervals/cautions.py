"""Warnings that an interval's method is unreliable on the data that it was given."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from beyond_accuracy.intervals.bootstrap import Sample
from beyond_accuracy.intervals.design import Design
from beyond_accuracy.proportions import SHARES, share
from helpers.display import pluralised
from helpers.intervals import FEW
from helpers.multiclass import MulticlassMatrix
from helpers.thresholds import ThresholdSweep


def on_share(trials: int) -> tuple[str, ...]:
    if 0 < trials < FEW:
        return (f"Caution: this is based on only {pluralised(trials, 'case')}.",)
    return ()


def on_bootstrap(values: np.ndarray, collapsed: bool, results: Sequence[Any], metric: str) -> tuple[str, ...]:
    """`values` holds the metric on each resample, and `results` what was resampled."""
    if np.isnan(values).all():
        return ()
    found = _on_undefined(values)
    if collapsed or any(getattr(result, metric) in (0, 1) for result in results):
        found.append("Caution: resampling cannot show an outcome that never occurred, so this is too narrow.")
    elif any(_has_few_cases(result, metric) for result in results):
        found.append("Caution: with so few cases of one kind, the bootstrap is often too narrow.")
    return tuple(found)


def on_small_sample(values: np.ndarray, units: float, rows: float, sample: Sample) -> tuple[str, ...]:
    """`units` and `rows` are the metric's effective sample size, from `EffectiveSample.behind`."""
    found = _on_undefined(values)
    if sample.design.clusters is not None and units < FEW:
        found.append(f"Caution: in effect, this is based on only {pluralised(round(units), 'cluster')}.")
    elif units < FEW:
        found.append(f"Caution: this is based on only {pluralised(round(units), 'case')} of one kind.")
    elif rows < FEW:
        found.append("Caution: a few heavily weighted rows determine this result. Label more rows like them.")
    return tuple(found) + on_agreement(sample)


def on_agreement(sample: Sample) -> tuple[str, ...]:
    if sample.is_paired and np.array_equal(sample.tallies[0].places, sample.tallies[1].places):
        return ("Caution: the two models agree on all these rows, but they may differ on others.",)
    return ()


def on_collection(design: Design, output: Any, metric: str) -> tuple[str, ...]:
    """Signs that the rows were not collected as the user supposes. `output` is one model's, from `Cases.output`."""
    found = []
    if design.may_be_probabilities:
        found.append("Caution: no sampling weight is above 1. If these are probabilities, use 1 / probability.")
    if metric != "precision" and isinstance(output, np.ndarray) and output.dtype == bool and output.all():
        found.append("Caution: every row is flagged. If only flagged cases were labelled, this is wrong.")
    return tuple(found)


def _on_undefined(values: np.ndarray) -> list[str]:
    undefined = np.count_nonzero(np.isnan(values))
    if not undefined:
        return []
    return [f"Caution: {undefined:,} of {len(values):,} resamples were left out, because the metric was undefined."]


def _has_few_cases(result: Any, metric: str) -> bool:
    """Whether a class, or the right or the wrong answers, are too few for the bootstrap to be reliable."""
    if isinstance(result, MulticlassMatrix):
        return any(0 < size < FEW for size in result.counts.sum(axis=1))
    if isinstance(result, ThresholdSweep):
        rarer = min(result.tp[-1], result.fp[-1])
        # An area near 1 is decided by the few badly ranked cases, however many there are in all.
        return rarer < FEW or rarer * (1 - getattr(result, metric)) < 5
    top, bottom = share(result, metric) if metric in SHARES else (result.tp, result.total - result.tn)
    return min(result.tp + result.fn, result.fp + result.tn) < FEW or min(top, bottom - top) < 10
