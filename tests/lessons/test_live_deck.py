"""A lesson as a live jupyterlab-deck presentation, on a projector's 1280 by 720."""

import copy
import json
from contextlib import contextmanager

import json5
import nbformat
import pytest
from playwright.sync_api import expect

import browser as driver
from beyond_accuracy.lessons import NOTEBOOKS
from beyond_accuracy.site.outputs import DECK_STYLE, set_metadata
from helpers import load_dataset
from support import counted, every_lesson, read

expect.set_options(timeout=30_000)

LESSON = "05_thresholds.ipynb"
WIDTH, HEIGHT = 1280, 720
CELLS = f"{driver.NOTEBOOK}.content"


@pytest.fixture(scope="module")
def lecture_room(browser, tmp_path_factory):
    """A window on a server apart from the other tests', since a server remembers that a presentation is under way."""
    folder = tmp_path_factory.mktemp("deck")
    # The checkout's keys: an environment has those of the day that it was installed.
    keys = json5.loads(DECK_STYLE.with_name("deck-keys.json5").read_text("utf-8"))
    (folder / "config" / "labconfig").mkdir(parents=True)
    (folder / "config" / "labconfig" / "default_setting_overrides.json").write_text(json.dumps(keys))
    with driver.jupyterlab(browser, folder) as lab:
        # A lecturer has JupyterLab's own way of skipping cells that are off screen.
        next(folder.rglob("tracker.jupyterlab-settings")).unlink()
        notebook = read(lab.root / LESSON)
        set_metadata(notebook)
        nbformat.write(nbformat.from_dict(notebook), lab.root / LESSON)
        with lab.window() as window:
            yield window


@contextmanager
def presenting(window, run=False):
    with window.open(LESSON, width=WIDTH, height=HEIGHT) as page:
        if run:
            driver.run_all(page)
        page.locator(".jp-Cell h1").click()
        assert font_size(page.locator(".jp-RenderedMarkdown p").first) < 18, "large type is for presenting only"
        page.locator('[data-command="deck:toggle"]').click()
        try:
            expect(page.locator(".jp-Deck .jp-deck-mod-visible h1")).to_be_visible()
            yield page
        finally:
            with page.expect_response(lambda reply: reply.request.method == "PUT" and "-deck" in reply.url):
                page.evaluate("window.jupyterapp.commands.execute('deck:stop')")


def font_size(element):
    return element.evaluate("element => parseFloat(getComputedStyle(element).fontSize)")


def place(page):
    return page.evaluate(f"{CELLS}.activeCellIndex")


def press(page, key, cell):
    # The last turn moves the focus a frame or two later, and a key needs somewhere to land.
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    page.keyboard.press(key)
    page.wait_for_function(f"{CELLS}.activeCellIndex === {cell}", timeout=30_000)
    expect(page.locator(f'.jp-deck-mod-visible[data-windowed-list-index="{cell}"]')).to_be_visible()


def talk():
    """The cells that the room should see, by their place in the lesson."""
    return {
        index: cell
        for index, cell in enumerate(read(NOTEBOOKS / LESSON).cells)
        if cell.metadata.get("slideshow", {}).get("slide_type") not in ("notes", "skip")
    }


def test_the_threshold_explorer_fits_its_slide_and_follows_its_slider(lecture_room):
    rain, steps = load_dataset("rain"), talk()
    goal = next(index for index, cell in steps.items() if "explorers.threshold(" in cell.source)
    with presenting(lecture_room, run=True) as page:
        for index in steps:
            if 0 < index <= goal:
                press(page, "Space", index)
        slide = page.locator(".jp-deck-mod-visible")
        picture, handle = slide.locator(".ba-explorer"), slide.get_by_role("slider")
        expect(picture).to_contain_text(f"TP {counted(rain.actual, rain.scores, 0.5).tp}")
        expect(picture).to_be_in_viewport(ratio=0.99)
        assert picture.bounding_box()["width"] > 0.7 * WIDTH and font_size(picture) > 17

        for _ in range(10):
            handle.press("ArrowRight")
        expect(picture).to_contain_text(f"TP {counted(rain.actual, rain.scores, 0.6).tp}")
        assert place(page) == goal, "an arrow on a slider must not also turn the slide"

        handle.hover()
        page.mouse.down()
        page.mouse.move(0, handle.bounding_box()["y"], steps=10)
        page.mouse.up()
        expect(picture).to_contain_text(f"FP {counted(rain.actual, rain.scores, 0).fp}")
        press(page, "Space", min(index for index in steps if index > goal))


def test_body_text_is_large_enough_for_a_room(lecture_room):
    with presenting(lecture_room) as page:
        assert font_size(page.locator(".jp-deck-mod-visible p").first) >= 24


def test_the_keys_walk_the_whole_talk_and_pass_over_notes_and_exercises(lecture_room):
    steps = list(talk())
    with presenting(lecture_room) as page:
        for turn, index in enumerate(steps[1:]):
            press(page, ["ArrowRight", "ArrowDown", "Space", "PageDown"][turn % 4], index)
        for turn, index in enumerate(reversed(steps[:-1])):
            press(page, ["ArrowLeft", "ArrowUp", "Shift+Space", "PageUp"][turn % 4], index)


def test_running_a_cell_stays_on_its_slide(lecture_room):
    steps = talk()
    goal = next(index for index, cell in steps.items() if cell.cell_type == "code" and index + 1 not in steps)
    with presenting(lecture_room, run=True) as page:
        for index in steps:
            if 0 < index <= goal:
                press(page, "Space", index)
        count = f"{CELLS}.widgets[{goal}].model.executionCount"
        before = page.evaluate(count)
        page.locator(f'[data-windowed-list-index="{goal}"] .cm-content').press("Shift+Enter")
        page.wait_for_function(f"{count} > {before}")
        assert place(page) == goal


@every_lesson
def test_a_saved_lesson_has_the_metadata_that_a_deck_needs(path):
    saved = read(path)
    fresh = copy.deepcopy(saved)
    set_metadata(fresh)
    assert [part.metadata for part in (saved, *saved.cells)] == [part.metadata for part in (fresh, *fresh.cells)], (
        "run scripts/refresh_outputs.py"
    )
