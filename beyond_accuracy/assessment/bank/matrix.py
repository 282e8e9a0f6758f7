"""Lessons 1 and 2: the confusion matrix, and the accuracy paradox."""

from dataclasses import replace
from random import Random

from beyond_accuracy.assessment.bank.scenarios import any_counts, any_scenario
from beyond_accuracy.assessment.misconceptions import Misconception
from beyond_accuracy.assessment.question import Mistake, Question, Template
from helpers import ConfusionMatrix
from helpers.display import Table


def count_an_error(random: Random) -> Question:
    place, counts = any_scenario(random), any_counts(random)
    positives = counts.tp + counts.fn
    if random.random() < 0.5:
        kind, other, answer, whole = "positive", "negative", counts.fp, counts.flagged
        meaning, wholes = f"a {place.good} {place.case} that was flagged", "flags"
    else:
        kind, other, answer, whole = "negative", "positive", counts.fn, positives
        meaning, wholes = f"a {place.bad} {place.case} that was not flagged", place.positives
    return Question(
        case=f"{place.opening} Of {counts.total:,} {place.cases} in a test, {positives} were {place.bad}. "
        f"The model flagged {counts.flagged} {place.cases}, and {counts.tp} of those were {place.bad}.",
        ask=f"How many false {kind}s were there?",
        answer=answer,
        working=f"A false {kind} is {meaning}. Take the catches from the {wholes}: {whole} − {counts.tp} = {answer}.",
        mistakes=[
            Mistake(
                counts.fp + counts.fn - answer,
                f"Those are the false {other}s. The second word of the name is what the model said.",
                Misconception.CELLS,
            ),
            Mistake(counts.fp + counts.fn, "That is both kinds of error together. Only one kind was asked for."),
            Mistake(counts.total - whole, f"That is all the {place.cases} but the {wholes}, right answers included."),
        ],
    )


def read_the_axes(random: Random) -> Question:
    place, counts = any_scenario(random), any_counts(random)
    # The course's layout turned on its side, so that habit leads to the wrong cell.
    table = Table(
        ["", f"Actually {place.bad}", f"Actually {place.good}"],
        [
            [f"Predicted {place.bad}", str(counts.tp), str(counts.fp)],
            [f"Predicted {place.good}", str(counts.fn), str(counts.tn)],
        ],
    )
    if random.random() < 0.5:
        kind, answer, said, was, right = "positive", counts.fp, place.bad, place.good, counts.tp
    else:
        kind, answer, said, was, right = "negative", counts.fn, place.good, place.bad, counts.tn
    return Question(
        case=f"{place.opening} The firm that sold it sends these results.",
        exhibit=table,
        ask=f"How many false {kind}s does the table show?",
        answer=answer,
        working=f"A false {kind} was predicted {said} and is actually {was}. In this table the predictions are the "
        f"rows, and that cell holds {answer}.",
        mistakes=[
            Mistake(
                counts.fp + counts.fn - answer,
                "That is the other kind of error. Find the cell by its two headings, not by its place in the square.",
                Misconception.LAYOUT,
            ),
            Mistake(right, f"Those are the true {kind}s. In a false one, the prediction and the truth differ."),
            Mistake(answer + right, f"That is every {kind} prediction, true or false."),
        ],
    )


def work_out_accuracy(random: Random) -> Question:
    place = any_scenario(random)
    counts = replace(any_counts(random), tn=random.randint(90, 300))
    errors = counts.fp + counts.fn
    return Question(
        case=f"{place.opening} On {counts.total} {place.cases} it makes {counts.tp} catches, raises {counts.fp} false "
        f"alarms, and misses {counts.fn} {place.positives}.",
        ask="What is its accuracy?",
        answer=counts.accuracy,
        working=f"The errors are {counts.fp} + {counts.fn} = {errors}, and every other answer is right. "
        f"So the accuracy is {counts.tp + counts.tn} / {counts.total} = {counts.accuracy:.3f}.",
        mistakes=[
            Mistake(counts.tp / counts.total, f"Leaving a {place.good} {place.case} alone is a right answer too."),
            Mistake(1 - counts.accuracy, "That is the share of wrong answers."),
            Mistake(1 - counts.fp / counts.total, "That counts the misses as right answers."),
            Mistake(1 - counts.fn / counts.total, "That counts the false alarms as right answers."),
        ],
    )


def name_the_baseline(random: Random) -> Question:
    place, counts = any_scenario(random), any_counts(random)
    positives, negatives = counts.tp + counts.fn, counts.fp + counts.tn
    return Question(
        case=f"{place.opening} Its accuracy in this test is {counts.accuracy:.3f}.",
        exhibit=place.table(counts),
        ask="What accuracy would doing nothing have, on the same cases?",
        answer=counts.baseline_accuracy,
        working=f"Doing nothing calls every {place.case} {place.good}, which is the commoner class. That is right for "
        f"{counts.fp} + {counts.tn} = {negatives} of the {counts.total:,}, or {counts.baseline_accuracy:.3f}.",
        mistakes=[
            Mistake(0.5, "A coin gets half of them right. Always naming the commoner class does better."),
            Mistake(positives / counts.total, "That is the prevalence, and the accuracy of flagging everything."),
            Mistake(counts.tn / counts.total, "With no flags, the false alarms turn into right answers too."),
            Mistake(
                1 - counts.flagged / counts.total,
                f"That is the share predicted {place.good}. The baseline needs the share that actually are.",
            ),
        ],
    )


def switch_it_off(random: Random) -> Question:
    place, fn, tp = any_scenario(random), random.randint(5, 40), random.randint(25, 70)
    fp = tp + random.choice([-1, 0, 1]) * random.randint(4, 20)
    total = random.randint(1, 9) * 1000
    model = ConfusionMatrix(tp=tp, fp=fp, fn=fn, tn=total - tp - fp - fn)
    change = (model.baseline_accuracy > model.accuracy) - (model.baseline_accuracy < model.accuracy)
    outcomes = {
        1: ("It rises.", "It rises, so the model was below its baseline."),
        -1: ("It falls.", "It falls, so the model was above its baseline."),
        0: ("No change.", "No change, so the model was at its baseline."),
    }
    needs = {1: "more false alarms than catches", -1: "more catches than false alarms", 0: "as many of each"}
    return Question(
        case=f"{place.opening} Among {total:,} {place.cases} it catches {tp} of the {tp + fn} that are {place.bad}, "
        f"and flags {fp} that are {place.good}. The {place.owner} switches it off, so that nothing is flagged.",
        ask="What happens to the accuracy?",
        answer=outcomes[change],
        working=f"The {tp} catches become misses, and the {fp} false alarms become right answers. The right answers go "
        f"from {model.tp + model.tn:,} to {model.fp + model.tn:,}.",
        mistakes=[
            Mistake(words, f"Set the catches lost against the false alarms saved. That outcome needs {needs[other]}.")
            for other, words in outcomes.items()
            if other != change
        ],
    )


def balanced_but_unequal(random: Random) -> Question:
    place, half = any_scenario(random), random.choice([200, 300, 400, 500])
    few, many, shift = random.randint(2, 8), random.randint(30, 45), random.randint(10, 18)
    # Each pair is (the dear errors, the cheap ones). Either model may make a few more in all.
    misses_hurt, (wise, rash) = random.random() < 0.5, random.sample("AB", 2)
    errors = {wise: (few, many), rash: (few + shift, many - shift + random.randint(-3, 3))}
    pairs = {name: pair if misses_hurt else pair[::-1] for name, pair in sorted(errors.items())}
    models = {name: ConfusionMatrix(tp=half - fn, fn=fn, fp=fp, tn=half - fp) for name, (fn, fp) in pairs.items()}
    dear, cheap = ("miss", "false alarm") if misses_hurt else ("false alarm", "miss")
    prices = {"fn": 10, "fp": 1} if misses_hurt else {"fn": 1, "fp": 10}
    harm = {name: model.cost(**prices) for name, model in models.items()}
    return Question(
        case=f"A {place.owner} tries two models on {half} {place.bad} and {half} {place.negatives}. In real use "
        f"the two classes are even too. One {dear} does as much harm as ten {cheap}{'s' if misses_hurt else 'es'}.",
        exhibit=Table(
            ["Model", "Accuracy", "Misses", "False alarms"],
            [[name, f"{model.accuracy:.3f}", str(model.fn), str(model.fp)] for name, model in models.items()],
        ),
        ask="Which should it use?",
        answer=(f"Model {wise}.", f"Model {wise}, which is the better one for this job."),
        working=f"Count each {dear} as ten. Model {wise}'s errors come to 10 × {few} + {many} = {harm[wise]:.0f}, and "
        f"model {rash}'s to {harm[rash]:.0f}. Accuracy counts every error as one, however even the classes are.",
        mistakes=[
            Mistake(
                (f"Model {rash}.", f"Model {rash}, which is the better one for this job."),
                f"That one makes more of the errors that hurt. Count each {dear} as ten.",
            ),
            Mistake(
                ("Either.", "Either, as the classes are even and accuracy is so close."),
                "Even with balanced classes, accuracy prices both errors alike. Weigh each kind by its harm.",
                Misconception.IMBALANCE,
            ),
            Mistake(
                ("We cannot tell.", "We cannot tell without their true negatives."),
                "Only errors do harm, and the table has all of those.",
            ),
        ],
    )


TEMPLATES = [
    Template(count_an_error, 1, "Four outcomes", "Which error is which"),
    Template(read_the_axes, 1, "Read the axes", "Reading a matrix in any layout"),
    Template(work_out_accuracy, 1, "Accuracy", "What accuracy counts"),
    Template(name_the_baseline, 2, "When one class is rare", "The accuracy of doing nothing"),
    Template(switch_it_off, 2, "Exactly when it happens", "When doing nothing wins"),
    Template(balanced_but_unequal, 2, "When accuracy is fine", "Errors that differ in harm"),
]
