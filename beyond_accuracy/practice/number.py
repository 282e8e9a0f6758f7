"""An exercise whose answer is a number."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from beyond_accuracy.practice.exercise import AS_FRACTION, AS_PERCENTAGE, Exercise
from beyond_accuracy.practice.feedback import Feedback
from beyond_accuracy.practice.values import agree, describe, in_quotes, numbers_in, rounded, same, scales_for


@dataclass(kw_only=True)
class Number(Exercise):
    """The answer is a number, or a few in order. Each mistake is an expression that gives the wrong value."""

    exact: bool = False
    allow_percent: bool = False
    # For work that is marked, where rounding along the way should not cost the answer.
    tolerance: float = 0

    @cached_property
    def _mistaken(self) -> list[tuple[list[float], str]]:
        """Worked out once, since a mistake may train a model."""
        return [(numbers_in(eval(code, self.solved)) or [], why) for code, why in self.mistakes.items()]

    def mark(self, answer: Any) -> Feedback:
        wanted, given = numbers_in(self.solved[self.name]), numbers_in(answer)
        assert wanted is not None
        if given is None or len(given) != len(wanted):
            return Feedback("wrong", in_quotes(answer) or _wrong_shape(answer, len(wanted)))
        if any(map(math.isnan, given)):
            return Feedback(
                "wrong", "That is `nan`, which means undefined, but here the answer is a number. Look for a 0/0."
            )
        known = [(wanted, ""), *self._mistaken]
        # The right answer, rounded to one decimal, can look like a mistake rounded to two.
        rough = given == [round(value, 1) for value in wanted]
        comparisons = [(same, known), (self._within, known)]
        if not self.exact:
            comparisons.append((rounded, known[:1] if rough else known))
        for scale in scales_for(wanted):
            for close, candidates in comparisons:
                for values, diagnosis in candidates:
                    if agree(given, values, scale, close):
                        return Feedback("wrong", diagnosis) if diagnosis else self._right_at(scale)
        if len(wanted) > 1:
            return Feedback("wrong", self._which_are_wrong(given, wanted))
        return Feedback("wrong", self._direction(given[0], wanted[0]))

    def _within(self, given: float, wanted: float) -> bool:
        # In floating point 0.506 - 0.5 is a little above 0.006, so allow for rounding error.
        error = 1e-12 * max(1, min(abs(given), abs(wanted)))
        return abs(given - wanted) <= self.tolerance + error

    def _right_at(self, scale: int) -> Feedback:
        if scale == 1:
            return self.right()
        return self.right(AS_PERCENTAGE) if self.allow_percent else Feedback("wrong", AS_FRACTION)

    def _which_are_wrong(self, given: list[float], wanted: list[float]) -> str:
        checks = (self._within, same if self.exact else rounded)
        off = [
            str(place)
            for place, (part, value) in enumerate(zip(given, wanted, strict=True), 1)
            if not any(agree(part, value, scale, close) for scale in scales_for(wanted) for close in checks)
        ]
        if not off:
            return "That mixes percentages with fractions. Give every number as a fraction of 1: write 25% as 0.25."
        return f'Counting from the left, look again at answer {" and ".join(off)}, or try `hint("{self.name}")`.'

    def _direction(self, given: float, wanted: float) -> str:
        if given > 1 and 100 in scales_for([wanted]):
            # It may be a percentage or a mistake in the arithmetic, and the two can point opposite ways.
            meant = ""
            if given <= 100:
                meant = f"If you meant {given:.6g}%, that is {self._distance(given / 100, wanted)} "
            return (
                f"{meant}As a fraction, the answer cannot be above 1. "
                "If that is a count, divide it by the total. If not, check the brackets: Python divides before it adds."
            )
        # A rare event's percentage can itself be below 1.
        reading = "Read as a fraction of 1, that" if self.allow_percent and 2 * wanted < given else "That"
        return f"{reading} is {self._distance(given, wanted)}"

    def _distance(self, given: float, wanted: float) -> str:
        measured = not self.exact and isinstance(self.solved[self.name], float)
        if measured and math.isclose(given, wanted, rel_tol=0.05, abs_tol=0.005):
            return "close. Check each number that you used, round only at the end, and keep three decimals."
        return f'too {"high" if given > wanted else "low"}. Try `hint("{self.name}")`.'


def _wrong_shape(answer: Any, count: int) -> str:
    need = "one number" if count == 1 else f"{count} numbers, separated by commas"
    parts = answer if isinstance(answer, tuple | list) else [answer]
    advice = ""
    if count == 1 and hasattr(answer, "mean"):
        advice = " Choose the one that is asked for, or take the `.mean()` if there is one for each fold."
    if any(isinstance(part, str) for part in parts):
        advice = " Numbers take no quotes."
    if isinstance(answer, tuple) and len(answer) > count:
        advice = " Give only those asked for. Python starts a new number at every comma, so write 1000 and 0.5."
    if hasattr(answer, "pvalue"):
        advice = " Take what you need from it, with `.pvalue` or `.proportion_ci(...)`."
    if hasattr(answer, "low") and hasattr(answer, "high"):
        part = (
            "its value, which is its `.estimate`"
            if count == 1
            else "its two ends, which are its `.low` and its `.high`"
        )
        advice = f" Give only {part}."
    return f"This needs {need}, and got {describe(answer)}.{advice}"
