"""Lessons 14 to 16: when the test set itself misleads."""

from random import Random

from beyond_accuracy.assessment.bank.scenarios import any_scenario, population
from beyond_accuracy.assessment.misconceptions import Misconception
from beyond_accuracy.assessment.question import Mistake, Question, Template
from helpers import ConfusionMatrix
from helpers.display import Table

# (the rows, the people that they come from, what the model flags)
CLUSTERS = [
    ("scans", "patients", "scans that show an illness"),
    ("recordings", "speakers", "recordings of a stammer"),
    ("essays", "pupils", "essays that show a reading difficulty"),
    ("journeys", "drivers", "journeys by a careless driver"),
]


def count_the_disagreements(random: Random) -> Question:
    place, total = any_scenario(random), random.randint(5, 12) * 100
    second_alone, both_wrong = random.randint(15, 50), random.randint(20, 60)
    first_alone = second_alone + random.randint(3, 20)
    # One model's rightness against the other's, so that "false" means that they disagree.
    piles = ConfusionMatrix(
        tp=total - first_alone - second_alone - both_wrong, fp=first_alone, fn=second_alone, tn=both_wrong
    )
    first, second = piles.flagged, piles.tp + piles.fn
    return Question(
        case=f"A {place.owner} has two models that flag {place.positives}. Of the same {total:,} {place.cases}, A is "
        f"right about {first:,} and B about {second:,}. There are {both_wrong} that both get wrong.",
        ask=f"On how many {place.cases} do they give different answers?",
        answer=piles.fp + piles.fn,
        working=f"A makes {total - first} errors, and {second_alone} of them are its "
        f"own. B makes {total - second}, and {first_alone} are its own. They differ on {second_alone} + {first_alone} "
        f"= {first_alone + second_alone}.",
        mistakes=[
            Mistake(
                first - second, "That is the gap between their totals, in which wins on one side cancel the other's."
            ),
            Mistake(total - piles.tp, "That includes the cases that both get wrong, on which they agree."),
            Mistake(first_alone, "Those are the cases that only A gets right. Add those that only B does."),
        ],
    )


def more_rows_or_more_people(random: Random) -> Question:
    (rows, people, flags), (wide, deep) = random.choice(CLUSTERS), random.sample("AB", 2)
    known, each, new = random.randint(4, 8) * 5, random.choice([10, 15, 20]), random.randint(8, 15) * 10
    plans = {
        wide: f"adds 2 {rows} from each of {new} new {people}",
        deep: f"adds {known * each * random.randint(3, 6):,} {rows} from the same {people}",
    }
    return Question(
        case=f"A model flags {flags}. Its test set has {known * each} {rows} from {known} {people}, and for any one "
        f"person it is nearly always right or nearly always wrong. Plan A {plans['A']}. Plan B {plans['B']}.",
        ask=f"Which plan tells you more about its accuracy for {people} in general?",
        answer=(f"Plan {wide}.", f"Plan {wide}, which adds more evidence."),
        working=f"One person's rows are a cluster, and here they are worth little more than one row. Plan {wide} takes "
        f"the test from {known} people to {known + new}, and plan {deep} leaves it at {known}.",
        mistakes=[
            Mistake(
                (f"Plan {deep}.", f"Plan {deep}, which adds more evidence."),
                "It adds more rows, but they only repeat what you know about the same few people.",
                Misconception.MORE_ROWS,
            ),
            Mistake(
                ("Both alike.", "Both alike, since each adds plenty of rows."),
                "Count the people, not the rows.",
                Misconception.MORE_ROWS,
            ),
            Mistake(
                ("Neither helps.", "Neither helps, as the test is big enough."),
                f"Its {known * each} rows hold little more evidence than {known} would.",
                Misconception.MORE_ROWS,
            ),
        ],
    )


def agree_beyond_chance(random: Random) -> Question:
    place, total = any_scenario(random), random.choice([100, 200])
    both, first, second = random.randint(8, 25), random.randint(3, 12), random.randint(3, 12)
    votes = ConfusionMatrix(tp=both, fn=first, fp=second, tn=total - both - first - second)
    yes, other = votes.prevalence, votes.flagged / total
    chance = yes * other + (1 - yes) * (1 - other)
    return Question(
        case=f"Two people at a {place.owner} label the same {total} {place.cases}.",
        exhibit=Table(
            ["", f"Second says {place.bad}", f"Second says {place.good}"],
            [
                [f"First says {place.bad}", str(both), str(first)],
                [f"First says {place.good}", str(second), str(votes.tn)],
            ],
        ),
        ask="What is their kappa?",
        answer=votes.kappa,
        working=f"They agree on {votes.accuracy:g} of them. By chance they would agree on {yes:g} × {other:g} + "
        f"{1 - yes:g} × {1 - other:g} = {chance:.4g}. So kappa is ({votes.accuracy:g} − {chance:.4g}) / (1 − "
        f"{chance:.4g}) = {votes.kappa:.3f}.",
        mistakes=[
            Mistake(votes.accuracy, "That is their plain agreement, and much of it comes free."),
            Mistake(2 * votes.accuracy - 1, "That takes chance to be a half. It is higher when both mostly say no."),
            Mistake(votes.accuracy - chance, "Now divide by the room that there is above chance."),
        ],
    )


def mark_a_perfect_model(random: Random) -> Question:
    place, prevalence = any_scenario(random), random.randint(2, 10)
    missed, invented = random.choice([5, 10, 15, 20]), random.randint(2, 6)
    labeller = population(prevalence, 100 - missed, invented)
    # The model flags the real positives, and the labeller's flags are taken for the truth.
    measured = ConfusionMatrix(tp=labeller.tp, fp=labeller.fn, fn=labeller.fp, tn=labeller.tn)
    return Question(
        case=f"{place.opening} It is never wrong, but its test set was labelled in a hurry. Of 10,000 {place.cases}, "
        f"{100 * prevalence:,} really are {place.bad}. The labeller marked {missed}% of those as {place.good}, and "
        f"{invented}% of the others as {place.bad}.",
        ask="What recall will the test report?",
        answer=measured.recall,
        working=f"The labels call {measured.tp} real positives and {measured.fn} real negatives {place.bad}. The model "
        f"flags only the real ones, so it is given {measured.tp} / {measured.tp + measured.fn:,} = "
        f"{measured.recall:.3f}.",
        mistakes=[
            Mistake(
                1.0,
                "That is its true recall. A test can only compare it with the labels, and blames it for their errors.",
                Misconception.TRUE_LABELS,
            ),
            Mistake(
                measured.precision, "That is the precision that the test reports. Count the mislabelled negatives."
            ),
            Mistake(
                labeller.specificity,
                f"That is the share of negatives labelled rightly. The other {invented}% are many cases: count them.",
            ),
        ],
    )


def correct_the_judge(random: Random) -> Question:
    work = random.choice(["a chatbot's answers", "a program's summaries", "a program's translations", "search results"])
    truth, recall, rate = random.randint(20, 70), random.randint(16, 19) * 5, random.randint(3, 8) * 5
    raw = round(population(truth, recall, rate).flagged / 100)
    corrected = (raw - rate) / (recall - rate)
    return Question(
        case=f"A language model is the judge of {work}, and passes {raw}% of them. Checked against people, it passes "
        f"{recall}% of the good ones, and also {rate}% of the bad ones.",
        ask="What share of all that it judged are really good?",
        answer=corrected,
        working=f"The corrected rate is (raw rate − FPR) / (recall − FPR) = ({raw} − {rate}) / ({recall} − {rate}) = "
        f"{corrected:.3f}.",
        mistakes=[
            Mistake(
                raw / 100,
                "That takes the judge's word for it. The judge is a classifier, with errors of its own.",
                Misconception.TRUE_LABELS,
            ),
            Mistake((raw - rate) / 100, "You have taken off the false positive rate. Now divide by recall − FPR."),
            Mistake(
                raw / recall, "That allows for the good ones that it fails, but not for the bad ones that it passes."
            ),
        ],
    )


def recall_after_launch(random: Random) -> Question:
    place, weight = any_scenario(random), random.choice([5, 10, 20, 25])
    tp, fp, found = random.randint(60, 180), random.randint(20, 90), random.randint(3, 9)
    seen, whole = (ConfusionMatrix(tp=tp, fp=fp, fn=each * found, tn=0) for each in (1, weight))
    return Question(
        case=f"{place.opening} Staff check all {seen.flagged} that it flags in a month, and {tp} are {place.bad}. They "
        f"also check one in {weight} of the other {place.cases}, picked by lot, and {found} of those are {place.bad}.",
        ask="Estimate the model's recall.",
        answer=whole.recall,
        working=f"Each miss that was found stands for {weight}, so there are about {whole.fn}. The recall is about "
        f"{tp} / ({tp} + {whole.fn}) = {whole.recall:.3f}, and with so few misses found its interval is wide.",
        mistakes=[
            Mistake(
                1.0,
                "The flagged cases alone always give a recall of 1, since no miss is among them.",
                Misconception.RECALL_FROM_FLAGS,
            ),
            Mistake(
                seen.precision,
                "That is the precision, which is all that the flagged cases can tell you.",
                Misconception.RECALL_FROM_FLAGS,
            ),
            Mistake(seen.recall, f"That counts only the misses that were found. Each stands for {weight}."),
        ],
    )


def blame_the_model_or_the_base_rate(random: Random) -> Question:
    place, cause = any_scenario(random), random.choice(["rarer", "commoner", "alarms"])
    prevalence, recall, rate = random.choice([6, 8, 10]), random.randint(70, 90), random.randint(2, 5)
    before = population(prevalence, recall, rate)
    after = {
        "rarer": population(prevalence // 2 - 1, recall, rate),
        "commoner": population(2 * prevalence, recall, rate),
        "alarms": population(prevalence, recall, 3 * rate),
    }[cause]
    base_rate = "Rarer positives lower the precision and commoner ones raise it, and neither moves the other two rates."
    options = {
        "rarer": Mistake(
            (
                f"Fewer {place.cases} are {place.bad} now.",
                f"A smaller share of the {place.cases} are {place.bad} now.",
            ),
            base_rate,
        ),
        "commoner": Mistake(
            (
                f"More {place.cases} are {place.bad} now.",
                f"A larger share of the {place.cases} are {place.bad} now.",
            ),
            base_rate,
        ),
        "alarms": Mistake(
            (
                f"The model is worse on {place.good} ones.",
                f"The model does worse than it did last year on {place.negatives}.",
            ),
            "Then the false positive rate would have risen. Precision can move with the base rate alone.",
            Misconception.PREVALENCE,
        ),
        "misses": Mistake(
            (
                f"The model is worse on {place.bad} ones.",
                f"The model does worse than it did last year on {place.positives}.",
            ),
            "Then the recall would have fallen.",
        ),
    }
    return Question(
        case=f"{place.opening} Every year the {place.owner} labels a large random sample of its {place.cases}.",
        exhibit=Table(
            ["", "Last year", "This year"],
            [
                [name.replace("_", " ").capitalize(), *(f"{getattr(year, name):.2f}" for year in (before, after))]
                for name in ("precision", "recall", "false_positive_rate")
            ],
        ),
        ask="What has changed?",
        answer=options.pop(cause).answer,
        working="The false positive rate has tripled, which the base rate cannot cause, and that accounts for the fall "
        "in precision."
        if cause == "alarms"
        else "The recall and the false positive rate have not moved, so the model treats each class as before. Only "
        f"the base rate is left, and precision {'falls' if cause == 'rarer' else 'rises'} with it.",
        mistakes=list(options.values()),
    )


TEMPLATES = [
    Template(count_the_disagreements, 14, "Only the disagreements count", "Close totals can hide many disagreements"),
    Template(more_rows_or_more_people, 14, "Could the gap be luck?", "Rows that come in clusters"),
    Template(agree_beyond_chance, 15, "Kappa", "Agreement beyond chance"),
    Template(mark_a_perfect_model, 15, "A perfect model, marked wrong", "What wrong labels do to a metric"),
    Template(correct_the_judge, 15, "A model as the judge", "Correcting a judge's rate"),
    Template(recall_after_launch, 16, "Check a sample of the rest", "Recall needs the unflagged cases"),
    Template(blame_the_model_or_the_base_rate, 16, "The model, or the base rate?", "Drift, or a new base rate"),
]
