"""Which of the bank's questions an exam asks."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from beyond_accuracy.assessment.question import Template


def spread(available: Sequence[Template], count: int, secret: str) -> list[Template]:
    """Takes one from each lesson in rounds, so that none gives a second before all have given a first."""
    random, by_lesson = Random(f"selection/{secret}"), defaultdict(list)
    for template in random.sample(available, len(available)):
        by_lesson[template.lesson].append(template)
    chosen: list[Template] = []
    while len(chosen) < count:
        lessons = sorted(lesson for lesson, left in by_lesson.items() if left)
        wanted, start = min(count - len(chosen), len(lessons)), random.randrange(len(lessons))
        # A last, short round steps through the course, and so does not bunch at one end of it.
        chosen += [by_lesson[lessons[(start + step * len(lessons)) // wanted]].pop() for step in range(wanted)]
    return chosen
