"""One ordinary matplotlib figure, made to follow its controls.

Drawing a whole figure is too slow to follow a drag. So the still parts are drawn once, as a PNG, and
each move draws only the moving artists, as an SVG that lies over it.
"""

import gc
from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as widgets
from IPython.core.getipython import get_ipython
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from helpers.explorers.overlay import to_svg
from helpers.plots.canvas import DPI, WIDTH, publish, to_png

# `draw` fills a figure, and returns the moving artists with a function that sets them from the
# controls. That function returns what the picture then shows, in words. Moving text is one line, unboxed.
Scene = tuple[Sequence[Artist], Callable[[], str]]

# cell: (the run of it that made some widgets, the functions that close them)
_made_by_cell: dict[str, tuple[str, list[Callable[[], None]]]] = {}


class Explorer:
    """Controls above a figure. A change to one of `redraw_on` draws the still parts afresh."""

    def __init__(
        self,
        description: str,
        controls: Sequence[widgets.ValueWidget],
        draw: Callable[[Figure], Scene],
        *,
        redraw_on: Sequence[widgets.ValueWidget] = (),
        height: int = 380,
    ) -> None:
        self._description, self._draw, self._height = description, draw, height
        self._controls, self._redraw_on = controls, redraw_on
        self._drawing = False
        layer = {"grid_area": "1 / 1", "width": "100%", "margin": "0"}
        self._backdrop = widgets.Image(format="png", layout=layer | {"height": "auto"})
        self._overlay = widgets.HTML(layout=layer)
        picture = widgets.GridBox(
            [self._backdrop, self._overlay],
            layout={"grid_template_columns": "minmax(0, 1fr)", "overflow": "hidden"},
        )
        self._panel = widgets.Box(list(controls), layout={"flex_flow": "row wrap"})
        self.widget = widgets.VBox([self._panel, picture], layout={"max_width": f"{WIDTH}px"})
        self._redraw()
        for control in controls:
            control.observe(self._changed, "value")
        close_on_rerun(self._close)

    def _changed(self, change: Any) -> None:
        # `draw` may reset a control, whose own change must not paint a half-made scene.
        if self._drawing:
            return
        if change.owner in self._redraw_on:
            self._redraw()
        else:
            self._paint()

    def _redraw(self) -> None:
        self._figure = Figure((WIDTH / DPI, self._height / DPI), dpi=DPI, facecolor="white")
        self._figure.set_layout_engine("none")
        options = [getattr(control, "options", None) for control in self._controls]
        self._drawing = True
        try:
            moving, self._move = self._draw(self._figure)
        finally:
            self._drawing = False
        # In the browser a slider keeps its old length when its options change, so it gets a new view.
        pairs = zip(self._controls, options, strict=True)
        self._panel.children = [control for control, old in pairs if getattr(control, "options", None) == old]
        self._panel.children = self._controls
        self._moving = sorted(moving, key=Artist.get_zorder)
        for artist in moving:
            artist.set_visible(False)
        self._backdrop.value = to_png(self._figure)
        for artist in moving:
            artist.set_visible(True)
        self._paint()

    def _paint(self) -> None:
        self._words = self._move()
        self._overlay.value = to_svg(self._moving, WIDTH, self._height, self._words)

    def _close(self) -> None:
        close_widget(self.widget)
        # IPython's `Out` keeps every result, so let go of the figure and the data here.
        vars(self).clear()

    def _ipython_display_(self) -> None:
        if not vars(self):
            print("This explorer was replaced when its cell ran again. Use the new one.")
            return
        view = {"model_id": self.widget.model_id, "version_major": 2, "version_minor": 0}
        description = f"Explorer: {self._description} As first shown: {self._words}"
        publish(self._figure, description, {"application/vnd.jupyter.widget-view+json": view})


def panel(figure: Figure, left: float, top: float, width: float, height: float) -> Axes:
    """Axes placed in points from the figure's top left corner."""
    across, down = figure.bbox.size
    return figure.add_axes((left / across, 1 - (top + height) / down, width / across, height / down))


def close_widget(widget: widgets.Widget) -> None:
    """ipywidgets keeps every widget alive until it is closed, layouts and styles included."""
    for part in (
        *getattr(widget, "children", ()),
        getattr(widget, "layout", None),
        getattr(widget, "style", None),
    ):
        if part is not None:
            close_widget(part)
    widget.close()


def close_on_rerun(close: Callable[[], None]) -> None:
    """Call `close` when the running cell next makes something, in a later run."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    if request.get("msg_type") != "execute_request":
        return
    cell, run = request["metadata"].get("cellId") or request["content"]["code"], request["msg_id"]
    earlier_run, made = _made_by_cell.get(cell, (run, []))
    if earlier_run != run:
        for close_old in made:
            close_old()
        # A figure is full of cycles, and would keep its pixels until Python happened to look for them.
        gc.collect()
        made = []
    _made_by_cell[cell] = run, [*made, close]
