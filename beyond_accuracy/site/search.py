"""What the search page looks through: every section of every page."""

import json
from collections.abc import Iterator, Mapping

from bs4 import BeautifulSoup

# A result's excerpt must not give away a guess or an exercise.
UNSEARCHED = "details, .exercise, .aside, figcaption, script, style, .maths.display"
# Control characters, which no lesson contains. They mark where to split a page's text once its tags are gone.
NEW_SECTION = "\0"
NEW_FIELD = "\1"
AROUND_CODE = "\2"


def index(pages: Mapping[str, BeautifulSoup]) -> bytes:
    """A script, since a page that is opened from a file can fetch nothing else. This modifies `pages`."""
    found = [section for name, page in pages.items() for section in _sections(name, page)]
    return f"window.SECTIONS = {json.dumps(found, separators=(',', ':'))};\n".encode()


def _sections(name: str, soup: BeautifulSoup) -> Iterator[dict[str, str]]:
    # Code goes first: its highlighting is most of a page's elements, which would slow every later search.
    for block in soup.find_all(class_="highlight"):
        block.replace_with(f"{AROUND_CODE}{block.get_text()}{AROUND_CODE}")
    for unwanted in soup.select(UNSEARCHED):
        unwanted.extract()
    for formula in soup.select(".maths"):
        without_delimiters = formula.get_text()[2:-2]
        formula.string = without_delimiters.replace("\\", "")
    for heading in soup.select(".prose [id]:is(h1, h2, h3, strong)"):
        heading.replace_with(f"{NEW_SECTION}{heading['id']}{NEW_FIELD}{heading.get_text()}{NEW_FIELD}")
    for cell in soup.select("th, td"):
        cell.append(" ")

    page_title = None
    for section in soup.select("main")[0].get_text().split(NEW_SECTION)[1:]:
        anchor, title, body = section.split(NEW_FIELD)
        if page_title is None:
            page_title = title
        # Prose and code alternate.
        pieces = body.split(AROUND_CODE)
        yield {
            "address": f"{name}#{anchor}",
            "page": page_title,
            "title": title,
            "text": _one_line(pieces[0::2]),
            "code": _one_line(pieces[1::2]),
        }


def _one_line(pieces: list[str]) -> str:
    words = " ".join(pieces).split()
    return " ".join(words)
