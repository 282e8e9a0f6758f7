"""The parts of the benchmark, and the timing and the table rows that they share."""

import statistics
import time
from collections.abc import Callable

HEADER = "| What | Measured | Beside | Ratio |\n|:--|--:|:--|:--|"


def medians(*calls: Callable[[], object], rounds: int = 7) -> list[float]:
    """Seconds for each call, after one round to warm up. They take turns, so that a busy moment slows them alike."""
    times: list[list[float]] = [[] for _ in calls]
    for _ in range(rounds + 1):
        for call, taken in zip(calls, times, strict=True):
            start = time.perf_counter()
            call()
            taken.append(time.perf_counter() - start)
    return [statistics.median(taken[1:]) for taken in times]


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 9.95 else f"{value:#.2g}"


def duration(seconds: float) -> str:
    return f"{_figure(seconds)} s" if seconds >= 1 else f"{_figure(1000 * seconds)} ms"


def time_row(what: str, ours: float, beside: str, theirs: float) -> str:
    ratio = f"{_figure(ours / theirs)}× as long" if ours >= theirs else f"{_figure(theirs / ours)}× as fast"
    return f"| {what} | {duration(ours)} | {beside} | {ratio} |"


def size_row(what: str, size: float, unit: str) -> str:
    return f"| {what} | {size:,.0f} {unit} | | |"
