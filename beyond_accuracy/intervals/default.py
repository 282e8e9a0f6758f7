"""The default method for each metric: a standard formula where there is one, and otherwise a corrected bootstrap."""

import math
from collections.abc import Sequence

import numpy as np

from beyond_accuracy.intervals import cautions, small_sample
from beyond_accuracy.intervals.bootstrap import (
    Sample,
    as_resamples,
    percentile_ends,
    resample,
)
from helpers.checks import as_confidence
from helpers.intervals import WILSON, Interval, standard_errors, wilson_formula

JACCARD = "Wilson on the Jaccard index"
BONETT_PRICE = "paired Bonett-Price"
SMALL_SAMPLE = "this course's small-sample bootstrap"
PAIRED = "this course's paired small-sample bootstrap"


def default_intervals(
    sample: Sample, metrics: Sequence[str], confidence: float, resamples: int, seed: int
) -> dict[str, Interval]:
    """Each metric's interval, for one model or between two. Every function and the audit get theirs from here."""
    times = as_resamples(resamples)
    found = {name: interval for name in metrics if (interval := _by_formula(sample, name, confidence))}
    if rest := [name for name in metrics if name not in found]:
        found |= _small_sample_bootstrap(sample, rest, confidence, times, seed)
    return {name: found[name] for name in metrics}


def _by_formula(sample: Sample, metric: str, confidence: float) -> Interval | None:
    """The standard interval, where the rows are a plain sample and the metric has one that covers well."""
    first, *second = sample.tallies
    if not sample.design.is_plain or (counts := first.share(metric)) is None:
        return None
    (successes, trials), z = counts, standard_errors(confidence)
    if second:
        # Each model has its own denominator for precision and F1, and neither can change the prevalence.
        if metric in ("precision", "f1", "prevalence"):
            return None
        method, (low, high) = BONETT_PRICE, _bonett_price(*sample.discordant(metric), trials, z)
    elif metric == "f1":
        # F1 is 2J / (1 + J), where the Jaccard index J = TP / (TP + FP + FN) is a share.
        method, (low, high) = JACCARD, (2 * end / (1 + end) for end in wilson_formula(successes, trials, z))
    else:
        method, (low, high) = WILSON, wilson_formula(successes, trials, z)
    estimate, warned = sample.estimate(metric), cautions.on_share(trials) + cautions.on_agreement(sample)
    return Interval(
        estimate=estimate, low=low, high=high, confidence=confidence, method=method, cautions=warned, metric=metric
    )


def _bonett_price(only_first: int, only_second: int, trials: int, z: float) -> tuple[float, float]:
    """For a paired difference in a share: the normal approximation, with one more discordant pair each way."""
    if trials == 0:
        return math.nan, math.nan
    one, other = (only_first + 1) / (trials + 2), (only_second + 1) / (trials + 2)
    reach = z * math.sqrt((one + other - (one - other) ** 2) / (trials + 2))
    return max(one - other - reach, -1.0), min(one - other + reach, 1.0)


def _small_sample_bootstrap(
    sample: Sample, metrics: list[str], confidence: float, times: int, seed: int
) -> dict[str, Interval]:
    """The bootstrap's interval for each metric, with the two corrections that `small_sample` explains."""
    resampled, found = resample(sample, metrics, times, np.random.default_rng(seed)), {}
    evidence, paired = small_sample.Evidence(sample), len(sample.tallies) == 2
    unseen, method = evidence.with_unseen(as_confidence(confidence)), PAIRED if paired else SMALL_SAMPLE
    for metric, values in zip(metrics, resampled, strict=True):
        estimate, (units, rows) = sample.estimate(metric), evidence.behind(metric)
        stretch = small_sample.stretch(units, confidence)
        low, high = (np.array(percentile_ends(values, confidence)) - estimate) * stretch
        moves = np.nan_to_num(sample.values(unseen, metric) - estimate)
        # The two sources of error are independent, so they are added in quadrature.
        ends = [estimate - np.hypot(min(low, 0), min(*moves, 0)), estimate + np.hypot(max(high, 0), max(*moves, 0))]
        least, most = (0, math.inf) if metric == "cost" else (-1, 1) if metric in ("mcc", "kappa") else (0, 1)
        low, high = np.clip(ends, *((least - most, most - least) if paired else (least, most))).tolist()
        if len(sample.sizes) == 1 and not sample.design.is_plain:
            low = high = math.nan
        warned = () if math.isnan(estimate) else cautions.on_small_sample(values, units, rows, sample)
        found[metric] = Interval(
            estimate=estimate, low=low, high=high, confidence=confidence, method=method, cautions=warned, metric=metric
        )
    return found
