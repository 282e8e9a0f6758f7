"""What the lessons import. docs/reference.md describes everything that is public.

The subject is in this folder, and needs only NumPy. Read it in this order:

    confusion.py    the confusion matrix, and accuracy, precision, recall, F1 and the other metrics
    thresholds.py   every threshold at once, the AUC and average precision
    intervals.py    the Wilson confidence interval
    calibration.py  calibration and the Brier score
    multiclass.py   more than two classes
    datasets.py     the course's data, as the `Predictions` of predictions.py

checks.py checks their inputs, and display.py formats their results.

Drawing, widgets, answer checking, the bootstrap and the audit are in the package `beyond_accuracy`. This file,
plots.py, explorers.py and practice.py list the names that lessons use from there.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

# Each name is imported on first use, so the metrics load only NumPy, and `helpers.practice` does not load even that.
_MODULES = {
    "ConfusionMatrix": "helpers.confusion",
    "ThresholdSweep": "helpers.thresholds",
    "threshold_text": "helpers.thresholds",
    "wilson_interval": "helpers.intervals",
    "Calibration": "helpers.calibration",
    "MulticlassMatrix": "helpers.multiclass",
    "load_dataset": "helpers.datasets",
    "confidence_interval": "beyond_accuracy.intervals.confidence_interval",
    "paired_difference": "beyond_accuracy.intervals.confidence_interval",
    "group_difference": "beyond_accuracy.intervals.confidence_interval",
    "estimate": "beyond_accuracy.intervals.estimates",
    "compare": "beyond_accuracy.intervals.estimates",
    "metrics_table": "beyond_accuracy.intervals.metrics_table",
    "audit": "beyond_accuracy",
    "load_predictions": "beyond_accuracy",
    "upload_and_audit": "beyond_accuracy",
}
__all__ = list(_MODULES)

if TYPE_CHECKING:  # The same names for editors and type checkers, which cannot follow __getattr__.
    from beyond_accuracy import audit as audit
    from beyond_accuracy import load_predictions as load_predictions
    from beyond_accuracy import upload_and_audit as upload_and_audit
    from beyond_accuracy.intervals.confidence_interval import confidence_interval as confidence_interval
    from beyond_accuracy.intervals.confidence_interval import group_difference as group_difference
    from beyond_accuracy.intervals.confidence_interval import paired_difference as paired_difference
    from beyond_accuracy.intervals.estimates import compare as compare
    from beyond_accuracy.intervals.estimates import estimate as estimate
    from beyond_accuracy.intervals.metrics_table import metrics_table as metrics_table
    from helpers.calibration import Calibration as Calibration
    from helpers.confusion import ConfusionMatrix as ConfusionMatrix
    from helpers.datasets import load_dataset as load_dataset
    from helpers.intervals import wilson_interval as wilson_interval
    from helpers.multiclass import MulticlassMatrix as MulticlassMatrix
    from helpers.thresholds import ThresholdSweep as ThresholdSweep
    from helpers.thresholds import threshold_text as threshold_text


def __getattr__(name: str) -> Any:
    if name in ("plots", "explorers"):
        return import_module(f"helpers.{name}")
    if name not in _MODULES:
        raise AttributeError(f"module 'helpers' has no attribute {name!r}")
    return getattr(import_module(_MODULES[name]), name)


def __dir__() -> list[str]:
    return [*_MODULES, *globals()]
