"""A sweep as a table that is small enough to send, however many cases it has."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from beyond_accuracy.curve_points import matrices_at
from beyond_accuracy.explorers.widget import finite, rounded
from beyond_accuracy.plots.score_scale import ScoreScale
from helpers.display import OUTCOMES, number
from helpers.predictions import Predictions
from helpers.thresholds import ThresholdSweep, rows_at, threshold_text

# A sweep of up to this many distinct scores is sent whole, so that any typed threshold has its counts with no kernel.
MOST_SCORES = 1000
# "Flag nothing" lies a little past the end of the axis.
PAST_THE_END = 1.02


def sweeps_of(datasets: Sequence[Predictions]) -> list[ThresholdSweep]:
    scored = [data for data in datasets if isinstance(data, Predictions) and data.scores is not None]
    if not scored or len(scored) < len(datasets):
        raise ValueError('This explorer needs predictions with scores, such as load_dataset("rain").')
    return [ThresholdSweep(data.actual, np.asarray(data.scores)) for data in scored]


def written(threshold: float, *sweeps: ThresholdSweep) -> str:
    return rule(threshold) if abs(threshold) == math.inf else threshold_text(threshold, *sweeps)


def rule(threshold: float, *sweeps: ThresholdSweep) -> str:
    if abs(threshold) == math.inf:
        return "flag nothing" if threshold > 0 else "flag everything"
    return f"flag from {threshold_text(threshold, *sweeps)} up"


def axis(scale: ScoreScale, name: str) -> dict[str, Any]:
    ticks = zip(rounded(scale.position(scale.ticks)), scale.tick_texts, strict=True)
    return {"label": name + scale.note, "ticks": list(ticks)}


def stops(scale: ScoreScale, sweeps: Sequence[ThresholdSweep], peaks: Sequence[float] = ()) -> list[float]:
    """The thresholds that a drag or a key reaches: the scale's, any of `peaks` that those skip, and "flag nothing"."""
    chosen = scale.stops.tolist()
    for peak in peaks:
        reached = {sweeps[0].at(stop) for stop in (*chosen, math.inf)}
        if sweeps[0].at(peak) not in reached:
            chosen.append(peak)
    return [*sorted({float(threshold_text(stop, *sweeps)) for stop in chosen}), math.inf]


def threshold_table(
    sweeps: Sequence[ThresholdSweep],
    scale: ScoreScale,
    metrics: Sequence[str],
    peaks: Sequence[float] = (),
    more_rows: Sequence[int] = (),
) -> dict[str, Any]:
    """The stops, and each sweep's counts and metrics at all of them."""
    values = stops(scale, sweeps, peaks)
    places = np.append(scale.position(np.array(values[:-1])), PAST_THE_END)
    # A peak can lie very close to a round stop. Evening out the gaps gives each enough room for a pointer.
    grips = places.copy()
    grips[1:-1] = (places[:-2] + places[1:-1] + places[2:]) / 3
    tables = []
    for sweep in sweeps:
        whole = len(sweep.thresholds) <= MOST_SCORES + 1
        rows = np.arange(len(sweep.tp)) if whole else np.unique([1, *rows_at(sweep.thresholds, values), *more_rows])
        tables.append(rows_table(sweep, scale, rows[::-1], metrics))
    middle = float(threshold_text(scale.stops[len(scale.stops) // 2], *sweeps))
    return {
        "axis": axis(scale, "threshold"),
        "stops": [finite(value) for value in values],
        "texts": [written(value, *sweeps) for value in values],
        "places": rounded(places, 4),
        "grips": rounded(grips, 4),
        "start": 0.5 if 0.5 in values else middle,
        "sweeps": tables,
    }


def rows_table(sweep: ThresholdSweep, scale: ScoreScale, rows: np.ndarray, metrics: Sequence[str]) -> dict[str, Any]:
    """Columns for some rows, by rising threshold. A row holds for thresholds above its floor, and up to its top.

    The floor is None where it is the top of the row before.
    """
    matrices, last = matrices_at(sweep, rows), len(sweep.thresholds) - 1
    floors = _tops(sweep, np.minimum(rows + 1, last))
    follows = (np.diff(rows, prepend=last + 1) == -1).tolist()
    return {
        "top": _tops(sweep, rows),
        "floor": [None if joined else floor for floor, joined in zip(floors, follows, strict=True)],
        "place": rounded(scale.position(sweep.thresholds[rows]), 4),
        "counts": {cell: getattr(matrices, cell).tolist() for cell in OUTCOMES},
        "readings": {name: [number(value, name) for value in getattr(matrices, name).tolist()] for name in metrics},
    }


def _tops(sweep: ThresholdSweep, rows: np.ndarray) -> list[float]:
    """The highest threshold that gives each row. The browser has only float64, and a sweep uses its scores' type."""
    scores = sweep.thresholds[rows]
    tops = scores.astype(float)
    if scores.dtype in (np.float16, np.float32):
        tops = (tops + np.nextafter(scores, np.inf).astype(float)) / 2
    rounded_up = rows_at(sweep.thresholds, tops) < rows
    return [finite(top) for top in np.where(rounded_up, np.nextafter(tops, -np.inf), tops).tolist()]
