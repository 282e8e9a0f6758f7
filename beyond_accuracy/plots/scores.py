"""Scores along an axis, with a threshold across them."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes

from beyond_accuracy.curve_points import MOST_CORNERS, matrices_at, outline
from beyond_accuracy.plots.canvas import RULE, SMALL, dots, font, frame, laid_out, line_styles, prepare, write
from beyond_accuracy.plots.charts import mark
from beyond_accuracy.plots.confusion_matrix import CLASSES, in_words, two_names
from beyond_accuracy.plots.line_labels import label_lines
from beyond_accuracy.plots.long_names import fit
from beyond_accuracy.plots.score_scale import ScoreScale
from beyond_accuracy.plots.swarm import LANES, SPAN, bands, room, spread
from helpers.display import INK, METRICS, label
from helpers.thresholds import ThresholdSweep, rows_at, threshold_text

MARGIN = 0.025


def score_axis(ax: Axes, scale: ScoreScale, name: str = "score") -> None:
    frame(ax, name + scale.note)
    ax.set_xlim(-MARGIN, 1 + MARGIN)
    ax.set_xticks(scale.position(scale.ticks), scale.tick_texts, **font(SMALL))


def steps(sweep: ThresholdSweep, scale: ScoreScale) -> tuple[np.ndarray, np.ndarray]:
    """Places on the axis, and the sweep's row at each, for a curve that is exact at every stop."""
    rows = np.arange(len(sweep.tp)) if len(sweep.tp) < MOST_CORNERS else outline(sweep)
    thresholds = np.union1d(scale.stops, sweep.thresholds[rows[1:]])
    return scale.position(thresholds), rows_at(sweep.thresholds, thresholds)


def ranking(
    sweep: ThresholdSweep,
    threshold: float,
    *,
    classes: Sequence[str] = CLASSES,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Both classes' scores as dots, cut by a threshold. Everything from the line rightwards is flagged."""
    text, matrix, scale = threshold_text(threshold, sweep), sweep.at(threshold), ScoreScale(sweep)
    names, cut = two_names(classes), float(scale.position(threshold))
    lanes, largest = (5, 16) if matrix.total <= 40 else (LANES, 10)
    both = bands(sweep, scale, lanes)
    ax = prepare(ax, title, f"Scores as dots, cut by a threshold of {text}: {in_words(matrix)}", 320)
    score_axis(ax, scale)
    ax.spines["left"].set_visible(False)
    sides = [f"{fit(ax, name, 100)}\n{band.note}".strip() for name, band in zip(names, both, strict=True)]
    ax.set_yticks([1.5, 0.5], sides, rotation=90, va="center", multialignment="center", **font(SMALL))
    ax.tick_params(axis="y", length=0)
    ax.set_ylim(0, 2)
    mark(ax, {f"threshold {text}": cut})

    (width, height), (left, right) = laid_out(ax), room(both)
    pitch = max(min(largest, (height / 2 - 24) / lanes, width / (left + SPAN + right)), 1)
    span = max(width / pitch - left - right, SPAN)
    ax.set_xlim(-left / span, 1 + right / span)
    ax.axhline(1, color=RULE)
    ax.axvspan(cut, 1 + right / span, facecolor=INK, alpha=0.06, linewidth=0)
    # Near either end the line leaves gaps for the counts.
    gap = 0 if 120 < (left + cut * span) * pitch < width - 120 else 46 / height
    ax.vlines([cut, cut], [0, 1], [1 - gap, 2 - gap], color=INK, linewidth=2)
    for band, top, cells in zip(both, (2, 1), [("tp", "fn"), ("fp", "tn")], strict=True):
        flagged, middle = getattr(matrix, cells[0]), top - 0.5 - 20 / height
        x, y = spread(band, flagged, cut, span) / span, middle + band.lanes * pitch * 2 / height
        for cell, side, chosen in zip(cells, (1, -1), (band.ranks <= flagged, band.ranks > flagged), strict=True):
            count = getattr(matrix, cell)
            dots(ax, cell, 0.78 * pitch).set_data(x[chosen], y[chosen])
            if count and not chosen.any():  # too few cases for a dot still get a speck
                dots(ax, cell, 0.35 * pitch).set_data([cut + side * 0.6 / span], [middle])
            words = write(ax, 0.5 + side * 0.49, top - 24 / height, f"{cell.upper()} {count:,}", weight="bold")
            words.set(ha="right" if side > 0 else "left", transform=ax.get_yaxis_transform())
    return ax


def threshold_curves(
    sweep: ThresholdSweep,
    *metrics: str,
    title: str = "",
    marks: Mapping[str, float] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Metrics against the threshold: precision and recall, unless you name others. `marks` names thresholds."""
    metrics = metrics or ("precision", "recall")
    for metric in metrics:
        if metric not in METRICS or not isinstance(getattr(sweep, metric, None), np.ndarray):
            raise ValueError(f"A sweep has no curve of {metric!r}. Name metrics such as 'precision' or 'f1'.")
    ax = prepare(ax, title, f"Lines of {', '.join(map(label, metrics))} against the threshold.", 340)
    scale = ScoreScale(sweep)
    places, rows = steps(sweep, scale)
    matrices, names = matrices_at(sweep, rows), [label(metric) for metric in metrics]
    named = {}
    for metric, name, style in zip(metrics, names, line_styles(names), strict=True):
        (line,) = ax.plot(places, getattr(matrices, metric), drawstyle="steps-pre", label=name, **style)
        named[line] = name
    score_axis(ax, scale, "threshold")
    ax.set(ylim=(-0.03, 1.06), yticks=[0, 0.5, 1])
    ax.set_ylabel("value of the metric", **font())
    if "mcc" in metrics:
        ax.set(ylim=(-1.03, 1.06), yticks=[-1, -0.5, 0, 0.5, 1])
    mark(ax, {name: scale.position(threshold) for name, threshold in (marks or {}).items()})
    label_lines(ax, named)
    return ax
