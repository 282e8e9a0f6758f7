"""Lesson 19: training on imbalanced data."""

from random import Random

from beyond_accuracy.assessment.bank.scenarios import any_scenario
from beyond_accuracy.assessment.question import Mistake, Question, Template


def count_the_rebalanced_rows(random: Random) -> Question:
    place, method = any_scenario(random), random.choice(["oversampling", "undersampling"])
    total, positives = random.randint(4, 12) * 1000, random.randint(5, 25) * 20
    negatives, test_percent = total - positives, random.choice([20, 25, 30])
    rare, common = (count * (100 - test_percent) // 100 for count in (positives, negatives))
    if method == "oversampling":
        each_class, without_split, by_other_method = common, negatives, rare
        effect = f"Oversampling copies the {place.bad} ones until there are {common:,} of them too."
        other_method = "That is the result of undersampling. Oversampling adds copies of the rare class."
    else:
        each_class, without_split, by_other_method = rare, positives, common
        effect = f"Undersampling removes {place.good} ones until only {rare} of them are left."
        other_method = "That is the result of oversampling. Undersampling removes rows of the common class."
    return Question(
        case=f"A {place.owner} has data on {total:,} {place.cases}, of which {positives} are {place.bad}. It makes a "
        f"stratified split, with {test_percent}% of each class in the test set and the rest in the training set. Then "
        f"it uses {method} on the training set only, until the two classes there are the same size.",
        ask="How many rows does the training set have now?",
        answer=2 * each_class,
        working=f"After the split, the training set has {rare} {place.positives} and {common:,} {place.good} ones. "
        f"{effect} So it has 2 × {each_class:,} = {2 * each_class:,} rows.",
        mistakes=[
            Mistake(
                2 * without_split,
                "That rebalances all of the data, before the split. Take out the test set first.",
            ),
            Mistake(2 * by_other_method, other_method),
            Mistake(each_class, "That is the size of one class. The training set has two classes of that size."),
            Mistake(rare + common, f"That is the size of the training set before {method}."),
        ],
    )


def undo_the_rebalancing(random: Random) -> Question:
    place, method = any_scenario(random), random.choice(["oversampling", "undersampling"])
    positives, percent = random.randint(2, 9) * 100, random.randint(12, 18) * 5
    score, odds = percent / 100, percent / (100 - percent)
    # Above the odds, so that the true odds are below 1 and could be mistaken for a probability.
    factor = random.choice([each for each in (4, 5, 6, 8, 9, 10, 12, 15, 20) if each > odds])
    true_odds = odds / factor
    probability = true_odds / (1 + true_odds)
    return Question(
        case=f"A {place.owner}'s training set has {positives} {place.positives} and {positives * factor:,} "
        f"{place.good} ones, the same ratio as in real use. It uses {method} to make the two classes the same size, "
        f"and then trains a model. The model is calibrated on the rebalanced data. It gives a new {place.case} a score "
        f"of {score:g}.",
        ask=f"What is the true probability that this {place.case} is {place.bad}?",
        answer=probability,
        working=f"There were {positives * factor:,} / {positives} = {factor} negatives per positive, so rebalancing "
        f"multiplied the odds by {factor}. The score's odds are {score:g} / {1 - score:g} = {odds:.5g}. The true odds "
        f"are {odds:.5g} / {factor} = {true_odds:.4g}. So the probability is {true_odds:.4g} / (1 + {true_odds:.4g}) = "
        f"{probability:.3f}.",
        mistakes=[
            Mistake(
                score,
                "That is the probability in the rebalanced data, where half of the cases are positive. In real use, "
                "positives are rarer.",
            ),
            Mistake(
                score / factor,
                f"That divides the probability by {factor}. Convert it to odds first, with p / (1 − p), and divide "
                "the odds.",
            ),
            Mistake(true_odds, "Those are the true odds. Convert them to a probability, with odds / (1 + odds)."),
            Mistake(
                odds * factor / (1 + odds * factor),
                f"That multiplies the odds by {factor}. Rebalancing has already done so. To undo it, divide.",
            ),
        ],
    )


TEMPLATES = [
    Template(count_the_rebalanced_rows, 19, "Four ways to rebalance", "Oversampling and undersampling"),
    Template(undo_the_rebalancing, 19, "What rebalancing does to probabilities", "Correcting a rebalanced score"),
]
