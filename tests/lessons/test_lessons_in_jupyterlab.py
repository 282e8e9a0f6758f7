"""The lessons in real JupyterLab."""

import pytest
from nbformat.sign import NotebookNotary
from playwright.sync_api import expect

from browser import NOTEBOOK, cell_with, run_all
from support import PROJECT, every_lesson, read

expect.set_options(timeout=30_000)


def displayed_formulas(path):
    return sum(cell.source.count("$$") // 2 for cell in read(path).cells if cell.cell_type == "markdown")


def test_an_error_in_an_exercise_does_not_stop_run_all(window):
    with window.open("01_confusion_matrix.ipynb") as page:
        cell_with(page, "my_counts =").locator(".cm-content").fill("my_counts = 1 / 0")
        cell_with(page, "brake_model =").locator(".cm-content").fill('check("brake_model", "A")')
        run_all(page)
        expect(cell_with(page, "my_counts =")).to_contain_text("Your code stopped with an error: it divided by zero")
        expect(cell_with(page, "brake_model")).to_contain_text("✗ Not yet. A's 2 is its false positives")


def set_trust(lab, name, trusted):
    with NotebookNotary(data_dir=lab.environment["JUPYTER_DATA_DIR"]) as notary:
        if trusted:
            notary.sign(read(lab.root / name))
        else:
            notary.unsign(read(lab.root / name))


def assert_shows_its_pictures(page, path):
    saved = sum(
        "image/png" in output.get("data", {}) for cell in read(path).cells for output in cell.get("outputs", [])
    )
    pictures = page.locator(".jp-RenderedImage img")
    expect(pictures).to_have_count(saved)
    assert saved > 0 or path == PROJECT
    assert pictures.evaluate_all("all => all.every(picture => picture.naturalWidth > 0)")
    text = page.locator(".jp-Notebook").text_content()
    assert "model not found" not in text
    assert "Loading widget" not in text


def assert_formulas_fit_beside_the_file_browser(page, path):
    page.evaluate("window.jupyterapp.shell.expandLeft()")
    formulas = page.locator(".jp-RenderedMarkdown mjx-container[display] mjx-math")
    expect(formulas).to_have_count(displayed_formulas(path))
    page.wait_for_function("document.querySelector('.jp-Notebook').clientWidth < 650")
    overrun = "formula => formula.getBoundingClientRect().width - formula.closest('.jp-RenderedMarkdown').clientWidth"
    assert max(formulas.evaluate_all(f"all => all.map({overrun})")) < 0


@every_lesson
@pytest.mark.parametrize("trusted", [False, True], ids=["untrusted", "trusted"])
def test_a_lesson_that_has_not_been_run_shows_its_pictures_and_formulas_in_a_narrow_window(lab, window, path, trusted):
    set_trust(lab, path.name, trusted)
    with window.open(path.name, width=900) as page:
        all_trusted = f"{NOTEBOOK}.content.widgets.every(c => c.model.type != 'code' || c.model.trusted)"
        assert page.evaluate(all_trusted) == trusted
        assert_shows_its_pictures(page, path)
        if displayed_formulas(path):
            assert_formulas_fit_beside_the_file_browser(page, path)
        expect(page.locator("mjx-merror")).to_have_count(0)


def test_names_in_a_cells_output_show_as_typed(window):
    code = "from helpers import metrics_table; metrics_table({'<b>x</b> $5 & $6 Größe': fraud_model}, 'f1')"
    with window.open("00_start_here.ipynb") as page:
        cell_with(page, "# hint").locator(".cm-content").fill(code)
        run_all(page)
        expect(cell_with(page, "Größe").get_by_role("rowheader")).to_have_text("<b>x</b> $5 & $6 Größe")


def test_running_an_explorers_cell_again_frees_the_old_one(window):
    with window.open("00_start_here.ipynb") as page:
        cell_with(page, "# hint").locator(".cm-content").fill("import ipywidgets; len(ipywidgets.widget._instances)")
        alive = []
        for _ in range(2):
            run_all(page)
            alive.append(cell_with(page, "_instances").locator(".jp-OutputArea-output").inner_text())
        assert alive[0] == alive[1] and int(alive[0]) > 1
        expect(page.locator(".ba-explorer")).to_have_count(1)
