"""Lesson 8: base rates."""

from random import Random

from beyond_accuracy.assessment.bank.scenarios import any_scenario, population
from beyond_accuracy.assessment.misconceptions import Misconception
from beyond_accuracy.assessment.question import Mistake, Question, Template
from helpers import ConfusionMatrix


def trust_a_rare_flag(random: Random) -> Question:
    place = any_scenario(random)
    prevalence, recall, rate = random.randint(2, 6), random.randint(14, 19) * 5, random.randint(4, 15)
    counts = population(prevalence, recall, rate)
    return Question(
        case=f"{place.opening} It catches {recall}% of them, and also flags {rate}% of the {place.good} ones. Of all "
        f"{place.cases}, {prevalence}% are {place.bad}.",
        ask=f"A {place.case} has been flagged. What is the probability that it is {place.bad}?",
        answer=counts.precision,
        working=f"Imagine 10,000 {place.cases}. Of the {100 * prevalence} {place.bad} ones, {counts.tp} are flagged. "
        f"Of the {counts.fp + counts.tn:,} others, {counts.fp:,} are flagged. So the probability is {counts.tp} / "
        f"{counts.flagged:,} = {counts.precision:.3f}.",
        mistakes=[
            Mistake(
                counts.recall,
                f"That is the recall: the probability that a {place.bad} {place.case} is flagged. The question asks "
                "for the precision.",
            ),
            Mistake(
                counts.specificity,
                "That is 1 minus the false positive rate. When most cases are negative, even a low rate gives many "
                "false positives.",
            ),
            Mistake(
                population(50, recall, rate).precision,
                "That would be true if the two classes were equally common. Count how many there are of each.",
                Misconception.PREVALENCE,
            ),
        ],
    )


def leave_the_balanced_test(random: Random) -> Question:
    place, prevalence = any_scenario(random), random.choice([1, 2, 4, 5, 10])
    recall, rate = random.randint(70, 95), random.randint(3, 12)
    test = ConfusionMatrix(tp=2 * recall, fn=200 - 2 * recall, fp=2 * rate, tn=200 - 2 * rate)
    use = population(prevalence, recall, rate)
    return Question(
        case=f"{place.opening} Its test set had 200 of each class. In real use, {100 * prevalence:,} {place.cases} in "
        f"10,000 are {place.bad}, and the {place.cases} of each class are like those in the test set.",
        exhibit=place.table(test),
        ask="What precision should you expect in real use?",
        answer=use.precision,
        working=f"The recall, {test.recall:.2f}, and the false positive rate, {test.false_positive_rate:.2f}, do not "
        f"depend on the prevalence. In 10,000 {place.cases} they give {use.tp} true positives and {use.fp:,} false "
        f"positives, and {use.tp} / {use.flagged:,} = {use.precision:.3f}.",
        mistakes=[
            Mistake(
                test.precision,
                "That is its precision when half the cases are positive. Precision changes with the prevalence.",
                Misconception.PREVALENCE,
            ),
            Mistake(test.recall, "That is the recall. Precision also depends on the number of false positives."),
            Mistake(use.prevalence, "That is the prevalence, which is the precision of flagging at random."),
        ],
    )


TEMPLATES = [
    Template(trust_a_rare_flag, 8, "Count people, not percentages", "Precision when positives are rare"),
    Template(leave_the_balanced_test, 8, "A balanced test set misleads", "Precision at a different prevalence"),
]
