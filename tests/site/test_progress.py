"""A learner's answers: kept in the browser, exported, imported, and never lost."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from site_support import SCREEN, exercise, opened, verdict_on, watched

KEY = "beyond-accuracy-progress"
RELEASED = Path(__file__).parents[1] / "released"
# Exports as each version of the format wrote them. Never edit one: add another.
EXPORTS = sorted(RELEASED.glob("progress-*.json"))
LESSON = "01_confusion_matrix.html"


def import_file(page, content, name="mine.json"):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Import").click()
    chooser.value.set_files({"name": name, "mimeType": "application/json", "buffer": content})
    expect(page.locator("#news")).to_contain_text("mported")
    return page.locator("#news").inner_text()


def export(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    return download.value.path().read_bytes()


def test_work_survives_a_reload_and_moves_to_another_browser(browser, served):
    draft = "def my_accuracy(tp, fp, fn, tn):\n    # </textarea> naïve 雨\n    return"
    with opened(browser, served + LESSON) as page:
        assert verdict_on(page, "my_counts", "my_counts = 5, 2, 1, 4").startswith("✓")
        exercise(page, "my_accuracy").get_by_role("textbox").fill(draft)
        page.get_by_role("button", name="either").click()

        def assert_all_there(page):
            assert [box.input_value() for box in page.locator("textarea").all()] == ["my_counts = 5, 2, 1, 4", draft]
            assert page.get_by_role("button", pressed=True).last.inner_text() == "either"
            assert page.get_by_text("Solved").count() == 1

        page.reload()
        assert_all_there(page)
        page.goto(f"{served}index.html")
        assert page.locator("li .tally").nth(1).inner_text() == "1 of 3 solved"
        carried = export(page)
    assert json.loads(carried)["version"] == len(EXPORTS)
    with opened(browser, f"{served}index.html") as page:
        # With a byte order mark, as Notepad may have saved it.
        assert import_file(page, b"\xef\xbb\xbf" + carried) == "Imported your work on 3 exercises."
        assert page.locator("li .tally").nth(1).inner_text() == "1 of 3 solved"
        page.goto(served + LESSON)
        assert_all_there(page)


@pytest.mark.parametrize("file", EXPORTS, ids=lambda file: file.stem)
def test_an_export_of_any_version_opens_whole_and_overwrites_nothing(browser, served, file):
    with opened(browser, served + LESSON) as page:
        exercise(page, "my_counts").get_by_role("textbox").fill("my_counts = 'mine'")
        page.goto(f"{served}index.html")
        assert "For 1 of them you had another answer" in import_file(page, file.read_bytes())
        assert "99_later/unknown" in json.loads(export(page))["answers"]
        page.goto(served + LESSON)
        box = exercise(page, "my_counts")
        assert box.get_by_role("textbox").input_value() == "my_counts = 'mine'"
        assert box.locator(".others pre").all_text_contents() == ["my_counts = (5, 2, 1, 4)", "my_counts = <b>0</b>"]
        assert page.get_by_text("Solved").count() == 2


def test_the_record_that_a_release_left_in_the_browser_opens_whole(browser, served):
    held = (RELEASED / "d16574f-progress.json").read_text(encoding="utf-8")
    counts, accuracy, _ = json.loads(held)["answers"].values()
    with opened(browser, served + LESSON) as page:
        page.evaluate("([key, held]) => localStorage.setItem(key, held)", [KEY, held])
        page.reload()
        assert [box.input_value() for box in page.locator("textarea").all()] == [counts["answer"], accuracy["answer"]]
        assert page.locator(".others pre").all_text_contents() == [counts["right"], *accuracy["others"]]
        assert page.locator(".solved").all_text_contents() == ["Solved earlier ✓", "Solved ✓", ""]
        assert page.get_by_role("button", pressed=True).last.inner_text() == "either"
        # The final test keeps a record too, and must leave this one alone.
        page.goto(f"{served}17_test_yourself.html")
        page.get_by_role("button", name="Lessons 1 to 5").click()
        page.goto(f"{served}index.html")
        assert json.loads(export(page)) == json.loads(held)


def test_starting_again_puts_the_answer_aside_and_two_tabs_keep_each_others_work(browser, served):
    with opened(browser, served + LESSON) as page:
        other = page.context.new_page()
        other.goto(served + LESSON)
        box = exercise(page, "my_counts")
        starter = box.get_by_role("textbox").input_value()
        box.get_by_role("textbox").fill("my_counts = 1")
        exercise(other, "my_accuracy").get_by_role("textbox").fill("from the other tab")
        box.get_by_role("button", name="Start again").click()
        page.reload()
        assert [each.input_value() for each in page.locator("textarea").all()] == [starter, "from the other tab"]
        expect(exercise(other, "my_counts").locator(".others pre")).to_have_text(["my_counts = 1"])


def test_a_right_answer_is_kept_when_it_is_edited_and_can_be_brought_back(browser, served):
    with opened(browser, served + LESSON) as page:
        box = exercise(page, "my_counts")
        verdict_on(page, "my_counts", "my_counts = 5, 2, 1, 4")
        verdict_on(page, "my_counts", "my_counts = 5, 1, 2, 4")
        page.reload()
        assert box.locator(".solved").inner_text() == "Solved earlier ✓"
        box.get_by_text("Answers put aside").click()
        box.get_by_role("button", name="which was right").click()
        assert box.get_by_role("textbox").input_value() == "my_counts = 5, 2, 1, 4"
        assert box.locator(".solved").inner_text() == "Solved ✓"
        assert box.locator(".others pre").all_text_contents() == ["my_counts = 5, 1, 2, 4"]


def record(**changes):
    return json.dumps({"format": KEY, "version": 1, "answers": {}} | changes).encode()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (record()[:-5], "is damaged, or is not an export"),
        (b'{"cells": []}', "is not an export"),
        (b"null", "is not an export"),
        (record(version=2), "comes from a newer edition"),
        (record(answers=[]), "is damaged."),
        (record(answers={"a/b": {"answer": 1, "right": "", "others": []}}), "is damaged."),
        (b" " * 2_000_001, "is larger than 2 MB"),
    ],
    ids=["cut short", "a notebook", "null", "newer", "a list", "a number", "large"],
)
def test_a_wrong_file_is_named_and_changes_nothing(browser, served, content, cause):
    with opened(browser, f"{served}index.html") as page:
        assert import_file(page, content, "<i>x.json").startswith(f"Nothing was imported: <i>x.json {cause}")
        assert page.evaluate("localStorage.length") == 0


@pytest.mark.parametrize("held", ["{cut short", record(version=2).decode()], ids=["damaged", "newer"])
def test_a_record_that_cannot_be_read_is_left_until_the_learner_erases_it(browser, served, held):
    with opened(browser, served + LESSON) as page:
        page.evaluate("([key, held]) => localStorage.setItem(key, held)", [KEY, held])
        page.get_by_role("button", name="either").click()
        assert "has been left as it is" in exercise(page, "brake_model").get_by_role("alert").inner_text()
        page.goto(f"{served}index.html")
        assert export(page).decode() == held
        page.once("dialog", lambda question: question.dismiss())
        page.get_by_role("button", name="Erase all").click()
        assert page.evaluate("key => localStorage.getItem(key)", KEY) == held
        page.once("dialog", lambda question: question.accept())
        page.get_by_role("button", name="Erase all").click()
        assert page.evaluate("localStorage.length") == 0


def test_a_browser_that_keeps_nothing_says_so_and_still_marks(browser, served):
    with watched(browser, SCREEN) as (page, _, errors):
        page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw new DOMException() }})")
        page.goto(served + LESSON)
        page.get_by_role("button", name="B", exact=True).click()
        said = exercise(page, "brake_model").inner_text()
        assert "✓ Right." in said and "will be lost when you leave" in said and errors == []
