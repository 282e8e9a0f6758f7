"""The parts that are worked out from a student's own rows. Each says what is wrong, or "" if nothing is."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from helpers import ConfusionMatrix, ThresholdSweep

from . import handout
from .faults import fault_in_numbers

PRICE_FP, PRICE_FN = 700, 4000
FLOOR = 0.95
NOT_A_THRESHOLD = "A threshold is one number, with no quotes."


@dataclass
class Work:
    """One answer, with all the `names` that the notebook had set by then."""

    student: str
    answer: Any
    names: dict[str, Any]

    @cached_property
    def validation(self) -> ThresholdSweep:
        rows = handout.rows(self.student)
        return ThresholdSweep(rows.actual, rows.scores)

    @cached_property
    def test(self) -> ThresholdSweep:
        rows = handout.rows(self.student, "test")
        return ThresholdSweep(rows.actual, rows.scores)

    @property
    def usual(self) -> ConfusionMatrix:
        return self.validation.at(0.5)

    def fault(self, right: Any, *mistakes: tuple[Any, str], exact: bool = False) -> str:
        known = {repr(value): diagnosis for value, diagnosis in mistakes}
        key = {"solution": f"answer = {right!r}", "mistakes": known, "setup": "nan = math.nan"}
        # An F1 that is made from a rounded precision and recall can be out in its third decimal.
        leeway = {} if exact else {"allow_percent": True, "tolerance": 0.0015}
        return fault_in_numbers(self.answer, exact=exact, **leeway, **key)


def my_counts(work: Work) -> str:
    tp, fp, fn, tn = work.usual.tp, work.usual.fp, work.usual.fn, work.usual.tn
    return work.fault(
        (tp, fp, fn, tn),
        ((tp, fn, fp, tn), "FP and FN are swapped. A false positive is a sound pipe that was flagged."),
        ((tn, fp, fn, tp), "That is scikit-learn's order, with the negative class first. Start with TP."),
        ((tn, fn, fp, tp), "That takes a sound pipe as positive. Here a leak is."),
        exact=True,
    )


def my_accuracies(work: Work) -> str:
    counts = work.usual
    accuracy, baseline = counts.accuracy, counts.baseline_accuracy
    return work.fault(
        (accuracy, baseline),
        ((baseline, accuracy), "Those are the wrong way round. Give the model's accuracy first."),
        ((accuracy, counts.prevalence), "The second is the prevalence. The baseline is right on every sound pipe."),
        ((accuracy, 0.5), "Random guessing scores 0.5. The baseline always predicts the majority class."),
    )


def my_shares(work: Work) -> str:
    counts = work.usual
    return work.fault(
        (counts.precision, counts.recall),
        ((counts.recall, counts.precision), "Those are swapped. Precision divides by TP + FP, and comes first."),
        ((counts.precision, counts.specificity), "The second is the specificity. Recall divides by the leaks."),
    )


def my_f1s(work: Work) -> str:
    counts, baseline = work.usual, work.validation.at(0).f1
    plain_means = (counts.precision + counts.recall) / 2, (counts.prevalence + 1) / 2
    return work.fault(
        (counts.f1, baseline),
        ((baseline, counts.f1), "Those are the wrong way round. Give the model's F1 first."),
        (plain_means, "Those are arithmetic means of precision and recall. F1 is their harmonic mean."),
        ((counts.f1, counts.prevalence), "The second is only the precision of flagging everything. Its recall is 1."),
        ((counts.f1, 0), "It is flagging nothing that has an F1 of 0. Flagging everything catches every leak."),
    )


def highest_threshold(work: Work) -> str:
    sweep, chosen = work.validation, _threshold_in(work.answer)
    if chosen is None:
        return NOT_A_THRESHOLD
    best = _highest(sweep)
    counts, wanted = sweep.at(chosen), sweep.at(best)
    if counts.recall >= FLOOR and counts.fp == wanted.fp:
        return ""
    if slip := _slip(sweep, chosen, best):
        return slip
    if counts.recall < FLOOR:
        return f"On your data that catches {counts.tp} of {counts.tp + counts.fn} leaks, which is under {FLOOR:.0%}."
    return f"That catches enough leaks, but a higher threshold does so with under {counts.fp} false positives."


def my_digs(work: Work) -> str:
    def fault_at(threshold: float) -> str:
        counts = work.validation.at(threshold)
        return work.fault(
            (counts.flagged, counts.fp),
            ((counts.tp, counts.fp), "The first counts only TP. A crew digs at every flagged pipe."),
            ((counts.flagged, counts.fn), "The second is FN. A dig for nothing is a false positive."),
            exact=True,
        )

    return _following_on(work.names.get("highest_threshold"), _highest(work.validation), fault_at)


def cheapest_threshold(work: Work) -> str:
    sweep, chosen = work.validation, _threshold_in(work.answer)
    if chosen is None:
        return NOT_A_THRESHOLD
    best = _cheapest(sweep)
    if _cost(sweep, chosen) == _cost(sweep, best):
        return ""
    if slip := _slip(sweep, chosen, best):
        return slip
    if abs(chosen - PRICE_FP / (PRICE_FP + PRICE_FN)) < 0.005:
        return "That is the cost-optimal threshold for calibrated scores. These are not, so try every threshold."
    mistakes = [
        (work.test, _cheapest(work.test), "That is the best on the test set. Choose on the validation set."),
        (sweep, sweep.best("cost", fp=PRICE_FN, fn=PRICE_FP), "The costs are swapped. A false negative costs more."),
        (sweep, sweep.best("accuracy"), "That has the best accuracy, which gives both errors the same cost."),
        (sweep, sweep.best("f1"), "That has the best F1, which ignores the costs."),
    ]
    said = [why for rows, other, why in mistakes if rows.at(other).flagged == rows.at(chosen).flagged]
    return said[0] if said else f"On your validation set that costs {_cost(sweep, chosen):,}, and another costs less."


def my_cost(work: Work) -> str:
    def fault_at(threshold: float) -> str:
        counts = work.test.at(threshold)
        return work.fault(
            _cost(work.test, threshold),
            (_cost(work.validation, threshold), "That is the cost on the validation set. Report it on the test set."),
            (_cost(work.test, _cheapest(work.test)), "That tunes the threshold again, on the test set. Keep yours."),
            (counts.cost(fp=PRICE_FN, fn=PRICE_FP), "The costs are swapped. A false negative costs more."),
            (counts.fp + counts.fn, "That counts the errors. Multiply each kind by its cost."),
            exact=True,
        )

    return _following_on(work.names.get("cheapest_threshold"), _cheapest(work.validation), fault_at)


def _following_on(earlier: Any, best: float, fault_at: Callable[[float], str]) -> str:
    """A wrong threshold loses its marks only once, so an answer that follows from it is right too."""
    chosen = _threshold_in(earlier)
    return fault_at(best) and fault_at(best if chosen is None else chosen)


def _slip(sweep: ThresholdSweep, chosen: float, best: float) -> str:
    """The mistakes that do not depend on what the threshold was chosen for."""
    if chosen == 0.5:
        return "That is the default threshold, which is not the best one here. Choose one for your own data."
    if 1 < chosen <= 100:
        return "That flags nothing, since the scores lie between 0 and 1. Give the threshold on their scale."
    if chosen in (round(best, 2), round(best, 3)):
        return "That is rounded so far that it flags other pipes. Keep every digit of the threshold."
    if chosen == max(sweep.scores[sweep.scores < best], default=None):
        return "That is one score too low. A pipe is flagged at or above the threshold, so compare with `>=`."
    return ""


def _threshold_in(answer: Any) -> float | None:
    numbers = handout.numbers_in(answer)
    return float(numbers[0]) if len(numbers) == 1 and not math.isnan(numbers[0]) else None


def _highest(sweep: ThresholdSweep) -> float:
    return float(sweep.thresholds[sweep.recall >= FLOOR][0])


def _cheapest(sweep: ThresholdSweep) -> float:
    return sweep.best("cost", fp=PRICE_FP, fn=PRICE_FN)


def _cost(sweep: ThresholdSweep, threshold: float) -> int:
    return round(sweep.at(threshold).cost(fp=PRICE_FP, fn=PRICE_FN))


PARTS = {
    part.__name__: part
    for part in (my_counts, my_accuracies, my_shares, my_f1s, highest_threshold, my_digs, cheapest_threshold, my_cost)
}
