"""The course's figures. Each takes an optional `ax` and returns the axes that it drew on.

Axes made here show themselves, with a text alternative, when they are a cell's last line.
The code is in beyond_accuracy/plots/.
"""

from beyond_accuracy.plots.charts import bars, lines
from beyond_accuracy.plots.class_matrix import class_matrix
from beyond_accuracy.plots.confusion_matrix import fraction, matrices, matrix
from beyond_accuracy.plots.curves import pairs, pr_curves, roc_curves
from beyond_accuracy.plots.scores import ranking, threshold_curves
from beyond_accuracy.plots.uncertainty import histogram, intervals, reliability
from beyond_accuracy.plots.waffle import cases

__all__ = [
    "bars",
    "cases",
    "class_matrix",
    "fraction",
    "histogram",
    "intervals",
    "lines",
    "matrices",
    "matrix",
    "pairs",
    "pr_curves",
    "ranking",
    "reliability",
    "roc_curves",
    "threshold_curves",
]
