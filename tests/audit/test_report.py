import errno
import os
import re
from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text

from beyond_accuracy.auditing.findings import LESSONS
from beyond_accuracy.lessons import NOTEBOOKS, lessons
from beyond_accuracy.plots.canvas import finished
from helpers import MulticlassMatrix, ThresholdSweep, audit, confidence_interval, load_dataset, load_predictions, plots
from support import counted, read, words

CREDIT = load_dataset("credit")
FILES = NOTEBOOKS.parent / "tests" / "audit" / "files"


def table(**columns):
    return load_predictions(pd.DataFrame({"label": CREDIT.actual} | columns))


def from_counts(*counts):
    return table(label=np.repeat([1, 0, 1, 0], counts), predicted=np.repeat([1, 1, 0, 0], counts))


@pytest.mark.parametrize(
    ("data", "finding"),
    [
        (lambda: load_dataset("cards_weighted"), "no better than the majority-class baseline.*lesson 2"),
        (
            lambda: load_dataset("cards_weighted"),
            "not read them as probabilities. .* about 0.8\\d+, the proportion positive is 0.0\\d+ .*lesson 10",
        ),
        (lambda: from_counts(11, 0, 89, 900), "0.911, is significantly above the majority-class baseline"),
        (lambda: from_counts(900, 89, 0, 11), "0.911, is significantly above the majority-class baseline"),
        (
            lambda: from_counts(4, 1, 2, 13),
            "0.850, is above the majority-class baseline of 0.700, but the difference is not statistically significant",
        ),
        (lambda: from_counts(5, 5, 2, 13), "no better than the majority-class baseline"),
        (lambda: load_predictions(FILES / "clean.csv"), "Too few positives.* has 3.*lesson 9"),
        (lambda: replace(CREDIT, scores=1 - CREDIT.scores), "look reversed: the AUC is 0.212.*lesson 7"),
        (lambda: table(score=CREDIT.predicted * 1.0), "look like hard labels.*lesson 7"),
        (lambda: table(score=np.full(1000, 0.3)), "At a threshold of 0.5, it flags nothing"),
        (
            lambda: table(score=pd.Series(CREDIT.scores).groupby(CREDIT.actual).rank(pct=True)),
            "no better than random guessing",
        ),
        (lambda: table(score=CREDIT.actual + CREDIT.scores), "ranking is perfect"),
        (lambda: table(label=np.arange(1000) % 2, score=CREDIT.scores), "exactly balanced.*lesson 8"),
        (lambda: load_dataset("sentiment"), "lowest recall is 'neutral', at 0.292 .* others together. See lesson 11"),
    ],
)
def test_trouble_is_named_with_its_lesson(data, finding):
    assert any(re.search(finding, found) for found in audit(data()).findings)


def test_a_sound_model_gets_no_warning():
    assert [finding[:20] for finding in audit(CREDIT).findings] == ["The accuracy, 0.748,", "At a threshold of 0."]


def test_no_class_is_called_the_weakest_when_all_do_alike():
    classes = np.arange(300) % 3
    assert not any("lowest recall" in found for found in audit(table(label=classes, predicted=classes)).findings)


def test_findings_name_lessons_by_their_real_titles():
    for number, title in LESSONS.items():
        assert read(lessons()[number]).cells[0].source.startswith(f"# {number}. {title}\n")


@pytest.mark.parametrize(
    ("data", "options", "reason", "pictures"),
    [
        (lambda: CREDIT, {}, "Left out: give the costs", 4),
        (lambda: table(predicted=CREDIT.predicted), {"fp": 1, "fn": 5}, "only predicted classes", 1),
        (lambda: table(score=CREDIT.scores * 100), {}, "no default threshold", 2),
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


@pytest.mark.parametrize("goal", [{"fp": 1, "fn": 5}, {"min_recall": 0.8}, {"min_precision": 0.5}])
def test_a_threshold_is_chosen_on_one_half_and_reported_on_the_other(goal):
    validation, test = CREDIT.split()
    page = words(audit(CREDIT, **goal))
    printed = float(re.search(r"was a threshold of (0\.\d{1,7})\. ", page)[1])
    chosen_on, matrix = (counted(half.actual, half.scores, printed) for half in (validation, test))
    if "fp" in goal:
        assert chosen_on.cost(**goal) == ThresholdSweep(validation.actual, validation.scores).cost(**goal).min()
    else:
        ((name, minimum),) = goal.items()
        assert minimum <= confidence_interval(chosen_on, name.removeprefix("min_")).low < minimum + 0.04
    assert f"test set. A confusion matrix: true positives {matrix.tp}, false negatives {matrix.fn}," in page
    broken = matrix.recall < goal.get("min_recall", 0) or matrix.precision < goal.get("min_precision", 0)
    assert ("is below the minimum" in page) == broken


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
        (lambda: audit(CREDIT, fp=1), "both costs"),
        (lambda: audit(CREDIT, fp=-1, fn=1), "0 or more"),
        (lambda: audit(CREDIT, threshold="high"), "one number"),
        (lambda: audit(CREDIT, min_recall=90), "90% as 0.9"),
        (lambda: audit(load_dataset("sentiment"), threshold=0.5), "no scores"),
    ],
)
def test_bad_arguments_are_refused_with_advice(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("name", ["audit.pdf", "audit.PDF", "audit.docx", "predictions.csv", "notes.ipynb"])
def test_a_page_is_not_saved_under_another_formats_name(name, tmp_path):
    with pytest.raises(ValueError, match=r"Call it \w+\.html"):
        audit(from_counts(4, 1, 2, 13)).save(tmp_path / name, overwrite=True)
    assert list(tmp_path.iterdir()) == []


def test_calibration_is_judged_bin_by_bin():
    random = np.random.default_rng(0)
    probabilities = 1 / (1 + np.exp(-random.normal(-3.5, 1.5, 20_000)))
    label = random.random(20_000) < probabilities
    # Only the few high scores have their odds tripled, so the total is little moved.
    scores = np.where(probabilities > 0.25, 3 * probabilities / (1 + 2 * probabilities), probabilities)
    assert not any("not calibrated" in found for found in audit(table(label=label, score=probabilities)).findings)
    (found,) = (found for found in audit(table(label=label, score=scores)).findings if "not calibrated" in found)
    promised, observed = map(float, re.search(r"about (\S+), the proportion positive is (\S+)", found).groups())
    assert promised > 0.5 and observed == pytest.approx(promised / (3 - 2 * promised), abs=0.1)


@pytest.mark.parametrize(("right", "is_significant"), [(27, False), (10, True)])
def test_the_lowest_recall_says_when_it_is_not_significant(right, is_significant):
    actual = np.repeat([0, 1, 2], 40)
    is_right = np.arange(120) % 40 < np.repeat([right, 30, 31], 40)
    found = audit(table(label=actual, predicted=np.where(is_right, actual, (actual + 1) % 3))).findings[-1]
    assert (
        f"lowest recall is '0', at {right / 40:.3f}" in found
        and ("not statistically significant" in found) != is_significant
    )


def test_the_most_confident_errors_are_listed_with_their_rows_as_text():
    notes = [f"<i>${row}$</i> " + "x" * 400 * (row == 0) for row in range(1000)]
    report = audit(table(score=CREDIT.scores, note=notes), threshold=0.3, quote="note")
    listed = re.findall(r"<i>\$(\d+)\$</i>", words(report))
    order = np.argsort(CREDIT.scores)
    expected = [*order[~CREDIT.actual[order]][::-1][:5], *order[CREDIT.actual[order]][:5]]
    assert list(map(int, listed)) == expected and "<i>" not in report.html()
    assert "False positives at a threshold of 0.3, with the highest scores" in words(report)


@pytest.mark.parametrize("classes", [2, 3, 5, 6, 12])
@pytest.mark.parametrize("name", ["CUSTOMER WANTS A WARRANTY MEMO ABOUT THE WORK, KIND {}", "W" * 60 + "{}"])
def test_long_class_names_neither_overlap_nor_become_alike(classes, name):
    names = np.array([name.format(each) for each in range(classes)])[np.arange(60) % classes]
    matrix = MulticlassMatrix.from_labels(names, names)
    ax = (
        plots.matrix(matrix.one_vs_rest(names[0]), classes=matrix.labels)
        if classes == 2
        else plots.class_matrix(matrix)
    )
    figure = finished(ax)
    texts = [text for text in figure.findobj(Text) if text.get_visible() and text.get_text()[:2] in ("WW", "CU")]
    boxes = [text.get_window_extent() for text in texts]
    assert len(texts) == 2 * classes and len({text.get_text() for text in texts}) >= classes
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert all(figure.bbox.contains(*corner) for box in boxes for corner in box.corners())
