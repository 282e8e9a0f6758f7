"""How numbers are written, in tables, figures and reports alike."""

from __future__ import annotations

import math
from decimal import ROUND_FLOOR, ROUND_HALF_EVEN, Context, Decimal
from typing import TYPE_CHECKING

from helpers._support.inputs import as_threshold
from helpers._support.vocabulary import METRICS

if TYPE_CHECKING:
    from helpers.thresholds import ThresholdSweep


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"


def number(value: float, metric: str = "") -> str:
    """Three decimals, or more if it takes more to show how far the value is from 0 or from 1. A cost needs fewer.

    >>> number(2 / 31), number(0.99968), number(math.nan, "precision")
    ('0.065', '0.99968', 'undefined: nothing was flagged')
    """
    if isinstance(value, int):
        return f"{value:,}"
    if math.isnan(value):
        return f"undefined: {METRICS[metric][1]}" if metric in METRICS else "undefined"
    if metric == "cost":
        return f"{value:,.0f}" if abs(value) >= 10 else f"{value:.3g}"
    gap = min(abs(value), abs(1 - value))
    decimals = 1 - math.floor(math.log10(gap)) if 1e-12 < gap < 0.005 else 3
    return f"{value:,.{decimals}f}"


def threshold_text(threshold: float, *sweeps: ThresholdSweep) -> str:
    """A threshold in few digits that, typed back, flag the very same cases in each of the sweeps.

    It starts from four significant digits, counted from 1 for a threshold close to 1. With no sweep it drops none.

    >>> from helpers import ThresholdSweep
    >>> threshold_text(0.123456, ThresholdSweep([1, 0], [0.123456, 0.1]))
    '0.1234'
    >>> threshold_text(0.123456, ThresholdSweep([1, 0], [0.123456, 0.12341]))
    '0.12345'
    """
    threshold = as_threshold(threshold)
    if not all(hasattr(sweep, "thresholds") for sweep in sweeps):
        raise ValueError("After the threshold, pass the ThresholdSweep whose cases it cuts.")
    if abs(threshold) == math.inf:
        return "above every score" if threshold > 0 else "below every score"
    exact = Decimal(threshold if isinstance(threshold, int) else repr(float(threshold)))
    nines = -1 - (1 - exact).adjusted() if 0.9 < exact < 1 else 0
    matrices = [sweep.at(threshold) for sweep in sweeps]
    for digits in range(max(4 + nines, min(exact.adjusted() + 1, 17)), 17) if sweeps else ():
        # A threshold that is itself a score loses that case if it is rounded up.
        for rounding in (ROUND_HALF_EVEN, ROUND_FLOOR):
            short = Context(digits, rounding).create_decimal(exact)
            if [sweep.at(float(short)) for sweep in sweeps] == matrices:
                return _written(short)
    return str(threshold) if isinstance(threshold, int) else _written(exact)


def _written(value: Decimal) -> str:
    return f"{value.normalize():{'f' if -10 < value.adjusted() < 15 else 'e'}}"
