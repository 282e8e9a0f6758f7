"""The explorers' scripts and style, for pages with no kernel."""

from collections.abc import Iterable
from pathlib import Path

from helpers.explorers.bundle import STYLE, VIEWS, script

MOUNT = Path(__file__).resolve().parent / "mount.js"


def files(views: Iterable[str]) -> dict[str, bytes]:
    """Plain scripts, since a page that is opened from a file cannot load modules."""
    made = {
        f"static/explorers/{view}.js": (
            f'(() => {{\n"use strict";\n{script(VIEWS[view])}\n{script(MOUNT)}\nmountAll("{view}", render);\n}})();\n'
        ).encode()
        for view in views
    }
    return made | {"static/explorer.css": STYLE.read_bytes()}
