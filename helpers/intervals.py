"""How far a metric might be from its true value, given that the cases are a sample. Lesson 9 explains it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np

from helpers._support import cautions, widening
from helpers._support.design import Design
from helpers._support.formats import number
from helpers._support.inputs import as_confidence, as_count, as_resamples, metric_of
from helpers._support.resampling import Sample, resample, sample_of_cases, sample_of_counts
from helpers._support.rows import flagged_at
from helpers._support.vocabulary import AREAS, METRICS, SHARES, share
from helpers.confusion import ConfusionMatrix
from helpers.multiclass import MulticlassMatrix
from helpers.thresholds import ThresholdSweep


@dataclass(frozen=True, kw_only=True, repr=False)
class Interval:
    """An estimate and its range. `cautions` says where the method falls short on this data."""

    estimate: float
    low: float
    high: float
    confidence: float
    cautions: tuple[str, ...] = ()
    metric: str = ""

    def __repr__(self) -> str:
        return "\n".join([self.brief(f"{100 * self.confidence:g}% interval "), *self.cautions])

    def brief(self, lead: str = "") -> str:
        """One line, with no cautions."""
        estimate, low, high = (number(value, self.metric) for value in (self.estimate, self.low, self.high))
        return estimate if math.isnan(self.low) else f"{estimate} ({lead}{low} to {high})"


def wilson_interval(successes: int, trials: int, confidence: float = 0.95) -> tuple[float, float]:
    """The true shares that could plausibly give this many successes. Undefined (nan) with no trials.

    It is an approximation, which can be too narrow for a handful of trials: for 1 in 1, the exact low end is 0.025.

    >>> [round(end, 2) for end in wilson_interval(1, 1)]
    [0.21, 1.0]
    """
    successes, trials = as_count(successes, "successes"), as_count(trials, "trials")
    if successes > trials:
        raise ValueError(f"`trials` is only {trials:,}. It counts all the cases, the {successes:,} successes included.")
    return _wilson(successes, trials, standard_errors(confidence))


def _wilson(successes: float, trials: float, z: float) -> tuple[float, float]:
    if trials == 0:
        return math.nan, math.nan
    centre = successes + z**2 / 2
    reach = z * math.sqrt(successes * (trials - successes) / trials + z**2 / 4)
    low, high = (centre - reach) / (trials + z**2), (centre + reach) / (trials + z**2)
    # At either extreme that end is exactly 0 or 1, which rounding could miss.
    return (0.0 if successes == 0 else low), (1.0 if successes == trials else high)


def wilson_ends(successes: np.ndarray, trials: np.ndarray) -> np.ndarray:
    """The low ends and the high ends of the 95% intervals, for arrays of counts that need no checking."""
    z = standard_errors(0.95)
    return np.transpose([_wilson(*counts, z) for counts in zip(successes.tolist(), trials.tolist(), strict=True)])


def standard_errors(confidence: float) -> float:
    """How many of them an interval reaches on either side.

    >>> round(standard_errors(0.95), 2)
    1.96
    """
    return NormalDist().inv_cdf((1 + as_confidence(confidence)) / 2)


def confidence_interval(
    result: ConfusionMatrix | ThresholdSweep | MulticlassMatrix,
    metric: str,
    *,
    confidence: float = 0.95,
    bootstrap: bool = False,
    resamples: int = 1000,
    seed: int = 0,
) -> Interval:
    """Wilson's interval for a share of cases, and a percentile bootstrap for the rest or if `bootstrap` is set.

    That bootstrap is far too narrow for an AUC or a balanced accuracy near 1, so by default theirs is widened.

    >>> confidence_interval(ConfusionMatrix(tp=1, fp=0, fn=29, tn=970), "recall")
    0.033 (95% interval 0.006 to 0.167)
    """
    estimate = _estimate(result, metric)
    if metric in SHARES and not bootstrap:
        if isinstance(result, MulticlassMatrix):
            top, bottom = int(result.counts.trace()), int(result.counts.sum())
        else:
            top, bottom = share(result, metric)
        low, high = wilson_interval(top, bottom, confidence)
        warned = cautions.on_share(bottom)
        return Interval(estimate=estimate, low=low, high=high, confidence=confidence, cautions=warned, metric=metric)
    sample = sample_of_counts(result, {})
    if metric in ("roc_auc", "balanced_accuracy") and not bootstrap:
        return widened(sample, [metric], confidence, resamples, seed)[metric]
    (values,) = resample(sample, [metric], as_resamples(resamples), np.random.default_rng(seed))
    return _percentiles(estimate, values, confidence, [result], metric)


def paired_difference(
    first: ThresholdSweep,
    second: ThresholdSweep,
    metric: str,
    *,
    thresholds: tuple[float, float] | None = None,
    confidence: float = 0.95,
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
    outputs = results if thresholds is None else list(map(flagged_at, (first.scores, second.scores), thresholds))
    sample = sample_of_cases(first.actual, outputs, Design(), {})
    (values,) = resample(sample, [metric], as_resamples(resamples), np.random.default_rng(seed))
    return _percentiles(estimate, values, confidence, results, metric)


def group_difference(
    first: ConfusionMatrix,
    second: ConfusionMatrix,
    metric: str,
    *,
    confidence: float = 0.95,
    resamples: int = 1000,
    seed: int = 0,
) -> Interval:
    """The first group's metric minus the second's, where the groups share no cases."""
    estimate = _estimate(first, metric) - _estimate(second, metric)
    times, random = as_resamples(resamples), np.random.default_rng(seed)
    (ones,), (others,) = (resample(sample_of_counts(each, {}), [metric], times, random) for each in (first, second))
    return _percentiles(estimate, ones - others, confidence, [first, second], metric)


def _estimate(result: Any, metric: str) -> float:
    estimate = metric_of(result, metric)
    if metric not in METRICS:
        raise ValueError(f"{metric!r} is a count, and has no interval. Name a metric, such as 'recall'.")
    return estimate


def _middle(values: np.ndarray, confidence: float) -> list[float]:
    """The ends of the middle of the values that a metric took on the resamples."""
    tails = [(1 - as_confidence(confidence)) / 2, (1 + confidence) / 2]
    defined = values[~np.isnan(values)]
    return np.quantile(defined, tails).tolist() if len(defined) else [math.nan, math.nan]


def _percentiles(
    estimate: float, values: np.ndarray, confidence: float, results: Sequence[Any], metric: str
) -> Interval:
    """The bootstrap's interval, as lesson 9 works it out."""
    low, high = _middle(values, confidence)
    warned = cautions.on_bootstrap(values, low == high, results, metric)
    return Interval(estimate=estimate, low=low, high=high, confidence=confidence, cautions=warned, metric=metric)


def widened(sample: Sample, metrics: list[str], confidence: float, resamples: int, seed: int) -> dict[str, Interval]:
    """The bootstrap's interval for each metric, with the two allowances that `widening` explains."""
    z, found = standard_errors(confidence), {}
    resampled = resample(sample, metrics, as_resamples(resamples), np.random.default_rng(seed))
    evidence = widening.Evidence(sample)
    seen, unseen = [tally.observed[:, None] for tally in sample.tallies], evidence.with_unseen(confidence)
    for metric, values in zip(metrics, resampled, strict=True):
        estimate, (units, rows) = sample.values(seen, metric).item(), evidence.behind(metric)
        low, high = (np.array(_middle(values, confidence)) - estimate) * widening.stretch(units, z)
        moves = np.nan_to_num(sample.values(unseen, metric) - estimate)
        # Two separate reasons for doubt add up as the sides of a right-angled triangle do.
        ends = [estimate - np.hypot(min(low, 0), min(*moves, 0)), estimate + np.hypot(max(high, 0), max(*moves, 0))]
        least, most = (0, math.inf) if metric == "cost" else (-1, 1) if metric in ("mcc", "kappa") else (0, 1)
        low, high = np.clip(ends, *((least - most, most - least) if len(seen) == 2 else (least, most))).tolist()
        if len(sample.sizes) == 1 and not sample.design.is_plain:
            low = high = math.nan
        warned = () if math.isnan(estimate) else cautions.on_widened(values, units, rows, sample.design)
        found[metric] = Interval(
            estimate=estimate, low=low, high=high, confidence=confidence, cautions=warned, metric=metric
        )
    return found
