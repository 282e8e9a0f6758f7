"""The explorers in real JupyterLab, with a kernel behind them."""

import pytest
from playwright.sync_api import expect

from browser import NOTEBOOK, cell_with, run_all
from explorer_support import LAYOUT_FAULTS, PAINTED, box_of, drag, move_everything, type_in, words
from helpers import explorers, load_dataset
from speed.sliders import EXPLORERS, write_notebook
from support import counted

expect.set_options(timeout=30_000)
ERRORS = '[data-mime-type$="stderr"], [data-mime-type$="error"]'


@pytest.mark.everyday
def test_lesson_5s_explorers_work_with_the_kernel_and_after_it_has_restarted(window):
    rain, cards = load_dataset("rain"), load_dataset("cards_weighted")
    with window.open("05_thresholds.ipynb", width=900) as page:
        run_all(page)
        big = cell_with(page, "explorers.threshold(").locator(".ba-explorer")
        expect(big).to_contain_text("TP 177")
        big.get_by_role("combobox").select_option(label=cards.name)
        type_in(big, "Threshold", 0.7777)
        expect(big).to_contain_text(f"FP {counted(cards.actual, cards.scores, 0.7777).fp:,}")
        expect(big.get_by_role("status", include_hidden=True)).to_be_empty()

        linked = cell_with(page, "link((slider")
        small = linked.locator(".ba-explorer")
        for _ in range(16):
            small.get_by_role("slider").press("ArrowLeft")
        expect(linked).to_contain_text("Umbrella on 354 days, wet on 70.")
        expect(box_of(small, "Threshold")).to_have_value("0.3591")
        drag(linked.locator(".noUi-handle"), -400)
        expect(small).to_contain_text("FP 436")
        expect(page.locator(ERRORS)).to_have_count(0)

        page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
        # The linked slider needs the kernel, so that cell shows its still picture. An explorer alone goes on working.
        expect(linked.locator("img")).to_be_visible()
        big.get_by_role("combobox").select_option(label=rain.name)
        type_in(big, "Threshold", 0.6)
        expect(big).to_contain_text(f"TP {counted(rain.actual, rain.scores, 0.6).tp}")
        assert big.evaluate(LAYOUT_FAULTS, 12) == []


def test_all_explorers_move_in_the_dark_theme_and_keep_their_keys_from_the_notebook(lab):
    place = f"[{NOTEBOOK}.content.activeCellIndex, {NOTEBOOK}.content.widgets.map(cell => cell.model.type)]"
    with lab.open(write_notebook(lab, *EXPLORERS.values()), color_scheme="dark") as page:
        run_all(page)
        expect(page.locator(".ba-explorer")).to_have_count(len(explorers.__all__))
        for root in page.locator(".ba-explorer").all():
            root.scroll_into_view_if_needed()
            page.evaluate(PAINTED)
            expect(root).to_have_css("background-color", "rgb(17, 17, 17)")
            assert root.evaluate(LAYOUT_FAULTS, 12) == []
            move_everything(root)
            before = page.evaluate(place)
            for menu in root.get_by_role("combobox").all():
                menu.press("ArrowDown")
                assert menu.evaluate("menu => menu.selectedIndex") == 1
            for role in ("combobox", "slider", "button", "textbox"):
                for control in root.get_by_role(role).all()[:1]:
                    for key in ("ArrowDown", "r", "b"):
                        control.press(key)
            assert page.evaluate(place) == before
        expect(page.locator(ERRORS)).to_have_count(0)


def test_python_sees_a_move_and_the_view_follows_python_and_a_busy_kernel_stops_neither(lab, window):
    cells = ["shown = explorers.f_score()\nshown", "# read\nprint(shown.recall)", "shown.recall = 0.755", "input()"]
    with window.open(write_notebook(lab, *cells)) as page:
        # Not awaited: the last cell keeps the kernel busy until it is answered.
        page.evaluate("void window.jupyterapp.commands.execute('notebook:run-all-cells')")
        root, prompt = page.locator(".ba-explorer"), page.locator(".jp-Stdin-input")
        prompt.wait_for()
        expect(box_of(root, "Recall")).to_have_value("0.755")
        for _ in range(5):
            root.get_by_role("slider", name="Recall", exact=True).press("ArrowRight")
        assert "recall 0.800" in words(root)
        prompt.press("Enter")

        def read():
            cell_with(page, "# read").locator(".cm-content").press("Control+Enter")
            page.wait_for_timeout(300)
            return cell_with(page, "# read").locator(".jp-OutputArea").text_content()

        # The last of the moves leaves only once the kernel has taken the first.
        assert any("0.8\n" in read() for _ in range(50))


def test_a_slider_that_is_linked_in_the_browser_sits_beside_it_and_python_gets_the_value_on_show(lab, window):
    code = """from ipywidgets import HBox, IntSlider, Label, jslink
costs, slider, label = explorers.costs(loans), IntSlider(5, max=50), Label()
jslink((slider, "value"), (costs, "fn"))
costs.observe(lambda change: setattr(label, "value", f"Python has {change.new}"), "fn")
HBox([slider, label, costs])"""
    with window.open(write_notebook(lab, code), width=1100) as page:
        run_all(page)
        root = page.locator(".ba-explorer")
        expect(root).to_contain_text("Lowest cost")
        drag(page.locator(".noUi-handle"), 300)
        expect(page.locator(".widget-hbox")).to_contain_text("Python has 20")
        expect(box_of(root, "Cost of a false negative")).to_have_value("20")
        place = root.bounding_box()
        assert 400 < place["width"] < 1100 - place["x"] and root.evaluate(LAYOUT_FAULTS, 12) == []
