"""Check one answer with the lesson's own workbook. worker.js calls `start` once, and then `check`."""

import dataclasses
import importlib
import json
import os
import re
import textwrap
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from beyond_accuracy.practice.feedback import Feedback

from . import missing_libraries
from .lazy_variables import LazyVariables
from .shell import Shell, Text

COURSE = Path(__file__).resolve().parent.parent
# Advice that only a notebook's reader could follow, and what the page says in its place.
REWORDED = {
    r"run the cell again\. For help, run .*": "press Check again. For help, press Hint or Solution.",
    r"If the name comes from the lesson, run .*": "If the starter code set it, Start again brings that back.",
    r"Pass the function itself, (`\w+`), with no brackets\.": r"\1 must be a function, so keep its `def` line.",
    r'([Tt])ry `hint\("\w+"\)`': r"\1ry the hint",
    r"start the cell with": "start your answer with",
    r"This cell never sets (`\w+`), so that verdict is on an earlier value\.": r"Your code never sets \1.",
}
# Called with True to start the time limit on an answer, and with False to stop it.
Clock = Callable[[bool], None]


@cache
def start() -> Shell:
    os.chdir(COURSE)
    missing_libraries.install_hooks(COURSE / "helpers" / "data")
    return Shell()


def check(job: str, clock: Clock) -> str:
    """JSON in and out. `clock` is called when the learner's code starts and stops, so that only that is timed."""
    try:
        return json.dumps(_verdict(clock=clock, **json.loads(job)))
    except missing_libraries.Fetch as wanted:
        return json.dumps({"fetch": str(wanted)})
    except missing_libraries.NotebookOnly as library:
        return json.dumps({"notebookOnly": str(library)})
    finally:
        clock(False)


def _verdict(lesson: str, name: str, answer: str, earlier: list[str], clock: Clock) -> dict[str, Any]:
    workbook = importlib.import_module(f"exercises.lesson{lesson[:2]}").workbook
    predefined = {
        "__name__": "__main__",
        "display": start().display,
        "input": _no_input,
        "check": workbook.check,
        "hint": workbook.hint,
        "solution": workbook.solution,
    }
    from_lesson = _lesson_variables(lesson, name)
    from_earlier_answers = LazyVariables(
        [textwrap.dedent(each) for each in earlier],
        new_namespace=lambda: _Namespace(predefined, from_lesson, LazyVariables([]), clock),
    )
    namespace = _Namespace(predefined, from_lesson, from_earlier_answers, clock)

    source = textwrap.dedent(answer).rstrip()
    # The Check button replaces the last line of the notebook's cell, unless the learner has pasted that line too.
    has_check = re.search(rf"""^check\(\s*["']{name}["']""", source, re.MULTILINE)
    last_line = "" if has_check else f'check("{name}", {name})'
    clock(True)
    shown = start().run(source, last_line, namespace)
    right = workbook.exercises[name].right().message
    return {
        "html": "".join(map(_html, shown)),
        "right": any(isinstance(each, Feedback) and each.kind == "right" and right in each.message for each in shown),
    }


def _no_input(prompt: str = "") -> str:
    raise RuntimeError("input does not work in this page, so write the value into your answer")


@cache
def _lesson_variables(lesson: str, exercise: str) -> LazyVariables:
    cells_above = json.loads((COURSE / "above.json").read_bytes())
    return LazyVariables(cells_above[lesson][exercise])


class _Namespace(dict[str, Any]):
    """An answer's globals. A name that it has not set is looked up in the lesson, and then in the earlier answers."""

    def __init__(self, predefined: dict[str, Any], lesson: LazyVariables, earlier: LazyVariables, clock: Clock) -> None:
        super().__init__(predefined)
        self._lesson = lesson
        self._earlier = earlier
        self._clock = clock

    def __missing__(self, name: str) -> Any:
        if name in self._lesson.names:
            # The time that the lesson's code takes does not count towards the answer's limit.
            self._clock(False)
            try:
                self[name] = self._lesson.value(name)
            finally:
                self._clock(True)
        elif name in self._earlier.names:
            self[name] = self._earlier.value(name)
        else:
            raise KeyError(name)
        return self[name]


def _html(thing: Any) -> str:
    if isinstance(thing, Feedback):
        for words, instead in REWORDED.items():
            thing = dataclasses.replace(thing, message=re.sub(words, instead, thing.message))
        return thing._repr_html_()
    if isinstance(thing, Text):
        return thing.html
    return Text(repr(thing)).html
