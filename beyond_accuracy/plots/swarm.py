"""A beeswarm layout: no dot hides another, and each is on the correct side of the threshold."""

import math
from typing import NamedTuple

import numpy as np

from beyond_accuracy.plots.score_scale import ScoreScale
from helpers.thresholds import ThresholdSweep

MOST_DOTS, LANES = 50, 9
# The axis is never shorter than this, in dots. `room` relies on it.
SPAN = 32


class Band(NamedTuple):
    """One class's dots, from the lowest score up."""

    total: int
    ranks: np.ndarray  # a dot is flagged once this many of its class are
    places: np.ndarray  # along the axis, from 0 to 1
    lanes: np.ndarray  # above or below the middle, in dots

    @property
    def note(self) -> str:
        shown = len(self.ranks)
        if self.total == shown:
            return ""
        decimals = 1 if self.total < 10 * shown else 0
        return f"1 dot ≈ {self.total / shown:,.{decimals}f}"


def bands(sweep: ThresholdSweep, scale: ScoreScale, lanes: int = LANES) -> list[Band]:
    """The positives, then the negatives. With more cases than dots, a dot is the middle case of an equal slice."""
    made = []
    for running in (sweep.tp, sweep.fp):
        total = int(running[-1])
        shown = min(total, MOST_DOTS)
        ranks = np.ceil((np.arange(shown)[::-1] + 0.5) * total / max(shown, 1)).astype(int)
        places = scale.position(sweep.thresholds[np.searchsorted(running, ranks)])
        made.append(Band(total, ranks, places, _lanes(places * SPAN, lanes)))
    return made


def _lanes(places: np.ndarray, most: int) -> np.ndarray:
    """For each dot in turn, the lane in which it is pushed the least. Of equals, the one nearest the middle."""
    free_from = dict.fromkeys(sorted(range(-(most // 2), most // 2 + 1), key=abs), -math.inf)
    chosen = []
    for place in places:
        lane = min(free_from, key=lambda lane: max(free_from[lane], place))
        free_from[lane] = max(free_from[lane], place) + 1
        chosen.append(lane)
    return np.array(chosen, dtype=int)


def spread(band: Band, flagged: int, cut: float, span: float) -> np.ndarray:
    """Each dot's place in dots, on an axis `span` long. A dot with no room moves outwards from the `cut`."""
    x = band.places * span
    for side, chosen in [(1, band.ranks <= flagged), (-1, band.ranks > flagged)]:
        free_from: dict[int, float] = {}
        for dot in np.flatnonzero(chosen)[::side]:
            distance = max(side * (x[dot] - cut * span), free_from.get(band.lanes[dot], 0.6))
            x[dot], free_from[band.lanes[dot]] = cut * span + side * distance, distance + 1
    return x


def room(both: list[Band]) -> tuple[float, float]:
    """The most that dots can reach past the left end of the axis, and past the right, in dots."""
    left = max(-spread(band, 0, 2, SPAN).min(initial=0) for band in both)
    right = max(spread(band, band.total, -1, SPAN).max(initial=SPAN) for band in both) - SPAN
    return float(left) + 1.5, float(right) + 1.5
