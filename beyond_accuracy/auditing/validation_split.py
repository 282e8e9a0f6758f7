"""A validation set to choose a threshold on, and a test set to report it on."""

from typing import NamedTuple

import numpy as np

from helpers.display import pluralised
from helpers.predictions import Predictions, stratified_half


class ValidationSplit(NamedTuple):
    """The row numbers of the two sets, and a description for the page."""

    validation: np.ndarray
    test: np.ndarray
    description: str


def validation_split(data: Predictions, times: np.ndarray | None, clusters: np.ndarray | None) -> ValidationSplit:
    """Every validation row is earlier than every test row, and no cluster has rows in both sets."""
    if times is None and clusters is None:
        if data.is_test is None:
            in_test = stratified_half(data.actual)
            description = "The rows were split at random."
        else:
            in_test = data.is_test
            description = "The rows were split into the course's fixed validation set and test set."
        return ValidationSplit(np.flatnonzero(~in_test), np.flatnonzero(in_test), description)

    if times is None:
        in_validation = in_test = np.ones(len(data), dtype=bool)  # Any row may go to either set.
        description = "The clusters were split at random, and each was kept whole."
    else:
        in_validation = _earlier_half(times)
        in_test = ~in_validation
        description = "The threshold was chosen on the earlier rows, and is reported on the later ones."
    if clusters is not None:
        in_test_cluster = _test_clusters(clusters, in_validation, in_test, data.actual)[clusters]
        in_validation = in_validation & ~in_test_cluster
        in_test = in_test & in_test_cluster
        unused = int(np.count_nonzero(~in_validation & ~in_test))
        if unused:
            description += f" To keep each cluster in one set, this split leaves out {pluralised(unused, 'row')}."
    return ValidationSplit(np.flatnonzero(in_validation), np.flatnonzero(in_test), description)


def _earlier_half(times: np.ndarray) -> np.ndarray:
    if times.dtype.kind == "M":
        times = times.view(np.int64)  # Integers are quicker to order.
    median = np.partition(times, len(times) // 2)[len(times) // 2]
    # Rows with the same time stay together, on whichever side leaves the two sets more even.
    return min(times < median, times <= median, key=lambda rows: abs(rows.mean() - 0.5))


def _test_clusters(
    clusters: np.ndarray, in_validation: np.ndarray, in_test: np.ndarray, actual: np.ndarray
) -> np.ndarray:
    """True for each cluster of the test set. Those with rows on both sides are divided at random."""
    has_validation_rows = np.bincount(clusters, in_validation) > 0
    has_test_rows = np.bincount(clusters, in_test) > 0
    has_positives = np.bincount(clusters, actual) > 0
    on_both_sides = has_validation_rows & has_test_rows
    is_test = has_test_rows.copy()
    is_test[on_both_sides] = stratified_half(has_positives[on_both_sides])
    return is_test
