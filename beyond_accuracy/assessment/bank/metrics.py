"""Lessons 3 and 4: precision, recall and F1."""

from random import Random

from beyond_accuracy.assessment.bank.scenarios import any_counts, any_scenario
from beyond_accuracy.assessment.misconceptions import Misconception
from beyond_accuracy.assessment.question import Mistake, Question, Template
from helpers import ConfusionMatrix


def work_out_precision(random: Random) -> Question:
    place, counts = any_scenario(random), any_counts(random)
    return Question(
        case=f"{place.opening} Among {counts.total:,} {place.cases}, it flags {counts.tp} of the "
        f"{counts.tp + counts.fn} that are {place.bad}, and {counts.fp} of those that are {place.good}.",
        ask="What is its precision?",
        answer=counts.precision,
        working=f"It raises {counts.tp} + {counts.fp} = {counts.flagged} flags. Precision is the share of them that "
        f"are right: {counts.tp} / {counts.flagged} = {counts.precision:.3f}.",
        mistakes=[
            Mistake(counts.recall, "That is the recall. Precision divides by what was predicted positive."),
            Mistake(
                counts.accuracy, f"That is the accuracy. Precision ignores the {place.cases} that were left alone."
            ),
            Mistake(1 - counts.precision, "That is the share of flags that are false."),
        ],
    )


def find_the_share(random: Random) -> Question:
    place, counts = any_scenario(random), any_counts(random)
    positives = counts.tp + counts.fn
    return Question(
        case=f"{place.opening} Its buyer wants to know how much of the trouble it finds.",
        exhibit=place.table(counts),
        ask=f"If a {place.case} is {place.bad}, what is the chance that it is flagged?",
        answer=counts.recall,
        working=f"That is the recall. Of the {counts.tp} + {counts.fn} = {positives} {place.positives}, {counts.tp} "
        f"are flagged: {counts.tp} / {positives} = {counts.recall:.3f}.",
        mistakes=[
            Mistake(
                counts.precision,
                f"That is the precision, which starts from the flags. Start from the {place.positives}.",
            ),
            Mistake(counts.tp / counts.total, f"That divides by all the {place.cases}, not just the {place.bad} ones."),
            Mistake(1 - counts.recall, "That is the chance that it is missed."),
        ],
    )


def precise_but_unfair(random: Random) -> Question:
    place = any_scenario(random)
    tp, fn, fp, tn = random.randint(250, 450), random.randint(5, 30), random.randint(12, 35), random.randint(8, 40)
    counts = ConfusionMatrix(tp=tp, fp=fp, fn=fn, tn=tn)
    return Question(
        case=f"{place.opening} It is tried on {counts.total} {place.cases} that were already under suspicion, of "
        f"which only {fp + tn} are {place.good}. It flags {counts.flagged}, and {tp} of those are {place.bad}, so its "
        f"precision is a fine {counts.precision:.3f}.",
        ask="What is its false positive rate?",
        answer=counts.false_positive_rate,
        working=f"It raises {counts.flagged} − {tp} = {fp} false alarms among {fp + tn} {place.negatives}, so the rate "
        f"is {fp} / {fp + tn} = {counts.false_positive_rate:.3f}. When negatives are few, precision can be high while "
        "many of them are flagged.",
        mistakes=[
            Mistake(
                1 - counts.precision,
                "That is the share of the flags that are false. This rate is a share of the negatives.",
                Misconception.PRECISION_AND_FPR,
            ),
            Mistake(counts.specificity, "That is the specificity: the share of negatives that are left alone."),
        ],
    )


def nothing_flagged(random: Random) -> Question:
    place, positives, flags = any_scenario(random), random.randint(12, 60), random.randint(3, 25)
    silent, wrong = random.sample("AB", 2)
    did = {silent: "flags nothing", wrong: f"flags {flags} {place.cases}, all of them {place.good}"}
    return Question(
        case=f"A {place.owner} tests two models that should flag {place.positives}, on cases that include {positives} "
        f"such {place.cases}. Model A {did['A']}. Model B {did['B']}.",
        ask="Which has a precision of 0?",
        answer=(f"Only {wrong}.", f"Only {wrong}, and {silent}'s is undefined."),
        working=f"Model {wrong} has 0 right out of {flags} flags, which is 0. Model {silent} has 0 out of 0, which is "
        "undefined. Both have a recall of 0.",
        mistakes=[
            Mistake(
                ("Both.", "Both, since neither catches anything."),
                f"A precision of 0 says that there were flags, and all were false. Model {silent} raised none.",
                Misconception.NOTHING_FLAGGED,
            ),
            Mistake(
                (f"Only {silent}.", f"Only {silent}, and {wrong}'s is undefined."),
                "It is the other way round. A share is undefined when its denominator is 0, here the number of flags.",
                Misconception.NOTHING_FLAGGED,
            ),
            Mistake(
                ("Neither.", "Neither, since both are undefined."),
                f"A share is undefined only when its denominator is 0, and model {wrong} raised {flags} flags.",
            ),
        ],
    )


def f1_from_two_shares(random: Random) -> Question:
    place = any_scenario(random)
    p, r = random.sample([random.randint(2, 9) * 5, random.randint(14, 19) * 5], 2)
    counts = ConfusionMatrix(tp=p * r, fp=(100 - p) * r, fn=p * (100 - r), tn=0)
    precision, recall = counts.precision, counts.recall
    return Question(
        case=f"{place.opening} Its precision is {precision:.2f}, and its recall is {recall:.2f}.",
        ask="What is its F1?",
        answer=counts.f1,
        working=f"F1 is 2PR / (P + R) = 2 × {precision:.2f} × {recall:.2f} / {precision + recall:.2f} = "
        f"{counts.f1:.3f}. It stays nearer to the weaker of the two.",
        mistakes=[
            Mistake(
                (precision + recall) / 2,
                "That is the plain mean, which lets the strong side pay for the weak one. F1 is the harmonic mean.",
                Misconception.PLAIN_MEAN,
            ),
            Mistake(counts.f1 / 2, "That is half of it. The top of the formula is 2PR."),
            Mistake(min(precision, recall), "That is the weaker of the two. F1 lies above it, unless they are equal."),
        ],
    )


def the_baseline_of_f1(random: Random) -> Question:
    place, total = any_scenario(random), random.randint(2, 9) * 100
    positives = random.randint(total // 50, total // 11) * 5
    everything = ConfusionMatrix(tp=positives, fp=total - positives, fn=0, tn=0)
    return Question(
        case=f"A seller offers a {place.owner} a model that flags {place.positives}, and boasts of its F1. The test "
        f"set held {total} {place.cases}, of which {positives} were {place.bad}.",
        ask=f"What is the highest F1 that you could count on getting without looking at any {place.case}?",
        answer=everything.f1,
        working=f"Flag everything. Then TP is {positives}, FP is {everything.fp} and FN is 0, so F1 is "
        f"{2 * positives} / ({2 * positives} + {everything.fp}) = {everything.f1:.3f}. The model has to beat that.",
        mistakes=[
            Mistake(0.0, "Flagging nothing scores 0, but flagging everything does not.", Misconception.NO_BASELINE),
            Mistake(everything.precision, "That is the precision of flagging everything. Its recall, 1, counts too."),
            Mistake(everything.baseline_accuracy, "That is the baseline of accuracy. F1 has its own."),
        ],
    )


def swap_the_classes(random: Random) -> Question:
    place = any_scenario(random)
    tp, fp, fn, tn = random.randint(4, 20), random.randint(5, 25), random.randint(8, 30), random.randint(90, 200)
    counts, swapped = ConfusionMatrix(tp=tp, fp=fp, fn=fn, tn=tn), ConfusionMatrix(tp=tn, fp=fn, fn=fp, tn=tp)
    return Question(
        case=f"A report on a {place.owner}'s model gives it an F1 of {swapped.f1:.3f}. The small print says that "
        f'"{place.good}" was taken as the positive class.',
        exhibit=place.table(counts),
        ask=f'What is its F1 with "{place.bad}" as the positive class?',
        answer=counts.f1,
        working=f"Now TP is {tp}, FP is {fp} and FN is {fn}, so F1 is {2 * tp} / ({2 * tp} + {fp} + {fn}) = "
        f"{counts.f1:.3f}. The {tn} easy cases have become true negatives, which F1 ignores.",
        mistakes=[
            Mistake(
                swapped.f1,
                "The predictions are the same, but TP and TN trade places, and F1 uses only one of them.",
                Misconception.SWAPPED_CLASSES,
            ),
            Mistake(1 - swapped.f1, "The two F1 scores need not add up to 1. Start again from the counts."),
            Mistake(tp / (tp + fp + fn), "TP counts twice in F1, above the line and below it."),
        ],
    )


def lean_with_beta(random: Random) -> Question:
    place, counts = any_scenario(random), any_counts(random)
    tp, fp, fn = counts.tp, counts.fp, counts.fn
    return Question(
        case=f"{place.opening} It makes {tp} catches, raises {fp} false alarms and has {fn} misses. The {place.owner} "
        "cares more about recall than about precision, so it uses F-beta with a beta of 2.",
        ask="What is the model's F2?",
        answer=counts.fbeta(2),
        working=f"Recall gets 2² = 4 votes, so F2 is 5 TP / (5 TP + FP + 4 FN) = {5 * tp} / ({5 * tp} + {fp} + "
        f"{4 * fn}) = {counts.fbeta(2):.3f}.",
        mistakes=[
            Mistake(counts.f1, "That is F1, which gives precision and recall one vote each."),
            Mistake(counts.fbeta(0.5), "That leans towards precision. To favour recall, the 4 goes with the misses."),
            Mistake(counts.fbeta(2**0.5), "That gives recall 2 votes. It gets beta squared, which is 4."),
        ],
    )


TEMPLATES = [
    Template(work_out_precision, 3, "Precision: can I trust a flag?", "What precision divides by"),
    Template(find_the_share, 3, "Recall: how much do I catch?", "What recall divides by"),
    Template(nothing_flagged, 3, "Each alone is easy to cheat", "Undefined is not zero"),
    Template(precise_but_unfair, 3, "The other row", "Precision is not the false positive rate"),
    Template(f1_from_two_shares, 4, "A mean that a failure drags down", "F1 is a harmonic mean"),
    Template(the_baseline_of_f1, 4, "The fraud model, judged again", "The baseline of F1"),
    Template(lean_with_beta, 4, "Leaning one way", "Leaning with F-beta"),
    Template(swap_the_classes, 4, "What F1 cannot see", "F1 depends on the positive class"),
]
