"""Calibration: whether scores can be read as probabilities. Lesson 10 explains it."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.checks import as_cases, as_count
from helpers.display import Table, number
from helpers.intervals import FEW, WILSON, Interval, critical_value, wilson_ends

MOST_BINS = 10_000_000


class Calibration:
    """Cases sorted into equally wide bins of score. A score on an edge goes into the lower bin.

    For each bin that holds any cases there is its `count`, its `mean_score`, the proportion `observed` to be
    positive, and that proportion's 95% Wilson interval, from `low` to `high`.

    >>> calibration = Calibration([1, 0, 1, 1], [0.25, 0.25, 0.75, 0.75], bins=2)
    >>> calibration.mean_score, calibration.observed
    (array([0.25, 0.75]), array([0.5, 1. ]))
    """

    def __init__(self, actual: ArrayLike, scores: ArrayLike, positive: Any = None, *, bins: int = 10) -> None:
        is_positive, scores = as_cases(actual, scores, positive)
        if (outside := (scores < 0) | (scores > 1)).any():
            raise ValueError(
                f"`scores` holds {scores[outside.argmax()]:g} at index {outside.argmax()}, but a probability "
                "lies between 0 and 1. Divide percentages by 100; other scores have no calibration."
            )
        if (bins := as_count(bins, "bins")) == 0:
            raise ValueError("`bins` must be 1 or more.")
        if bins > MOST_BINS:
            raise ValueError(f"`bins` is over the limit of {MOST_BINS:,}. Each needs many cases, so try 10 or 20.")
        edges = np.arange(bins + 1) / bins
        bin_of = np.searchsorted(edges[1:-1].astype(scores.dtype), scores)
        probabilities = scores.astype(float)
        count = np.bincount(bin_of, minlength=bins)
        filled = np.flatnonzero(count)
        positives = np.bincount(bin_of[is_positive], minlength=bins)[filled]
        self._ranges = [f"{edges[index]:.3g} to {edges[index + 1]:.3g}" for index in filled]
        self.count = count[filled]
        self.mean_score = np.bincount(bin_of, probabilities, bins)[filled] / self.count
        self.observed = positives / self.count
        self.low, self.high = wilson_ends(positives, self.count)
        self._is_positive, self._probabilities = is_positive.copy(), probabilities

    @property
    def brier(self) -> float:
        """The Brier score: the mean squared difference between score and outcome. Lower is better.

        >>> Calibration([1, 0], [0.5, 0.0]).brier
        0.125
        """
        return float(np.mean((self._probabilities - self._is_positive) ** 2))

    @property
    def baseline_brier(self) -> float:
        """The Brier score of giving every case the prevalence as its score.

        >>> Calibration([1, 0], [0.5, 0.0]).baseline_brier
        0.25
        """
        prevalence = float(np.mean(self._is_positive))
        return prevalence * (1 - prevalence)

    @property
    def brier_interval(self) -> Interval:
        """The Brier score is a mean, so its 95% interval extends about two standard errors on each side."""
        squares, brier = (self._probabilities - self._is_positive) ** 2, self.brier
        standard_error = squares.std(ddof=1) / math.sqrt(len(squares)) if len(squares) > 1 else math.nan
        margin = critical_value(0.95) * standard_error
        low, high = np.clip([brier - margin, brier + margin], 0, 1).tolist()
        cautions: tuple[str, ...] = ()
        if min(np.count_nonzero(self._is_positive), np.count_nonzero(~self._is_positive)) < FEW:
            cautions = ("Caution: with so few cases of one class, this is often too narrow.",)
        method = "normal approximation"
        return Interval(estimate=brier, low=low, high=high, confidence=0.95, method=method, cautions=cautions)

    def _table(self) -> Table:
        columns = zip(self._ranges, self.count, self.mean_score, self.observed, self.low, self.high, strict=True)
        rows = [
            [scores, f"{count:,}", number(mean), number(observed), f"{number(low)} to {number(high)}"]
            for scores, count, mean, observed, low, high in columns
        ]
        return Table(
            ["scores", "cases", "mean score", "proportion positive", "95% interval"], rows, [f"Method: {WILSON}."]
        )

    def __repr__(self) -> str:
        return repr(self._table())

    def _repr_html_(self) -> str:
        return self._table()._repr_html_()
