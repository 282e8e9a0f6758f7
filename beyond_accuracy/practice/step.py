"""A step of a project: an exercise that has many right answers, and builds on the learner's earlier ones."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from beyond_accuracy.practice.exercise import Exercise
from beyond_accuracy.practice.feedback import Feedback
from beyond_accuracy.practice.python_errors import in_plain_words


class NotYet(Exception):
    """What a review raises, with the message for the learner."""

    def __init__(self, message: str) -> None:
        super().__init__(message)


@dataclass(kw_only=True)
class Step(Exercise):
    """`review` takes the answer, and then what the review of each step in `after` returned."""

    review: Callable[..., Any]
    after: Sequence["Step"] = ()

    def __post_init__(self) -> None:
        self._passed = False
        self._outcome: Any = None
        self._later: list[Step] = []
        for step in self.after:
            step._later.append(self)

    def judge(self, answer: Any) -> Feedback:
        self._forget()
        return super().judge(answer)

    def mark(self, answer: Any) -> Feedback:
        if missing := self._first_missing():
            return Feedback(
                "wrong",
                f"This builds on `{missing.name}`, so get that right first. If it was right before, something above it "
                "has been run since, so run its cell again.",
            )
        try:
            # A review runs the learner's models again, and they have already seen those models' warnings.
            with warnings.catch_warnings(action="ignore"):
                self._outcome = self.review(answer, *(step._outcome for step in self.after))
        except NotYet as mistake:
            return Feedback("wrong", str(mistake))
        except Exception as error:
            return Feedback("wrong", f"The check tried your answer, and got an error: {in_plain_words(error)}")
        self._passed = True
        return self.right()

    def _first_missing(self) -> "Step | None":
        return next((step._first_missing() or step for step in self.after if not step._passed), None)

    def _forget(self) -> None:
        """The later verdicts were about the old answer."""
        self._passed, self._outcome = False, None
        for step in self._later:
            step._forget()
