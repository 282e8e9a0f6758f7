"""What the lessons import. docs/reference.md describes everything that is public.

To see how a metric is worked out, start with confusion.py.

Each name is loaded on first use, so that the arithmetic needs only NumPy, and `helpers.practice` not even that.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # Editors and type checkers cannot follow __getattr__.
    from helpers._support.formats import threshold_text as threshold_text
    from helpers._support.tables import metrics_table as metrics_table
    from helpers.calibration import Calibration as Calibration
    from helpers.confusion import ConfusionMatrix as ConfusionMatrix
    from helpers.datasets import load_dataset as load_dataset
    from helpers.estimates import compare as compare
    from helpers.estimates import estimate as estimate
    from helpers.intervals import confidence_interval as confidence_interval
    from helpers.intervals import group_difference as group_difference
    from helpers.intervals import paired_difference as paired_difference
    from helpers.intervals import wilson_interval as wilson_interval
    from helpers.multiclass import MulticlassMatrix as MulticlassMatrix
    from helpers.thresholds import ThresholdSweep as ThresholdSweep

_HOMES = {
    "ConfusionMatrix": "helpers.confusion",
    "ThresholdSweep": "helpers.thresholds",
    "MulticlassMatrix": "helpers.multiclass",
    "Calibration": "helpers.calibration",
    "wilson_interval": "helpers.intervals",
    "confidence_interval": "helpers.intervals",
    "paired_difference": "helpers.intervals",
    "group_difference": "helpers.intervals",
    "estimate": "helpers.estimates",
    "compare": "helpers.estimates",
    "load_dataset": "helpers.datasets",
    "metrics_table": "helpers._support.tables",
    "threshold_text": "helpers._support.formats",
    # Saved notebooks import these three from here. Nothing else in `helpers` may use `beyond_accuracy`.
    "audit": "beyond_accuracy",
    "load_predictions": "beyond_accuracy",
    "upload_and_audit": "beyond_accuracy",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name in ("plots", "explorers"):
        return import_module(f"helpers.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module 'helpers' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)


def __dir__() -> list[str]:
    return [*_HOMES, *globals()]
