"""How well the scores rank the cases: the AUC, the average precision, and their curves."""

from collections.abc import Iterator
from functools import partial

from beyond_accuracy.auditing.findings import Section, with_lesson
from beyond_accuracy.auditing.model_sentences import about
from beyond_accuracy.auditing.models import Model, Models
from beyond_accuracy.auditing.options import option
from beyond_accuracy.auditing.page import Block
from beyond_accuracy.auditing.tables import metrics_by_model
from beyond_accuracy.plots.curves import pr_curves, roc_curves
from helpers.display import number


def section(models: Models) -> Section:
    ranked = [model for model in models if not model.why_no_ranking]
    unranked = [model for model in models if model.why_no_ranking]
    blocks: list[Block] = [*about(unranked, lambda model: [f"Left out: {model.why_no_ranking}."])]
    if ranked:
        sweeps = {model.name or "this model": model.sweep for model in ranked}
        positives, negatives = ranked[0].sweep.tp[-1], ranked[0].sweep.fp[-1]
        prevalence = positives / (positives + negatives)
        curves = "curves" if len(ranked) > 1 else "curve"
        blocks += [
            metrics_by_model({model: model.areas for model in ranked}),
            f"Random guessing has an AUC of 0.5 and an average precision of about {number(prevalence)}.",
            partial(roc_curves, sweeps, title=f"The ROC {curves}"),
            partial(pr_curves, sweeps, title=f"The precision-recall {curves}"),
        ]
    return Section(blocks, about(models, _findings))


def if_reversed(model: Model) -> str:
    return (
        f"If they are the scores for {model.data.classes[1]!r}, say so with {option(model.means_option, 'negative')}."
    )


def _findings(model: Model) -> Iterator[str]:
    if model.why_no_ranking:
        if model.data.scores is not None and len(model.sweep.thresholds) <= 3:
            yield with_lesson(7, f"There are no curves, because {model.why_no_ranking}. Pass the model's own scores.")
        return
    auc = model.areas["roc_auc"]
    if auc.high < 0.5:
        yield with_lesson(7, f"The scores look reversed: the AUC is {number(auc.estimate)}. {if_reversed(model)}")
    elif auc.low <= 0.5:
        finding = f"The scores may rank no better than random guessing: the AUC is {auc.brief()}."
        if auc.estimate < 0.5:
            finding += " It is below 0.5, so check that they are not reversed."
        yield with_lesson(7, finding)
    elif auc.estimate > 1 - 1e-12:
        yield with_lesson(10, "The ranking is perfect. Check that no test case, or copy of one, was used in training.")
