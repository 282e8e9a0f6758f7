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
    ("recordings", "speakers", "recordings that show a speech disorder"),
    ("essays", "students", "essays that show a reading difficulty"),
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
        ask=f"On how many {place.cases} do their predictions differ?",
        answer=piles.fp + piles.fn,
        working=f"A makes {total - first} errors, and B is right about {second_alone} of those. B makes "
        f"{total - second} errors, and A is right about {first_alone} of those. So there are {second_alone} + "
        f"{first_alone} = {first_alone + second_alone} discordant pairs, which are the cases that McNemar's test uses.",
        mistakes=[
            Mistake(
                first - second,
                "That is the difference between their totals. In it, the cases that only A gets right and those that "
                "only B gets right partly cancel.",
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
        working="One person's rows are a cluster, and here they give little more information than one row. Plan "
        f"{wide} increases the test set from {known} people to {known + new}, and plan {deep} leaves it at {known}.",
        mistakes=[
            Mistake(
                (f"Plan {deep}.", f"Plan {deep}, which adds more evidence."),
                "It adds more rows, but they only repeat what you know about the same few people.",
                Misconception.MORE_ROWS,
            ),
            Mistake(
                ("Both equally.", "Both equally, since each adds many rows."),
                "Count the people, not the rows.",
                Misconception.MORE_ROWS,
            ),
            Mistake(
                ("Neither helps.", "Neither helps, as the test set is large enough."),
                f"Its {known * each} rows give little more evidence than {known} independent rows would.",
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
        case=f"Two annotators at a {place.owner} label the same {total} {place.cases}.",
        exhibit=Table(
            ["", f"Second says {place.bad}", f"Second says {place.good}"],
            [
                [f"First says {place.bad}", str(both), str(first)],
                [f"First says {place.good}", str(second), str(votes.tn)],
            ],
        ),
        ask="What is Cohen's kappa for the two annotators?",
        answer=votes.kappa,
        working=f"Their observed agreement is {votes.accuracy:g}. Their chance agreement is {yes:g} × {other:g} + "
        f"{1 - yes:g} × {1 - other:g} = {chance:.4g}. So kappa is ({votes.accuracy:g} − {chance:.4g}) / (1 − "
        f"{chance:.4g}) = {votes.kappa:.3f}.",
        mistakes=[
            Mistake(votes.accuracy, "That is their observed agreement, and much of it is expected by chance."),
            Mistake(
                2 * votes.accuracy - 1,
                "That uses a chance agreement of 0.5. It is higher when both annotators mostly choose the same class.",
            ),
            Mistake(votes.accuracy - chance, "That is only the numerator. Divide it by 1 minus the chance agreement."),
        ],
    )


def mark_a_perfect_model(random: Random) -> Question:
    place, prevalence = any_scenario(random), random.randint(2, 10)
    missed, invented = random.choice([5, 10, 15, 20]), random.randint(2, 6)
    annotator = population(prevalence, 100 - missed, invented)
    # The model flags the real positives, and the annotator's labels are used as the ground truth.
    measured = ConfusionMatrix(tp=annotator.tp, fp=annotator.fn, fn=annotator.fp, tn=annotator.tn)
    return Question(
        case=f"{place.opening} It is never wrong, but some labels in its test set are. Of 10,000 {place.cases}, "
        f"{100 * prevalence:,} really are {place.bad}. The annotator labelled {missed}% of those as {place.good}, and "
        f"{invented}% of the others as {place.bad}.",
        ask="What recall will be measured on this test set?",
        answer=measured.recall,
        working=f"The annotator labelled {measured.tp} real positives and {measured.fn} real negatives as "
        f"{place.bad}. The model flags only the real positives, so its measured recall is {measured.tp} / "
        f"{measured.tp + measured.fn:,} = {measured.recall:.3f}.",
        mistakes=[
            Mistake(
                1.0,
                "That is its true recall. A test compares the model with the labels, so label errors count as model "
                "errors.",
                Misconception.TRUE_LABELS,
            ),
            Mistake(
                measured.precision,
                "That is the measured precision. For recall, count the negatives that were labelled as positive.",
            ),
            Mistake(
                annotator.specificity,
                f"That is the proportion of negatives that were labelled correctly. The other {invented}% are many "
                "cases: count them.",
            ),
        ],
    )


def correct_the_judge(random: Random) -> Question:
    work = random.choice(["a chatbot's answers", "a program's summaries", "a program's translations", "search results"])
    truth, recall, rate = random.randint(20, 70), random.randint(16, 19) * 5, random.randint(3, 8) * 5
    raw = round(population(truth, recall, rate).flagged / 100)
    corrected = (raw - rate) / (recall - rate)
    return Question(
        case=f"An LLM judges a new batch of {work}, which has no human labels, and passes {raw}% of them. On an "
        f"earlier batch that people labelled, it passed {recall}% of the good ones, and also {rate}% of the bad ones. "
        "Assume that those two rates have not changed.",
        ask="Estimate the proportion of the new batch that is really good.",
        answer=corrected,
        working="The new batch has no labels, so use the Rogan-Gladen correction: (raw rate − FPR) / (recall − FPR) "
        f"= ({raw} − {rate}) / ({recall} − {rate}) = {corrected:.3f}. If people had labelled a random sample of this "
        "same batch, post-stratification would be more precise.",
        mistakes=[
            Mistake(
                raw / 100,
                "That assumes that the judge is always right. The judge is a classifier, and it makes errors too.",
                Misconception.TRUE_LABELS,
            ),
            Mistake((raw - rate) / 100, "You have subtracted the false positive rate. Now divide by recall − FPR."),
            Mistake(
                raw / recall, "That corrects for the good ones that it fails, but not for the bad ones that it passes."
            ),
        ],
    )


def recall_after_launch(random: Random) -> Question:
    place, weight = any_scenario(random), random.choice([5, 10, 20, 25])
    tp, fp, found = random.randint(60, 180), random.randint(20, 90), random.randint(3, 9)
    seen, whole = (ConfusionMatrix(tp=tp, fp=fp, fn=each * found, tn=0) for each in (1, weight))
    return Question(
        case=f"{place.opening} Staff check all {seen.flagged} that it flags in a month, and {tp} are {place.bad}. "
        f"They also check one in {weight} of the other {place.cases}, chosen at random, and {found} of those are "
        f"{place.bad}.",
        ask="Estimate the model's recall.",
        answer=whole.recall,
        working=f"Each false negative that was found has a sampling weight of {weight}, so there are about {whole.fn} "
        f"in total. The recall is about {tp} / ({tp} + {whole.fn}) = {whole.recall:.3f}. So few were found that its "
        "confidence interval is wide.",
        mistakes=[
            Mistake(
                1.0,
                "The flagged cases alone always give a recall of 1, since they include no false negatives.",
                Misconception.RECALL_FROM_FLAGS,
            ),
            Mistake(
                seen.precision,
                "That is the precision. The flagged cases alone can give you the precision, but not the recall.",
                Misconception.RECALL_FROM_FLAGS,
            ),
            Mistake(seen.recall, f"That counts only the false negatives that were found. Each represents {weight}."),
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
    base_rate = (
        "A lower prevalence lowers the precision and a higher one raises it. Neither changes the recall or "
        "the false positive rate."
    )
    options = {
        "rarer": Mistake(
            (
                f"Fewer {place.cases} are {place.bad} now.",
                f"A smaller proportion of the {place.cases} are {place.bad} now.",
            ),
            base_rate,
        ),
        "commoner": Mistake(
            (
                f"More {place.cases} are {place.bad} now.",
                f"A larger proportion of the {place.cases} are {place.bad} now.",
            ),
            base_rate,
        ),
        "alarms": Mistake(
            (
                f"The model is worse on {place.good} ones.",
                f"The model performs worse than it did a year ago on {place.negatives}.",
            ),
            "Then the false positive rate would have risen. A change in prevalence alone can change the precision.",
            Misconception.PREVALENCE,
        ),
        "misses": Mistake(
            (
                f"The model is worse on {place.bad} ones.",
                f"The model performs worse than it did a year ago on {place.positives}.",
            ),
            "Then the recall would have fallen.",
        ),
    }
    return Question(
        case=f"{place.opening} Every year the {place.owner} labels a random sample of its {place.cases}. The samples "
        "are so large that you can ignore sampling variation.",
        exhibit=Table(
            ["", "Last year", "This year"],
            [
                [name.replace("_", " ").capitalize(), *(f"{getattr(year, name):.2f}" for year in (before, after))]
                for name in ("precision", "recall", "false_positive_rate")
            ],
        ),
        ask="What has changed?",
        answer=options.pop(cause).answer,
        working="The false positive rate has tripled, which a change in prevalence cannot cause. That explains the "
        "fall in precision."
        if cause == "alarms"
        else "The recall and the false positive rate have not changed: the model performs as before on each "
        f"class. So the prevalence must have {'fallen' if cause == 'rarer' else 'risen'}, and the precision "
        "with it.",
        mistakes=list(options.values()),
    )


TEMPLATES = [
    Template(count_the_disagreements, 14, "McNemar's test", "Similar accuracies can hide many discordant pairs"),
    Template(more_rows_or_more_people, 14, "Cases that come in clusters", "Clustered data"),
    Template(agree_beyond_chance, 15, "Cohen's kappa", "Agreement beyond chance"),
    Template(mark_a_perfect_model, 15, "Label noise", "What label noise does to a metric"),
    Template(correct_the_judge, 15, "A new batch, with no labels", "Correcting an LLM judge's pass rate"),
    Template(recall_after_launch, 16, "Sampling weights", "Recall needs the unflagged cases"),
    Template(
        blame_the_model_or_the_base_rate, 16, "The model, or the base rate?", "A worse model, or a change in prevalence"
    ),
]
