"""The errors group by group."""

from collections.abc import Iterator

import numpy as np

from beyond_accuracy.auditing.findings import NOT_SIGNIFICANT, capital, with_interval
from beyond_accuracy.auditing.models import Models
from beyond_accuracy.auditing.sections.breakdown import Breakdown, BreakdownSection, Partition, Weakness, build_section
from beyond_accuracy.auditing.slicing import Slices
from helpers.display import label


def section(models: Models, column: str, slices: Slices) -> BreakdownSection:
    partition = Partition(models[0].study.cases, column, slices, "group")
    caveat = "the results are worse for some groups than for others"
    return build_section(models, partition, 11, caveat, _weak_groups, _groups_alike)


def _weak_groups(breakdown: Breakdown) -> Iterator[Weakness]:
    for metric in breakdown.metrics:
        yield from breakdown.weak_slices(metric)


def _groups_alike(breakdown: Breakdown) -> str:
    column, names = breakdown.partition.column, breakdown.partition.slices.names
    if len(names) == 1:
        return f"Every row has the same {column!r}, so there is one group."
    sentence = f"{capital(breakdown.words)}, no group of {column!r} does significantly worse than the others."
    sentence += breakdown.too_few_rows_note()
    metric = breakdown.metrics[0]
    estimates = np.array([found[metric].estimate for found in breakdown.per_slice])
    if not np.isnan(estimates).all() and np.nanmin(estimates) < np.nanmax(estimates):
        lowest = np.nanargmin(estimates)
        value = with_interval(breakdown.per_slice[lowest][metric])
        sentence += f" The {label(metric)} is lowest for {names[lowest]!r}, at {value}{NOT_SIGNIFICANT}."
    return sentence
