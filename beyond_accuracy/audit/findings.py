"""What stands out about a model, in plain words. Each finding names the lesson that explains it."""

from collections.abc import Iterator, Mapping

import numpy as np

from helpers._support.cautions import FEW
from helpers._support.formats import number
from helpers._support.inputs import listing
from helpers.calibration import Calibration
from helpers.confusion import ConfusionMatrix
from helpers.intervals import Interval, wilson_interval
from helpers.multiclass import MulticlassMatrix
from helpers.thresholds import ThresholdSweep

LESSONS = {
    2: "The accuracy paradox",
    3: "Precision and recall",
    5: "Thresholds",
    6: "Choosing a threshold",
    7: "ROC and precision-recall curves",
    8: "Base rates",
    9: "Uncertainty",
    10: "Calibration",
    11: "What averages hide",
}


def see(lesson: int, text: str) -> str:
    return f"{text} See lesson {lesson}, {LESSONS[lesson]}."


def on_balance(counts: Mapping[str, int], binary: bool) -> Iterator[str]:
    few = {name: count for name, count in counts.items() if count < FEW}
    if binary:
        for kind, (name, count) in zip(("positives", "negatives"), counts.items(), strict=True):
            if name in few:
                yield see(9, f"Too few {kind} to tell much: the class {name!r} has {count}. Collect more.")
        if not few and len(set(counts.values())) == 1:
            yield see(8, "The classes are exactly even. If they are not so in real use, precision will differ.")
    elif few:
        yield see(9, f"Too few cases to tell much about {listing(few)}: each has under {FEW}. Collect more.")


def on_accuracy(matrix: ConfusionMatrix | MulticlassMatrix) -> Iterator[str]:
    counts = (
        np.array([[matrix.tp, matrix.fn], [matrix.fp, matrix.tn]])
        if isinstance(matrix, ConfusionMatrix)
        else matrix.counts
    )
    # Only the cases on which the model and doing nothing differ can tell the two apart.
    commonest = counts.sum(axis=1).argmax()
    both_right = counts[commonest, commonest]
    gained, lost = counts.trace() - both_right, counts[commonest].sum() - both_right
    clear = gained > lost and wilson_interval(gained, gained + lost)[0] > 0.5
    verdict = "beats" if clear else "is above" if gained > lost else "is no better than"
    doubt = ", but that could be luck" * (verdict == "is above")
    baseline = f"doing nothing, which scores {number(matrix.baseline_accuracy)}"
    yield see(2, f"The accuracy, {number(matrix.accuracy)}, {verdict} {baseline}{doubt}.")


def on_errors(matrix: ConfusionMatrix) -> Iterator[str]:
    if matrix.flagged == 0:
        yield see(5, "Nothing is flagged, so precision is undefined.")
    else:
        caught = f"It catches {matrix.tp:,} of the {matrix.tp + matrix.fn:,} positives"
        yield see(3, f"{caught}, and {matrix.fp:,} of its {matrix.flagged:,} flags are false alarms.")


def on_ranking(sweep: ThresholdSweep, auc: Interval) -> Iterator[str]:
    if auc.high < 0.5:
        yield see(7, f"The scores look reversed: the AUC is {number(sweep.roc_auc)}. Are they for the other class?")
    elif auc.low <= 0.5:
        lean = " It is below 0.5, so check that they are not reversed." * (sweep.roc_auc < 0.5)
        yield see(7, f"The scores may rank no better than guessing: the AUC is {auc.brief()}.{lean}")
    elif sweep.roc_auc == 1:
        yield see(10, "The ranking is perfect. Check that no test case, or copy of one, was used in training.")


def on_calibration(bins: Calibration) -> Iterator[str]:
    # A gap that is beyond chance, and large enough over all the cases to matter.
    gaps = (bins.mean_score - bins.high).clip(0) + (bins.low - bins.mean_score).clip(0)
    positives = bins.observed @ bins.count
    if gaps @ bins.count > 0.1 * min(positives, bins.count.sum() - positives):
        worst = (gaps * bins.count).argmax()
        example = f"Of the cases scored about {number(bins.mean_score[worst])}, the share positive is"
        yield see(10, f"Do not read the scores as chances. {example} {number(bins.observed[worst])}.")


def on_weakest_class(each: Mapping[str, ConfusionMatrix]) -> Iterator[str]:
    recalls = {name: matrix.recall for name, matrix in each.items() if matrix.tp + matrix.fn}
    weakest = min(recalls, key=recalls.__getitem__)
    if recalls[weakest] < max(recalls.values()):
        yield see(11, f"The class with the lowest recall is {weakest!r}, at {number(recalls[weakest])}.")
