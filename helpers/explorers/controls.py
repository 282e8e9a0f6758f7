"""Controls that look alike, with labels that are never cut off."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import ipywidgets as widgets

from helpers._support.formats import threshold_text
from helpers._support.vocabulary import OUTCOMES
from helpers.confusion import ConfusionMatrix
from helpers.plots.scale import ScoreScale
from helpers.thresholds import ThresholdSweep


def _look(name: str, wide: bool) -> dict[str, Any]:
    return {
        "description": name,
        "style": {"description_width": "initial"},
        "layout": {"flex": "1 1 100%" if wide else "1 1 330px", "width": "auto", "margin": "2px 8px"},
    }


def slider(name: str, options: Mapping[str, Any], value: Any, wide: bool = False) -> widgets.SelectionSlider:
    """A slider over exact values, each shown by its own text."""
    if value not in options.values():
        first, second, *_, last = options.values()
        raise ValueError(f"{name} cannot start at {value!r}. Its slider has {first}, {second}, ... {last}.")
    return widgets.SelectionSlider(options=list(options.items()), value=value, **_look(name, wide))


def percent_slider(name: str, value: float, stops: Sequence[float] = range(101), wide: bool = False) -> Any:
    """A slider whose value is a fraction, and whose `stops` are given and shown in per cent."""
    return slider(name, {f"{stop:g}%": round(stop / 100, 9) for stop in stops}, value, wide)


def menu(name: str, options: Sequence[Any]) -> widgets.Dropdown:
    """Each option is a text, or a pair of a text and its value."""
    return widgets.Dropdown(options=options, **_look(name, wide=False))


class CountSliders:
    """A slider for each cell, laid out like the matrix."""

    def __init__(self, start: ConfusionMatrix) -> None:
        if not isinstance(start, ConfusionMatrix):
            raise ValueError("Start from a ConfusionMatrix, such as ConfusionMatrix(tp=5, fp=2, fn=3, tn=90).")
        self.most = max(150, *(getattr(start, cell) for cell in OUTCOMES))
        if self.most > 1000:
            raise ValueError(f"A cell holds {self.most:,} cases, but this explorer draws at most 1,000 in each.")
        self.sliders = [
            widgets.IntSlider(getattr(start, cell), max=self.most, **_look(cell.upper(), wide=False))
            for cell in OUTCOMES
        ]

    @property
    def matrix(self) -> ConfusionMatrix:
        return ConfusionMatrix(**{cell: slider.value for cell, slider in zip(OUTCOMES, self.sliders, strict=True)})


def threshold_slider() -> widgets.SelectionSlider:
    return slider("Threshold", {"0.5": 0.5}, 0.5, wide=True)


def fit_to_scale(control: widgets.SelectionSlider, scale: ScoreScale, *sweeps: ThresholdSweep) -> None:
    """Give a threshold slider a scale's stops, ending on "flag nothing". It rests at 0.5 if that is one."""
    stops = [*scale.stops.tolist(), math.inf]
    control.options = [("flag none" if stop == math.inf else threshold_text(stop, *sweeps), stop) for stop in stops]
    control.value = 0.5 if 0.5 in stops else stops[(len(stops) - 1) // 2]
