"""Explorers that move a threshold through real scores."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from beyond_accuracy.curve_points import outline
from beyond_accuracy.explorers.controls import Menu, ThresholdControl
from beyond_accuracy.explorers.sweep_tables import rows_table, rule, sweeps_of, threshold_table, written
from beyond_accuracy.explorers.widget import OpenEndedExplorer, Setting, finite, read_out, rounded
from beyond_accuracy.plots import confusion_matrix, swarm
from beyond_accuracy.plots.canvas import OTHER_LINES, font
from beyond_accuracy.plots.confusion_matrix import CLASSES, in_words, two_names
from beyond_accuracy.plots.curves import pr_curves, roc_curves
from beyond_accuracy.plots.long_names import fit
from beyond_accuracy.plots.score_scale import ScoreScale
from beyond_accuracy.plots.scores import ranking, threshold_curves
from helpers.display import label, number
from helpers.predictions import Predictions
from helpers.thresholds import ThresholdSweep, rows_at

SCORES = ("precision", "recall", "f1", "accuracy")
RATES = ("false_positive_rate", "recall", "precision")


class ThresholdExplorer(OpenEndedExplorer):
    """Its source has a scale and some sweeps for each set in its table."""

    _metrics: Sequence[str] = RATES
    threshold = Setting()

    def __init__(self, sets: list[dict[str, Any]], source: list[tuple[ScoreScale, list[ThresholdSweep]]]) -> None:
        menu = Menu("Data", list(range(len(sets))), [each["name"] for each in sets])
        controls = {"dataset": menu} if self.has_trait("dataset") else {}
        table = {"sets": sets, "labels": {name: label(name) for name in self._metrics}, "metrics": self._metrics}
        super().__init__(
            {**controls, "threshold": ThresholdControl()}, table, source, dataset=0, threshold=sets[0]["start"]
        )

    def _chosen(self) -> tuple[dict[str, Any], Sequence[ThresholdSweep]]:
        index = getattr(self, "dataset", 0)
        return self._table["sets"][index], self._source[index][1]

    def _update_exact(self) -> None:
        """The counts at a threshold that is none of the stops, for a sweep that is too long to send whole."""
        index = getattr(self, "dataset", 0)
        (scale, sweeps), value = self._source[index], self.threshold
        if finite(value) not in self._table["sets"][index]["stops"]:
            rows = [rows_table(each, scale, rows_at(each.thresholds, [value]), self._metrics) for each in sweeps]
            self._exact = {"dataset": index, "at": finite(value), "text": written(value, *sweeps), "sweeps": rows}


class Threshold(ThresholdExplorer):
    _browser_view = "threshold"
    _description = "scores as dots, cut by a threshold, with the confusion matrix, four metrics and their curves."
    _metrics = SCORES
    dataset = Setting()

    def _draw(self, figure: Figure) -> str:
        data, (sweep,) = self._chosen()
        matrix, (top, below) = sweep.at(self.threshold), figure.subplots(2, height_ratios=[2, 1])
        figure.set_figheight(figure.get_figheight() * 1.35)
        readings = read_out(matrix, *self._metrics)
        threshold_curves(sweep, *self._metrics[:3], marks={"": self.threshold}, ax=below).set(ylabel="")
        ranking(sweep, self.threshold, classes=data["classes"], ax=top)
        below.set_xlabel(f"{below.get_xlabel()}\nHere: {readings}")
        below.set_xlim(top.get_xlim())
        return f"{data['name']}, {rule(self.threshold, sweep)}: {in_words(matrix)} {readings}"


def threshold(*datasets: Predictions) -> Threshold:
    """Drag a threshold over both classes' scores. The matrix, the metrics and their curves follow."""
    sets, source = [], []
    for data, sweep in zip(datasets, sweeps_of(datasets), strict=True):
        scale = ScoreScale(sweep)
        both = swarm.bands(sweep, scale)
        bands = [
            {"ranks": band.ranks.tolist(), "places": rounded(band.places, 4), "lanes": band.lanes.tolist()}
            | {"note": band.note}
            for band in both
        ]
        dots = {"bands": bands, "room": rounded(swarm.room(both)), "span": swarm.SPAN, "lanes": swarm.LANES}
        peaks = [sweep.best("f1"), sweep.best("accuracy")]
        sets.append(_named(data) | threshold_table([sweep], scale, SCORES, peaks) | {"dots": dots})
        source.append((scale, [sweep]))
    return Threshold(sets, source)


class Curves(ThresholdExplorer):
    _browser_view = "curves"
    _description = "one threshold as a point on the ROC curve and on the precision-recall curve."
    dataset = Setting()

    def _draw(self, figure: Figure) -> str:
        data, (sweep,) = self._chosen()
        matrix, (left, right) = sweep.at(self.threshold), figure.subplots(1, 2)
        style: dict[str, Any] = {"color": OTHER_LINES[1]["color"], "markersize": 13, "clip_on": False, "zorder": 3}
        left.plot(matrix.false_positive_rate, matrix.recall, "o", **style)
        right.plot(matrix.recall, matrix.precision, "o", **style)
        figure.suptitle(
            f"The point: {rule(self.threshold, sweep)}. {read_out(matrix, *RATES).capitalize()}",
            x=0.01,
            ha="left",
            **font(),
        )
        roc_curves({"the model": sweep}, title=data["titles"][0], ax=left)
        pr_curves({"the model": sweep}, title=data["titles"][1], ax=right)
        return f"{data['name']}, {rule(self.threshold, sweep)}: {in_words(matrix)} {read_out(matrix, *RATES)}"


def curves(*datasets: Predictions) -> Curves:
    """Drag a point along the ROC curve or the precision-recall curve, and see the threshold and the other follow."""
    sets, source = [], []
    for data, sweep in zip(datasets, sweeps_of(datasets), strict=True):
        scale = ScoreScale(sweep)
        areas = {
            "titles": [f"ROC: AUC {number(sweep.roc_auc)}", f"PR: AP {number(sweep.average_precision)}"],
            "prevalence": sweep.at(0).prevalence,
        }
        sets.append(_named(data) | threshold_table([sweep], scale, RATES, more_rows=outline(sweep).tolist()) | areas)
        source.append((scale, [sweep]))
    return Curves(sets, source)


class Groups(ThresholdExplorer):
    _browser_view = "groups"
    _description = "two groups' confusion matrices and error rates under one threshold."

    def _draw(self, figure: Figure) -> str:
        (data, sweeps), ax = self._chosen(), figure.add_subplot()
        sentences = [f"Rule: {rule(self.threshold, *sweeps)}."]
        titles, matrices = [], {}
        for group, sweep in zip(data["groups"], sweeps, strict=True):
            name, matrix = group["name"], sweep.at(self.threshold)
            short = fit(ax, name, 150)
            matrices[f"{short}: prevalence {group['prevalence']}"] = matrix
            titles.append(f"{short}: {read_out(matrix, *RATES)}")
            sentences += [f"{name}, prevalence {group['prevalence']}:", in_words(matrix), read_out(matrix, *RATES)]
        confusion_matrix.matrices(matrices, classes=data["classes"], title="\n".join([sentences[0], *titles]), ax=ax)
        return " ".join(sentences)


def groups(sweeps: Mapping[str, ThresholdSweep], *, classes: Sequence[str] = CLASSES) -> Groups:
    """Apply one threshold to two named groups, and compare their error rates."""
    both = list(sweeps.values()) if isinstance(sweeps, Mapping) else []
    if len(both) != 2 or not all(isinstance(sweep, ThresholdSweep) for sweep in both):
        raise ValueError('This explorer needs two named sweeps, as in {"young": first, "old": second}.')
    actual, scores = np.concatenate([each.actual for each in both]), np.concatenate([each.scores for each in both])
    scale = ScoreScale(ThresholdSweep(actual, scores))
    named = [{"name": str(name), "prevalence": number(sweep.at(0).prevalence)} for name, sweep in sweeps.items()]
    only = {"name": "", "classes": two_names(classes), "groups": named} | threshold_table(both, scale, RATES)
    return Groups([only], [(scale, both)])


def _named(data: Predictions) -> dict[str, Any]:
    return {"name": str(data.name), "classes": two_names(data.classes)}
