import math
from fractions import Fraction
from itertools import permutations

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn import metrics

from helpers import ThresholdSweep
from helpers.thresholds import count_by_sorting, count_plainly
from support import cm, counted, near, scored_cases


def candidates(scores):
    return [math.inf, *sorted(set(scores), reverse=True)]


def highest_of_the_best(merits):
    """The winner among {threshold: exact merit}."""
    return max(merits, key=lambda threshold: (merits[threshold], threshold))


@given(scored_cases, st.floats(allow_nan=False))
def test_every_row_is_the_matrix_that_counting_gives(cases, anywhere):
    sweep = ThresholdSweep(*cases)
    assert list(sweep.thresholds) == candidates(cases[1])
    assert sweep.at(anywhere) == counted(*cases, anywhere)
    for row, threshold in enumerate(sweep.thresholds):
        matrix = counted(*cases, threshold)
        assert sweep.at(threshold) == matrix
        for name in ["tp", "fp", "fn", "tn", "accuracy", "precision", "f1", "mcc", "baseline_accuracy"]:
            assert getattr(sweep, name)[row] == near(getattr(matrix, name))


@given(scored_cases)
def test_counting_by_sorting_gives_what_counting_plainly_does(cases):
    quick, plain = (count(*map(np.array, cases)) for count in (count_by_sorting, count_plainly))
    assert [array.tolist() for array in quick] == [array.tolist() for array in plain]


@given(scored_cases)
def test_curves_and_areas_agree_with_scikit_learn(cases):
    assume(len(set(cases[0])) == 2)
    sweep = ThresholdSweep(*cases)
    assert sweep.roc_auc == near(metrics.roc_auc_score(*cases))
    assert sweep.average_precision == near(metrics.average_precision_score(*cases))
    rates, recalls, _ = metrics.roc_curve(*cases, drop_intermediate=False)
    assert [sweep.false_positive_rate, sweep.recall] == [near(rates), near(recalls)]
    # scikit-learn calls the precision of flagging nothing 1, and we call it undefined.
    assert sweep.precision[1:] == near(metrics.precision_recall_curve(*cases)[0][-2::-1])


@pytest.mark.parametrize(
    ("actual", "scores", "auc", "average_precision"),
    [
        ([0, 0, 0], [0.2, 0.6, 0.9], None, None),
        ([1, 1], [0.2, 0.6], None, 1),
        ([0, 1, 1, 0], [0.2, 0.7, 0.4, 0.5], 3 / 4, 5 / 6),
        ([1, 0, 1, 0, 0], [1, 1, 0, 0, 0], 7 / 12, 9 / 20),
        ([1, 0, 1, 0, 0], [0.9, 0.6, 0.45, 0.2, 0.1], 5 / 6, 5 / 6),
        ([1] + [0] * 9, [0.3] * 10, 1 / 2, 1 / 10),
        ([1, 0], [0.1, 0.9], 0, 1 / 2),
    ],
    ids=["no positives", "no negatives", "ordinary", "hard labels", "their scores", "constant", "reversed"],
)
def test_areas_in_awkward_cases(actual, scores, auc, average_precision):
    sweep = ThresholdSweep(actual, scores)
    assert [sweep.roc_auc, sweep.average_precision] == [near(auc), near(average_precision)]


def test_the_order_of_tied_rows_does_not_matter():
    for rows in permutations(zip([1, 0, 1, 0, 1, 0], [0.4, 0.7, 0.7, 0.4, 0.9, 0.1], strict=True)):
        sweep = ThresholdSweep(*zip(*rows, strict=True))
        assert [sweep.roc_auc, sweep.average_precision] == [near(7 / 9), near(34 / 45)]


def test_a_score_on_the_threshold_is_flagged():
    assert ThresholdSweep([1, 0, 1, 0], [0.5, 0.5, 0.8, 0.2]).at(0.5) == cm(2, 1, 0, 1)


@pytest.mark.parametrize("kind", [np.float16, np.float32, np.float64])
@pytest.mark.parametrize("threshold", [0.7, np.float64(0.7), Fraction(7, 10)])
def test_a_threshold_is_compared_in_the_scores_own_precision(kind, threshold):
    sweep = ThresholdSweep([1, 1, 0], np.array([0.7, 0.9, 0.1], dtype=kind))
    assert sweep.at(threshold) == cm(2, 0, 0, 1)
    assert sweep.at(1e300) == cm(0, 0, 2, 1)


def test_a_sweep_keeps_its_own_copy_of_the_cases():
    actual, scores = np.array([True, False]), np.array([0.9, 0.1])
    sweep = ThresholdSweep(actual, scores)
    actual[:], scores[:] = False, 0
    assert list(sweep.cost(fp=[1, 2], fn=5)) == [5, 0, 2]


def test_of_two_best_thresholds_the_higher_wins():
    assert ThresholdSweep([1, 0, 0, 1, 0], [0.8, 0.7, 0.5, 0.3, 0.2]).best("f1") == 0.8


EXACT = {
    "f1": lambda m: (2 * m.tp, 2 * m.tp + m.fp + m.fn),
    "accuracy": lambda m: (m.tp + m.tn, m.total),
    "precision": lambda m: (m.tp, m.tp + m.fp),
    "recall": lambda m: (m.tp, m.tp + m.fn),
    "specificity": lambda m: (m.tn, m.tn + m.fp),
    "balanced_accuracy": lambda m: (m.tp * (m.tn + m.fp) + m.tn * (m.tp + m.fn), 2 * (m.tp + m.fn) * (m.tn + m.fp)),
    # The signed square ranks as MCC does, and is an exact fraction.
    "mcc": lambda m: (
        (m.tp * m.tn - m.fp * m.fn) * abs(m.tp * m.tn - m.fp * m.fn),
        (m.tp + m.fp) * (m.tp + m.fn) * (m.tn + m.fp) * (m.tn + m.fn),
    ),
}
minimums = st.none() | st.sampled_from([0, 0.25, 0.5, 0.8, 1])


@pytest.mark.parametrize("metric", EXACT)
@given(scored_cases, minimums, minimums, st.none() | st.integers(0, 30))
def test_the_best_threshold_within_limits_is_what_brute_force_finds(metric, cases, precision, recall, budget):
    merits = {}
    for threshold in candidates(cases[1]):
        matrix = counted(*cases, threshold)
        top, bottom = EXACT[metric](matrix)
        keeps_minimums = (precision is None or matrix.precision >= precision) and (
            recall is None or matrix.recall >= recall
        )
        if bottom and keeps_minimums and (budget is None or matrix.tp + matrix.fp <= budget):
            merits[threshold] = Fraction(top, bottom)
    limits = {"min_precision": precision, "min_recall": recall, "max_flagged": budget}
    if merits:
        assert ThresholdSweep(*cases).best(metric, **limits) == highest_of_the_best(merits)
    else:
        with pytest.raises(ValueError, match=r"best that can be reached|undefined at every threshold"):
            ThresholdSweep(*cases).best(metric, **limits)


@given(scored_cases, st.data())
def test_the_threshold_with_the_lowest_cost_is_what_brute_force_finds(cases, data):
    size = len(cases[0])
    tenths = st.integers(0, 6) | st.lists(st.integers(0, 6), min_size=size, max_size=size)
    fp, fn = data.draw(tenths), data.draw(tenths)
    rows = list(zip(*cases, np.broadcast_to(fp, size), np.broadcast_to(fn, size), strict=True))
    costs = {
        threshold: sum(fn_cost * (score < threshold) if label else fp_cost * (score >= threshold)
                       for label, score, fp_cost, fn_cost in rows)
        for threshold in candidates(cases[1])
    }  # fmt: skip
    sweep, error_costs = ThresholdSweep(*cases), {"fp": np.divide(fp, 10), "fn": np.divide(fn, 10)}
    assert sweep.cost(**error_costs) == near(np.array(list(costs.values())) / 10)
    assert sweep.best("cost", **error_costs) == highest_of_the_best({key: -cost for key, cost in costs.items()})


def test_flagging_nothing_can_be_best():
    sweep = ThresholdSweep([0, 0, 1], [0.9, 0.8, 0.1])
    assert sweep.best("cost", fp=1, fn=1) == sweep.best("accuracy") == math.inf


def test_a_minimum_out_of_reach_gives_the_best_that_can_be_reached():
    sweep = ThresholdSweep([0, 1, 1, 0, 1], [0.9, 0.8, 0.7, 0.6, 0.5])
    with pytest.raises(ValueError, match=r"precision of 0.9 or more. The best that can be reached is 0.667"):
        sweep.best("recall", min_precision=0.9)
    with pytest.raises(ValueError, match=r"with at most 2 flagged cases. The best that can be reached is 0.333"):
        sweep.best("precision", min_recall=0.9, max_flagged=2)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda sweep: sweep.at(math.nan), "must be one number"),
        (lambda sweep: sweep.at("0.5"), "must be one number"),
        (lambda sweep: sweep.best("F1"), "Choose from: f1"),
        (lambda sweep: sweep.best("cost", fp=1), "needs both fp and fn"),
        (lambda sweep: sweep.best("f1", fp=1, fn=2), "no other metric takes them"),
        (lambda sweep: sweep.best(min_recall=90), "Write 90% as 0.9"),
        (lambda sweep: sweep.cost(fp=-1, fn=1), "0 or more"),
        (lambda sweep: sweep.cost(fp=1, fn=[1, -2]), "negative at index 1"),
        (lambda sweep: sweep.cost(fp=1, fn=[1]), "differ in length"),
    ],
)
def test_bad_settings_are_refused_with_the_fix(call, message):
    with pytest.raises(ValueError, match=message):
        call(ThresholdSweep([1, 0], [0.9, 0.1]))
