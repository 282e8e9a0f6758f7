"""The form, driven as its page drives it. tests/lessons/test_form_in_jupyterlab.py has it in a real page."""

import html
import re
from pathlib import Path

import ipywidgets as widgets
import numpy as np
import pandas as pd
import pytest

from beyond_accuracy import audit, load_predictions, upload_and_audit
from beyond_accuracy.auditing.form import upload_form
from beyond_accuracy.auditing.form.picker import PIECE_BYTES
from beyond_accuracy.auditing.options import CONTROLS
from beyond_accuracy.auditing.second_model import second_model
from beyond_accuracy.explorers.lifetime import close_widget
from beyond_accuracy.explorers.widget import Explorer

FILES = Path(__file__).resolve().parent / "files"
CLEAN = (FILES / "clean.csv").read_bytes()


def plain(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup))


class Form:
    """Only what a user could see or do."""

    def __init__(self):
        self.widget = upload_and_audit()
        self.picker, self.receipts = self.widget.children[0], []
        self.picker.send = self.receipts.append

    def visible(self, kind, within=None):
        for child in getattr(within or self.widget, "children", ()):
            if child.layout.display != "none":
                yield from [child] * isinstance(child, kind)
                yield from self.visible(kind, child)

    def tell(self, kind, pick="a", buffers=(), **more):
        self.picker._handle_custom_msg({"kind": kind, "pick": pick, **more}, list(map(memoryview, buffers)))

    def enter(self, path):
        self.tell("path", path=str(path))

    def upload(self, name, content):
        self.tell("upload", name=name, size=len(content))
        for start in range(0, len(content), PIECE_BYTES):
            self.tell("piece", start=start, buffers=[content[start : start + PIECE_BYTES]])

    @property
    def controls(self):
        kinds = widgets.Dropdown, widgets.Text, widgets.Checkbox, widgets.SelectMultiple, widgets.Button
        return {control.description: control for control in self.visible(kinds)}

    def set(self, **values):
        for name, value in values.items():
            control = self.controls[CONTROLS[name]]
            menu = isinstance(control, widgets.Dropdown)
            control.set_state({"index": control.options.index(value)} if menu else {"value": value})

    def save(self, name=None):
        if name is not None:
            self.controls["Save as"].value = name
        self.controls["Save"].click()
        return self.showing("ba-status")[1]

    def showing(self, mark):
        return [plain(each.value) for each in self.visible(widgets.HTML) if mark in each.value]

    @property
    def status(self):
        return self.showing("ba-status")[0]

    @property
    def has_result(self):
        parts = {
            bool(self.showing("ba-audit")),
            bool(self.showing("<pre")),
            "Save" in self.controls,
            "✓" in self.status,
        }
        assert len(parts) == 1 and (True in parts or not list(self.visible(Explorer)))
        return parts.pop()

    @property
    def code(self):
        (text,) = self.showing("<pre")
        return text[text.index("from beyond_accuracy") :]

    def check_against(self, expected):
        """The page on show, and the report that the code makes, are both this one."""
        assert self.has_result, self.status
        names = {}
        exec(self.code, names)
        assert names["my_report"].findings == expected.findings
        (page,) = self.showing("ba-audit")
        assert re.findall(r"\d+", page) == re.findall(r"\d+", plain(expected.html()))


@pytest.fixture
def form(tmp_path, monkeypatch):
    """In a notebook that is one folder below the server's root."""
    (tmp_path / "lessons").mkdir()
    monkeypatch.chdir(tmp_path / "lessons")
    made = Form()
    yield made
    close_widget(made.widget)


@pytest.fixture
def rows(form):
    random = np.random.default_rng(1)
    actual = random.random(400) < 0.3
    first, second = (1 / (1 + np.exp(1 - gap * actual - random.normal(size=400))) for gap in (2, 1))
    frame = pd.DataFrame({"label": actual.astype(int), "score": first.round(4), "rival": second.round(4)})
    frame["rule"] = np.where(second > 0.5, "yes", "no")
    frame["language"] = random.choice(["de", "en"], 400)
    frame["day"] = pd.date_range("2024-01-01", periods=400).astype(str)
    frame["family"], frame["factor"] = np.arange(400) // 4, random.choice([1, 2.5], 400)
    frame.to_csv("rows.csv", index=False)
    return frame


def test_the_kernel_changes_nothing_of_a_text_box_while_its_file_is_open(form, rows):
    # The page would redraw the box, and lose what was being typed in it.
    form.enter("rows.csv")
    changes = []
    for box in form.visible(widgets.Text):
        box.observe(lambda change: changes.append((change.owner.description, change.name)), box.keys)
    steps = [("fp", "1"), ("by", "language"), ("fn", "five"), ("fn", "5"), ("score", "rival"), ("fp", "")]
    for name, value in steps:
        form.set(**{name: value})
    assert changes == [(CONTROLS[name], "value") for name, _ in steps if name in ("fp", "fn")]
    (marked,) = (box for box in form.visible(widgets.Box) if "ba-asked" in box._dom_classes)
    assert marked.children == (form.controls[CONTROLS["fp"]],)


def test_columns_are_quoted_only_when_chosen_and_only_for_that_file(form, rows):
    form.enter("rows.csv")
    assert "2024-" not in form.showing("ba-audit")[0]
    form.controls[CONTROLS["quote"]].value = ["rival", "day"]
    form.check_against(audit(load_predictions("rows.csv"), quote=["rival", "day"]))
    assert "2024-" in form.showing("ba-audit")[0] and "quote=['rival', 'day']" in form.code
    form.set(score="rival")
    assert form.has_result and "quote=['day']" in form.code
    form.enter("rows.csv")
    assert "quote" not in form.code


def test_controls_appear_once_they_apply(form, rows):
    assert not form.controls and not form.has_result
    form.enter("rows.csv")
    assert set(CONTROLS.values()) - set(form.controls) == {
        "Sheet",
        "Rows to use",
        "Letter case",
        "Meaning of the predictions",
        "Meaning of the second model",
    }
    form.upload("hard.csv", b"label,predicted\n1,1\n0,1\n0,0\n")
    assert {"Cost of a false negative", "Minimum recall"} <= set(form.controls) and not {"Threshold", "Groups"} & set(
        form.controls
    )
    form.upload("three.csv", b"label,predicted\na,a\nb,c\nc,c\nb,b\n")
    assert form.has_result and not {"Cost of a false negative", "Positive class"} & set(form.controls)


def test_the_form_asks_in_its_menus_and_forgets_the_answers_for_the_next_file(form):
    form.upload("two.csv", (FILES / "two-models.csv").read_bytes())
    assert "set “Scores” to “prob_forest” or “prob_linear”." in form.status and not form.has_result
    form.set(score="prob_forest", threshold="0.3")
    assert form.status == "✓ Showing two.csv: 8 rows." and next(form.visible(Explorer)).threshold == 0.3
    form.set(score="(automatic)")
    assert form.status.startswith("? two.csv") and not form.has_result

    form.upload("gap.csv", (FILES / "missing-score.csv").read_bytes())
    assert "“Drop rows with a missing value”" in form.status and not form.has_result
    form.set(drop_missing=True)
    assert form.status == "✓ Showing gap.csv: 7 rows." and "threshold=" not in form.code

    form.enter("nowhere.csv")
    assert "There is no file nowhere.csv" in form.status and not form.controls


def test_the_form_frees_one_files_widgets_when_the_next_comes(form):
    alive = []
    for _ in range(2):
        form.upload("clean.csv", CLEAN)
        alive.append(len(widgets.widget._instances))
    assert alive[0] == alive[1]


def test_closing_the_form_frees_every_widget():
    before, form = len(widgets.widget._instances), Form()
    form.upload("clean.csv", CLEAN)
    close_widget(form.widget)
    assert len(widgets.widget._instances) == before


def test_the_sheets_are_offered_even_when_one_was_taken(form):
    clean = pd.read_csv(FILES / "clean.csv")
    for name, other in [("asks.xlsx", clean[:4]), ("takes.xlsx", pd.DataFrame({"Made in May": []}))]:
        with pd.ExcelWriter(name) as book:
            other.to_excel(book, sheet_name="old", index=False)
            clean[:6].to_excel(book, sheet_name="new", index=False)
        form.enter(name)
        assert form.has_result == (name == "takes.xlsx")
        assert set(form.controls["Sheet"].options) == {"(automatic)", "old", "new"}
        form.set(sheet="new")
        assert form.status == f"✓ Showing {name}, sheet new: 6 rows."
    form.check_against(audit(load_predictions("takes.xlsx", sheet="new")))


def test_the_form_asks_about_counts_and_repeats_the_answer(form):
    Path("table.csv").write_text("label,predicted,Freq\n1,1,30\n1,0,10\n0,1,5\n0,0,55\n")
    form.enter("table.csv")
    assert form.status.startswith("? table.csv") and "“Times each row occurs”" in form.status
    for answer, count, total in [("Freq", "Freq", 100), ("(none)", False, 4)]:
        form.set(count=answer)
        assert form.status == f"✓ Showing table.csv: {total} rows."
        form.check_against(audit(load_predictions("table.csv", count=count)))


def test_the_form_asks_about_letter_case_and_repeats_the_answer(form):
    letters = list("aAbB" * 10)
    frame = pd.DataFrame({"label": letters, "predicted": ["b", *letters[1:]], "old": ["A", "a", *letters[2:]]})
    frame.to_csv("letters.csv", index=False)
    form.enter("letters.csv")
    assert "set “Letter case” to “Different classes” or “The same class”." in form.status
    form.set(match_case="Different classes", against="old")
    first = load_predictions("letters.csv", match_case=True)
    assert second_model(first, "old").predicted.tolist() == frame.old.tolist()
    form.check_against(audit(first, against="old"))
    form.set(match_case="The same class")
    assert form.controls["Positive class"].options == ("(automatic)", "a", "b")


@pytest.mark.parametrize(
    ("file", "name", "entry", "loading", "options"),
    [
        ("train_and_test.csv", "rows", "split is test", {"rows": {"split": "test"}}, {}),
        ("train_and_test.csv", "rows", "all", {"rows": "all"}, {}),
        ("tidy_first_level.csv", "score_means", "negative", {"score_means": "negative"}, {}),
        ("one_based.csv", "predicted_means", "0 is 1, 1 is 2, 2 is 3", {"predicted_means": {0: 1, 1: 2, 2: 3}}, {}),
        ("one_based.csv", "predicted_means", "as written", {"predicted_means": "as written"}, {}),
        ("train_sheet.xlsx", "sheet", "Test", {"sheet": "Test"}, {}),
        ("empty_template.xlsx", "sheet", "Results", {"sheet": "Results"}, {}),
        ("final_weight.csv", "weight", "final_weight", {}, {"weight": "final_weight"}),
        ("final_weight.csv", "weight", "(none)", {}, {"weight": False}),
    ],
)
def test_the_form_has_a_control_for_each_answer(form, file, name, entry, loading, options):
    form.enter(path := FILES / "audit" / file)
    assert form.has_result or (f"“{CONTROLS[name]}”" in form.status and f"“{entry}”" in form.status)
    (whole,) = (each for each in form.controls[CONTROLS[name]].options if each.partition(":")[0] == entry)
    form.set(**{name: whole})
    form.check_against(audit(load_predictions(path, **loading), **options))


def test_what_one_column_means_is_forgotten_for_the_next(form, rows):
    rows.assign(turned=1 - rows.rival).to_csv("rows.csv", index=False)
    form.enter("rows.csv")
    form.set(against="turned")
    assert "set “Meaning of the second model” to “negative” or “positive”" in form.status
    form.set(against_means="negative: the score of the negative class")
    form.check_against(audit(load_predictions("rows.csv"), against="turned", against_means="negative"))
    form.set(against="rival")
    assert "against_means" not in form.code


def test_a_file_arrives_in_pieces_and_the_old_audit_goes_at_its_first_word(form):
    form.upload("old.csv", CLEAN)
    form.tell("upload", "b", name="new.csv", size=len(CLEAN))
    assert not form.has_result and not form.controls
    form.tell("piece", "b", [CLEAN[:20]], start=0)
    assert not form.has_result
    form.tell("piece", "b", [CLEAN[20:]], start=20)
    assert form.status == "✓ Showing new.csv: 8 rows." and form.receipts[-3:] == [{"pick": "b", "taken": True}] * 3
    assert "into the list of files, beside this notebook" in form.showing("<pre")[0]
    form.tell("refused")
    assert not form.has_result and not form.controls
    form.upload("empty.csv", b"")
    assert "empty.csv is empty" in form.status


def test_a_piece_of_an_overtaken_upload_or_one_out_of_turn_is_turned_down(form):
    for pick in "ab":
        form.tell("upload", pick, name=f"{pick}.csv", size=len(CLEAN))
    for pick, start in [("a", 0), ("b", 5)]:
        form.tell("piece", pick, [CLEAN], start=start)
        assert form.receipts[-1] == {"pick": pick, "taken": False} and not form.has_result
    form.tell("piece", "b", [CLEAN], start=0)
    assert form.status == "✓ Showing b.csv: 8 rows."


@pytest.mark.parametrize("typed", ["my file.csv", '  "my file.csv" ', "'my file.csv'", "“my file.csv”"])
def test_a_path_may_be_quoted_and_the_notebooks_folder_comes_first(form, typed):
    Path("my file.csv").write_bytes(CLEAN)
    Path("../my file.csv").write_text("other")
    form.enter(typed)
    assert form.status == "✓ Showing my file.csv: 8 rows." and "load_predictions('my file.csv')" in form.code


def test_a_path_from_the_servers_root_is_shown_in_full_and_read_afresh_each_time(form):
    file = Path.cwd() / "mine.csv"
    for count in 8, 6:
        pd.read_csv(FILES / "clean.csv")[:count].to_csv(file, index=False)
        form.enter("lessons/mine.csv")
        assert form.status == f"✓ Showing {file}: {count} rows." and repr(str(file)) in form.code


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ({"threshold": " 0,25 ", "min_recall": "90%"}, {"threshold": 0.25, "min_recall": 0.9}),
        ({"fp": "1,5", "fn": "1 000", "min_precision": "0.500"}, {"fp": 1.5, "fn": 1000, "min_precision": 0.5}),
        ({"by": "language", "cluster": "family"}, {"by": "language", "cluster": "family"}),
        ({"time": "day", "weight": "factor"}, {"time": "day", "weight": "factor"}),
    ],
)
def test_the_options_reach_the_audit_and_the_code(form, rows, typed, meant):
    form.enter("rows.csv")
    form.set(**typed)
    form.check_against(audit(load_predictions("rows.csv"), **meant))
    assert len(list(form.visible(Explorer))) == ("weight" not in typed)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"fn": "£5"}, "“Cost of a false negative” holds “£5”, which is not a number."),
        ({"fn": "-5"}, "a cost must be 0 or more."),
        ({"fp": "1,000"}, "can be read in two ways. Type 1000 or 1.0000."),
        ({"threshold": "1e999"}, "“Threshold” holds “1e999”, which is not a number."),
        ({"min_recall": "90"}, "“Minimum recall” holds “90”, but it must lie between 0 and 1."),
        ({"against": "day"}, "Column 'day' cannot be read as the second model."),
        ({"by": "rival", "score": "rival"}, "Column 'rival' is in use under “Columns”. Choose another for “Groups”."),
        ({"threshold": "0.3", "predicted": "rule", "score": "(none)"}, "“Threshold” needs scores."),
    ],
)
def test_a_bad_choice_takes_the_audit_down_and_stays_there_to_be_corrected(form, rows, typed, message):
    form.enter("rows.csv")
    form.set(**typed)
    assert form.status.startswith("✗ rows.csv was not audited.") and message in form.status and not form.has_result
    assert {name: form.controls[CONTROLS[name]].value for name in typed} == typed


def test_a_choice_keeps_its_column_when_the_menu_changes_around_it(form, rows):
    form.enter("rows.csv")
    form.set(by="language", score="(none)", predicted="rule")
    assert form.controls["Groups"].value == "language" and "rule" not in form.controls["Groups"].options
    form.set(against="rival", predicted="(none)", score="rival")
    form.set(against="score")
    assert "rival" not in form.controls["Second model"].options and "against='score'" in form.code


@pytest.mark.parametrize(("column", "role"), [("rival", "score"), ("rule", "predicted")])
def test_the_second_model_has_the_first_ones_rows_and_positive_class(form, rows, column, role):
    rows.loc[[3, 50], "score"] = np.nan
    rows.to_csv("rows.csv", index=False)
    form.enter("rows.csv")
    form.set(drop_missing=True, positive="1", against=column)
    first, kept = load_predictions("rows.csv", drop_missing=True), rows.dropna()
    second = second_model(first, column)
    if role == "score":
        assert second.predicted is None and second.scores.tolist() == kept.rival.tolist()
    else:
        assert second.scores is None and second.predicted.tolist() == (kept.rule == "yes").tolist()
    form.check_against(audit(first, against=column))


def test_a_second_model_may_have_many_classes_or_whole_numbers_as_scores():
    many = pd.DataFrame({"label": list("abcabc"), "predicted": list("abcabb"), "old": list("aacabc")})
    assert second_model(load_predictions(many), "old").predicted.tolist() == list("aacabc")
    stars = pd.DataFrame({"label": [0, 1, 0, 1], "score": [0.1, 0.9, 0.6, 0.5], "stars": [1, 5, 2, 4]})
    assert second_model(load_predictions(stars), "stars").scores.tolist() == [1, 5, 2, 4]


@pytest.mark.parametrize(
    ("cells", "message"),
    [([0.2, None, 0.3, 0.8], "position 1, has no value"), ([0.2, "oops", 0.3, 0.8], "position 1, holds 'oops'")],
)
def test_a_second_model_with_a_bad_cell_is_refused(cells, message):
    first = load_predictions(pd.DataFrame({"label": [0, 1, 0, 1], "score": [0.1, 0.9, 0.6, 0.5], "old": cells}))
    with pytest.raises(ValueError, match=message):
        second_model(first, "old")


def test_any_name_is_text_on_the_page_and_in_the_code(form):
    name, column, kind = "it's $1 & $2.csv", '<i>y</i>\\\'"""', "<b>$5</b>"
    frame = pd.DataFrame({column: [kind, "ok"] * 3, "(none)": [0.9, 0.2, 0.4, 0.5, 0.8, 0.1]})
    frame.to_csv(name, index=False)
    form.upload(name, Path(name).read_bytes())
    form.set(label=column, positive=kind, score="“(none)”")
    form.check_against(audit(load_predictions(name, column, "(none)", positive=kind)))
    markup = "".join(each.value for each in form.visible(widgets.HTML))
    assert "<i>y" not in markup and "<b>$" not in markup and "$1" not in markup


def test_save_writes_the_audit_on_show_and_replaces_nothing(form, rows):
    form.enter("rows.csv")
    form.set(fp="1", fn="5")
    saved = Path.cwd() / "rows-audit.html"
    for _ in range(2):
        assert form.save().startswith(f"✓ Saved as {saved}. To download it")
    page = saved.read_text(encoding="utf-8")
    assert form.showing("ba-audit")[0].strip() in plain(page)
    form.set(fn="9")
    assert form.showing("Saved") == []
    assert "exists already" in form.save() and saved.read_text(encoding="utf-8") == page
    for name in "", "audit.pdf", "nowhere/audit.html", "x" * 300 + ".html":
        assert form.save(name).startswith("✗ Not saved.") and not re.search(r"\w=|Errno", form.save(name))
    assert sorted(file.name for file in Path.cwd().iterdir()) == ["rows-audit.html", "rows.csv"]


@pytest.mark.parametrize("surprise", [KeyError("x"), MemoryError(), KeyboardInterrupt()])
def test_an_unexpected_error_leaves_no_result_on_show(form, monkeypatch, surprise):
    def fail(data):
        raise surprise

    form.upload("clean.csv", CLEAN)
    monkeypatch.setattr(upload_form, "threshold", fail)
    form.set(threshold="0.4")
    assert form.status.startswith("✗ clean.csv was not audited.") and not form.has_result


@pytest.mark.parametrize(
    "text",
    [
        "a,b / 1,0.9 / 0,0.2",
        "label,b / 1,0.9 / 0,0.2",
        "label,score / 0.5,0.9 / 0,0.2",
        "label,score / a,0.9 / b,0.2 / c,0.1",
        "label,score / 1,0.9 / 0, / 0,0.3 / 1,0.4",
        "label,predicted / yes,a / no,b",
        "label,score / 1,9 / 0,2 / 1,4 / 0,5",
        "label,score / 1,0.9 / 0,0.2 / 1,0.4 / 0,0.5",
    ],
)
def test_no_message_names_a_python_argument_or_function(form, text):
    form.upload("mine.csv", text.replace(" / ", "\n").encode())
    assert not re.search(r"\w=|`|load_predictions|audit\(", " ".join([form.status, *form.showing("ba-audit")]))


def test_one_cost_asks_for_the_other(form):
    form.enter(FILES / "clean.csv")
    form.set(fp="1")
    assert re.match(r"\? .*clean.csv: Now fill in “Cost of a false negative”", form.status) and not form.has_result
    form.set(fn="5")
    assert form.status.startswith("✓") and "fp=1, fn=5" in form.code
