"""A quick AUC, by which the loader tells what a column is related to."""

import numpy as np

from helpers.thresholds import ThresholdSweep

MAX_ROWS_PER_CLASS = 5000


def sampled_auc(scores: np.ndarray, is_positive: np.ndarray, standard_errors: float = 0) -> float:
    """The AUC on a sample, plus so many of the Mann-Whitney test's standard errors. With one class it is nan."""
    positives = _sample(scores, is_positive)
    negatives = _sample(scores, ~is_positive)
    if len(positives) == 0 or len(negatives) == 0:
        return np.nan
    standard_error = np.sqrt((1 / len(positives) + 1 / len(negatives)) / 12)
    rows = np.concatenate([positives, negatives])
    return ThresholdSweep(is_positive[rows], scores[rows]).roc_auc + standard_errors * standard_error


def _sample(scores: np.ndarray, in_class: np.ndarray) -> np.ndarray:
    """Evenly spaced rows of one class, without those whose score is not finite."""
    rows = np.flatnonzero(in_class)
    rows = rows[:: len(rows) // MAX_ROWS_PER_CLASS + 1]
    return rows[abs(scores[rows]) < np.inf]
