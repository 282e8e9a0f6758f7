"""The look that every figure shares, and how a figure reaches the page.

Figures are laid out at 72 dots an inch, so that a point, a figure pixel and a CSS pixel are one size.
"""

import base64
import io
from typing import Any

import matplotlib.pyplot as plt
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text

from beyond_accuracy.plots.name_key import display_key, drawable, key_of
from helpers.display import INK, NO_MATHS, OUTCOMES, escape

DPI = 72
WIDTH = 760
TEXT, SMALL, LARGE = 15, 13, 17
MUTED, RULE = "#55606B", "#D5DAE0"
UNSEEN = "position:absolute;width:1px;height:1px;overflow:hidden;margin:0"

# Lines avoid the four outcome colours, and differ in their dashes as well as in their colour.
METRIC_LINES: dict[str, dict[str, Any]] = {
    "precision": {"color": "#00785A", "linestyle": "-"},
    "recall": {"color": "#8A3F9E", "linestyle": (0, (4, 1.5))},
    "F1": {"color": INK, "linestyle": (0, (1, 1.2))},
}
OTHER_LINES: list[dict[str, Any]] = [
    {"color": INK, "linestyle": "-"},
    {"color": "#B0245E", "linestyle": (0, (5, 1.5, 1, 1.5))},
    {"color": "#6B5B2A", "linestyle": (0, (2, 1))},
]
BASELINE: dict[str, Any] = {"color": MUTED, "linestyle": (0, (3, 3)), "linewidth": 1.5}


class NotebookAxes(Axes):
    """Axes that display their figure in a notebook."""

    def _ipython_display_(self) -> None:
        publish(finished(self), str(self.get_label()))


def finished(ax: Axes) -> Figure:
    """The figure of these axes, closed so that pyplot does not show it again when the cell ends."""
    figure = ax.get_figure(root=True)
    assert isinstance(figure, Figure)
    # Closing drops the renderer, and with it the sizes of the texts that it has measured.
    _lay_out(figure)
    plt.close(figure)
    # With an engine still attached, saving would draw the whole figure twice.
    figure.set_layout_engine(None)
    return figure


def _lay_out(figure: Figure | None) -> None:
    if figure is not None and (engine := figure.get_layout_engine()):
        engine.execute(figure)


def to_png(figure: Figure) -> bytes:
    """The figure at double density, whatever the notebook's own settings for saving figures."""
    png = io.BytesIO()
    quickly = {"compress_level": 1}
    figure.savefig(
        png, format="png", dpi=2 * DPI, facecolor="white", bbox_inches=figure.bbox_inches, pil_kwargs=quickly
    )
    return png.getvalue()


def to_svg(figure: Figure) -> bytes:
    """The figure with its letters as outlines, so that it needs no font. It is quicker to make than a PNG."""
    svg, no_details = io.BytesIO(), dict.fromkeys(["Creator", "Date", "Format", "Type"])
    with plt.rc_context({"svg.fonttype": "path", "svg.hashsalt": "fixed"}):
        figure.savefig(svg, format="svg", facecolor="white", bbox_inches=figure.bbox_inches, metadata=no_details)
    return svg.getvalue()


def publish(
    figure: Figure, description: str, data: dict[str, Any] | None = None, metadata: dict[str, Any] | None = None
) -> None:
    """Display a PNG, which shows even in an untrusted notebook, its key if it has one, and its text alternative."""
    description = f"{description} {key_of(figure)}".rstrip()
    bundle = {"image/png": base64.b64encode(to_png(figure)).decode(), "text/plain": description}
    details = {"width": round(figure.get_figwidth() * DPI), "alt": description}
    display((data or {}) | bundle, metadata=(metadata or {}) | {"image/png": details}, raw=True)
    display_key(figure)
    # JupyterLab drops `alt`, so screen readers get the words from an output of their own.
    unseen = f'<p class="picture-in-words {NO_MATHS}" style="{UNSEEN}">{escape(description)}</p>'
    display({"text/html": unseen}, raw=True)


def prepare(ax: Axes | None, title: str, description: str, height: int = 320, width: int = WIDTH) -> Axes:
    """The given axes, or new ones, with a title and a text alternative."""
    if ax is None:
        figure = plt.figure(figsize=(width / DPI, height / DPI), dpi=DPI, facecolor="white")
        figure.set_layout_engine("constrained", w_pad=8 / DPI, h_pad=7 / DPI)
        ax = figure.add_subplot(axes_class=NotebookAxes)
        top = figure.suptitle(drawable(ax, title), x=8 / width, ha="left", **font(LARGE, weight="bold"))
        # Wrapping measures the title again for each word, so a title that is clearly short enough is not wrapped.
        top.set_wrap(top.get_window_extent().width > 0.9 * width)
        top.set_in_layout(bool(title))
    else:
        heading(ax, title)
    ax.set_label(f"{title}. {description}" if title else description)
    return ax


def font(size: float = TEXT, **more: Any) -> dict[str, Any]:
    """Text settings. Maths is off, so that labels such as "$5 to $9" show as typed."""
    return {"fontsize": size, "color": INK, "parse_math": False} | more


def heading(ax: Axes, title: str) -> Text:
    return ax.set_title(drawable(ax, title), loc="left", **font(weight="bold"))


def write(ax: Axes, x: float, y: float, text: str = "", size: float = TEXT, **more: Any) -> Text:
    return ax.text(x, y, drawable(ax, text), **font(size, **({"va": "center"} | more)))


def frame(ax: Axes, x_label: str = "", y_label: str = "") -> None:
    """Grey lines at the left and the bottom, and axes labelled in words."""
    ax.set_facecolor("white")
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(MUTED)
    ax.tick_params(labelsize=SMALL, color=MUTED, labelcolor=INK)
    ax.set_xlabel(drawable(ax, x_label), **font())
    ax.set_ylabel(drawable(ax, y_label), **font())


def unit_square(ax: Axes, x_label: str, y_label: str) -> None:
    frame(ax, x_label, y_label)
    ax.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.03), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])


def size_of(ax: Axes) -> tuple[float, float]:
    """Width and height in points."""
    points_per_pixel = DPI / ax.figure.dpi
    return ax.bbox.width * points_per_pixel, ax.bbox.height * points_per_pixel


def laid_out(ax: Axes) -> tuple[float, float]:
    """The size that the axes will have once their labels have been given room."""
    _lay_out(ax.get_figure(root=True))
    return size_of(ax)


def blank(ax: Axes) -> tuple[float, float]:
    """Turn the axes into a bare sheet, measured in points from its top left corner."""
    ax.set_axis_off()
    width, height = laid_out(ax)
    ax.set(xlim=(0, width), ylim=(height, 0))
    return width, height


def dots(ax: Axes, cell: str, size: float) -> Line2D:
    """The marks for one outcome: round if actually positive, and filled if flagged."""
    colour = OUTCOMES[cell].colour
    (line,) = ax.plot(
        [],
        [],
        linestyle="none",
        marker="o" if cell in ("tp", "fn") else "s",
        markersize=size if cell in ("tp", "fn") else 0.88 * size,
        markerfacecolor=colour if cell in ("tp", "fp") else "white",
        markeredgecolor=colour,
        markeredgewidth=size / (4.5 if cell == "fn" else 8),
        clip_on=False,
        snap=False,
    )
    line.set_in_layout(False)
    return line


def line_styles(names: list[str]) -> list[dict[str, Any]]:
    """A metric keeps its own line everywhere. Anything else takes the next free one."""
    return [
        {"linewidth": 2.5} | METRIC_LINES.get(name, OTHER_LINES[index % len(OTHER_LINES)])
        for index, name in enumerate(names)
    ]
