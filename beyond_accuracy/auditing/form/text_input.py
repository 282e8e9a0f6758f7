"""What people type or paste into the form's boxes: numbers and paths."""

import math
import os
from collections.abc import Mapping
from pathlib import Path

from beyond_accuracy.auditing.loading.number_formats import number
from beyond_accuracy.auditing.needs_choice import NeedsChoice
from beyond_accuracy.auditing.options import option

COSTS = ("fp", "fn")
MINIMUMS = ("min_precision", "min_recall")
EXAMPLES = {"threshold": "0.5", "fp": "1", "fn": "5", "min_precision": "0.8", "min_recall": "90%"}
QUOTES = ('""', "''", "“”", "‘’")  # noqa: RUF001


def read_numbers(boxes: Mapping[str, str]) -> dict[str, float]:
    """The number in each box that is not empty.

    >>> read_numbers({"threshold": " 0,25", "min_precision": "", "min_recall": "90%"})
    {'threshold': 0.25, 'min_recall': 0.9}
    """
    given = {name: _read_number(name, text.strip()) for name, text in boxes.items() if text.strip()}
    for cost, other in [("fp", "fn"), ("fn", "fp")]:
        if cost in given and other not in given:
            cause = f"Now fill in {option(other)}, or empty {option(cost)}. Give both costs or neither."
            raise NeedsChoice(cause, **{other: [EXAMPLES[other]]})
    return given


def _read_number(name: str, text: str) -> float:
    holds = f"{option(name)} holds “{text}”"
    readings = sorted(value for value in {number(text, "."), number(text, ",")} if math.isfinite(value))
    if not readings:
        raise ValueError(f"{holds}, which is not a number. Type one such as {EXAMPLES[name]}, or empty the box.")
    if name in MINIMUMS:
        readings = [value for value in readings if 0 <= value <= 1]
        if not readings:
            raise ValueError(f"{holds}, but it must lie between 0 and 1. Type it as in 0.9 or 90%.")
    if name in COSTS and readings[0] < 0:
        raise ValueError(f"{holds}, but a cost must be 0 or more.")
    if len(readings) > 1:
        small, large = sorted(readings, key=abs)
        raise ValueError(f"{holds}, which can be read in two ways. Type {large:g} or {small:.4f}.")
    value = readings[0]
    return int(value) if value.is_integer() and abs(value) < 1e15 else value


def unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1].strip() if len(text) > 2 and text[0] + text[-1] in QUOTES else text


def locate(text: str) -> str:
    """A path that works from the notebook's folder: as typed if it can be, and else in full.

    JupyterLab's Copy Path starts at the server's root, which is the notebook's folder or one above it.
    """
    path = os.path.expanduser(unquoted(text))
    if os.path.isfile(path):
        return os.path.abspath(path) if os.pardir in Path(path).parts else path
    for folder in Path.cwd().parents:
        if os.path.isfile(folder / path):
            return str(folder / path)
    return path
