"""Write the web edition, the lectures and a slide deck for each lesson, from the saved notebooks."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import nbformat

from beyond_accuracy import folder
from beyond_accuracy.assessment.key_locations import check_holds_no_keys
from beyond_accuracy.folder import BuildError
from beyond_accuracy.lessons import NOTEBOOKS, lessons
from beyond_accuracy.site import material, publishable, repository
from beyond_accuracy.site.pages import Site


def build(target: Path, offline: bool = False, published: repository.Repository | None = None) -> list[Path]:
    """Return the lessons that were built."""
    # Before the slow part, so that a wrong folder is refused at once.
    folder.check_writable(target)
    check_holds_no_keys(target)
    chosen = material.without_copies(lessons())
    # The site is made from a folder that holds nothing but what may be published.
    with tempfile.TemporaryDirectory() as temporary:
        course = Path(temporary)
        try:
            material.copy(NOTEBOOKS, course)
            for path in chosen:
                nbformat.write(publishable.published(path), course / path.name)
        except BuildError as error:
            raise BuildError(f"Nothing was written. {error}") from error
        files = Site([course / path.name for path in chosen], offline, published).files()
    folder.write(target, files)
    return chosen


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
    address = arguments.repository
    published = repository.of_this_copy() if address is None else repository.given(address)
    built = build(target, arguments.offline, published)
    print(f"Built {len(built)} lessons from {NOTEBOOKS}, with their slides and the lectures.")
    for path in lessons():
        if path not in built:
            print(f"Left out {path.name}: it has another lesson's number, and is not in {material.DECLARATION}.")
    print(f"Open {target / 'index.html'}")
    print("The exercises need a web server: publish the folder, or try it at http://127.0.0.1:8000 with")
    print(f'    python -m http.server --bind 127.0.0.1 --directory "{target}"')
    print(_describe_links(published, built[0].name))


def _describe_links(published: repository.Repository | None, first: str) -> str:
    if published is None:
        return "There are no Binder or Colab links, since no git remote gave an address. Add --repository ADDRESS."
    lines = [
        f"\nLinks for your students. They need {published.address} to be public.",
        f"    Binder: {published.binder(first)}",
    ]
    if published.on_github:
        lines += [
            f"    Colab: {published.colab(first)}",
            f"    Web edition: {published.pages}",
            f"The last two work once the Pages workflow has published the site and its {repository.BRANCH} branch.",
        ]
    else:
        lines.append("There are no Colab links: Colab reads only GitHub.")
    badge = f"[![Launch Binder](https://mybinder.org/badge_logo.svg)]({published.binder(first)})"
    return "\n".join([*lines, "A Binder badge to paste into your README:", f"    {badge}"])
