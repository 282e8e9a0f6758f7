"""Choosing columns and classes, and refusing what cannot be read."""

from datetime import datetime
from pathlib import Path

import ipywidgets
import numpy as np
import pandas as pd
import pytest

from beyond_accuracy import load_predictions
from beyond_accuracy.auditing.loading.sources import read_table
from beyond_accuracy.auditing.needs_choice import NeedsChoice
from helpers import ConfusionMatrix, ThresholdSweep
from helpers.multiclass import MOST_CLASSES

FILES = Path(__file__).parent / "files"


def upload(text, name="mine.csv"):
    return {"name": name, "content": memoryview(text.encode())}


def load(rows, **choices):
    """A small file, with ' / ' between its lines."""
    return load_predictions(upload(rows.replace(" / ", "\n") + "\n"), **choices)


def question(rows, **choices):
    with pytest.raises(NeedsChoice) as asked:
        load(rows, **choices)
    return next(iter(asked.value.offers.items()))


@pytest.mark.parametrize(
    ("file", "choices", "classes"),
    [
        ("clean.csv", {}, ("1", "0")),
        ("pandas-index.csv", {}, ("True", "False")),
        ("excel-german.csv", {}, ("1", "0")),
        ("excel-unicode.txt", {}, ("TRUE", "FALSE")),
        ("r-write-csv.csv", {}, ("Yes", "No")),
        ("named-classes.csv", {"positive": " FRAUD"}, ("fraud", "ok")),
        ("two-models.csv", {"score": "Prob_Forest"}, ("1", "0")),
    ],
)
def test_each_program_saves_the_same_predictions(file, choices, classes):
    loaded = load_predictions(FILES / file, **choices)
    sweep = ThresholdSweep(loaded.actual, loaded.scores)
    assert sweep.at(0.5) == ConfusionMatrix(tp=2, fp=1, fn=1, tn=4)
    assert sweep.roc_auc == pytest.approx(4 / 5)
    assert loaded.scores.tolist() == [0.91, 0.12, 0.55, 0.62, 0.08, 0.33, 0.41, 0.05]
    assert (loaded.name, loaded.classes) == (file, classes)


def test_the_notes_say_what_was_taken():
    assert load_predictions(FILES / "pandas-index.csv").notes == (
        "Took the actual classes from 'y_true', the scores from 'y_prob', the predicted classes from 'y_pred'.",
        "The positive class is 'True'.",
    )


@pytest.mark.parametrize(
    ("rows", "choices", "asked"),
    [
        ((FILES / "named-classes.csv").read_text(), {}, ("positive", ["fraud", "ok"])),
        ((FILES / "two-models.csv").read_text(), {}, ("score", ["prob_forest", "prob_linear"])),
        ("label,score / 1,.9 / 2,.1", {}, ("positive", ["1", "2"])),
        ("label,score / a,.9 / b,.1", {"positive": "c"}, ("positive", ["a", "b"])),
        ("label,target,score / 1,0,.9", {}, ("label", ["label", "target"])),
        ("label,score,score / 1,.2,.9", {}, ("score", ["score", "score (3)"])),
        ("label,pred_a,pred_b / 1,0,1", {}, ("predicted", ["pred_a", "pred_b"])),
        ("ill,marker / 1,9.5", {}, ("label", ["ill"])),
        ("ill,marker / 1,9.5", {"label": "ill"}, ("score", ["marker"])),
        ("label,score / 1,.9", {"score": "scor"}, ("score", ["score"])),
        ("label,said / 1,0", {"score": False}, ("predicted", ["said"])),
        ("label,score / 1,.9", {"label": "label", "score": "label"}, ("score", ["score"])),
        ("label,prob_0 / 1,.1 / 0,.8", {}, ("score_means", ["negative", "positive"])),
        ("label,prob_0,prob_1 / 1,.8,.9 / 0,.1,.2", {}, ("score", ["prob_0", "prob_1"])),
    ],
)
def test_two_readings_or_none_raise_a_question(rows, choices, asked):
    assert question(rows, **choices) == asked


@pytest.mark.parametrize(
    "header", ["Y_TRUE,Y_SCORE", "groundTruth,predictProba", " True Label ,p", "labels,predictions"]
)
def test_usual_names_are_recognised(header):
    assert load(f"{header} / 1,.9 / 0,.2").scores.tolist() == [0.9, 0.2]


@pytest.mark.parametrize("header", ["obs,no,yes", "label,0,1", "y,p0,p1", "truth,.pred_No,.pred_Yes"])
def test_the_positive_class_picks_its_own_probabilities(header):
    rows = f"{header} / yes,.1,.9 / no,.8,.2"
    assert load(rows).scores.tolist() == [0.9, 0.2]
    assert load(rows, positive="no").scores.tolist() == [0.1, 0.8]


def test_a_table_is_parsed_once_and_chosen_from_many_times():
    table = read_table(FILES / "pandas-index.csv")
    assert (table.name, list(table.frame)) == ("pandas-index.csv", ["column 1", "y_true", "y_pred", "y_prob"])
    hard, soft = load_predictions(table, score=False), load_predictions(table, predicted=False)
    assert hard.scores is None and soft.predicted is None
    assert hard.predicted.tolist() == (soft.scores >= 0.5).tolist()
    soft.scores[0] = hard.columns["y_prob"][0] = 0
    assert load_predictions(table).scores[0] == 0.91


@pytest.mark.parametrize(
    ("yes", "no"),
    [("1", "0"), ("1", "-1"), ("1.0", "0.0"), ("1.00e+00", "0.00e+00"), ("TRUE", "false"), (" Yes", "NO ")],
)
def test_usual_labels_need_no_named_positive(yes, no):
    assert load(f"label,score / {no},.1 / {yes},.9").actual.tolist() == [False, True]


@pytest.mark.parametrize(("only", "classes"), [("0", ("1", "0")), ("yes", ("yes", "no")), ("-1", ("1", "-1"))])
def test_a_sample_may_hold_one_class(only, classes):
    loaded = load(f"label,score / {only},.1")
    assert (loaded.classes, loaded.actual.tolist()) == (classes, [only == classes[0]])


def test_yes_and_no_agree_with_one_and_zero():
    loaded = load("label,pred / yes,1 / no,1 / no,0")
    assert (loaded.classes, loaded.predicted.tolist()) == (("yes", "no"), [True, True, False])


@pytest.mark.parametrize("rows", ["a,1 / b,0", "1,-1 / 0,1", "bad,bad / ok,fine"])
def test_columns_that_name_the_classes_differently_raise_a_question(rows):
    rows, positive = f"label,pred / {rows}", rows.partition(",")[0]
    argument, (means, *_) = question(rows, positive=positive)
    assert argument == "predicted_means"
    assert load(rows, positive=positive, predicted_means=means).predicted.tolist() == [True, False]


def test_a_judges_refusal_is_a_wrong_answer():
    loaded = load("label,pred / pass,pass / fail,fail / pass,refused / fail,refused", positive="pass")
    assert (loaded.predicted.tolist(), loaded.invalid.tolist()) == ([True, False, False, True], [0, 0, 1, 1])


def test_many_classes_are_sorted_names_and_merged_spellings_are_noted():
    loaded = load("label,pred,score / dog,dog,.5 / cat, DOG ,.6 / bird,bird,.7")
    assert loaded.classes == ("bird", "cat", "dog")
    assert (loaded.actual.tolist(), loaded.predicted.tolist()) == (["dog", "cat", "bird"], ["dog", "dog", "bird"])
    assert loaded.scores is None
    assert loaded.notes[1:] == ("Read 'DOG' as 'dog'.", "Scores need two classes, so 'score' could not be used.")


def test_an_accent_is_the_same_however_it_is_stored():
    assert load("label,pred / e\u0301,\xe9 / a,b / b,a").classes == ("a", "b", "\xe9")


def test_a_third_class_beside_scores_is_refused_with_its_line():
    with pytest.raises(ValueError, match="line 4, holds 'fruad'"):
        load("label,score / fraud,.9 / ok,.1 / fruad,.8 / ok,.2 / fraud,.7", positive="fraud")


def test_scores_named_as_labels_are_refused():
    with pytest.raises(ValueError, match=r"line 2, holds 0\.9, which looks like a score"):
        load("label,score / 1,.9", label="score", score="label")


def test_the_number_of_classes_is_limited():
    def table(count):
        return pd.DataFrame({"label": range(count), "pred": range(count)})

    assert len(load_predictions(table(MOST_CLASSES)).classes) == MOST_CLASSES
    with pytest.raises(ValueError, match="over the limit of 1,000 classes"):
        load_predictions(table(MOST_CLASSES + 1))


@pytest.mark.parametrize("name", ["<b>x</b>", "$5 & up", "Größe", "NA", "None", "007"])
def test_names_stay_as_typed(name):
    text = f"{name},score,{name}!\n{name},.9,{name}\nother,.1,text\n"
    loaded = load_predictions(upload(text, f"{name}.csv"), label=name, positive=name)
    assert (loaded.name, loaded.classes, loaded.actual.tolist()) == (f"{name}.csv", (name, "other"), [True, False])
    assert loaded.columns[f"{name}!"].tolist() == [name, "text"]


@pytest.mark.parametrize("name", ["NA", "None"])
def test_a_class_may_look_like_a_gap(name):
    assert question(f"label,score / {name},.9 / EU,.1") == ("positive", ["EU", name])


def test_none_is_a_class_among_words_if_it_is_predicted_too():
    loaded = load("label,pred / None,mild / mild,None / severe,severe")
    assert loaded.classes == ("None", "mild", "severe") and "Read 'None' as a class" in loaded.notes[-1]


@pytest.mark.parametrize(
    "rows",
    ["label,score / a,.9 / NA,.5 / b,.1", "label,pred / 1,1 / NA,NA / 2,3 / 3,2", "label,pred / a,a / NA,b / b,b"],
)
def test_na_among_a_full_set_of_classes_is_a_gap(rows):
    with pytest.raises(ValueError, match="Column 'label', line 3, holds 'NA', which is missing"):
        load(rows, positive="a" if "a," in rows else None)


def test_a_missing_score_is_refused_with_its_line_and_column():
    with pytest.raises(ValueError, match=r"Column 'score', line 5, holds '#N/A'.*drop_missing=True"):
        load_predictions(FILES / "missing-score.csv")


@pytest.mark.parametrize("row", ["1,", "1", ",.5", "1,NaN", "1,inf", "1,about .5", "1,1_0", "NA,.5", "Total,.5"])
def test_bad_rows_are_dropped_only_on_request_and_counted(row):
    rows = f"id,label,score / 1,1,.9 / 2,{row} / 3,0,.1 / 4,{row}"
    with pytest.raises(ValueError, match=r"line 3, .*\(2 of 4 rows\)"):
        load(rows)
    loaded = load(rows, drop_missing=True)
    assert (loaded.actual.tolist(), loaded.scores.tolist()) == ([True, False], [0.9, 0.1])
    assert loaded.columns["id"].tolist() == [1, 3]
    assert "Dropped 2 rows with a missing or unreadable value." in loaded.notes


def test_a_class_found_only_in_dropped_rows_is_no_class():
    loaded = load("label,pred / a,a / b,a / Total,", drop_missing=True, positive="b")
    assert (loaded.classes, loaded.actual.tolist()) == (("b", "a"), [False, True])
    assert "Dropped 1 row" in loaded.notes[-1]


def test_an_empty_column_is_passed_over_only_if_another_has_values():
    assert load("label,pred,score,prob / 1,,.9, / 0,,.1,").scores.tolist() == [0.9, 0.1]
    with pytest.raises(ValueError, match="Column 'pred' does not match"):
        load("label,pred / 1, / 0,")


def test_dropping_every_row_is_refused():
    with pytest.raises(ValueError, match="Check that the right columns are chosen"):
        load("label,score / 1,high / 0,low", drop_missing=True)


def test_other_columns_are_numbers_where_they_can_be():
    columns = load("label;score;amount;zip;note / 1;0,9;1.234;01067;a / 0;0,1;NA;10115;").columns
    np.testing.assert_array_equal(columns["amount"], [1234, np.nan])
    assert (columns["zip"].tolist(), columns["note"].tolist()) == (["01067", "10115"], ["a", ""])


@pytest.mark.parametrize("labels", ["int64", "bool", "float32", "Int64", "boolean", "category", "str", "object"])
@pytest.mark.parametrize("scores", ["float64", "Float64", "category", "str", "object"])
def test_a_dataframe_of_any_types_loads_and_is_unchanged(labels, scores):
    frame = pd.DataFrame({"label": [1, 0], "pred": [0.9, 0.1], 7: ["a", "b"]}, index=pd.Index([5, 5], name="id"))
    frame = frame.astype({"label": labels, "pred": scores})
    before = frame.copy()
    loaded = load_predictions(frame)
    assert (loaded.name, loaded.actual.tolist(), loaded.scores.tolist()) == ("DataFrame", [True, False], [0.9, 0.1])
    assert {name: values.tolist() for name, values in loaded.columns.items()} == {"id": [5, 5], "7": ["a", "b"]}
    loaded.scores[:] = 0
    pd.testing.assert_frame_equal(frame, before)


@pytest.mark.parametrize("gap", [None, np.nan, pd.NA])
def test_a_gap_in_a_dataframe_is_refused_with_its_position(gap):
    with pytest.raises(ValueError, match="Column 'label', position 1, has no value"):
        load_predictions(pd.DataFrame({"label": [1, gap], "score": [0.9, 0.1]}, index=[8, 9]))


def test_an_upload_is_the_widget_its_value_or_one_entry():
    widget = ipywidgets.FileUpload()
    with pytest.raises(ValueError, match="no files"):
        load_predictions(widget)
    widget.value = (
        {**upload("label,score\n1,.9\n"), "type": "text/csv", "size": 17, "last_modified": datetime(2024, 3, 14)},
    )
    for source in (widget, widget.value, widget.value[0]):
        assert load_predictions(source).scores.tolist() == [0.9]
    with pytest.raises(ValueError, match="2 files"):
        load_predictions(widget.value * 2)


def test_what_is_not_a_file_is_refused(tmp_path):
    with pytest.raises(FileNotFoundError, match="There is no file"):
        load_predictions(tmp_path / "absent.csv")
    with pytest.raises(ValueError, match="folder"):
        load_predictions(tmp_path)
    with pytest.raises(ValueError, match="Pass a path, a DataFrame or an uploaded file"):
        load_predictions([0, 1])
