"""The errors period by period, and any trend in them."""

from collections.abc import Iterator

import numpy as np

from beyond_accuracy.auditing.findings import capital, with_interval
from beyond_accuracy.auditing.models import Models
from beyond_accuracy.auditing.sections.breakdown import Breakdown, BreakdownSection, Partition, Weakness, build_section
from beyond_accuracy.auditing.slicing import Slices
from helpers.display import label, number
from helpers.intervals import Interval


def section(models: Models, column: str, slices: Slices) -> BreakdownSection:
    partition = Partition(models[0].study.cases, column, slices, "period")
    return build_section(models, partition, 16, "the results change over time", _weak_periods, _periods_alike)


def _weak_periods(breakdown: Breakdown) -> Iterator[Weakness]:
    """For each metric, any trend from the first periods to the last, and then any other weak periods."""
    partition = breakdown.partition
    first_periods, last_periods = partition.ends
    at_start = breakdown.measure(*partition.at_the_ends[0])
    at_end = breakdown.measure(*partition.at_the_ends[1])
    for metric in breakdown.metrics:
        before, after = at_start[metric], at_end[metric]
        worsens = breakdown.is_significantly_worse(after, before, 1)
        improves = breakdown.is_significantly_worse(before, after, 1)
        reported = []
        if (worsens or improves) and _is_lasting(breakdown, before, after):
            reported = np.flatnonzero(last_periods if worsens else first_periods).tolist()
            end = "last" if worsens else "first"
            periods = "periods" if len(reported) > 1 else "period"
            where = f"in the {end} {periods} of {partition.column!r}"
            yield Weakness(_trend(breakdown, before, after, len(reported)), where)
        yield from breakdown.weak_slices(metric, reported)


def _periods_alike(breakdown: Breakdown) -> str:
    column = breakdown.partition.column
    sentence = f"{capital(breakdown.words)}, no period of {column!r} differs significantly from the others."
    return sentence + breakdown.too_few_rows_note()


def _is_lasting(breakdown: Breakdown, before: Interval, after: Interval) -> bool:
    """Whether the very first and the very last period agree with the change. One bad period could also cause it."""
    first = breakdown.per_slice[0][after.metric]
    last = breakdown.per_slice[-1][after.metric]
    if after.estimate > before.estimate:
        return not (first.low > before.estimate or last.high < after.estimate)
    return not (first.high < before.estimate or last.low > after.estimate)


def _trend(breakdown: Breakdown, before: Interval, after: Interval, span: int) -> str:
    """`span` is the number of periods that are pooled at each end."""
    last_name = breakdown.partition.slices.names[-1]
    last = breakdown.per_slice[-1][after.metric]
    direction = "falls" if after.estimate < before.estimate else "rises"
    lead = (
        f"{capital(breakdown.words)}, the {label(after.metric)} {direction} over time, from {number(before.estimate)}"
    )
    if span == 1:
        return f"{lead} in the first period to {with_interval(after)} in the last, {last_name}."
    sentence = f"{lead} in the first {span} periods to {with_interval(after)} in the last {span}."
    if last.low >= 0:  # False if it is undefined.
        sentence += f" In the final period, {last_name}, it is {with_interval(last)}."
    return sentence
