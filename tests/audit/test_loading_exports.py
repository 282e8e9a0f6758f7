"""What other tools write is read rightly, or refused with advice that works."""

import gzip
import io
import re
import sys
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

from beyond_accuracy import load_predictions
from beyond_accuracy.auditing.loading.sources import read_table
from beyond_accuracy.auditing.needs_choice import NeedsChoice
from beyond_accuracy.auditing.options import in_form
from helpers import ConfusionMatrix, ThresholdSweep

EXPORTS = Path(__file__).parent / "files" / "exports"
RANDOM = np.random.default_rng(0)
ACTUAL = RANDOM.random(200) < 0.35
SCORES = (1 / (1 + np.exp(0.9 - 1.8 * ACTUAL - RANDOM.normal(size=200)))).round(4)
FLAGGED = SCORES >= 0.5
CONFIDENCE = np.maximum(SCORES, 1 - SCORES)
NOISE = RANDOM.random(200).round(4)
TRUTH = RANDOM.integers(3, size=200)
PROBABILITIES = np.exp(RANDOM.normal(size=(200, 3)) + 2 * np.eye(3)[TRUTH])
PROBABILITIES /= PROBABILITIES.sum(axis=1, keepdims=True)
ANIMALS = np.array(["cat", "big cat", "owl"])
BEST = PROBABILITIES.argmax(axis=1)


def upload(content):
    return {"name": "mine", "content": content.encode() if isinstance(content, str) else content}


def saved(columns, extra="", at=None):
    """A CSV file of these columns, perhaps with extra text as line `at`."""
    lines = pd.DataFrame(columns).to_csv(index=False).splitlines()
    lines.insert(len(lines) if at is None else at - 1, extra)
    return upload("\n".join(filter(None, lines)) + "\n")


def worded(values, yes="yes", no="no"):
    return np.where(values, yes, no)


def without(values, rows):
    return pd.Series(values, dtype=object).mask(rows)


def asked(source, **choices):
    with pytest.raises(NeedsChoice) as question:
        load_predictions(source, **choices)
    return next(iter(question.value.offers.items()))


def assert_model(loaded):
    np.testing.assert_array_equal(loaded.actual, ACTUAL)
    np.testing.assert_allclose(loaded.scores, SCORES)


def noted(loaded, words):
    return any(re.search(words, note) for note in loaded.notes)


@pytest.mark.parametrize(
    ("file", "choices", "note"),
    [
        ("confidence-in-prediction.csv", {}, "as the confidence in the predicted class"),
        ("weights.csv", {}, ""),
        ("label-is-the-prediction.csv", {"label": "Actual_Churn"}, ""),
        ("vector-cells.csv", {}, r"'probability\[1\]'"),
        ("records.jsonl", {}, ""),
        ("bracketed-names.csv", {"label": "Churn"}, "Churn=yes"),
        ("prefixed-names.csv", {}, "Actual_Churn"),
        ("open-quote.tsv", {}, ""),
    ],
)
def test_each_export_holds_the_same_model(file, choices, note):
    loaded = load_predictions(EXPORTS / file, **choices)
    sweep = ThresholdSweep(loaded.actual, loaded.scores)
    assert sweep.at(0.5) == ConfusionMatrix(tp=23, fp=11, fn=7, tn=39)
    assert sweep.roc_auc == pytest.approx(0.8927, abs=5e-5)
    assert noted(loaded, note)


@pytest.mark.parametrize(
    ("file", "question", "choices", "cases", "accuracy"),
    [
        ("one-column-a-class.csv", None, {}, 30, 1),
        ("one-column-a-class-hard.csv", None, {}, 30, 29 / 30),
        ("repeated-header.csv", "line 42", {"drop_missing": True}, 80, 0.775),
        ("totals-row.csv", "line 82", {"drop_missing": True}, 80, 0.775),
        ("r-table.csv", "'Freq'.*count=", {"count": "Freq"}, 1000, 0.95),
        ("case-matters.csv", "match_case=", {"match_case": True}, 120, 76 / 120),
        ("feature-named-score.csv", "'credit_score' does not order.*score=False", {"score": False}, 80, 0.775),
    ],
)
def test_exports_of_hard_predictions(file, question, choices, cases, accuracy):
    if question:
        with pytest.raises(ValueError, match=question):
            load_predictions(EXPORTS / file)
    loaded = load_predictions(EXPORTS / file, **choices)
    assert (len(loaded), loaded.scores) == (cases, None)
    assert (loaded.actual == loaded.predicted).mean() == pytest.approx(accuracy)


def test_the_other_exports():
    assert asked(EXPORTS / "label-is-the-prediction.csv") == ("label", ["Actual_Churn", "label"])
    assert len(load_predictions(EXPORTS / "long-cell.csv.gz")) == 3
    clipped = load_predictions(EXPORTS / "just-over-one.csv")
    assert clipped.scores.max() == 1
    with pytest.raises(ValueError, match=r"line 81, holds '0\.5'"):
        load_predictions(EXPORTS / "one-draw.csv")
    assert len(load_predictions(EXPORTS / "one-draw.csv", drop_missing=True)) == 79


@pytest.mark.parametrize("name", ["score", "prediction_score", "Confidence", "max_prob"])
def test_confidence_in_the_predicted_class_is_turned_round(name):
    columns = {"truth": worded(ACTUAL, "spam", "ham"), "pred": worded(FLAGGED, "spam", "ham"), name: CONFIDENCE}
    assert_model(load_predictions(saved(columns), positive="spam"))
    assert_model(load_predictions(saved(columns), positive="spam", score=name))


def test_confidence_beside_predictions_that_are_called_label():
    source = saved({"Churn": worded(ACTUAL), "Label": worded(FLAGGED), "Score": CONFIDENCE})
    assert asked(source) == ("predicted", ["Churn", False])
    assert asked(source, label="Churn") == ("predicted", ["Label", False])
    assert_model(load_predictions(source, label="Churn", predicted="Label"))


def test_scores_of_the_negative_class_are_turned_round():
    assert_model(load_predictions(saved({"label": ACTUAL, "pred": FLAGGED, "probability": 1 - SCORES})))


@pytest.mark.parametrize("feature", [NOISE, 0.5 + NOISE / 2, 600 + 99 * SCORES + 20 * NOISE, -SCORES])
def test_a_feature_named_score_raises_a_question(feature):
    source = saved({"quality_score": feature, "label": ACTUAL, "pred": FLAGGED, "risk": SCORES})
    assert asked(source) == ("score", ["quality_score", "risk"])
    assert_model(load_predictions(source, score="risk"))


@pytest.mark.parametrize("predicted", [SCORES > 0.8, SCORES > 0.1, SCORES + NOISE / 10 > 0.55, SCORES > 2])
def test_scores_that_order_the_predictions_are_unchanged(predicted):
    loaded = load_predictions(saved({"label": ACTUAL, "pred": predicted, "score": SCORES, "member": NOISE > 0.5}))
    assert_model(loaded)
    assert len(loaded.notes) == 2


@pytest.mark.parametrize("truth", ["churned", "true_status"])
@pytest.mark.parametrize("threshold", [0.3, 0.5])
def test_a_label_that_is_the_score_cut_at_a_threshold(truth, threshold):
    source = saved({truth: worded(ACTUAL), "class": 1 * (threshold < SCORES), "score": SCORES})
    assert asked(source) == ("label", [truth, "class"])
    assert_model(load_predictions(source, label=truth))
    assert noted(load_predictions(source, label="class"), "Warning")


def test_a_perfect_model_with_no_rival_label_loads():
    assert len(load_predictions(saved({"label": FLAGGED, "score": SCORES, "age": TRUTH, "copy": FLAGGED}))) == 200
    assert len(load_predictions(upload("label,score,member\n1,.9,0\n0,.1,1\n0,.2,0\n"))) == 3


@pytest.mark.parametrize(
    ("no", "yes"),
    [("P(y=no)", "P(y=yes)"), ("confidence(no)", "confidence(yes)"), ("no_prob", "yes_prob"), ("Churn.0", "Churn.1")],
)
def test_a_pair_of_probabilities_is_found_under_any_name(no, yes):
    assert_model(load_predictions(saved({"Actual Churn": worded(ACTUAL), yes: SCORES, no: 1 - SCORES})))


def test_a_column_that_the_predictions_come_from_is_the_score():
    assert_model(load_predictions(saved({"label": ACTUAL, "pred": FLAGGED, "share": NOISE, "P(churn)": SCORES})))


@pytest.mark.parametrize("pattern", ["prob_{}", "{}", "P({})", "{} score"])
@pytest.mark.parametrize("values", [PROBABILITIES, np.eye(3, dtype=int)[BEST]], ids=["probabilities", "one-hot"])
def test_one_column_a_class(pattern, values):
    columns = {pattern.format(ANIMALS[each]): values[:, each] for each in (2, 0, 1)}
    loaded = load_predictions(saved({"label": ANIMALS[TRUTH]} | columns))
    assert loaded.predicted.tolist() == ANIMALS[BEST].tolist()


def test_one_hot_predictions_of_two_classes():
    source = saved({"label": worded(ACTUAL, "a", "b"), "pred_b": 1 * ~FLAGGED, "pred_a": 1 * FLAGGED})
    assert load_predictions(source, positive="a").predicted.tolist() == FLAGGED.tolist()


def test_a_column_for_a_class_that_no_row_has_still_competes():
    source = upload("label,prob_a,prob_b,prob_c,prob_d\na,.7,.1,.1,.1\nb,.1,.2,.1,.6\nc,.1,.1,.7,.1\n")
    assert load_predictions(source, predicted_means="as written").predicted.tolist() == ["a", "(no class)", "c"]


def test_columns_are_taken_in_order_only_if_that_fits():
    columns = {f"prob_{name}": PROBABILITIES[:, each] for each, name in enumerate("xyz")}
    assert load_predictions(saved({"label": TRUTH + 9} | columns)).predicted.tolist() == [*map(str, BEST + 9)]
    with pytest.raises(ValueError, match="does not match the actual classes"):
        load_predictions(saved({"label": 2 - TRUTH} | columns))


def test_three_models_are_not_three_classes():
    columns = {"label": TRUTH, "pred_0": BEST, "pred_1": TRUTH, "pred_2": 2 - BEST}
    assert asked(saved(columns)) == ("predicted", ["pred_0", "pred_1", "pred_2"])


@pytest.mark.parametrize("pattern", ["[{}, {}]", "[{} {}]", "({},{})", "tensor([{}, {}])"])
def test_vectors_in_cells(pattern):
    cells = [pattern.format(1 - score, score) for score in SCORES]
    assert_model(load_predictions(saved({"label": ACTUAL, "output": cells})))
    source = saved({"label": worded(ACTUAL, "spam", "ham"), "probability": cells})
    assert asked(source, positive="spam") == ("score", ["probability[0]", "probability[1]"])
    assert_model(load_predictions(source, positive="spam", score="probability[1]"))


def test_a_vector_of_one_is_its_number_and_a_longer_one_cannot_be_named_whole():
    assert_model(load_predictions(saved({"label": ACTUAL, "prediction": [f"[{score}]" for score in SCORES]})))
    assert asked(EXPORTS / "vector-cells.csv", score="probability") == ("score", ["probability[0]", "probability[1]"])


def test_a_lone_score_is_questioned_only_if_it_is_worse_than_guessing():
    for name in ("P(churn=yes)", "model_0_score"):
        assert_model(load_predictions(saved({"label": worded(ACTUAL), name: SCORES})))
    assert asked(saved({"label": worded(ACTUAL), "P(churn=no)": 1 - SCORES})) == (
        "score_means",
        ["negative", "positive"],
    )


def test_nested_json_that_is_no_output_stays_text():
    loaded = load_predictions(upload('[{"label": 1, "p": 0.9, "tags": [1, [2]], "by": {"name": "Anna"}}]'))
    assert [values[0] for values in loaded.columns.values()] == ["[1, [2]]", "{'name': 'Anna'}"]


def test_classes_that_look_like_vectors_stay_text():
    loaded = load_predictions(
        upload("label;pred;note\n[0, 10];[11, 20];[1]\n[11, 20];[11, 20];[2]\n"), positive="[0, 10]"
    )
    assert (loaded.predicted.tolist(), loaded.columns["note"].tolist()) == ([False, False], ["[1]", "[2]"])


@pytest.mark.parametrize("at", [2, 90, 202])
@pytest.mark.parametrize(
    ("columns", "stray"),
    [
        ({"label": 1 * ACTUAL, "score": SCORES}, "label,score"),
        ({"label": 1 * ACTUAL, "score": SCORES}, f"{ACTUAL.sum()},{SCORES.sum()}"),
        ({"label": 1 * ACTUAL, "pred": 1 * FLAGGED}, "0.5,1"),
        ({"label": 1 * ACTUAL, "pred": 1 * FLAGGED}, "Total,71"),
        ({"label": worded(ACTUAL), "pred": worded(FLAGGED)}, "draw,yes"),
        ({"label": TRUTH, "pred": BEST}, f"{TRUTH.sum()},{BEST.sum()}"),
        ({"label": ANIMALS[TRUTH], "pred": ANIMALS[BEST]}, "label,pred"),
        ({"label": ANIMALS[TRUTH], "pred": ANIMALS[BEST]}, "200,200"),
        ({"label": ANIMALS[TRUTH], "pred": ANIMALS[BEST]}, "Overall,0.8"),
        ({"label": ANIMALS[TRUTH], "pred": ANIMALS[BEST]}, "Total,"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_stray_row_is_named_and_can_be_dropped(columns, stray, at):
    source = saved(columns, stray, at)
    with pytest.raises(ValueError, match=rf"line {at},.*\(1 of 201 rows\).*drop_missing=True"):
        load_predictions(source)
    loaded, clean = load_predictions(source, drop_missing=True), load_predictions(saved(columns))
    assert (loaded.classes, loaded.actual.tolist()) == (clean.classes, clean.actual.tolist())


def test_a_rare_class_and_one_named_as_its_column_are_classes():
    assert len(load_predictions(saved({"label": ANIMALS[TRUTH], "pred": ANIMALS[BEST]}, "eel,eel")).classes) == 4
    assert len(load_predictions(saved({"label": 1 * ACTUAL, "pred": 1 * FLAGGED}, "2,1")).classes) == 3
    assert_model(load_predictions(saved({"spam": worded(ACTUAL, "spam", "ham"), "p": SCORES}), "spam", positive="spam"))


@pytest.mark.parametrize("names", [["X", "x", "y"], ["Polish", "polish", "other"]])
def test_classes_that_differ_only_in_case_raise_a_question(names):
    source = saved({"label": np.array(names)[TRUTH], "pred": np.array(names)[BEST]})
    assert asked(source) == ("match_case", [True, False])
    assert load_predictions(source, match_case=True).predicted.tolist() == np.array(names)[BEST].tolist()
    assert len(load_predictions(source, match_case=False, positive=names[2]).classes) == 2


def test_the_positive_class_may_differ_only_in_case():
    assert_model(load_predictions(saved({"y": worded(ACTUAL, "A", "a"), "p": SCORES}), positive="A", match_case=True))


@pytest.mark.parametrize("seed", range(5))
def test_case_that_merely_varies_needs_no_answer(seed):
    styles = np.random.default_rng(seed).choice([str.upper, str.title, " {}".format], (2, 200))
    for names in (ANIMALS, np.array(["yes", "no", "no"])):
        label, pred = (
            [f(name) for f, name in zip(styles[at], names[each], strict=True)] for at, each in enumerate([TRUTH, BEST])
        )
        assert len(load_predictions(saved({"label": label, "pred": pred})).classes) == len(set(names))


@pytest.mark.parametrize("name", ["n", "Count", "frequency"])
@pytest.mark.parametrize("by", [["label", "pred"], ["label", "pred", "site"], ["label", "score"]])
def test_a_contingency_table_raises_a_question(name, by):
    frame = pd.DataFrame({"label": ACTUAL, "pred": FLAGGED, "score": SCORES.round(1), "site": TRUTH})
    table = frame.value_counts(by).reset_index(name=name)
    assert asked(saved(table)) == ("count", [name, False])
    assert len(load_predictions(saved(table), count=False)) == len(table)
    loaded = load_predictions(saved(table), count=name)
    assert (len(loaded), loaded.actual.sum()) == (200, ACTUAL.sum())
    assert {name: values.sum() for name, values in loaded.columns.items()} == (
        {"site": TRUTH.sum()} if "site" in by else {}
    )


def test_a_feature_named_count_needs_no_answer():
    for output in ({"pred": FLAGGED}, {"score": SCORES}):
        loaded = load_predictions(saved({"label": ACTUAL, "count": TRUTH} | output))
        assert len(loaded) == 200


@pytest.mark.parametrize(
    ("count", "message"),
    [("-1", "line 3"), ("2.5", "line 3"), ("", "line 3"), ("many", "line 3"), ("1e15", "limit of 10,000,000 cases")],
)
def test_bad_counts_are_refused(count, message):
    with pytest.raises(ValueError, match=message):
        load_predictions(upload(f"label,pred,n\n1,1,4\n0,1,{count}\n"), count="n")


def test_one_row_that_stands_for_many_cases_is_not_dropped():
    table = (EXPORTS / "r-table.csv").read_text()
    assert len(load_predictions(upload(f"{table}5,Total,,1000\n"), count="Freq", drop_missing=True)) == 1000
    with pytest.raises(ValueError, match="would bias the results"):
        load_predictions(upload(f"{table}5,no,,500\n"), count="Freq", drop_missing=True)


@pytest.mark.parametrize(
    "columns",
    [
        {"label": without(ACTUAL, ~FLAGGED), "score": SCORES},
        {"label": without(ACTUAL, ~FLAGGED), "pred": FLAGGED},
        {"label": without(ACTUAL, ~FLAGGED), "score": SCORES, "weight": 1},
        {"label": without(ACTUAL, ~FLAGGED & (NOISE > 0.2)), "score": SCORES},
        {"label": without(ACTUAL, ACTUAL == FLAGGED), "pred": FLAGGED},
        {"label": without(ACTUAL, ACTUAL == FLAGGED), "score": SCORES},
        {"label": without(ACTUAL, ~ACTUAL), "score": NOISE},
        {"label": ACTUAL, "score": without(SCORES, ACTUAL == FLAGGED)},
        {"label": ACTUAL, "score": without(SCORES, ACTUAL & (NOISE < 0.7))},
        {"label": without(ANIMALS[TRUTH], BEST == 1), "pred": ANIMALS[BEST]},
    ],
)
@pytest.mark.parametrize("drop_missing", [False, True])
def test_rows_unlike_the_rest_are_never_dropped(columns, drop_missing):
    with pytest.raises(ValueError, match="would bias the results") as refusal:
        load_predictions(saved(columns), drop_missing=drop_missing)
    assert "drop_missing" not in str(refusal.value)


@pytest.mark.parametrize("share", [0.02, 0.1, 0.5])
@pytest.mark.parametrize("column", ["label", "score"])
def test_random_gaps_are_dropped(share, column):
    for seed in range(1, 11):
        gaps = np.random.default_rng(seed).random(200) < share
        columns = {"label": ACTUAL, "pred": FLAGGED, "score": SCORES}
        loaded = load_predictions(saved(columns | {column: without(columns[column], gaps)}), drop_missing=True)
        assert loaded.scores.tolist() == SCORES[~gaps].tolist()


def test_the_advice_to_drop_says_how_much_would_be_lost():
    with pytest.raises(ValueError, match=r"\(2 of 202 rows\).*drop_missing=True"):
        load_predictions(saved({"label": worded(ACTUAL, "Yes", "No"), "score": SCORES}, "Yes,\n,0.3"))


@pytest.mark.parametrize("output", [{"score": SCORES}, {"pred": FLAGGED}])
def test_weights_make_up_for_rows_that_were_not_sampled(output):
    gaps = ~FLAGGED & (NOISE > 0.2)
    source = saved({"label": without(ACTUAL, gaps), "weight": np.where(FLAGGED, 1, 5)} | output)
    loaded = load_predictions(source, drop_missing=True)
    assert loaded.actual.tolist() == ACTUAL[~gaps].tolist() and set(loaded.columns["weight"]) == {1, 5}


@pytest.mark.parametrize("code", [-999, -1, 9999, -99.9])
def test_a_code_among_probabilities_is_named_by_its_line(code):
    source = saved({"label": 1 * ACTUAL, "score": SCORES}, f"1,{code}", 7)
    with pytest.raises(ValueError, match=f"line 7, holds '{code}'"):
        load_predictions(source)
    assert_model(load_predictions(source, drop_missing=True))


@pytest.mark.parametrize(
    "scores", [np.log(SCORES / (1 - SCORES)), SCORES * 1.1 - 0.05, (SCORES * 3).round(), SCORES * 100]
)
def test_logits_and_margins_load_as_they_are(scores):
    assert load_predictions(saved({"label": ACTUAL, "score": scores})).scores.tolist() == scores.tolist()


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("shape", ["records", "lines", "columns", "split", "table", "parquet"])
@pytest.mark.parametrize("cell", [lambda p: p, lambda p: [1 - p, p], lambda p: {"yes": p, "no": 1 - p}])
def test_json_and_parquet(shape, pack, cell):
    frame = pd.DataFrame({"label": worded(ACTUAL), "probs": map(cell, SCORES), "zip": "007"})
    if shape == "parquet":
        pytest.importorskip("pyarrow")
        content = frame.to_parquet()
    else:
        content = frame.to_json(orient=shape.replace("lines", "records"), lines=shape == "lines").encode()
    loaded = load_predictions(upload(pack(content)))
    assert_model(loaded)
    assert loaded.columns["zip"][0] == "007"
    with pytest.raises(ValueError, match=r"not a (table|whole record) in JSON|damaged"):
        load_predictions(upload(content[:-9]))


def test_lists_of_three_probabilities_give_predicted_classes():
    content = pd.DataFrame({"label": TRUTH, "scores": list(PROBABILITIES)}).to_json(orient="records")
    assert load_predictions(upload(content)).predicted.tolist() == [*map(str, BEST)]


def test_a_gap_in_json_lines_is_named_by_its_line():
    with pytest.raises(ValueError, match="'score', line 3, has no value"):
        load_predictions(upload('{"label": 1, "score": 0.9}\n\n{"label": 0}\n{"label": 0, "score": 0.1}\n'))


def test_a_line_that_is_no_record_is_named():
    records = '{"label": 1, "score": 0.9}\r' * 3
    assert len(load_predictions(upload(records))) == 3
    for text, line in [(f"# run 4\n{records}", 1), (f'{records}{{"label": 0,', 4)]:
        with pytest.raises(ValueError, match=f"line {line}, is not a whole record"):
            load_predictions(upload(text))


def test_parquet_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(ValueError, match=r"beyond-accuracy\[parquet\]"):
        load_predictions(upload(b"PAR1\x15\x04PAR1"))


def test_a_hidden_sheet_is_read_only_by_name():
    def book(**states):
        workbook = openpyxl.Workbook()
        for title, state in states.items():
            sheet = workbook.create_sheet(title)
            sheet.sheet_state = state
            for row in [["label", "score", "sheet"], [1, 0.9, title]]:
                sheet.append(row)
        workbook.save(content := io.BytesIO())
        return upload(content.getvalue())

    both = book(old="hidden", new="visible")
    assert read_table(both).sheets == ("Sheet", "old", "new")
    assert [load_predictions(both, sheet=sheet).columns["sheet"][0] for sheet in (None, "old")] == ["new", "old"]
    assert asked(book(old="veryHidden")) == ("sheet", ["old"])


@pytest.mark.parametrize("name", ["猫", "€ ½ ™", "\x1b[0m", "Größe"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_short_files_are_not_garbled(name, encoding):
    loaded = load_predictions(upload(f"label,score,note\n1,.9,{name}\n".encode(encoding)))
    assert loaded.columns["note"].tolist() == [name]


def test_lines_that_quotes_join_are_noted():
    assert noted(load_predictions(upload('note,label,p\n"a,0,.1\nb",1,.9\nc,0,.2\n')), "3 lines into 2 rows.*line 2")


@pytest.mark.parametrize("file", sorted(EXPORTS.iterdir()), ids=lambda file: file.name)
def test_in_the_form_no_message_names_an_argument(file):
    with in_form():
        try:
            said = " ".join(load_predictions(file).notes)
        except NeedsChoice as question:
            said = question.cause
    assert not re.search(r"\b[a-z_]+=", said)


@pytest.mark.parametrize("scale", [100, -8])
def test_a_code_is_named_among_percentages_and_logits_too(scale):
    frame = pd.DataFrame({"label": [0, 1] * 15, "score": np.linspace(0.01, 0.99, 30) * scale})
    assert len(load_predictions(frame.assign(score=np.linspace(300, 999, 30)))) == 30
    frame.loc[7, "score"] = -999
    with pytest.raises(ValueError, match="position 7, holds '-999'"):
        load_predictions(frame)


def test_a_feature_called_score_is_queried_when_unnamed_probabilities_rank_better():
    label, probabilities = np.arange(40) % 2, (np.arange(40) % 2 + np.linspace(0, 1.5, 40)) / 2.5
    frame = pd.DataFrame({"label": label, "fico_score": 300 + np.arange(40) * 7, "output": probabilities})
    with pytest.raises(NeedsChoice, match="'output' could hold the scores") as asked:
        load_predictions(frame)
    assert asked.value.offers["score"] == ["output", "fico_score"]
    assert load_predictions(frame, score="output").scores.tolist() == probabilities.tolist()
    assert load_predictions(frame.assign(output=0.5)).scores[0] == 300


def test_a_matrix_is_known_by_its_shape_whatever_its_counts_are_called():
    frame = pd.DataFrame({"actual": [1, 1, 0, 0], "predicted": [1, 0, 1, 0], "patients": [50, 30, 20, 900]})
    with pytest.raises(NeedsChoice, match="Does 'patients' count the cases"):
        load_predictions(frame)
    assert len(load_predictions(frame, count="patients")) == 1000
    assert len(load_predictions(frame.assign(patients=[1, 2, 3, 4]))) == 4
