"""What a whole lesson and an explorer cost the kernel."""

import json
import time
from collections.abc import Iterator

import nbformat
import numpy as np

from beyond_accuracy.lessons import lessons
from helpers import ThresholdSweep, explorers
from refresh_outputs import run
from speed import row
from speed.arithmetic import as_predictions

BARE = "import numpy, matplotlib.pyplot, ipywidgets"
PEAK = "int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) * 1024 / 1e6"
RESIDENT = "import psutil; psutil.Process().memory_info().rss / 1e6"
STARTED, ELAPSED = "import time as _time; _start = _time.perf_counter()", "_time.perf_counter() - _start"


def sizes_sent() -> Iterator[str]:
    data = as_predictions(10**6)
    halves = {str(half): ThresholdSweep(data.actual[half::2], np.asarray(data.scores)[half::2]) for half in (0, 1)}
    made = {name: getattr(explorers, name)(data) for name in ("threshold", "curves", "costs", "distortion")}
    for name, explorer in (made | {"groups": explorers.groups(halves)}).items():
        size = len(json.dumps(explorer.get_state())) // 1000
        yield row(f"All that `{name}` sends for a million rows, with its script", size, at_most=200, unit=" kB")


def execute(*sources: str) -> list[float]:
    """Run code on a fresh kernel. Returns the seconds it all took, and what each probe among it printed."""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(source) for source in sources])
    start = time.perf_counter()
    run(notebook)
    probes = [cell for cell in notebook.cells if cell.source in (PEAK, RESIDENT, ELAPSED)]
    return [time.perf_counter() - start, *(float(cell.outputs[0].data["text/plain"]) for cell in probes)]


def whole_lessons() -> Iterator[str]:
    ratios, peaks = [], []
    for path in lessons():
        code = [cell.source for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]
        runs = np.array([[execute(STARTED, *cells, ELAPSED, PEAK) for cells in (code, [BARE])] for _ in range(3)])
        ratios.append(np.median(runs[:, 0, :2] / runs[:, 1, :2], axis=0))
        peaks.append(runs[:, 0, 2].max())
    starts = ["with the kernel's start", "on a kernel already started"]
    for start, each in zip(starts, np.transpose(ratios[:12]), strict=True):
        what = f"Run All {start}, against imports alone: the slowest of lessons 0 to 11 ({each.argmax()})"
        yield row(what, each.max(), at_most=4)
    yield row(f"The largest kernel (lesson {np.argmax(peaks)})", max(peaks), at_most=350, unit=" MB")


def growth() -> Iterator[str]:
    setup = "from helpers import explorers, load_dataset; cards = load_dataset('cards_weighted')"
    show = "explorer = explorers.threshold(cards); explorer"
    drag = "for step in range(1000): explorer.threshold = step / 1000"
    _, before, after = execute(setup, show, drag, RESIDENT, drag, drag, RESIDENT)
    yield row("Growth over 2,000 more moves", after - before, at_most=5, unit=" MB")
    _, *sizes = execute(setup, *[show, RESIDENT] * 60)
    yield row(
        "Growth from the first 30 runs of an explorer's cell to the next 30",
        max(sizes[30:]) - max(sizes[:30]),
        at_most=5,
        unit=" MB",
    )


def measure() -> Iterator[str]:
    yield from whole_lessons()
    yield from growth()
    yield from sizes_sent()
