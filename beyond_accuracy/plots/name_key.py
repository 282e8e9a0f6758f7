"""A name that a figure cannot draw is replaced by a number, and a key under the figure gives the name as text."""

import re
from functools import cache, partial
from weakref import WeakKeyDictionary

from IPython.core.pylabtools import print_figure
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font

from helpers.display import NO_MATHS, escape

# Punctuation ends a word, so that a name has one number whether it stands alone or in a sentence.
IN_WORD = r"""[^\s.,:;'"()]"""

_numbers: WeakKeyDictionary[Figure, dict[str, str]] = WeakKeyDictionary()


def key_number(ax: Axes, name: str) -> str:
    """The name's number in this figure, such as [1]."""
    figure = ax.get_figure(root=True)
    assert isinstance(figure, Figure)
    # pyplot shows a figure that is still open when its cell ends, and that needs the key too.
    figure._ipython_display_ = partial(_display_with_key, figure)  # type: ignore[attr-defined]
    numbers = _numbers.setdefault(figure, {})
    return numbers.setdefault(name, f"[{len(numbers) + 1}]")


def drawable(ax: Axes, text: object) -> str:
    """The text, with a number for each run of words that have letters which matplotlib's fonts lack."""
    spaced = re.sub(r"[^\S\n]", " ", str(text))
    if not (missing := _missing(spaced)):
        return spaced
    word = f"(?={IN_WORD}*[{re.escape(missing)}]){IN_WORD}+"
    return re.sub(f"(?<!{IN_WORD}){word}(?: {word})*", lambda run: key_number(ax, run[0]), spaced)


def _missing(text: str) -> str:
    unusual = set(re.findall(r"[^ -~\n]", text))
    if not unusual:
        return ""
    missing = set()
    for weight in ("normal", "bold"):
        faces = [FontProperties(family=[family], weight=weight) for family in FontProperties().get_family()]
        missing |= unusual.difference(*(_letters_of(findfont(face)) for face in faces))
    return "".join(sorted(missing))


@cache
def _letters_of(font_file: str) -> frozenset[str]:
    return frozenset(map(chr, get_font(font_file).get_charmap()))


def key_of(figure: Figure) -> str:
    """What the figure's numbers stand for, or "" if it has none."""
    entries = "; ".join(f"{number}\N{NO-BREAK SPACE}{name}" for name, number in _numbers.get(figure, {}).items())
    return f"Key to the picture: {entries}" if entries else ""


def display_key(figure: Figure) -> None:
    if key := key_of(figure):
        paragraph = f'<p class="picture-key {NO_MATHS}" style="overflow-wrap:anywhere">{escape(key)}</p>'
        display({"text/html": paragraph, "text/plain": key}, raw=True)


def _display_with_key(figure: Figure) -> None:
    display({"image/png": print_figure(figure, base64=True), "text/plain": repr(figure)}, raw=True)
    display_key(figure)
