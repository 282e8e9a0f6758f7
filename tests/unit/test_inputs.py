import math
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from helpers import ConfusionMatrix, ThresholdSweep
from support import cm, near

ACTUAL, PREDICTED = [1, 1, 1, 0, 0, 0], [1, 0, 0, 1, 0, 0]
FORMS = [
    tuple,
    *(lambda values, kind=kind: np.array(values, dtype=kind) for kind in ["?", "i1", "u1", "u8", "f2", "f8", "O"]),
    *(lambda values, kind=kind: pd.Series(values, dtype=kind) for kind in ["Int64", "boolean", "Float64", "category"]),
    lambda values: pd.Series(values, index=range(6, 0, -1)),
    lambda values: pd.DataFrame({"only": values}),
    lambda values: np.array(values)[:, None],
]


@pytest.mark.parametrize("form", FORMS)
def test_labels_in_any_form_are_paired_by_position(form):
    for other in FORMS:
        assert ConfusionMatrix.from_labels(form(ACTUAL), other(PREDICTED)) == cm(1, 1, 2, 2)


@pytest.mark.parametrize("form", [list, np.array, pd.Series, pd.Categorical])
@pytest.mark.parametrize(("yes", "no"), [("fraud", "ok"), ("z", "a"), (2, 1), (1, 2), (0, 5)])
def test_other_labels_need_a_named_positive(form, yes, no):
    actual, scores = form([yes, no, no, yes, no]), [0.9, 0.2, 0.6, 0.5, 0.1]
    sweep = ThresholdSweep(actual, scores, positive=yes)
    assert [sweep.roc_auc, sweep.average_precision] == [near(5 / 6), near(5 / 6)]
    with pytest.raises(ValueError, match="positive=") as refusal:
        ThresholdSweep(actual, scores)
    assert repr(yes) in str(refusal.value) and repr(no) in str(refusal.value)


def test_zero_can_be_named_positive():
    assert ConfusionMatrix.from_labels(ACTUAL, PREDICTED, positive=0) == cm(2, 2, 1, 1)
    assert ConfusionMatrix.from_labels(np.array(ACTUAL) == 1, PREDICTED, positive=False) == cm(2, 2, 1, 1)


@pytest.mark.parametrize(
    "gap",
    [
        [0, math.nan, 1],
        [0, None, 1],
        ["a", math.nan, "b"],
        pd.Series([0, None, 1], dtype="Int64"),
        pd.Series([False, None, True], dtype="boolean"),
        pd.Series(["a", None, "b"]),
        pd.Series(["a", None, "b"], dtype="string"),
        pd.Categorical(["a", None, "b"]),
        np.ma.array([0, 1, 1], mask=[0, 1, 0]),
    ],
)
def test_a_missing_value_is_refused_with_its_place(gap):
    with pytest.raises(ValueError, match="`predicted` has a missing value at index 1"):
        ConfusionMatrix.from_labels([0, 1, 1], gap)
    with pytest.raises(ValueError, match="`scores` has a missing value at index 1"):
        ThresholdSweep([0, 1, 1], gap)


@pytest.mark.parametrize(
    ("actual", "predicted", "message"),
    [
        ([0.9, 0.6], [1, 0], "`actual` holds 0.6 at index 1, .* swapped, or the scores need a threshold"),
        ([1, 0], [1, 0.4], "`predicted` holds 0.4 at index 1"),
        ([1, 0, 1], [1, 0], "`actual` has 3 and `predicted` has 2"),
        ([1, 0], [1, -1], "Expected two classes"),
        ([1, 0], ["1", "0"], "Expected two classes"),
        (["a", "b"], ["a", "B"], "'B' is at index 1 of `predicted`"),
        ([], [], "is empty"),
        ("10", [1, 0], "is a str"),
        ({1, 0}, [1, 0], "is a set"),
        (None, [1, 0], "is None"),
        ([[1], [0, 1]], [1, 0], "different lengths"),
    ],
)
def test_bad_labels_are_refused_with_the_cause(actual, predicted, message):
    with pytest.raises(ValueError, match=message):
        ConfusionMatrix.from_labels(actual, predicted)


@pytest.mark.parametrize(
    ("scores", "message"),
    [
        ([[0.8, 0.2], [0.3, 0.7]], "positive class's column"),
        ([0.1, math.inf], "infinite at index 1"),
        ([0.1, "0.2"], "holds '0.2' at index 1"),
        (np.array([1j, 2j]), "not a number"),
        ([0.1], "differ in length"),
    ],
)
def test_bad_scores_are_refused_with_the_cause(scores, message):
    with pytest.raises(ValueError, match=message):
        ThresholdSweep([0, 1], scores)


@pytest.mark.parametrize(
    "scores",
    [
        np.array([2**60, 2**60 + 1]),
        np.array([2**64 - 2, 2**64 - 1], dtype="u8"),
        [10**30, 10**30 + 1],
        np.array([-128, 127], dtype="i1"),
        [False, True],
        [Decimal("0.1"), Decimal("0.2")],
        [1.0, np.nextafter(1.0, 2)],
    ],
)
def test_only_equal_scores_tie(scores):
    sweep = ThresholdSweep([0, 1], scores)
    assert sweep.roc_auc == 1
    assert sweep.at(sweep.best()) == cm(1, 0, 0, 1)
