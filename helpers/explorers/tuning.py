"""Explorers that move a threshold through real scores."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from helpers._support.formats import number, threshold_text
from helpers._support.predictions import Predictions
from helpers._support.vocabulary import INK, label
from helpers.confusion import ConfusionMatrix
from helpers.explorers.controls import fit_to_scale, menu, threshold_slider
from helpers.explorers.engine import Explorer, Scene, panel
from helpers.plots.canvas import OTHER_LINES, blank, heading, write
from helpers.plots.charts import Meters
from helpers.plots.curves import draw_precision_recall, draw_roc
from helpers.plots.grid import CLASSES, Grid, fit, in_words
from helpers.plots.labels import label_lines
from helpers.plots.scale import ScoreScale
from helpers.plots.scores import Swarm, draw_metrics
from helpers.thresholds import ThresholdSweep

# Moving artists, and the function that sets them for a threshold and says what they show.
Parts = tuple[list[Artist], Callable[[float, ConfusionMatrix], str]]


def sweeps_of(datasets: Sequence[Predictions]) -> list[ThresholdSweep]:
    scored = [data for data in datasets if isinstance(data, Predictions) and data.scores is not None]
    if not scored or len(scored) < len(datasets):
        raise ValueError('This explorer needs predictions with scores, such as load_dataset("rain").')
    return [ThresholdSweep(data.actual, np.asarray(data.scores)) for data in scored]


def rule(threshold: float, *sweeps: ThresholdSweep) -> str:
    return "flag nothing" if threshold == float("inf") else f"flag from {threshold_text(threshold, *sweeps)} up"


def _threshold_explorer(
    description: str,
    datasets: Sequence[Predictions],
    lay_out: Callable[[Figure, Predictions, ThresholdSweep, ScoreScale], Parts],
    height: int,
    matrix_height: int,
) -> Explorer:
    """A choice of data, a threshold, the rule in words and the matrix. `lay_out` draws the rest."""
    sweeps = sweeps_of(datasets)
    choice = menu("Data", [(data.name, index) for index, data in enumerate(datasets)])
    cut = threshold_slider()

    def draw(figure: Figure) -> Scene:
        data, sweep = datasets[choice.value], sweeps[choice.value]
        scale = ScoreScale(sweep)
        fit_to_scale(cut, scale, sweep)
        artists, show = lay_out(figure, data, sweep, scale)
        corner = panel(figure, 510, 8, 244, matrix_height)
        grid = Grid(corner, (0, 0, *blank(corner)), data.classes)
        title = write(corner, -468, 8, weight="bold")

        def move() -> str:
            matrix = sweep.at(cut.value)
            words = rule(cut.value, sweep)
            title.set_text(f"Rule: {words}")
            grid.show(matrix)
            return f"{data.name}, {words}: {in_words(matrix)} {show(cut.value, matrix)}"

        return [*artists, *grid.artists, title], move

    return Explorer(description, [choice, cut], draw, redraw_on=[choice], height=height)


def threshold(*datasets: Predictions) -> Explorer:
    """Move a threshold over both classes' scores. The matrix, the metrics and their curves follow."""

    def lay_out(figure: Figure, data: Predictions, sweep: ThresholdSweep, scale: ScoreScale) -> Parts:
        metrics = ["precision", "recall", "f1", "accuracy"]
        top, below = panel(figure, 42, 32, 450, 200), panel(figure, 42, 244, 450, 136)
        swarm = Swarm(top, sweep, scale, data.classes)
        top.set(xticklabels=[], xlabel="")
        draw_metrics(below, sweep, scale, metrics[:3])
        below.set_xlabel(f"score{scale.note}")
        label_lines(below)
        line = below.axvline(0, color=INK, linewidth=2)
        meters = Meters(panel(figure, 524, 244, 226, 180), [label(metric) for metric in metrics])

        def show(threshold: float, matrix: ConfusionMatrix) -> str:
            line.set_xdata([swarm.show(threshold)] * 2)
            return meters.read(matrix, metrics)

        return [*swarm.artists, *meters.artists, line], show

    description = "scores as dots, cut by a threshold, with the confusion matrix, four metrics and their curves."
    return _threshold_explorer(description, datasets, lay_out, height=430, matrix_height=224)


def curves(*datasets: Predictions) -> Explorer:
    """Move one threshold, and see its point travel along the ROC curve and the precision-recall curve."""

    def lay_out(figure: Figure, data: Predictions, sweep: ThresholdSweep, scale: ScoreScale) -> Parts:
        left, right = panel(figure, 56, 60, 195, 215), panel(figure, 310, 60, 195, 215)
        draw_roc(left, {"_model": sweep})
        draw_precision_recall(right, {"_model": sweep})
        heading(left, f"ROC: AUC {number(sweep.roc_auc)}")
        heading(right, f"PR: AP {number(sweep.average_precision)}")
        style: dict[str, Any] = {
            "color": OTHER_LINES[1]["color"],
            "markeredgecolor": "white",
            "markersize": 14,
            "clip_on": False,
        }
        points = [ax.plot([], [], "o", **style)[0] for ax in (left, right)]
        metrics = ["false_positive_rate", "recall", "precision"]
        meters = Meters(panel(figure, 530, 204, 222, 132), [label(metric) for metric in metrics])

        def show(threshold: float, matrix: ConfusionMatrix) -> str:
            points[0].set_data([matrix.false_positive_rate], [matrix.recall])
            points[1].set_data([matrix.recall], [matrix.precision])
            return meters.read(matrix, metrics)

        return [*points, *meters.artists], show

    description = "one threshold as a point on the ROC curve and on the precision-recall curve."
    return _threshold_explorer(description, datasets, lay_out, height=340, matrix_height=186)


def groups(sweeps: Mapping[str, ThresholdSweep], *, classes: Sequence[str] = CLASSES) -> Explorer:
    """Apply one threshold to two named groups, and compare the errors that each bears."""
    if len(sweeps) != 2 or not all(isinstance(sweep, ThresholdSweep) for sweep in sweeps.values()):
        raise ValueError('This explorer needs two named sweeps, as in {"young": first, "old": second}.')
    cut = threshold_slider()
    fit_to_scale(cut, ScoreScale(next(iter(sweeps.values()))), *sweeps.values())
    metrics = ["false_positive_rate", "recall", "precision"]

    def draw(figure: Figure) -> Scene:
        parts = []
        for left, (name, sweep) in zip((10, 400), sweeps.items(), strict=True):
            ax = panel(figure, left, 4, 350, 226)
            width, height = blank(ax)
            write(ax, 0, 14, f"{fit(name, 170)}: prevalence {number(sweep.at(0).prevalence)}", weight="bold")
            meters = Meters(panel(figure, left + 44, 238, 304, 132), [label(metric) for metric in metrics])
            parts.append((name, sweep, Grid(ax, (0, 32, width, height - 32), classes), meters))

        def move() -> str:
            said = [f"Rule: {rule(cut.value, *sweeps.values())}."]
            for name, sweep, grid, meters in parts:
                matrix = sweep.at(cut.value)
                grid.show(matrix)
                said.append(
                    f"{name}, prevalence {number(matrix.prevalence)}: {in_words(matrix)} {meters.read(matrix, metrics)}"
                )
            return " ".join(said)

        return [artist for *_, grid, meters in parts for artist in grid.artists + meters.artists], move

    return Explorer("two groups' confusion matrices and error rates under one threshold.", [cut], draw, height=376)
