"""Write the web edition and a slide deck for each lesson, from the saved notebooks."""

import argparse
import sys
from pathlib import Path

from beyond_accuracy.lessons import lessons
from beyond_accuracy.site import BuildError, folder, libraries, pages


def build(target: Path, offline: bool = False) -> None:
    # Before the slow part, so that a wrong folder is refused at once.
    folder.check_writable(target)
    files = pages.render(lessons(), offline)
    if offline:
        files |= libraries.offline_files()
    folder.write(target, files)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", metavar="DIR", type=Path, help="where to write; your own files there are left alone")
    parser.add_argument(
        "--offline",
        action="store_true",
        help="copy reveal.js and MathJax in from npm, so that the result needs no network",
    )
    arguments = parser.parse_args()
    try:
        build(arguments.folder, arguments.offline)
    except BuildError as error:
        sys.exit(str(error))
    print(f"Built {len(lessons())} lessons and their slides. Open {arguments.folder / 'index.html'}")
