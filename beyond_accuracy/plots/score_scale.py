"""An axis for scores, on which a slider can reach every part that matters."""

import math

import numpy as np

from helpers.thresholds import ThresholdSweep, rows_at, threshold_text

STEPS_PER_TENFOLD = 8


class ScoreScale:
    """Round thresholds, the `stops`, which lie evenly along an axis from 0 to 1."""

    def __init__(self, sweep: ThresholdSweep) -> None:
        scores = sweep.thresholds[:0:-1]
        if _crowded(sweep):
            self.note = " (log-odds scale: both ends are stretched)"
            self.stops = _by_log_odds(-6, 7)
            self.ticks = np.array([0.00001, 0.01, 0.5, 0.99, 0.99999])
        else:
            self.note = ""
            self.stops = np.arange(101) / 100
            self.ticks = np.arange(6) / 5
        self.tick_texts = [threshold_text(tick) for tick in self.ticks]
        if scores[0] < 0 or scores[-1] > 1 or _too_coarse(sweep, self.stops):
            self.note = " (spaced by rank)"
            self.stops = _by_rank(sweep)
            self.ticks = self.stops[np.unique(np.linspace(0, len(self.stops) - 1, 5).astype(int))]
            self.tick_texts = _told_apart(self.ticks)

    def position(self, scores: np.ndarray | float) -> np.ndarray:
        places = np.linspace(0, 1, len(self.stops))
        return np.asarray(np.interp(np.asarray(scores, dtype=float), self.stops.astype(float), places))


def _crowded(sweep: ThresholdSweep) -> bool:
    """Whether steps of 0.01 would jump over most of a class at once."""
    return sweep.at(0.01).specificity > 0.5 or sweep.at(0.99).recall > 0.5


def _too_coarse(sweep: ThresholdSweep, stops: np.ndarray) -> bool:
    """Whether the scores lie in so narrow a band that few stops fall among them."""
    reached = len(np.unique(rows_at(sweep.thresholds, stops)))
    return reached < min(20, len(sweep.thresholds) / 2)


def _told_apart(ticks: np.ndarray) -> list[str]:
    """Four significant digits, or as many as it takes for the ticks to differ."""
    for digits in range(4, 18):
        texts = [f"{tick:.{digits}g}" for tick in ticks]
        if len(set(texts)) == len(texts):
            break
    return texts


def _by_log_odds(lowest: int, highest: int) -> np.ndarray:
    """From odds of 10**lowest to odds of 10**highest, each two digits away from 0 or from 1."""
    stops = [0.0]
    for step in range(lowest * STEPS_PER_TENFOLD, highest * STEPS_PER_TENFOLD + 1):
        gap = 1 / (1 + 10 ** (abs(step) / STEPS_PER_TENFOLD))
        stops.append(round(gap if step < 0 else 1 - gap, 1 - math.floor(math.log10(gap))))
    return np.array([*stops, 1.0])


def _by_rank(sweep: ThresholdSweep) -> np.ndarray:
    """Scores that split each class evenly, so that a rare class gets half of the axis."""
    rows = [np.searchsorted(count, np.linspace(0, count[-1], 60)).clip(1) for count in (sweep.tp, sweep.fp)]
    return np.unique(sweep.thresholds[np.concatenate(rows)])
