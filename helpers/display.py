"""How results are shown: the metrics' names, the outcomes' colours, number formats, and tables as text and HTML."""

import html
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Outcome(NamedTuple):
    name: str
    colour: str
    tint: str


# In the matrix's reading order. The hues are Okabe and Ito's, which colour-blind readers can tell apart.
OUTCOMES = {
    "tp": Outcome("true positives", "#0072B2", "#DCECF7"),
    "fn": Outcome("false negatives", "#D55E00", "#FBE4D6"),
    "fp": Outcome("false positives", "#E69F00", "#FDF1CF"),
    "tn": Outcome("true negatives", "#77828C", "#EFF1F3"),
}
INK = "#1F2933"

# attribute: (its name, why it can be undefined)
METRICS = {
    "accuracy": ("accuracy", "there are no cases"),
    "baseline_accuracy": ("baseline accuracy", "there are no cases"),
    "prevalence": ("prevalence", "there are no cases"),
    "precision": ("precision", "nothing was flagged"),
    "recall": ("recall", "there are no positives"),
    "specificity": ("specificity", "there are no negatives"),
    "false_positive_rate": ("false positive rate", "there are no negatives"),
    "f1": ("F1", "no actual or predicted positives"),
    "balanced_accuracy": ("balanced accuracy", "one class is absent"),
    "mcc": ("MCC", "a row or column is empty"),
    "kappa": ("kappa", "only one class occurs"),
    "roc_auc": ("AUC", "one class is absent"),
    "average_precision": ("average precision", "there are no positives"),
    "macro_f1": ("macro F1", "there are no cases"),
    "weighted_f1": ("weighted F1", "there are no cases"),
    "micro_f1": ("micro F1", "there are no cases"),
}


# MathJax would otherwise typeset whatever lies between two dollar signs.
NO_MATHS = "tex2jax_ignore mathjax_ignore"
TABLE_ATTRIBUTES = f'class="{NO_MATHS}" style="font-size:1em;margin-left:0"'


def pluralised(count: int, thing: str) -> str:
    if count == 1:
        return f"1 {thing}"
    return f"{count:,} {thing}s"


def number(value: float, metric: str = "") -> str:
    """Three decimals, or more if it takes more to show how far the value is from 0 or from 1. A cost needs fewer.

    >>> number(2 / 31), number(0.99968), number(math.nan, "precision")
    ('0.065', '0.99968', 'undefined: nothing was flagged')
    """
    if isinstance(value, int):
        return f"{value:,}"
    if math.isnan(value):
        return f"undefined: {why_undefined(metric)}" if metric in METRICS else "undefined"
    if metric == "cost":
        return f"{value:,.0f}" if abs(value) >= 10 else f"{value:.3g}"
    distance = min(abs(value), abs(1 - value))
    decimals = 1 - math.floor(math.log10(distance)) if 1e-12 < distance < 0.005 else 3
    return f"{value:,.{decimals}f}"


def why_undefined(metric: str) -> str:
    _name, reason = METRICS[metric]
    return reason


def label(metric: str) -> str:
    """The name of a metric or a count, as a table or an axis shows it."""
    if metric in METRICS:
        return METRICS[metric][0]
    if metric in OUTCOMES:
        return metric.upper()
    return metric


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

    def html(self, attributes: str) -> str:
        rows = [(name, "".join(f"<td>{escape(cell)}</td>" for cell in cells)) for name, *cells in self.rows]
        return _table(self.header, rows, attributes) + "".join(f"<p>{escape(note)}</p>" for note in self.notes)

    def _repr_html_(self) -> str:
        return self.html(TABLE_ATTRIBUTES)


def matrix_html(counts: dict[str, int]) -> str:
    cells = [
        f'<td style="background:{outcome.tint};color:{INK};border:3px solid {outcome.colour};'
        f'text-align:center;padding:0.5em 1em"><b style="font-size:1.4em">{counts[key]:,}</b><br>'
        f"{outcome.name} ({key.upper()})</td>"
        for key, outcome in OUTCOMES.items()
    ]
    rows = [("Actual: positive", cells[0] + cells[1]), ("Actual: negative", cells[2] + cells[3])]
    return _table(["", "Predicted: positive", "Predicted: negative"], rows, TABLE_ATTRIBUTES)


def _table(header: Sequence[str], rows: Sequence[tuple[str, str]], attributes: str) -> str:
    top = "".join(f'<th scope="col">{escape(name)}</th>' if name else "<td></td>" for name in header)
    body = "".join(f'<tr><th scope="row">{escape(name)}</th>{cells}</tr>' for name, cells in rows)
    return f"<table {attributes}><thead><tr>{top}</tr></thead><tbody>{body}</tbody></table>"
