"""Reading, comparing and describing whatever a learner hands in."""

import math
import re
from collections.abc import Callable
from decimal import Decimal
from numbers import Real
from typing import Any


def is_untried(answer: Any) -> bool:
    return answer is ... or (isinstance(answer, tuple | list) and any(part is ... for part in answer))


def numbers_in(value: Any) -> list[float] | None:
    """A number or a sequence of them as a list of floats, and anything else as None."""
    if hasattr(value, "tolist") and not isinstance(value, type):
        value = value.tolist()
    parts = value if isinstance(value, tuple | list) else [value]
    parts = [part.item() if getattr(part, "shape", None) == () else part for part in parts]
    if not all(isinstance(part, Real | Decimal) for part in parts):
        return None
    try:
        return [float(part) for part in parts]
    except OverflowError:
        return None


def is_undefined(value: Any) -> bool:
    return isinstance(value, float) and math.isnan(value)


def same(given: float, wanted: float) -> bool:
    return math.isclose(given, wanted, rel_tol=1e-6, abs_tol=1e-12) or (math.isnan(given) and math.isnan(wanted))


def rounded(given: float, wanted: float) -> bool:
    """Whether `given` is `wanted`, rounded no further than two decimals and two significant digits."""
    if same(given, wanted) or not math.isfinite(given + wanted) or wanted == 0:
        return same(given, wanted)
    magnitude = math.floor(math.log10(abs(wanted)))
    fewest = 1 - magnitude if magnitude < 0 else max(2 - magnitude, 0)
    return any(
        round(given, decimals) == given and abs(given - wanted) <= 0.5000001 * 10**-decimals
        for decimals in range(fewest, fewest + 6)
    )


def scales_for(wanted: list[float]) -> tuple[int, ...]:
    """What a learner may have multiplied by. Only fractions of 1 are ever written as percentages."""
    defined = [number for number in wanted if not math.isnan(number)]
    fractions = all(0 <= number <= 1 for number in defined) and any(0 < number < 1 for number in defined)
    return (1, 100) if fractions else (1,)


def agree(given: Any, wanted: Any, scale: int = 1, close: Callable[[float, float], bool] = rounded) -> bool:
    """Whether both are numbers, and each that is given is close to `scale` times the one that is wanted."""
    parts, values = numbers_in(given), numbers_in(wanted)
    if parts is None or values is None or len(parts) != len(values):
        return False
    # Dividing leaves noise in the last digit, which would hide that a number had been rounded.
    return all(map(close, parts if scale == 1 else [round(part / scale, 12) for part in parts], values))


def rounded_to(decimals: int, given: Any, wanted: Any, scale: int) -> bool:
    def close(part: float, value: float) -> bool:
        near = round(part, decimals) == part and abs(part - scale * value) <= 0.5000001 * 10**-decimals
        return near or same(part, scale * value)

    return agree(given, wanted, close=close)


def in_quotes(answer: Any) -> str:
    """What to say about numbers that were typed as text, or "" if there are none."""
    parts = answer if isinstance(answer, tuple | list) else [answer]
    texts = [part for part in parts if isinstance(part, str) and re.fullmatch(r"[\d\s.,%()+*/-]+", part)]
    if not re.search(r"\d", "".join(texts)):
        return ""
    advice = "Take off the quotes"
    if "%" in "".join(texts):
        advice += " and the per cent sign (as a fraction, 25% is 0.25)"
    return f"Numbers take no quotes: Python reads `{texts[0][:60]!r}` as text. {advice}."


def describe(value: Any) -> str:
    if value is None:
        return "`None` (no value at all)"
    if isinstance(value, str):
        return f"the text `{value[:60]!r}`"
    if callable(value):
        return "a function that has not been called"
    numbers = numbers_in(value)
    if numbers is None or len(numbers) > 12:
        return f"a value of type `{type(value).__name__}`"
    shown = ", ".join(f"{number:.6g}" for number in numbers).replace("nan", 'float("nan")')
    return f"`{shown}`" if len(numbers) == 1 else f"`[{shown}]`"
