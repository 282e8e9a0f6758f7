"""Plain charts of whatever a lesson has worked out."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from helpers._support.formats import number
from helpers._support.vocabulary import INK
from helpers.plots.canvas import METRIC_LINES, MUTED, RULE, SMALL, blank, font, frame, line_styles, prepare, write
from helpers.plots.labels import label_lines


def bars(values: Mapping[str, float], *, axis: str, title: str = "", ax: Axes | None = None) -> Axes:
    """A bar from zero for each named value."""
    texts = [amount(value) for value in values.values()]
    listed = "; ".join(f"{name} {text}" for name, text in zip(values, texts, strict=True))
    ax = prepare(ax, title, f"Bars of {axis}: {listed}.", 100 + 38 * len(values))
    colours = [METRIC_LINES.get(name, {"color": MUTED})["color"] for name in values]
    drawn = ax.barh(range(len(values)), np.nan_to_num(list(values.values())), 0.62, color=colours)
    ax.bar_label(drawn, texts, padding=6, **font(weight="bold"))
    rows(ax, list(values), axis)
    ax.margins(x=0.13)
    if all(0 <= value <= 1 for value in values.values()) and max(values.values()) > 0.3:
        ax.set(xlim=(0, 1.13), xticks=np.arange(6) / 5)
    return ax


def rows(ax: Axes, names: Sequence[str], axis: str) -> None:
    """Name the rows of a horizontal chart, from the top down."""
    frame(ax, axis)
    ax.set_yticks(range(len(names)), names, **font())
    ax.tick_params(axis="y", length=0)
    ax.set_ylim(len(names) - 0.4, -0.6)


def amount(value: float) -> str:
    """A rate to three decimals, and anything larger to the nearest whole."""
    return f"{value:,.0f}" if abs(value) >= 10 else number(value)


def lines(
    x: ArrayLike,
    curves: Mapping[str, ArrayLike],
    *,
    x_label: str,
    y_label: str,
    title: str = "",
    marks: Mapping[str, float] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Named lines over one x axis. `marks` names places on x."""
    ax = prepare(ax, title, f"Lines of {y_label} against {x_label}: {', '.join(curves)}.", 340)
    for (name, y), style in zip(curves.items(), line_styles(list(curves)), strict=True):
        ax.plot(x, y, label=name, **style)
    frame(ax, x_label, y_label)
    ax.margins(x=0, y=0.1)
    ax.set_ylim(bottom=min(0, ax.dataLim.y0))
    ax.autoscale_view()
    mark(ax, marks or {})
    label_lines(ax)
    return ax


def mark(ax: Axes, places: Mapping[str, Any]) -> None:
    """Upright lines, each named at its top."""
    for name, x in places.items():
        ax.axvline(x, color=MUTED, linewidth=1.2, zorder=1)
        write(ax, x, 1.01, name, SMALL, ha="center", va="bottom", transform=ax.get_xaxis_transform())


class Meters:
    """A bar from 0 to 1 for each name, with its value written above it, filling the axes."""

    def __init__(self, ax: Axes, names: Sequence[str]) -> None:
        self._width, height = blank(ax)
        self._meters = []
        for index, name in enumerate(names):
            y = 10 + index * min(height / len(names), 50)
            colour = METRIC_LINES.get(name, {"color": INK})["color"]
            thick: dict[str, Any] = {"linewidth": 9, "solid_capstyle": "butt", "clip_on": False}
            write(ax, 0, y, name)
            ax.plot([0, self._width], [y + 17] * 2, color=RULE, **thick)
            (bar,) = ax.plot([0, 0], [y + 17] * 2, color=colour, **thick)
            value = write(ax, self._width, y, ha="right", weight="bold")
            reason = write(ax, 0, y + 18, "", SMALL)
            self._meters.append((name, colour, bar, value, reason))
        self.artists: list[Artist] = [artist for _, _, *artists in self._meters for artist in artists]

    def read(self, counts: Any, metrics: Sequence[str]) -> str:
        return self.show(*((getattr(counts, metric), metric) for metric in metrics))

    def show(self, *readings: tuple[Any, str]) -> str:
        """Set each meter to a value, given with the metric that can explain it being undefined."""
        said = []
        for (name, colour, bar, text, reason), (value, metric) in zip(self._meters, readings, strict=True):
            reading = number(float(value), metric)
            shown, _, why = reading.partition(": ")
            # An undefined value has no bar: a white one wipes the track, to make room for the reason.
            bar.set_xdata([-1, self._width + 1] if why else [0, self._width * value])
            bar.set_color("white" if why else colour)
            bar.set_linewidth(11 if why else 9)
            text.set_text(shown)
            reason.set_text(why)
            said.append(f"{name} {reading}")
        return ", ".join(said) + "."
