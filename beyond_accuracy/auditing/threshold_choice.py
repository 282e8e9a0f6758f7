"""A threshold for the user's costs, or for their minimum precision or recall."""

from collections.abc import Mapping

import numpy as np

from beyond_accuracy.intervals.cases import Cases
from helpers.thresholds import ThresholdSweep, flagged_at

MAX_TRIES = 12
Amounts = Mapping[str, float]


def goal_metric(costs: Amounts, minimums: Amounts) -> str:
    """The metric that is optimised, subject to any minimums."""
    if costs:
        return "cost"
    return "precision" if "recall" in minimums else "recall"


def best_threshold(sweep: ThresholdSweep, costs: Amounts, minimums: Amounts) -> float:
    """It raises a ValueError if no threshold meets the minimums."""
    limits = {f"min_{name}": minimum for name, minimum in minimums.items()}
    return sweep.best(goal_metric(costs, minimums), **costs, **limits)  # type: ignore[arg-type]


def best_threshold_with_margin(cases: Cases, scores: np.ndarray, costs: Amounts, minimums: Amounts) -> float:
    """The best threshold at which the lower confidence limits meet the minimums, or else the one that comes closest.

    A threshold that only just meets a minimum on these cases would miss it on new ones half of the time.
    """
    sweep = cases.sweep(scores)
    threshold = best_threshold(sweep, costs, minimums)
    if not minimums:
        return threshold
    margins: dict[float, float] = {}  # For each threshold tried, by how much its lower limits exceed the minimums.
    reached = targets = minimums
    for _ in range(MAX_TRIES):
        if threshold not in margins:
            found = cases.measure([flagged_at(scores, threshold)], list(minimums))
            margins[threshold] = min(found[name].low - minimums[name] for name in minimums)
            if not margins[threshold] < 0:  # Unlike >=, this also stops at nan.
                break
            # Aim higher, by the distance from each estimate to its lower limit.
            targets = {name: min(minimums[name] + found[name].estimate - found[name].low, 1) for name in minimums}
        try:
            threshold = best_threshold(sweep, costs, targets)
            reached = targets
        except ValueError:
            targets = {name: (reached[name] + targets[name]) / 2 for name in minimums}
    return max(margins, key=lambda tried: margins[tried])
