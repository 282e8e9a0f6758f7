"""A finished audit, as notebook output and as one HTML file."""

import base64
import html
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from IPython.display import display
from matplotlib.axes import Axes

from beyond_accuracy.files import write_whole
from helpers._support.markup import NO_MATHS, Table, escape
from helpers.plots.canvas import DPI, finished, to_png

STYLE = (
    "body{font:16px/1.5 system-ui,sans-serif;color:#1F2933;background:#fff;max-width:780px;margin:2em auto;"
    "padding:0 1em}table{border-collapse:collapse;display:block;overflow-x:auto}"
    "th,td{padding:.3em .8em;text-align:left;border-bottom:1px solid #D5DAE0}"
)

# A paragraph, a table, or a figure that is not drawn until the page is shown.
Block = str | Table | Callable[[], Axes]


@dataclass(frozen=True, repr=False)
class Report:
    """What `audit` returns. `findings` holds its opening sentences."""

    _title: str
    findings: tuple[str, ...]
    _sections: dict[str, list[Block]]

    def __repr__(self) -> str:
        return "\n".join([self._title, *(f"- {finding}" for finding in self.findings)])

    def _parts(self) -> Iterator[tuple[str, str] | Axes]:
        """Each piece in order: its HTML with its plain text, or a figure."""
        items = "".join(f"<li>{escape(finding)}</li>" for finding in self.findings)
        yield f"<h3>{escape(self._title)}</h3><ul>{items}</ul>", repr(self)
        for heading, blocks in self._sections.items():
            yield f"<h4>{escape(heading)}</h4>", heading
            for block in blocks:
                if isinstance(block, str):
                    yield f"<p>{escape(block)}</p>", block
                elif isinstance(block, Table):
                    yield block._repr_html_(), repr(block)
                else:
                    yield block()

    def _ipython_display_(self) -> None:
        # Figures go out as PNG outputs of their own, which show even in an untrusted notebook.
        for part in self._parts():
            if isinstance(part, Axes):
                display(part)
            else:
                display({"text/html": f'<div class="{NO_MATHS}">{part[0]}</div>', "text/plain": part[1]}, raw=True)

    def html(self) -> str:
        body = "".join(_image(part) if isinstance(part, Axes) else part[0] for part in self._parts())
        return f'<div class="{NO_MATHS}">{body}</div>'

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write the page as one HTML file that needs nothing else. It replaces no file unless told to."""
        body = self.html().replace("h3>", "h1>").replace("h4>", "h2>")
        page = (
            '<!doctype html><html lang="en"><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width,initial-scale=1">'
            f"<title>{html.escape(self._title)}</title><style>{STYLE}</style><main>{body}</main></html>"
        )
        try:
            file = Path(path).expanduser()
            write_whole(file.resolve() if overwrite else file, page.encode(), replace=overwrite)
        except FileExistsError:
            raise FileExistsError(f"{path} exists already. Choose another name, or pass overwrite=True.") from None
        except FileNotFoundError:
            raise FileNotFoundError(f"There is no folder {Path(path).parent}. Make it, or save elsewhere.") from None


def _image(ax: Axes) -> str:
    figure = finished(ax)
    return (
        f'<img src="data:image/png;base64,{base64.b64encode(to_png(figure)).decode()}" '
        f'alt="{html.escape(str(ax.get_label()))}" width="{figure.get_figwidth() * DPI:.0f}" '
        'style="display:block;max-width:100%;margin:0.5em 0">'
    )
