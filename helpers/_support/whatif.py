"""Made-up situations, worked out for the explorers and the audit."""

from typing import Any

import numpy as np

from helpers._support.resampling import draw_matrices
from helpers._support.rows import matrices_at
from helpers._support.vocabulary import share
from helpers.confusion import ConfusionMatrix, Matrices
from helpers.intervals import wilson_interval
from helpers.thresholds import ThresholdSweep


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


def f_beta(precision: Any, recall: Any, beta: float) -> np.ndarray:
    """F-beta of any matrix that has this precision and this recall."""
    precision, recall = np.asarray(precision), np.asarray(recall)
    all_wrong = (precision == 0) & (recall == 0)
    tp = precision * recall
    return Matrices(tp=tp, fp=recall - tp + all_wrong, fn=precision - tp + all_wrong, tn=0 * tp).fbeta(beta)


def plain_mean(precision: Any, recall: Any) -> Any:
    return (precision + recall) / 2


def simulated_shares(truth: ConfusionMatrix, metric: str, size: int, times: int) -> tuple[np.ndarray, ...]:
    """A share and the ends of its 95% interval, on each of `times` test sets drawn in `truth`'s proportions."""
    tests = draw_matrices(truth, times, np.random.default_rng(size), size)
    return getattr(tests, metric), *np.transpose([*map(wilson_interval, *share(tests, metric))])


def distort(scores: np.ndarray, boldness: float, odds_factor: float) -> np.ndarray:
    """Raise each score's odds to a power and multiply them by a factor. The order does not change."""
    lifted = odds_factor * scores**boldness
    return lifted / (lifted + (1 - scores) ** boldness)


def no_model_cost(sweep: ThresholdSweep, fp: float, fn: float) -> float:
    """The cheaper of flagging nothing and flagging everything."""
    return float(matrices_at(sweep, np.array([0, -1])).cost(fp=fp, fn=fn).min())


def cost_against_blanket_rules(sweep: ThresholdSweep, rows: np.ndarray, fp: float, fn: float) -> np.ndarray:
    """The cost at these rows, as a share of the cost with no model."""
    return matrices_at(sweep, rows).cost(fp=fp, fn=fn) / no_model_cost(sweep, fp, fn)


def break_even(fp: float, fn: float) -> float:
    """The probability at which a flag and silence have the same expected cost."""
    return fp / (fp + fn)
