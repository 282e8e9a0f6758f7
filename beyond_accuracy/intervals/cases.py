"""From a table of predictions to intervals, for `estimate`, `compare` and the audit."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from beyond_accuracy.extra_columns import first_place, numbered
from beyond_accuracy.intervals.bootstrap import sample_of_cases, sample_of_counts
from beyond_accuracy.intervals.default import default_intervals
from beyond_accuracy.intervals.design import Design
from helpers.checks import as_amount, is_missing, listing
from helpers.confusion import ConfusionMatrix
from helpers.display import METRICS
from helpers.intervals import Interval
from helpers.multiclass import NO_CLASS, MulticlassMatrix
from helpers.predictions import Predictions
from helpers.thresholds import AREAS, ThresholdSweep, flagged_at


class WeightedSweep(ThresholdSweep):
    """A sweep whose counts are sums of weights. Read its arrays: `at` would cut them to whole numbers."""

    def __init__(self, actual: np.ndarray, scores: np.ndarray, weights: np.ndarray) -> None:
        self.actual, self.scores = actual, scores
        self.order = np.argsort(-scores)
        ordered = scores[self.order]
        # The sign carries the class, so that only one array has to be put in order.
        signed = np.where(actual, weights, -weights)[self.order]
        last_of_equals = np.append(ordered[1:] != ordered[:-1], True)
        self.thresholds = np.append(np.array(np.inf, scores.dtype), ordered[last_of_equals])
        self.tp = np.append(0, signed.clip(0).cumsum()[last_of_equals])
        self.fp = np.append(0, (-signed).clip(0).cumsum()[last_of_equals])


@dataclass(frozen=True, eq=False)
class Cases:
    """The actual classes, and how the rows were collected. With more than two, each is its index in `classes`.

    Those end with `NO_CLASS` if a model predicts it.
    """

    actual: np.ndarray
    classes: tuple[str, ...]
    design: Design

    @classmethod
    def read(cls, data: Predictions, weight: str | None, cluster: str | None, *others: Predictions) -> Cases:
        _check_predictions(data)
        design = Design.read(data, weight, cluster)
        if design.clusters is not None and not design.clusters.any():
            raise ValueError(f"Column {cluster!r} holds one id, and one cluster gives no interval. Choose another.")
        if data.actual.dtype == bool:
            return cls(data.actual, data.classes, design)
        models = data, *others
        classes = tuple(dict.fromkeys(name for model in models for name in model.classes))
        if NO_CLASS not in classes and any(np.any(model.predicted == NO_CLASS) for model in models):
            classes += (NO_CLASS,)
        return cls(_class_indices(data.actual, classes), classes, design)

    def __len__(self) -> int:
        return len(self.actual)

    def __getitem__(self, rows: np.ndarray) -> Cases:
        return Cases(self.actual[rows], self.classes, self.design[rows])

    def sweep(self, scores: np.ndarray) -> ThresholdSweep:
        weights = self.design.weights
        return ThresholdSweep(self.actual, scores) if weights is None else WeightedSweep(self.actual, scores, weights)

    def output(self, model: Predictions, metric: str, threshold: float | None) -> Any:
        """What `metric` needs of a model: a sweep of its scores, or its prediction for each case."""
        if metric in AREAS and threshold is not None:
            raise ValueError(f"{metric!r} covers every threshold at once, so give it none.")
        if metric in AREAS or threshold is not None:
            if model.scores is None:
                raise ValueError(f"{model.name} has no scores, only predicted classes. Use those, with no threshold.")
            return self.sweep(model.scores) if threshold is None else flagged_at(model.scores, threshold)
        if model.predicted is not None:
            return model.predicted if self.actual.dtype == bool else _class_indices(model.predicted, self.classes)
        if metric == "prevalence":
            return self.actual
        raise ValueError(f"{model.name} has scores but no predicted classes. Give it a threshold, such as 0.5.")

    def matrix(self, predicted: np.ndarray) -> Any:
        """The confusion matrix, with any weights summed to the nearest whole case."""
        if self.actual.dtype == bool and self.design.weights is None:
            return ConfusionMatrix.from_labels(self.actual, predicted)
        size = 2 if self.actual.dtype == bool else len(self.classes)
        counts = np.bincount(size * self.actual + predicted, self.design.weights, size**2).round()
        if self.actual.dtype == bool:
            return ConfusionMatrix(**dict(zip(("tn", "fp", "fn", "tp"), counts, strict=True)))
        return MulticlassMatrix(labels=self.classes, counts=counts.reshape(size, size))

    def measure(
        self,
        outputs: Sequence[Any],
        metrics: Sequence[str],
        costs: Mapping[str, float] | None = None,
        confidence: float = 0.95,
        resamples: int = 1000,
        seed: int = 0,
    ) -> dict[str, Interval]:
        """One model's metrics, or the first's minus the second's."""
        if len(outputs) == 1 and self.design.is_plain:
            result = outputs[0] if isinstance(outputs[0], ThresholdSweep) else self.matrix(outputs[0])
            sample = sample_of_counts(result, costs or {})
        else:
            sample = sample_of_cases(self.actual, outputs, self.design, costs or {}, self.classes)
        return default_intervals(sample, metrics, confidence, resamples, seed)


def _class_indices(labels: np.ndarray, classes: tuple[str, ...]) -> np.ndarray:
    names, numbers = numbered(labels)
    return np.array([classes.index(name) for name in names])[numbers]


def as_metric(metric: str, data: Predictions, fp: float | None, fn: float | None) -> dict[str, float]:
    """Check that the data has this metric, and return the two errors' costs if it is "cost"."""
    if data.actual.dtype == bool:
        known = [*(name for name in METRICS if hasattr(ThresholdSweep, name)), "cost"]
    else:
        known = [name for name in METRICS if hasattr(MulticlassMatrix, name)]
    if metric not in known:
        raise ValueError(f"With {len(data.classes)} classes there is no {metric!r}. Choose from: {', '.join(known)}.")
    if metric == "cost" and fp is not None and fn is not None:
        return {"fp": as_amount(fp, "fp"), "fn": as_amount(fn, "fn")}
    if metric != "cost" and fp is None and fn is None:
        return {}
    raise ValueError('"cost" needs both fp and fn, and no other metric takes them: "cost", fp=1, fn=5.')


def _check_predictions(data: Any) -> None:
    if not isinstance(data, Predictions):
        raise ValueError(f"Expected Predictions, not a {type(data).__name__}. Use load_predictions or load_dataset.")
    if not len(data):
        raise ValueError(f"There are no rows in {data.name}. Choose at least one.")


def check_same_cases(first: Predictions, second: Predictions) -> None:
    _check_predictions(first)
    _check_predictions(second)
    advice = "Score the same cases with both models, and save them in the same order."
    if len(first) != len(second):
        raise ValueError(f"The first model has {len(first):,} rows, and the second {len(second):,}. {advice}")
    if (first.actual.dtype == bool) != (second.actual.dtype == bool):
        raise ValueError(f"The classes differ: {listing(first.classes)} against {listing(second.classes)}. {advice}")
    if first.actual.dtype == bool and first.classes == second.classes[::-1]:
        raise ValueError(f"The positive class is {first.classes[0]!r} for one model only. Name the same one for both.")

    def mismatch(cause: str, ours: np.ndarray, theirs: np.ndarray) -> ValueError:
        return ValueError(f"{cause} between the two models, first in {first_place(first, ours != theirs)}. {advice}")

    if not np.array_equal(first.actual, second.actual):
        raise mismatch("The actual classes differ", first.actual, second.actual)
    # Two files that are both sorted by class have equal labels, whatever the order within each class.
    for name, ours in first.columns.items():
        is_id = name in second.columns and re.search(r"(?i:(\b|_)id)$|[a-z]I[dD]$", name)
        if is_id and _are_shuffled(ours, second.columns[name]):
            raise mismatch(f"Column {name!r} differs", ours, second.columns[name])


def _are_shuffled(ours: np.ndarray, theirs: np.ndarray) -> bool:
    if np.array_equal(ours, theirs) or is_missing(ours).any():
        return False
    return set(ours.tolist()) == set(theirs.tolist())
