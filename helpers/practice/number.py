"""An exercise whose answer is a number."""

import math
from dataclasses import dataclass
from typing import Any

from helpers.practice.exercise import PERCENTAGE, Exercise
from helpers.practice.values import describe, numbers_in, rounded, same


@dataclass(kw_only=True)
class Number(Exercise):
    """The answer is a number, or a few in order. Each mistake is an expression that gives the wrong value."""

    exact: bool = False

    def fault(self, answer: Any) -> str:
        expected = self.solved[self.name]
        wanted, given = numbers_in(expected), numbers_in(answer)
        assert wanted is not None
        if given is None or len(given) != len(wanted):
            need = "one number" if len(wanted) == 1 else f"{len(wanted)} numbers, separated by commas"
            advice = " Numbers take no quotes." * isinstance(answer, str)
            if isinstance(answer, tuple) and len(answer) > len(wanted):
                advice = " Python starts a new number at every comma, so write a thousand as 1000 and a half as 0.5."
            return f"This needs {need}, and got {describe(answer)}.{advice}"
        if any(map(math.isnan, given)):
            return "That is `nan`, which means undefined, but here the answer is a number. Look for a 0/0."
        known = [(wanted, "")]
        known += [(numbers_in(eval(code, self.solved)) or [], why) for code, why in self.mistakes.items()]
        for agrees in (same,) if self.exact else (same, rounded):
            for values, diagnosis in known:
                if len(values) == len(given) and all(map(agrees, given, values)):
                    return diagnosis
        if all(
            0 < value < 1 and rounded(round(part / 100, 12), value) for part, value in zip(given, wanted, strict=True)
        ):
            return PERCENTAGE
        if len(wanted) > 1:
            off = [str(place) for place, right in enumerate(map(rounded, given, wanted), 1) if not right]
            return f'Counting from the left, look again at answer {" and ".join(off)}, or try `hint("{self.name}")`.'
        if (
            not self.exact
            and isinstance(expected, float)
            and math.isclose(given[0], wanted[0], rel_tol=0.05, abs_tol=0.005)
        ):
            return "That is close. Check each number that went in, round only at the end, and keep three decimals."
        return f'That is too {"high" if given[0] > wanted[0] else "low"}. Try `hint("{self.name}")`.'
