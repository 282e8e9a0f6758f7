"""Make and update a learner's copy of the lessons.

Only an original, a file exactly as the course once published it, is ever replaced. A lesson that is kept keeps the
exercises that go with it.
"""

import json
import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from beyond_accuracy.files import draft_in, write_whole
from beyond_accuracy.originals import checksum, course_files, original_checksums, work_in_conflict

RECORD = ".course-files.json"


@dataclass
class Update:
    added: list[str] = field(default_factory=list)
    refreshed: list[str] = field(default_factory=list)
    # The learner's files, of which the course has another version than the one that they started from.
    outdated: list[str] = field(default_factory=list)
    # The files whose latest version the copy has received, now or earlier.
    received: list[str] = field(default_factory=list)


def update_copy(folder: Path) -> Update:
    started_from, recorded = read_record(folder)
    originals = original_checksums() | recorded
    files = course_files() | work_in_conflict(originals)
    latest = {name: checksum(content) for name, content in files.items()}
    # Recorded first, so that the next release knows the files of an update that was interrupted.
    recorded |= originals & set(latest.values())
    write_record(folder, started_from, recorded)

    update = Update()
    for unit in units(list(files)):
        found = {name: checksum_at(folder / name) for name in unit if os.path.lexists(folder / name)}
        edited = [name for name in found if found[name] not in originals and found[name] != latest[name]]
        outdated = [name for name in edited if started_from.get(name) != latest[name]]
        update.outdated += outdated
        wanted = [name for name in unit if name not in edited and found.get(name) != latest[name]]
        if outdated:
            # New exercises accept an old lesson, but old exercises may not accept a new one.
            wanted = [name for name in wanted if name == unit[0] and lacks_exercises(folder, unit, files[name])]
        for name in wanted:
            if not put(folder / name, files[name], found.get(name)):
                break
            if name in found:
                update.refreshed.append(name)
            else:
                update.added.append(name)
            found[name] = latest[name]
        started_from |= {name: latest[name] for name in found if found[name] == latest[name]}
    write_record(folder, started_from, recorded)
    update.received = [name for name in latest if started_from.get(name) == latest[name]]
    return update


def units(names: list[str]) -> list[list[str]]:
    """Group each lesson with its exercises. Those come first, so an interrupted update leaves a pair that works."""
    groups: dict[str, list[str]] = {}
    for name in names:
        exercises = f"exercises/lesson{name[:2]}.py"
        if name.endswith(".ipynb") and exercises in names:
            groups.setdefault(exercises, [exercises]).append(name)
        else:
            groups.setdefault(name, [name])
    return list(groups.values())


def lacks_exercises(folder: Path, unit: list[str], latest: bytes) -> bool:
    """Say whether the copy's lesson has no exercises file, or checks an exercise that only the latest one has."""
    exercises = folder / unit[0]
    notebooks = [folder / name for name in unit[1:]]
    if not exercises.is_file():
        return True
    new = set(re.findall(rb'name="(\w+)"', latest)) - set(re.findall(rb'name="(\w+)"', exercises.read_bytes()))
    # A notebook is JSON, in which the quotes are escaped.
    calls = [b'check(\\"%b\\"' % name for name in new]
    return any(call in path.read_bytes() for call in calls for path in notebooks if path.is_file())


def checksum_at(path: Path) -> str:
    """Empty for a link, a folder or a file that cannot be read, all of which are the learner's."""
    try:
        return checksum(path.read_bytes()) if path.is_file() and not path.is_symlink() else ""
    except OSError:
        return ""


def put(path: Path, content: bytes, replacing: str | None) -> bool:
    """Add a file, or replace the one with this checksum. Return False if the learner has saved it in the meantime."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if replacing is None:
        with suppress(FileExistsError):
            write_whole(path, content)
        return checksum_at(path) == checksum(content)
    # Writing is slow and JupyterLab may be open, so the last check comes after it, just before the rename.
    draft = draft_in(path.parent)
    try:
        write_whole(draft, content)
        if checksum_at(path) != replacing:
            return False
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return True


def read_record(folder: Path) -> tuple[dict[str, str], set[str]]:
    """The version that each file started from, and the originals seen so far. Without them, more files are kept."""
    try:
        record = json.loads((folder / RECORD).read_bytes())
        return dict(record["started_from"]), {str(each) for each in record["originals"]}
    except (FileNotFoundError, NotADirectoryError, ValueError, LookupError, TypeError):
        return {}, set()


def write_record(folder: Path, started_from: dict[str, str], originals: set[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if (started_from, originals) != read_record(folder):
        record = {"started_from": started_from, "originals": sorted(originals)}
        write_whole(folder / RECORD, json.dumps(record, indent=1).encode(), replace=True)
