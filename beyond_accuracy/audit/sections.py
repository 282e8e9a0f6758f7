"""What an audit works out, section by section. A section that the data cannot support says why."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import numpy as np

from beyond_accuracy.audit import findings
from beyond_accuracy.audit.findings import see
from beyond_accuracy.audit.page import Block, Report
from helpers import plots
from helpers._support.formats import number, threshold_text
from helpers._support.inputs import as_amount, as_fraction
from helpers._support.markup import Table
from helpers._support.predictions import Predictions
from helpers._support.tables import interval_table, metrics_table
from helpers._support.vocabulary import AREAS
from helpers._support.whatif import no_model_cost
from helpers.calibration import Calibration
from helpers.confusion import ConfusionMatrix
from helpers.intervals import confidence_interval
from helpers.multiclass import MulticlassMatrix
from helpers.plots.classes import MOST_DRAWN
from helpers.thresholds import ThresholdSweep

FEWEST_TO_SPLIT = 20
Section = tuple[list[Block], Iterable[str]]


def audit(
    predictions: Predictions,
    *,
    threshold: float | None = None,
    fp: float | None = None,
    fn: float | None = None,
    min_precision: float | None = None,
    min_recall: float | None = None,
) -> Report:
    """One page on how good a model is. It displays itself, and `save` writes it as HTML.

    The matrix is that of `threshold` if given, else of the predicted classes, else of a threshold of 0.5.
    Given both prices, `fp` and `fn`, or a floor, it chooses a threshold on half of the rows and reports it
    on the other half.

    >>> from helpers import load_dataset
    >>> audit(load_dataset("cards_weighted")).findings[0]
    'The accuracy, 0.968, is no better than doing nothing, which scores 0.9985. See lesson 2, The accuracy paradox.'
    """
    if not isinstance(predictions, Predictions):
        raise ValueError(f"audit needs Predictions, not a {type(predictions).__name__}. Use load_predictions first.")
    if (fp is None) != (fn is None):
        raise ValueError("Give both prices, as in fp=1, fn=5.")
    goal = {name: as_amount(value, name) for name, value in {"fp": fp, "fn": fn}.items() if value is not None}
    floors = {"min_precision": min_precision, "min_recall": min_recall}
    goal |= {name: as_fraction(value, name) for name, value in floors.items() if value is not None}
    if predictions.scores is None and threshold is not None:
        raise ValueError(f"{predictions.name} has no scores for a threshold to cut. Leave `threshold` out.")

    sweep = None if predictions.scores is None else ThresholdSweep(predictions.actual, predictions.scores)
    obstacle = _why_no_ranking(sweep)
    sections = {"The data": _data(predictions)}
    if predictions.actual.dtype == bool:
        sections["Errors"] = _errors(predictions, sweep, threshold)
    else:
        sections["Errors"] = _errors_by_class(predictions)
    if sweep is None or obstacle:
        two_values = sweep is not None and len(sweep.thresholds) <= 3
        found = [see(7, f"There are no curves, because {obstacle}. Pass the model's own scores.")] * two_values
        sections["Ranking, calibration and threshold"] = [f"Left out: {obstacle}."], found
    else:
        sections["Ranking"] = _ranking(sweep)
        sections["Calibration"] = _calibration(predictions, sweep)
        sections["Choosing a threshold"] = _choice(predictions, goal)
    return Report(
        f"Audit of {predictions.name}: {len(predictions):,} rows",
        tuple(finding for _, found in sections.values() for finding in found),
        {heading: blocks for heading, (blocks, _) in sections.items()},
    )


def _why_no_ranking(sweep: ThresholdSweep | None) -> str:
    if sweep is None:
        return "these need scores for two classes, and the data has only predicted classes"
    if len(sweep.thresholds) == 2:
        return "every case has the same score"
    if len(sweep.thresholds) == 3:
        return "the scores take only two values, so they look like hard labels"
    return "" if sweep.tp[-1] and sweep.fp[-1] else "every case is of one class"


def _are_chances(sweep: ThresholdSweep) -> bool:
    return bool(sweep.thresholds[-1] >= 0 and sweep.thresholds[1] <= 1)


def _data(data: Predictions) -> Section:
    counts = data.class_sizes()
    rows = [[name, f"{count:,}", number(count / len(data))] for name, count in counts.items()]
    baseline = (
        f"Doing nothing, by always predicting the commonest class, scores {number(max(counts.values()) / len(data))}."
    )
    blocks: list[Block] = [" ".join(data.notes)] if data.notes else []
    blocks += [Table(["class", "cases", "share"], rows), baseline]
    return blocks, findings.on_balance(counts, binary=data.actual.dtype == bool)


def _errors(data: Predictions, sweep: ThresholdSweep | None, threshold: float | None) -> Section:
    if threshold is None and data.predicted is not None:
        matrix, rule = ConfusionMatrix.from_labels(data.actual, data.predicted), "By the predicted classes"
    elif sweep is not None and (threshold is not None or _are_chances(sweep)):
        cut = 0.5 if threshold is None else threshold
        matrix, rule = sweep.at(cut), f"At a threshold of {threshold_text(cut, sweep)}"
    else:
        reason = "the scores are not between 0 and 1, so there is no usual threshold. Give one with threshold="
        return [f"Left out: {reason}."], [see(5, f"There is no confusion matrix, because {reason}.")]
    picture = partial(plots.matrix, matrix, classes=data.classes, title=rule)
    table = _down_the_page(matrix, "accuracy", "precision", "recall", "specificity", "f1", "balanced_accuracy", "mcc")
    return [picture, table], [*findings.on_accuracy(matrix), *findings.on_errors(matrix)]


def _errors_by_class(data: Predictions) -> Section:
    matrix = MulticlassMatrix.from_labels(data.actual, np.asarray(data.predicted))
    each = {name: matrix.one_vs_rest(name) for name in matrix.labels}
    too_many = f"The matrix is left out: more than {MOST_DRAWN} classes are too many to draw."
    blocks: list[Block] = [
        partial(plots.class_matrix, matrix, title="By the predicted classes") if len(each) <= MOST_DRAWN else too_many,
        _down_the_page(matrix, "accuracy", "macro_f1", "weighted_f1"),
        metrics_table(each, "precision", "recall", "f1", intervals=True),
    ]
    return blocks, [*findings.on_accuracy(matrix), *findings.on_weakest_class(each)]


def _down_the_page(result: Any, *metrics: str) -> Table:
    return interval_table({metric: confidence_interval(result, metric) for metric in metrics})


def _ranking(sweep: ThresholdSweep) -> Section:
    named, areas = {"this model": sweep}, {metric: confidence_interval(sweep, metric) for metric in AREAS}
    blocks: list[Block] = [
        interval_table(areas),
        f"Guessing has an AUC of 0.5 and an average precision of about {number(sweep.at(0).prevalence)}.",
        partial(plots.roc_curves, named, title="The ROC curve"),
        partial(plots.pr_curves, named, title="The precision-recall curve"),
    ]
    return blocks, findings.on_ranking(sweep, areas["roc_auc"])


def _calibration(data: Predictions, sweep: ThresholdSweep) -> Section:
    if not _are_chances(sweep):
        return ["Left out: the scores are not between 0 and 1, so they are not probabilities."], []
    bins = Calibration(data.actual, np.asarray(data.scores), bins=10 if len(data) >= 2000 else 5)
    brier = (
        f"The Brier score is {bins.brier_interval!r}, and lower is better. "
        f"Always giving the prevalence scores {number(bins.baseline_brier)}."
    )
    picture = partial(plots.reliability, bins, title="Scores that are true chances lie on the diagonal")
    return [brier, picture], findings.on_calibration(bins)


def _choice(data: Predictions, goal: dict[str, Any]) -> Section:
    if not goal:
        return ["Left out: give prices, as in fp=1, fn=5, or a floor, as in min_recall=0.9."], []
    if min(data.class_sizes().values()) < FEWEST_TO_SPLIT:
        reason = f"each class needs {FEWEST_TO_SPLIT} cases, to leave enough for choosing and for reporting"
        return [f"Left out: {reason}."], [see(9, f"No threshold was chosen: {reason}.")]
    choosing, reporting = (ThresholdSweep(half.actual, np.asarray(half.scores)) for half in data.split())
    metric = "cost" if "fp" in goal else "precision" if "min_recall" in goal else "recall"
    try:
        cut = choosing.best(metric, **goal)
    except ValueError as unreachable:
        return [f"Left out. On the validation rows: {unreachable}"], [see(6, str(unreachable))]
    matrix = reporting.at(cut)
    chosen = "to flag nothing" if cut == np.inf else f"a threshold of {threshold_text(cut, choosing, reporting)}"
    best = "the best choice" + " within the floor" * any(name.startswith("min_") for name in goal)
    result = f"On {choosing.at(cut).total:,} validation rows, {best} was {chosen}. On the other {matrix.total:,}"
    if metric == "cost":
        prices = {"fp": goal["fp"], "fn": goal["fn"]}
        bill, blanket = matrix.cost(**prices), no_model_cost(reporting, **prices)
        result += f" it costs {bill:,.10g}, against {blanket:,.10g} with no model."
    else:
        result += f" its precision is {number(matrix.precision, 'precision')} and its recall {number(matrix.recall)}."
    for name in ("precision", "recall"):
        if f"min_{name}" in goal and not getattr(matrix, name) >= goal[f"min_{name}"]:
            result += f" That falls short of the floor on {name}, so leave a margin."
    picture = partial(plots.matrix, matrix, classes=data.classes, title="The chosen threshold, on the test rows")
    return [result, picture, _down_the_page(matrix, "precision", "recall", "f1")], [see(6, result)]
