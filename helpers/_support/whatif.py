"""Made-up situations, worked out for the explorers and the audit."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from helpers._support.resampling import draw
from helpers._support.vocabulary import share
from helpers.confusion import ConfusionMatrix, Matrices
from helpers.intervals import wilson_ends


class Bins(NamedTuple):
    mean_score: np.ndarray
    observed: np.ndarray
    low: np.ndarray
    high: np.ndarray
    brier: float
    mean_of_all: float


def population(prevalence: Any, recall: Any, specificity: Any) -> Matrices:
    """The share of a whole population that falls into each cell."""
    positives = np.asarray(prevalence, dtype=float)
    negatives = 1 - positives
    return Matrices(
        tp=positives * recall,
        fn=positives * (1 - recall),
        fp=negatives * (1 - specificity),
        tn=negatives * specificity,
    )


def thousand_cases(prevalence: float, recall: float, specificity: float) -> ConfusionMatrix:
    """That population as 1,000 whole cases."""
    positives = round(1000 * prevalence)
    tp, fp = round(positives * recall), round((1000 - positives) * (1 - specificity))
    return ConfusionMatrix(tp=tp, fn=positives - tp, fp=fp, tn=1000 - positives - fp)


def relabelled(truth: Matrices, missed: float, invented: float) -> Matrices:
    """The same predictions, scored against a labeller whose slips have nothing to do with the model's."""
    return Matrices(
        tp=truth.tp * (1 - missed) + truth.fp * invented,
        fp=truth.tp * missed + truth.fp * (1 - invented),
        fn=truth.fn * (1 - missed) + truth.tn * invented,
        tn=truth.fn * missed + truth.tn * (1 - invented),
    )


def f_beta(precision: Any, recall: Any, beta: float) -> np.ndarray:
    """F-beta of any matrix that has this precision and this recall."""
    precision, recall = np.asarray(precision), np.asarray(recall)
    all_wrong = (precision == 0) & (recall == 0)
    tp = precision * recall
    return Matrices(tp=tp, fp=recall - tp + all_wrong, fn=precision - tp + all_wrong, tn=0 * tp).fbeta(beta)


def f_contour(level: float, beta: float) -> np.ndarray:
    """Points (recall, precision) at which F-beta has this level, from a precision of 1 to a recall of 1."""
    # 1 / F is a weighted mean of 1 / recall and 1 / precision, so the contour is a straight line in those.
    weight, total = beta**2, (1 + beta**2) / level
    along = (1 - np.cos(np.linspace(0, np.pi, 41))) / 2
    over_recall = (total - 1) / weight * (1 - along) + along
    return np.column_stack([1 / over_recall, 1 / (total - weight * over_recall)])


def plain_mean(precision: Any, recall: Any) -> Any:
    return (precision + recall) / 2


def simulated_shares(truth: ConfusionMatrix, metric: str, size: int, times: int) -> tuple[np.ndarray, ...]:
    """A share and the ends of its 95% interval, on each of `times` test sets drawn in `truth`'s proportions."""
    counts = np.array([truth.tp, truth.fp, truth.fn, truth.tn])
    tp, fp, fn, tn = draw(counts, times, np.random.default_rng(size), size).T
    tests = Matrices(tp=tp, fp=fp, fn=fn, tn=tn)
    return getattr(tests, metric), *wilson_ends(*share(tests, metric))


def spot_checked_recalls(caught: int, misses: Sequence[int], chances: Sequence[float], times: int) -> np.ndarray:
    """The weighted recall from each of `times` rounds of checks. Each tier of unflagged cases has its own chance."""
    found = np.random.default_rng(0).binomial(misses, chances, (times, len(misses)))
    return np.asarray(caught / (caught + (found / chances).sum(axis=1)))


def distort(scores: np.ndarray, boldness: float, odds_factor: float | np.ndarray) -> np.ndarray:
    """Raise each score's odds to a power and multiply them by a factor. The order does not change."""
    lifted = odds_factor * scores**boldness
    return lifted / (lifted + (1 - scores) ** boldness)


def break_even(fp: float, fn: float) -> float:
    """The probability at which a flag and silence have the same expected cost."""
    return fp / (fp + fn)
