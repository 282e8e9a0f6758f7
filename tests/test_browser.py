"""The lessons in real JupyterLab."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from beyond_accuracy.lessons import NOTEBOOKS, lessons
from browser import NOTEBOOK, cell_with, run_all
from support import every_lesson, read

expect.set_options(timeout=30_000)


def displayed_formulas(path):
    return sum(cell.source.count("$$") // 2 for cell in read(path).cells if cell.cell_type == "markdown")


WITH_FORMULAS = [path for path in lessons() if displayed_formulas(path)]


def test_an_error_in_an_exercise_does_not_stop_run_all(lab):
    with lab.open("01_confusion_matrix.ipynb") as page:
        cell_with(page, "my_counts =").locator(".cm-content").fill("my_counts = 1 / 0")
        cell_with(page, "brake_model =").locator(".cm-content").fill('check("brake_model", "A")')
        run_all(page)
        expect(cell_with(page, "my_counts =")).to_contain_text("Your code stopped with an error: it divided by zero")
        expect(cell_with(page, "brake_model")).to_contain_text("✗ Not yet. A's 2 is its false alarms")


@every_lesson
@pytest.mark.parametrize("trusted", [False, True], ids=["untrusted", "trusted"])
def test_a_lesson_that_has_not_been_run_shows_all_its_pictures(lab, path, trusted):
    if trusted:
        sign = [sys.executable, "-c", "from nbformat.sign import TrustNotebookApp as app; app.launch_instance()"]
        subprocess.run([*sign, lab.root / path.name], env=lab.environment, check=True, capture_output=True)
    saved = sum(
        "image/png" in output.get("data", {}) for cell in read(path).cells for output in cell.get("outputs", [])
    )
    with lab.open(path.name) as page:
        assert page.evaluate(f"{NOTEBOOK}.content.widgets.every(c => c.model.type != 'code' || c.model.trusted)") == (
            trusted
        )
        pictures = page.locator(".jp-RenderedImage img")
        expect(pictures).to_have_count(saved)
        assert saved > 0 and pictures.evaluate_all("all => all.every(picture => picture.naturalWidth > 0)")
        text = page.locator(".jp-Notebook").text_content()
        assert "model not found" not in text.replace('"model not found"', "")
        assert "Loading widget" not in text
        expect(page.locator("mjx-merror")).to_have_count(0)


@pytest.mark.parametrize("path", WITH_FORMULAS, ids=lambda path: path.stem)
def test_no_formula_runs_off_a_narrow_window_with_the_file_browser_open(lab, path):
    with lab.open(path.name, width=900) as page:
        page.evaluate("window.jupyterapp.shell.expandLeft()")
        formulas = page.locator(".jp-RenderedMarkdown mjx-container[display] mjx-math")
        expect(formulas).to_have_count(displayed_formulas(path))
        page.wait_for_function("document.querySelector('.jp-Notebook').clientWidth < 650")
        overrun = (
            "formula => formula.getBoundingClientRect().width - formula.closest('.jp-RenderedMarkdown').clientWidth"
        )
        assert max(formulas.evaluate_all(f"all => all.map({overrun})")) < 0


def test_upload_a_good_file_a_bad_one_and_a_good_one_again(lab, tmp_path):
    odd = tmp_path / "<b>Größe $1 & $2.csv"
    odd.write_text("<i>y</i>,score\n" + "$5 & $6,0.9\n<b>x</b>,0.6\n$5 & $6,0.4\n<b>x</b>,0.1\n", encoding="utf-8")
    files = NOTEBOOKS.parent / "tests" / "files"
    with lab.open("13_your_own_model.ipynb") as page:
        run_all(page)
        form = cell_with(page, "upload_and_audit()")

        def upload(path):
            with page.expect_file_chooser() as chooser:
                form.get_by_role("button", name="Upload a file").click()
            chooser.value.set_files(path)

        expect(form).to_contain_text("Up to 5 MB")
        upload(files / "excel-german.csv")
        expect(form).to_contain_text("Audit of excel-german.csv: 8 rows")
        expect(form.locator(".ba-explorer")).to_contain_text("TP 2")

        upload(files / "missing-score.csv")
        expect(form.get_by_role("status").first).to_contain_text("was not loaded. Column 'score', line 5")
        expect(form).not_to_contain_text("Audit of")

        upload(odd)
        expect(form.get_by_role("status").first).to_contain_text("Actual classes")
        form.get_by_label("Actual classes").select_option(label="<i>y</i>")
        expect(form.get_by_role("status").first).to_contain_text("Positive class")
        form.get_by_label("Positive class").select_option(index=1)
        expect(form.get_by_role("status").first).to_have_text(f"✓ Showing {odd.name}: 4 rows.")
        expect(form.get_by_role("rowheader", name="$5 & $6", exact=True)).to_be_visible()
        expect(form.get_by_role("rowheader", name="<b>x</b>", exact=True)).to_be_visible()
        expect(form.locator("mjx-container")).to_have_count(0)


def test_names_in_a_cells_output_show_as_typed(lab):
    code = "from helpers import metrics_table; metrics_table({'<b>x</b> $5 & $6 Größe': fraud_model}, 'f1')"
    with lab.open("00_start_here.ipynb") as page:
        cell_with(page, "# hint").locator(".cm-content").fill(code)
        run_all(page)
        expect(cell_with(page, "Größe").get_by_role("rowheader")).to_have_text("<b>x</b> $5 & $6 Größe")


def test_running_an_explorers_cell_again_frees_the_old_one(lab):
    with lab.open("00_start_here.ipynb") as page:
        cell_with(page, "# hint").locator(".cm-content").fill("import ipywidgets; len(ipywidgets.widget._instances)")
        alive = []
        for _ in range(2):
            run_all(page)
            alive.append(cell_with(page, "_instances").locator(".jp-OutputArea-output").inner_text())
        assert alive[0] == alive[1] and int(alive[0]) > 1
        expect(page.locator(".ba-explorer")).to_have_count(1)
