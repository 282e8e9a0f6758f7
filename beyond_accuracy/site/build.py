"""Write the web edition, the lectures and a slide deck for each lesson, from the saved notebooks."""

import argparse
import os
import sys
from pathlib import Path

from beyond_accuracy import folder
from beyond_accuracy.assessment.places import check_holds_no_keys
from beyond_accuracy.folder import BuildError
from beyond_accuracy.lessons import NOTEBOOKS, lessons
from beyond_accuracy.site import repository
from beyond_accuracy.site.pages import Site


def build(target: Path, offline: bool = False, published: repository.Repository | None = None) -> None:
    # Before the slow part, so that a wrong folder is refused at once.
    folder.check_writable(target)
    check_holds_no_keys(target)
    folder.write(target, Site(lessons(), offline, published).files())


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="where to write; your own files there are left alone")
    parser.add_argument(
        "--offline",
        action="store_true",
        help="copy the libraries in, Python among them, so that the result needs no network; needs npm",
    )
    parser.add_argument(
        "--repository",
        metavar="ADDRESS",
        help="where the course is published, for the Binder and Colab links (default: the git remote)",
    )


def run(arguments: argparse.Namespace) -> None:
    # The Windows prompt leaves `~` as it is.
    target = Path(os.path.expanduser(arguments.folder))
    if not lessons():
        sys.exit(f"The lessons are missing from {NOTEBOOKS}. Install the course again.")
    try:
        given = arguments.repository
        published = repository.of_this_copy() if given is None else repository.given(given)
        build(target, arguments.offline, published)
    except BuildError as error:
        sys.exit(str(error))
    print(f"Built {len(lessons())} lessons from {NOTEBOOKS}, with their slides and the lectures.")
    print(f"Open {target / 'index.html'}")
    print("The exercises need a web server: publish the folder, or try it at http://127.0.0.1:8000 with")
    print(f'    python -m http.server --bind 127.0.0.1 --directory "{target}"')
    print(_about_links(published))


def _about_links(published: repository.Repository | None) -> str:
    if published is None:
        return "There are no Binder or Colab links, since no git remote gave an address. Add --repository ADDRESS."
    if not published.on_github:
        return f"The Binder links lead to {published.address}. There are no Colab links: Colab reads only GitHub."
    return (
        f"The Binder and Colab links lead to {published.address}. Colab's work once this site is on its "
        f"{repository.BRANCH} branch, where the Pages workflow puts it."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, usage="%(prog)s [-h] [--repository ADDRESS] [--offline] DIR")
    add_arguments(parser)
    run(parser.parse_args())
