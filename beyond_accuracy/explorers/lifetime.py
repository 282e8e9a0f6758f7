"""Free the widgets of a cell's earlier run. ipywidgets keeps every widget alive until it is closed."""

import gc
from collections.abc import Callable

import ipywidgets as widgets
from IPython.core.getipython import get_ipython

# cell: (the run of it that made some widgets, the functions that close them)
_made_by_cell: dict[str, tuple[str, list[Callable[[], None]]]] = {}


def close_widget(widget: widgets.Widget) -> None:
    """Close a widget with its children, its layout and its style."""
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
