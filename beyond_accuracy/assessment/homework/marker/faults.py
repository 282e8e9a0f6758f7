"""The lessons' checker of numbers, in words that suit a feedback page."""

import re
from typing import Any

from helpers.practice import Number

UNANSWERED = "There is no answer."


def fault_in_numbers(answer: Any, **key: Any) -> str:
    """What is wrong, or "" if nothing is. `key` holds arguments of `Number`, whose solution sets `answer`."""
    verdict = Number(name="answer", hint="", why="", **key).judge(answer)
    if verdict.kind != "wrong":
        return "" if verdict.kind == "right" else UNANSWERED
    if "hint(" not in verdict.message:
        return verdict.message
    # Homework has no `hint`, and an answer that no usual mistake explains may be someone else's.
    said = re.sub(r"(, or t| T)ry `hint\(.*?\)`", "", verdict.message).rstrip(".")
    return f"{said}. It does not follow from the numbers for your ID."
