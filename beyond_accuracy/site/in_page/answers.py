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
from .names import Above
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
Clock = Callable[[bool], None]


@cache
def start() -> Shell:
    os.chdir(COURSE)
    missing_libraries.watch(COURSE / "helpers" / "data")
    return Shell()


def check(job: str, clock: Clock) -> str:
    """JSON in and out. `clock` hears when the learner's own code starts and stops, so that only that is timed."""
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
    given: dict[str, Any] = {"__name__": "__main__", "display": start().display, "input": _no_input}
    given |= {"check": workbook.check, "hint": workbook.hint, "solution": workbook.solution}
    above = _above(lesson, name)
    answered = Above(map(textwrap.dedent, earlier), lambda: _Names(given, above, Above([]), clock))
    source = textwrap.dedent(answer).rstrip()
    # The button stands for the notebook's last line, unless that has been pasted in as well.
    pasted = re.search(rf"""^check\(\s*["']{name}["']""", source, re.MULTILINE)
    clock(True)
    shown = start().run(source, "" if pasted else f'check("{name}", {name})', _Names(given, above, answered, clock))
    right = workbook.exercises[name].right().message
    return {
        "html": "".join(map(_html, shown)),
        "right": any(isinstance(each, Feedback) and each.kind == "right" and right in each.message for each in shown),
    }


def _no_input(prompt: str = "") -> str:
    raise RuntimeError("input does not work in this page, so write the value into your answer")


@cache
def _above(lesson: str, name: str) -> Above:
    return Above(json.loads((COURSE / "above.json").read_bytes())[lesson][name])


class _Names(dict[str, Any]):
    """An answer's own names, then the lesson's, then those of the answers above it."""

    def __init__(self, given: dict[str, Any], lesson: Above, earlier: Above, clock: Clock) -> None:
        super().__init__(given)
        self._lesson, self._earlier, self._clock = lesson, earlier, clock

    def __missing__(self, name: str) -> Any:
        if name in self._lesson.names:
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
    return (thing if isinstance(thing, Text) else Text(repr(thing))).html
