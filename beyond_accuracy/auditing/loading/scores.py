"""Which column holds the scores, what they mean, and how they become the scores of the positive class."""

from dataclasses import replace
from typing import Any

import numpy as np

from beyond_accuracy.auditing.loading.column_names import ENOUGH_ROWS, companions, role, says_if_right, words
from beyond_accuracy.auditing.loading.columns import Reading
from beyond_accuracy.auditing.loading.number_formats import is_probability, numbers, without_codes
from beyond_accuracy.auditing.questions import NeedsChoice
from helpers.checks import as_numbers, listing
from helpers.predictions import Predictions
from helpers.thresholds import ThresholdSweep

MEANINGS = {
    "positive": "the score of the positive class",
    "negative": "the score of the negative class",
    "confidence": "the confidence in the predicted class",
    "logits": "one of two logits, the model's raw outputs for the two classes",
    "correct": "1 if the model was right and 0 if it was wrong",
}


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
    return found + cut[:1] or [name for name in reading.numeric() if "confidence" in words(name)]


def _check_rivals(reading: Reading, scores: np.ndarray, actual: np.ndarray) -> None:
    """With no predicted classes to confirm the scores, another column may be the model's output."""
    name, ours, given, sample = reading.chosen["score"], auc(scores, actual), reading.given, reading.table.sample
    # A confidence, or a mark of 0 or 1, tells more about whether some column is right than about the class.
    rows, agreements = reading.table.sampled, [*reading.alike(reading.labels[0]).items()]
    for other in reading.free if not ((scores > 0) & (scores < 0.5)).any() else ():
        if len(codes := set(sample[other])) == 2 and not says_if_right(other):
            agreements += [(other, (sample[other] == code) == actual[rows]) for code in codes]
    to_beat = max(0.5, ours, 1 - ours if (scores < 0.5).any() else 0) if given["predicted"] is None else np.inf
    if rivals := sorted({other for other, agree in agreements if auc(scores[rows], agree, -2) > to_beat}):
        cause = f"{name!r} may say how likely an answer is to be right. Is {listing(rivals)} predicted, or the label?"
        raise NeedsChoice(cause, predicted=[*rivals, False], label=rivals * (given["label"] is None))
    for other, values in reading.numeric().items() if given["score"] is None else ():
        # A probability is a rival if it ranks better, or if the score is not one. Other numbers must be far better.
        is_likely = is_probability(values) and (auc(values, actual) > ours or not is_probability(scores))
        if reading.has_fractions(other) and auc(values, actual, -2) > (0.5 if is_likely else max(ours, 0.5)):
            rivals.append(other)
    if rivals:
        raise NeedsChoice(f"{listing(rivals)} could hold the scores, as well as {name!r}.", score=[*rivals, name])


def _readings(reading: Reading, data: Predictions, values: np.ndarray) -> dict[str, np.ndarray]:
    """The positive class's scores, for each thing that these values can mean."""
    name, is_share = reading.chosen["score"], is_probability(values)
    found = {"positive": values, "negative": 1 - values if is_share else -values}
    if data.predicted is not None:
        # From 0 to 1, in per cent or as a logarithm. On any other scale, a confidence can still rank the rows.
        sure = values if is_share else np.exp(values) if values.max() <= 0 else values / 100
        is_scaled = is_share or (is_probability(sure) and np.median(sure) > 0.4)
        sure = sure if is_scaled else values - min(values.min(), 0)
        found["confidence"] = np.where(data.predicted, sure, 1 - sure if is_scaled else -sure)
    pair = [each for each in companions(name, reading.numeric()) if role(each) == role(name) and not is_share]
    # The other class's logit does not rank the positives higher, as another model's would.
    if len(pair) == 1 and auc(other := reading.numeric()[pair[0]][reading.keep], data.actual, -2) < 0.5:
        found["logits"] = np.exp(-np.logaddexp(0, other - values))  # The softmax of the two.
    if is_share and (values == (values > 0)).all():
        found["correct"] = 1.0 * (data.actual == (values == 1))
    return found


def interpret(reading: Reading, data: Predictions, values: np.ndarray) -> Predictions:
    """`data` with these scores. The user says what they mean, or the predicted classes show it, or it asks."""
    name, means, found = reading.chosen["score"], reading.given["score_means"], _readings(reading, data, values)
    if means == "confidence" and data.predicted is None:
        reading.take("predicted")
    shown, doubt = means or ("positive" if data.predicted is None else _shown_by(data, found)), ""
    if means is not None:
        doubt = "" if means in found else f"cannot be {MEANINGS.get(means, repr(means))}"
    elif shown is None:
        doubt = "does not order the predicted classes, so it may not be this model's score"
    elif "correct" in found and data.predicted is None and auc(found["correct"], data.actual) > 0.5:
        doubt = "holds only 0 and 1"
    elif "logits" in found and shown == "positive":
        doubt = "may be one of a pair"
    elif (area := auc(found[shown], data.actual)) < 0.35 or (area < 0.5 and auc(found[shown], data.actual, 2) < 0.5):
        doubt = f"is worse than guessing, with an AUC of {area:.2f}"
    if doubt:  # Offer what beats guessing, the best first. The user can also say that the reading is right.
        best_first = sorted(found, key=lambda each: (each != "correct", -auc(found[each], data.actual)))
        offered = [each for each in best_first if each in (shown, "positive") or auc(found[each], data.actual) > 0.5]
        choices = "; or ".join(f"{MEANINGS[each]} ({each!r})" for each in offered)
        others = [*reading.probabilities(), False] if shown is None else companions(name, reading.numeric())
        cause = f"Column {name!r} {doubt}. The positive class is {data.classes[0]!r}. Is the column {choices}?"
        raise NeedsChoice(cause, score_means=offered, score=others, predicted=[False] * (shown is None))
    reading.notes += [f"Read {name!r} as {MEANINGS[shown]}."] * (shown != "positive")
    if shown == "correct":
        return data if data.predicted is not None else replace(data, predicted=found[shown] == 1)
    return replace(data, scores=as_numbers(found[shown], name))


def _shown_by(data: Predictions, found: dict[str, np.ndarray]) -> Any:
    """A model's predicted classes follow its scores, so they show what the scores mean. None if nothing fits."""
    valid = ~np.asarray(data.invalid)
    values, flagged, actual = found["positive"][valid], np.asarray(data.predicted)[valid], data.actual[valid]
    if np.array_equal(values, flagged == actual) and not np.array_equal(values, flagged):
        return "correct"
    order, sure = auc(values, flagged), np.where(flagged, found["confidence"][valid], 1 - found["confidence"][valid])
    all_sure = (abs(sure - 0.75) <= 0.25).all()
    if order < 0.01 and not all_sure:
        return "negative"
    if all_sure and not (order > 0.9 or order == 0) and auc(values, flagged == actual, -2) > 0.5:
        return "confidence"
    # A threshold for each group puts a few pairs out of order. So does a feature that the model relies on.
    return None if order < (0.9 if is_probability(values) and (values < 0.5).any() else 0.98) else "positive"
