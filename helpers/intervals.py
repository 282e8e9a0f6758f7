"""How far a metric might be from its true value, given that the cases are a sample. Lesson 9 explains it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import NormalDist
from typing import Any

import numpy as np

from helpers._support import cautions, small_sample
from helpers._support.design import Design
from helpers._support.formats import number
from helpers._support.inputs import as_confidence, as_count, as_resamples, metric_of
from helpers._support.resampling import Sample, resample, sample_of_cases, sample_of_counts
from helpers._support.rows import flagged_at
from helpers._support.vocabulary import AREAS, METRICS
from helpers.confusion import ConfusionMatrix
from helpers.multiclass import MulticlassMatrix
from helpers.thresholds import ThresholdSweep

WILSON = "Wilson"
JACCARD = "Wilson on the Jaccard index"
BONETT_PRICE = "paired Bonett-Price"
PERCENTILE = "percentile bootstrap"
SMALL_SAMPLE = "this course's small-sample bootstrap"
PAIRED = "this course's paired small-sample bootstrap"


@dataclass(frozen=True, kw_only=True, repr=False)
class Interval:
    """An estimate and its range. `method` names what made it, and `cautions` says where that falls short."""

    estimate: float
    low: float
    high: float
    confidence: float
    method: str = ""
    cautions: tuple[str, ...] = ()
    metric: str = ""

    def __repr__(self) -> str:
        method = f"; {self.method}" if self.method else ""
        return "\n".join([self.brief(f"{100 * self.confidence:g}% interval ", method), *self.cautions])

    def brief(self, lead: str = "", tail: str = "") -> str:
        """One line, with no cautions. `lead` and `tail` go inside the brackets."""
        estimate, low, high = (number(value, self.metric) for value in (self.estimate, self.low, self.high))
        return estimate if math.isnan(self.low) else f"{estimate} ({lead}{low} to {high}{tail})"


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
    """Wilson's interval for a share of cases and for F1, and a bootstrap corrected for small samples for the rest.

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
    outputs = results if thresholds is None else list(map(flagged_at, (first.scores, second.scores), thresholds))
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
    estimate, groups = _estimate(first, metric) - _estimate(second, metric), (first, second)
    if bootstrap:
        times, random = as_resamples(resamples), np.random.default_rng(seed)
        (ones,), (others,) = (resample(sample_of_counts(each, {}), [metric], times, random) for each in groups)
        return _percentiles(estimate, ones - others, confidence, groups, metric)
    one, other = (
        confidence_interval(each, metric, confidence=confidence, resamples=resamples, seed=seed) for each in groups
    )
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
    return Interval(
        estimate=estimate, low=low, high=high, confidence=confidence, method=PERCENTILE, cautions=warned, metric=metric
    )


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
        method, (low, high) = JACCARD, (2 * end / (1 + end) for end in _wilson(successes, trials, z))
    else:
        method, (low, high) = WILSON, _wilson(successes, trials, z)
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
        low, high = (np.array(_middle(values, confidence)) - estimate) * stretch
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
