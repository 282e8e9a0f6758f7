"""Tests of a reading. Where one fails, the one reading that fits is taken and noted, or the user is asked."""

import numpy as np

from beyond_accuracy.audit.loading.cells import as_array, texts
from beyond_accuracy.audit.loading.classes import key_of
from beyond_accuracy.audit.loading.columns import Reading
from beyond_accuracy.audit.loading.names import COUNT_WORDS, looks_like_weights, may_be_feature, may_be_label, words
from beyond_accuracy.audit.loading.refusals import ENOUGH_ROWS, NeedsChoice
from beyond_accuracy.audit.options import option
from helpers._support.positive import is_usual


def ordered(scores: np.ndarray, marked: np.ndarray) -> tuple[float, float]:
    """In a sample of pairs, how often the marked row scores lower than the unmarked one, and how often higher."""
    scores, marked = (values[:: len(scores) // 20_000 + 1] for values in (scores, marked))
    ours, others = np.sort(scores[marked]), np.sort(scores[~marked])
    pairs = max(1, len(ours) * len(others))
    return np.searchsorted(ours, others).sum() / pairs, np.searchsorted(others, ours).sum() / pairs


def splits(scores: np.ndarray, marked: np.ndarray) -> bool:
    """Whether some threshold has the marked rows on one side and the rest on the other."""
    rarer, commoner = sorted(ordered(scores, marked))
    return rarer == 0 and commoner > 0.9


def unnamed_scores(reading: Reading, predicted: np.ndarray) -> list[str]:
    """Columns of chances, without a usual name, that the predicted classes seem to come from."""
    found = []
    for name, top in _spare_chances(reading).items():
        fits = len(top) >= ENOUGH_ROWS and splits(top, predicted[:: reading.step])
        found += [name] if fits or ("confidence" in words(name) and top.min() >= 0.5) else []
    return found


def _spare_chances(reading: Reading) -> dict[str, np.ndarray]:
    tops = {name: as_array(reading.sample[name], reading.table.marks) for name in reading.free}
    fractions = {name: top for name, top in tops.items() if top.dtype.kind == "f" and len(set(top)) > 2}
    return {name: top for name, top in fractions.items() if 0 <= top.min() <= top.max() <= 1}


def check_score(reading: Reading, actual: np.ndarray, scores: np.ndarray) -> None:
    """With no predicted classes to go by, a 'credit_score' may be a feature, if chances beside it rank better."""
    if reading.given["score"] is None and may_be_feature(name := reading.chosen["score"]):
        marked, ours = actual[:: reading.step], ordered(scores, actual)[1]
        if better := [other for other, top in _spare_chances(reading).items() if ordered(top, marked)[1] > ours]:
            raise NeedsChoice(
                f"{name!r} may be a feature, since another column ranks better.", "score", [*better, name]
            )


def fit_scores(reading: Reading, scores: np.ndarray, predicted: np.ndarray) -> np.ndarray:
    """Scores that order the predicted classes, as the positive class's do."""
    name, (wrong, _) = reading.chosen["score"], ordered(scores, predicted)
    chances, feature = 0 <= scores.min() <= scores.max() <= 1, may_be_feature(name)
    if chances and not feature and scores.min() >= 0.5 and (wrong or not predicted.any()):
        meant, turned = "the confidence in the predicted class", np.where(predicted, scores, 1 - scores)
    elif chances and not feature and wrong and splits(scores, predicted):
        meant, turned = "the chance of the negative class", 1 - scores
    else:
        # A threshold for each group puts a few pairs out of order. So does a feature that the model leans on.
        if wrong > (0.1 if not feature else 0.02 if chances else 0):
            cause = f"{name!r} does not order the predicted classes, so it may not be this model's score."
            reading.doubt(f"{cause} Leave it out with {option('score', False)}.", "score", [name, *reading.free])
        return scores
    if reading.given["score"] is not None:
        reading.notes.append(f"Warning: {name!r} seems to be {meant}. Without {option('score')} it is turned round.")
        return scores
    reading.notes.append(f"{name!r} is {meant}, so it was turned round into the chance of the positive class.")
    return turned


def check_label(reading: Reading, actual: np.ndarray, scores: np.ndarray | None, predicted: np.ndarray | None) -> None:
    """A label that the model never gets wrong, or never scores under 0.5, may be the model's own."""
    name, large, argument = reading.chosen["label"], len(actual) >= ENOUGH_ROWS, "label"
    if (scores is not None and splits(scores, actual)) or (predicted is not None and (predicted == actual).all()):
        cause = f"The model tells the classes in {name!r} apart without one error, so they may be its own predictions."
    elif scores is not None and predicted is None and large and 0.5 <= scores.min() < scores.max() <= 1:
        cause = "No score is under 0.5, so they may be the confidence in a column of predicted classes."
        argument = "label" if reading.given["label"] is None else "predicted"
    else:
        return
    ours, rivals = [*map(key_of, texts(reading.sample[name]))], []
    for other in reading.free:
        keys = [*map(key_of, texts(reading.sample[other]))]
        found = set(keys) - {""}
        alike = may_be_label(other) or (large and (found <= set(ours) or is_usual(found)))
        rivals += [other] if alike and keys != ours and 1 < len(found) <= max(2, len(set(ours))) else []
    if rivals:
        reading.doubt(cause, argument, rivals + [name] * (argument == "label"))
    elif large:
        reading.notes.append(f"Warning: {cause}")


def _fills_a_matrix(reading: Reading, name: str) -> bool:
    """Whether each row is one cell of a confusion matrix, and this column holds more than their numbers in turn."""
    rows, column = len(reading.frame), reading.frame[name]
    is_square = "score" not in reading.chosen and rows == len(reading.labels[0].sizes()) ** 2 > 1
    return is_square and column.dtype.kind == "i" and column.max() - column.min() >= rows and "id" not in words(name)


def check_unused(reading: Reading) -> None:
    """Point out weights, and ask about the counts of a contingency table, in which no two rows are alike."""
    for name in reading.free:
        if looks_like_weights(name):
            reading.notes.append(f"{name!r} looks like weights, and is unused until named with {option('weight')}.")
        elif reading.given["count"] is None and (
            set() < set(words(name)) <= COUNT_WORDS or _fills_a_matrix(reading, name)
        ):
            cause = f"If {name!r} counts the cases in each row, name it with {option('count')}."
            rows, taken = reading.sample.drop(columns=name).astype(str), [*reading.chosen.values()]
            groups = [taken[0], *(each for each in rows if rows[each].nunique() <= len(rows) / 4)]
            binned = "score" not in reading.chosen or rows[reading.chosen["score"]].nunique() <= 0.75 * len(rows)
            if binned and not all(rows.duplicated([*taken, group]).any() for group in groups):
                raise NeedsChoice(f"{cause} If not, load with {option('count', False)}.", "count", [name])
            reading.notes.append(cause)
