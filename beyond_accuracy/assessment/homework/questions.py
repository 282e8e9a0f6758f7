"""The homework's questions from the bank."""

from random import Random
from typing import Any

from beyond_accuracy.assessment import bank
from beyond_accuracy.assessment.chart import Chart
from beyond_accuracy.assessment.question import MOST_VARIANTS, Question


def variants(lesson: int, secret: str) -> list[Question]:
    """Every variant of one of the lesson's number questions."""
    usable = [template for template in bank.on([lesson]) if _fits(template.variants(secret, 1)[0])]
    return Random(f"{lesson}/{secret}").choice(usable).variants(secret, MOST_VARIANTS)


def key(question: Question) -> dict[str, Any]:
    """The arguments of the `Number` that marks it. The working stays out, since feedback gets passed around."""
    return {
        "solution": f"answer = {question.answer!r}",
        "mistakes": question.exercise.mistakes,
        "exact": not question.tolerance,
        "allow_percent": bool(question.tolerance),
    }


def _fits(question: Question) -> bool:
    # A choice could be guessed or copied, and a hundred charts would make a heavy handout.
    return not question.options and not isinstance(question.exhibit, Chart)
