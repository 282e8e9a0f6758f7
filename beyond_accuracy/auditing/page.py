"""A finished audit, as notebook output and as one HTML file."""

import base64
import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from IPython.display import display
from matplotlib.axes import Axes

from beyond_accuracy.files import write_whole
from beyond_accuracy.plots.canvas import DPI, finished, to_svg
from beyond_accuracy.plots.name_key import key_of
from helpers.display import NO_MATHS, Table, escape

# A paragraph, a table, or a figure that is not drawn until the page is shown.
Block = str | Table | Callable[[], Axes]


@cache
def _macros() -> Any:
    """The macros of page.html.j2, as functions."""
    from jinja2 import Environment, FileSystemLoader
    from markupsafe import Markup

    environment = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True, trim_blocks=True)
    environment.filters["as_typed"] = lambda text: Markup(escape(text))
    return environment.get_template("page.html.j2", globals={"no_maths": NO_MATHS}).module


@dataclass(frozen=True, repr=False)
class Report:
    """What `audit` returns. `findings` holds its opening sentences, with any decision first."""

    _title: str
    _lead: tuple[str, ...]  # Each decision, or why there is none, and then what was assumed.
    findings: tuple[str, ...]
    _sections: dict[str, list[Block]]

    def _other_findings(self) -> list[str]:
        return [finding for finding in self.findings if finding not in self._lead]

    def __repr__(self) -> str:
        return "\n".join([self._title, *self._lead, *(f"- {finding}" for finding in self._other_findings())])

    def _parts(self, level: int) -> Iterator[tuple[str, str] | Axes]:
        """Each piece in order: its HTML with its plain text, or a figure. The title is a heading of this `level`."""
        yield _macros().opening(self._title, self._lead, self._other_findings(), level), repr(self)
        for heading, blocks in self._sections.items():
            yield _macros().heading(heading, level + 1), heading
            for block in blocks:
                if isinstance(block, str):
                    yield _macros().paragraph(block), block
                elif isinstance(block, Table):
                    yield _macros().table(block._repr_html_()), repr(block)
                else:
                    yield block()

    def _ipython_display_(self) -> None:
        # Figures go out as PNG outputs of their own, which show even in an untrusted notebook.
        for part in self._parts(3):
            if isinstance(part, Axes):
                display(part)
            else:
                html, text = part
                display({"text/html": str(_macros().fragment([html])), "text/plain": text}, raw=True)

    def _body(self, level: int) -> str:
        return _macros().fragment([_image(part) if isinstance(part, Axes) else part[0] for part in self._parts(level)])

    def html(self) -> str:
        return str(self._body(3))

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write the page as one HTML file that needs nothing else. It replaces no file unless told to.

        A name that lacks .html gains it, and the new name is printed. Only a file named in full is ever replaced.
        """
        name = page_name(path)
        file = Path(name).expanduser()
        as_given = name == os.fspath(path)
        replace = overwrite and as_given
        page = _macros().page(self._title, self._body(1))
        try:
            write_whole(file.resolve() if replace else file, page.encode(), replace=replace)
        except FileExistsError:
            how = "pass overwrite=True" if as_given else f"pass {name!r} with overwrite=True"
            raise FileExistsError(f"{name} exists already. Choose another name, or {how}.") from None
        except FileNotFoundError:
            raise FileNotFoundError(f"There is no folder {Path(name).parent}. Make it, or save elsewhere.") from None
        except PermissionError:
            raise PermissionError(f"{name} cannot be written. Close it in other programs, or save elsewhere.") from None
        if not as_given:
            print(f"Saved as {name}")


def page_name(path: str | os.PathLike[str]) -> str:
    """The path, with the ending that makes a browser open the file as a page."""
    name = os.fspath(path)
    file = Path(path).expanduser()
    if file.is_dir() or not os.path.basename(name):
        raise IsADirectoryError(f"{path} is a folder. Add a name for the page, such as audit.html.")
    if name.lower().endswith((".html", ".htm")):
        return name
    if re.fullmatch(r"\.[a-z]{2,5}", file.suffix.lower()):
        raise ValueError(
            f"An audit is saved as a web page, so {file.name} would not open. Call it {file.stem}.html. "
            "For a PDF, print that page from a browser."
        )
    return f"{name.removesuffix('.')}.html"


def _image(ax: Axes) -> str:
    figure = finished(ax)
    svg = base64.b64encode(to_svg(figure)).decode()
    key = key_of(figure)
    return _macros().picture(svg, f"{ax.get_label()} {key}".rstrip(), key, round(figure.get_figwidth() * DPI))
