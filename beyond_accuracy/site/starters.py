"""An exercise is published only as its starter: its cell as it is before anyone has begun to answer."""

import ast
import re
from collections.abc import Collection, Mapping

from nbformat import NotebookNode

from beyond_accuracy.folder import BuildError
from beyond_accuracy.practice.feedback import KINDS

CHECK = re.compile(r'^check\("(\w+)", \1\)\s*\Z', re.MULTILINE)
FEEDBACK = tuple(KINDS[kind][0] for kind in ("right", "wrong", "note", "hint", "solution"))


def exercises(notebook: NotebookNode, lesson: str) -> list[tuple[str, NotebookNode]]:
    """Each exercise's name and cell."""
    found = []
    for cell in filter(is_exercise, notebook.cells):
        # Whoever answered it may have added lines below the check.
        call = re.search(r'\bcheck\("(\w+)"', cell.source)
        if call is None:
            first = cell.source.strip().partition("\n")[0]
            raise BuildError(f'The exercise of {lesson} that starts `{first}` must end with check("name", name).')
        found.append((call[1], cell))
    return found


def of(notebook: NotebookNode, lesson: str, recorded: Mapping[str, str], new: Collection[str] = ()) -> dict[str, str]:
    """Each exercise's starter, by name. A cell is taken for one only if it is blank, or its name is in `new`."""
    starters = {}
    for name, cell in exercises(notebook, lesson):
        if name in recorded and name not in new:
            starters[name] = recorded[name]
        elif name in new or _is_blank(name, cell.source):
            starters[name] = cell.source
        else:
            raise BuildError(
                f"The exercise {name} of {lesson} may hold an answer, or a part of one. Leave only `...` in place of "
                f"the answer. {how_to_record(name, lesson)}"
            )
    return starters


def how_to_record(name: str, lesson: str) -> str:
    return (
        "If learners should start from the cell as it is now, run\n"
        f"    python scripts/refresh_outputs.py notebooks/{lesson} --new-starter {name}"
    )


def refuse_feedback(notebook: NotebookNode, lesson: str) -> None:
    """After a run with the starters in place, a verdict, a hint or a solution means that a cell gives one away."""
    for cell in notebook.cells:
        texts = [output.get("data", {}).get("text/plain", "") for output in cell.get("outputs", [])]
        if any(text.startswith(FEEDBACK) for text in texts):
            names = [name for name, _ in exercises(notebook, lesson) if re.search(rf"\b{name}\b", cell.source)]
            about = f"the exercise {names[0]}" if names else "an exercise"
            raise BuildError(
                f"This cell of {lesson} answers {about}, or shows its hint or its solution. "
                f"Undo that, and save the lesson:\n{cell.source}"
            )


def is_exercise(cell: NotebookNode) -> bool:
    return "exercise" in cell.metadata.get("tags", [])


def _is_blank(name: str, source: str) -> bool:
    """Is it only `name = ...`, a tuple of `...`, or a function that returns one, and then the check?"""
    try:
        code = ast.unparse(ast.parse(CHECK.sub("", source)))
    except SyntaxError:
        return False
    blank = r"(\.\.\.|[(\[]\.\.\.(, \.\.\.)*[)\]])"
    commented_out = re.search(rf"#.*(\breturn\b|\b{name} *=)", source)
    return not commented_out and bool(re.fullmatch(rf"{name} = {blank}|def {name}\(.*:\n +(return )?{blank}", code))
