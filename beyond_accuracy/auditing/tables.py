"""The page's tables of metrics with their intervals, for one model or two."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from beyond_accuracy.auditing.models import Model
from beyond_accuracy.intervals.metrics_table import Footnotes
from helpers.display import Table, label
from helpers.intervals import FEW, Interval

Metrics = Mapping[str, Interval]


def metrics_by_model(results: Mapping[Model, Metrics], differences: Metrics | None = None) -> Table:
    """A row for each metric and a column for each model, and then one for any `differences` between two."""
    header = [model.name or "value" for model in results]
    columns = list(results.values())
    if differences:
        header.append(" minus ".join(header))
        columns.append(differences)
    footnotes = Footnotes()
    rows = []
    for metric in max(columns, key=len):
        rows.append([label(metric), *(_cell(footnotes, column, metric) for column in columns)])
    return Table(["metric", *header], rows, footnotes.lines())


def metrics_by_part(header: list[str], parts: Sequence[tuple[list[str], Mapping[Model, Metrics]]]) -> Table:
    """A column for each metric, and a row for each model in each class, group or period, after that part's cells."""
    metrics = max((found for _, results in parts for found in results.values()), key=len)
    show_names = any(model.name for _, results in parts for model in results)
    if show_names:
        header = [*header, "model"]
    footnotes = Footnotes()
    rows = []
    for cells, results in parts:
        for model, found in results.items():
            row = list(cells)
            if show_names:
                row.append(model.name)
            rows.append(row + [_cell(footnotes, found, metric) for metric in metrics])
    return Table([*header, *map(label, metrics)], rows, footnotes.lines())


def _cell(footnotes: Footnotes, found: Metrics, metric: str) -> str:
    if metric not in found:
        return "unknown"
    return footnotes.mark(_with_one_caution(found[metric]))


def _with_one_caution(interval: Interval) -> Interval:
    """Only the last caution, which is the most serious, and without its count, so that cells share a footnote."""
    if not interval.cautions:
        return interval
    caution = re.sub(r"only \d+ (case|cluster).*", rf"fewer than {FEW} \1s.", interval.cautions[-1])
    return replace(interval, cautions=(caution,))
