"""Users' names, made to fit the room that a figure has for them."""

import textwrap

from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from beyond_accuracy.plots.canvas import SMALL
from beyond_accuracy.plots.name_key import drawable, key_number

ALWAYS_WHOLE, FEWEST_LETTERS = 9, 6


def fit(ax: Axes, name: object, room: float, lines: int = 1, size: float = SMALL + 1) -> str:
    """The name on so many lines of `room` points. What is too long loses its middle, and gains a number in the key."""
    whole, face = " ".join(str(name).split()), FontProperties(size=size)
    text = drawable(ax, whole)
    if len(text) <= ALWAYS_WHOLE:
        return text
    letters = min(len(text), int(room / 4))
    while True:
        width = max(letters, FEWEST_LETTERS)
        rows = textwrap.wrap(text[: (width + 1) * (lines + 1)], width)
        if len(rows) > lines:
            rows = shortened(text, width, lines, f" {key_number(ax, whole)}")
        widest = max(text_to_path.get_text_width_height_descent(row, face, False)[0] for row in rows)
        if widest <= room or letters <= FEWEST_LETTERS:
            return "\n".join(rows)
        letters = min(letters - 1, int(letters * room / widest) + 1)


def shortened(text: str, letters: int, lines: int = 1, ending: str = "") -> list[str]:
    """As much of the text's two ends as fits on so many lines, before the `ending`."""
    gap = "…" if lines == 1 else " … "
    for kept in range(min(letters * lines, len(text) - 1), -1, -1):
        rows = textwrap.wrap(f"{text[: kept - kept // 2]}{gap}{text[len(text) - kept // 2 :]}{ending}", letters)
        if len(rows) <= lines:
            break
    return rows
