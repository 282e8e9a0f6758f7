"""A saved notebook as cells of HTML."""

import base64
import hashlib
import json
import struct
from dataclasses import dataclass, field
from functools import cache
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from bs4 import BeautifulSoup
from nbconvert.filters import Highlight2HTML, strip_ansi
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from beyond_accuracy.explorers.widget import SAVED
from beyond_accuracy.site import listing, starters
from beyond_accuracy.site.edition_text import source_for
from beyond_accuracy.site.listing import Listing

HIGHLIGHT = Highlight2HTML(pygments_lexer="ipython3")


@dataclass(frozen=True)
class Picture:
    png: bytes
    alt: str
    width: int
    height: int
    # An explorer's view and state. Its picture shows until the script has run.
    explorer: dict[str, Any] | None

    @property
    def path(self) -> str:
        return f"pictures/{hashlib.sha256(self.png).hexdigest()[:16]}.png"


@dataclass(frozen=True)
class Cell:
    slide_type: str
    prose: str = ""
    code: str = ""
    outputs: list[Picture | str] = field(default_factory=list)
    is_exercise: bool = False
    id: str = ""
    # Python, as it was typed.
    source: str = ""
    # For a cell that starts a slide: its heading, and the ids of cells whose outputs it shows again.
    heading: str = ""
    again: tuple[str, ...] = ()
    # For a note that is about the slide after it.
    with_next: bool = False

    @property
    def pictures(self) -> list[Picture]:
        return [output for output in self.outputs if isinstance(output, Picture)]


@dataclass(frozen=True)
class Lesson:
    name: str
    title: str
    opening: str
    cells: list[Cell]
    listing: Listing = field(default_factory=Listing)


class _Renderer(IPythonRenderer):
    """Marks the maths, so that MathJax reads nothing else and an amount of money keeps its dollar sign."""

    def inline_math(self, body: str) -> str:
        return f'<span class="maths">\\({escape(body)}\\)</span>'

    def block_math(self, body: str) -> str:
        return f'<span class="maths display">\\[{escape(body)}\\]</span>'

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(f"\\begin{{{name}}}{body}\\end{{{name}}}")


def markdown(source: str) -> str:
    return MarkdownWithMath(renderer=_Renderer(escape=False, exclude_anchor_links=True)).render(source)


@cache
def first_text(html: str, selector: str) -> str:
    """The text of the first match, or "". Cached, since a cell is read again for every deck that may use it."""
    found = BeautifulSoup(html, "html.parser").select_one(selector)
    return found.get_text() if found else ""


def read(path: Path) -> Lesson:
    saved = nbformat.read(path, as_version=4)
    converted = [_cell(each, path.name) for each in saved.cells]
    cells = [cell for cell in converted if cell is not None]
    prose = next((cell.prose for cell in cells if cell.prose), "")
    listed = listing.read(saved.metadata.get("lesson", {}), path.name)
    return Lesson(path.stem, first_text(prose, "h1") or path.stem, first_text(prose, "p"), cells, listed)


def _cell(cell: nbformat.NotebookNode, lesson: str) -> Cell | None:
    source = source_for("web", cell, lesson)
    if cell.cell_type == "raw" or not source.strip():
        return None
    slide = cell.metadata.get("slide", {})
    common = {
        "slide_type": cell.metadata.get("slideshow", {}).get("slide_type", "-"),
        "id": cell.get("id", ""),
        "heading": slide.get("heading", ""),
        "again": tuple(slide.get("again", ())),
        "with_next": slide.get("with_next", False),
    }
    if cell.cell_type == "markdown":
        return Cell(prose=markdown(source), **common)
    # An exercise's saved output only says that it has not been tried.
    is_exercise = starters.is_exercise(cell)
    outputs = []
    if not is_exercise:
        converted = [_output(output) for output in cell.outputs]
        outputs = [output for output in converted if output]
    # A long call may then wrap at its bracket, and not in the middle of a name.
    code = HIGHLIGHT(source).replace("(</span>", "(</span><wbr>")
    return Cell(code=code, source=source, outputs=outputs, is_exercise=is_exercise, **common)


def _output(output: nbformat.NotebookNode) -> Picture | str:
    if output.output_type == "stream":
        return _printed(output.text)
    if output.output_type == "error":
        return _printed(f"{output.ename}: {output.evalue}")
    data = output.data
    if "image/png" in data:
        return _picture(output)
    if "text/html" in data:
        # A notebook's stand-in for alt text, which a page has no need of.
        return "" if data["text/html"].startswith('<p class="picture-in-words') else data["text/html"]
    for kind in ("text/markdown", "text/latex"):
        if kind in data:
            return markdown(data[kind])
    return _printed(data.get("text/plain", ""))


def _picture(output: nbformat.NotebookNode) -> Picture:
    png = base64.b64decode(output.data["image/png"])
    # A PNG file's header gives its size in pixels.
    full_width, full_height = struct.unpack(">II", png[16:24])
    metadata = output.metadata.get("image/png", {})
    width = metadata.get("width", full_width)
    text = output.data.get("text/plain", "")
    explorer = json.loads(output.metadata.get(SAVED, "null"))
    return Picture(png, metadata.get("alt", text), width, round(full_height * width / full_width), explorer)


def _printed(text: str) -> str:
    text = strip_ansi(text).rstrip()
    # Sentences may wrap on a narrow page. Columns, which are lined up with runs of spaces, must not.
    kind = "columns" if "\n" in text and "  " in text else "sentences"
    return f'<pre class="{kind}">{escape(text)}</pre>' if text else ""
