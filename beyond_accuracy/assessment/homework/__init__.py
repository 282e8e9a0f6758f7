"""Write an nbgrader assignment: functions to write, questions and data that differ for each student, and a memo.

DIR is an nbgrader course folder, new or your own. The assignment goes into source/NAME. Its keys, and notes on marking
the memo, go into marking/NAME, which `nbgrader autograde` needs and students must never receive.
"""

import argparse
import json
import re
from pathlib import Path
from typing import Any

from beyond_accuracy import folder
from beyond_accuracy.assessment.arguments import add_common, secret_for
from beyond_accuracy.assessment.homework import notebook, questions
from beyond_accuracy.assessment.homework.functions import FUNCTIONS
from beyond_accuracy.assessment.markup import question_html

MARKER = Path(__file__).with_name("marker")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_common(parser, range(1, 7))
    parser.add_argument(
        "--name", type=_name, default="classifiers", help="what nbgrader calls the assignment (default: %(default)s)"
    )


def run(arguments: argparse.Namespace) -> None:
    target, name = arguments.folder, arguments.name
    folder.check_writable(target)
    files = _files(name, arguments.lessons, secret_for("homework", arguments.seed))
    _keep_released_numbers(target, name, files)
    # A record for each name, so that a second homework leaves the first one's keys in place.
    folder.write(target, files, record=f".built-homework-{name}.json")
    print(
        f"Wrote the assignment {name} in {target}. In that folder, run:\n"
        f"  nbgrader generate_assignment {name}\n"
        f"Give students release/{name} and nothing else. marking/{name}/README.md says how to mark it."
    )


def _files(name: str, lessons: list[int], secret: str) -> dict[str, bytes]:
    asked = {f"answer_{lesson}": questions.variants(lesson, secret) for lesson in lessons}
    # Not the secret itself, from which a student could have the bank work out every key.
    salt = secret_for("rows", secret)
    handout = {
        "salt": salt,
        "questions": {part: [question_html(each) for each in variants] for part, variants in asked.items()},
    }
    keys = {
        "functions": {FUNCTIONS[lesson]["name"]: FUNCTIONS[lesson] for lesson in lessons},
        "questions": {part: [questions.key(each) for each in variants] for part, variants in asked.items()},
    }
    source, notes = notebook.render(name, lessons, salt, asked)
    code = {path.name: path.read_text("utf-8") for path in sorted(MARKER.glob("*.py"))}
    for_students = {"handout.py": code["handout.py"], "handout.json": _json(handout)}
    for_marking = code | for_students | {"keys.json": _json(keys)}
    texts = {f"source/{name}/homework.ipynb": _json(source), f"marking/{name}/README.md": notes}
    texts |= {f"source/{name}/{file}": text for file, text in for_students.items()}
    texts |= {f"marking/{name}/homework_marker/{file}": text for file, text in for_marking.items()}
    return {path: text.encode() for path, text in texts.items()}


def _keep_released_numbers(target: Path, name: str, files: dict[str, bytes]) -> None:
    """nbgrader marks with whatever is in source/, so new numbers would fail everyone who has the old ones."""
    released = target / "release" / name / "handout.json"
    if released.is_file() and released.read_bytes() != files[f"source/{name}/handout.json"]:
        raise folder.BuildError(
            f"Nothing was written. {released.parent} has other questions or numbers, and its keys would be lost. "
            "If no student has it yet, remove that folder. For a second assignment, give another --name."
        )


def _json(content: Any) -> str:
    return json.dumps(content, indent=1, ensure_ascii=False) + "\n"


def _name(text: str) -> str:
    # nbgrader reads a name as a pattern, and its exchange splits names at a plus sign.
    if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9_-]{0,59}", text):
        raise argparse.ArgumentTypeError(f"use up to 60 letters, digits, - and _, as in homework-1, not {text!r}")
    return text
