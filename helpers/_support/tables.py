"""Models side by side."""

from collections.abc import Mapping
from typing import Any

from helpers._support.formats import number
from helpers._support.inputs import metric_of
from helpers._support.markup import Table
from helpers._support.vocabulary import METRICS, label
from helpers.intervals import Interval, confidence_interval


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
    """The cautions of a table's intervals, each given once."""

    def __init__(self) -> None:
        self._marks: dict[str, str] = {}

    def mark(self, interval: Interval) -> str:
        marks = [self._marks.setdefault(caution, f"[{len(self._marks) + 1}]") for caution in interval.cautions]
        return " ".join([interval.brief(), *marks])

    def lines(self) -> list[str]:
        return ["95% intervals are in round brackets.", *(f"{mark} {text}" for text, mark in self._marks.items())]
