"""What the page's Python does not have: some things can be fetched when first asked for, and some never.

`Fetch` and `NotebookOnly` are not subclasses of `Exception`, so the code that checks an answer does not catch them.
"""

import sys
from pathlib import Path
from typing import Any

# Each module that the page does not have, and the library to name in the message.
LIBRARIES = {
    "sklearn": "scikit-learn",
    "scipy": "SciPy",
    "imblearn": "imbalanced-learn",
    "pandas": "pandas",
    "beyond_accuracy.auditing": "pandas",
    "beyond_accuracy.assessment": "ipywidgets",
    "matplotlib": "matplotlib",
    "helpers.plots": "matplotlib",
    "beyond_accuracy.plots": "matplotlib",
    "helpers.explorers": "ipywidgets",
    "beyond_accuracy.explorers": "ipywidgets",
    "ipywidgets": "ipywidgets",
}


class Fetch(BaseException):
    """Names "numpy" or a data file. Only JavaScript can fetch it, and will then run the answer again."""


class NotebookOnly(BaseException):
    """Names a library that the page cannot have."""


class _MissingModuleFinder:
    """Asked for a module once every other finder has failed."""

    @staticmethod
    def find_spec(name: str, path: Any = None, target: Any = None) -> None:
        if name == "numpy":
            raise Fetch(name)
        if name in LIBRARIES:
            raise NotebookOnly(LIBRARIES[name])


def install_hooks(data: Path) -> None:
    """From now on, raise `Fetch` or `NotebookOnly` when code imports a module or opens a data file that is missing."""

    def on_open(event: str, arguments: tuple[Any, ...]) -> None:
        if event != "open" or arguments[1] != "r":
            return
        file = Path(str(arguments[0]))
        # Until it has been fetched, a data file is there but empty.
        if file.parent == data and file.stat().st_size == 0:
            raise Fetch(file.name)

    sys.meta_path.append(_MissingModuleFinder)
    sys.addaudithook(on_open)
