"""Lesson 21: ranked results, and regions of an image."""

from random import Random
from statistics import fmean

from beyond_accuracy.assessment.bank.scenarios import listed
from beyond_accuracy.assessment.question import Mistake, Question, Template
from helpers import ConfusionMatrix
from helpers.display import Table

# (the image, what the model marks in it)
REGIONS = [
    ("a brain scan", "tumour"),
    ("a satellite image", "lake"),
    ("a photo of a street", "bicycle"),
    ("a photo of a wall", "crack"),
    ("a microscope image", "cell"),
]


def work_out_mrr(random: Random) -> Question:
    owner = random.choice(["library", "shop", "newspaper", "museum", "university"])
    searches = [sorted(random.sample(range(1, 11), random.randint(2, 3))) for _ in range(4)]
    firsts = [ranks[0] for ranks in searches]
    mrr = fmean(1 / rank for rank in firsts)
    average_precisions = [fmean(found / rank for found, rank in enumerate(ranks, 1)) for ranks in searches]
    return Question(
        case=f"A {owner} tests its search engine on four searches. The table gives the rank of every relevant result. "
        "The top result has rank 1.",
        exhibit=Table(
            ["Search", "Ranks of the relevant results"],
            [[name, listed([str(rank) for rank in ranks])] for name, ranks in zip("ABCD", searches, strict=True)],
        ),
        ask="What is the mean reciprocal rank (MRR)?",
        answer=mrr,
        working=f"Only the first relevant result of each search counts. Those have ranks "
        f"{listed([str(rank) for rank in firsts])}. So the MRR is ({' + '.join(f'1/{rank}' for rank in firsts)}) / 4 = "
        f"{mrr:.3f}.",
        mistakes=[
            Mistake(
                1 / fmean(firsts),
                "That is 1 divided by the mean rank. Work out 1 / rank for each search first, and then take the mean.",
            ),
            Mistake(
                fmean(1 / rank for ranks in searches for rank in ranks),
                "That averages 1 / rank over every relevant result. MRR uses only the first one of each search.",
            ),
            Mistake(
                fmean(average_precisions),
                "That is the mean average precision (MAP). MRR uses only the first relevant result of each search.",
            ),
        ],
    )


def measure_the_overlap(random: Random) -> Question:
    (image, thing), metric = random.choice(REGIONS), random.choice(["IoU", "Dice"])
    both, extra, missed = random.randint(20, 80) * 10, random.randint(5, 40) * 10, random.randint(5, 40) * 10
    pixels = ConfusionMatrix(tp=both, fp=extra, fn=missed, tn=0)
    true, predicted, union = both + missed, both + extra, both + extra + missed
    iou, dice = both / union, pixels.f1
    if metric == "IoU":
        name, answer = "intersection over union (IoU)", iou
        working = (
            f"The intersection has {both} pixels. The union has {true:,} + {predicted:,} − {both} = {union:,}. So the "
            f"IoU is {both} / {union:,} = {iou:.3f}."
        )
        other_metric = Mistake(dice, "That is the Dice score. IoU divides the intersection by the union.")
        over_the_sum = "That counts the shared pixels twice in the union. Subtract them once from the sum of the sizes."
    else:
        name, answer = "Dice score", dice
        working = (
            "The Dice score is twice the intersection, divided by the sum of the two sizes. That is "
            f"2 × {both} / ({true:,} + {predicted:,}) = {dice:.3f}. It is the F1 score of the pixels."
        )
        other_metric = Mistake(iou, "That is the IoU. Dice divides twice the intersection by the sum of the two sizes.")
        over_the_sum = "Multiply the intersection by 2. Otherwise even a perfect prediction would score only 0.5."
    return Question(
        case=f"A model marks the pixels that belong to a {thing} in {image}. The true region has {true:,} pixels, and "
        f"the predicted region has {predicted:,}. There are {both} pixels that are in both regions.",
        ask=f"What is the {name} of the two regions?",
        answer=answer,
        working=working,
        mistakes=[
            other_metric,
            Mistake(both / (true + predicted), over_the_sum),
            Mistake(pixels.precision, "That is the precision. It ignores the true pixels that the model missed."),
            Mistake(pixels.recall, "That is the recall. It ignores the pixels that the model marked wrongly."),
        ],
    )


TEMPLATES = [
    Template(work_out_mrr, 21, "MRR and MAP", "Mean reciprocal rank"),
    Template(measure_the_overlap, 21, "IoU and Dice", "The overlap of two regions"),
]
