"""Whether the lowest scores look complete, or the rows may have been selected for their high scores."""

from typing import NamedTuple

import numpy as np

from helpers.intervals import wilson_interval


class LowerTail(NamedTuple):
    """The negatives that score below their median, and how many of them are in the lower half of that range.

    In a complete sample they thin out towards the lowest score. Above a cut-off they are densest there.
    """

    near_the_lowest: int
    negatives: int

    @classmethod
    def of(cls, actual: np.ndarray, scores: np.ndarray, are_probabilities: bool) -> "LowerTail":
        if actual.all():
            return cls(0, 0)
        if are_probabilities:  # As log odds, since a confident model crowds its probabilities together near 1.
            scores = scores.astype(float).clip(1e-15, 1 - 1e-15)
            scores = np.log(scores / (1 - scores))
        negatives = scores[~actual]
        median = np.median(negatives)
        return cls(*(int(np.count_nonzero(negatives <= end)) for end in ((scores.min() + median) / 2, median)))

    @property
    def thins_out(self) -> bool:
        return 3 * self.near_the_lowest <= self.negatives and wilson_interval(*self)[1] < 0.5

    @property
    def stops_abruptly(self) -> bool:
        return self.negatives >= 10 and wilson_interval(*self)[0] > 1 / 3
