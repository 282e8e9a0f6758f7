"""Users' names, made to fit the room that a figure has for them."""

import textwrap

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from helpers.plots.canvas import SMALL

ALWAYS_WHOLE, FEWEST_LETTERS = 9, 5


def fit(name: object, room: float, lines: int = 1, size: float = SMALL + 1) -> str:
    """The name on so many lines of `room` points. What is too long loses its middle, since ends tell names apart."""
    text, face = " ".join(str(name).split()), FontProperties(size=size)
    if len(text) <= ALWAYS_WHOLE:
        return text
    letters = min(len(text), int(room / 4))
    while True:
        rows = _wrapped(text, max(letters, FEWEST_LETTERS), lines)
        widest = max((text_to_path.get_text_width_height_descent(row, face, False)[0] for row in rows), default=0)
        if widest <= room or letters <= FEWEST_LETTERS:
            return "\n".join(rows)
        letters = min(letters - 1, int(letters * room / widest) + 1)


def _wrapped(text: str, letters: int, lines: int) -> list[str]:
    rows, kept = textwrap.wrap(text[: (letters + 1) * (lines + 1)], letters), letters * lines
    gap = "…" if lines == 1 else " … "
    while len(rows) > lines:
        kept -= 1
        rows = textwrap.wrap(f"{text[: kept - kept // 2]}{gap}{text[len(text) - kept // 2 :]}", letters)
    return rows
