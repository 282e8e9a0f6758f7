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
    exercise = question.exercise
    return {name: getattr(exercise, name) for name in ("solution", "mistakes", "exact", "tolerance", "allow_percent")}


def _fits(question: Question) -> bool:
    # A choice could be guessed or copied, and a hundred charts would make a heavy handout.
    return not question.options and not isinstance(question.exhibit, Chart)
