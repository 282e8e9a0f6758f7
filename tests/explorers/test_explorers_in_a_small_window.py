"""The explorers in JupyterLab on a small laptop: 900 by 720, with the file browser open."""

import pytest
from playwright.sync_api import expect

from browser import NOTEBOOK, cell_with, run_all
from explorer_support import LAYOUT_FAULTS, PAINTED, box_of, centre, type_in
from helpers import load_dataset
from speed.sliders import EXPLORERS, write_notebook

# The controls, and every kind of number that a "Try it" says to watch.
WATCHED = ".settings, .knob, .meter, .words, .fraction, .caption, .key"
HEIGHT_OF = """all => {
    const boxes = all.map(element => element.getBoundingClientRect());
    return Math.max(...boxes.map(box => box.bottom)) - Math.min(...boxes.map(box => box.top));
}"""


@pytest.fixture(scope="module")
def page(lab):
    with lab.open(write_notebook(lab, *EXPLORERS.values()), width=900, height=720) as page:
        page.evaluate("window.jupyterapp.shell.expandLeft()")
        run_all(page)
        yield page


def explorer_in(page, name):
    root = cell_with(page, EXPLORERS[name]).locator(".ba-explorer")
    root.evaluate("root => root.scrollIntoView()")
    page.evaluate(PAINTED)
    return root


# A headless browser's scroll bar takes no room. One on Windows takes 17 pixels.
@pytest.mark.parametrize("scroll_bar", [17, 0])
@pytest.mark.parametrize("name", EXPLORERS)
def test_the_controls_and_the_numbers_are_in_view_together(page, name, scroll_bar):
    page.set_viewport_size({"width": 900 - scroll_bar, "height": 720})
    root, room = explorer_in(page, name), page.locator(".jp-WindowedPanel-outer").bounding_box()
    assert room["width"] < 600, "the file browser is open"
    assert root.locator(WATCHED).evaluate_all(HEIGHT_OF) < room["height"]
    assert root.evaluate(LAYOUT_FAULTS, 12) == []


# With no track and one handle, with no track and three, and with a track for each of several controls.
@pytest.mark.parametrize("name", ["threshold", "groups", "f_score"])
def test_the_arrow_keys_move_the_value_after_a_click_on_any_button_track_or_handle(page, name):
    root = explorer_in(page, name)

    def values():
        return root.get_by_role("textbox").evaluate_all("all => all.map(box => box.value)")

    for target in root.locator(".stepper button, .track, .knob").all():
        root.get_by_role("button", name="Reset").click()
        # The click is the first on this cell, as after typing in another.
        page.evaluate(f"{NOTEBOOK}.content.activeCellIndex = 0; {NOTEBOOK}.content.mode = 'edit'")
        target.scroll_into_view_if_needed()
        page.mouse.click(*centre(target))
        page.evaluate(PAINTED)
        cell, clicked = page.evaluate(f"{NOTEBOOK}.content.activeCellIndex"), values()
        page.keyboard.press("ArrowDown")
        moved = [place for place, value in enumerate(values()) if value != clicked[place]]
        assert len(moved) == 1, target.evaluate("target => target.outerHTML")
        owner = target.evaluate(
            "target => [...target.closest('.ba-explorer').querySelectorAll('input')]"
            ".findIndex(box => box.closest('.control').contains(target))"
        )
        assert owner in (moved[0], -1), "the keys move the control that was clicked"
        assert page.evaluate(f"{NOTEBOOK}.content.activeCellIndex") == cell


def test_any_threshold_can_be_typed_for_either_of_two_models(page):
    flan, bert = load_dataset("reviews_flan"), load_dataset("reviews_bert")
    root = explorer_in(page, "disagreement")
    for first, second in [(0.26, 0.99), (0.2574, 0.95), (0.99, 0.26)]:
        type_in(root, "Threshold for Flan", first)
        type_in(root, "Threshold for BERT", second)
        differ = ((flan.scores >= first) != (bert.scores >= second)).sum()
        expect(root).to_contain_text(f"Discordant pairs: {differ:,} of", timeout=30_000)
        expect(box_of(root, "Threshold for Flan")).to_have_value(str(first))
        expect(box_of(root, "Threshold for BERT")).to_have_value(str(second))
