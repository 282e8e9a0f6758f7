"""What a column of scores means, and how it becomes the score of the positive class."""

from dataclasses import replace
from typing import Any

import numpy as np

from beyond_accuracy.audit.loading.cells import is_probability
from beyond_accuracy.audit.loading.columns import Reading
from beyond_accuracy.audit.loading.names import ENOUGH_ROWS, companions, role
from beyond_accuracy.audit.loading.scores import auc
from beyond_accuracy.audit.questions import NeedsChoice
from helpers._support.inputs import as_numbers
from helpers._support.predictions import Predictions

MEANINGS = {
    "positive": "the score of the positive class",
    "negative": "the score of the negative class",
    "confidence": "the confidence in the predicted class",
    "logits": "the positive class's logit, one of a pair",
    "correct": "1 if the model was right and 0 if it was wrong",
}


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
    if is_share and not (values % 1).any():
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
    elif "correct" in found and data.predicted is None and len(values) >= ENOUGH_ROWS:
        doubt = "holds only 0 and 1"
    elif "logits" in found and shown == "positive":
        doubt = "may be one of a pair of logits"
    elif auc(found[shown], data.actual, 2) < 0.5 or auc(found[shown], data.actual) < 0.35:
        doubt = f"is worse than guessing, with an AUC of {auc(found[shown], data.actual):.2f}"
    if doubt:  # Offer what beats guessing, the best first. The user can also say that the reading is right.
        best_first = sorted(found, key=lambda each: (each != "correct", -auc(found[each], data.actual)))
        offered = [each for each in best_first if each in (shown, "positive") or auc(found[each], data.actual) > 0.5]
        choices = ", or ".join(f"{MEANINGS[each]} ({each!r})" for each in offered)
        others = [*reading.probabilities(), False] if shown is None else companions(name, reading.numeric())
        raise NeedsChoice(
            f"Column {name!r} {doubt}. Is it {choices}?", score_means=offered, score=others * ("logits" not in found)
        )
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
    if (order := auc(values, flagged)) < 0.01:
        return "negative"
    sure = np.where(flagged, found["confidence"][valid], 1 - found["confidence"][valid])
    if (abs(sure - 0.75) <= 0.25).all() and not order > 0.9 and auc(values, flagged == actual, -2) > 0.5:
        return "confidence"
    # A threshold for each group puts a few pairs out of order. So does a feature that the model relies on.
    return None if order < (0.9 if is_probability(values) and (values < 0.5).any() else 0.98) else "positive"
