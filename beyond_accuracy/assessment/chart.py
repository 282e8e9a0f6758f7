"""A question's figure: lines through marked points, on a grid that they can be read from."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from beyond_accuracy.plots.canvas import BASELINE, DPI, RULE, frame, line_styles
from beyond_accuracy.plots.line_labels import label_lines

# Small enough to be read unshrunk on a phone.
WIDTH, HEIGHT = 350, 300
Points = Sequence[tuple[float, float]]


@dataclass(frozen=True)
class Chart:
    """Both axes run from 0 to 1. `diagonal` names a dashed line from corner to corner, if there is one."""

    x_label: str
    y_label: str
    lines: Mapping[str, Points]
    diagonal: str = ""

    @property
    def description(self) -> str:
        """Every point and no conclusion, so that the question can be answered from these words alone."""
        lines = (
            f"The line for {name} passes through {', '.join(f'({x:.2g}, {y:.2g})' for x, y in points)}."
            for name, points in self.lines.items()
        )
        return f"A chart with {self.x_label} across and {self.y_label} up. {' '.join(lines)}"

    def png(self) -> bytes:
        """At twice WIDTH by HEIGHT. The lines differ in their dashes, so it can be printed in grey."""
        ax = _new_axes()
        ax.set_axis_off()
        named = {}
        for (name, points), style in zip(self.lines.items(), line_styles(list(self.lines)), strict=True):
            (line,) = ax.plot(*np.transpose(points), marker="o", markersize=6, **style)
            line.set_linewidth(1.8)
            named[line] = name
        if self.diagonal:
            (line,) = ax.plot([0, 1], [0, 1], **BASELINE)
            named[line] = self.diagonal
        label_lines(ax, named)
        picture = Image.alpha_composite(_empty_grid(self.x_label, self.y_label), _pixels(ax)).convert("RGB")
        # A quiz carries hundreds of these, and few colours keep each small.
        png = io.BytesIO()
        picture.quantize(16, dither=Image.Dither.NONE).save(png, "png")
        return png.getvalue()


@cache
def _empty_grid(x_label: str, y_label: str) -> Image.Image:
    """The axes and their ticks take most of a chart's drawing time, so all the charts with these labels share them."""
    ax = _new_axes()
    ax.figure.set_facecolor("white")
    frame(ax, x_label, y_label)
    for axis in ax.xaxis, ax.yaxis:
        axis.set_ticks(np.arange(6) / 5, [f"{step / 5:g}" for step in range(6)])
        axis.set_ticks(np.arange(1, 10, 2) / 10, minor=True)
    ax.grid(which="both", color=RULE)
    return _pixels(ax)


def _new_axes() -> Axes:
    figure = Figure((WIDTH / DPI, HEIGHT / DPI), dpi=2 * DPI, facecolor="none")
    return figure.add_axes((0.16, 0.16, 0.81, 0.82), xlim=(-0.03, 1.03), ylim=(-0.03, 1.03))


def _pixels(ax: Axes) -> Image.Image:
    canvas = FigureCanvasAgg(ax.get_figure(root=True))
    canvas.draw()
    return Image.fromarray(np.array(canvas.buffer_rgba()))
