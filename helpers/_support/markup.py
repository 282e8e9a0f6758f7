"""Tables as HTML and as plain text, with the standard library alone."""

import html
from collections.abc import Sequence
from dataclasses import dataclass

from helpers._support.vocabulary import INK, OUTCOMES

# MathJax would otherwise typeset whatever lies between two dollar signs.
NO_MATHS = "tex2jax_ignore mathjax_ignore"


def escape(text: object) -> str:
    """Text that shows as typed. JupyterLab pairs up dollar signs unless a tag stands between them."""
    return html.escape(str(text)).replace("$", "<span>$</span>")


@dataclass(frozen=True, repr=False)
class Table:
    """Rows of text under a header. The first cell of each row names it."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    notes: Sequence[str] = ()

    def __repr__(self) -> str:
        lines = [self.header, *self.rows]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        padded = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
        return "\n".join([*padded, *self.notes])

    def _repr_html_(self) -> str:
        rows = [(name, "".join(f"<td>{escape(cell)}</td>" for cell in cells)) for name, *cells in self.rows]
        return _table(self.header, rows) + "".join(f"<p>{escape(note)}</p>" for note in self.notes)


def matrix_html(counts: dict[str, int]) -> str:
    cells = [
        f'<td style="background:{outcome.tint};color:{INK};border:3px solid {outcome.colour};'
        f'text-align:center;padding:0.5em 1em"><b style="font-size:1.4em">{counts[key]:,}</b><br>'
        f"{outcome.name} ({key.upper()})</td>"
        for key, outcome in OUTCOMES.items()
    ]
    rows = [("Actual: positive", cells[0] + cells[1]), ("Actual: negative", cells[2] + cells[3])]
    return _table(["", "Predicted: positive", "Predicted: negative"], rows)


def _table(header: Sequence[str], rows: Sequence[tuple[str, str]]) -> str:
    top = "".join(f'<th scope="col">{escape(name)}</th>' if name else "<td></td>" for name in header)
    body = "".join(f'<tr><th scope="row">{escape(name)}</th>{cells}</tr>' for name, cells in rows)
    return (
        f'<table class="{NO_MATHS}" style="font-size:1em;margin-left:0">'
        f"<thead><tr>{top}</tr></thead><tbody>{body}</tbody></table>"
    )
