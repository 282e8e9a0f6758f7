"""A metric on resamples of the cases.

Cases that a metric cannot tell apart are pooled into cells. Drawing the cells' counts from a multinomial
is then the same as drawing cases with replacement, and takes a time that does not grow with the cases.
Lesson 9 draws the cases plainly, and the tests hold the two ways to the same intervals.
"""

from __future__ import annotations  # so that numpy.random is not loaded until it is used

from typing import Any

import numpy as np

from helpers._support.rows import outline, rows_at
from helpers._support.vocabulary import AREAS
from helpers.confusion import ConfusionMatrix, Matrices
from helpers.multiclass import ClassMetrics, MulticlassMatrix
from helpers.thresholds import Curve, ThresholdSweep

BANDS = 150


def draw(cells: np.ndarray, times: int, random: np.random.Generator, size: int | None = None) -> np.ndarray:
    """`times` samples of `size` cases, as many as there are by default. Each has the shape of `cells`."""
    drawn = np.zeros((times, *cells.shape), dtype=np.int64)
    filled, total = cells > 0, cells.sum()
    if total:
        drawn[:, filled] = random.multinomial(size or total, cells[filled] / total, times)
    return drawn


def draw_matrices(
    counts: ConfusionMatrix, times: int, random: np.random.Generator, size: int | None = None
) -> Matrices:
    tp, fp, fn, tn = draw(np.array([counts.tp, counts.fp, counts.fn, counts.tn]), times, random, size).T
    return Matrices(tp=tp, fp=fp, fn=fn, tn=tn)


def resample(result: Any, metric: str, times: int, random: np.random.Generator) -> np.ndarray:
    """The metric on each resample: nan where it is undefined."""
    if isinstance(result, ConfusionMatrix):
        return getattr(draw_matrices(result, times, random), metric)
    if isinstance(result, MulticlassMatrix):
        return _resample_classes(result, metric, times, random)
    edges = outline(result, BANDS)
    cells = np.diff([result.tp[edges], result.fp[edges]], prepend=0)
    return _from_bands(result, metric, edges, draw(cells, times, random))


def _resample_classes(result: MulticlassMatrix, metric: str, times: int, random: np.random.Generator) -> np.ndarray:
    size = len(result.labels)
    row, column = np.nonzero(result.counts)
    cells, values = result.counts[row, column], []
    for _ in range(times):
        (drawn,) = draw(cells, 1, random)
        parts = [(row, drawn * (row == column)), (row, drawn), (column, drawn)]
        right, actual, predicted = (np.bincount(index, counts, size) for index, counts in parts)
        values.append(getattr(ClassMetrics(right, actual, predicted), metric))
    return np.array(values)


def resample_pair(
    sweeps: tuple[ThresholdSweep, ThresholdSweep],
    thresholds: tuple[float, float] | None,
    metric: str,
    times: int,
    random: np.random.Generator,
) -> np.ndarray:
    """The first model's metric minus the second's, with both scored on the same resampled cases."""
    if thresholds is None:
        edges = [outline(sweep, BANDS) for sweep in sweeps]
    else:
        cuts = zip(sweeps, thresholds, strict=True)
        edges = [rows_at(sweep.thresholds, [np.inf, cut, -np.inf]) for sweep, cut in cuts]
    sizes = [2 * len(rows) for rows in edges]
    # Each case's cell in each model: its class, and the band of scores that it falls into.
    places = [
        np.searchsorted(-sweep.thresholds[rows], -sweep.scores) + len(rows) * ~sweep.actual
        for sweep, rows in zip(sweeps, edges, strict=True)
    ]
    joint, cells = np.unique(np.ravel_multi_index(places, sizes), return_counts=True)
    own_places = np.unravel_index(joint, sizes)
    bands = [np.empty((times, 2, len(rows))) for rows in edges]
    for turn in range(times):
        (drawn,) = draw(cells, 1, random)
        for counts, place, size in zip(bands, own_places, sizes, strict=True):
            counts[turn] = np.bincount(place, drawn, size).reshape(2, -1)
    first, second = map(_from_bands, sweeps, [metric] * 2, edges, bands)
    return first - second


def _from_bands(sweep: ThresholdSweep, metric: str, edges: np.ndarray, bands: np.ndarray) -> np.ndarray:
    """The metric from counts shaped (resample, class, band), where band i ends at the sweep's row edges[i]."""
    resampled = Curve(*bands.cumsum(axis=2).transpose(1, 2, 0))
    if metric not in AREAS:
        return getattr(resampled, metric)[1]
    # Past a few hundred positives a band pools neighbouring scores. Take out the small shift that causes.
    shift = getattr(sweep, metric) - getattr(Curve(sweep.tp[edges], sweep.fp[edges]), metric)
    return (getattr(resampled, metric) + shift).clip(0, 1)
