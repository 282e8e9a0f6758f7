"""Lesson 7: the two curves, and their areas."""

from random import Random

import numpy as np

from beyond_accuracy.assessment.bank.scenarios import any_scenario, any_scores, banded, listed
from beyond_accuracy.assessment.chart import Chart, Points
from beyond_accuracy.assessment.misconceptions import Misconception
from beyond_accuracy.assessment.question import Mistake, Question, Template
from helpers import ThresholdSweep

BANDS = [0.9, 0.6, 0.4, 0.1]


def _roc(sweep: ThresholdSweep) -> Points:
    return list(zip(sweep.false_positive_rate.tolist(), sweep.recall.tolist(), strict=True))


def _through(recalls: list[int], false_positive_rates: list[int]) -> ThresholdSweep:
    """A model whose ROC curve passes through three points, given in hundredths."""
    return banded(BANDS, *(np.diff([0, *rates, 100]).tolist() for rates in (recalls, false_positive_rates)))


def count_the_pairs(random: Random) -> Question:
    place, positives, negatives = any_scenario(random), random.randint(3, 4), random.randint(4, 5)
    sweep, pairs = any_scores(random, positives, negatives), positives * negatives
    wins = [int((score > sweep.scores[~sweep.actual]).sum()) for score in sorted(sweep.scores[sweep.actual])[::-1]]
    return Question(
        case=f"{place.opening} {place.scores(sweep)}",
        ask="What is its AUC?",
        answer=sweep.roc_auc,
        working=f"There are {positives} × {negatives} = {pairs} pairs of a positive and a negative. From the highest "
        f"down, the {place.bad} ones score higher than {listed([str(each) for each in wins])} of the {place.good} "
        f"ones. So {sum(wins)} of the {pairs} pairs are in the correct order, or {sweep.roc_auc:.3f}.",
        mistakes=[
            Mistake(
                ThresholdSweep(sweep.actual, sweep.scores >= 0.5).roc_auc,
                "That is the AUC of its predicted classes at 0.5. Compare the scores themselves, pair by pair.",
                Misconception.HARD_LABELS,
            ),
            Mistake(sweep.at(0.5).accuracy, "That is the accuracy at 0.5. AUC has no threshold: it counts pairs."),
            Mistake(1 - sweep.roc_auc, f"That counts the pairs in which the {place.good} one scores higher."),
        ],
    )


def walk_down_the_ranking(random: Random) -> Question:
    place, size = any_scenario(random), random.randint(8, 12)
    ranks = sorted(random.sample(range(1, size), 3))
    sweep = ThresholdSweep([rank in ranks for rank in range(1, size + 1)], range(size, 0, -1))
    notes = " + ".join(f"{caught}/{rank}" for caught, rank in enumerate(ranks, 1))
    return Question(
        case=f"{place.opening} It ranks {size} {place.cases}, with the highest score first and no ties. Those in "
        f"positions {listed([str(rank) for rank in ranks])} are {place.bad}, and the rest are {place.good}.",
        ask="What is its average precision?",
        answer=sweep.average_precision,
        working=f"At each {place.bad} one, calculate the precision down to that position. Then take the mean: "
        f"({notes}) / 3 = {sweep.average_precision:.3f}.",
        mistakes=[
            Mistake(
                float(np.trapezoid([1, *sweep.precision[1:]], sweep.recall)),
                "That joins the points of the curve with straight lines. Average precision is a sum of steps.",
                Misconception.TRAPEZOID,
            ),
            Mistake(
                float(sweep.precision[1:].mean()),
                f"That averages over every position. Use only the positions of the {place.positives}.",
            ),
            Mistake(sweep.roc_auc, "That is the AUC, which counts pairs."),
        ],
    )


def curves_that_cross(random: Random) -> Question:
    place, (quick, thorough) = any_scenario(random), random.sample("AB", 2)
    recalls = {
        quick: [random.randint(56, 66), random.randint(68, 73), random.randint(76, 80)],
        thorough: [random.randint(14, 24), random.randint(82, 86), random.randint(88, 94)],
    }
    models = {name: _through(recalls[name], [10, 30, 60]) for name in "AB"}
    area, other_area = (f"{model.roc_auc:.2f}" for model in models.values())
    if area != other_area:
        return curves_that_cross(random)
    if random.random() < 0.6:
        need = f"can afford to flag at most one in ten of the {place.negatives}, and wants the highest possible recall"
        best, other = quick, thorough
        working = f"At a false positive rate of 0.1, {best}'s recall is {recalls[best][0] / 100:.2f} and {other}'s is "
        working += f"{recalls[other][0] / 100:.2f}."
    else:
        need = f"must catch at least four in five of the {place.positives}, with the fewest false positives"
        best, other = thorough, quick
        working = f"Model {best} reaches a recall of 0.8 at a false positive rate below 0.3. Model {other} needs "
        working += "0.6 or more."
    return Question(
        case=f"A {place.owner} compares two models that flag {place.positives}. Each has an AUC of {area}. "
        f"The {place.owner} {need}.",
        exhibit=Chart(
            "false positive rate", "recall", {name: _roc(model) for name, model in models.items()}, "guessing"
        ),
        ask="Which model should it use?",
        answer=(f"Model {best}.", f"Model {best}, whose curve suits that need."),
        working=f"{working} When curves cross, only the part that you will use matters.",
        mistakes=[
            Mistake(
                (f"Model {other}.", f"Model {other}, whose curve suits that need."),
                f"That model is better on another part of the curve. Find the part that the {place.owner} can use.",
            ),
            Mistake(
                ("Either.", "Either, since their AUCs are the same."),
                "Curves with equal areas can have different shapes. Compare them in the part that will be used.",
            ),
            Mistake(
                ("We cannot tell.", "We cannot tell without knowing the prevalence."),
                "The requirement is about recall and the false positive rate, and the curves show both.",
            ),
        ],
    )


def two_curves_of_one_model(random: Random) -> Question:
    place, (whole, cut) = any_scenario(random), random.sample("AB", 2)
    recalls = [random.randint(40, 55), random.randint(64, 75), random.randint(90, 96)]
    sweep = _through(recalls, [random.randint(2, 5), random.randint(11, 16), random.randint(38, 48)])
    curves = dict(sorted({whole: sweep, cut: ThresholdSweep(sweep.actual, sweep.scores >= 0.5)}.items()))
    return Question(
        case=f"{place.opening} Two colleagues draw its ROC curve on the same test set. One uses its scores, and the "
        "other uses its predicted classes.",
        exhibit=Chart("false positive rate", "recall", {name: _roc(each) for name, each in curves.items()}, "guessing"),
        ask="Which curve shows how well the model ranks the cases?",
        answer=(f"Curve {whole}.", f"Curve {whole}, and the other should be dropped."),
        working=f"Curve {cut} has one corner, so it shows only one threshold: it came from the predicted classes. "
        f"Curve {whole} came from the scores, which contain the ranking.",
        mistakes=[
            Mistake(
                (f"Curve {cut}.", f"Curve {cut}, and the other should be dropped."),
                "A curve with a single corner comes from predicted classes, which do not contain the ranking.",
                Misconception.HARD_LABELS,
            ),
            Mistake(
                ("Either.", "Either, since the model and the test set are the same."),
                "With predicted classes, all the flagged cases are tied, and so are all the others. That gives a "
                "different curve.",
                Misconception.HARD_LABELS,
            ),
            Mistake(
                ("Neither one.", "Neither, since they should be the same."),
                "They differ because one of them was made wrongly. The other is correct.",
            ),
        ],
    )


TEMPLATES = [
    Template(curves_that_cross, 7, "Each threshold is a point", "Reading an ROC curve"),
    Template(count_the_pairs, 7, "What the area means", "AUC counts pairs"),
    Template(walk_down_the_ranking, 7, "Average precision", "Average precision is a sum of steps"),
    Template(two_curves_of_one_model, 7, "Two common mistakes", "An ROC curve needs scores"),
]
