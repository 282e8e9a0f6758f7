"""An exercise whose answer is a function."""

import contextlib
import copy
import inspect
import io
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from helpers.practice.errors import in_plain_words
from helpers.practice.exercise import PERCENTAGE, Exercise
from helpers.practice.feedback import Feedback
from helpers.practice.values import describe, is_undefined, is_untried, numbers_in, rounded


@dataclass(kw_only=True)
class Function(Exercise):
    """The answer is a function, tried on `cases`. Each mistake is an expression in its arguments."""

    cases: Sequence[tuple[Any, ...]]

    def judge(self, answer: Any) -> Feedback:
        if callable(answer) and is_untried(_run(answer, self.cases[0]).value):
            return self.not_tried()
        return super().judge(answer)

    def fault(self, answer: Any) -> str:
        reference = self.solved[self.name]
        parameters = list(inspect.signature(reference).parameters)
        if not callable(answer):
            return f"Pass the function itself, `{self.name}`, with no brackets. This got {describe(answer)}."
        if not _accepts(answer, len(parameters)):
            return f"Keep the first line as it was given: `def {self.name}({', '.join(parameters)}):`."
        trials = [(case, reference(*case), _run(answer, case)) for case in self.cases]
        ordinary = [trial for trial in trials if not is_undefined(trial[1])]
        # The formula comes first, and what to do about 0/0 second.
        failed = [trial for trial in ordinary + trials if not trial[2].gives(trial[1])]
        if not failed:
            return ""
        case, expected, result = failed[0]
        call = f"`{self.name}({', '.join(f'{name}={value!r}' for name, value in zip(parameters, case, strict=True))})`"
        if is_undefined(expected) and (isinstance(result.error, ZeroDivisionError) or result.gives(0)):
            did = "divides by zero" if result.error else "returns 0, which would pass for a real result"
            return f'The formula is right, but {call} {did}. 0/0 is undefined: return `float("nan")` there.'

        # A wrong formula is recognised by the cases on which it runs at all.
        ran = [(case, result) for case, _, result in ordinary if not result.error]
        formula_is_wrong = any(not result.error and not result.gives(right) for _, right, result in ordinary)
        percentage = (f"100 * {self.name}({', '.join(parameters)})", PERCENTAGE)
        for code, diagnosis in [*self.mistakes.items(), percentage]:
            mistake = eval(f"lambda {', '.join(parameters)}: {code}", self.solved)
            pairs = [(result, wrong.value) for case, result in ran if not (wrong := _run(mistake, case)).error]
            if formula_is_wrong and len(pairs) > 1 and all(result.gives(value) for result, value in pairs):
                return diagnosis
        if result.error:
            return f"{call} stopped with an error: {in_plain_words(result.error)}"
        if result.value is None and result.printed:
            return "Your function prints its answer. Use `return` in place of `print`, so that it hands it back."
        if result.value is None and not is_undefined(expected):
            return f"{call} returned nothing. Every path through the function needs a `return`."
        close = (
            isinstance(result.value, float)
            and isinstance(expected, float)
            and math.isclose(result.value, expected, rel_tol=0.001)
        )
        advice = " Do not round along the way." * close
        return f"{call} returned {describe(result.value)}, but should return {describe(expected)}.{advice}"


@dataclass
class _Result:
    value: Any = None
    error: BaseException | None = None
    printed: bool = False

    def gives(self, expected: Any) -> bool:
        given, wanted = numbers_in(self.value), numbers_in(expected)
        if self.error or given is None or wanted is None:
            return False
        return len(given) == len(wanted) and all(map(rounded, given, wanted))


def _run(function: Callable[..., Any], case: tuple[Any, ...]) -> _Result:
    output = io.StringIO()
    try:
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(io.StringIO()):
            # A copy, since a learner's function may sort or empty the lists that it is given.
            return _Result(function(*copy.deepcopy(case)), printed=bool(output.getvalue()))
    except (Exception, SystemExit) as error:
        return _Result(error=error)


def _accepts(function: Callable[..., Any], count: int) -> bool:
    try:
        inspect.signature(function).bind(*range(count))
    except (TypeError, ValueError):
        return False
    return True
