"""Tell the course's original files from someone's work.

Being in notebooks/ does not make a file an original: a learner may have saved work there.
"""

import hashlib
import os
import re
import subprocess

from beyond_accuracy.files import listed
from beyond_accuracy.lessons import NOTEBOOKS, PACKAGE

# A checksum and a name on each line. scripts/freeze_release.py adds each release's.
RELEASED = PACKAGE / "released_files.txt"


def checksum(content: bytes) -> str:
    """Git's id for this content, so that git's history is a list of checksums. Line endings do not count in text."""
    if b"\0" not in content:
        content = content.replace(b"\r\n", b"\n")
    return hashlib.sha1(b"blob %d\0%b" % (len(content), content), usedforsecurity=False).hexdigest()


def course_files() -> dict[str, bytes]:
    """What is in NOTEBOOKS, except what pyproject.toml keeps out of the wheel."""
    names = [name for name in listed(NOTEBOOKS) if "ruff.toml" not in name.parts]
    return {name.as_posix(): (NOTEBOOKS / name).read_bytes() for name in names}


def original_checksums() -> set[str]:
    """The checksum of every version of a file that the course is known to have published."""
    found = set(re.findall(r"^\w{40}", RELEASED.read_text("utf-8"), re.MULTILINE))
    if NOTEBOOKS.parent == PACKAGE:  # An installed wheel, in which nobody works.
        return found | {checksum(content) for content in course_files().values()}
    # A commit that no remote has may be the learner's.
    commits = "--remotes" if git("remote") else "HEAD"
    changes = git("log", commits, "--format=", "--raw", "--root", "-m", "--no-abbrev", "--no-renames", "--", ".")
    return found | {line.split()[3].decode() for line in changes.splitlines() if line.startswith(b":")}


def work_in_conflict(originals: set[str]) -> dict[str, bytes]:
    """The learner's side of each file that git could not merge. The file itself has conflict markers, and is broken."""
    sides = {}
    for entry in git("ls-files", "--unmerged", "-z").split(b"\0")[:-1]:
        _, blob, stage, name = os.fsdecode(entry).split(maxsplit=3)
        path = NOTEBOOKS / name
        common_ancestor = stage == "1"
        if not common_ancestor and blob not in originals and path.is_file() and b"\n<<<<<<< " in path.read_bytes():
            sides[name] = git("cat-file", "blob", blob)
    return sides


def uncommitted() -> list[str]:
    """The files of the course that have been changed in NOTEBOOKS, which can stop `git pull`."""
    names = git("diff", "HEAD", "--name-only", "--relative", "--diff-filter=M", "-z")
    return os.fsdecode(names).split("\0")[:-1]


def git(*arguments: str) -> bytes:
    """What git prints in NOTEBOOKS. Nothing, if the course is not a git checkout or git is not installed."""
    if not (NOTEBOOKS.parent / ".git").exists():
        return b""
    try:
        return subprocess.run(["git", *arguments], cwd=NOTEBOOKS, capture_output=True).stdout
    except OSError:
        return b""
