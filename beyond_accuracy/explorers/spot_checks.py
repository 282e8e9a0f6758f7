"""The explorer of how well a sample of the unflagged cases estimates the recall."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from beyond_accuracy.explorers.controls import Menu, Slider, ThresholdControl
from beyond_accuracy.explorers.sweep_tables import sweeps_of
from beyond_accuracy.explorers.widget import Explorer, Setting
from beyond_accuracy.plots.canvas import BASELINE, MUTED, frame, heading
from helpers.display import number
from helpers.predictions import Predictions
from helpers.thresholds import flagged_at

ROUNDS = 2000
EDGES = np.arange(51) / 50
SAMPLING_RATES = [0.001, 0.002, 0.005, 0.01, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3, 0.5, 1]
PLANS = {"even": "uniform", "near": "half from the highest-scoring 10%"}


class SpotChecks(Explorer):
    _browser_view = "spot_checks"
    _description = f"the recall that is estimated in {ROUNDS:,} simulated rounds of checks on unflagged cases."
    plan, share = Setting(), Setting()

    def _draw(self, figure: Figure) -> str:
        rounds, ax = self._table["plans"][self.plan][SAMPLING_RATES.index(self.share)], figure.add_subplot()
        ax.bar(EDGES[:-1], rounds["bins"], EDGES[1], align="edge", color=MUTED, edgecolor="white")
        ax.axvline(self._table["truth"], **BASELINE)
        frame(ax, "estimated recall", "rounds")
        heading(ax, "\n".join([*rounds["words"], f"The true recall (dashed line) is {self._table['text']}."]))
        return ". ".join(rounds["words"]) + "."


def _probabilities(plan: str, share: float, near: int, far: int) -> list[float]:
    """The probability of a check in each stratum. The near one gets half of the checks, or as many as it has cases."""
    if plan == "even":
        return [share, share]
    checks = share * (near + far)
    spent = min(checks / 2, near)
    return [spent / near, min((checks - spent) / far, 1)]


def _rounds(recalls: np.ndarray, checks: float) -> dict[str, Any]:
    low, high = np.quantile(recalls, [0.025, 0.975]).round(3).tolist()
    words = [
        f"Middle 95% of estimates: {number(low)} to {number(high)}, a width of {number(high - low)}",
        f"About {checks:,.0f} checks a round. "
        f"Rounds that find no false negative: {np.sum(recalls == 1):,} of {ROUNDS:,}",
    ]
    return {"bins": np.histogram(recalls, EDGES)[0].tolist(), "middle": [low, high], "words": words}


def spot_checks(predictions: Predictions, *, threshold: float = 0.5) -> SpotChecks:
    """Check every flagged case and a random sample of the others, many times over, and see the estimates of recall.

    The plan "even" samples them uniformly. "near" takes half of the sample from the highest-scoring 10% of them.
    """
    (sweep,) = sweeps_of([predictions])
    matrix, unflagged = sweep.at(ThresholdControl().accept(threshold)), ~flagged_at(sweep.scores, threshold)
    if matrix.tp == 0 or unflagged.sum() < 10:
        raise ValueError("This explorer needs a true positive and 10 unflagged cases. Choose another threshold.")
    # Ties are broken at random, since a file may be sorted by class.
    shuffled = np.random.default_rng(0).permutation(np.flatnonzero(unflagged))
    ranked = sweep.actual[shuffled[np.argsort(-sweep.scores[shuffled], kind="stable")]]
    near, far = np.split(ranked, [len(ranked) // 10])
    fn = [near.sum(), far.sum()]
    plans = {}
    for plan in PLANS:
        probabilities = {share: _probabilities(plan, share, len(near), len(far)) for share in SAMPLING_RATES}
        plans[plan] = [
            _rounds(spot_checked_recalls(matrix.tp, fn, probabilities[share], ROUNDS), share * len(ranked))
            for share in SAMPLING_RATES
        ]
    controls: dict[str, Menu | Slider] = {
        "plan": Menu("Sampling", list(PLANS), list(PLANS.values())),
        "share": Slider("Unflagged cases checked", SAMPLING_RATES, percent=True),
    }
    table = {"plans": plans, "truth": matrix.recall, "text": number(matrix.recall)}
    return SpotChecks(controls, table, plan="even", share=0.01)


def spot_checked_recalls(tp: int, fn: Sequence[int], probabilities: Sequence[float], times: int) -> np.ndarray:
    """The weighted recall from each of `times` rounds of checks. Each stratum is sampled with its own probability."""
    found = np.random.default_rng(0).binomial(fn, probabilities, (times, len(fn)))
    return np.asarray(tp / (tp + (found / probabilities).sum(axis=1)))
