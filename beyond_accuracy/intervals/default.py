"""The default method for each metric: a standard formula where there is one, and otherwise a corrected bootstrap."""

import math
from collections.abc import Sequence

import numpy as np

from beyond_accuracy.intervals import cautions, small_sample
from beyond_accuracy.intervals.bootstrap import Sample, as_resamples, percentile_ends, resample
from helpers.checks import as_confidence
from helpers.intervals import WILSON, Interval, critical_value, wilson_formula

JACCARD = "Wilson on the Jaccard index"
BONETT_PRICE = "paired Bonett-Price"
SMALL_SAMPLE = "this course's small-sample bootstrap"
PAIRED = "this course's paired small-sample bootstrap"


def default_intervals(
    sample: Sample, metrics: Sequence[str], confidence: float, resamples: int, seed: int
) -> dict[str, Interval]:
    """Each metric's interval, for one model or between two. Every function and the audit get theirs from here."""
    times = as_resamples(resamples)
    found = {}
    for name in metrics:
        if interval := _by_formula(sample, name, confidence):
            found[name] = interval
    rest = [name for name in metrics if name not in found]
    if rest:
        found |= _small_sample_bootstrap(sample, rest, confidence, times, seed)
    return {name: found[name] for name in metrics}


def _by_formula(sample: Sample, metric: str, confidence: float) -> Interval | None:
    """The standard interval, if the rows are a simple random sample and the metric has one with good coverage."""
    if not sample.design.is_plain:
        return None
    counts = sample.tallies[0].share(metric)
    if counts is None:
        return None
    successes, trials = counts
    z = critical_value(confidence)
    if sample.is_paired:
        # Each model has its own denominator for precision and F1, and neither can change the prevalence.
        if metric in ("precision", "f1", "prevalence"):
            return None
        method = BONETT_PRICE
        low, high = _bonett_price(*sample.discordant(metric), trials, z)
    elif metric == "f1":
        # F1 is 2J / (1 + J), where the Jaccard index J = TP / (TP + FP + FN) is a proportion.
        method = JACCARD
        low, high = (2 * jaccard / (1 + jaccard) for jaccard in wilson_formula(successes, trials, z))
    else:
        method = WILSON
        low, high = wilson_formula(successes, trials, z)
    return Interval(
        estimate=sample.estimate(metric),
        low=low,
        high=high,
        confidence=confidence,
        method=method,
        cautions=cautions.on_share(trials) + cautions.on_agreement(sample),
        metric=metric,
    )


def _bonett_price(only_first: int, only_second: int, trials: int, z: float) -> tuple[float, float]:
    """For a paired difference in a proportion: the normal approximation, with one more discordant pair each way."""
    if trials == 0:
        return math.nan, math.nan
    one, other = (only_first + 1) / (trials + 2), (only_second + 1) / (trials + 2)
    margin = z * math.sqrt((one + other - (one - other) ** 2) / (trials + 2))
    return max(one - other - margin, -1.0), min(one - other + margin, 1.0)


def _small_sample_bootstrap(
    sample: Sample, metrics: list[str], confidence: float, times: int, seed: int
) -> dict[str, Interval]:
    """The bootstrap's interval for each metric, with the corrections that `small_sample` explains."""
    resampled = resample(sample, metrics, times, np.random.default_rng(seed))
    effective = small_sample.EffectiveSample(sample)
    with_unseen = effective.with_unseen(as_confidence(confidence))
    found = {}
    for metric, values in zip(metrics, resampled, strict=True):
        estimate = sample.estimate(metric)
        units, rows = effective.behind(metric)
        stretch = small_sample.stretch(units, confidence)
        down, up = (np.array(percentile_ends(values, confidence)) - estimate) * stretch
        unseen_moves = np.nan_to_num(sample.values(with_unseen, metric) - estimate)
        # The two sources of error are independent, so they are added in quadrature.
        unseen_down, unseen_up = -min(*unseen_moves, 0), max(*unseen_moves, 0)
        below, above = np.hypot(min(down, 0), unseen_down), np.hypot(max(up, 0), unseen_up)
        least, most = _possible_range(metric, sample.is_paired)
        if not sample.is_paired and not np.isnan(values).all():
            spread = float(np.nanstd(values)) * stretch, most - least, confidence
            below = max(small_sample.short_of_limit(below, estimate - least, *spread), unseen_down)
            above = max(small_sample.short_of_limit(above, most - estimate, *spread), unseen_up)
        low, high = np.clip([estimate - below, estimate + above], least, most).tolist()
        if len(sample.sizes) == 1 and not sample.design.is_plain:
            low = high = math.nan
        found[metric] = Interval(
            estimate=estimate,
            low=low,
            high=high,
            confidence=confidence,
            method=PAIRED if sample.is_paired else SMALL_SAMPLE,
            cautions=() if math.isnan(estimate) else cautions.on_small_sample(values, units, rows, sample),
            metric=metric,
        )
    return found


def _possible_range(metric: str, is_difference: bool) -> tuple[float, float]:
    if metric == "cost":
        least, most = 0, math.inf
    elif metric in ("mcc", "kappa"):
        least, most = -1, 1
    else:
        least, most = 0, 1
    if is_difference:
        return least - most, most - least
    return least, most
