"""The audit's advice can succeed, and it decides on minimums, similarities and invalid predictions."""

import re
from dataclasses import replace

import numpy as np
import pytest

from audit_support import COSTS, LANGUAGES, LOANS, ROWS, finding, hard, simulated, tables
from helpers import ThresholdSweep, audit, confidence_interval, load_dataset
from helpers.multiclass import NO_CLASS
from helpers.predictions import Predictions
from support import words


@pytest.mark.parametrize("minimum", [0.9, 0.97])
def test_the_loans_model_meets_a_high_recall_minimum(minimum):
    assert audit(LOANS, min_recall=minimum).findings[0].startswith("Use the model")


@pytest.mark.parametrize("minimum", [{"min_recall": 0.9}, {"min_precision": 0.7}])
def test_an_adequate_model_is_usually_recommended_and_never_ruled_out(minimum):
    decisions = [audit(simulated(2, seed, 1000), **minimum).findings[0] for seed in range(40)]
    assert sum(each.startswith("Use") for each in decisions) >= 33
    assert not any(re.search("^Do not use|higher minimum", each) for each in decisions)


def test_an_inadequate_model_is_seldom_recommended():
    # At a recall of 0.9, its true precision is 0.52.
    minimums = {"min_recall": 0.9, "min_precision": 0.6}
    decisions = [audit(simulated(1.85, seed, 1000), **minimums).findings[0] for seed in range(40)]
    assert sum(each.startswith("Use") for each in decisions) <= 2
    assert sum(each.startswith("Do not use") for each in decisions) >= 30
    assert not any("Ask for" in each for each in decisions)


def test_a_margin_that_is_out_of_reach_is_made_as_wide_as_it_can_be():
    validation, _ = LOANS.split()
    sweep = ThresholdSweep(validation.actual, validation.scores)
    lows = {cut: confidence_interval(sweep.at(cut), "precision").low for cut in sweep.thresholds[1:]}
    chosen = float(finding(audit(LOANS, min_precision=0.6), r"choice was a threshold of (\S+)\. ")[1])
    assert max(lows.values()) < 0.6 and sweep.at(chosen) == sweep.at(max(lows, key=lows.get))


def test_the_test_rows_play_no_part_in_the_choice():
    other = replace(LOANS, scores=np.where(LOANS.is_test, LOANS.scores / 2, LOANS.scores))
    chosen = [finding(audit(data, min_recall=0.9), r"choice was a threshold of (\S+)\. ")[1] for data in (LOANS, other)]
    assert float(chosen[0]) == pytest.approx(float(chosen[1]), abs=1e-4)


def test_a_model_is_not_ruled_out_for_a_threshold_that_the_audit_picked():
    drifting = simulated(np.linspace(4, 2, ROWS), tick=np.arange(ROWS))
    for data, options in (drifting, {"time": "tick"}), (simulated(1, rows=70), {}):
        decision = audit(data, min_recall=0.9, **options).findings[0]
        assert re.match(r"The model is not shown .* is below the minimum of 0\.9\. Another threshold would", decision)
        assert audit(data, min_recall=0.9, threshold=0.7, **options).findings[0].startswith("Do not use")


def test_costs_are_offered_only_if_they_would_give_a_threshold():
    logits = simulated(language=LANGUAGES)
    logits = replace(logits, scores=10 * logits.scores)
    assert "or give the costs" in repr(audit(logits, by="language"))
    assert tables(audit(logits, by="language", **COSTS), "Group by group")
    assert "or give the costs" not in repr(audit(logits[:40], by="language"))


def similarities(seed=0, rows=1200):
    data = simulated(2, seed, rows, language=LANGUAGES[:rows])
    return replace(data, scores=0.8 + 0.035 * np.log(data.scores / (1 - data.scores)))


@pytest.mark.parametrize("goal", [COSTS, {"min_recall": 0.8}])
def test_similarities_get_a_threshold_and_every_rate_by_group(goal):
    report = audit(similarities(), by="language", **goal)
    assert similarities().scores.min() > 0.5 and report.findings[0].startswith("Use the model at a threshold of 0.7")
    assert {"recall", "false positive rate"} < set(tables(report, "Group by group")[0])
    assert "were labelled" not in words(report)


def test_similarities_with_no_goal_are_said_to_need_another_threshold():
    report = audit(similarities())
    assert finding(report, "0.5 is not a useful threshold .* threshold=") and "were labelled" not in words(report)
    assert finding(audit(similarities(), threshold=0.77), "it flags")


@pytest.mark.parametrize("name", ["credit", "spam", "rain", "cards_plain", "cards_weighted"])
@pytest.mark.parametrize("cut", [0.3, 0.5, 0.7])
def test_flagged_cases_alone_never_give_a_plain_yes(name, cut):
    data = load_dataset(name)
    report = audit(data[data.scores >= cut], min_recall=0.8)
    assert re.search("only flagged cases were labelled|lowest scores seem to be missing", report.findings[0])
    assert finding(report, "the best choice was a threshold")


def test_rows_that_one_model_selected_cast_doubt_on_the_other_too():
    first = simulated(2)
    second = replace(first, scores=np.random.default_rng(1).normal(3 * first.actual))
    rows = first.scores >= 0.5
    decisions = audit(first[rows], against=second[rows], min_recall=0.8).findings[1:3]
    assert ["only flagged cases were labelled" in each for each in decisions] == [True, True]


def test_false_says_that_there_are_no_weights_and_no_clusters():
    data = simulated(weight=np.arange(ROWS) % 2 + 1, customer=np.arange(ROWS) // 9)
    report = audit(data, weight=False, cluster=False, **COSTS)
    assert repr(report) == repr(audit(simulated(), **COSTS))


def test_invalid_predictions_of_two_classes_are_counted_for_each_model_and_shown():
    data, invalid = hard(simulated(rows=200)), np.arange(200) < 4
    spoilt = replace(data, model="llm", invalid=invalid, predicted=np.where(invalid, ~data.actual, data.predicted))
    report = audit(replace(data, model="rule"), against=spoilt)
    assert finding(report, "^'llm': Of the 200 predictions, 4 are blank or invalid: a proportion of 0.020")
    assert sorted(row["row"] for row in tables(report, "Error analysis") if row["predicted"] == NO_CLASS) == [*"1234"]


def test_no_class_is_a_wrong_answer_and_has_no_row_of_its_own():
    actual, invalid = np.array([*"abc"] * 40), np.arange(120) < 12
    predicted = np.where(invalid, NO_CLASS, actual)
    report = audit(Predictions(name="", classes=(*"abc",), actual=actual, predicted=predicted, invalid=invalid))
    assert finding(report, "12 are blank or invalid: a proportion of 0.100") and finding(report, "accuracy, 0.900")
    assert [row[""] for row in tables(report, "Errors") if "" in row] == [*"abc"]
    assert {row["predicted"] for row in tables(report, "Error analysis")} == {NO_CLASS}
