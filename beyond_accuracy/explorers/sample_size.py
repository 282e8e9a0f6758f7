"""The explorer of how a result depends on the size of the test set."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from beyond_accuracy.explorers.controls import Menu, Slider
from beyond_accuracy.explorers.widget import Explorer, Setting, rounded
from beyond_accuracy.intervals.bootstrap import draw
from beyond_accuracy.plots.canvas import BASELINE, OTHER_LINES, frame, heading
from beyond_accuracy.proportions import share
from helpers.confusion import ConfusionMatrix, Matrices
from helpers.display import INK, number
from helpers.intervals import wilson_ends

TEST_SETS = 40
SIZES = [round(digit * 10**power) for power in (2, 3, 4) for digit in (1, 1.5, 2, 3, 4, 5, 7)] + [100_000]
MEASURED = ["recall", "precision", "accuracy"]


class SampleSize(Explorer):
    _browser_view = "sample_size"
    _description = "one model measured on 40 simulated test sets, each result with its interval."
    size, metric = Setting(), Setting()

    def _draw(self, figure: Figure) -> str:
        results = self._table["metrics"][self.metric]
        drawn, ax = results["sizes"][SIZES.index(self.size)], figure.add_subplot()
        for place, (measured, low, high) in enumerate(drawn["intervals"]):
            if measured is not None:
                colour, marker = (OTHER_LINES[1]["color"], "X") if place in drawn["misses"] else (INK, "o")
                ax.plot([place] * 3, [low, measured, high], color=colour, marker=marker, markevery=[1], markersize=8)
        ax.axhline(results["truth"], **BASELINE)
        frame(ax, f"{TEST_SETS} simulated test sets, each with its 95% interval", f"measured {self.metric}")
        ax.set(ylim=(-0.03, 1.03), xticks=[])
        heading(ax, "\n".join([*drawn["words"], f"The true value (dashed line) is {results['text']}."]))
        return ". ".join(drawn["words"])


def _test_sets(truth: ConfusionMatrix, metric: str, size: int) -> dict[str, Any]:
    measured, low, high = simulated_proportions(truth, metric, size, TEST_SETS)
    misses = np.flatnonzero((getattr(truth, metric) < low) | (high < getattr(truth, metric)))
    undefined = int(np.isnan(measured).sum())
    covered = TEST_SETS - undefined - len(misses)
    span = "undefined"
    if undefined < TEST_SETS:
        span = f"from {number(np.nanmin(measured))} to {number(np.nanmax(measured))}"
    words = [
        f"About {size * truth.prevalence:,.0f} positives each: {metric} {span}",
        f"Intervals that contain the true value: {covered}. That do not (×): {len(misses)}.",
    ]
    if undefined:
        words[-1] += f" Undefined: {undefined}."
    return {"intervals": rounded(np.transpose([measured, low, high])), "misses": misses.tolist(), "words": words}


def sample_size(truth: ConfusionMatrix) -> SampleSize:
    """Draw 40 simulated test sets in the proportions of `truth`, and see their results vary less as they grow."""
    if not isinstance(truth, ConfusionMatrix) or truth.tp == 0:
        raise ValueError("This explorer needs a ConfusionMatrix with at least one true positive.")
    metrics = {
        metric: {
            "truth": getattr(truth, metric),
            "text": number(getattr(truth, metric)),
            "sizes": [_test_sets(truth, metric, size) for size in SIZES],
        }
        for metric in MEASURED
    }
    size, menu = Slider("Test set size", SIZES), Menu("Metric", MEASURED, MEASURED)
    return SampleSize({"size": size, "metric": menu}, {"metrics": metrics}, size=500, metric="recall")


def simulated_proportions(truth: ConfusionMatrix, metric: str, size: int, times: int) -> tuple[np.ndarray, ...]:
    """A proportion and the ends of its 95% interval, on each of `times` test sets drawn in `truth`'s proportions."""
    counts = np.array([truth.tp, truth.fp, truth.fn, truth.tn])
    tp, fp, fn, tn = draw(counts, times, np.random.default_rng(size), size).T
    tests = Matrices(tp=tp, fp=fp, fn=fn, tn=tn)
    return getattr(tests, metric), *wilson_ends(*share(tests, metric))
