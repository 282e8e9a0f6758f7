"""The ROC curve, the precision-recall curve, and the pairs behind the AUC."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap

from beyond_accuracy.curve_points import matrices_at, outline, precision_steps
from beyond_accuracy.plots.canvas import BASELINE, SMALL, font, frame, line_styles, prepare, unit_square
from beyond_accuracy.plots.line_labels import label_lines
from helpers.display import INK, number
from helpers.thresholds import ThresholdSweep

MOST_PAIRS_A_SIDE = 25


def roc_curves(sweeps: Mapping[str, ThresholdSweep], *, title: str = "", ax: Axes | None = None) -> Axes:
    """The true positive rate (recall) against the false positive rate, a line for each named sweep."""
    areas = "; ".join(f"{name} {number(sweep.roc_auc)}" for name, sweep in sweeps.items())
    described = f"ROC curves, of the true positive rate (recall) against the false positive rate. AUC: {areas}."
    ax = prepare(ax, title, described, 390, 560)
    named = {}
    for (name, sweep), style in zip(sweeps.items(), line_styles(list(sweeps)), strict=True):
        points = matrices_at(sweep, outline(sweep))
        (line,) = ax.plot(points.false_positive_rate, points.recall, label=name, **style)
        named[line] = name
    (guessing,) = ax.plot([0, 1], [0, 1], label="guessing", **BASELINE)
    unit_square(ax, "false positive rate", "true positive rate (recall)")
    label_lines(ax, named | {guessing: "guessing"})
    return ax


def pr_curves(sweeps: Mapping[str, ThresholdSweep], *, title: str = "", ax: Axes | None = None) -> Axes:
    """Precision against recall, a line for each named sweep."""
    areas = "; ".join(f"{name} {number(sweep.average_precision)}" for name, sweep in sweeps.items())
    ax = prepare(ax, title, f"Curves of precision against recall. Average precision: {areas}.", 390, 560)
    named, prevalences = {}, set()
    for (name, sweep), style in zip(sweeps.items(), line_styles(list(sweeps)), strict=True):
        points = matrices_at(sweep, outline(sweep))
        # Steps, as average precision adds them up. The first reaches back to a recall of 0.
        (line,) = ax.plot(points.recall, precision_steps(points), drawstyle="steps-pre", label=name, **style)
        named[line] = name
        prevalences.add(points.prevalence[0])
    for prevalence in prevalences:
        (line,) = ax.plot([0, 1], [prevalence] * 2, label="guessing", **BASELINE)
        named[line] = "guessing"
    unit_square(ax, "recall", "precision")
    label_lines(ax, named)
    return ax


def pairs(sweep: ThresholdSweep, *, title: str = "", ax: Axes | None = None) -> Axes:
    """A square for each pair of a positive and a negative, shaded where the positive scores higher."""
    positives, negatives = (np.sort(sweep.scores[side])[::-1] for side in (sweep.actual, ~sweep.actual))
    if not all(0 < len(side) <= MOST_PAIRS_A_SIDE for side in (positives, negatives)):
        raise ValueError(f"This figure needs 1 to {MOST_PAIRS_A_SIDE} cases of each class. Use plots.roc_curves.")
    outcome = np.sign(np.subtract.outer(positives, negatives).astype(float))
    described = (
        f"A grid of {outcome.size} pairs, with the ROC curve. The positive scores higher in {(outcome > 0).sum()}."
    )
    ax = prepare(ax, title, described, 390, 560)
    ax.pcolormesh(outcome, cmap=ListedColormap(["white", "#DDE2E8", "#B3BECA"]), vmin=-1, vmax=1, ec="#8C97A3", lw=0.5)
    ax.plot(sweep.fp, sweep.tp, color=INK, linewidth=3, clip_on=False)
    frame(ax, "the negative's score", "the positive's score")
    for place, scores in [(ax.set_xticks, negatives), (ax.set_yticks, positives)]:
        place(np.arange(len(scores)) + 0.5, [f"{score:.3g}" for score in scores], **font(SMALL))
    return ax
