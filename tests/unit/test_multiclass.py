import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from helpers import MulticlassMatrix, compare, estimate
from helpers.multiclass import NO_CLASS
from helpers.predictions import Predictions
from support import cm, near


@pytest.mark.filterwarnings("ignore:A single label")
@given(st.lists(st.tuples(st.sampled_from("abcd"), st.sampled_from("abce")), min_size=1, max_size=40))
def test_counts_and_averages_agree_with_scikit_learn(rows):
    actual, predicted = zip(*rows, strict=True)
    ours = MulticlassMatrix.from_labels(actual, predicted)
    assert ours.counts.tolist() == metrics.confusion_matrix(actual, predicted).tolist()
    for average in ["macro", "micro", "weighted"]:
        assert getattr(ours, f"{average}_f1") == near(metrics.f1_score(actual, predicted, average=average))
    assert ours.micro_f1 == near(ours.accuracy)
    each = metrics.multilabel_confusion_matrix(actual, predicted)
    for label, ((tn, fp), (fn, tp)) in zip(ours.labels, each, strict=True):
        assert ours.one_vs_rest(label) == cm(tp, fp, fn, tn)


def test_macro_f1_is_the_mean_of_each_classs_f1():
    matrix = MulticlassMatrix.from_labels(list("aaaabbcc"), list("abbbbbca"))
    each = [matrix.one_vs_rest(label) for label in "abc"]
    assert np.mean([[one.precision, one.recall] for one in each], axis=0) == near([19 / 30, 7 / 12])
    assert matrix.macro_f1 == near(11 / 21)


def test_a_class_never_predicted_counts_as_zero_and_one_that_never_occurs_is_left_out():
    assert MulticlassMatrix.from_labels(list("aabbc"), list("aabba")).macro_f1 == near(3 / 5)
    assert MulticlassMatrix(labels=["a", "b"], counts=[[4, 0], [0, 0]]).macro_f1 == 1


def test_no_class_is_a_wrong_answer_and_a_last_column_but_never_a_class():
    actual, predicted = list("aaabbbcc"), ["a", "a", NO_CLASS, "b", "b", "a", "c", NO_CLASS]
    matrix = MulticlassMatrix.from_labels(actual, predicted)
    assert matrix.labels == ("a", "b", "c", NO_CLASS)
    assert matrix.accuracy == matrix.micro_f1 == 5 / 8
    assert matrix.macro_f1 == near(metrics.f1_score(actual, predicted, labels=list("abc"), average="macro"))
    assert matrix.kappa == near(metrics.cohen_kappa_score(actual, predicted))
    assert f"Predicted: {NO_CLASS}" in repr(matrix) and f"Actual: {NO_CLASS}" not in repr(matrix)


def test_no_class_does_not_count_towards_the_limit_or_as_text_among_numbers():
    assert MulticlassMatrix.from_labels(range(1000), [NO_CLASS, *range(1, 1000)]).macro_f1 == near(0.999)


@pytest.mark.parametrize("options", [{}, {"weight": "weight"}, {"cluster": "id"}])
def test_no_class_is_left_out_of_macro_f1_in_every_resample(options):
    actual = np.array(list("abcd") * 500, dtype=object)
    columns = {"weight": np.full(2000, 2.0), "id": np.arange(2000) // 2}
    perfect, silent = (
        Predictions(name="answers", classes=tuple("abcd"), actual=actual, predicted=said, columns=columns)
        for said in (actual, np.where(np.arange(2000) < 400, NO_CLASS, actual))
    )
    alone, gap = estimate(silent, "macro_f1", **options), compare(perfect, silent, "macro_f1", **options)
    assert (alone.estimate, gap.estimate) == near((8 / 9, 1 / 9))
    assert 0.86 < alone.low < 0.882 and 0.895 < alone.high < 0.92 and 0.08 < gap.low < gap.high < 0.14


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: MulticlassMatrix.from_labels([1, 2, 3], ["1", "2", "3"]), "mix text and numbers"),
        (lambda: MulticlassMatrix.from_labels([1, 2], [0.3, 2]), "looks like a score"),
        (lambda: MulticlassMatrix.from_labels(range(1001), range(1001)), "limit is 1,000"),
        (lambda: MulticlassMatrix.from_labels(["a", "b"], ["a", "b"]).one_vs_rest("c"), "Choose from: 'a', 'b'"),
        (lambda: MulticlassMatrix(labels=["a", "a"], counts=[[1, 2], [3, 4]]), "no label may repeat"),
        (lambda: MulticlassMatrix(labels=["a", "b"], counts=[[1, 2], [3, -4]]), "whole number"),
    ],
)
def test_bad_classes_are_refused_with_the_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()
