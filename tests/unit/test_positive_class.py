"""Arrays and files follow one rule."""

from decimal import Decimal

import pandas as pd
import pytest

from beyond_accuracy import load_predictions
from helpers import ConfusionMatrix, ThresholdSweep
from support import cm

ROUTES = {
    "arrays": lambda labels, positive: ThresholdSweep(labels, range(len(labels)), positive).actual,
    "table": lambda labels, positive: (
        load_predictions(pd.DataFrame({"label": labels, "score": 0.5}), positive=positive).actual
    ),
}
either_route = pytest.mark.parametrize("read", ROUTES.values(), ids=list(ROUTES))


@either_route
@pytest.mark.parametrize(
    ("labels", "positive", "expected"),
    [
        ([0, 1], None, [False, True]),
        ([1.0, -1.0], None, [True, False]),
        ([Decimal("0.0"), Decimal("1.0")], None, [False, True]),
        ([True, False], None, [True, False]),
        (["0", "1"], None, [False, True]),
        (["No", "Yes"], None, [False, True]),
        (["TRUE", "FALSE"], None, [True, False]),
        (["no", "no"], None, [False, False]),
        ([0, 1], 0, [True, False]),
        ([0, 1], "yes", [False, True]),
        (["no", "yes"], False, [True, False]),
        ([1, 2], "2", [False, True]),
        (["ok", "fraud"], " Fraud", [False, True]),
        (["fraud", "fraud"], "Fraud", [True, True]),
        (["ok", "ok"], "fraud", [False, False]),
    ],
)
def test_the_positive_class_is_inferred_or_found_by_its_name(read, labels, positive, expected):
    assert read(labels, positive).tolist() == expected


@either_route
@pytest.mark.parametrize(
    ("labels", "positive"),
    [
        (["ok", "fraud"], None),
        (["ok", "ok"], None),
        ([1, 2], None),
        (["yes", "maybe"], None),
        (["ok", "fraud"], "fruad"),
        ([1, 2], "yes"),
        ([0, 0], "fraud"),
        (["ok", "ok"], 1),
    ],
)
def test_it_is_never_guessed(read, labels, positive):
    with pytest.raises(ValueError, match="positive=") as refusal:
        read(labels, positive)
    assert all(str(label) in str(refusal.value) for label in labels)


def test_in_arrays_two_spellings_are_two_classes():
    assert ConfusionMatrix.from_labels(["a", "A"], ["a", "a"], positive="A") == cm(0, 0, 1, 1)
    with pytest.raises(ValueError, match="Which class is positive"):
        ConfusionMatrix.from_labels(["yes", "Yes"], ["yes", "yes"])
