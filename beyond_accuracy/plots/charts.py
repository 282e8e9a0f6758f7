"""General bar charts and line charts."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from numpy.typing import ArrayLike

from beyond_accuracy.plots.canvas import METRIC_LINES, MUTED, SMALL, TEXT, font, frame, line_styles, prepare, write
from beyond_accuracy.plots.line_labels import label_lines
from beyond_accuracy.plots.long_names import fit
from beyond_accuracy.plots.name_key import drawable
from helpers.display import number


def bars(values: Mapping[str, float], *, axis: str, title: str = "", ax: Axes | None = None) -> Axes:
    """A horizontal bar from zero for each named value."""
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
    fitted = [fit(ax, name, 280, lines=2, size=TEXT) if len(str(name)) > 24 else drawable(ax, name) for name in names]
    ax.set_yticks(range(len(names)), fitted, **font())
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
    ax = prepare(ax, title, f"Lines of {y_label} against {x_label}: {', '.join(map(str, curves))}.", 340)
    named: dict[Line2D, str] = {}
    for (name, y), style in zip(curves.items(), line_styles(list(curves)), strict=True):
        named |= dict.fromkeys(ax.plot(x, y, label=name, **style), name)
    frame(ax, x_label, y_label)
    ax.margins(x=0, y=0.1)
    ax.set_ylim(bottom=min(0, ax.dataLim.y0))
    ax.autoscale_view()
    mark(ax, marks or {})
    label_lines(ax, named)
    return ax


def mark(ax: Axes, places: Mapping[str, Any]) -> None:
    """Vertical lines, each named at its top."""
    for name, x in places.items():
        ax.axvline(x, color=MUTED, linewidth=1.2, zorder=1)
        write(
            ax,
            x,
            1.01,
            fit(ax, name, 280, size=SMALL),
            SMALL,
            ha="center",
            va="bottom",
            transform=ax.get_xaxis_transform(),
        )
