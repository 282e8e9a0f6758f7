"""What a column of scores means, and how it becomes the scores of the positive class."""

from dataclasses import replace

import numpy as np

from beyond_accuracy.auditing.loading.column_names import companions, role
from beyond_accuracy.auditing.loading.number_formats import is_probability
from beyond_accuracy.auditing.loading.reading import Reading
from beyond_accuracy.auditing.loading.sampled_auc import sampled_auc
from beyond_accuracy.auditing.needs_choice import NeedsChoice
from helpers.checks import as_numbers
from helpers.predictions import Predictions

MEANINGS = {
    "positive": "the score of the positive class",
    "negative": "the score of the negative class",
    "confidence": "the confidence in the predicted class",
    "logits": "one of two logits, the model's raw outputs for the two classes",
    "correct": "1 if the model was right and 0 if it was wrong",
}
# The positive class's scores, under each meaning that a column can have.
Conversions = dict[str, np.ndarray]


def with_scores(reading: Reading, data: Predictions, values: np.ndarray) -> Predictions:
    """`data` with these scores. The user says what they mean, or the predicted classes show it, or it asks."""
    name = reading.chosen["score"]
    conversions = _conversions(reading, data, values)
    meaning = reading.options["score_means"]
    if meaning == "confidence" and data.predicted is None:
        reading.take("predicted")  # This asks for the column.
    if meaning is None:
        meaning = "positive" if data.predicted is None else _inferred_meaning(data, conversions)
        doubt = _doubt_about(meaning, data, conversions)
    elif meaning not in conversions:
        doubt = f"cannot be {MEANINGS.get(meaning, repr(meaning))}"
    else:
        doubt = ""
    if doubt:
        raise _question(reading, data, conversions, meaning, doubt)

    if meaning != "positive":
        reading.notes.append(f"Read {name!r} as {MEANINGS[meaning]}.")
    if meaning != "correct":
        return replace(data, scores=as_numbers(conversions[meaning], name))
    if data.predicted is None:
        return replace(data, predicted=conversions["correct"] == 1)
    return data


def _conversions(reading: Reading, data: Predictions, values: np.ndarray) -> Conversions:
    are_probabilities = is_probability(values)
    conversions = {"positive": values, "negative": 1 - values if are_probabilities else -values}
    if data.predicted is not None:
        conversions["confidence"] = _from_confidence(values, data.predicted)
    if are_probabilities:
        if ((values == 0) | (values == 1)).all():
            conversions["correct"] = (data.actual == (values == 1)).astype(float)
        return conversions
    name, numeric = reading.chosen["score"], reading.numeric_columns()
    partners = [other for other in companions(name, numeric) if role(other) == role(name)]
    if len(partners) == 1:
        other_logits = numeric[partners[0]][reading.kept_rows]
        # The other class's logit does not rank the positives higher, as another model's would.
        if sampled_auc(other_logits, data.actual, -2) < 0.5:
            conversions["logits"] = np.exp(-np.logaddexp(0, other_logits - values))  # The softmax of the two.
    return conversions


def _from_confidence(values: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """A confidence may be a probability, its logarithm or a percentage. On any other scale, it can still rank."""
    if is_probability(values):
        return np.where(predicted, values, 1 - values)
    probabilities = np.exp(values) if values.max() <= 0 else values / 100
    if is_probability(probabilities) and np.median(probabilities) > 0.4:
        return np.where(predicted, probabilities, 1 - probabilities)
    from_zero = values - min(values.min(), 0)
    return np.where(predicted, from_zero, -from_zero)


def _inferred_meaning(data: Predictions, conversions: Conversions) -> str | None:
    """A model's predicted classes follow its scores, so they show what the scores mean. None if nothing fits."""
    valid = ~np.asarray(data.invalid)
    values = conversions["positive"][valid]
    predicted = np.asarray(data.predicted)[valid]
    is_correct = predicted == data.actual[valid]
    if np.array_equal(values, is_correct) and not np.array_equal(values, predicted):
        return "correct"

    agreement = sampled_auc(values, predicted)
    converted = conversions["confidence"][valid]
    confidence = np.where(predicted, converted, 1 - converted)
    may_be_confidence = (abs(confidence - 0.75) <= 0.25).all()  # With two classes, it lies from 0.5 to 1.
    if agreement < 0.01 and not may_be_confidence:
        return "negative"
    orders_the_classes = agreement > 0.9 or agreement == 0
    if may_be_confidence and not orders_the_classes and sampled_auc(values, is_correct, -2) > 0.5:
        return "confidence"
    # A threshold for each group puts a few pairs out of order. So does a feature that the model relies on.
    min_agreement = 0.9 if is_probability(values) and (values < 0.5).any() else 0.98
    return None if agreement < min_agreement else "positive"


def _doubt_about(meaning: str | None, data: Predictions, conversions: Conversions) -> str:
    """Why a meaning that the user did not give may be wrong, in words that follow the column's name. Or else ""."""
    if meaning is None:
        return "does not order the predicted classes, so it may not be this model's score"
    if "correct" in conversions and data.predicted is None and sampled_auc(conversions["correct"], data.actual) > 0.5:
        return "holds only 0 and 1"
    if "logits" in conversions and meaning == "positive":
        return "may be one of a pair"
    auc = sampled_auc(conversions[meaning], data.actual)
    if auc < 0.35 or (auc < 0.5 and sampled_auc(conversions[meaning], data.actual, 2) < 0.5):
        return f"is worse than random guessing, with an AUC of {auc:.2f}"
    return ""


def _question(
    reading: Reading, data: Predictions, conversions: Conversions, meaning: str | None, doubt: str
) -> NeedsChoice:
    """It offers what beats guessing, the best first. The user can also confirm the meaning that is in doubt."""
    name = reading.chosen["score"]
    aucs = {each: sampled_auc(scores, data.actual) for each, scores in conversions.items()}
    best_first = sorted(conversions, key=lambda each: (each != "correct", -aucs[each]))
    offered = [each for each in best_first if each in (meaning, "positive") or aucs[each] > 0.5]
    choices = "; or ".join(f"{MEANINGS[each]} ({each!r})" for each in offered)
    cause = f"Column {name!r} {doubt}. The positive class is {data.classes[0]!r}. Is the column {choices}?"
    if meaning is None:
        other_scores = [*reading.probability_columns(), False]
        return NeedsChoice(cause, score_means=offered, score=other_scores, predicted=[False])
    return NeedsChoice(cause, score_means=offered, score=companions(name, reading.numeric_columns()))
