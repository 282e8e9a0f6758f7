"""A table of several models' metrics, with their intervals."""

import math
from collections.abc import Mapping
from typing import Any

from beyond_accuracy.intervals.confidence_interval import confidence_interval, metric_of
from helpers.display import METRICS, Table, label, number
from helpers.intervals import Interval


def metrics_table(models: Mapping[Any, Any], *metrics: str, intervals: bool = False) -> Table:
    """A row for each named matrix or sweep, and a column for each metric, with 95% `intervals` if asked.

    >>> from helpers import ConfusionMatrix
    >>> metrics_table({"never flag": ConfusionMatrix(tp=0, fp=0, fn=3, tn=97)}, "accuracy", "precision")
                accuracy  precision
    never flag  0.970     undefined: nothing was flagged
    """
    if not isinstance(models, Mapping) or not metrics:
        raise ValueError('Give named models, then metrics: metrics_table({"mine": matrix}, "accuracy").')
    notes = Footnotes()

    def cell(model: Any, metric: str) -> str:
        if intervals and metric in METRICS and metric != "baseline_accuracy":
            return notes.mark(confidence_interval(model, metric))
        return number(metric_of(model, metric), metric)

    rows = [[str(name), *(cell(model, metric) for metric in metrics)] for name, model in models.items()]
    return Table(["", *map(label, metrics)], rows, notes.lines() if intervals else ())


class Footnotes:
    """The methods and the cautions of a table's intervals, each given once."""

    def __init__(self) -> None:
        self._marks: dict[str, str] = {}
        self._metrics: dict[str, list[str]] = {}  # by method

    def mark(self, interval: Interval) -> str:
        if not math.isnan(interval.low):
            self._metrics.setdefault(interval.method, []).append(label(interval.metric))
        marks = [self._marks.setdefault(caution, f"[{len(self._marks) + 1}]") for caution in interval.cautions]
        return " ".join([interval.brief(), *marks])

    def lines(self) -> list[str]:
        lines = ["95% intervals are in round brackets."]
        if len(self._metrics) == 1:
            lines.append(f"Method: {next(iter(self._metrics))}.")
        elif self._metrics:
            uses = (f"{method} ({', '.join(dict.fromkeys(names))})" for method, names in self._metrics.items())
            lines.append(f"Methods: {'; '.join(uses)}.")
        return [*lines, *(f"{mark} {text}" for text, mark in self._marks.items())]
