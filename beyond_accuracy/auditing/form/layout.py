"""The pieces that the form is laid out with. form.css styles their classes."""

from collections.abc import Iterable

import ipywidgets as widgets

from helpers.display import NO_MATHS, escape


def styled(widget: widgets.DOMWidget, *classes: str) -> widgets.DOMWidget:
    for name in classes:
        widget.add_class(name)
    return widget


def show(widget: widgets.DOMWidget, shown: bool) -> None:
    widget.layout.display = None if shown else "none"


def group(title: str, purpose: str, parts: Iterable[widgets.DOMWidget]) -> widgets.VBox:
    return styled(widgets.VBox([widgets.HTML(f"<b>{title}.</b> {purpose}"), *parts]), "ba-group")


class Status(widgets.HTML):
    """A line that shows any name as typed."""

    def say(self, message: str) -> None:
        self.value = f'<div class="ba-status {NO_MATHS}" role="status">{escape(message)}</div>'
