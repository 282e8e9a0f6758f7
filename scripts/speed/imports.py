"""What it costs to import the helpers."""

import os
import subprocess
import sys
from collections.abc import Iterator
from statistics import median

import beyond_accuracy
import helpers
from speed import row


def seconds(statement: str) -> float:
    """On a fresh interpreter, whose own start is not counted."""
    code = f"from time import perf_counter as now; start = now(); {statement}; print(now() - start)"
    # NumPy's bytecode was cached when it was installed, so ours must be allowed to be.
    variables = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    return float(subprocess.check_output([sys.executable, "-c", code], env=variables))


def measure() -> Iterator[str]:
    # A bare `import helpers` loads nothing, so ask for all that it holds.
    names = ", ".join(name for name in helpers.__all__ if name not in beyond_accuracy.__all__)
    rounds = [(seconds(f"from helpers import {names}"), seconds("import numpy")) for _ in range(21)]
    ours, numpy = map(median, zip(*rounds, strict=True))
    yield row("`import helpers` with all of its arithmetic and data, against `import numpy`", ours / numpy, at_most=1.5)
