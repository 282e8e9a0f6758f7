"""Confidence intervals: how far a metric might be from its true value, given that the cases are a sample.

Lesson 9 explains them. Intervals for metrics that are not a proportion are in beyond_accuracy/intervals/.
"""

import math
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from helpers.checks import as_confidence, as_count
from helpers.display import number

# An interval that is based on fewer cases than this comes with a caution.
FEW = 30
WILSON = "Wilson"


@dataclass(frozen=True, kw_only=True, repr=False)
class Interval:
    """An estimate and its confidence interval. `cautions` says where the `method` is unreliable on this data."""

    estimate: float
    low: float
    high: float
    confidence: float
    method: str = ""
    cautions: tuple[str, ...] = ()
    metric: str = ""

    def __repr__(self) -> str:
        method = f"; {self.method}" if self.method else ""
        return "\n".join([self.brief(f"{100 * self.confidence:g}% interval ", method), *self.cautions])

    def brief(self, lead: str = "", tail: str = "") -> str:
        """One line, with no cautions. `lead` and `tail` go inside the brackets."""
        estimate, low, high = (number(value, self.metric) for value in (self.estimate, self.low, self.high))
        if math.isnan(self.low):
            return estimate
        return f"{estimate} ({lead}{low} to {high}{tail})"


def wilson_interval(successes: int, trials: int, confidence: float = 0.95) -> tuple[float, float]:
    """The Wilson score interval for the proportion successes / trials. It is undefined (nan) with no trials.

    It is an approximation, which can be too narrow for a handful of trials. For 1 success in 1 trial it starts
    at 0.21, and the more cautious Clopper-Pearson interval starts at 0.025.

    >>> [round(end, 2) for end in wilson_interval(1, 1)]
    [0.21, 1.0]
    """
    successes, trials = as_count(successes, "successes"), as_count(trials, "trials")
    if successes > trials:
        raise ValueError(f"`trials` is only {trials:,}. It counts all the cases, the {successes:,} successes included.")
    return wilson_formula(successes, trials, critical_value(confidence))


def wilson_formula(successes: float, trials: float, z: float) -> tuple[float, float]:
    """For counts that need no checking. `z` is 1.96 for a 95% interval."""
    if trials == 0:
        return math.nan, math.nan
    centre = successes + z**2 / 2
    margin = z * math.sqrt(successes * (trials - successes) / trials + z**2 / 4)
    low, high = (centre - margin) / (trials + z**2), (centre + margin) / (trials + z**2)
    # In these two cases an end is exactly 0 or 1, and the formula would add a rounding error.
    if successes == 0:
        low = 0.0
    if successes == trials:
        high = 1.0
    return low, high


def wilson_ends(successes: np.ndarray, trials: np.ndarray) -> np.ndarray:
    """The low ends and the high ends of the 95% intervals, for arrays of counts that need no checking."""
    z = critical_value(0.95)
    return np.transpose(
        [wilson_formula(*counts, z) for counts in zip(successes.tolist(), trials.tolist(), strict=True)]
    )


def critical_value(confidence: float) -> float:
    """The normal distribution's critical value, z: how many standard errors an interval extends on each side.

    >>> round(critical_value(0.95), 2)
    1.96
    """
    return NormalDist().inv_cdf((1 + as_confidence(confidence)) / 2)
