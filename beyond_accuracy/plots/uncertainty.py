"""Confidence intervals, histograms and the reliability diagram."""

from collections.abc import Mapping

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from beyond_accuracy.plots.canvas import BASELINE, MUTED, SMALL, frame, prepare, unit_square, write
from beyond_accuracy.plots.charts import amount, mark, rows
from helpers.calibration import Calibration
from helpers.checks import as_numbers
from helpers.display import INK, number
from helpers.intervals import Interval


def intervals(values: Mapping[str, Interval], *, axis: str, title: str = "", ax: Axes | None = None) -> Axes:
    """A dot for each named estimate, on a line that spans its interval. Differences get a line at zero."""
    listed = "; ".join(f"{name} {interval.brief()}" for name, interval in values.items())
    ax = prepare(ax, title, f"Intervals of {axis}: {listed}.", 100 + 42 * len(values))
    for row, interval in enumerate(values.values()):
        ax.plot([interval.low, interval.high], [row, row], color=MUTED, linewidth=4, solid_capstyle="butt")
        ax.plot(interval.estimate, row, "o", color=INK, markersize=10)
        write(ax, 1.02, row, interval.brief(), SMALL, transform=ax.get_yaxis_transform())
    if any(interval.low < 0 for interval in values.values()):
        ax.axvline(0, **BASELINE)
    rows(ax, list(values), axis)
    ax.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    return ax


def histogram(
    values: ArrayLike, *, axis: str, title: str = "", marks: Mapping[str, float] | None = None, ax: Axes | None = None
) -> Axes:
    """How often values fall into each of 30 bins. `marks` names places on the axis."""
    numbers = as_numbers(values, "values").astype(float)
    span = f"from {amount(numbers.min())} to {amount(numbers.max())}"
    ax = prepare(ax, title, f"A histogram of {len(numbers):,} values of {axis}, {span}.", 290)
    ax.hist(numbers, bins=30, color="#9AA6B2", edgecolor="white")
    frame(ax, axis, "count")
    mark(ax, marks or {})
    return ax


def reliability(calibration: Calibration, *, title: str = "", ax: Axes | None = None) -> Axes:
    """The reliability diagram, with each bin's 95% interval. Calibrated scores lie on the diagonal."""
    bins = zip(calibration.mean_score, calibration.observed, strict=True)
    listed = "; ".join(f"{number(x)} and {number(y)}" for x, y in bins)
    ax = prepare(ax, title, f"A reliability diagram. Mean score and proportion positive: {listed}.", 390, 560)
    ax.plot([0, 1], [0, 1], **BASELINE)
    unit_square(ax, "mean score in the bin", "proportion positive")
    write(ax, 0.02, 0.96, "scores too low", color=MUTED)
    write(ax, 1, 0.04, "scores too high", color=MUTED, ha="right")
    ax.vlines(calibration.mean_score, calibration.low, calibration.high, color=MUTED, linewidth=2)
    ax.plot(calibration.mean_score, calibration.observed, "o-", color=INK, linewidth=1.2, markersize=8)
    return ax
