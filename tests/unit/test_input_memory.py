"""One long text in a list must not make every other as wide."""

import tracemalloc
from collections import deque

import pytest

from helpers import ConfusionMatrix, MulticlassMatrix
from helpers.checks import as_column, as_costs

# Padded to the longest, these would take 160 MB.
LABELS = ["x" * 2000, *["a"] * 19_999]


def peak_of(call):
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("kind", [list, tuple, deque, lambda labels: [[label] for label in labels]])
def test_memory_follows_the_size_of_the_labels(kind):
    labels = kind(LABELS)
    assert peak_of(lambda: MulticlassMatrix.from_labels(labels, labels)) < 3e6
    assert peak_of(lambda: ConfusionMatrix.from_labels(labels, labels, positive="a")) < 3e6


@pytest.mark.parametrize("cost", [LABELS, LABELS[0], [1, *LABELS[:-1]]], ids=["list", "one", "mixed"])
def test_text_in_place_of_costs_is_refused_without_being_padded(cost):
    def refused():
        with pytest.raises(ValueError, match="not a number"):
            as_costs(cost, "fp", LABELS)

    assert peak_of(refused) < 3e6


@pytest.mark.parametrize("labels", [["a", ["b"]], [["a"], ["b", "c"]]])
def test_rows_of_text_that_differ_in_length_are_refused(labels):
    with pytest.raises(ValueError, match="rows of different lengths"):
        as_column(labels, "actual")
