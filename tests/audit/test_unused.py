"""Questions and findings about columns that the audit was not told to use."""

import re
from dataclasses import replace

import numpy as np
import pytest

from beyond_accuracy import audit
from beyond_accuracy.auditing.needs_choice import NeedsChoice
from beyond_accuracy.auditing.unused_columns import ask_about_unused, clues
from helpers import load_dataset
from helpers.datasets import CATALOGUE
from helpers.predictions import Predictions

ROWS = np.arange(600)
WEIGHTS = 1 + ROWS % 7 * 2.5
OPEN = dict.fromkeys(["by", "time", "cluster", "weight"])


def holding(**columns):
    random, size = np.random.default_rng(0), len(next(iter(columns.values())))
    actual = random.random(size) < 0.4
    arrays = {name: np.array(cells, object) if isinstance(cells, list) else cells for name, cells in columns.items()}
    scores = 1 / (1 + np.exp(1 - random.normal(2 * actual)))
    return Predictions(name="x", classes=("1", "0"), actual=actual, scores=scores, columns=arrays)


def question(data, **named):
    try:
        ask_about_unused(data, OPEN | named)
    except NeedsChoice as asked:
        return asked
    return None


@pytest.mark.parametrize(
    "name",
    [
        *["weight", "final_weight", "fnlwgt", "wt_final", "WTMEC2YR", "pw", "ipw", "sampling_wt", "svywt", "Gewicht"],
        *["PERWT", "w", "w_final", "sampleWeight", "pspwght", "iptw_2", "Poids"],
    ],
)
def test_weights_are_asked_about_until_the_user_has_said(name):
    data = holding(**{name: WEIGHTS})
    asked = question(data)
    assert asked.offers == {"weight": [name, False]}
    assert question(data, weight=name) is None and question(data, weight=False) is None


@pytest.mark.parametrize(
    ("name", "values"),
    [
        *[(name, WEIGHTS) for name in ["birth_weight", "weight_kg", "WeightLbs", "birthweight", "bwt", "growth"]],
        *[(name, WEIGHTS) for name in ["weighted_score", "box_w", "customer_age", "id_score"]],
        ("weight", np.ones(600)),
        ("weight", WEIGHTS - WEIGHTS.mean()),
        ("weight", ["light", "heavy"] * 300),
        ("id", ROWS),
        ("id", np.where(ROWS < 300, np.nan, ROWS)),
        *[(name, ROWS // 3) for name in ["amount_paid", "label_id", "visits_per_patient"]],
    ],
)
def test_other_columns_are_not_asked_about(name, values):
    assert question(holding(**{name: values})) is None


@pytest.mark.parametrize("name", ["id", "row_id", "doc_id", "customerID", "patient", "PATID", "userid", "Account No"])
@pytest.mark.parametrize("values", [ROWS // 3, ROWS // 3 * 1.0, [f"C{row // 3}" for row in ROWS]])
def test_repeated_ids_are_asked_about_until_the_user_has_said(name, values):
    data = holding(**{name: values})
    asked = question(data)
    assert asked.offers == {"cluster": [name, False]}
    assert question(data, cluster=name) is None and question(data, cluster=False) is None


def test_repeats_that_lie_far_apart_in_a_large_file_are_found():
    assert "cluster" in question(holding(id=np.arange(1_000_000) % 980_000)).offers


@pytest.mark.parametrize(
    ("values", "fault"),
    [
        (np.where(ROWS == 4, np.nan, WEIGHTS), "'wt' is empty in 1 of"),
        (np.where(ROWS == 4, -9, WEIGHTS), "'wt' holds -9"),
        (["n.k.", *map(str, WEIGHTS[1:])], "'wt' holds 'n.k.'"),
    ],
)
def test_a_column_that_would_not_work_is_not_offered_and_its_fault_is_named(values, fault):
    asked = question(holding(wt=values, final_weight=WEIGHTS))
    assert asked.offers["weight"] == ["final_weight", False] and fault in asked.cause
    assert question(holding(wt=values)).offers == {"weight": [False]}


@pytest.mark.parametrize(
    ("name", "values", "kind", "offered"),
    [
        ("day", ["Mon", "Tue", "Wed"] * 200, "by", "by"),
        ("opened", ["Dec-24", "Jan-25", "Feb-25"] * 200, "time", "time"),
        ("opened", ["2024-03-14T09:00", "2024-03-15T09:00"] * 300, "time", "time"),
        ("month", ["Nov", "Dec", "Jan"] * 200, "time", "by"),
        ("day", ["day 1", "day 2"] * 300, "time", None),
        ("seen", ["01/02/2024", "03/02/2024"] * 300, "time", None),
        ("date", ["2024-01-01", "2024-01-02", ""] * 200, "time", None),
        ("hospital", ROWS % 8, "cluster", "cluster"),
        ("hospital", np.where(ROWS == 4, np.nan, ROWS % 8), "cluster", None),
        ("id", np.minimum(ROWS, 598), "cluster", "cluster"),
        ("who", [f"C{row // 3}" for row in ROWS], "cluster", "cluster"),
        ("language", ["en", "sw"] * 300, "by", "by"),
    ],
)
def test_a_weaker_sign_is_a_finding_that_offers_only_what_works(name, values, kind, offered):
    data = holding(**{name: values})
    assert question(data) is None
    ((found, finding),) = clues(data, OPEN)
    assert found == kind and re.findall(r"(\w+)='", finding) == ([offered] if offered else [])
    if offered:
        audit(data, **{offered: name})
    else:
        assert finding.count(repr(name)) == 2
    assert list(clues(data, OPEN | {kind: False})) == []


@pytest.mark.parametrize("name", CATALOGUE)
def test_the_courses_data_sets_raise_no_question(name):
    assert question(load_dataset(name)) is None


def test_rows_with_a_weight_of_0_are_left_out_for_both_models():
    weights = np.where(ROWS % 7, WEIGHTS, 0)
    data = holding(wt=weights)
    other = replace(data, scores=data.scores**2, name="other")
    assert question(data).offers == {"weight": ["wt", False]}
    report = audit(data, against=other, weight="wt")
    kept = [replace(each[weights > 0], name=each.name) for each in (data, other)]
    assert report.findings == audit(kept[0], against=kept[1], weight="wt").findings
    assert f"Left out {np.sum(weights == 0)} rows with a weight of 0." in report.html()
