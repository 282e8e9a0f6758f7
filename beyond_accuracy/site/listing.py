"""How the front page lists a lesson, from "lesson" in its notebook's metadata."""

from dataclasses import dataclass, fields
from typing import Any

from beyond_accuracy.folder import BuildError

EXAMPLE = '"lesson": {"part": "The core course", "teaches": "One sentence.", "minutes": 25}'


@dataclass(frozen=True)
class Listing:
    part: str = ""
    teaches: str = ""
    minutes: int = 0


def read(given: Any, lesson: str) -> Listing:
    """Any of the fields may be left out."""
    if problem := _problem(given):
        raise BuildError(f'In the metadata of {lesson}, "lesson" {problem}. Write it like this:\n    {EXAMPLE}')
    return Listing(**given)


def _problem(given: Any) -> str:
    if not isinstance(given, dict):
        return "must be an object, in braces"
    for key, value in given.items():
        if key not in [field.name for field in fields(Listing)]:
            return f'has the unknown key "{key}"'
        if key == "minutes":
            if type(value) is not int or value < 1:
                return f'needs a whole number above 0 for "minutes", not {value!r}'
        elif not isinstance(value, str) or not value.strip():
            return f'needs some text for "{key}", not {value!r}'
    return ""
