"""A saved notebook as cells of HTML, and those cells grouped into slides."""

import base64
import hashlib
import json
import struct
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from nbconvert.filters import Highlight2HTML, strip_ansi
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from helpers.explorers.widget import SAVED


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

    @property
    def pictures(self) -> list[Picture]:
        return [output for output in self.outputs if isinstance(output, Picture)]


@dataclass
class Slide:
    # The first step shows at once, and each later one on a key press.
    steps: list[list[Cell]] = field(default_factory=lambda: [[]])
    notes: list[Cell] = field(default_factory=list)


class _Renderer(IPythonRenderer):
    """Marks the maths, so that MathJax reads nothing else and a price keeps its dollar sign."""

    def inline_math(self, body: str) -> str:
        return f'<span class="maths">\\({escape(body)}\\)</span>'

    def block_math(self, body: str) -> str:
        return f'<span class="maths display">\\[{escape(body)}\\]</span>'

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(f"\\begin{{{name}}}{body}\\end{{{name}}}")


def markdown(source: str) -> str:
    return MarkdownWithMath(renderer=_Renderer(escape=False, exclude_anchor_links=True)).render(source)


def read(path: Path) -> list[Cell]:
    highlight = Highlight2HTML(pygments_lexer="ipython3")
    cells = []
    for cell in nbformat.read(path, as_version=4).cells:
        slide_type = cell.metadata.get("slideshow", {}).get("slide_type", "-")
        if cell.cell_type == "markdown":
            cells.append(Cell(slide_type, prose=markdown(cell.source)))
        elif cell.cell_type == "code" and cell.source.strip():
            # An exercise's saved output only says that it has not been tried.
            is_exercise = "exercise" in cell.metadata.get("tags", [])
            outputs = [] if is_exercise else [shown for output in cell.outputs if (shown := _output(output))]
            cells.append(Cell(slide_type, code=highlight(cell.source), outputs=outputs, is_exercise=is_exercise))
    return cells


def slides(cells: list[Cell]) -> list[Slide]:
    deck: list[Slide] = []
    for cell in cells:
        if cell.slide_type == "skip":
            continue
        if cell.slide_type in ("slide", "subslide") or not deck:
            deck.append(Slide())
        if cell.slide_type == "notes":
            deck[-1].notes.append(cell)
        elif cell.slide_type == "fragment":
            deck[-1].steps.append([cell])
        else:
            deck[-1].steps[-1].append(cell)
    return deck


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
    across, down = struct.unpack(">II", png[16:24])
    metadata = output.metadata.get("image/png", {})
    width = metadata.get("width", across)
    text = output.data.get("text/plain", "")
    explorer = json.loads(output.metadata.get(SAVED, "null"))
    return Picture(png, metadata.get("alt", text), width, round(down * width / across), explorer)


def _printed(text: str) -> str:
    return f"<pre>{escape(strip_ansi(text).rstrip())}</pre>" if text.strip() else ""
