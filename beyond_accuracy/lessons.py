"""Where the lessons are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the lessons inside the package. In a checkout they lie beside it.
NOTEBOOKS = PACKAGE / "course" if (PACKAGE / "course").is_dir() else PACKAGE.parent / "notebooks"
LESSON_FILES = "[0-9][0-9]_*.ipynb"


def lessons() -> list[Path]:
    return sorted(NOTEBOOKS.glob(LESSON_FILES))
