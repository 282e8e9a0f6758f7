"""What all explorers share: controls as traits, a view in the browser, and a still picture for everywhere else."""

import json
import os
import sys
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import numpy as np
from anywidget import AnyWidget
from matplotlib.figure import Figure
from traitlets import Dict, TraitType

from beyond_accuracy.explorers.bundle import STYLE, VIEWS, script
from beyond_accuracy.explorers.controls import Menu, Slider, ThresholdControl
from beyond_accuracy.explorers.lifetime import close_on_rerun, close_widget
from beyond_accuracy.plots.canvas import DPI, WIDTH, publish
from beyond_accuracy.proportions import SHARES
from helpers.display import label, number, why_undefined

# The key, in an output's metadata, of all that a page needs to run the explorer with no kernel.
SAVED = "beyond_accuracy.explorer"
# That can hold every row's score and class, so it is saved only in a run that sets this environment variable.
FOR_THE_WEB = "BEYOND_ACCURACY_FOR_THE_WEB"
# JSON has no infinity, so the largest number stands for it.
LARGEST = sys.float_info.max


def finite(value: Any) -> Any:
    return min(max(value, -LARGEST), LARGEST) if isinstance(value, float) else value


# With no type arguments, which the traitlets in Colab does not take.
class Setting(TraitType):
    """The value of one control."""

    def __init__(self) -> None:
        super().__init__(default_value=None, allow_none=False)
        self.tag(
            sync=True,
            to_json=lambda value, _: finite(value),
            from_json=lambda value, _: value * np.inf if value in (LARGEST, -LARGEST) else value,
        )

    def validate(self, explorer: "Explorer", value: Any) -> Any:
        return explorer._rules[str(self.name)].accept(value)


class Explorer(AnyWidget):
    """A subclass has a `Setting` for each control, names its view, and draws its own still picture."""

    _browser_view: str
    _description: str
    _table = Dict().tag(sync=True)

    def __init__(
        self,
        controls: Mapping[str, Slider | Menu | ThresholdControl],
        table: dict[str, Any],
        source: Any = None,
        **start: Any,
    ) -> None:
        """`source` is what the table was made from, and `start` has a value for each control."""
        # Checked first, since a widget that fails half-way through being made is left open.
        start = {name: control.accept(start[name]) for name, control in controls.items()}
        self._rules, self._source = controls, source
        self._esm = f"{script(VIEWS[self._browser_view])}\nexport default {{ render }};"
        self._css = STYLE.read_text(encoding="utf-8")
        described = {name: asdict(control) for name, control in controls.items()}
        shell = {"controls": described, "start": start, "description": self._description}
        super().__init__(_table=table | shell, layout={"min_width": "0", "max_width": "100%"}, **start)
        close_on_rerun(lambda: close_widget(self))

    def _draw(self, figure: Figure) -> str:
        """Fill the still picture for the present settings, and return what it shows, in words."""
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"Explorer({', '.join(f'{name}={getattr(self, name)!r}' for name in self._rules)})"

    def close(self) -> None:
        super().close()
        # ipywidgets 7 has just hidden the method that says that this explorer is closed.
        self.__dict__.pop("_ipython_display_", None)
        # IPython's `Out` keeps every result, so let go of the data here.
        self._source, self._table = None, {}

    def _saved(self) -> str:
        """As one string, since a notebook gives each item of a list a line of its own."""
        state = self.get_state([*self._rules, *{"_table", "_exact"}.intersection(self.keys)])
        return json.dumps({"view": self._browser_view, "state": state}, separators=(",", ":"), sort_keys=True)

    def _ipython_display_(self) -> None:
        if self.comm is None:
            print("This explorer is closed, as happens when its cell runs again. Use the new one.")
            return
        figure = Figure((WIDTH / DPI, 380 / DPI), dpi=DPI, facecolor="white")
        figure.set_layout_engine("constrained", w_pad=8 / DPI, h_pad=7 / DPI)
        data, metadata = self._repr_mimebundle_() or ({}, {})
        if FOR_THE_WEB in os.environ:
            metadata = metadata | {SAVED: self._saved()}
        description = f"Explorer: {self._description} As first shown: {self._draw(figure)}"
        publish(figure, description, data, metadata)


class OpenEndedExplorer(Explorer):
    """Takes any threshold. For one that its table lacks, the kernel sends the counts in `_exact`."""

    _exact = Dict().tag(sync=True)

    def _update_exact(self) -> None:
        """Set `_exact`, if the view lacks the counts for the present settings."""
        raise NotImplementedError

    def notify_change(self, change: Any) -> None:
        if self.comm is None or change["name"] not in self._rules:
            super().notify_change(change)
            return
        # A threshold and its counts leave in one message, so that the view never has one without the other.
        with self.hold_sync():
            self._update_exact()
            super().notify_change(change)


def rounded(values: Any, decimals: int = 3) -> list[Any]:
    """Places to draw at, as plain lists. Undefined becomes None."""
    near = np.round(np.asarray(values, dtype=float), decimals)
    return np.where(np.isnan(near), None, near).tolist()  # type: ignore[call-overload]


def proportions(*metrics: str) -> dict[str, Any]:
    """The definitions of metrics that the browser computes from counts."""
    return {
        name: {"label": label(name), "top": SHARES[name][0], "bottom": SHARES[name][1], "reason": why_undefined(name)}
        for name in metrics
    }


def read_out(counts: Any, *metrics: str) -> str:
    return ", ".join(f"{label(metric)} {number(getattr(counts, metric), metric)}" for metric in metrics) + "."
