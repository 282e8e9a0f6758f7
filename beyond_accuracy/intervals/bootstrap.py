"""The bootstrap: a metric, or the difference in it between two models, on resamples of the cases.

Cases that no model tells apart are pooled. Drawing the pools' counts from a multinomial is then the same as
drawing cases with replacement, and takes a time that does not grow with the cases. Lesson 9 draws the cases
one by one, and the tests check that both ways give the same intervals.
"""

from __future__ import annotations  # so that numpy.random is not loaded until it is used

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

import numpy as np

from beyond_accuracy.intervals.design import Design
from beyond_accuracy.intervals.tallies import Classes, Tally, of_cases, of_counts
from helpers.checks import (
    as_confidence,
    as_count,
)

MOST_RESAMPLES = 10_000_000


# Resamples are drawn about this many counts at a time, so that more of them need hardly more memory.
AT_A_TIME = 500_000


@dataclass(frozen=True)
class Sample:
    """One or two models' tallies of the same cases, which are drawn from pools of these `sizes`."""

    tallies: Sequence[Tally]
    sizes: np.ndarray
    add_up: Sequence[Callable[[np.ndarray], np.ndarray]]  # For each tally, from drawn counts to its totals.
    design: Design

    @property
    def is_paired(self) -> bool:
        return len(self.tallies) == 2

    def values(self, totals: Sequence[np.ndarray], metric: str) -> np.ndarray:
        """The first model's metric, minus the second's if there is one."""
        values = [tally.value(each, metric) for tally, each in zip(self.tallies, totals, strict=True)]
        return values[0] - values[1] if self.is_paired else values[0]

    def estimate(self, metric: str) -> float:
        return self.values([tally.observed[:, None] for tally in self.tallies], metric).item()

    def discordant(self, metric: str) -> tuple[int, int]:
        """The discordant pairs: the cases that are a success for the first model only, and for the second only."""
        first, second = (tally.successes(metric) for tally in self.tallies)
        return int(np.count_nonzero(first & ~second)), int(np.count_nonzero(second & ~first))


def sample_of_counts(result: Any, costs: Mapping[str, float]) -> Sample:
    tally, sizes = of_counts(result, costs)
    if isinstance(tally, Classes):
        return Sample([tally], sizes, [partial(_by_cell, tally.places, tally.size)], Design())
    # Each pool is a whole cell, so the counts need only be put in the cells' order.
    order = tally.places[0].argsort()
    return Sample([tally], sizes, [lambda drawn: drawn.take(order, axis=1).astype(float).T], Design())


def sample_of_cases(
    actual: np.ndarray, outputs: Sequence[Any], design: Design, costs: Mapping[str, float], classes: Sequence[str] = ()
) -> Sample:
    tallies = [of_cases(actual, output, design.weights, costs, classes) for output in outputs]
    if not design.is_plain:
        tables = [design.totals_by_batch(tally.places, tally.size) for tally in tallies]
        for tally, table in zip(tallies, tables, strict=True):
            tally.observed = table.sum(axis=0, dtype=float)  # This saves a second pass over the rows.
        add_up = [partial(_by_table, table) for table in tables]
        return Sample(tallies, np.ones(len(tables[0]), dtype=int), add_up, design)
    shape = [tally.size for tally in tallies for _ in tally.places]
    joint = np.ravel_multi_index([cells for tally in tallies for cells in tally.places], shape)
    if math.prod(shape) <= len(joint):  # Counting is quicker than sorting, where there is room for it.
        sizes = np.bincount(joint)
        pools = np.flatnonzero(sizes)
        sizes = sizes[pools]
    else:
        pools, sizes = np.unique(joint, return_counts=True)
    places = np.split(np.array(np.unravel_index(pools, shape)), len(tallies))
    add_up = [partial(_by_cell, cells, tally.size) for cells, tally in zip(places, tallies, strict=True)]
    return Sample(tallies, sizes, add_up, design)


def _by_cell(places: np.ndarray, size: int, drawn: np.ndarray) -> np.ndarray:
    resamples = len(drawn)
    offsets = size * np.arange(resamples)[:, None]
    totals = sum(np.bincount((offsets + cells).ravel(), drawn.ravel(), size * resamples) for cells in places)
    return np.reshape(totals, (resamples, size)).T


def _by_table(table: np.ndarray, drawn: np.ndarray) -> np.ndarray:
    if table.shape[1] <= 12:  # For so few cells, the threads that @ would start make it slower.
        return np.vecdot(drawn[:, None], table.T.copy()).T
    return (drawn @ table).T


def draw(pools: np.ndarray, times: int, random: np.random.Generator, size: int | None = None) -> np.ndarray:
    """A row of counts for each of `times` samples of `size` cases, as many as there are by default."""
    drawn = np.zeros((times, len(pools)), dtype=np.int64)
    filled, total = pools > 0, pools.sum()
    if total:
        drawn[:, filled] = random.multinomial(size or total, pools[filled] / total, times)
    return drawn


@lru_cache(maxsize=2)
def _draw_each(pools: int, times: int, seed: int) -> np.ndarray:
    """`draw` for pools of one, which are quicker picked one at a time. An audit asks for the same draws many times."""
    picks = np.random.default_rng(seed).integers(pools, size=(times, pools)) + pools * np.arange(times)[:, None]
    return np.bincount(picks.ravel(), minlength=picks.size).reshape(picks.shape).astype(float)


def resample(sample: Sample, metrics: Sequence[str], times: int, random: np.random.Generator) -> np.ndarray:
    """A row for each metric, with its value on each resample: nan where it is undefined."""
    values = np.empty((len(metrics), times))
    step = max(AT_A_TIME // max(len(sample.sizes), *(tally.size for tally in sample.tallies)), 1)
    for start in range(0, times, step):
        if sample.design.is_plain:
            drawn = draw(sample.sizes, min(step, times - start), random)
        else:
            drawn = _draw_each(len(sample.sizes), min(step, times - start), int(random.integers(2**63)))
        totals = [add_up(drawn) for add_up in sample.add_up]
        values[:, start : start + step] = [sample.values(totals, metric) for metric in metrics]
    return values


def percentile_ends(values: np.ndarray, confidence: float) -> list[float]:
    """The percentile bootstrap's interval, from the metric's value on each resample."""
    tails = [(1 - as_confidence(confidence)) / 2, (1 + confidence) / 2]
    defined = values[~np.isnan(values)]
    return np.quantile(defined, tails).tolist() if len(defined) else [math.nan, math.nan]


def as_resamples(value: Any) -> int:
    if as_count(value, "resamples") < 100:
        raise ValueError(f"{value} resamples are too few to find an interval's ends. Use 100 or more.")
    if value > MOST_RESAMPLES:
        raise ValueError(f"`resamples` is over the limit of {MOST_RESAMPLES:,}. A few thousand are plenty.")
    return int(value)
