"""Papers and keys as pages that need no other file."""

import re
from collections.abc import Sequence

from markupsafe import Markup

from beyond_accuracy.assessment.exam.paper import MARKS_EACH, Paper
from beyond_accuracy.assessment.markup import text_html
from beyond_accuracy.templating import templates_beside
from helpers.display import pluralised


def _text(text: str) -> Markup:
    """A sum is kept on one line."""
    return Markup(text_html(re.sub(r"(?<=[\d)]) ([−+×/=]) (?=[\d(])", "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", text)))


TEMPLATES = templates_beside(__file__)
TEMPLATES.filters |= {"text": _text, "pluralised": pluralised}


def files_for(papers: Sequence[Paper]) -> dict[str, bytes]:
    return {f"{kind}s/{kind}-{paper.version}.html": _page(kind, paper) for kind in ("paper", "key") for paper in papers}


def same_words(first: bytes, second: bytes) -> bool:
    """Another matplotlib draws a chart with other pixels. Its description, which is compared, has all its points."""
    looks = re.compile(rb'<style>.*?</style>|src="data:[^"]*"', re.DOTALL)
    return looks.sub(b"", first) == looks.sub(b"", second)


def _page(kind: str, paper: Paper) -> bytes:
    return TEMPLATES.get_template(f"{kind}.html").render(paper=paper, marks_each=MARKS_EACH).encode()
