"""Updating a learner's copy, and bringing in work that was saved under an earlier release. Git is the real one."""

import io
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from beyond_accuracy import cli
from support import contents_but_record as contents

ROOT = Path(__file__).resolve().parents[2]
RELEASES = sorted(path.stem for path in (ROOT / "tests" / "released").glob("*.zip"))
FIRST, LESSON, EXERCISES = "00_start_here.ipynb", "13_your_own_model.ipynb", "exercises/lesson13.py"
RECORD = ".course-files.json"
UPGRADE = ["checkout", "HEAD", "--", "notebooks"]


def version(number):
    """A small course. Each version of its lesson 13 checks an exercise that the version before lacks."""
    return {
        FIRST: notebook(f"version {number}"),
        LESSON: notebook(f'check("exercise_{number}", ...)'),
        EXERCISES: "".join(f'Number(name="exercise_{each}")\n' for each in range(number + 1)).encode(),
        "glossary.md": f"version {number}\n".encode(),
    }


def notebook(source):
    return json.dumps({"cells": [{"source": source}]}, indent=1).encode() + b"\n"


def answered(number):
    return notebook(f'check("exercise_{number}", 0.3)')


def only(files, *names):
    return {name: files[name] for name in names}


def save(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def reported(said):
    return [line.strip() for line in said.splitlines() if line.startswith(" ") and "git" not in line]


def git(folder, *arguments, check=True):
    return subprocess.run(["git", *arguments], cwd=folder, check=check, capture_output=True, text=True)


class Learner:
    """Has a clone of a course, whose author can publish a new version."""

    def __init__(self, folder, monkeypatch, capsys, files):
        self.monkeypatch, self.capsys = monkeypatch, capsys
        self.origin, self.root = folder / "origin", folder / "my course é"
        self.source, self.copy = self.root / "notebooks", self.root / "my-work"
        git(folder, "init", "origin")
        self.publish(files)
        git(folder, "clone", "origin", self.root.name)

    def publish(self, files):
        save(self.origin / "notebooks", files)
        git(self.origin, "add", ".")
        git(self.origin, "commit", "--message=Release")
        # The first version is from before my-work, and does not ignore it.
        shutil.copy(ROOT / ".gitignore", self.origin)

    def pull(self, files):
        self.publish(files)
        git(self.root, "pull", "--no-rebase")

    def start(self):
        with self.monkeypatch.context() as patch:
            for name, module in list(sys.modules.items()):
                if name.startswith("beyond_accuracy") and hasattr(module, "NOTEBOOKS"):
                    patch.setattr(module, "NOTEBOOKS", self.source)
            cli.main([str(self.copy), "--no-launch"])
        return self.capsys.readouterr().out


@pytest.fixture
def clone(tmp_path, monkeypatch, capsys):
    if not shutil.which("git"):
        pytest.skip("needs git")
    (tmp_path / "config").write_text("[user]\nname = Ada\nemail = ada@example.org\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "config"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    return lambda files: Learner(tmp_path, monkeypatch, capsys, files)


@pytest.fixture
def learner(clone):
    return clone(version(1))


@pytest.fixture
def working(learner):
    """Has answered lesson 13 in the copy, and then pulled the next version."""
    learner.start()
    save(learner.copy, {LESSON: answered(1)})
    learner.pull(version(2))
    return learner


def test_an_update_refreshes_what_is_untouched_and_keeps_a_worked_lesson_with_its_exercises(working):
    save(working.copy, {"notes.txt": b"mine"})
    said = working.start()
    kept = {LESSON: answered(1), "notes.txt": b"mine"} | only(version(1), EXERCISES)
    assert contents(working.copy) == version(2) | kept
    assert reported(said) == [LESSON]
    assert git(working.root, "status", "--porcelain").stdout == ""


def test_following_the_advice_gives_the_new_lesson_with_its_own_exercises(working):
    working.start()
    (working.copy / LESSON).rename(working.copy / f"old_{LESSON}")
    assert reported(working.start()) == []
    assert contents(working.copy) == version(2) | {f"old_{LESSON}": answered(1)}


def test_a_new_lesson_never_arrives_beside_old_exercises_that_were_edited(working):
    save(working.copy, {EXERCISES: b"mine"})
    assert reported(working.start()) == [EXERCISES, LESSON]
    (working.copy / LESSON).rename(working.copy / "old.ipynb")
    assert reported(working.start()) == [EXERCISES]
    assert not (working.copy / LESSON).exists()
    (working.copy / EXERCISES).rename(working.copy / "old.py")
    working.start()
    assert contents(working.copy) == version(2) | {"old.ipynb": answered(1), "old.py": b"mine"}


def test_a_worked_lesson_that_is_still_the_latest_gets_corrected_exercises_and_is_not_reported(learner):
    learner.start()
    save(learner.copy, {LESSON: answered(1)})
    learner.pull({EXERCISES: b"corrected"})
    assert reported(learner.start()) == []
    assert contents(learner.copy) == version(1) | {LESSON: answered(1), EXERCISES: b"corrected"}


@pytest.mark.parametrize("exercises", [only(version(1), EXERCISES), {}], ids=["too old", "missing"])
def test_a_worked_lesson_gets_the_exercises_that_it_lacks(learner, exercises):
    learner.pull(version(2))
    learner.pull(version(3))
    save(learner.copy, {LESSON: answered(2)} | exercises)
    learner.start()
    assert contents(learner.copy) == version(3) | {LESSON: answered(2)}


def test_windows_line_endings_are_not_taken_for_work(learner):
    save(learner.copy, {name: content.replace(b"\n", b"\r\n") for name, content in version(1).items()})
    learner.pull(version(2))
    assert reported(learner.start()) == []
    assert contents(learner.copy) == version(2)


@pytest.mark.parametrize("damage", [b"", b"[]", b'{"started_from": 1, "originals": 2}', b"\xff"])
def test_a_damaged_record_costs_no_work(working, damage):
    save(working.copy, {RECORD: damage})
    assert reported(working.start()) == [LESSON]
    assert contents(working.copy) == version(2) | {LESSON: answered(1)} | only(version(1), EXERCISES)


@pytest.mark.parametrize("writes", range(5))
@pytest.mark.parametrize("event", ["Ctrl-C", "save"])
def test_an_update_loses_nothing_to_an_interruption_or_a_save_at_any_write(learner, monkeypatch, writes, event):
    learner.start()
    learner.pull(version(2))
    remaining = iter(range(writes, -99, -1))

    def during_a_write(descriptor):
        if next(remaining) == 0:
            if event == "Ctrl-C":
                raise KeyboardInterrupt
            save(learner.copy, {LESSON: answered(1)})

    monkeypatch.setattr(os, "fsync", during_a_write)
    if event == "Ctrl-C":
        with pytest.raises(SystemExit):
            learner.start()
        pairs = [only(version(new), EXERCISES) | only(version(old), LESSON) for new, old in [(1, 1), (2, 1), (2, 2)]]
        assert only(contents(learner.copy), EXERCISES, LESSON) in pairs
        learner.start()
        assert contents(learner.copy) == version(2)
    else:
        learner.start()
        learner.start()
        assert only(contents(learner.copy), FIRST, LESSON) == {LESSON: answered(1)} | only(version(2), FIRST)


@pytest.mark.parametrize("route", ["pull", "commit and pull", "stash and pull", "commit and conflict", "no git"])
def test_work_left_in_notebooks_arrives_and_is_never_refreshed(learner, route):
    work = {LESSON: answered(1), "13_mine.ipynb": b"mine", "data/mine.csv": b"a,b\r\n"}
    save(learner.source, work)
    if route.startswith("commit"):
        git(learner.root, "commit", "--all", "--message=Mine")
    if route == "stash and pull":
        git(learner.root, "stash")
        learner.pull(version(2))
        assert "CONFLICT" in git(learner.root, "stash", "pop", check=False).stdout
    elif route == "commit and conflict":
        learner.publish(version(2))
        assert "CONFLICT" in git(learner.root, "pull", "--no-rebase", check=False).stdout
    else:
        learner.pull(only(version(2), FIRST))
    with learner.monkeypatch.context() as patch:
        if route == "no git":
            patch.setenv("PATH", "")
        learner.start()
    assert only(contents(learner.copy), *work) == work

    git(learner.root, "reset", "--hard", "@{upstream}")
    git(learner.root, "clean", "-d", "--force", "notebooks")
    learner.pull(version(3))
    assert LESSON in reported(learner.start())
    assert only(contents(learner.copy), *work) == work


def test_the_command_that_is_offered_after_a_failed_stash_pop_lets_git_pull_work(learner):
    save(learner.source, {LESSON: answered(1)})
    git(learner.root, "stash")
    learner.pull(version(2))
    git(learner.root, "stash", "pop", check=False)
    assert " ".join(["git", *UPGRADE]) in learner.start()
    git(learner.root, *UPGRADE)
    learner.pull(version(3))
    assert "git checkout" not in learner.start()
    assert (learner.copy / LESSON).read_bytes() == answered(1)


def test_that_command_is_not_offered_while_it_would_discard_work(working):
    save(working.source, {FIRST: b"only in the source so far", LESSON: answered(2)})
    assert "git checkout" not in working.start()
    working.copy = working.source
    assert "git checkout" not in working.start()


def test_a_forgotten_part_of_the_upgrade_step_is_named(learner):
    learner.source.rename(learner.copy)
    with pytest.raises(SystemExit, match=" ".join(UPGRADE)):
        learner.start()


def frozen(release):
    """A release's lessons as a learner saved them, with its exercises and its data."""
    with zipfile.ZipFile(ROOT / "tests" / "released" / f"{release}.zip") as archive:
        names = [name for name in archive.namelist() if name.startswith("course/")]
        return {name.removeprefix("course/"): archive.read(name) for name in names}


@pytest.fixture(scope="module")
def today():
    files = contents(ROOT / "notebooks")
    return {name: files[name] for name in files if not any(part in f"/{name}" for part in ("/.", "__pyc", "ruff.toml"))}


@pytest.mark.parametrize("release", RELEASES)
def test_the_upgrade_step_brings_a_checkouts_work_whole(clone, release, today):
    work = frozen(release) | {"customers.csv": b"name\nAda\n"}
    learner = clone(frozen(release) | {name: notebook("not yet worked") for name in work if name.endswith(".ipynb")})
    save(learner.source, work)
    learner.publish(today)
    assert "would be overwritten" in git(learner.root, "pull", check=False).stderr

    learner.source.rename(learner.copy)
    git(learner.root, *UPGRADE)
    git(learner.root, "pull")
    learner.start()
    assert contents(learner.copy) == today | work | only(today, "exercises/__init__.py", "example_loans.csv")
    assert git(learner.root, "status", "--porcelain").stdout == ""


@pytest.fixture
def unpacked(clone, today):
    """Today's course from a ZIP, so with no history from which to recognise a release's files."""
    learner = clone(version(1))
    learner.source = learner.root / "unpacked" / "notebooks"
    save(learner.source, today)
    return learner


@pytest.mark.parametrize("release", RELEASES)
def test_a_releases_exercises_are_recognised_and_stay_only_with_its_worked_lessons(unpacked, release, today):
    old = frozen(release)
    work = only(old, "05_thresholds.ipynb", "exercises/lesson05.py")
    save(unpacked.copy, {name: old[name] for name in old if not name.endswith(".ipynb")} | work)
    assert reported(unpacked.start()) == ["05_thresholds.ipynb"]
    assert contents(unpacked.copy) == today | work


@pytest.mark.parametrize("release", RELEASES)
def test_of_a_releases_whole_copy_only_the_two_worked_lessons_are_reported(unpacked, release, today):
    packed = subprocess.run(["git", "archive", "--format=zip", f"{release}:notebooks"], cwd=ROOT, capture_output=True)
    if packed.returncode:
        pytest.skip("needs the release's commit, which a shallow clone or a ZIP lacks")
    zipfile.ZipFile(io.BytesIO(packed.stdout)).extractall(unpacked.copy)
    (unpacked.copy / "ruff.toml").unlink()
    work = only(frozen(release), "05_thresholds.ipynb", "exercises/lesson05.py", LESSON, EXERCISES)
    save(unpacked.copy, work)
    assert reported(unpacked.start()) == ["05_thresholds.ipynb", LESSON]
    assert contents(unpacked.copy) == today | work


def test_lessons_handed_out_as_a_zip_are_refreshed_once_their_checksums_are_listed(unpacked, monkeypatch, tmp_path):
    import freeze_release
    from beyond_accuracy import originals

    listing = Path(shutil.copy(originals.RELEASED, tmp_path))
    before = listing.read_text("utf-8")
    for module in freeze_release, originals:
        monkeypatch.setattr(module, "RELEASED", listing)
    monkeypatch.setattr(originals, "NOTEBOOKS", unpacked.source)
    for number in 1, 2:
        save(unpacked.source, version(number))
        freeze_release.add_checksums()
        unpacked.start()
        assert only(contents(unpacked.copy), *version(number)) == version(number)
    assert listing.read_text("utf-8").startswith(before)
