"""Every file of the site but the libraries, by its path within the site."""

from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from urllib.parse import urlsplit

from bs4 import BeautifulSoup
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from beyond_accuracy.site import BuildError, cells, explorers, libraries

PARTS = Path(__file__).resolve().parent
PROJECT = PARTS.parent.parent
DOCUMENTS = {
    PROJECT / "docs" / "cheat_sheet.md": "cheat_sheet.html",
    PROJECT / "helpers" / "data" / "NOTICE.md": "data.html",
}
TEMPLATES = Environment(
    loader=FileSystemLoader(PARTS / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


@dataclass(frozen=True)
class Lesson:
    name: str
    title: str
    opening: str
    cells: list[cells.Cell]

    @property
    def views(self) -> list[str]:
        """The explorers' scripts that it needs."""
        return sorted({each.explorer["view"] for cell in self.cells for each in cell.pictures if each.explorer})


def render(notebooks: list[Path], offline: bool) -> dict[str, bytes]:
    def page(template: str, root: str = "", **values: object) -> bytes:
        html = TEMPLATES.get_template(template).render(root=root, lib=libraries.addresses(root, offline), **values)
        return _finish(html, root).encode()

    lessons = [_lesson(path) for path in notebooks]
    files = {"index.html": page("index.html", title="Contents", lessons=lessons)}
    for lesson in lessons:
        files[f"{lesson.name}.html"] = page("lesson.html", title=lesson.title, lesson=lesson)
        files[f"slides/{lesson.name}.html"] = page(
            "deck.html", "../", title=lesson.title, lesson=lesson, slides=cells.slides(lesson.cells)
        )
        files |= {picture.path: picture.png for cell in lesson.cells for picture in cell.pictures}
    for source, name in DOCUMENTS.items():
        if not source.is_file():
            raise BuildError(f"{source} is missing. The site is built from a whole copy of the project.")
        html = cells.markdown(source.read_text(encoding="utf-8"))
        files[name] = page("document.html", title=_first(html, "h1") or source.stem, html=html, kind=Path(name).stem)
    for pattern in ("*.css", "*.js"):
        files |= {f"static/{path.name}": path.read_bytes() for path in sorted((PARTS / "static").glob(pattern))}
    return files | explorers.files(view for lesson in lessons for view in lesson.views)


def _lesson(path: Path) -> Lesson:
    try:
        content = cells.read(path)
    except ValueError as error:
        raise BuildError(f"{path} cannot be read as a notebook: {error}") from error
    prose = next((cell.prose for cell in content if cell.prose), "")
    return Lesson(path.stem, _first(prose, "h1") or path.stem, _first(prose, "p"), content)


def _first(html: str, tag: str) -> str:
    found = BeautifulSoup(html, "html.parser").find(tag)
    return found.get_text() if found else ""


def _finish(html: str, root: str) -> str:
    soup = BeautifulSoup(html, "html.parser")
    _point_links_at_pages(soup, root)
    _name_headings(soup)
    for table in soup.select("table"):
        table.wrap(soup.new_tag("div", attrs={"class": "table"}))
    # These scroll on a narrow page, and a keyboard can only scroll what takes the focus.
    for box in soup.select(".page :is(pre, .table, .maths.display)"):
        box["tabindex"] = "0"
    # MathJax weighs two megabytes.
    if not soup.select(".maths"):
        for script in soup.select("script.mathjax"):
            script.decompose()
    return str(soup)


def _point_links_at_pages(soup: BeautifulSoup, root: str) -> None:
    documents = {source.name: name for source, name in DOCUMENTS.items()}
    for link in soup.select(".prose a[href]"):
        address = urlsplit(str(link["href"]))
        if address.scheme or address.netloc or not address.path:
            continue
        file = PurePosixPath(address.path)
        name = f"{file.stem}.html" if file.suffix == ".ipynb" else documents.get(file.name)
        if name:
            link["href"] = address._replace(path=root + name).geturl()
        else:
            # A file of the project that the site does not carry: say where it is instead.
            if file.name not in link.get_text():
                link.append(f" ({address.path.removeprefix('../')})")
            link.unwrap()


def _name_headings(soup: BeautifulSoup) -> None:
    """Give headings the ids that JupyterLab does, so that one link to a section serves both."""
    taken = set()
    for heading in soup.select(".page .prose :is(h1, h2, h3, h4)"):
        name = heading.get_text().replace(" ", "-")
        if name not in taken:
            heading["id"] = name
            taken.add(name)
