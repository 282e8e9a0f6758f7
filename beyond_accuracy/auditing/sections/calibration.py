"""Whether the scores can be read as probabilities."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from beyond_accuracy.auditing import figures
from beyond_accuracy.auditing.findings import Section, bonferroni_factor, with_lesson
from beyond_accuracy.auditing.model_sentences import about
from beyond_accuracy.auditing.models import Model, Models
from beyond_accuracy.auditing.page import Block
from beyond_accuracy.explorers.distortion_bins import Bins
from beyond_accuracy.intervals.cases import Cases
from helpers.calibration import Calibration
from helpers.display import number


class Reliability(NamedTuple):
    bins: Calibration | Bins
    sizes: np.ndarray  # The cases in each bin.
    brier_sentence: str


def section(models: Models) -> Section:
    results = {model: _reliability(model) for model in models if model.gives_probabilities and not model.why_no_ranking}

    def summary(model: Model) -> list[str]:
        if model in results:
            return [results[model].brier_sentence]
        reason = model.why_no_ranking or "the scores are not between 0 and 1, so they are not probabilities"
        return [f"Left out: {reason}."]

    blocks: list[Block] = [*about(models, summary)]
    if results:
        bins = {model: result.bins for model, result in results.items()}
        blocks.append(figures.reliability(bins, "Calibrated scores lie on the diagonal"))
    return Section(blocks, about(list(results), lambda model: _findings(results[model])))


def _reliability(model: Model) -> Reliability:
    cases, scores = model.study.cases, np.asarray(model.data.scores)
    bin_count = 10 if len(cases) >= 2000 else 5
    bins: Calibration | Bins
    if cases.design.is_plain:
        bins = Calibration(cases.actual, scores, bins=bin_count)
        sizes = bins.count
        brier = bins.brier_interval.brief("95% interval ", f"; {bins.brier_interval.method}")
        cautions = bins.brier_interval.cautions
    else:
        bins, sizes = _weighted_bins(cases, scores, bin_count)
        brier = number(bins.brier)
        cautions = ()
    prevalence = bins.observed @ sizes / sizes.sum()
    sentence = (
        f"The Brier score is {brier}, and lower is better. "
        f"For the baseline, which always predicts the prevalence, it is {number(prevalence * (1 - prevalence))}."
    )
    return Reliability(bins, sizes, " ".join([sentence, *cautions]))


def _weighted_bins(cases: Cases, scores: np.ndarray, bin_count: int) -> tuple[Bins, np.ndarray]:
    """`Calibration`'s bins, with weights and clusters, and the cases that each stands for."""
    weights = np.ones(len(cases)) if cases.design.weights is None else cases.design.weights
    edges = (np.arange(1, bin_count) / bin_count).astype(scores.dtype)
    bin_of_row = np.array([scores > edge for edge in edges]).sum(axis=0, dtype=np.int8)
    probabilities = scores.astype(float)
    order = np.argsort(bin_of_row, kind="stable")
    per_bin = []
    for rows in np.split(order, np.flatnonzero(np.diff(bin_of_row[order])) + 1):
        # Flagging them all makes the precision the proportion that is positive.
        observed_in_bin = cases[rows].measure([np.ones(len(rows), bool)], ["precision"])["precision"]
        mean, size = np.average(probabilities[rows], weights=weights[rows], returned=True)
        per_bin.append([mean, observed_in_bin.estimate, observed_in_bin.low, observed_in_bin.high, size])
    mean_score, observed, low, high, sizes = np.transpose(per_bin)
    brier = np.average((probabilities - cases.actual) ** 2, weights=weights)
    mean_of_all = np.average(probabilities, weights=weights)
    return Bins(mean_score, observed, np.nan_to_num(low), np.nan_to_num(high, nan=1), brier, mean_of_all), sizes


def _findings(reliability: Reliability) -> Iterator[str]:
    """A calibration error must be significant, and must matter: over all the cases, or to those of one bin."""
    bins, sizes = reliability.bins, reliability.sizes
    predicted, observed = bins.mean_score, bins.observed
    error = abs(predicted - observed)
    margin = np.where(predicted > observed, bins.high - observed, observed - bins.low)
    positives = observed @ sizes
    matters_overall = (error - margin).clip(0) @ sizes > 0.1 * min(positives, sizes.sum() - positives)
    # An odds ratio of 2 or more, in either direction. It is cross-multiplied, so that nothing is divided by 0.
    numerator = predicted * (1 - observed)
    denominator = observed * (1 - predicted)
    is_large = (error >= 0.1) | (numerator >= 2 * denominator) | (denominator >= 2 * numerator)
    bad_bins = is_large & (error > margin * bonferroni_factor(2 * len(sizes)))
    if not bad_bins.any():
        if not matters_overall:
            return
        bad_bins = error > margin
    worst = np.where(bad_bins, error, 0).argmax()
    yield with_lesson(
        10,
        "The scores are not calibrated, so do not read them as probabilities. "
        f"Of the cases scored about {number(predicted[worst])}, the proportion positive "
        f"is {number(observed[worst])} (95% interval {number(bins.low[worst])} to {number(bins.high[worst])}).",
    )
