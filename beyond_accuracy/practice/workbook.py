"""A lesson's `check`, `hint` and `solution`."""

import sys
from collections.abc import Callable
from typing import Any

from beyond_accuracy.practice.cell_checks import feedback_on_cell
from beyond_accuracy.practice.exercise import Exercise
from beyond_accuracy.practice.feedback import Feedback


def get_ipython() -> Any:
    """The running shell, or None. A shell has already imported IPython, so it need not be installed."""
    ipython = sys.modules.get("IPython")
    return ipython.get_ipython() if ipython else None


def display(feedback: Feedback) -> None:
    if get_ipython():
        import IPython.display

        IPython.display.display(feedback)
    else:
        print(feedback)


class Workbook:
    """One lesson's exercises. The lesson imports its three methods."""

    def __init__(self, *exercises: Exercise) -> None:
        self.exercises = {exercise.name: exercise for exercise in exercises}
        if len(self.exercises) < len(exercises):
            raise ValueError("Two exercises have the same name. Rename one of them.")
        self._checked: dict[str, Any] = {}
        if shell := get_ipython():
            shell.events.register("post_run_cell", self._after_cell)

    def check(self, name: str, answer: Any) -> None:
        """Say whether `answer` is right and, if it is not, what went wrong."""
        if isinstance(name, str):
            self._checked[name] = answer
        self._show(name, lambda exercise: exercise.judge(answer))

    def hint(self, name: str) -> None:
        """Show a hint."""
        self._show(name, lambda exercise: Feedback("hint", exercise.hint))

    def solution(self, name: str) -> None:
        """Show a worked answer, with its reasoning."""
        self._show(name, lambda exercise: Feedback("solution", f"{exercise.hint} {exercise.why}", exercise.source))

    def _show(self, name: str, respond: Callable[[Exercise], Feedback]) -> None:
        if isinstance(name, str) and name in self.exercises:
            display(respond(self.exercises[name]))
        else:
            names = ", ".join(f'`"{known}"`' for known in self.exercises)
            display(Feedback("wrong", f"Start with the exercise's name, in quotes. This lesson has {names}."))

    def _after_cell(self, result: Any) -> None:
        checked, self._checked = self._checked, {}
        if result is None:  # IPython passes nothing for a cell that was cancelled.
            return
        error = result.error_before_exec or result.error_in_exec
        for exercise in self.exercises.values():
            if feedback := feedback_on_cell(exercise, result.info.raw_cell, error, checked):
                display(feedback)
                return
