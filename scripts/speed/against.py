"""The same work in this checkout and at another commit, each from a copy of its own."""

import compileall
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from speed import duration
from speed.kernels import code_of, execute

SCRIPTS = Path(__file__).resolve().parent.parent
FOLDERS = ("helpers", "beyond_accuracy", "notebooks")
IMPORTS = {
    "Importing the arithmetic": "from helpers import ConfusionMatrix, ThresholdSweep, confidence_interval",
    "Importing all that a lesson uses": "from helpers import ConfusionMatrix, explorers, load_dataset, plots, practice",
    "Importing the loader and the audit": "from helpers import audit, load_predictions",
    "Importing and reading the card data": "from helpers import load_dataset; load_dataset('cards_weighted')",
}
TIMED = """from time import perf_counter, process_time
start, used = perf_counter(), process_time()
{}
print(perf_counter() - start, process_time() - used)"""

# Runs some work once, and returns its wall-clock time and its processor time, in seconds.
Timing = Callable[[], Sequence[float]]


def unpack(revision: str, folder: Path) -> tuple[Path, Path]:
    """This checkout as it stands, and the commit. Both get bytecode, as an installed copy has."""
    now = folder / "now"
    then = folder / "then"
    archive = subprocess.run(["git", "archive", "--prefix=then/", revision], cwd=SCRIPTS.parent, capture_output=True)
    if archive.returncode:
        sys.exit(f"git cannot unpack {revision}: {archive.stderr.decode().strip()}")
    subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
    for name in FOLDERS:
        shutil.copytree(SCRIPTS.parent / name, now / name, ignore=shutil.ignore_patterns("__pycache__"))
    compileall.compile_dir(folder, quiet=2)
    return now, then


def from_copy(root: Path, *steps: str) -> list[str]:
    """The steps, between one that puts the copy before the installed course and one that checks that it came first."""
    check = f"""for _name, _module in list(_sys.modules.items()):
    if _name.split(".")[0] in ("helpers", "beyond_accuracy", "exercises"):
        assert _module.__file__.startswith({f"{root}{os.sep}"!r}), _module"""
    return [f"import sys as _sys; _sys.path[:0] = {[str(root), str(SCRIPTS)]!r}", *steps, check]


def python(root: Path, code: str) -> list[str]:
    return [sys.executable, "-c", "\n".join(from_copy(root, code))]


def importing(root: Path, statement: str) -> list[float]:
    printed = subprocess.check_output(python(root, TIMED.format(statement)), cwd=root)
    return [float(number) for number in printed.split()]


@contextmanager
def worker(root: Path) -> Iterator[Callable[[str], list[float]]]:
    """A process that stays up, and times each task whose name it is sent."""
    command = python(root, "from speed.tasks import serve; serve()")
    with subprocess.Popen(
        command, cwd=root.parent, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:

        def ask(name: str) -> list[float]:
            assert process.stdin and process.stdout
            print(name, file=process.stdin, flush=True)
            answer = process.stdout.readline()
            if not answer:
                sys.exit(f"{name} failed in the copy called {root.name!r}.")
            return [float(number) for number in answer.split()]

        yield ask
        process.communicate()
    if process.returncode:
        sys.exit(f"The copy called {root.name!r} used another copy's code, so its times do not count.")


def run_all(root: Path, lesson: str) -> Sequence[float]:
    folder = root / "notebooks"
    return execute(*from_copy(root, *code_of(folder / lesson)), folder=folder)


def _minimum(timings: list[Sequence[float]]) -> tuple[float, float]:
    """The least wall-clock time and the least processor time. A timing may go on to give the memory used."""
    return min(timing[0] for timing in timings), min(timing[1] for timing in timings)


def compared(name: str, sides: Sequence[Timing], rounds: int) -> str:
    """Each side's minimum time, since other work on the machine can only add to one. They swap places each round."""
    taken: list[list[Sequence[float]]] = [[], []]
    for turn in range(rounds):
        for side in (turn % 2, 1 - turn % 2):
            taken[side].append(sides[side]())
    now, now_used = _minimum(taken[0])
    then, then_used = _minimum(taken[1])
    return f"| {name} | {duration(now)} | {duration(then)} | {now / then:.2f} | {now_used / then_used:.2f} |"


def table(revision: str, wanted: str) -> Iterator[str]:
    from speed.tasks import TASKS  # It loads IPython and every explorer, which the other parts have no use for.

    with tempfile.TemporaryDirectory() as folder, ExitStack() as workers:
        copies = unpack(revision, Path(folder).resolve())
        yield f"| What | Now | At `{revision}` | Now / then | In processor time |\n|:--|--:|--:|--:|--:|"
        askers = [workers.enter_context(worker(root)) for root in copies]
        work: dict[str, tuple[list[Timing], int]] = {}
        for name in TASKS:
            work[name] = [partial(ask, name) for ask in askers], 9
        for name, statement in IMPORTS.items():
            work[name] = [partial(importing, root, statement) for root in copies], 7
        for lesson in sorted((copies[0] / "notebooks").glob("[0-9][0-9]_*.ipynb")):
            if (copies[1] / "notebooks" / lesson.name).exists():
                work[f"Run All, lesson {int(lesson.name[:2])}"] = [partial(run_all, r, lesson.name) for r in copies], 2
        for name, (sides, rounds) in work.items():
            if wanted.casefold() in name.casefold():
                yield compared(name, sides, rounds)
