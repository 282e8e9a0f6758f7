"""The loader's general rules: it asks when it is unsure, and every answer that it offers works.

The files in files/audit are simulated.
"""

import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from beyond_accuracy.auditing.needs_choice import NeedsChoice
from beyond_accuracy.auditing.second_model import second_model
from helpers import MulticlassMatrix, ThresholdSweep, audit, estimate, load_predictions

FILES = Path(__file__).parent / "files" / "audit"
RANDOM = np.random.default_rng(0)
ACTUAL = RANDOM.random(300) < 0.3
LOGIT = 2 * ACTUAL - 1.3 + RANDOM.normal(size=300)
SCORES = 1 / (1 + np.exp(-LOGIT))
FLAGGED, CONFIDENCE, NOISE = SCORES >= 0.5, np.maximum(SCORES, 1 - SCORES), RANDOM.random(300)
TRUTH = RANDOM.integers(5, size=300)
BEST = np.where(NOISE < 0.8, TRUTH, RANDOM.integers(5, size=300))
ANIMALS = np.array(["ant", "bee", "cat", "dog", "eel"])


def offers(load, *arguments, **options):
    with pytest.raises(NeedsChoice) as question:
        load(*arguments, **options)
    return question.value.offers


def measure(data, metric):
    return estimate(data, metric, resamples=100).estimate


@pytest.mark.parametrize(
    ("file", "answer", "metric", "value"),
    [
        ("conf100.csv", {}, "roc_auc", 0.880),
        ("tidy_first_level.csv", {"score_means": "negative"}, "roc_auc", 0.880),
        ("iforest.csv", {"predicted_means": {"1": "0", "-1": "1"}}, "roc_auc", 0.892),
        ("two_logits.csv", {"score_means": "logits"}, "roc_auc", 0.880),
        ("one_based.csv", {"predicted_means": {"0": "1", "1": "2", "2": "3"}}, "accuracy", 0.927),
        ("lama_int.csv", {"predicted_means": {"0": "2", "1": "0", "2": "1"}}, "accuracy", 0.927),
        ("llm_score_correct.csv", {"predicted": "output"}, "accuracy", 0.840),
        ("score_feature_beside_confidence.csv", {"score": "confidence"}, "roc_auc", 0.924),
        ("train_and_test.csv", {"rows": {"split": "test"}}, "roc_auc", 0.880),
        ("train_sheet.xlsx", {"sheet": "Test"}, "roc_auc", 0.756),
        ("empty_template.xlsx", {}, "roc_auc", 0.756),
        ("llm_invalid.csv", {}, "accuracy", 0.790),
        ("llm_made_up_classes.csv", {}, "macro_f1", 0.870),
        ("llm_blank.csv", {}, "accuracy", 0.545),
        ("raters_NA.csv", {"drop_missing": True}, "kappa", 0.612),
        ("label_id_vs_names.csv", {"label": "animal"}, "accuracy", 0.883),
        ("lmeval_gen.jsonl", {"predicted": "filtered_resps"}, "accuracy", 0.840),
    ],
)
def test_each_file_gives_its_right_value_directly_or_with_the_first_answer_offered(file, answer, metric, value):
    if answer:
        name, values = next(iter(offers(load_predictions, FILES / file).items()))
        assert {name: values[0]} == answer
    assert measure(load_predictions(FILES / file, **answer), metric) == pytest.approx(value, abs=5e-4)


@pytest.mark.parametrize("named", [{"predicted": "pred_a"}, {"score": "score_a"}])
def test_each_of_two_confidences_goes_with_its_own_predicted_class(named):
    first = load_predictions(FILES / "two_confidences.csv", positive="toxic", **named)
    second = second_model(first, "score_b")
    assert [measure(each, "roc_auc") for each in (first, second)] == pytest.approx([0.829, 0.913], abs=5e-4)
    assert (first.model, second.model) == ("score_a", "score_b")


WRITTEN = {
    "negative": [{"s": 1 - SCORES}, {"s": -LOGIT}, {"s": 100 - 100 * SCORES}],
    "confidence": [
        {"s": each, "s_pred": FLAGGED} for each in (CONFIDENCE, 100 * CONFIDENCE, np.log(CONFIDENCE), abs(LOGIT))
    ],
    "logits": [{"s": LOGIT / 2 + 5 * NOISE, "other": 5 * NOISE - LOGIT / 2}],
}


@pytest.mark.parametrize("as_second", [False, True])
@pytest.mark.parametrize(("means", "columns"), [(means, each) for means in WRITTEN for each in WRITTEN[means]])
def test_a_named_or_second_score_is_read_rightly_or_asked_about(means, columns, as_second):
    names = {"s": "score_b", "s_pred": "pred_b", "other": "score_a"}
    frame = pd.DataFrame({"label": ACTUAL} | {names[name]: values for name, values in columns.items()})
    if as_second:
        first = load_predictions(frame.assign(p=SCORES), score="p", predicted=False)
        option, load = "against_means", lambda means=None: second_model(first, "score_b", means)
    else:
        option, load = "score_means", lambda means=None: load_predictions(frame, score="score_b", score_means=means)
    try:
        unasked = load()
    except NeedsChoice as question:
        assert question.offers[option][0] == means
    else:
        np.testing.assert_array_equal(unasked.scores, load(means).scores)
    np.testing.assert_array_equal(load(means).scores.argsort(), SCORES.argsort())
    np.testing.assert_array_equal(load("positive").scores, columns["s"])


def test_a_score_that_means_was_right_gives_the_predicted_classes():
    frame = pd.DataFrame({"target": ACTUAL, "score": 1 * (ACTUAL == FLAGGED), "old_correct": 1 * (ACTUAL == FLAGGED)})
    assert offers(load_predictions, frame)["score_means"][0] == "correct"
    loaded = load_predictions(frame, score_means="correct")
    assert loaded.scores is None and loaded.predicted.tolist() == FLAGGED.tolist()
    assert offers(second_model, loaded, "old_correct")["against_means"][0] == "correct"
    assert second_model(loaded, "old_correct", "correct").predicted.tolist() == FLAGGED.tolist()


def test_a_meaning_that_the_column_cannot_have_is_refused():
    for means in "logits", "correct", "may be inverted":
        frame = pd.DataFrame({"label": ACTUAL, "score": SCORES})
        assert offers(load_predictions, frame, score_means=means) == {"score_means": ["positive"]}


def test_similarities_and_weak_models_need_no_answer():
    assert (
        load_predictions(pd.DataFrame({"label": ACTUAL, "score": 0.6 + SCORES / 3, "member": NOISE < 0.9})).notes[2:]
        == ()
    )
    asked = 0
    for seed in range(60):
        random = np.random.default_rng(seed)
        try:
            load_predictions(pd.DataFrame({"label": ACTUAL, "score": random.random(300), "ratio": random.random(300)}))
        except NeedsChoice:
            asked += 1
    assert asked <= 6


@pytest.mark.parametrize("code", [[1, 2, 3, 4, 0], [0, 1, 2, 4, 3], [1, 2, 3, 4, 5], list("vwxyz")])
def test_class_codes_that_do_not_line_up_are_asked_about_for_either_model(code):
    frame = pd.DataFrame({"label": TRUTH, "pred": np.array(code)[BEST]})
    means = offers(load_predictions, frame)["predicted_means"][0]
    assert load_predictions(frame, predicted_means=means).predicted.tolist() == [*map(str, BEST)]
    first = load_predictions(frame.assign(ours=BEST), predicted="ours")
    assert offers(audit, first, against="pred")["against_means"][0] == means
    assert second_model(first, "pred", means).predicted.tolist() == [*map(str, BEST)]


def test_a_model_that_flags_much_is_not_taken_for_one_in_another_code():
    rare = ACTUAL & (NOISE < 0.3)
    loaded = load_predictions(pd.DataFrame({"label": rare, "pred": SCORES > 0.15}))
    assert measure(loaded, "accuracy") < 0.5


@pytest.mark.parametrize("drop_missing", [False, True])
@pytest.mark.parametrize("answer", ["", "NA", "I cannot tell", "0.5", "fox"])
@pytest.mark.parametrize(("actual", "said"), [(ANIMALS[TRUTH], ANIMALS[BEST]), (1 * ACTUAL, 1 * FLAGGED)])
def test_an_answer_that_is_no_class_is_wrong_and_is_never_dropped(actual, said, answer, drop_missing):
    invalid = np.arange(300) % 4 == 0
    frame = pd.DataFrame({"label": actual, "output": np.where(invalid, answer, said.astype(str))})
    loaded = load_predictions(frame, predicted="output", drop_missing=drop_missing)
    assert (set(loaded.classes), loaded.invalid.tolist()) == (set(map(str, actual)), invalid.tolist())
    assert measure(loaded, "accuracy") == pytest.approx(np.mean((actual == said) & ~invalid))
    assert "counted as wrong: 75." in repr(loaded)


def test_unanswered_rows_are_not_dropped_for_their_missing_scores():
    frame = pd.DataFrame({"label": ACTUAL, "pred": FLAGGED, "score": SCORES}).astype({"pred": object})
    frame.loc[::10, ["pred", "score"]] = None
    assert offers(load_predictions, frame, drop_missing=True) == {"score": [False]}


def test_more_made_up_answers_than_the_limit_on_classes_are_still_wrong_answers():
    rows = np.arange(6000)
    frame = pd.DataFrame({"label": ANIMALS[rows % 5], "pred": np.where(rows % 3, ANIMALS[rows % 5], rows.astype(str))})
    loaded = load_predictions(frame)
    assert MulticlassMatrix.from_labels(loaded.actual, loaded.predicted).macro_f1 == pytest.approx(0.8)


@pytest.mark.parametrize("gap", ["NA", ".", ".a", ".z", "N/A"])
def test_the_missing_values_of_r_and_stata_are_missing(gap):
    frame = pd.DataFrame({"label": ANIMALS[TRUTH], "pred": ANIMALS[BEST], "age": (100 * NOISE).round().astype(str)})
    frame.loc[::10, ["label", "pred"]] = frame.loc[1, "age"] = gap
    assert offers(load_predictions, frame) == {"drop_missing": [True]}
    loaded = load_predictions(frame, drop_missing=True)
    assert (len(loaded), loaded.classes) == (270, tuple(ANIMALS)) and np.isnan(loaded.columns["age"][0])
    assert loaded.places[:10].tolist() == [1, 2, 3, 4, 5, 6, 7, 8, 9, 11]


@pytest.mark.parametrize(
    ("name", "parts"),
    [("is_train", [1, 0]), ("Set", ["Training", "Validation"]), ("x", ["train", "holdout"]), ("model", ["a", "b"])],
)
def test_a_column_that_divides_the_rows_is_asked_about(name, parts):
    frame = pd.DataFrame({"label": ACTUAL, "score": SCORES, name: parts * 150})
    assert offers(load_predictions, frame) == {"rows": [*({name: part} for part in sorted(map(str, parts))), "all"]}
    assert load_predictions(frame, rows={name: parts[1]}).scores.tolist() == SCORES[1::2].tolist()
    assert len(load_predictions(frame, rows="all")) == 300


def test_such_a_column_is_asked_about_even_if_its_first_rows_all_differ():
    runs = np.repeat([0.0, 1.0], 99_900)
    runs[:40] = np.arange(40) + 2.5
    frame = pd.DataFrame({"label": np.tile(ACTUAL, 666), "score": np.tile(SCORES, 666), "run": runs})
    with pytest.raises(NeedsChoice, match="'run' divides the rows"):
        load_predictions(frame)


@pytest.mark.parametrize("shuffled", [False, True])
def test_copies_of_the_same_cases_are_asked_about_whatever_the_column_is_called(shuffled):
    copies = [pd.DataFrame({"at": range(300), "label": ACTUAL, "score": SCORES**k, "k": k}) for k in (1, 3)]
    frame = pd.concat(copies).sample(frac=1, random_state=0) if shuffled else pd.concat(copies).drop(columns="at")
    assert offers(load_predictions, frame) == {"rows": [{"k": "1"}, {"k": "3"}, "all"]}


def test_a_confidence_in_a_column_with_an_unusual_name_and_code_is_asked_about():
    frame = pd.DataFrame({"label": ACTUAL, "guess": np.where(FLAGGED, "LABEL_1", "LABEL_0"), "score": CONFIDENCE})
    assert offers(load_predictions, frame)["predicted"] == ["guess", False]


def test_a_second_confidence_finds_its_classes_by_the_rest_of_its_name():
    frame = pd.DataFrame({"label": ACTUAL, "p": SCORES, "bert_answer": FLAGGED, "bert_conf": CONFIDENCE})
    for means in None, "confidence":
        np.testing.assert_allclose(second_model(load_predictions(frame), "bert_conf", means).scores, SCORES)
    with pytest.raises(ValueError, match="Name its two columns alike"):
        second_model(load_predictions(frame.rename(columns={"bert_answer": "said"})), "bert_conf", "confidence")


def test_a_second_choice_of_rows_keeps_the_first():
    frame = pd.DataFrame(
        {"label": ACTUAL, "score": SCORES, "split": ["train", "test"] * 150, "model": list("abc") * 100}
    )
    answers = offers(load_predictions, frame, rows={"split": "test"})["rows"]
    assert [len(load_predictions(frame, rows=rows)) for rows in answers] == [50, 50, 50, 150]
    for rows, message in [
        ({"split": "tset"}, "No row has 'tset'"),
        ({"splt": "test"}, "a column and"),
        ("test", "a column"),
    ]:
        with pytest.raises(ValueError, match=message):
            load_predictions(frame, rows=rows)


def test_folds_and_groups_need_no_answer():
    frame = pd.DataFrame({"label": ACTUAL, "score": SCORES, "fold": TRUTH, "travels_by": ["train", "bus"] * 150})
    assert len(load_predictions(frame)) == 300


def test_the_line_that_flattens_a_nested_log_works():
    table = pd.DataFrame({"target": ANIMALS[TRUTH], "resps": [[name, "ant"] for name in ANIMALS[BEST]]})
    for options in {}, {"predicted": "resps"}:
        with pytest.raises(ValueError, match="is nested") as refusal:
            load_predictions(table[["target", "resps"]], **options)
        exec(str(refusal.value).split("as in ")[1].split(", or")[0], {"table": table})
        assert load_predictions(table).predicted.tolist() == ANIMALS[BEST].tolist()


@pytest.mark.parametrize("column", ["label", "pred"])
def test_memory_follows_the_size_of_the_file(column, tmp_path):
    frame = pd.DataFrame({"label": np.resize(ANIMALS[TRUTH], 100_000), "pred": np.resize(ANIMALS[BEST], 100_000)})
    frame.loc[: 0 if column == "pred" else 9, column] = "x" * 2000
    frame.to_csv(path := tmp_path / "long.csv", index=False)
    tracemalloc.start()
    audit(load_predictions(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50 * path.stat().st_size


def test_a_stray_cell_is_refused_before_the_sheet_is_read(monkeypatch):
    monkeypatch.delattr(pd, "ExcelFile")
    with pytest.raises(ValueError, match="reaches to Z1048576"):
        load_predictions(FILES / "stray_cell.xlsx")


COLUMNS = {
    "label": [1 * ACTUAL, np.where(ACTUAL, "spam", "ham"), TRUTH + 1, ANIMALS[TRUTH], 1 * FLAGGED],
    "pred": [1 * FLAGGED, 1 - 2 * FLAGGED, np.where(FLAGGED, "spam", "ham"), BEST, ANIMALS[BEST], NOISE.astype(str)],
    "score": [SCORES, 1 - SCORES, 100 * CONFIDENCE, LOGIT, -LOGIT, 1 * (ACTUAL == FLAGGED), 600 + 99 * NOISE],
    "split": [np.where(NOISE < 0.5, "train", "test"), np.where(ACTUAL, "train", "test")],
    "n": [TRUTH, NOISE],
    "weight": [1 + TRUTH, TRUTH, -NOISE],
    "id": [np.arange(300), np.arange(300) // 3],
}
NAMES = {"label": ["label", "target", "Churn"], "pred": ["pred", "pred_b", "output"], "n": ["n"], "id": ["id"]}
NAMES |= {"score": ["score", "score_b", "logit_0", "logit_1", "risk"], "split": ["split", "model"], "weight": ["wt"]}


@st.composite
def files(draw):
    columns = {}
    for kind in ["label", *draw(st.lists(st.sampled_from([*COLUMNS, "score", "pred"]), min_size=1, max_size=4))]:
        cells = pd.Series(draw(st.sampled_from(COLUMNS[kind])), dtype=object)
        fault, every = draw(st.sampled_from([None, None, None, "", "NA", "oops"])), draw(st.sampled_from([3, 300]))
        columns[draw(st.sampled_from(NAMES[kind]))] = (
            cells if fault is None else cells.mask(cells.index % every == 1, fault)
        )
    content = pd.DataFrame(columns).head(draw(st.sampled_from([8, 60, 300]))).to_csv(index=False).encode()
    return {"name": "mine.csv", "content": content}


@settings(max_examples=200)
@given(files(), st.randoms(use_true_random=False))
def test_an_offered_answer_never_leads_to_a_dead_end(file, random):
    def follow(step):
        """Any other error after an answer fails the test, and so do questions with no end."""
        answers = {}
        for _ in range(20):
            try:
                return step(**answers)
            except NeedsChoice as question:
                # Answers that are already given stay, so that the questions cannot go round in a circle.
                names = [name for name in question.offers if name not in answers or name == "rows"]
                name = random.choice(names)
                assert f"{name}=" in str(question)
                answers[name] = random.choice(question.offers[name])
            except ValueError as refusal:
                assert not answers and "Pass " not in str(refusal), (answers, refusal)
                return None
        pytest.fail(f"The questions do not end: {answers}")

    if (data := follow(lambda **answers: load_predictions(file, **answers))) is not None:
        if data.scores is not None and 0 < data.actual.sum() < len(data):
            assert 0 <= ThresholdSweep(data.actual, data.scores).roc_auc <= 1
        for column in data.columns:
            follow(lambda against_means=None, column=column: second_model(data, column, against_means))
