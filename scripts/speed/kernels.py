"""What Run All costs, on a fresh kernel with no browser."""

from ast import literal_eval
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

import nbformat

from beyond_accuracy.lessons import NOTEBOOKS, lessons
from refresh_outputs import run
from speed import size_row, time_row

BARE = "import numpy, matplotlib.pyplot, ipywidgets"
START = "import time as _time; _start = _time.perf_counter(), _time.process_time()"
STOP = """(_time.perf_counter() - _start[0], _time.process_time() - _start[1],
    int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) * 1024 / 1e6)"""


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float


def code_of(lesson: Path) -> list[str]:
    return [cell.source for cell in nbformat.read(lesson, as_version=4).cells if cell.cell_type == "code"]


def execute(*sources: str, folder: Path = NOTEBOOKS) -> Cost:
    """The clocks start once the kernel is up, as it is by the time that anyone presses Run All."""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in (START, *sources, STOP)])
    run(notebook, folder)
    return Cost(*literal_eval(notebook.cells[-1].outputs[0].data["text/plain"]))


def measure() -> Iterator[str]:
    costs = {lesson: execute(*code_of(lesson)) for lesson in lessons()}
    slowest_first = sorted(costs, key=lambda lesson: costs[lesson].seconds, reverse=True)
    for rank, lesson in zip(["slowest", "second slowest"], slowest_first, strict=False):
        rounds = [(execute(*code_of(lesson)).seconds, execute(BARE).seconds) for _ in range(5)]
        ours, bare = map(median, zip(*rounds, strict=True))
        yield time_row(f"Run All, in the {rank} lesson ({int(lesson.name[:2])})", ours, "Imports alone", bare)
    largest = max(costs, key=lambda lesson: costs[lesson].megabytes)
    yield size_row(
        f"The kernel's memory, in the largest lesson ({int(largest.name[:2])})", costs[largest].megabytes, "MB"
    )
