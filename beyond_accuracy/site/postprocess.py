"""What is done to a page's HTML once its template has been filled in."""

import base64
from collections.abc import Mapping
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from bs4 import BeautifulSoup

TYPES = {".css": "text/css;charset=utf-8", ".js": "text/javascript;charset=utf-8", ".png": "image/png"}


def finish(html: str, addresses: Mapping[str, str]) -> BeautifulSoup:
    """`addresses` says where a link to each file of the project should lead from this page."""
    soup = BeautifulSoup(html, "html.parser")
    _point_links(soup, addresses)
    _name_headings(soup)
    for table in soup.select("table"):
        table.wrap(soup.new_tag("div", attrs={"class": "table"}))
    # These may scroll on a narrow page, and a keyboard can only scroll what takes the focus.
    for box in soup.select(".page :is(pre, .table)"):
        box["tabindex"] = "0"
    # MathJax weighs two megabytes.
    if not soup.select(".maths"):
        for script in soup.select("script.mathjax"):
            script.decompose()
    return soup


def make_whole(soup: BeautifulSoup, files: Mapping[str, bytes]) -> None:
    """Make a deck one file that can be carried off alone: put in what it loads, and take out its links to the site."""
    for tag, attribute in [(tag, "href" if tag.name == "link" else "src") for tag in soup.select("link, [src]")]:
        name = str(tag[attribute]).removeprefix("../")
        if name in files:
            tag[attribute] = f"data:{TYPES[PurePosixPath(name).suffix]};base64,{base64.b64encode(files[name]).decode()}"
    for line in soup.select(".prose > p:has(a)"):
        if line.get_text().startswith(("Back:", "Next:")):
            line.decompose()
    for link in soup.select("a:not([href^=http])"):
        link.unwrap()


def _point_links(soup: BeautifulSoup, addresses: Mapping[str, str]) -> None:
    for link in soup.select(".prose a[href]"):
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


def _name_headings(soup: BeautifulSoup) -> None:
    """Give headings the ids that JupyterLab does, so that one link to a section serves both. Terms get them too."""
    taken = set()
    for heading in soup.select(".page .prose :is(h1, h2, h3, h4), .glossary .prose > p > strong"):
        name = heading.get_text().replace(" ", "-")
        if name not in taken:
            heading["id"] = name
            taken.add(name)
