"""What the JupyterLab extension does: for a lesson that is reopened, a kernel that is lost, and a double click."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output
from playwright.sync_api import expect

from browser import NOTEBOOK, cell_with, jupyterlab, run_all
from explorer_support import type_in

expect.set_options(timeout=30_000)
LESSON = "05_thresholds.ipynb"
KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
FORM = "from beyond_accuracy import upload_and_audit\nupload_and_audit()"
GO_ON = "To go on, choose Run ▸ Run All Cells from the menu."
ANSWER = """def recall_at(actual, scores, threshold):
    return float(np.mean(np.array(scores)[np.array(actual) == 1] >= threshold))
check("recall_at", recall_at)"""


def save(page):
    page.evaluate(f"{NOTEBOOK}.context.save()")


def run(cell):
    cell.locator(".cm-content").click()
    cell.page.keyboard.press("Control+Enter")


def test_a_lesson_reopened_after_a_restart_shows_its_pictures_and_says_how_to_go_on(browser, tmp_path):
    with jupyterlab(browser, tmp_path) as lab, lab.open(LESSON) as page:
        cell_with(page, "def recall_at").locator(".cm-content").fill(ANSWER)
        # Running every cell makes the notebook trusted, and only then does JupyterLab try to draw a saved widget.
        run_all(page)
        expect(cell_with(page, "link((slider").locator(".ba-explorer")).to_be_visible()
        explorers, figures = (page.locator(kind).count() for kind in (".ba-explorer", ".jp-RenderedImage img"))
        save(page)

    with jupyterlab(browser, tmp_path) as lab, lab.open(LESSON) as page:
        notebook = page.locator(".jp-Notebook")
        expect(page.locator(".jp-RenderedImage img")).to_have_count(figures + explorers)
        for code in "interact(report", "explorers.threshold(", "link((slider":
            expect(cell_with(page, code)).to_contain_text(GO_ON)
        assert "model not found" not in notebook.text_content() and "Loading widget" not in notebook.text_content()
        assert not page.evaluate(f"{NOTEBOOK}.model.dirty")

        exercise = cell_with(page, "def recall_at")
        expect(exercise).to_contain_text("✓ Right.")
        run(exercise)
        expect(exercise).to_contain_text("Python does not know check yet.")
        expect(exercise).to_contain_text(GO_ON)

        run_all(page)
        expect(exercise).to_contain_text("✓ Right.")
        expect(notebook).not_to_contain_text(GO_ON)
        expect(cell_with(page, "link((slider").locator(".ba-explorer")).to_be_visible()
        expect(page.locator(".ba-explorer")).to_have_count(explorers)


def notebook_of(lab, name, *cells):
    nbformat.write(new_notebook(cells=list(cells), metadata=KERNEL), lab.root / name)
    return name


def test_a_reloaded_page_keeps_the_widgets_of_a_running_kernel_and_loses_those_of_an_earlier_one(lab):
    code = 'from helpers import explorers, load_dataset\nexplorers.threshold(load_dataset("rain"))'
    with lab.open(notebook_of(lab, "reloaded.ipynb", new_code_cell(code))) as page:
        run_all(page)
        type_in(page.locator(".ba-explorer"), "Threshold", 0.3591)
        save(page)
        page.reload()
        expect(page.locator(".ba-explorer")).to_contain_text("FN 70")
        page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
        page.reload()
        expect(page.locator(".jp-Notebook")).to_contain_text(GO_ON)
        expect(page.locator(".jp-RenderedImage img")).to_have_count(1)


def show_an_audit(page):
    run_all(page)
    page.get_by_label("Or type a file's name or path").fill("example_loans.csv")
    page.get_by_role("button", name="Open", exact=True).click()
    page.get_by_label("Positive class").select_option("bad")
    expect(page.get_by_role("button", name="Save", exact=True)).to_be_visible()


@pytest.mark.parametrize(
    "ending",
    ["restartKernel()", "shutdown()", "session.kernel.requestExecute({code: 'import os; os._exit(1)'}) && null"],
    ids=["restart", "shutdown", "crash"],
)
def test_the_form_goes_when_its_kernel_does(lab, window, ending):
    with window.open(notebook_of(lab, "lost.ipynb", new_code_cell(FORM))) as page:
        show_an_audit(page)
        page.evaluate(f"{NOTEBOOK}.sessionContext.{ending}")
        expect(page.locator(".jp-Notebook")).to_contain_text(GO_ON)
        expect(page.locator(".ba-form")).to_have_count(0)


def test_without_the_extension_the_form_itself_says_that_it_has_stopped(lab, window):
    # The extension does not recognise this import, and so leaves the notebook alone.
    cell = new_code_cell('__import__("beyond_accuracy").upload_and_audit()')
    with window.open(notebook_of(lab, "plain.ipynb", cell)) as page:
        show_an_audit(page)
        page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
        form = page.locator(".ba-form")
        expect(form).to_contain_text("This form has stopped, because Python was restarted.")
        expect(form.locator("button:visible, select:visible, input:visible, .ba-audit:visible")).to_have_count(0)


def test_only_a_name_from_a_cell_above_is_blamed_on_cells_that_have_not_run(lab, window):
    above = new_code_cell("from helpers import plots\nfirst, second = 1, 2\nprint(end='')")
    names = {"plots": True, "second": True, "secnod": False, "end": False}
    below = [new_code_cell(f"{name} + 1") for name in names]
    with window.open(notebook_of(lab, "names.ipynb", above, *below)) as page:
        for name, blamed in names.items():
            cell = cell_with(page, f"{name} + 1")
            run(cell)
            expect(cell).to_contain_text(f"name '{name}' is not defined")
            expect(cell.get_by_text(f"Python does not know {name} yet.")).to_have_count(int(blamed))


def test_the_outputs_of_other_notebooks_are_left_alone(lab, window):
    view = {"application/vnd.jupyter.widget-view+json": {"model_id": "a"}, "text/plain": "Mine()"}
    cell = new_code_cell("mine", outputs=[new_output("display_data", view)])
    with window.open(notebook_of(lab, "other.ipynb", cell)) as page:
        save(page)
    assert nbformat.read(lab.root / "other.ipynb", as_version=4).cells[0].outputs == cell.outputs


def test_a_double_click_on_a_guess_shows_no_other_answer_and_enter_still_opens_it_for_editing(window):
    with window.open("00_start_here.ipynb") as page:
        guess = page.locator(".jp-MarkdownCell", has=page.locator("details"))
        guess.get_by_text("Never", exact=True).dblclick()
        guess.locator("p", has_text="Another program never").dblclick()
        expect(guess.locator("summary:visible")).to_have_count(3)
        assert "It is right about all 970" not in guess.inner_text()
        page.keyboard.press("Enter")
        expect(page.locator(".jp-MarkdownCell .cm-content:visible")).to_contain_text("<details>")
