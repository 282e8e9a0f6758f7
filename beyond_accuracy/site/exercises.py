"""A lesson's exercises as its page shows them, and the files that the page's Python checks them with."""

import html
import json
import runpy
import textwrap
from dataclasses import dataclass
from pathlib import Path

from beyond_accuracy.folder import BuildError
from beyond_accuracy.lessons import NOTEBOOKS
from beyond_accuracy.practice.choice import Choice
from beyond_accuracy.practice.exercise import Exercise
from beyond_accuracy.practice.feedback import Feedback
from beyond_accuracy.site import material
from beyond_accuracy.site.archive import contents, zipped
from beyond_accuracy.site.in_page.missing_libraries import LIBRARIES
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
    # The source of the code cells above it, whose variables an answer may use.
    above: list[str]
    # The libraries that it needs and the page lacks. With any, it is shown but not checked.
    missing: list[str]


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
        exercise = known[call[1]]
        before = lesson.cells[:place]
        question = before[-1].prose if before else ""
        tasks[cell.id] = Task(
            name=exercise.name,
            starter=cell.source[: call.start()].rstrip(),
            hint=Feedback("hint", exercise.hint),
            solution=Feedback("solution", "", exercise.source),
            why=markdown(exercise.why),
            options=_options(exercise, question),
            above=[each.source for each in before if each.source and not each.is_exercise],
            missing=missing_libraries(exercise),
        )
    return tasks


def missing_libraries(exercise: Exercise) -> list[str]:
    """The libraries that its setup or its solution imports, and that the page's Python does not have."""
    if isinstance(exercise, Choice):  # The build marks its options.
        return []
    names = material.imported(f"{textwrap.dedent(exercise.setup)}\n{exercise.source}")
    needed = [LIBRARIES[module] for name in names for module in LIBRARIES if f"{name}.".startswith(f"{module}.")]
    return list(dict.fromkeys(needed))


def _options(exercise: Exercise, question: str) -> dict[str, Feedback]:
    """In the question's order. The workbook's has the right one first."""
    if not isinstance(exercise, Choice):
        return {}
    options = sorted(exercise.options, key=lambda option: (html.unescape(question).find(f'"{option}"'), option))
    return {option: exercise.judge(option) for option in options}


def python_files(tasks: dict[str, dict[str, Task]], beside: dict[str, Path]) -> dict[str, bytes]:
    """course.zip, and an archive for each data file. `beside` is the files that the lessons find in their folder."""
    data = contents({name: file for name, file in material.data_sets().items() if file.suffix != ".md"})
    code = {name: file for name, file in material.code(*material.MODULES).items() if not name.startswith(NOT_IN_PAGE)}
    in_page = {f"in_page/{file.name}": file for file in sorted(Path(__file__).with_name("in_page").glob("*.py"))}
    course = contents(code | beside | in_page)
    # Empty placeholders. in_page/missing_libraries.py has the real file fetched when an answer opens one.
    course |= dict.fromkeys(data, b"")
    above = {lesson: {task.name: task.above for task in each.values()} for lesson, each in tasks.items()}
    course["above.json"] = json.dumps(above).encode()
    # Even a .gz file is zipped, since some hosts would send it already unpacked.
    files = {f"python/{Path(name).name}.zip": zipped({name: file}) for name, file in data.items()}
    return files | {"python/course.zip": zipped(course)}
