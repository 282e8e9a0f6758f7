"""Which column holds the scores."""

import numpy as np

from beyond_accuracy.auditing.loading.column_names import ENOUGH_ROWS, marks_correctness, words
from beyond_accuracy.auditing.loading.number_formats import is_probability, numbers
from beyond_accuracy.auditing.loading.per_class_columns import named_for_classes, sum_to_one
from beyond_accuracy.auditing.loading.reading import Reading
from beyond_accuracy.auditing.loading.sampled_auc import sampled_auc
from beyond_accuracy.auditing.needs_choice import NeedsChoice
from helpers.checks import listing


def read_scores(
    reading: Reading, classes: tuple[str, str], actual: np.ndarray, predicted: np.ndarray | None
) -> np.ndarray | None:
    """The scores as they are written, or None if the file has only predicted classes."""
    options = reading.options
    candidates = _candidates(reading, classes, predicted) if options["score"] is None else []
    are_required = predicted is None or "score" in reading.chosen or options["score_means"]
    if not candidates and not are_required:
        return None
    column = reading.take("score", candidates)
    scores = _without_missing_codes(numbers(column, reading.table.decimal_marks))
    # With no predicted classes to confirm the scores, another column may be the model's output.
    if predicted is None and options["score_means"] is None:
        auc = sampled_auc(scores, actual)
        if options["predicted"] is None:
            _check_for_predicted_classes(reading, scores, actual, auc)
        if options["score"] is None:
            _check_for_other_scores(reading, scores, actual, auc)
    return scores


def _candidates(reading: Reading, classes: tuple[str, str], predicted: np.ndarray | None) -> list[str]:
    candidates = reading.candidates["score"]
    # Where each class has a column of probabilities or logits, the positive class's stands for both.
    for positive, negative in named_for_classes(reading, classes):
        if not reading.has_fractions(positive):
            continue
        if positive not in reading.probability_columns() or sum_to_one(reading, [positive, negative]):
            candidates = [positive, *(name for name in candidates if name not in (positive, negative))]
    if predicted is None or any(sampled_auc(values, predicted) > 0.999 for values in reading.numbers(*candidates)):
        return candidates
    # Whatever its name, a column may hold the scores if a threshold on it gives the predicted classes.
    for name, values in reading.probability_columns().items():
        if name not in candidates and len(values) >= ENOUGH_ROWS and abs(sampled_auc(values, predicted) - 0.5) > 0.499:
            return [*candidates, name]
    return candidates or [name for name in reading.numeric_columns() if "confidence" in words(name)]


def _without_missing_codes(scores: np.ndarray) -> np.ndarray:
    """A code such as -999, far from the other scores, becomes nan. What passes 0 or 1 by rounding is clipped."""
    is_outside = abs(scores - 0.5) > 0.5 + 1e-6
    if not is_outside.any():
        return scores.clip(0, 1) if (scores > 0.001).any() else scores
    outside = np.unique(scores[is_outside])
    inside = np.unique(scores[(scores > 0.001) & (scores < 1)][:1000])
    look_like_codes = ((abs(outside) >= 99) | (outside == outside.round())).all()
    if len(outside) <= 2 and len(inside) >= 5 and look_like_codes:
        return np.where(is_outside, np.nan, scores)
    largest_usual = np.nanmax(abs(scores), where=~np.isin(abs(scores), (999, 9999, 99999)), initial=1)
    return np.where(abs(scores) > 5 * largest_usual, np.nan, scores)


def _check_for_predicted_classes(reading: Reading, scores: np.ndarray, actual: np.ndarray, auc: float) -> None:
    """A confidence, or a mark of 0 or 1, tells more about whether some column is right than about the class."""
    rows = reading.table.sample_rows
    agreements = list(reading.columns_like(reading.actual).items())
    may_be_confidence = not ((scores > 0) & (scores < 0.5)).any()
    if may_be_confidence:
        for name in reading.unused:
            cells = reading.table.sample(name)
            codes = set(cells)
            if len(codes) == 2 and not marks_correctness(name):
                agreements += [(name, (cells == code) == actual[rows]) for code in codes]
    to_beat = max(0.5, auc)
    if (scores < 0.5).any():
        to_beat = max(to_beat, 1 - auc)
    others = sorted({name for name, agrees in agreements if sampled_auc(scores[rows], agrees, -2) > to_beat})
    if others:
        raise NeedsChoice(
            f"{reading.chosen['score']!r} may say how likely an answer is to be right. "
            f"Is {listing(others)} predicted, or the label?",
            predicted=[*others, False],
            label=others if reading.options["label"] is None else [],
        )


def _check_for_other_scores(reading: Reading, scores: np.ndarray, actual: np.ndarray, auc: float) -> None:
    others = []
    for name, values in reading.numeric_columns().items():
        if not reading.has_fractions(name):
            continue
        # A probability competes if it ranks better, or if the score is not one. Other numbers must be far better.
        is_likely = is_probability(values) and (sampled_auc(values, actual) > auc or not is_probability(scores))
        to_beat = 0.5 if is_likely else max(auc, 0.5)
        if sampled_auc(values, actual, -2) > to_beat:
            others.append(name)
    if others:
        chosen = reading.chosen["score"]
        raise NeedsChoice(f"{listing(others)} could hold the scores, as well as {chosen!r}.", score=[*others, chosen])
