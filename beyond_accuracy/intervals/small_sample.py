"""This course's corrections to a percentile bootstrap. docs/reference.md gives the coverage that they bring.

Resamples hold only what was seen, and a kind of error that was seen rarely or never could occur about three more
times (the "rule of three"). And a small sample underestimates its own variance, which Student's t corrects.
An end that would reach a limit of the metric which the sample rules out is replaced by an exact binomial end.
"""

import math
from functools import lru_cache
from itertools import product

import numpy as np

from beyond_accuracy.intervals.bootstrap import Sample
from beyond_accuracy.intervals.design import Design
from beyond_accuracy.intervals.tallies import CELLS, FN, FP, TN, TP, Bands, Classes
from beyond_accuracy.proportions import SHARES
from helpers.intervals import critical_value


class EffectiveSample:
    """How much information a sample holds, given its weights and clusters.

    Rows are counted by kind. A kind has one bit for "is negative", and then one for each model's "is not flagged".
    """

    def __init__(self, sample: Sample) -> None:
        self._tallies = sample.tallies
        self._is_paired = sample.is_paired
        self._shape = (2, 2, 2) if sample.is_paired else (2, 2)
        # For each kind, how many cases one unseen case would count as.
        self._sizes = np.ones(self._shape)
        # The rest are by the first model's outcome: TP, FN, FP and TN.
        self._pairs: np.ndarray | None = None
        self._unseen_weights = np.zeros(4)

        first, design = sample.tallies[0], sample.design
        observed = np.bincount(first.outcomes, first.observed, 4)
        if isinstance(first, Classes):
            observed[TN] = 0  # Its predictions count each case a second time.
        if design.is_plain:
            self._rows = self._weights = self._squares = observed
            return

        kinds = first.case_outcomes()
        if sample.is_paired:
            kinds = 2 * kinds + (sample.tallies[1].case_outcomes() & 1)
        count = math.prod(self._shape)
        rows = np.bincount(kinds, minlength=count) if design.clusters is None else self._count_clusters(kinds, design)
        weights = squares = rows
        if design.weights is not None:
            # Adding up by batch is quicker than adding to the same few totals again and again.
            weights = design.totals_by_batch(kinds[None], count).sum(axis=0) if sample.is_paired else observed
            squares = design.totals_by_batch(kinds[None], count, squared=True).sum(axis=0)
            usual = np.broadcast_to(self._usual_weights(weights, squares, design), self._shape)
            self._sizes = self._sizes * usual
            self._unseen_weights = usual.reshape(4, -1).max(axis=1)
        self._rows = rows.reshape(4, -1).sum(axis=1)
        self._weights = weights.reshape(4, -1).sum(axis=1)
        self._squares = squares.reshape(4, -1).sum(axis=1)

    def _count_clusters(self, kinds: np.ndarray, design: Design) -> np.ndarray:
        """Set `_pairs` and `_sizes` from the clusters, and return the number of rows of each kind."""
        count = math.prod(self._shape)
        cells = kinds * np.intp(design.units)
        cells += design.clusters
        table = np.bincount(cells, minlength=count * design.units).reshape(count, -1).astype(float)
        rows = table.sum(axis=1)
        # For each two kinds, how many pairs of their rows share a cluster.
        pairs = table @ table.T
        self._pairs = pairs.reshape(4, count // 4, 4, count // 4).sum(axis=(1, 3))
        for negative, own_kinds in enumerate(np.split(np.eye(count), 2)):
            # One model's rows are split into flagged and not flagged, and two models' into agreed and disagreed.
            sides = own_kinds
            if self._is_paired:
                sides = np.array([own_kinds[0] + own_kinds[3], own_kinds[1] + own_kinds[2]])
            self._sizes[negative] = _design_effect(sides @ rows, sides @ pairs @ sides.T)
        return rows

    def _usual_weights(self, weights: np.ndarray, squares: np.ndarray, design: Design) -> np.ndarray:
        """The weight of an unseen case. Rows are usually sampled by their prediction, and otherwise by their class."""
        weights, squares = weights.reshape(self._shape), squares.reshape(self._shape)
        least = np.asarray(design.weights).min()
        alike = weights.sum(axis=0)
        usual = np.divide(squares.sum(axis=0), alike, out=np.full(alike.shape, least), where=alike > 0)
        if self._is_paired:
            # A kind of disagreement that was never seen may lie among the rows that were rarely labelled.
            usual[alike == 0] = usual.max()
        if design.by_class is None:
            return usual.max() if isinstance(self._tallies[0], Classes) else usual
        lightest, heaviest = design.by_class.T.reshape(2, 2, *(1,) * alike.ndim)
        # One weight for each class, even among rows with the same prediction, shows that rows were sampled by class.
        if np.array_equal(lightest, heaviest) and (weights > 0).all(axis=0).any():
            return lightest
        return np.maximum(usual, lightest)

    def with_unseen(self, confidence: float) -> list[np.ndarray]:
        """Each tally's totals, with a column for each kind of case, of which a few more have been added."""
        more = -math.log(1 - confidence) * self._sizes  # The logarithm is 3.0 for a 95% interval.
        if self._is_paired and isinstance(self._tallies[0], Bands):
            # A case that one model ranks high and the other anywhere is an extreme one, so one will do, of any weight.
            more[:] = self._sizes.max(axis=(1, 2), keepdims=True)
        kinds = list(product((0, 1), repeat=len(self._shape)))
        return [
            np.transpose(
                [tally.observed + more[kind] * tally.one_more_case(2 * kind[0] + kind[model]) for kind in kinds]
            )
            for model, tally in enumerate(self._tallies, 1)
        ]

    def behind(self, metric: str) -> tuple[float, float]:
        """A metric's effective sample size, twice: allowing for the clusters, and allowing for the weights."""
        # Two models have the same denominator in every proportion but precision.
        if metric in SHARES and (not self._is_paired or metric != "precision"):
            return self._sizes_in([CELLS[cell] for cell in SHARES[metric][1]])
        if isinstance(self._tallies[0], Classes) or (metric in ("cost", "accuracy") and self._pairs is None):
            return self._sizes_in([TP, FN, FP, TN])
        if metric in ("f1", "average_precision"):
            return self._sizes_in([TP, FN])
        return min(self._sizes_in([TP, FN]), self._sizes_in([FP, TN]))

    def _sizes_in(self, cells: list[int]) -> tuple[float, float]:
        units = self._rows[cells].sum()
        if not units:
            return 0, 0
        if self._pairs is not None:
            units = units**2 / self._pairs[np.ix_(cells, cells)].sum()
        weight = self._weights[cells].sum()
        squares = self._squares[cells].sum()
        heaviest = self._unseen_weights[cells].max()
        # Kish's effective sample size, with and without three unseen rows. Heavy rows matter even if none was seen,
        # as when a sample finds no false negative.
        return units, min(weight**2 / squares, (weight + 3 * heaviest) ** 2 / (squares + 3 * heaviest**2))


def _design_effect(rows: np.ndarray, pairs: np.ndarray) -> float:
    """How many rows count as one, from the rows on each of two sides and the pairs of them that share a cluster."""
    whole = float(pairs.sum() / rows.sum()) if rows.any() else 1.0
    if not rows.all():
        return whole
    share = rows[0] / rows.sum()
    deviation = np.array([1 - share, -share])
    seen = max(deviation @ pairs @ deviation / (rows.sum() * share * (1 - share)), 1)
    # Shrink the estimate towards the size of a whole cluster, with a prior weight of two observations.
    # A weight of one is too little for a cost in 15 clusters to reach 92% coverage.
    observations = rows.min() / seen
    return float((observations * seen + 2 * whole) / (observations + 2))


def stretch(units: float, confidence: float) -> float:
    """Student's t for this many units, divided by the normal z, with Bessel's correction n / (n - 1).

    >>> [round(stretch(units, 0.95), 2) for units in (2, 10, 1000)]
    [9.17, 1.22, 1.0]
    """
    degrees = min(max(units - 1, 1), 1e6)
    return _student_t(degrees, confidence) / critical_value(confidence) * math.sqrt(1 + 1 / degrees)


@lru_cache
def _student_t(degrees: float, confidence: float) -> float:
    """The t that |T| stays below with this probability, for degrees of freedom that need not be whole."""
    # If T = sqrt(degrees) * tan(angle), the angle's density is proportional to cos(angle) ** (degrees - 1).
    edges = np.linspace(0, min(math.pi / 2, 9 / math.sqrt(degrees)), 2001)
    below = np.append(0, np.cumsum(np.cos((edges[:-1] + edges[1:]) / 2) ** (degrees - 1)))
    return math.sqrt(degrees) * math.tan(np.interp(confidence * below[-1], below, edges))


def short_of_limit(margin: float, gap: float, standard_error: float, span: float, confidence: float) -> float:
    """The margin on one side of an estimate, which lies `gap` from that limit of a metric whose range is `span` wide.

    A margin that all but reaches the limit is replaced by Korn and Graubard's: the gap is treated as a proportion,
    and given the Clopper-Pearson end for the sample size that has this standard error. Here, for 2 errors in 100:

    >>> round(0.02 - short_of_limit(0.02, 0.02, 0.014, 1, 0.95), 4)
    0.0024
    """
    tail = (1 - confidence) / 2
    # Even a single error keeps an exact end this fraction of the gap away from the limit.
    if not 0 < gap * (1 - tail) < margin:
        return margin
    share = max(gap / span, 1e-6)  # A cost has no upper limit, so it is treated as a Poisson count.
    standard_error = max(standard_error, margin / critical_value(confidence))
    events = max((1 - share) * (gap / standard_error) ** 2, 1)
    return gap * (1 - _clopper_pearson_low(events, events / share, tail) / share)


def _clopper_pearson_low(events: float, trials: float, tail: float) -> float:
    """The exact lower end for a proportion, which is a quantile of a beta distribution. Counts need not be whole."""
    edges = np.linspace(0, min(events / trials, 1), 2001)
    middles = (edges[:-1] + edges[1:]) / 2
    log_beta = math.lgamma(events) + math.lgamma(trials - events + 1) - math.lgamma(trials + 1)
    density = np.exp((events - 1) * np.log(middles) + (trials - events) * np.log1p(-middles) - log_beta)
    return float(np.interp(tail, np.append(0, density.cumsum() * edges[1]), edges))
