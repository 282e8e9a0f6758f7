"""The form of `upload_and_audit` in real JupyterLab. audit/test_form.py tests it without a browser."""

import os
import re
from contextlib import contextmanager

import nbformat
import numpy as np
import pandas as pd
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from beyond_accuracy.lessons import NOTEBOOKS
from browser import cell_with, run_all
from support import AXE_FAULTS

expect.set_options(timeout=30_000)
FILES = NOTEBOOKS.parent / "tests" / "audit" / "files"


@contextmanager
def the_form(lab, window, folder):
    """In a notebook of its own, in a new folder below the server's root."""
    (lab.root / folder).mkdir()
    cell = new_code_cell("from beyond_accuracy import upload_and_audit\nupload_and_audit()")
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(new_notebook(cells=[cell], metadata=kernel), lab.root / folder / "form.ipynb")
    with window.open(f"{folder}/form.ipynb") as page:
        run_all(page)
        yield page.locator(".ba-form")


def upload(form, path):
    with form.page.expect_file_chooser() as chooser:
        form.get_by_role("button", name="Upload a file").click()
    chooser.value.set_files(path)


def enter(form, label, text):
    form.get_by_label(label).fill(text)
    form.get_by_label(label).press("Enter")


@contextmanager
def slow_kernel(page):
    """Nothing that the page sends meanwhile reaches the kernel until the end."""
    hold = """() => {
        const [send, held] = [WebSocket.prototype.send, []];
        WebSocket.prototype.send = function (data) { held.push([this, data]); };
        return () => {
            WebSocket.prototype.send = send;
            for (const [socket, data] of held) socket.send(data);
        };
    }"""
    release = page.evaluate_handle(hold)
    try:
        yield
    finally:
        release.evaluate("release => release()")


def status(form):
    return form.locator(".ba-status:visible").first


def expect_no_result(form):
    expect(form.locator(".ba-audit:visible, .ba-explorer:visible, pre:visible, :text('✓'):visible")).to_have_count(0)
    expect(form.get_by_role("button", name="Save")).to_be_hidden()


def made_up(count):
    random = np.random.default_rng(0)
    actual = random.random(count) < 0.3
    score, second = (1 / (1 + np.exp(1 - gap * actual - random.normal(size=count))) for gap in (2, 1))
    language = random.choice(["de", "en"], count)
    return pd.DataFrame({"label": actual.astype(int), "score": score, "second": second, "language": language})


def test_upload_a_good_file_a_bad_one_and_a_good_one_again(window, tmp_path):
    odd = tmp_path / "<b>Größe $1 & $2.csv"
    rows = "1,$5 & $6,0.9\n2,<b>x</b>,0.6\n3,$5 & $6,0.4\n4,<b>x</b>,0.1\n"
    odd.write_text(f"id,<i>y</i>,score\n{rows}", encoding="utf-8")
    with window.open("13_your_own_model.ipynb") as page:
        run_all(page)
        form = cell_with(page, "upload_and_audit()")
        upload(form, FILES / "excel-german.csv")
        expect(form).to_contain_text("Audit of excel-german.csv: 8 rows")
        expect(form.locator(".ba-explorer")).to_contain_text("TP 2")

        upload(form, FILES / "missing-score.csv")
        expect(status(form)).to_contain_text("missing-score.csv: Column 'score', line 5")
        expect_no_result(form)

        upload(form, odd)
        expect(status(form)).to_contain_text("Actual classes")
        form.get_by_label("Actual classes").select_option(label="<i>y</i>")
        expect(status(form)).to_contain_text("Positive class")
        form.get_by_label("Positive class").select_option(index=1)
        expect(status(form)).to_have_text(f"✓ Showing {odd.name}: 4 rows.")
        expect(form.get_by_role("rowheader", name="$5 & $6", exact=True).first).to_be_visible()
        expect(form.get_by_role("rowheader", name="<b>x</b>", exact=True).first).to_be_visible()
        expect(form.locator("pre")).to_contain_text(repr(odd.name))
        expect(form.locator("mjx-container")).to_have_count(0)


def test_a_large_upload_an_oversize_one_and_small_ones_after_it(lab, window, tmp_path):
    large, huge, small = (tmp_path / f"{name}.csv" for name in ("large", "huge", "small"))
    made_up(330_000).to_csv(large, index=False)
    assert large.stat().st_size > 14_000_000
    with huge.open("wb") as file:
        file.truncate(100_000_001)
    with the_form(lab, window, "uploads") as form:
        upload(form, large)
        expect(status(form)).to_have_text("✓ Showing large.csv: 330,000 rows.", timeout=120_000)

        upload(form, huge)
        expect(status(form)).to_contain_text("huge.csv was not uploaded: it is 100.1 MB, and the limit is 100 MB.")
        expect_no_result(form)

        for count in 60, 60, 40:
            made_up(count).to_csv(small, index=False)
            upload(form, small)
            expect(status(form)).to_have_text(f"✓ Showing small.csv: {count} rows.")
            expect(form.get_by_label("Cost of a false negative")).to_have_value("")
            enter(form, "Cost of a false negative", "5")
            expect(status(form)).to_contain_text("Now fill in “Cost of a false positive”")

        small.write_text("")
        upload(form, small)
        expect(status(form)).to_contain_text("small.csv is empty")

        os.truncate(huge, 100_000_000)
        upload(form, huge)
        form.page.wait_for_function("document.querySelector('.ba-picker progress').value > 0")
        form.locator("input[type=file]").set_input_files(FILES / "clean.csv")
        expect(status(form)).to_have_text("✓ Showing clean.csv: 8 rows.")


def test_the_form_takes_a_copied_path_and_options_and_saves_at_any_width(lab, window, axe):
    with the_form(lab, window, "my work") as form:
        file, page = lab.root / "my work" / "predictions.csv", form.page
        made_up(600).to_csv(file, index=False)
        enter(form, "name or path", "my work/predictions.csv")
        expect(status(form)).to_have_text(f"✓ Showing {file}: 600 rows.")
        made_up(500).to_csv(file, index=False)
        form.get_by_label("name or path").press("Enter")
        expect(status(form)).to_have_text(f"✓ Showing {file}: 500 rows.")

        enter(form, "Cost of a false positive", "1,5")
        enter(form, "Cost of a false negative", "20")
        form.get_by_label("Second model", exact=True).select_option("second")
        form.get_by_label("Groups").select_option("language")
        expect(form.locator("pre")).to_contain_text(re.compile(r"fp=1.5,\s+fn=20,.*'second'.*by='language'", re.S))
        names = {}
        exec(form.locator("pre").inner_text(), names)
        for finding in names["my_report"].findings:
            expect(form.locator(".ba-audit")).to_contain_text(finding)

        form.get_by_label("Save as").fill("mine.html")
        form.get_by_role("button", name="Save").click()
        expect(form).to_contain_text(f"✓ Saved as {file.with_name('mine.html')}.")
        assert "predictions.csv: 500 rows" in file.with_name("mine.html").read_text(encoding="utf-8")

        page.evaluate(axe)
        assert page.evaluate(AXE_FAULTS.replace("run(document", "run('.ba-form'")) == []
        parts = form.locator(":is(label, button, pre, .ba-grid, .ba-row, .ba-status):visible")
        for width in 1280, 480:
            page.set_viewport_size({"width": width, "height": 900})
            page.wait_for_function(f"document.querySelector('.ba-form').getBoundingClientRect().right < {width}")
            clipped = "all => all.filter(part => part.scrollWidth > part.clientWidth + 1).map(part => part.innerText)"
            assert parts.evaluate_all(clipped) == []


def test_text_that_is_half_typed_outlasts_the_kernels_answer_to_an_earlier_change(lab, window):
    with the_form(lab, window, "typing") as form:
        upload(form, FILES / "clean.csv")
        expect(status(form)).to_have_text("✓ Showing clean.csv: 8 rows.")
        fn_box, keyboard = form.get_by_label("Cost of a false negative"), form.page.keyboard
        with slow_kernel(form.page):
            enter(form, "Cost of a false positive", "1")
            fn_box.press("2")
        expect(status(form)).to_contain_text("Now fill in “Cost of a false negative”")
        assert fn_box.input_value() == "2"
        expect(fn_box).not_to_have_css("box-shadow", "none")

        # This time the answer takes the mark off.
        with slow_kernel(form.page):
            keyboard.press("Enter")
            keyboard.press("0")
        expect(form.locator("pre")).to_contain_text(re.compile(r"fn=2\b"))
        assert fn_box.input_value() == "20"
        expect(fn_box).to_have_css("box-shadow", "none")
        keyboard.press("Enter")
        expect(form.locator("pre")).to_contain_text("fn=20")

        # And this time it hides the box, while it makes the audit again.
        with slow_kernel(form.page):
            enter(form, "Cost of a false negative", "30")
            form.get_by_label("Save as").fill("mine.html")
        expect(form.locator("pre")).to_contain_text("fn=30")
        form.get_by_role("button", name="Save").click()
        expect(form).to_contain_text(re.compile(r"✓ Saved as .*mine\.html"))


def test_with_no_kernel_to_answer_the_form_says_so_and_hides_the_old_audit(lab, window):
    with the_form(lab, window, "silent") as form:
        upload(form, FILES / "clean.csv")
        expect(status(form)).to_have_text("✓ Showing clean.csv: 8 rows.")
        with slow_kernel(form.page):
            upload(form, FILES / "two-models.csv")
            expect(status(form)).to_contain_text("two-models.csv is waiting, because Python has not answered.")
            expect_no_result(form)
