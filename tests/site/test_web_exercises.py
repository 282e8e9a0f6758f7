"""The exercises on the web edition, checked by Pyodide in Chromium."""

import ast
import contextlib
import importlib
import inspect
import io
import json
import re
import textwrap

import pytest
from playwright.sync_api import expect

from beyond_accuracy.lessons import NOTEBOOKS
from beyond_accuracy.site import exercises, lesson_html, libraries
from browser import serving
from helpers.practice import Choice, Function
from site_support import (
    INDENTED,
    INDENTS,
    LESSONS,
    PHONE,
    SCREEN,
    double_tap,
    drawn_indents,
    exercise,
    opened,
    verdict_on,
    watched,
)
from support import TAUGHT


def workbook(name):
    return importlib.import_module(f"exercises.lesson{name[:2]}").workbook


def as_code(task, mistake):
    """A listed mistake as a learner would type it, with whatever it draws on."""
    setup = f"import math\n{textwrap.dedent(task.setup)}\n"
    if not isinstance(task, Function):
        return f"{setup}{task.source}\n{task.name} = {mistake}"
    # A mistake may call the right function, so that goes by another name.
    right, mistake = (code.replace(f"{task.name}(", "right(") for code in (task.source, mistake))
    return f"{setup}{right}\ndef {task.name}{inspect.signature(task.solved[task.name])}:\n    return {mistake}"


def as_shown(heading, message):
    return f"{heading} {message.replace('`', '')}"


def test_the_right_option_is_not_always_in_one_place():
    tasks = [
        task for path in LESSONS.values() for task in exercises.of(lesson_html.read(path)).values() if task.options
    ]
    assert {[said.kind for said in task.options.values()].index("right") for task in tasks} == {0, 1, 2}


# The same words for the same value, whichever NumPy made it and however long its integers are.
DESCRIBE = """
import re
def describe(value):
    if isinstance(value, dict):
        return str({key: describe(each) for key, each in value.items()})
    if isinstance(value, list):
        return str([describe(each) for each in value[:3] + value[-3:]])
    if type(value).__name__ in ("module", "function", "method", "type", "Generator"):
        return type(value).__name__
    return re.sub(r"(\\.\\d{6})\\d+|, dtype=\\w+|(?<=np.int)\\d+|\\s+", r"\\1", repr(value))[:150]

def describe_if_available(get):
    try:
        return describe(get())
    except BaseException as error:
        if type(error).__name__ != "NotebookOnly":
            raise
"""


def assert_names_have_the_notebooks_values(page, name):
    """Each name above an exercise has the same value in the page as here, unless a missing library made it."""
    tools = {}
    exec(DESCRIBE, tools)
    names = {"display": print}
    done = 0
    starters = {}
    for task in exercises.of(lesson_html.read(LESSONS[name])).values():
        if task.options or task.missing:
            continue
        with contextlib.chdir(NOTEBOOKS), contextlib.redirect_stdout(io.StringIO()):
            exec("\n".join(task.above[done:]), names)
        done = len(task.above)
        wanted = {key: tools["describe"](names[key]) for key in names.keys() - {"display"} if not key.startswith("__")}
        probe = ", ".join(f"{key!r}: describe_if_available(lambda: {key})" for key in wanted)
        starters[task.name] = exercise(page, task.name).get_by_role("textbox").input_value()
        said = verdict_on(page, task.name, f"{DESCRIBE}\nprint({{{probe}}})")
        found = ast.literal_eval(said.splitlines()[0])
        unavailable = {key for key in found if found[key] is None}
        assert found == wanted | dict.fromkeys(unavailable)
        from_setup = {}
        exec(textwrap.dedent(workbook(name).exercises[task.name].setup), from_setup)
        assert not unavailable & from_setup.keys(), "the solution may use these"
    for task_name, starter in starters.items():
        exercise(page, task_name).get_by_role("textbox").fill(starter)


def assert_mistakes_are_diagnosed_and_the_solution_passes(page, task):
    box = exercise(page, task.name)

    def verdict(answer):
        if not isinstance(task, Choice):
            return verdict_on(page, task.name, answer)
        box.get_by_role("button", name=answer, exact=True).click()
        return box.locator(".verdict").inner_text()

    if not isinstance(task, Choice):
        assert "press Check again" in verdict(box.get_by_role("textbox").input_value())
    for mistake, diagnosis in task.mistakes.items():
        typed = mistake if isinstance(task, Choice) else as_code(task, mistake)
        assert verdict(typed) == as_shown("✗ Not yet.", diagnosis)
    assert not box.get_by_text("Solved").is_visible()
    box.get_by_role("button", name="Solution").click()
    assert box.locator(".help > p").inner_text() == task.why.replace("`", "")
    offered = box.locator(".help pre").inner_text()
    typed = ast.literal_eval(offered.split("=")[-1].strip()) if isinstance(task, Choice) else offered
    assert verdict(typed) == as_shown("✓ Right.", task.why)
    assert box.get_by_text("Solved").is_visible()


# One test makes both checks, since starting Python in the page takes longer than either.
@pytest.mark.parametrize("name", [path.stem for path in TAUGHT])
def test_a_page_has_the_notebooks_values_and_marks_every_solution_and_listed_mistake(browser, served, name):
    every_task = workbook(name).exercises.values()
    tasks = [task for task in every_task if not exercises.missing_libraries(task)]
    with opened(browser, f"{served}{name}.html", PHONE) as page:
        assert page.locator(".exercise").count() == len(every_task)
        assert page.locator("[data-exercise]").count() == len(tasks)
        # These lessons' variables need scikit-learn or pandas, which the page does not have.
        if name[:2] not in ("12", "13", "18", "19", "20"):
            assert_names_have_the_notebooks_values(page, name)
        for task in tasks:
            assert_mistakes_are_diagnosed_and_the_solution_passes(page, task)
        page.goto(f"{served}index.html")
        tallies = page.locator(f'li [data-exercises^="{name}/"]').all_inner_texts()
        assert tallies == ([f"{len(tasks)} of {len(tasks)} solved ✓"] if tasks else [])


def test_an_answer_is_run_as_a_notebook_would_run_it(browser, served):
    with opened(browser, f"{served}05_thresholds.html") as page:
        early = "def recall_at(actual, scores, threshold):\n    for label in actual:\n        return label / 3"
        assert "is inside the loop" in verdict_on(page, "recall_at", early)
        said = verdict_on(page, "at_point_six", "at_point_six = (3, 1\n")
        assert "Line 1: at_point_six = (3, 1" in said and "a bracket or a quote has no partner" in said
        said = verdict_on(page, "at_point_six", "answer = 3, 1")
        assert said.startswith("✗ Not yet. at_point_six has no value yet")
        assert "keep its def line" in verdict_on(page, "recall_at", "recall_at = 0.5")
        assert "input does not work" in verdict_on(page, "at_point_six", "at_point_six = input()")
        assert "set it first" in verdict_on(page, "recall_at", "def recall_at(actual, scores, threshold):\n    tp += 1")
        assert "cells above" not in verdict_on(page, "at_point_six", "at_point_six = nowhere")
        assert "try the hint" in verdict_on(page, "at_point_six", "at_point_six = 3, 9")
        assert (
            verdict_on(page, "at_point_six", '  at_point_six = 3, 1\n  check("at_point_six", at_point_six)').count("✓")
            == 1
        )
        assert "NameError" in verdict_on(page, "at_point_six", "at_point_six = twenty"), "it is defined further down"

        # The lesson's names come fresh each time, and an earlier answer can be built on.
        verdict_on(page, "clinic_threshold", "scores.sort()")
        verdict_on(page, "recall_at", workbook("05").exercises["recall_at"].source)
        search = "clinic_threshold = max(cut for cut in scores if recall_at(actual, scores, cut) >= 0.8)"
        assert verdict_on(page, "clinic_threshold", search).startswith("✓ Right.")

        markup = "<img src=x onerror=alert(1)>"
        assert verdict_on(page, "at_point_six", f"print({markup!r})\nat_point_six = {markup!r}").count(markup) == 2
        assert exercise(page, "at_point_six").locator("img").count() == 0
        said = verdict_on(page, "at_point_six", "print('x' * 10**7)\nat_point_six = 3, 1")
        assert len(said) < 11_000 and "Only the first 10,000" in said and "✓ Right." in said


def test_the_box_indents_and_checks_from_the_keyboard_and_is_no_trap(browser, served):
    with opened(browser, f"{served}01_confusion_matrix.html") as page:
        box = exercise(page, "my_accuracy")
        box.get_by_role("textbox").fill("")
        page.keyboard.type("def my_accuracy(tp, fp, fn, tn):\nif True:\nright = tp + tn\n")
        page.keyboard.press("Backspace")
        page.keyboard.type("return right / (right + fp + fn)")
        assert box.get_by_role("textbox").input_value().endswith("tn\n    return right / (right + fp + fn)")
        page.keyboard.press("Shift+Enter")
        box.get_by_text("✓ Right.").wait_for()
        page.keyboard.press("Tab")
        assert page.evaluate("document.activeElement.textContent") == "Check"


@pytest.mark.parametrize("viewport", [SCREEN, PHONE], ids=["desktop", "phone"])
def test_each_line_is_drawn_with_the_indent_that_was_typed(browser, site, viewport):
    with watched(browser, viewport, device_scale_factor=2) as (page, _, _):
        page.goto((site / "01_confusion_matrix.html").as_uri())
        box = exercise(page, "my_accuracy")
        box.get_by_role("textbox").fill(INDENTED)
        box.get_by_role("textbox").blur()
        assert drawn_indents(box.get_by_role("textbox").screenshot()) == INDENTS

        # An answer that is put aside wraps, and the rest of its long line starts where no line of Python would.
        box.get_by_role("button", name="Start again").click()
        box.get_by_text("Answers put aside").click()
        aside = drawn_indents(box.locator(".others pre").screenshot())
        assert [indent for indent in aside if indent != 6] == INDENTS


def test_a_verdict_goes_when_its_answer_changes(browser, served):
    right = "my_counts = 5, 2, 1, 4"
    with opened(browser, f"{served}01_confusion_matrix.html") as page:
        box, other = exercise(page, "my_counts"), page.context.new_page()
        other.goto(page.url)
        changes = [
            lambda: box.get_by_role("textbox").press("0"),
            lambda: box.get_by_role("button", name="Start again").click(),
            lambda: exercise(other, "my_counts").get_by_role("textbox").fill("my_counts = 0"),
        ]
        for change in changes:
            assert verdict_on(page, "my_counts", right).startswith("✓ Right.")
            change()
            expect(box.locator(".verdict")).to_be_empty()
            expect(box.locator(".solved")).to_have_text("Solved earlier ✓")
        page.reload()
        expect(box.locator(".verdict")).to_be_empty()
        expect(box.locator(".solved")).to_have_text("Solved earlier ✓")

        verdict_on(page, "my_counts", right)
        exercise(other, "my_accuracy").get_by_role("textbox").fill("another exercise")
        expect(exercise(page, "my_accuracy").get_by_role("textbox")).to_have_value("another exercise")
        expect(box.locator(".verdict")).to_contain_text("✓ Right.")


@pytest.mark.parametrize("change", ["typing", "starting again"])
def test_an_answer_that_changes_while_it_is_checked_gets_no_verdict_and_is_not_lost(browser, served, change):
    with opened(browser, f"{served}01_confusion_matrix.html") as page:
        box, held = exercise(page, "my_counts"), []
        page.context.route("**/course.zip", lambda route: held.append(route))
        with page.context.expect_event("request", lambda request: request.url.endswith("course.zip")):
            box.get_by_role("textbox").fill("my_counts = 5, 2, 1, 4")
        box.get_by_role("button", name="Check").click()
        if change == "typing":
            box.get_by_role("textbox").fill("my_counts = 0")
        else:
            box.get_by_role("button", name="Start again").click()
        held[0].continue_()
        box.get_by_text("Solved earlier").wait_for()
        assert box.locator(".verdict").inner_text() == ""
        assert box.locator(".others pre").all_text_contents() == ["my_counts = 5, 2, 1, 4"]
        assert verdict_on(page, "my_counts", "my_counts = 5, 1, 2, 4").startswith("✗ Not yet.")


@pytest.mark.parametrize("touch", [True, False], ids=["tap", "click"])
def test_a_double_tap_on_start_again_does_not_press_what_moves_up_under_it(browser, site, touch):
    with watched(browser, PHONE, has_touch=touch) as (page, _, _):
        page.goto((site / "01_confusion_matrix.html").as_uri())
        box, option = exercise(page, "my_accuracy"), page.get_by_role("button", name="either")
        box.get_by_role("textbox").fill("a long answer\n" * 12)
        double_tap(box.get_by_role("button", name="Start again"), then=option, touch=touch)
        assert "def my_accuracy" in box.get_by_role("textbox").input_value()
        assert option.get_attribute("aria-pressed") == "false"


def test_an_endless_loop_is_stopped_and_the_next_answer_is_checked(browser, served):
    with opened(browser, f"{served}01_confusion_matrix.html") as page:
        endless = "def my_accuracy(tp, fp, fn, tn):\n    while True:\n        print('again')"
        assert "Look for a loop that never ends" in verdict_on(page, "my_accuracy", endless)
        assert verdict_on(page, "my_counts", "my_counts = tuple([5, 2, 1, 4])").startswith("✓ Right.")


FAILURES = [
    lambda route: route.abort("connectionreset"),
    lambda route: route.fulfill(status=503, body="Service Unavailable"),
    lambda route: route.fulfill(status=404, body="Not Found"),
    lambda route: route.fulfill(content_type="text/html", body="<h1>Sign in to this network</h1>"),
]


@pytest.mark.parametrize(
    "lost", ["worker.js", "pyodide.mjs*", "asm.mjs*", ".wasm", "lock.json", "stdlib.zip", "course.zip", ".whl"]
)
def test_if_python_cannot_load_the_page_says_so_and_still_helps_and_tries_again(browser, served, lost):
    with watched(browser, SCREEN) as (page, _, _):
        page.goto(f"{served}00_start_here.html")
        answer = "frauds = fraud_model.tp + fraud_model.fn"
        for failure in FAILURES:
            page.context.route(f"**/*{lost}", failure)
            said = verdict_on(page, "frauds", answer)
            assert said.startswith("Python could not load") and "press Check to try again" in said
        for button, words in ("Hint", "Every round dot"), ("Solution", "frauds = 1 + 29"):
            page.get_by_role("button", name=button).click()
            assert words in page.locator(".help:visible").last.inner_text()
        page.context.unroute(f"**/*{lost}")
        assert verdict_on(page, "frauds", answer).startswith("✓ Right.")


def test_a_page_opened_as_a_file_says_why_it_has_no_python_and_still_marks_a_choice(browser, site):
    with opened(browser, site / "01_confusion_matrix.html") as page:
        assert "opened as a file" in verdict_on(page, "my_counts", "my_counts = 5, 2, 1, 4")
        page.get_by_role("button", name="B", exact=True).click()
        assert page.get_by_text("✓ Right.").is_visible()


def test_the_default_build_works_from_the_cdns_addresses_and_sends_nothing(browser, site, default_site):
    cdn, copies = libraries.addresses("", offline=False), libraries.addresses("", offline=True)
    locked = json.loads((site / copies["pyodide"] / "pyodide-lock.json").read_bytes())["packages"]["numpy"]
    assert cdn["numpy"].endswith(f"/full/{locked['file_name']}")

    def from_copies(route):
        (name,) = (name for name in cdn if route.request.url.startswith(cdn[name]))
        file = site / (copies[name] + route.request.url.removeprefix(cdn[name]))
        assert not file.name.endswith(".mjs.js"), "only the site's own copy has that name"
        route.fulfill(path=str(file).replace(".mjs", ".mjs.js"), headers={"Access-Control-Allow-Origin": "*"})

    with serving(default_site) as address, watched(browser, SCREEN) as (page, outside, errors):
        requests = []
        page.context.on("request", lambda request: requests.append(request))
        page.context.route(re.compile(re.escape(libraries.CDN)), from_copies)
        page.goto(f"{address}09_uncertainty.html")
        assert verdict_on(page, "recall_interval", "recall_interval = wilson_interval(18, 24)").startswith("✓ Right.")
        assert page.locator(".maths svg").count() > 0
        page.goto(f"{address}search.html")
        page.get_by_role("searchbox").fill("bootstrap")
        assert page.locator("#results li").count() > 1
        page.goto(f"{address}lectures/one_lecture.html")
        page.locator(".reveal.ready").wait_for()
        assert (outside, errors) == ([], [])
        assert cdn["numpy"] in [request.url for request in requests]
        assert [each.url for each in requests if each.method != "GET" or "?" in each.url] == []
