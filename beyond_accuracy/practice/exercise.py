"""What every kind of exercise has.

An exercise is a solution, as source code, and a table of usual mistakes. The right answer is whatever
that source gives, so the solution shown and the answer accepted always agree.
"""

import math
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from beyond_accuracy.practice.feedback import Feedback
from beyond_accuracy.practice.values import is_untried

AS_PERCENTAGE = "You gave it as a percentage, which is fine here. In code it is usually a fraction of 1: 25% is 0.25."
AS_FRACTION = "That is the right value as a percentage. Give it as a fraction of 1: write 25% as 0.25."


@dataclass(kw_only=True)
class Exercise:
    """`solution` is source code that defines `name`. `setup` repeats what the lesson has defined by then."""

    name: str
    solution: str
    hint: str
    why: str
    mistakes: Mapping[str, str] = field(default_factory=dict)
    setup: str = ""

    @property
    def source(self) -> str:
        return textwrap.dedent(self.solution).strip()

    @cached_property
    def solved(self) -> dict[str, Any]:
        """Every name that exists once the setup and the solution have run."""
        names: dict[str, Any] = {"math": math}
        exec(f"{textwrap.dedent(self.setup)}\n{self.source}", names)
        return names

    def judge(self, answer: Any) -> Feedback:
        return self.not_tried() if is_untried(answer) else self.mark(answer)

    def mark(self, answer: Any) -> Feedback:
        """The verdict on an answer that has been filled in."""
        raise NotImplementedError

    def right(self, *remarks: str) -> Feedback:
        return Feedback("right", " ".join([self.why, *remarks]).strip())

    def not_tried(self) -> Feedback:
        return Feedback(
            "untried",
            f'Replace each `...` with your answer and run the cell again. For help, run `hint("{self.name}")` '
            f'or `solution("{self.name}")`.',
        )
