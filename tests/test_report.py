import errno
import html
import os
import re

import ipywidgets as widgets
import numpy as np
import pandas as pd
import pytest

from beyond_accuracy.audit.findings import LESSONS
from beyond_accuracy.audit.upload import _Form
from beyond_accuracy.lessons import NOTEBOOKS, lessons
from helpers import ThresholdSweep, audit, load_dataset, load_predictions
from support import counted, read

CREDIT = load_dataset("credit")
FILES = NOTEBOOKS.parent / "tests" / "files"


def table(**columns):
    return load_predictions(pd.DataFrame({"label": CREDIT.actual} | columns))


def from_counts(*counts):
    return table(label=np.repeat([1, 0, 1, 0], counts), predicted=np.repeat([1, 1, 0, 0], counts))


def words(report):
    return html.unescape(re.sub(r"<(?!img)[^>]*>|<img [^>]*?alt=", "", report.html()))


@pytest.mark.parametrize(
    ("data", "finding"),
    [
        (lambda: load_dataset("cards_weighted"), "no better than doing nothing.*lesson 2"),
        (
            lambda: load_dataset("cards_weighted"),
            "not read the scores as chances. .* about 0.017, the share positive is 0.00014.*lesson 10",
        ),
        (lambda: from_counts(11, 0, 89, 900), "0.911, beats doing nothing"),
        (lambda: from_counts(900, 89, 0, 11), "0.911, beats doing nothing"),
        (lambda: from_counts(4, 1, 2, 13), "0.850, is above doing nothing, which scores 0.700, but that could be luck"),
        (lambda: from_counts(5, 5, 2, 13), "no better than doing nothing"),
        (lambda: load_predictions(FILES / "clean.csv"), "Too few positives.* has 3.*lesson 9"),
        (lambda: table(score=1 - CREDIT.scores), "look reversed: the AUC is 0.212.*lesson 7"),
        (lambda: table(score=CREDIT.predicted * 1.0), "look like hard labels.*lesson 7"),
        (lambda: table(score=np.full(1000, 0.3)), "Nothing is flagged"),
        (
            lambda: table(score=pd.Series(CREDIT.scores).groupby(CREDIT.actual).rank(pct=True)),
            "no better than guessing",
        ),
        (lambda: table(score=CREDIT.actual + CREDIT.scores), "ranking is perfect"),
        (lambda: table(label=np.arange(1000) % 2, score=CREDIT.scores), "exactly even.*lesson 8"),
        (lambda: load_dataset("sentiment"), "lowest recall is 'neutral', at 0.292.*lesson 11"),
    ],
)
def test_trouble_is_named_with_its_lesson(data, finding):
    assert any(re.search(finding, found) for found in audit(data()).findings)


def test_a_sound_model_raises_no_false_alarm():
    assert [finding[:20] for finding in audit(CREDIT).findings] == ["The accuracy, 0.748,", "It catches 138 of th"]


def test_no_class_is_called_the_weakest_when_all_do_alike():
    classes = np.arange(300) % 3
    assert not any("lowest recall" in found for found in audit(table(label=classes, predicted=classes)).findings)


def test_findings_name_lessons_by_their_real_titles():
    for number, title in LESSONS.items():
        assert read(lessons()[number]).cells[0].source.startswith(f"# {number}. {title}\n")


@pytest.mark.parametrize(
    ("data", "options", "reason", "pictures"),
    [
        (lambda: CREDIT, {}, "Left out: give prices", 4),
        (lambda: table(predicted=CREDIT.predicted), {"fp": 1, "fn": 5}, "only predicted classes", 1),
        (lambda: table(score=CREDIT.scores * 100), {}, "no usual threshold", 2),
        (lambda: table(score=CREDIT.scores * 100), {"threshold": 50}, "not probabilities", 3),
        (lambda: table(label=np.zeros(1000), score=CREDIT.scores), {}, "every case is of one class", 1),
        (lambda: load_predictions(FILES / "clean.csv"), {"min_recall": 0.9}, "each class needs 20 cases", 4),
        (lambda: CREDIT, {"min_recall": 0.9, "min_precision": 0.9}, "The best that can be reached is 0.4", 4),
        (lambda: table(label=np.arange(1000) % 20, predicted=np.arange(1000) % 19), {}, "too many to draw", 0),
    ],
)
def test_what_the_data_cannot_support_is_left_out_with_the_reason(data, options, reason, pictures):
    report = audit(data(), **options)
    assert reason in words(report) and "nan" not in words(report)
    assert report.html().count("<img") == pictures


@pytest.mark.parametrize("goal", [{"fp": 1, "fn": 5}, {"min_recall": 0.8}, {"min_precision": 0.6}])
def test_a_threshold_is_chosen_on_one_half_and_reported_on_the_other(goal):
    validation, test = CREDIT.split()
    metric = {"fp": "cost", "min_recall": "precision", "min_precision": "recall"}[next(iter(goal))]
    best = ThresholdSweep(validation.actual, validation.scores).best(metric, **goal)
    page, matrix = words(audit(CREDIT, **goal)), counted(test.actual, test.scores, best)
    printed = float(re.search(r"was a threshold of (0\.\d{1,7})\. ", page)[1])
    assert counted(test.actual, test.scores, printed) == matrix
    assert f"test rows. A confusion matrix: true positives {matrix.tp}, false negatives {matrix.fn}," in page
    broken = matrix.recall < goal.get("min_recall", 0) or matrix.precision < goal.get("min_precision", 0)
    assert ("falls short" in page) == broken


def test_lesson_13s_example_is_the_credit_data_and_its_task_has_the_stated_answer():
    loans = load_predictions(NOTEBOOKS / "example_loans.csv", positive="bad")
    assert (loans.actual == CREDIT.actual).all() and loans.scores == pytest.approx(CREDIT.scores, rel=1e-12)
    matrix = counted(loans.actual, loans.scores, 0.23)
    assert 480 < matrix.flagged <= 500 and round(matrix.recall, 1) == 0.8


def test_a_saved_page_stands_alone_shows_names_as_typed_and_replaces_nothing(tmp_path):
    frame = pd.DataFrame({"<b>x</b>": np.where(CREDIT.actual, "$5 & up", "Größe"), "score": CREDIT.scores})
    frame.to_csv(tmp_path / "a&b $1 $2.csv", index=False)
    report = audit(load_predictions(tmp_path / "a&b $1 $2.csv", label="<b>x</b>", positive="$5 & up"))
    report.save(saved := tmp_path / "audit.html")
    page = saved.read_text(encoding="utf-8")
    assert "<b>x" not in page and not re.search(r'(src|href)="(?!data:)', page)
    assert all(text in words(report) for text in ["a&b $1 $2.csv: 1,000 rows", "<b>x</b>", "$5 & up", "Größe"])
    saved.write_text("mine")
    with pytest.raises(FileExistsError, match="overwrite=True"):
        report.save(saved)
    assert saved.read_text() == "mine"
    report.save(saved, overwrite=True)
    assert saved.read_text(encoding="utf-8") == page


def test_a_save_that_is_cut_short_leaves_the_earlier_page_and_no_half_page(tmp_path, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    report = audit(from_counts(4, 1, 2, 13))
    (tmp_path / "old.html").write_text("mine")
    monkeypatch.setattr(os, "fsync", fail)
    for name, overwrite in [("old.html", True), ("new.html", False)]:
        with pytest.raises(OSError, match="No space"):
            report.save(tmp_path / name, overwrite=overwrite)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"old.html": "mine"}


@pytest.mark.skipif(os.name == "nt", reason="needs links and permissions as POSIX has them")
def test_saving_over_a_page_keeps_it_private_and_keeps_a_link_to_it(tmp_path):
    page, link = tmp_path / "page.html", tmp_path / "link.html"
    page.touch(mode=0o600)
    link.symlink_to(page)
    audit(from_counts(4, 1, 2, 13)).save(link, overwrite=True)
    assert link.is_symlink() and "Audit of" in page.read_text("utf-8") and page.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: audit("file.csv"), "load_predictions"),
        (lambda: audit(CREDIT, fp=1), "both prices"),
        (lambda: audit(CREDIT, fp=-1, fn=1), "0 or more"),
        (lambda: audit(CREDIT, min_recall=90), "90% as 0.9"),
        (lambda: audit(load_dataset("sentiment"), threshold=0.5), "no scores"),
    ],
)
def test_bad_arguments_are_refused_with_the_mend(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_the_form_asks_in_its_menus_and_forgets_the_answers_for_the_next_file():
    form = _Form()
    form._path.value = str(FILES / "two-models.csv")
    assert "Choose from the menu “Scores”" in form._status.value and not form._result.children
    form._menus["score"].value = "prob_forest"
    assert "Showing two-models.csv: 8 rows" in form._status.value and len(form._result.children) == 2

    form._path.value = str(FILES / "missing-score.csv")
    assert "ticking the box" in form._status.value and not form._result.children
    form._drop.value = True
    assert "Showing missing-score.csv: 7 rows" in form._status.value
    assert "Dropped 1 row" in form._result.children[0].value

    form._path.value = "nowhere.csv"
    assert "There is no file nowhere.csv" in form._status.value and not form._drop.value


def test_the_form_frees_one_files_widgets_when_the_next_comes():
    form, alive = _Form(), []
    for _ in range(2):
        form._path.value = str(FILES / "clean.csv")
        alive.append(len(widgets.widget._instances))
    assert alive[0] == alive[1]


def test_the_form_lets_you_choose_a_sheet(tmp_path):
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        for name, rows in [("old", 4), ("new", 6)]:
            pd.read_csv(FILES / "clean.csv")[:rows].to_excel(book, sheet_name=name, index=False)
    form = _Form()
    form._path.value = str(tmp_path / "book.xlsx")
    form._menus["sheet"].value = "new"
    assert "Showing book.xlsx: 6 rows" in form._status.value
