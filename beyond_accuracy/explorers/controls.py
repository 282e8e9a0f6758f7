"""What each control offers. The browser draws it from the same description that Python checks values against."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, SupportsFloat

from traitlets import TraitError

from helpers.checks import plain


class InvalidSetting(ValueError, TraitError):
    """Bad input is a ValueError throughout the course, and traitlets undoes a change only for a TraitError."""


@dataclass(frozen=True)
class Slider:
    """A number that moves along `stops`. With `between`, any value from the first to the last can be typed or set."""

    label: str
    stops: Sequence[float]
    between: bool = False
    percent: bool = False

    def accept(self, value: Any) -> float:
        first, last = self.stops[0], self.stops[-1]
        if isinstance(value, SupportsFloat) and getattr(value, "ndim", 0) == 0 and not isinstance(value, str):
            # A linked slider sends 0.30000000000000004 for 0.3.
            nearest = min(self.stops, key=lambda stop: abs(stop - float(value)))
            if math.isclose(nearest, float(value), rel_tol=1e-7):
                return nearest
            if self.between and first < float(value) < last:
                return float(value)
        if self.between:
            offer = f"any number from {first:g} to {last:g}"
            if self.percent:
                offer += ". Write 30% as 0.3"
        else:
            listed = [*self.stops[:3], "...", last] if len(self.stops) > 25 else self.stops
            offer = ", ".join(map(str, listed))
        raise InvalidSetting(f"{self.label} cannot be {plain(value)!r}. It takes {offer}.")


@dataclass(frozen=True)
class Menu:
    label: str
    values: Sequence[Any]
    texts: Sequence[str]

    def accept(self, value: Any) -> Any:
        if isinstance(value, str | Real) and value in self.values:
            return self.values[self.values.index(value)]
        listed = ", ".join(f"{each!r} ({text})" for each, text in zip(self.values, self.texts, strict=True))
        raise InvalidSetting(f"{self.label} cannot be {plain(value)!r}. It takes {listed}.")


@dataclass(frozen=True)
class ThresholdControl:
    """A threshold. Its stops depend on the data, so they are in the table."""

    label: str = "Threshold"

    def accept(self, value: Any) -> float:
        if not isinstance(value, Real) or value != value:
            raise InvalidSetting(f"{self.label} cannot be {plain(value)!r}. It takes one number, such as 0.5.")
        return float(value)


def percentage(label: str, stops: Sequence[float] = range(101)) -> Slider:
    """A slider whose value is a fraction, and whose `stops` are given and shown in per cent."""
    return Slider(label, [round(stop / 100, 9) for stop in stops], between=True, percent=True)
