"""An exercise whose answer is a function."""

import inspect
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from beyond_accuracy.practice.calls import Call, accepts, calls_round, divides_part_of_a_sum, returns_inside_a_loop, run
from beyond_accuracy.practice.exercise import AS_FRACTION, AS_PERCENTAGE, Exercise
from beyond_accuracy.practice.feedback import Feedback
from beyond_accuracy.practice.python_errors import in_plain_words
from beyond_accuracy.practice.values import (
    agree,
    describe,
    in_quotes,
    is_undefined,
    is_untried,
    numbers_in,
    rounded_to,
    same,
    scales_for,
)

ROUNDS = "Your function rounds its answer. It is better to return every digit, and to round only when you print."
RETURNS_EARLY = (
    "Your `return` is inside the loop, so the function stops there and never sees the rest of the list. "
    "Keep a running total or a list in the loop, and `return` after it, lined up with the `for` or `while`."
)
BRACKETS = (
    "Python divides before it adds or subtracts, so put brackets around each sum in the numerator or the denominator."
)


@dataclass(kw_only=True)
class Function(Exercise):
    """The answer is a function, tried on `cases`. Each mistake is an expression in its arguments."""

    cases: Sequence[tuple[Any, ...]]
    allow_percent: bool = False

    @cached_property
    def _parameters(self) -> list[str]:
        return list(inspect.signature(self._right).parameters)

    @property
    def _right(self) -> Callable[..., Any]:
        return self.solved[self.name]

    @cached_property
    def _mistaken(self) -> list[tuple[Callable[..., Any], str]]:
        start = f"lambda {', '.join(self._parameters)}:"
        return [(eval(f"{start} {code}", self.solved), why) for code, why in self.mistakes.items()]

    @cached_property
    def _scales(self) -> tuple[int, ...]:
        return scales_for([number for case in self.cases for number in numbers_in(self._right(*case)) or []])

    def mark(self, answer: Any) -> Feedback:
        if not callable(answer):
            message = f"Pass the function itself, `{self.name}`, with no brackets. This got {describe(answer)}."
            return Feedback("wrong", message)
        # The formula comes first, and what to do about 0/0 second.
        calls = [run(answer, case) for case in sorted(self.cases, key=lambda case: is_undefined(self._right(*case)))]
        if is_untried(calls[0].value):
            return self.not_tried()
        if not accepts(answer, len(self._parameters)):
            message = f"Keep the first line as it was given: `def {self.name}({', '.join(self._parameters)}):`."
            return Feedback("wrong", message)
        for scale in self._scales if self.allow_percent else (1,):
            if not self._failures(calls, scale):
                remarks = []
                if scale == 100:
                    remarks.append(AS_PERCENTAGE)
                if self._rounds(calls, scale):
                    remarks.append(ROUNDS)
                return self.right(*remarks)
        return Feedback("wrong", self._diagnosis(answer, calls))

    def _failures(self, calls: list[Call], scale: int) -> list[Call]:
        return [call for call in calls if not agree(call.value, self._right(*call.case), scale)]

    def _rounds(self, calls: list[Call], scale: int) -> bool:
        pairs = [(call.value, self._right(*call.case)) for call in calls]
        # Where every right answer happens to be whole, `round` shows only in the type that it returns.
        whole = all(isinstance(given, int) and isinstance(wanted, float) for given, wanted in pairs)
        return whole or not all(agree(given, wanted, scale, same) for given, wanted in pairs)

    def _diagnosis(self, answer: Callable[..., Any], calls: list[Call]) -> str:
        failures = min((self._failures(calls, scale) for scale in self._scales), key=len)
        # A `return` that comes too early often divides by a count that is still 0.
        reached_return = any(not call.error or isinstance(call.error, ZeroDivisionError) for call in failures)
        if reached_return and returns_inside_a_loop(answer):
            return RETURNS_EARLY
        # A formula is recognised by the cases on which it runs at all.
        ran = [call for call in calls if not call.error and not is_undefined(self._right(*call.case))]
        for scale in self._scales:
            for formula, diagnosis in [(self._right, ""), *self._mistaken]:
                if _follows(ran, formula, scale, calls_round(answer)):
                    return diagnosis or self._despite_the_formula(calls, ran, scale)
        if not failures:
            return AS_FRACTION
        numbers = [number for call in ran for number in numbers_in(call.value) or []]
        out_of_range = 100 in self._scales and any(number < 0 or number > 1 for number in numbers)
        if out_of_range and divides_part_of_a_sum(answer):
            return f"{self._mismatch(failures[0])} {BRACKETS}"
        if self._nearly(failures[0], answer):
            return f"{self._mismatch(failures[0])} Do not round the intermediate values."
        return self._mismatch(failures[0])

    def _despite_the_formula(self, calls: list[Call], ran: list[Call], scale: int) -> str:
        """Why a function with the right formula still fails."""
        if scale == 100 and not self.allow_percent:
            return AS_FRACTION
        call = self._failures(calls, scale)[0]
        code, expected = self._as_code(call), self._right(*call.case)
        divides_by_zero = isinstance(call.error, ZeroDivisionError)
        if is_undefined(expected):
            if not divides_by_zero and not agree(call.value, 0):
                return self._mismatch(call)
            did = "divides by zero" if call.error else "returns 0, which looks like a real result"
            return f'The formula is right, but {code} {did}. 0/0 is undefined: return `float("nan")` there.'
        if divides_by_zero:
            # A listed mistake may be another route to the right answer, which breaks down on this case.
            routes = (
                why
                for route, why in self._mistaken
                if isinstance(run(route, call.case).error, ZeroDivisionError)
                and _follows(ran, route, scale, rounds=True)
            )
            return next(routes, f"{code} divides by zero, but should return {describe(expected)}. {self.hint}")
        if call.error:
            return self._mismatch(call)
        return (
            f"Your function rounds too much: {code} returned {describe(call.value)}. Remove the rounding, and "
            "return every digit."
        )

    def _mismatch(self, call: Call) -> str:
        code, expected = self._as_code(call), self._right(*call.case)
        if call.error:
            return f"{code} stopped with an error: {in_plain_words(call.error)}"
        if call.value is None and call.printed:
            return (
                "Your function prints its answer. Use `return` instead of `print`, so that other code can use the "
                "answer."
            )
        if call.value is None and not is_undefined(expected):
            return f"{code} returned nothing. Every path through the function needs a `return`."
        if in_quotes(call.value):
            return f"{code} returned {describe(call.value)}. Return the number itself, with no quotes or formatting."
        return f"{code} returned {describe(call.value)}, but should return {describe(expected)}."

    def _nearly(self, call: Call, answer: Callable[..., Any]) -> bool:
        given, wanted = call.value, self._right(*call.case)
        if not isinstance(given, float) or not isinstance(wanted, float):
            return False
        return math.isclose(given, wanted, rel_tol=0.001, abs_tol=0.05 if calls_round(answer) else 0)

    def _as_code(self, call: Call) -> str:
        arguments = (f"{name}={value!r}" for name, value in zip(self._parameters, call.case, strict=True))
        return f"`{self.name}({', '.join(arguments)})`"


def _follows(calls: list[Call], formula: Callable[..., Any], scale: int, rounds: bool) -> bool:
    """Whether the calls gave what `formula` gives, however roughly rounded."""
    pairs = [(call.value, other.value) for call in calls if not (other := run(formula, call.case)).error]
    # Nothing but 0s and 1s would look like any proportion rounded to a whole number, so that needs a code to `round`.
    decimals = range(0 if rounds else 1, 7)
    return len(pairs) > 1 and (
        all(agree(given, wanted, scale) for given, wanted in pairs)
        or any(all(rounded_to(places, given, wanted, scale) for given, wanted in pairs) for places in decimals)
    )
