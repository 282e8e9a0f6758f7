"""The scores themselves: how well they rank, and whether they can be read as chances."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from beyond_accuracy.auditing import figures
from beyond_accuracy.auditing.findings import Section, allowing_for, see
from beyond_accuracy.auditing.models import Models, about, metrics_by_model
from beyond_accuracy.auditing.options import option
from beyond_accuracy.auditing.page import Block
from beyond_accuracy.auditing.study import Model
from beyond_accuracy.explorers.distortion_bins import Bins
from beyond_accuracy.intervals.cases import Cases
from beyond_accuracy.plots.curves import pr_curves, roc_curves
from helpers.calibration import Calibration
from helpers.display import number


def ranking(models: Models) -> Section:
    ranked = [model for model in models if not model.why_no_ranking]
    blocks: list[Block] = [*about([model for model in models if model not in ranked], _left_out)]
    if ranked:
        named, sweep = {model.name or "this model": model.sweep for model in ranked}, ranked[0].sweep
        prevalence = sweep.tp[-1] / (sweep.tp[-1] + sweep.fp[-1])
        blocks += [
            metrics_by_model({model: model.areas for model in ranked}),
            f"Guessing has an AUC of 0.5 and an average precision of about {number(prevalence)}.",
            partial(roc_curves, named, title=f"The ROC curve{'s' * (len(ranked) > 1)}"),
            partial(pr_curves, named, title=f"The precision-recall curve{'s' * (len(ranked) > 1)}"),
        ]
    return Section(blocks, about(models, _on_ranking))


def _left_out(model: Model) -> list[str]:
    if model.why_no_ranking:
        return [f"Left out: {model.why_no_ranking}."]
    return ["Left out: the scores are not between 0 and 1, so they are not probabilities."]


def if_reversed(model: Model) -> str:
    return (
        f"If they are the scores for {model.data.classes[1]!r}, say so with {option(model.means_option, 'negative')}."
    )


def _on_ranking(model: Model) -> Iterator[str]:
    if model.why_no_ranking:
        if model.data.scores is not None and len(model.sweep.thresholds) <= 3:
            yield see(7, f"There are no curves, because {model.why_no_ranking}. Pass the model's own scores.")
    elif (auc := model.areas["roc_auc"]).high < 0.5:
        yield see(7, f"The scores look reversed: the AUC is {number(auc.estimate)}. {if_reversed(model)}")
    elif auc.low <= 0.5:
        lean = " It is below 0.5, so check that they are not reversed." * (auc.estimate < 0.5)
        yield see(7, f"The scores may rank no better than guessing: the AUC is {auc.brief()}.{lean}")
    elif auc.estimate > 1 - 1e-12:
        yield see(10, "The ranking is perfect. Check that no test case, or copy of one, was used in training.")


def calibration(models: Models) -> Section:
    found = {model: _calibrated(model) for model in models if model.gives_chances and not model.why_no_ranking}
    blocks: list[Block] = [*about(models, lambda model: [found[model][2]] if model in found else _left_out(model))]
    if found:
        bins = {model: each[0] for model, each in found.items()}
        blocks.append(figures.reliability(bins, "Scores that are true chances lie on the diagonal"))
    return Section(blocks, about(list(found), lambda model: _on_calibration(*found[model][:2])))


def _calibrated(model: Model) -> tuple[Calibration | Bins, np.ndarray, str]:
    """The bins, the cases in each, and a sentence on the Brier score."""
    cases, scores = model.study.cases, np.asarray(model.data.scores)
    count = 10 if len(cases) >= 2000 else 5
    bins: Calibration | Bins
    if cases.design.is_plain:
        bins = Calibration(cases.actual, scores, bins=count)
        sizes, brier = bins.count, bins.brier_interval.brief("95% interval ", f"; {bins.brier_interval.method}")
        cautions = "".join(f" {caution}" for caution in bins.brier_interval.cautions)
    else:
        bins, sizes = _bins_as_collected(cases, scores, count)
        brier, cautions = number(bins.brier), ""
    prevalence = bins.observed @ sizes / sizes.sum()
    text = f"The Brier score is {brier}, and lower is better. Always giving the prevalence scores"
    return bins, sizes, f"{text} {number(prevalence * (1 - prevalence))}.{cautions}"


def _bins_as_collected(cases: Cases, scores: np.ndarray, count: int) -> tuple[Bins, np.ndarray]:
    """`Calibration`'s bins, with weights and clusters, and the cases that each stands for."""
    weights = np.ones(len(cases)) if cases.design.weights is None else cases.design.weights
    edges = (np.arange(1, count) / count).astype(scores.dtype)
    places = np.array([scores > edge for edge in edges]).sum(axis=0, dtype=np.int8)
    chances, found = scores.astype(float), []
    order = np.argsort(places, kind="stable")
    for rows in np.split(order, np.flatnonzero(np.diff(places[order])) + 1):
        # Flagging them all makes the precision the share that is positive.
        share = cases[rows].measure([np.ones(len(rows), bool)], ["precision"])["precision"]
        mean, size = np.average(chances[rows], weights=weights[rows], returned=True)
        found.append([mean, share.estimate, share.low, share.high, size])
    mean_score, observed, low, high, sizes = np.transpose(found)
    brier, mean_of_all = (np.average(each, weights=weights) for each in ((chances - cases.actual) ** 2, chances))
    return Bins(mean_score, observed, np.nan_to_num(low), np.nan_to_num(high, nan=1), brier, mean_of_all), sizes


def _on_calibration(bins: Calibration | Bins, sizes: np.ndarray) -> Iterator[str]:
    """A gap must be beyond chance, and must matter: over all the cases, or to those of one bin."""
    promised, observed = bins.mean_score, bins.observed
    gap, reach = abs(promised - observed), np.where(promised > observed, bins.high - observed, observed - bins.low)
    positives = observed @ sizes
    overall = (gap - reach).clip(0) @ sizes > 0.1 * min(positives, sizes.sum() - positives)
    odds = promised * (1 - observed), observed * (1 - promised)
    large = (gap >= 0.1) | (np.maximum(*odds) >= 2 * np.minimum(*odds))
    in_a_bin = large & (gap > reach * allowing_for(2 * len(sizes)))
    if overall or in_a_bin.any():
        worst = (gap * (in_a_bin if in_a_bin.any() else gap > reach)).argmax()
        example = f"Of the cases scored about {number(promised[worst])}, the share positive is"
        interval = f"95% interval {number(bins.low[worst])} to {number(bins.high[worst])}"
        yield see(10, f"Do not read the scores as chances. {example} {number(observed[worst])} ({interval}).")
