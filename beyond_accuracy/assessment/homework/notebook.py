"""The source notebook and the marker's notes, from template.md.j2."""

import re
import textwrap
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined

from beyond_accuracy.assessment.homework.functions import FUNCTIONS
from beyond_accuracy.assessment.homework.marker import handout, on_rows
from beyond_accuracy.assessment.question import Question

TEMPLATE = Path(__file__).with_name("template.md.j2")
HEADER = re.compile(r"^%% (\w+) ([\w-]+)(?: (\d+))?\n", re.MULTILINE)
# Each kind of cell: its type, whether it carries marks, and whether the student writes in it.
KINDS = {
    "text": ("markdown", False, False),
    "given": ("code", False, False),
    "answer": ("code", False, True),
    "test": ("code", True, False),
    "memo": ("markdown", True, True),
}
# The student whose answers the source notebook holds.
EXAMPLE = "example"


def render(name: str, lessons: list[int], salt: str, asked: dict[str, list[Question]]) -> tuple[dict[str, Any], str]:
    environment = Environment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    template = environment.from_string(TEMPLATE.read_text("utf-8"))
    values = {
        "name": name,
        "lessons": lessons,
        "example": EXAMPLE,
        "answers": {part: each[handout.variant(salt, EXAMPLE, part, len(each))].answer for part, each in asked.items()},
        "functions": {lesson: _outline(function) for lesson, function in FUNCTIONS.items()},
        "size": handout.SIZE,
        "price_fp": on_rows.PRICE_FP,
        "price_fn": on_rows.PRICE_FN,
        "floor": on_rows.FLOOR,
    }
    # The opening states the total, which only the cells can tell.
    total = sum(int(marks or 0) for _, _, marks in HEADER.findall(template.render(values, total=0)))
    _, *pieces = HEADER.split(template.render(values, total=total))
    *cells, (_, _, _, notes) = (pieces[start : start + 4] for start in range(0, len(pieces), 4))
    metadata = {
        "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
    }
    return {"cells": [_cell(*cell) for cell in cells], "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}, notes


def _outline(function: dict[str, Any]) -> dict[str, str]:
    signature, body = textwrap.dedent(function["solution"]).strip().split("\n", 1)
    return {"name": function["name"], "signature": signature, "body": body}


def _cell(kind: str, name: str, marks: str | None, text: str) -> dict[str, Any]:
    cell_type, grade, solution = KINDS[kind]
    nbgrader = {"schema_version": 3, "grade_id": name, "grade": grade, "solution": solution, "locked": not solution}
    if marks:
        nbgrader["points"] = int(marks)
    source = text.strip().splitlines(keepends=True)
    cell = {"cell_type": cell_type, "id": name, "metadata": {"nbgrader": nbgrader}, "source": source}
    return cell | {"execution_count": None, "outputs": []} if cell_type == "code" else cell
