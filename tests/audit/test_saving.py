"""A saved audit opens as a page, whatever name it was given."""

import ipywidgets as widgets
import pytest

from beyond_accuracy import audit
from beyond_accuracy.auditing.form.saving import SavingPanel
from helpers import load_dataset

REPORT = audit(load_dataset("sentiment")[:60])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def names_in(folder):
    return sorted(file.name for file in folder.iterdir())


@pytest.mark.parametrize(
    ("name", "saved"),
    [("audit", "audit.html"), ("model-v1.2", "model-v1.2.html"), ("audit.", "audit.html"), ("a.HTM", "a.HTM")],
)
def test_a_name_gains_html_if_it_needs_to_and_only_then_is_it_printed(name, saved, folder, capsys):
    assert REPORT.save(name) is None
    assert names_in(folder) == [saved] and (folder / saved).read_text("utf-8").startswith("<!doctype html>")
    assert capsys.readouterr().out == ("" if name == saved else f"Saved as {saved}\n")


@pytest.mark.parametrize("overwrite", [False, True])
def test_the_added_ending_never_leads_to_replacing_a_file(overwrite, folder):
    (folder / "audit.html").write_text("mine")
    with pytest.raises(FileExistsError, match=r"pass 'audit\.html' with overwrite=True"):
        REPORT.save("audit", overwrite=overwrite)
    assert (folder / "audit.html").read_text() == "mine" and names_in(folder) == ["audit.html"]


def test_a_folders_name_is_not_taken_for_a_pages():
    with pytest.raises(IsADirectoryError, match="Add a name"):
        REPORT.save("reports/")


def within(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from within(child)


def test_the_form_says_the_name_that_the_page_really_has(folder, capsys):
    panel = SavingPanel()
    panel.offer(REPORT, "", uploaded=False)
    parts = list(within(panel.widget))

    def save(name):
        next(part for part in parts if isinstance(part, widgets.Text)).value = name
        next(part for part in parts if isinstance(part, widgets.Button)).click()
        return " ".join(part.value for part in parts if isinstance(part, widgets.HTML))

    (folder / "old.html").write_text("mine")
    for _ in range(2):
        assert f"Saved as {folder / 'audit.html'}." in save("audit")
    assert "old.html exists already" in save("old") and (folder / "old.html").read_text() == "mine"
    assert names_in(folder) == ["audit.html", "old.html"] and capsys.readouterr().out == ""
