"""What the lessons and their exercises say, where it rests on more than the numbers that they print."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.calibration import CalibratedClassifierCV
from sklearn.datasets import make_classification
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LogisticRegression

from beyond_accuracy.lessons import lessons
from helpers import ThresholdSweep, compare, load_dataset
from support import cm, near, read

counts = st.integers(1, 500)


def sweep_of(data):
    return ThresholdSweep(data.actual, data.scores)


def printed_by(lesson):
    outputs = [output for cell in read(lessons()[lesson]).cells for output in cell.get("outputs", [])]
    return "\n".join(output.get("text") or output.data.get("text/plain", "") for output in outputs)


@given(counts, counts, counts, counts, st.sampled_from([0.5, 1, 2, 10]))
def test_lesson_4_f_beta_gives_recall_a_weight_of_beta_squared(tp, fp, fn, tn, beta):
    matrix = cm(tp, fp, fn, tn)
    assert matrix.fbeta(beta) == near(stats.hmean([matrix.precision, matrix.recall], weights=[1, beta**2]))


def test_lesson_4_beta_is_not_a_ratio_of_costs():
    before, more_fn, more_fp = (
        each.fbeta(2) for each in (cm(15, 15, 15, 955), cm(14, 15, 16, 955), cm(15, 16, 15, 954))
    )
    assert round((before - more_fn) / (before - more_fp)) == 9


def test_lesson_4_mcc_and_f1_fall_as_the_positives_get_rarer():
    matrices = [cm(9, negatives // 10, 1, 9 * negatives // 10) for negatives in (10, 100, 1000, 10_000)]
    assert (np.diff([[each.mcc, each.f1] for each in matrices], axis=0) < 0).all()


@given(counts, counts, counts, counts)
def test_lesson_4_mcc_reaches_both_ends_however_rare_a_class_is(tp, fp, fn, tn):
    assert [cm(tp, 0, 0, tn).mcc, cm(1, 0, 0, 999).mcc, cm(0, fp, fn, 0).mcc] == near([1, 1, -1])


def test_lesson_5s_thresholds_give_their_rows_when_typed_back():
    names = {"rain": "rain", "plain": "cards_plain", "weighted": "cards_weighted"}
    rows = re.findall(r"^(\w+), at (\S+) +(\d+) +(\d+)", printed_by(5), re.MULTILINE)
    assert [name for name, *_ in rows] == list(names)
    for name, threshold, tp, fp in rows:
        matrix = sweep_of(load_dataset(names[name])).at(float(threshold))
        assert (matrix.tp, matrix.fp) == (int(tp), int(fp))


def test_lesson_6s_thresholds_give_their_costs_when_typed_back():
    validation, test = map(sweep_of, load_dataset("credit").split())
    rows = re.findall(r"the cost is (\d+) at (\S+)", printed_by(6))
    rows += [row[::-1] for row in re.findall(r"flag from (\S+) up, total cost (\d+)", printed_by(6))]
    assert len(rows) == 5
    assert [validation.at(float(cut)).cost(fp=1, fn=5) for _, cut in rows] == [int(cost) for cost, _ in rows]
    assert [test.at(float(cut)).cost(fp=1, fn=5) for _, cut in rows[:3]] == [281, 290, 450]


def test_lesson_10s_threshold_gives_its_flags_when_typed_back():
    flags, threshold = re.search(r"to flag ([\d,]+), use a threshold of (\S+)", printed_by(10)).groups()
    early, late = (sweep_of(half).at(float(threshold)) for half in load_dataset("cards_plain").split())
    assert f"{early.flagged:,}" == flags and re.search(rf"lowered +{late.flagged:,} +{late.tp} ", printed_by(10))


def test_lesson_8s_seller_withholds_the_prevalence_which_would_settle_the_question():
    def at_the_shop(matrix):
        return matrix.recall / (matrix.recall + 999 * matrix.false_positive_rate)

    half_fraud, also_half_fraud, rarer = cm(19, 1, 81, 99), cm(95, 5, 5, 95), cm(95, 5, 5, 99_895)
    assert half_fraud.precision == also_half_fraud.precision == rarer.precision == 19 / 20
    assert [round(at_the_shop(each), 4) for each in (half_fraud, also_half_fraud, rarer)] == [0.0187, 0.0187, 0.95]
    (question,) = (cell.source for cell in read(lessons()[8]).cells if "At your shop" in cell.source)
    assert "half" not in question and "tells you nothing else" in question


def test_lesson_11s_young_borrowers_have_about_twice_the_false_positive_rate_where_the_rest_match():
    loans = load_dataset("credit")
    young = loans.columns["age"] <= 25
    sweeps = [ThresholdSweep(loans.actual[rows], loans.scores[rows]) for rows in (young, ~young)]
    pairs = [[sweep.at(threshold) for sweep in sweeps] for threshold in np.arange(101) / 100]
    matched = [(a, b) for a, b in pairs if abs(a.recall - b.recall) < 0.03 and abs(a.precision - b.precision) < 0.03]
    ratios = [a.false_positive_rate / b.false_positive_rate for a, b in matched]
    assert len(ratios) >= 3 and min(ratios) > 1 and round(np.median(ratios), 1) == 2


def test_lesson_5_the_default_threshold_has_the_fewest_errors_if_the_scores_are_calibrated():
    random = np.random.default_rng(0)
    scores = random.beta(1, 3, 10**6)
    assert ThresholdSweep(random.random(10**6) < scores, scores).best("accuracy") == pytest.approx(0.5, abs=0.02)


def test_lesson_5s_and_13s_answers_to_their_questions_about_an_explorer():
    forecast = sweep_of(load_dataset("rain")).at(0.22)
    assert forecast.fn <= 30 and round(forecast.flagged, -1) == 500
    loans = sweep_of(load_dataset("credit")).at(0.22)
    assert round(loans.flagged, -1) == 500 and round(loans.recall, 1) == 0.8


def test_lesson_6_a_threshold_that_only_just_meets_a_minimum_recall_misses_it_about_half_of_the_time():
    thyroid, random = load_dataset("thyroid"), np.random.default_rng(0)
    splits = [random.permutation(thyroid.scores[thyroid.actual]) for _ in range(500)]
    missed = [np.mean(ill[76:] >= np.sort(ill[:76])[7]) < 0.9 for ill in splits]
    assert 0.4 < np.mean(missed) < 0.6


def test_lesson_10s_forecast_has_a_significantly_better_brier_score_than_its_baseline():
    rain = load_dataset("rain")
    lead = (rain.actual.mean() - rain.actual) ** 2 - (rain.scores - rain.actual) ** 2
    assert stats.ttest_1samp(lead, 0).confidence_interval().low > 0.03


def test_lesson_10s_recalibration_keeps_the_trained_models_ranking():
    features, labels = make_classification(400, random_state=0)
    model = LogisticRegression().fit(features[:200], labels[:200])
    recalibrated = CalibratedClassifierCV(FrozenEstimator(model)).fit(features[200:], labels[200:])
    before, after = (each.predict_proba(features)[:, 1] for each in (model, recalibrated))
    assert stats.spearmanr(before, after).statistic == near(1) and not np.allclose(before, after)


def test_lesson_6s_search_is_not_significantly_better_than_the_formula():
    _, test = load_dataset("credit").split()
    difference = compare(test, test, "cost", thresholds=(0.11446, 1 / 6), fp=1, fn=5)
    assert difference.estimate == -9 and difference.low < 0 < difference.high
