"""Whether the lowest scores look complete, or the rows may have been selected for their high scores."""

from typing import NamedTuple

import numpy as np

from helpers.intervals import wilson_interval

# Negatives that are spread evenly have a proportion of 0.5 in the lower half of their range.
MAX_THIN_PROPORTION = 0.4


class LowerTail(NamedTuple):
    """The range from the lowest score to the negatives' median: its negatives, and the cases in its lower half.

    In a complete sample the negatives thin out towards the lowest score. Above a cut-off they are densest there, or
    else mixed with many positives.
    """

    negatives: int
    low_negatives: int
    low_positives: int

    @classmethod
    def of(cls, actual: np.ndarray, scores: np.ndarray, are_probabilities: bool) -> "LowerTail":
        if actual.all():
            return cls(0, 0, 0)
        if are_probabilities:  # As log odds, since a confident model crowds its probabilities together near 1.
            scores = scores.astype(float).clip(1e-15, 1 - 1e-15)
            scores = np.log(scores / (1 - scores))
        median = np.median(scores[~actual])
        is_low = scores <= (scores.min() + median) / 2
        return cls(
            negatives=int(np.count_nonzero(~actual & (scores <= median))),
            low_negatives=int(np.count_nonzero(~actual & is_low)),
            low_positives=int(np.count_nonzero(actual & is_low)),
        )

    @property
    def thins_out(self) -> bool:
        is_few = 2 * self.low_positives < self.low_negatives <= MAX_THIN_PROPORTION * self.negatives
        return is_few and wilson_interval(self.low_negatives, self.negatives, 0.9)[1] < 0.5

    @property
    def stops_abruptly(self) -> bool:
        return self.negatives >= 10 and wilson_interval(self.low_negatives, self.negatives)[0] > MAX_THIN_PROPORTION
