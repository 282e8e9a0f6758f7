"""The questions, in the order of their lessons. docs/adding_a_lesson.md says how to add one."""

from collections.abc import Container

from beyond_accuracy.assessment.bank import matrix
from beyond_accuracy.assessment.question import Template

BANK = [template for part in (matrix,) for template in part.TEMPLATES]
LESSONS = range(1, 17)


def on(lessons: Container[int]) -> list[Template]:
    return [template for template in BANK if template.lesson in lessons]
