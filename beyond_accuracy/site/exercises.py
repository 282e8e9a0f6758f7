"""A lesson's exercises as its page shows them, and the files that the page's Python checks them with."""

import json
import runpy
from dataclasses import dataclass
from pathlib import Path

from beyond_accuracy.folder import BuildError
from beyond_accuracy.lessons import NOTEBOOKS
from beyond_accuracy.practice.choice import Choice
from beyond_accuracy.practice.exercise import Exercise
from beyond_accuracy.practice.feedback import Feedback
from beyond_accuracy.site import material
from beyond_accuracy.site.archive import contents, zipped
from beyond_accuracy.site.lesson_html import Lesson, markdown
from beyond_accuracy.site.starters import CHECK

# These need libraries that the page's Python does not have.
NOT_IN_PAGE = (
    "helpers/plots.py",
    "helpers/explorers.py",
    "beyond_accuracy/plots/",
    "beyond_accuracy/explorers/",
    "beyond_accuracy/auditing/",
)


@dataclass(frozen=True)
class Task:
    name: str
    starter: str
    hint: Feedback
    solution: Feedback
    # As HTML. It comments on the solution, so it comes after it.
    why: str
    # Every answer to a choice is known, so the workbook marks them all now and a click needs no Python.
    options: dict[str, Feedback]
    above: list[str]


def of(lesson: Lesson) -> dict[str, Task]:
    """By the id of the exercise's cell."""
    if not any(cell.is_exercise for cell in lesson.cells):
        return {}
    file = NOTEBOOKS / "exercises" / f"lesson{lesson.name[:2]}.py"
    known = runpy.run_path(str(file))["workbook"].exercises if file.is_file() else {}
    tasks: dict[str, Task] = {}
    for place, cell in enumerate(lesson.cells):
        if not cell.is_exercise:
            continue
        call = CHECK.search(cell.source)
        if call is None or call[1] not in known:
            raise BuildError(
                f'The exercise in the cell {cell.id} of {lesson.name} must end with check("name", name), '
                f"for a name that {file} has."
            )
        exercise, before = known[call[1]], lesson.cells[:place]
        options = _options(exercise, before[-1].prose if before else "")
        above = [each.source for each in before if each.source and not each.is_exercise]
        starter = cell.source[: call.start()].rstrip()
        hint, solution = Feedback("hint", exercise.hint), Feedback("solution", "", exercise.source)
        tasks[cell.id] = Task(exercise.name, starter, hint, solution, markdown(exercise.why), options, above)
    return tasks


def _options(exercise: Exercise, question: str) -> dict[str, Feedback]:
    """In the question's order. The workbook's has the right one first."""
    options = sorted(exercise.options) if isinstance(exercise, Choice) else []
    return {each: exercise.judge(each) for each in sorted(options, key=lambda each: question.find(f'"{each}"'))}


def python_files(tasks: dict[str, dict[str, Task]], beside: dict[str, Path]) -> dict[str, bytes]:
    """Zipped, data and all, since some hosts would send a .gz file already unpacked. `beside` is the lessons' files."""
    data = contents({name: file for name, file in material.data_sets().items() if file.suffix != ".md"})
    code = {name: file for name, file in material.code(*material.MODULES).items() if not name.startswith(NOT_IN_PAGE)}
    in_page = {f"in_page/{file.name}": file for file in sorted(Path(__file__).with_name("in_page").glob("*.py"))}
    course = contents(code | beside | in_page) | dict.fromkeys(data, b"")
    above = {lesson: {task.name: task.above for task in each.values()} for lesson, each in tasks.items()}
    course["above.json"] = json.dumps(above).encode()
    files = {f"python/{Path(name).name}.zip": zipped({name: file}) for name, file in data.items()}
    return files | {"python/course.zip": zipped(course)}
