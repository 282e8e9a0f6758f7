"""A threshold for the user's costs or floors."""

from collections.abc import Mapping

import numpy as np

from beyond_accuracy.intervals.cases import Cases
from helpers.thresholds import ThresholdSweep, flagged_at

MOST_TRIES = 12
Amounts = Mapping[str, float]


def goal_metric(prices: Amounts, floors: Amounts) -> str:
    """What is made as good as it can be, within any floors."""
    return "cost" if prices else "precision" if "recall" in floors else "recall"


def best_threshold(sweep: ThresholdSweep, prices: Amounts, floors: Amounts) -> float:
    """It raises a ValueError if no threshold meets the floors."""
    limits = {f"min_{name}": floor for name, floor in floors.items()}
    return sweep.best(goal_metric(prices, floors), **prices, **limits)  # type: ignore[arg-type]


def with_a_margin(cases: Cases, scores: np.ndarray, prices: Amounts, floors: Amounts) -> float:
    """The best threshold at which the lower confidence limits meet the floors, or else the one that comes closest.

    A threshold that only just meets a floor on these cases would miss it on new ones half of the time.
    """
    sweep = cases.sweep(scores)
    cut = best_threshold(sweep, prices, floors)
    margins, reached, asked = dict[float, float](), floors, floors
    for _ in range(MOST_TRIES if floors else 0):
        if cut not in margins:
            found = cases.measure([flagged_at(scores, cut)], list(floors))
            margins[cut] = min(found[name].low - floor for name, floor in floors.items())
            if not margins[cut] < 0:
                break
            asked = {name: min(floor + found[name].estimate - found[name].low, 1) for name, floor in floors.items()}
        try:
            cut, reached = best_threshold(sweep, prices, asked), asked
        except ValueError:
            asked = {name: (reached[name] + asked[name]) / 2 for name in floors}
    return max(margins, key=margins.__getitem__, default=cut)
