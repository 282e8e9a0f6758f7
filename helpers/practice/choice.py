"""An exercise whose answer is one of a few words."""

import re
from dataclasses import dataclass
from typing import Any

from helpers.practice.exercise import Exercise
from helpers.practice.feedback import Feedback
from helpers.practice.values import describe


@dataclass(kw_only=True)
class Choice(Exercise):
    """The answer is a word. `mistakes` has each of the other options, and why it is wrong."""

    def explain(self, error: Exception) -> Feedback:
        options = map(_letters, [self.solved[self.name], *self.mistakes])
        if isinstance(error, NameError) and _letters(error.name or "") in options:
            return Feedback("wrong", f'Python took `{error.name}` for a variable. Put it in quotes: `"{error.name}"`.')
        return super().explain(error)

    def fault(self, answer: Any) -> str:
        options = {self.solved[self.name]: "", **self.mistakes}
        for option, diagnosis in options.items():
            if isinstance(answer, str) and _letters(answer) == _letters(option):
                return diagnosis
        listed = ", ".join(f'`"{option}"`' for option in sorted(options))
        return f"Answer with one of {listed}, in quotes. This got {describe(answer)}."


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())
