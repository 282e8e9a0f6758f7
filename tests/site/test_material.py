"""The rules for what counts as course material, and for what counts as an exercise's starter."""

import re

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from beyond_accuracy.files import listed
from beyond_accuracy.folder import BuildError
from beyond_accuracy.lessons import lessons
from beyond_accuracy.site import material, publishable, starters
from support import every_lesson, read


@every_lesson
def test_a_saved_lesson_is_published_without_being_run_again(path):
    assert publishable.is_from_a_clean_run(read(path), path), "run scripts/refresh_outputs.py"


def test_the_packed_code_lacks_no_file_that_a_lesson_can_need():
    folders = ["helpers", "beyond_accuracy/auditing", "beyond_accuracy/assessment/final"]
    needed = {f"{folder}/{name.as_posix()}" for folder in folders for name in listed(material.ROOT / folder)}
    packed = material.code(*material.MODULES, material.QUESTIONS) | material.data_sets()
    assert needed - set(packed) == set()
    assert [name for name in packed if re.search("/(site|quiz|exam|homework)/", name)] == []


def test_a_declaration_may_be_saved_on_windows(tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "a b.csv").touch()
    (tmp_path / material.DECLARATION).write_bytes(b"\xef\xbb\xbf# Mine\r\n\r\n.\\data\\a b.csv \r\n")
    assert material.declared(tmp_path) == {"data/a b.csv": tmp_path / "data" / "a b.csv"}


@pytest.mark.parametrize("line", ["missing.csv", "../above.csv", "{above}", ".", "*.csv"])
def test_a_declaration_lists_only_files_inside_its_folder(tmp_path, line):
    (tmp_path / "above.csv").touch()
    (tmp_path / "notebooks").mkdir()
    line = line.format(above=tmp_path / "above.csv")
    (tmp_path / "notebooks" / material.DECLARATION).write_text(line)
    with pytest.raises(BuildError, match=re.escape(f"lists {line}, which is not a file inside")):
        material.declared(tmp_path / "notebooks")


@pytest.mark.parametrize("name", ["00_start_here-Copy1", "13_your_own_model (1)", "13_customers", "17_old"])
def test_a_copy_of_a_lesson_is_not_a_lesson(tmp_path, name):
    copy = tmp_path / f"{name}.ipynb"
    copy.write_bytes(lessons()[int(name[:2])].read_bytes())
    assert material.without_copies(sorted([copy, *lessons()])) == lessons()


def test_a_choice_between_two_notebooks_is_left_to_the_author(tmp_path):
    with pytest.raises(BuildError, match=r"18_a\.ipynb and 18_b\.ipynb have the same number"):
        material.without_copies([tmp_path / "18_a.ipynb", tmp_path / "18_b.ipynb"])


def exercise(source):
    return new_notebook(cells=[new_code_cell(f'{source}\n\ncheck("mine", mine)', metadata={"tags": ["exercise"]})])


@pytest.mark.parametrize("source", ["mine = ...", "mine = (..., ...)  # TP, FP", "def mine(tp, fn):\n    return ..."])
def test_a_new_exercise_that_is_blank_is_its_own_starter(source):
    assert starters.of(exercise(source), "lesson", {})["mine"].startswith(source)


@pytest.mark.parametrize(
    "source",
    [
        "mine = 30",
        "mine = (30, ...)",
        "mine = ... / 30",
        "mine = (30",
        "caught = 1\nmine = ...",
        "# mine = 30\nmine = ...",
        "def mine(tp, fn):\n    total = tp + fn\n    return ...",
        "def mine(tp, fn):\n    # return tp / (tp + fn)\n    return ...",
    ],
)
def test_a_new_exercise_that_may_hold_an_answer_is_refused(source):
    with pytest.raises(BuildError, match="The exercise mine of lesson may hold an answer"):
        starters.of(exercise(source), "lesson", {})
