"""The site's scripts and styles. All but the worker are plain scripts: a page opened from a file can load no module."""

from collections.abc import Iterable
from pathlib import Path

from beyond_accuracy.assessment import final
from beyond_accuracy.explorers.bundle import STYLE, VIEWS, script

PARTS = Path(__file__).resolve().parent
BROWSER = PARTS / "browser"
ENTRIES = ("lesson", "contents", "document", "search", "deck", "maths", "worker")


def files(views: Iterable[str]) -> dict[str, bytes]:
    made = {f"static/{name}.js": _enclosed(script(BROWSER / f"{name}.js")) for name in ENTRIES}
    mount = script(BROWSER / "mount.js")
    modules = VIEWS | {final.VIEW.stem: final.VIEW}
    for view in views:
        made[f"static/explorers/{view}.js"] = _enclosed(
            f'{script(modules[view])}\n{mount}\nmountAll("{view}", render);'
        )
    made["static/explorer.css"] = STYLE.read_bytes() + final.STYLE.read_bytes()
    return made | {f"static/{path.name}": path.read_bytes() for path in sorted(PARTS.glob("static/*.css"))}


def _enclosed(source: str) -> bytes:
    """In a function, so that the names of one script do not clash with another's."""
    return f'(() => {{\n"use strict";\n{source}\n}})();\n'.encode()
