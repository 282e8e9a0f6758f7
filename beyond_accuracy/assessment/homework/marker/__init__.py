"""What the homework's hidden tests call. Students must not receive this folder.

It is copied into the teacher's course, where it has to outlive the release that wrote it. So its modules import one
another relatively, and use nothing of `helpers` that docs/reference.md does not list.
"""

import json
import textwrap
from pathlib import Path
from typing import Any

from helpers.practice import Function

from . import handout, on_rows
from .faults import UNANSWERED, fault_in_numbers

HERE = Path(__file__).resolve().parent


class NoMarks(AssertionError):
    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback, which would put the marking code on the feedback page."""
        # That page does not wrap a long line, so keep to a traceback's own width.
        return textwrap.wrap(f"No marks. {self}", 75, break_on_hyphens=False)


def mark(part: str, names: dict[str, Any]) -> None:
    """Raise unless the notebook's `names` hold a right answer to `part`. nbgrader counts only an error as a failure."""
    if fault := fault_in(part, names, _owner()):
        raise NoMarks(fault)
    print("Right.")


def fault_in(part: str, names: dict[str, Any], owner: str | None) -> str:
    """What is wrong with an answer that `owner` handed in, or "" if nothing is. The source notebook has no owner."""
    if names.get(part, ...) is ...:
        return f"{UNANSWERED} The notebook had not set `{part}` by this point, when it was run from the top."
    if function := _read("keys.json")["functions"].get(part):
        verdict = Function(hint="", why="", **function).judge(names[part])
        if verdict.kind == "untried" or "NotImplementedError" in verdict.message:
            return UNANSWERED
        return "" if verdict.kind == "right" else verdict.message.strip()
    typed = handout.tidy(names.get("student_id"))
    fault = _fault_for(owner or typed, part, names)
    if not owner or not typed or typed == handout.tidy(owner):
        return fault
    mismatch = f"This notebook has the ID `{typed:.60}`, but it was handed in by `{owner}`."
    if not _fault_for(typed, part, names):
        return f"{mismatch} The answer is right for that other ID. If you only mistyped your ID, tell your teacher."
    return fault and f"{mismatch} Marks go by the numbers for `{owner}`, and the answer fits neither ID."


def _fault_for(student: str, part: str, names: dict[str, Any]) -> str:
    if keys := _read("keys.json")["questions"].get(part):
        key = keys[handout.variant(_read("handout.json")["salt"], student, part, len(keys))]
        return fault_in_numbers(names[part], **key)
    return on_rows.PARTS[part](on_rows.Work(student, names[part], names))


def _owner() -> str | None:
    """nbgrader runs a submission in autograded/STUDENT/NAME. Unlike the ID in the notebook, that is not copied."""
    place = Path.cwd().resolve()
    in_source = place.parent.parent == HERE.parents[2]
    return None if in_source else place.parent.name


def _read(file: str) -> dict[str, Any]:
    return json.loads((HERE / file).read_bytes())
