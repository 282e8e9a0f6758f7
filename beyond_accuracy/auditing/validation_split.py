"""Rows to choose a threshold on, and other rows to report it on."""

from typing import NamedTuple

import numpy as np

from helpers.display import counted
from helpers.predictions import Predictions, stratified_half


class Halves(NamedTuple):
    validation: np.ndarray
    test: np.ndarray
    how: str


def halves(data: Predictions, times: np.ndarray | None, clusters: np.ndarray | None) -> Halves:
    """Every validation row is earlier than every test row, and no cluster has rows on both sides."""
    if times is None and clusters is None:
        is_test = stratified_half(data.actual) if data.is_test is None else data.is_test
        how = "at random" if data.is_test is None else "as the course always splits them"
        return Halves(np.flatnonzero(~is_test), np.flatnonzero(is_test), f"The rows were split {how}.")
    early = late = np.ones(len(data), dtype=bool)
    how = "The clusters were split at random, and each was kept whole."
    if times is not None:
        times = times.view(np.int64) if times.dtype.kind == "M" else times  # Whole numbers are quicker to order.
        middle = np.partition(times, len(times) // 2)[len(times) // 2]
        # Rows of one moment stay together, on whichever side leaves the halves more even.
        early = min(times < middle, times <= middle, key=lambda rows: abs(rows.mean() - 0.5))
        late, how = ~early, "The threshold was chosen on the earlier rows, and is reported on the later ones."
    if clusters is not None:
        has_early, has_late, has_positive = (np.bincount(clusters, rows) > 0 for rows in (early, late, data.actual))
        for_test, both = has_late.copy(), has_early & has_late
        for_test[both] = stratified_half(has_positive[both])
        early, late = early & ~for_test[clusters], late & for_test[clusters]
        if spare := int(np.count_nonzero(~early & ~late)):
            how += f" So that no cluster is on both sides, {counted(spare, 'row')} went unused here."
    return Halves(np.flatnonzero(early), np.flatnonzero(late), how)
