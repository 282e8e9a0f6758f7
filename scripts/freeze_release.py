"""Record what this commit offers, as tests/released/COMMIT.zip, so that later releases can be tested against it.

Also list the checksums of its lessons, so that a later release can tell which of them a learner has not touched.
"""

import argparse
import importlib
import inspect
import io
import json
import re
import subprocess
import sys
import zipfile
from pathlib import Path
from typing import Any

import nbformat

import helpers
from beyond_accuracy import assessment
from beyond_accuracy.files import write_whole
from beyond_accuracy.lessons import NOTEBOOKS, lessons
from beyond_accuracy.originals import RELEASED, checksum, course_files
from beyond_accuracy.site.starters import is_exercise
from helpers import explorers, plots, practice
from refresh_outputs import run

ROOT = NOTEBOOKS.parent


def examples() -> dict[str, Any]:
    """Everything that has public members: the modules, and one of each object that they hand out."""
    data = helpers.load_dataset("credit")
    sweep = helpers.ThresholdSweep(data.actual, data.scores)  # type: ignore[arg-type]
    exercise = practice.Number(name="one", solution="one = 1", hint="", why="")
    return {
        "helpers": helpers,
        "plots": plots,
        "explorers": explorers,
        "practice": practice,
        "assessment": assessment,
        "matrix": sweep.at(0.5),
        "sweep": sweep,
        "classes": helpers.MulticlassMatrix.from_labels(["a", "b", "c"], ["a", "b", "b"]),
        "calibration": helpers.Calibration([1, 0], [0.9, 0.2]),
        "interval": helpers.confidence_interval(sweep, "roc_auc"),
        "data": data,
        "report": helpers.audit(data),
        "workbook": practice.Workbook(),
        "exercise": exercise,
        "verdict": exercise.judge(1),
    }


def arguments(thing: Any) -> list[list[Any]]:
    """Each argument's name, its kind and its default, which is None where it has none."""
    found = inspect.signature(thing).parameters.values() if callable(thing) else []
    return [[each.name, each.kind.name, None if each.default is each.empty else repr(each.default)] for each in found]


def surface(reference: str) -> dict[str, list[list[Any]]]:
    """The arguments of every name that the reference gives."""
    words = set(re.findall(r"\w+", " ".join(re.findall(r"`+([^`]+)`+", reference))))
    return {
        f"{owner}.{name}": arguments(getattr(thing, name))
        for owner, thing in examples().items()
        for name in getattr(thing, "__all__", dir(thing))
        if name in words
    }


def solved(path: Path) -> nbformat.NotebookNode:
    """A lesson with each exercise's solution typed into its cell."""
    notebook = nbformat.read(path, as_version=4)
    cells = [cell for cell in notebook.cells if is_exercise(cell)]
    exercises = importlib.import_module(f"exercises.lesson{path.name[:2]}").workbook.exercises if cells else {}
    for cell, exercise in zip(cells, exercises.values(), strict=True):
        given = re.split(rf"^(?:def )?{exercise.name}\b", cell.source, flags=re.MULTILINE)[0]
        cell.source = f"{given}{exercise.source}\n{cell.source.splitlines()[-1]}"
    return notebook


def worked(path: Path) -> str:
    """A lesson as a learner saves it, answered and run. Its pictures are left out, for their size."""
    notebook = solved(path)
    run(notebook)
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop("image/png", None)
    return nbformat.writes(notebook)


def freeze() -> bytes:
    reference = (ROOT / "docs" / "reference.md").read_text("utf-8")
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("reference.md", reference)
        archive.writestr("surface.json", json.dumps(surface(reference), indent=1))
        for path in lessons():
            archive.writestr(f"course/{path.name}", worked(path))
        for path in [*NOTEBOOKS.rglob("*.csv"), *NOTEBOOKS.glob("exercises/*.py")]:
            archive.write(path, Path("course", path.relative_to(NOTEBOOKS)))
    return packed.getvalue()


def add_checksums() -> None:
    lines = RELEASED.read_text("utf-8").splitlines()
    lines += [f"{checksum(content)} {name}" for name, content in course_files().items()]
    write_whole(RELEASED, "".join(f"{line}\n" for line in dict.fromkeys(lines)).encode(), replace=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--checksums-only", action="store_true", help="for lessons that are handed out as a ZIP")
    checksums_only = parser.parse_args().checksums_only
    add_checksums()
    if not checksums_only:
        sys.path.append(str(NOTEBOOKS))
        commit = subprocess.check_output(["git", "rev-parse", "--short=7", "HEAD"], cwd=ROOT, text=True).strip()
        write_whole(ROOT / "tests" / "released" / f"{commit}.zip", freeze())
