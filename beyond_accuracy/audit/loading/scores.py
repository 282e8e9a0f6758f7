"""Which column holds the scores."""

from typing import Any

import numpy as np

from beyond_accuracy.audit.loading.cells import is_probability, numbers, without_codes
from beyond_accuracy.audit.loading.columns import Reading
from beyond_accuracy.audit.loading.names import ENOUGH_ROWS, words
from beyond_accuracy.audit.questions import NeedsChoice
from helpers._support.inputs import listing
from helpers.thresholds import ThresholdSweep


def auc(scores: np.ndarray, marked: np.ndarray, errors: float = 0) -> float:
    """On a sample, and moved by so many of the Mann-Whitney test's standard errors. With one class it is nan."""
    sides = [rows[:: len(rows) // 5000 + 1] for rows in map(np.flatnonzero, (marked, ~marked))]
    if not all(map(len, sides := [rows[abs(scores[rows]) < np.inf] for rows in sides])):
        return np.nan
    error, rows = np.sqrt(sum(1 / len(rows) for rows in sides) / 12), np.concatenate(sides)
    return ThresholdSweep(marked[rows], scores[rows]).roc_auc + errors * error


def take(reading: Reading, names: tuple[str, str], actual: np.ndarray, flagged: np.ndarray | None = None) -> Any:
    """The scores as they are written, or None if the file has only predicted classes."""
    found = _candidates(reading, names, flagged) if reading.given["score"] is None else []
    if not (found or "score" in reading.chosen or flagged is None or reading.given["score_means"]):
        return None
    values = without_codes(numbers(reading.take("score", found), reading.table.marks))
    if flagged is None and reading.given["score_means"] is None:
        _check_rivals(reading, values, actual)
    return values


def _candidates(reading: Reading, names: tuple[str, str], flagged: np.ndarray | None) -> list[str]:
    """Where each class has a column of probabilities or logits, the positive class's stands for both."""
    found = reading.found["score"]
    for ours, theirs in reading.families(names):
        if reading.has_fractions(ours) and (ours not in reading.probabilities() or reading.adds_up([ours, theirs])):
            found = [ours, *(name for name in found if name not in (ours, theirs))]
    if flagged is None or any(auc(each, flagged) > 0.999 for each in reading.numbers(*found)):
        return found
    # Whatever its name, the column that the predicted classes were cut from may hold the scores.
    others = {name: each for name, each in reading.probabilities().items() if name not in found}
    cut = [name for name, each in others.items() if abs(auc(each, flagged) - 0.5) > 0.499 and len(each) >= ENOUGH_ROWS]
    return found + cut[:1] or [name for name in reading.numeric() if {"confidence", "logprob"} & {*words(name)}]


def _check_rivals(reading: Reading, scores: np.ndarray, actual: np.ndarray) -> None:
    """With no predicted classes to confirm the scores, another column may be the model's output."""
    name, ours, given = reading.chosen["score"], auc(scores, actual), reading.given
    # A confidence, or a mark of 0 or 1, tells more about whether some column is right than about the class.
    alike = reading.alike(reading.labels[0]) if given["predicted"] is None else {}
    to_beat = max(0.5, ours, 1 - ours if (scores < 0.5).any() else 0)
    if rivals := [other for other in alike if auc(scores[reading.table.sampled], alike[other], -2) > to_beat]:
        cause = f"{name!r} may only say whether {listing(rivals)} is right. Which classes are the predicted ones?"
        raise NeedsChoice(cause, predicted=[*rivals, False], label=rivals * (given["label"] is None))
    for other, values in reading.numeric().items() if given["score"] is None else ():
        # A probability is a rival if it ranks better, or if the score is not one. Other numbers must be far better.
        is_likely = is_probability(values) and (auc(values, actual) > ours or not is_probability(scores))
        if reading.has_fractions(other) and auc(values, actual, -2) > (0.5 if is_likely else max(ours, 0.5)):
            rivals.append(other)
    if rivals:
        raise NeedsChoice(f"{listing(rivals)} could hold the scores, as well as {name!r}.", score=[*rivals, name])
