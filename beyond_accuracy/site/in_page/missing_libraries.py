"""What the page's Python does not have: some things can be fetched when first asked for, and some never.

Neither signal is an `Exception`, so that both pass through the marking of a learner's function.
"""

import sys
from pathlib import Path
from typing import Any

LIBRARIES = {
    "sklearn": "scikit-learn",
    "scipy": "SciPy",
    "pandas": "pandas",
    "beyond_accuracy.auditing": "pandas",
    "beyond_accuracy.assessment": "ipywidgets",
    "matplotlib": "matplotlib",
    "helpers.plots": "matplotlib",
    "helpers.explorers": "ipywidgets",
    "ipywidgets": "ipywidgets",
}


class Fetch(BaseException):
    """Names "numpy" or a data file. Only JavaScript can fetch it, and will then run the answer again."""


class NotebookOnly(BaseException):
    """Names a library that the page cannot have."""


class _LastResort:
    """Asked for a module once every other finder has failed."""

    @staticmethod
    def find_spec(name: str, path: Any = None, target: Any = None) -> None:
        if name == "numpy":
            raise Fetch(name)
        if name in LIBRARIES:
            raise NotebookOnly(LIBRARIES[name])


def watch(data: Path) -> None:
    """From now on, raise one of the two signals at an import or at the opening of a data file that is not here."""

    def opening(event: str, arguments: tuple[Any, ...]) -> None:
        reading = event == "open" and arguments[1] == "r"
        # Until it has been fetched, a data file is there but empty.
        if reading and (file := Path(str(arguments[0]))).parent == data and not file.stat().st_size:
            raise Fetch(file.name)

    sys.meta_path.append(_LastResort)
    sys.addaudithook(opening)
