"""What is done to a page's HTML once its template has been filled in."""

import base64
import copy
from collections.abc import Mapping
from pathlib import PurePosixPath
from urllib.parse import quote, urlsplit

from bs4 import BeautifulSoup

MEDIA_TYPES = {".css": "text/css;charset=utf-8", ".js": "text/javascript;charset=utf-8", ".png": "image/png"}


def finish(html: str, addresses: Mapping[str, str]) -> BeautifulSoup:
    """`addresses` says where a link to each file of the project should lead from this page."""
    soup = BeautifulSoup(html, "html.parser")
    _rewrite_links(soup, addresses)
    # `find_all` is several times quicker than `select`, and a lesson has thousands of elements.
    for table in soup.find_all("table"):
        table.wrap(soup.new_tag("div", attrs={"class": "table"}))
    is_deck = soup.find("body", class_="deck") is not None
    if not is_deck:
        _add_heading_ids(soup)
        _fill_outline(soup)
        # These may scroll on a narrow page, and a keyboard can only scroll what takes the focus.
        for box in [*soup.find_all("pre"), *soup.find_all(class_="table")]:
            box["tabindex"] = "0"
    # MathJax is a download of two megabytes.
    if soup.find(class_="maths") is None:
        for script in soup.find_all("script", class_="mathjax"):
            script.decompose()
    return soup


def make_self_contained(soup: BeautifulSoup, files: Mapping[str, bytes]) -> None:
    """Make a deck work as a single file: embed the files that it loads, and keep only the links in its prose."""
    for tag in soup.select("link, [src]"):
        attribute = "href" if tag.name == "link" else "src"
        name = str(tag[attribute]).removeprefix("../")
        if name in files:
            media_type = MEDIA_TYPES[PurePosixPath(name).suffix]
            tag[attribute] = f"data:{media_type};base64,{base64.b64encode(files[name]).decode()}"
    for line in soup.select(".prose > p:has(a)"):
        if line.get_text().startswith(("Back:", "Next:")):
            line.decompose()
    for link in soup.select("a:not([href^=http])"):
        if link.find_parent(class_="prose") and not str(link["href"]).startswith("#"):
            # deck.js removes such a link if the deck is opened as a file.
            link["href"] = "../" + str(link["href"]).removeprefix("../")
            link["data-on-site"] = ""
        else:
            link.unwrap()


def _rewrite_links(soup: BeautifulSoup, addresses: Mapping[str, str]) -> None:
    for link in soup.find_all("a", href=True):
        if link.find_parent(class_="prose") is None:
            continue
        address = urlsplit(str(link["href"]))
        if address.scheme or address.netloc or not address.path:
            continue
        file = PurePosixPath(address.path).name
        if file in addresses:
            link["href"] = address._replace(path=addresses[file]).geturl()
        else:
            # A file of the project that the site does not carry: say where it is instead.
            if file not in link.get_text():
                link.append(f" ({address.path.removeprefix('../')})")
            link.unwrap()


def _add_heading_ids(soup: BeautifulSoup) -> None:
    """Give headings the ids that JupyterLab does, so that a link works in both. Glossary terms get ids too."""
    taken = set()
    for heading in soup.select(".prose h1, .prose h2, .prose h3, .prose h4, .glossary .prose > p > strong"):
        name = heading.get_text().replace(" ", "-")
        if name not in taken:
            heading["id"] = name
            taken.add(name)


def _fill_outline(soup: BeautifulSoup) -> None:
    """Link to each section of a lesson. A lesson with no sections has no outline."""
    outline = soup.find("nav", class_="outline")
    if outline is None:
        return
    headings = soup.find_all("h2", id=True)
    for heading in headings:
        # A copy, so that a formula or code in the heading looks the same.
        link = copy.copy(heading)
        for inner in link.find_all("a"):
            inner.unwrap()
        link.name = "a"
        link.attrs = {"href": f"#{quote(str(heading['id']))}"}
        outline.find_all("ol")[0].append(link)
        link.wrap(soup.new_tag("li"))
    if not headings:
        outline.decompose()
