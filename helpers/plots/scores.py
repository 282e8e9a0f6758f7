"""Scores along an axis, with a threshold across them."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from helpers._support.formats import threshold_text
from helpers._support.rows import MOST_CORNERS, matrices_at, outline, rows_at
from helpers._support.vocabulary import INK, METRICS, label
from helpers.plots.canvas import RULE, SMALL, dots, font, frame, line_styles, prepare, size_of, write
from helpers.plots.charts import mark
from helpers.plots.grid import CLASSES, fit, in_words
from helpers.plots.labels import label_lines
from helpers.plots.scale import ScoreScale
from helpers.thresholds import ThresholdSweep

DOTS_PER_CLASS = 70
MARGIN = 0.025


class Swarm:
    """Each class's scores as a band of dots, positives on top. `show` lays the threshold across them."""

    def __init__(self, ax: Axes, sweep: ThresholdSweep, scale: ScoreScale, classes: Sequence[str]) -> None:
        self._sweep, self._scale = sweep, scale
        score_axis(ax, scale)
        ax.set(ylim=(0, 2), yticks=[])
        ax.spines["left"].set_visible(False)
        ax.axhline(1, color=RULE)
        width, height = size_of(ax)
        size = 13 if sweep.at(0).total <= 40 else 7.5
        self._bands = []
        for name, running, floor, cells in [
            (classes[0], sweep.tp, 1, ("tp", "fn")),
            (classes[1], sweep.fp, 0, ("fp", "tn")),
        ]:
            total = int(running[-1])
            shown = min(total, DOTS_PER_CLASS)
            # With more cases than dots, each dot is the middle case of an equal slice of its class.
            rows = np.searchsorted(running, (np.arange(shown) + 0.5) * total / max(shown, 1))
            x = scale.position(sweep.thresholds[rows])
            lanes = _lanes(x * width / (size + 0.5), max(int((height / 2 - 28) / (size + 0.5)), 1))
            y = floor + 0.5 + (lanes * (size + 0.5) - 9) / (height / 2)
            note = f"\n1 dot ≈ {total / shown:,.{int(total < 3 * shown)}f}" if total > DOTS_PER_CLASS else ""
            side = {"rotation": 90, "ha": "right", "multialignment": "center"}
            write(ax, -MARGIN - 4 / width, floor + 0.5, fit(name, height / 2) + note, SMALL, **side)
            top = floor + 1 - 22 / height
            counts = write(ax, 1.015, top, ha="right", weight="bold"), write(ax, -0.015, top, weight="bold")
            self._bands.append((rows, x, y, cells, [dots(ax, cell, size) for cell in cells], counts))
        self._shade = ax.add_patch(Rectangle((0, 0), 0, 2, facecolor=INK, alpha=0.06, linewidth=0))
        (self._line,) = ax.plot([], [], color=INK, linewidth=2, solid_capstyle="butt")
        self._below_counts = 1 - 44 / height
        self.artists: list[Artist] = [self._shade, self._line]
        for *_, marks, counts in self._bands:
            self.artists += [*marks, *counts]

    def show(self, threshold: float) -> float:
        """Returns where the threshold lies on the axis."""
        place = 1 + MARGIN * 0.8 if threshold == np.inf else float(self._scale.position(threshold))
        # Near either end the line leaves gaps for the counts.
        top = 1 if 0.23 < place < 0.77 else self._below_counts
        self._line.set_data([place] * 5, [0, top, np.nan, 1, 1 + top])
        self._shade.set(x=place, width=1 + MARGIN - place)
        matrix, last_row = self._sweep.at(threshold), rows_at(self._sweep.thresholds, threshold)
        for rows, x, y, cells, marks, counts in self._bands:
            flagged = rows <= last_row
            for cell, line, text, side in zip(cells, marks, counts, (flagged, ~flagged), strict=True):
                line.set_data(x[side], y[side])
                text.set_text(f"{cell.upper()} {getattr(matrix, cell):,}")
        return place


def _lanes(places: np.ndarray, most: int) -> np.ndarray:
    """For each dot in order, the free lane nearest the middle. Places are in dot widths."""
    last = dict.fromkeys(sorted(range(-((most - 1) // 2), most // 2 + 1), key=abs), np.inf)
    chosen = []
    for place in places:
        lane = max(last, key=lambda lane: min(abs(last[lane] - place), 1))
        last[lane] = place
        chosen.append(lane)
    return np.array(chosen)


def score_axis(ax: Axes, scale: ScoreScale, name: str = "score") -> None:
    frame(ax, name + scale.note)
    ax.set_xlim(-MARGIN, 1 + MARGIN)
    texts = [f"{tick:.4g}" if scale.by_rank else threshold_text(tick) for tick in scale.ticks]
    ax.set_xticks(scale.position(scale.ticks), texts, **font(SMALL))


def steps(sweep: ThresholdSweep, scale: ScoreScale) -> tuple[np.ndarray, np.ndarray]:
    """Places on the axis, and the sweep's row at each, for a curve that is exact at every stop."""
    rows = np.arange(len(sweep.tp)) if len(sweep.tp) < MOST_CORNERS else outline(sweep)
    thresholds = np.union1d(scale.stops, sweep.thresholds[rows[1:]])
    return scale.position(thresholds), rows_at(sweep.thresholds, thresholds)


def draw_metrics(ax: Axes, sweep: ThresholdSweep, scale: ScoreScale, metrics: Sequence[str]) -> None:
    places, rows = steps(sweep, scale)
    matrices = matrices_at(sweep, rows)
    names = [label(metric) for metric in metrics]
    for metric, name, style in zip(metrics, names, line_styles(names), strict=True):
        ax.plot(places, getattr(matrices, metric), drawstyle="steps-pre", label=name, **style)
    score_axis(ax, scale, "threshold")
    ax.set(ylim=(-0.03, 1.06), yticks=[0, 0.5, 1])


def ranking(
    sweep: ThresholdSweep,
    threshold: float,
    *,
    classes: Sequence[str] = CLASSES,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Both classes' scores as dots, cut by a threshold. Everything from the line rightwards is flagged."""
    cut = threshold_text(threshold, sweep)
    ax = prepare(ax, title, f"Scores as dots, cut by a threshold of {cut}: {in_words(sweep.at(threshold))}", 290)
    place = Swarm(ax, sweep, ScoreScale(sweep), classes).show(threshold)
    mark(ax, {f"threshold {cut}": place})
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
    draw_metrics(ax, sweep, scale, metrics)
    ax.set_ylabel("value of the metric", **font())
    if "mcc" in metrics:
        ax.set(ylim=(-1.03, 1.06), yticks=[-1, -0.5, 0, 0.5, 1])
    mark(ax, {name: scale.position(threshold) for name, threshold in (marks or {}).items()})
    label_lines(ax)
    return ax
