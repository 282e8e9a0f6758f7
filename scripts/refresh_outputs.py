"""Run lessons on fresh kernels and save their outputs: python scripts/refresh_outputs.py [NOTEBOOK ...]"""

import argparse
import sys
from collections.abc import Collection
from pathlib import Path

import nbformat

# This checkout's lessons, even where another copy of the course is installed.
sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from beyond_accuracy.files import write_whole
from beyond_accuracy.folder import BuildError
from beyond_accuracy.lessons import NOTEBOOKS, lessons
from beyond_accuracy.site import clean_run, material, publishable


def run(notebook: nbformat.NotebookNode, folder: Path = NOTEBOOKS) -> None:
    """In the folder itself and with no limits on file access, as a learner would."""
    clean_run.execute(notebook, folder)


def refresh(path: Path, new_starters: Collection[str] = ()) -> None:
    notebook = publishable.refreshed(path, new_starters)
    write_whole(path, f"{nbformat.writes(notebook)}\n".encode(), replace=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="every lesson, if none is named")
    parser.add_argument(
        "--new-starter",
        action="append",
        default=[],
        metavar="EXERCISE",
        help="record this exercise's cell, as it is now, as what learners start from; may be repeated",
    )
    arguments = parser.parse_args()
    try:
        for path in arguments.notebooks or material.without_copies(lessons()):
            refresh(path, arguments.new_starter)
            print("refreshed", path.name)
    except BuildError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
