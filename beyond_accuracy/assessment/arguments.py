"""What the commands `quiz`, `exam` and `homework` have in common."""

import argparse
import os
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from beyond_accuracy.assessment import seeds
from beyond_accuracy.assessment.bank import LESSONS, as_ranges


def add_common(parser: argparse.ArgumentParser, covered: Sequence[int] = LESSONS) -> None:
    """Adds `folder`, a path; `seed`, text or None; and `lessons`, a sorted list of some that are `covered`."""
    parser.add_argument(
        "folder",
        metavar="DIR",
        type=_folder,
        help="where to write, outside any git repository, course folder or built site; your own files are left alone",
    )
    parser.add_argument(
        "--seed",
        type=_seed,
        help="fixes every number, and must be hard to guess (default: a random one, which is kept with the keys)",
    )
    parser.add_argument(
        "--lessons",
        type=lambda text: _lessons(text, covered),
        default=list(covered),
        help=f"which to ask about, such as 1-5 or 1-3,6 (default: {as_ranges(covered)})",
    )


def count_up_to(most: int) -> Callable[[str], int]:
    """The `type` of an option that says how many."""

    def count(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,9}", text) or not 1 <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"give a whole number from 1 to {most}, not {text!r}")
        return int(text)

    return count


def _folder(text: str) -> Path:
    if not text:
        raise argparse.ArgumentTypeError("name a folder, or give . for this one")
    # The Windows prompt leaves `~` as it is.
    return Path(os.path.expanduser(text))


def _seed(text: str) -> str:
    if not text.strip():
        raise argparse.ArgumentTypeError("it is empty. Leave it out, and a strong one will be made")
    return seeds.tidy(text)


def _lessons(text: str, covered: Sequence[int]) -> list[int]:
    """A range may include lessons that are not covered, but may not go beyond the first or the last that is."""
    chosen: set[int] = set()
    for part in text.split(","):
        found = re.fullmatch(r"\s*([0-9]{1,9})\s*(?:[-–]\s*([0-9]{1,9})\s*)?", part)
        if not found:
            raise argparse.ArgumentTypeError(f"{text!r} is not a list of lessons. Write it like 1-5, or 1-3,6")
        first, last = int(found[1]), int(found[2] or found[1])
        if first > last:
            raise argparse.ArgumentTypeError(f"{part.strip()} runs backwards. Write {last}-{first}")
        choices = f"Choose from lessons {as_ranges(covered)}"
        if outside := [number for number in (first, last) if not covered[0] <= number <= covered[-1]]:
            raise argparse.ArgumentTypeError(f"this has nothing on lesson {outside[0]}. {choices}")
        within = [lesson for lesson in covered if first <= lesson <= last]
        if not within:
            raise argparse.ArgumentTypeError(f"this has nothing on lesson {first}. {choices}")
        chosen.update(within)
    return sorted(chosen)
