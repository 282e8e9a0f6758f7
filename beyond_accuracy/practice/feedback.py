"""What the learner is shown."""

import html
import re
from dataclasses import dataclass

# kind: (heading, border colour). The heading alone tells them apart; text takes the theme's colour.
KINDS = {
    "untried": ("○ Not tried yet.", "#8A949E"),
    "right": ("✓ Right.", "#1B9E77"),
    "wrong": ("✗ Not yet.", "#E0701A"),
    "note": ("Take care.", "#E0701A"),
    "hint": ("Hint.", "#3C8DD0"),
    "solution": ("Solution.", "#3C8DD0"),
}


@dataclass(frozen=True, repr=False)
class Feedback:
    kind: str
    message: str
    code: str = ""

    def __repr__(self) -> str:
        return f"{KINDS[self.kind][0]} {self.message}\n{self.code}".strip()

    def _repr_html_(self) -> str:
        heading, colour = KINDS[self.kind]
        message = re.sub(r"`([^`]+)`", r"<code>\1</code>", html.escape(self.message)).replace("$", "<span>$</span>")
        code = ""
        if self.code:
            code = f'<pre style="margin:0.6em 0 0;white-space:pre-wrap">{html.escape(self.code)}</pre>'
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" role="status" style="border-left:5px solid {colour};'
            f'padding:0.4em 0.8em"><strong>{heading}</strong> {message}{code}</div>'
        )
