"""This course's two corrections to a percentile bootstrap. docs/reference.md gives the coverage that they bring.

Resamples hold only what was seen, and a kind of error that was seen rarely or never could be about three cases
commoner (the "rule of three"). And a few cases or clusters understate their own spread, as Student's t allows for.
"""

import math
from functools import lru_cache
from itertools import product
from statistics import NormalDist

import numpy as np

from beyond_accuracy.intervals.bootstrap import Sample
from beyond_accuracy.intervals.design import Design
from beyond_accuracy.intervals.tallies import CELLS, FN, FP, TN, TP, Bands, Classes
from beyond_accuracy.proportions import SHARES


class Evidence:
    """A sample's rows by kind: whether they are negative, and then whether each model leaves them alone."""

    def __init__(self, sample: Sample) -> None:
        first, *second = self._tallies = sample.tallies
        seen = np.bincount(first.outcomes, first.observed, 4)
        seen[TN] *= not isinstance(first, Classes)  # Its predictions count each case a second time.
        design, self._shape = sample.design, (2,) * (2 + len(second))
        self._sizes, self._pairs, self._unseen_weights = np.ones(self._shape), None, np.zeros(4)
        if design.is_plain:
            self._rows = self._weights = self._squares = seen
            return
        kinds, count = first.case_outcomes(), math.prod(self._shape)
        for tally in second:
            kinds = 2 * kinds + (tally.case_outcomes() & 1)
        if design.clusters is None:
            rows = np.bincount(kinds, minlength=count)
        else:
            cells = kinds * np.intp(design.units)
            cells += design.clusters
            table = np.bincount(cells, minlength=count * design.units).reshape(count, -1).astype(float)
            # For each two kinds, how many pairs of their rows share a cluster.
            rows, pairs = table.sum(axis=1), table @ table.T
            self._pairs = pairs.reshape(4, count // 4, 4, count // 4).sum(axis=(1, 3))
            for negative, own in enumerate(np.split(np.eye(count), 2)):
                # One model's rows go together in being flagged, and two models' in being disputed.
                ways = np.array([own[0] + own[3], own[1] + own[2]]) if second else own
                self._sizes[negative] = _clumping(ways @ rows, ways @ pairs @ ways.T)
        weights = squares = rows
        if design.weights is not None:
            # Going by way of the batches is quicker than adding to the same few totals again and again.
            weights = design.totals_by_batch(kinds[None], count).sum(axis=0) if second else seen
            squares = design.totals_by_batch(kinds[None], count, squared=True).sum(axis=0)
            usual = np.broadcast_to(self._usual_weights(weights, squares, design), self._shape)
            self._sizes, self._unseen_weights = self._sizes * usual, usual.reshape(4, -1).max(axis=1)
        self._rows, self._weights, self._squares = (
            each.reshape(4, -1).sum(axis=1) for each in (rows, weights, squares)
        )

    def _usual_weights(self, weights: np.ndarray, squares: np.ndarray, design: Design) -> np.ndarray:
        """What an unseen case would weigh. Rows are mostly picked by what the model said, and else by their class."""
        weights, squares, least = (
            weights.reshape(self._shape),
            squares.reshape(self._shape),
            np.asarray(design.weights).min(),
        )
        alike = weights.sum(axis=0)
        usual = np.divide(squares.sum(axis=0), alike, out=np.full(alike.shape, least), where=alike > 0)
        if len(self._tallies) == 2:
            # A kind of disagreement that was never seen may lie among the rows that were rarely labelled.
            usual[alike == 0] = usual.max()
        if design.by_class is None:
            return usual.max() if isinstance(self._tallies[0], Classes) else usual
        lightest, heaviest = design.by_class.T.reshape(2, 2, *(1,) * alike.ndim)
        # One weight for each class, even where the model said the same of both, shows that the class decided.
        if np.array_equal(lightest, heaviest) and (weights > 0).all(axis=0).any():
            return lightest
        return np.maximum(usual, lightest)

    def with_unseen(self, confidence: float) -> list[np.ndarray]:
        """Each tally's totals, with a column for each kind of case, of which a few more have been added."""
        tallies, more = self._tallies, -math.log(1 - confidence) * self._sizes
        if len(tallies) == 2 and isinstance(tallies[0], Bands):
            # A case that one model ranks high and the other anywhere is an extreme one, so one will do, of any weight.
            more[:] = self._sizes.max(axis=(1, 2), keepdims=True)
        kinds = list(product((0, 1), repeat=len(self._shape)))
        return [
            np.transpose([tally.observed + more[kind] * tally.made_up(2 * kind[0] + kind[model]) for kind in kinds])
            for model, tally in enumerate(tallies, 1)
        ]

    def behind(self, metric: str) -> tuple[float, float]:
        """How many independent units a metric rests on, and how many rows of equal weight they are worth."""
        # Two models have the same cases below the line in every share but precision.
        if metric in SHARES and (len(self._tallies) == 1 or metric != "precision"):
            return self._in([CELLS[cell] for cell in SHARES[metric][1]])
        if isinstance(self._tallies[0], Classes) or (metric in ("cost", "accuracy") and self._pairs is None):
            return self._in([TP, FN, FP, TN])
        if metric in ("f1", "average_precision"):
            return self._in([TP, FN])
        return min(self._in([TP, FN]), self._in([FP, TN]))

    def _in(self, cells: list[int]) -> tuple[float, float]:
        if not (units := self._rows[cells].sum()):
            return 0, 0
        if self._pairs is not None:
            units = units**2 / self._pairs[np.ix_(cells, cells)].sum()
        weight, squares, heaviest = (
            self._weights[cells].sum(),
            self._squares[cells].sum(),
            self._unseen_weights[cells].max(),
        )
        # Heavy rows decide a metric even if none of them turned up in it, as when a sample finds no miss.
        return units, min(weight**2 / squares, (weight + 3 * heaviest) ** 2 / (squares + 3 * heaviest**2))


def _clumping(rows: np.ndarray, pairs: np.ndarray) -> float:
    """How many rows go the same way together, from the rows that went each of two ways and their pairs in a cluster."""
    whole = float(pairs.sum() / rows.sum()) if rows.any() else 1.0
    if not rows.all():
        return whole
    share = rows[0] / rows.sum()
    deviation = np.array([1 - share, -share])
    seen = max(deviation @ pairs @ deviation / (rows.sum() * share * (1 - share)), 1)
    # The fewer clumps were seen, the more it leans to whole clusters, which count as two more clumps.
    # One is too few for a cost in 15 clusters to reach 92% coverage.
    clumps = rows.min() / seen
    return float((clumps * seen + 2 * whole) / (clumps + 2))


def stretch(units: float, confidence: float) -> float:
    """Student's t for so many units, over the normal's z, with the bootstrap's own n / (n - 1).

    >>> [round(stretch(units, 0.95), 2) for units in (2, 10, 1000)]
    [9.17, 1.22, 1.0]
    """
    free = min(max(units - 1, 1), 1e6)
    return _student(free, confidence) / NormalDist().inv_cdf((1 + confidence) / 2) * math.sqrt(1 + 1 / free)


@lru_cache
def _student(free: float, confidence: float) -> float:
    """The t that |T| stays below with this probability, for `free` degrees of freedom, which need not be whole."""
    # If T = sqrt(free) * tan(angle), the angle's density is proportional to cos(angle) ** (free - 1).
    edges = np.linspace(0, min(math.pi / 2, 9 / math.sqrt(free)), 2001)
    below = np.append(0, np.cumsum(np.cos((edges[:-1] + edges[1:]) / 2) ** (free - 1)))
    return math.sqrt(free) * math.tan(np.interp(confidence * below[-1], below, edges))
