import dataclasses
import math
import warnings
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from beyond_accuracy.proportions import SHARES, share
from helpers import ConfusionMatrix, ThresholdSweep, metrics_table
from support import cm, near

counts = st.integers(0, 40)


@pytest.mark.parametrize(
    ("actual", "predicted", "matrix", "accuracy", "precision", "recall", "f1", "mcc"),
    [
        ([1, 0, 0, 1, 0], [0, 0, 0, 0, 0], cm(0, 0, 2, 3), 3 / 5, None, 0, 0, None),
        ([1, 1, 0, 0, 0], [0, 0, 1, 1, 0], cm(0, 2, 2, 1), 1 / 5, 0, 0, 0, -2 / 3),
        ([0, 0, 0, 0], [0, 0, 0, 0], cm(0, 0, 0, 4), 1, None, None, None, None),
        ([1, 1], [1, 1], cm(2, 0, 0, 0), 1, 1, 1, 1, None),
        ([1, -1, -1, 1, -1], [1, 1, -1, -1, -1], cm(1, 1, 1, 2), 3 / 5, 1 / 2, 1 / 2, 1 / 2, 1 / 6),
        ([1, 0, 0, 1], [[1], [0], [0], [1]], cm(2, 0, 0, 2), 1, 1, 1, 1, 1),
        ([1, 1, 1, 1, 0, 0, 0], [1, 0, 0, 0, 1, 0, 0], cm(1, 1, 3, 2), 3 / 7, 1 / 2, 1 / 4, 1 / 3, -(120**-0.5)),
        ([1, 0, 0, 0, 1, 0, 0], [1, 1, 1, 1, 0, 0, 0], cm(1, 3, 1, 2), 3 / 7, 1 / 4, 1 / 2, 1 / 3, -(120**-0.5)),
    ],
    ids=[
        "nothing flagged",
        "all wrong",
        "only negatives",
        "only positives",
        "minus one",
        "column",
        "uneven",
        "swapped",
    ],
)
def test_awkward_cases_get_their_right_values(actual, predicted, matrix, accuracy, precision, recall, f1, mcc):
    found = ConfusionMatrix.from_labels(actual, predicted)
    assert found == matrix
    assert [found.accuracy, found.precision, found.recall] == [near(accuracy), near(precision), near(recall)]
    assert [found.f1, found.mcc] == [near(f1), near(mcc)]


@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1, max_size=40), st.floats(0.1, 10))
def test_metrics_agree_with_scikit_learn(rows, beta):
    actual, predicted = np.array(rows).T
    ours = ConfusionMatrix.from_labels(actual, predicted)
    assert [ours.tn, ours.fp, ours.fn, ours.tp] == list(
        metrics.confusion_matrix(actual, predicted, labels=[False, True]).ravel()
    )
    nan = {"zero_division": np.nan}
    assert ours.accuracy == near(metrics.accuracy_score(actual, predicted))
    assert ours.precision == near(metrics.precision_score(actual, predicted, **nan))
    assert ours.recall == near(metrics.recall_score(actual, predicted, **nan))
    assert ours.specificity == near(metrics.recall_score(~actual, ~predicted, **nan))
    assert ours.false_positive_rate == near(1 - ours.specificity)
    assert ours.f1 == near(metrics.f1_score(actual, predicted, **nan))
    assert ours.fbeta(beta) == near(metrics.fbeta_score(actual, predicted, beta=beta, **nan))
    # Where a class is absent scikit-learn substitutes a number, and we say undefined.
    if len(set(actual)) == 2:
        assert ours.balanced_accuracy == near(metrics.balanced_accuracy_score(actual, predicted))
    else:
        assert math.isnan(ours.balanced_accuracy)
    defined = len(set(actual)) == len(set(predicted)) == 2
    assert ours.mcc == near(metrics.matthews_corrcoef(actual, predicted) if defined else None)


@given(counts, counts, counts, counts)
def test_the_majority_class_baseline_wins_exactly_when_lesson_2_says(tp, fp, fn, tn):
    model, never, always = cm(tp, fp, fn, tn), cm(0, 0, tp + fn, fp + tn), cm(tp + fn, fp + tn, 0, 0)
    assert (never.accuracy > model.accuracy) == (tp < fp)
    assert (always.accuracy > model.accuracy) == (tn < fn)
    assert model.baseline_accuracy == near(max(never.accuracy, always.accuracy))


@pytest.mark.parametrize("kind", [np.int8, np.uint8, np.int32, np.int64, float])
def test_counts_of_any_type_cannot_overflow(kind):
    assert cm(*map(kind, (120, 100, 100, 120))).mcc == near(1 / 11)


def test_huge_counts_stay_exact():
    huge = cm(10**18 + 1, 10**18, 10**18, 10**18)
    assert huge.mcc == pytest.approx(0.25e-18, rel=1e-9, abs=0)
    assert huge.precision == float(Fraction(10**18 + 1, 2 * 10**18 + 1))


def test_zero_over_zero_is_nan_without_a_warning():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert math.isnan(cm(0, 0, 0, 0).accuracy)
        assert math.isnan(ThresholdSweep([1, 0], [0.9, 0.1]).precision[0])


@pytest.mark.parametrize("bad", [-1, 1.5, "3", None, math.nan, math.inf, True])
def test_a_bad_count_is_refused_by_name(bad):
    with pytest.raises(ValueError, match=r"`fn` is .* whole number"):
        cm(1, 2, bad, 4)


def test_a_matrix_takes_keywords_and_cannot_change():
    with pytest.raises(TypeError):
        ConfusionMatrix(1, 2, 3, 4)
    with pytest.raises(dataclasses.FrozenInstanceError):
        cm(1, 2, 3, 4).tp = 5


def test_a_matrix_shows_actual_rows_with_the_positive_class_first():
    page = cm(11, 22, 33, 44)._repr_html_()
    order = ["Predicted: positive", "Predicted: negative", "Actual: positive", ">11<", ">33<", "Actual: negative"]
    places = [page.index(text) for text in [*order, ">22<", ">44<"]]
    assert places == sorted(places)


def test_a_table_explains_an_undefined_value_and_shows_names_as_typed():
    page = metrics_table({"<b>x</b> & Größe": cm(0, 0, 1, 1)}, "precision")._repr_html_()
    assert "undefined: nothing was flagged" in page
    assert "&lt;b&gt;x&lt;/b&gt; &amp; Größe" in page


def test_a_table_says_how_to_correct_a_wrong_metric():
    with pytest.raises(ValueError, match=r"no metric called 'precison'. Choose from: accuracy"):
        metrics_table({"a": cm(1, 2, 3, 4)}, "precison")
    with pytest.raises(ValueError, match=r"sweep.at\(0.5\)"):
        metrics_table({"a": ThresholdSweep([1, 0], [0.9, 0.1])}, "precision")


@pytest.mark.parametrize("metric", SHARES)
def test_the_cells_that_a_figure_lights_are_those_of_the_formula(metric):
    top, bottom = share(cm(1, 10, 100, 1000), metric)
    assert top / bottom == getattr(cm(1, 10, 100, 1000), metric)


def test_a_table_takes_every_number_of_a_matrix_that_needs_no_argument_and_says_why_not_the_rest():
    matrix = cm(10, 25, 15, 100)
    names = [name for name in dir(matrix) if not name.startswith("_") and not callable(getattr(matrix, name))]
    (row,) = metrics_table({"mine": matrix}, *names).rows
    assert list(map(float, row[1:])) == pytest.approx([getattr(matrix, name) for name in names], abs=0.0005)
    for name in "fbeta", "cost":
        with pytest.raises(ValueError, match=rf"needs arguments.*matrix\.{name}\("):
            metrics_table({"mine": matrix}, name)
