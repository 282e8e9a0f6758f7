"""Lesson 18: overfitting and data leakage."""

from dataclasses import dataclass
from random import Random

from beyond_accuracy.assessment.bank.scenarios import any_scenario, listed
from beyond_accuracy.assessment.misconceptions import Misconception
from beyond_accuracy.assessment.question import Mistake, Question, Template
from helpers.display import Table


@dataclass(frozen=True)
class Forecast:
    """A prediction about a person, with a feature that is known when it is made and one that is known only later."""

    owner: str
    person: str
    rows: str
    moment: str
    outcome: str
    known_then: str
    known_later: str


FORECASTS = [
    Forecast(
        owner="hospital",
        person="patient",
        rows="stays",
        moment="when a new patient arrives",
        outcome="they will need intensive care",
        known_then="the patient's blood pressure on arrival",
        known_later="the total cost of the stay",
    ),
    Forecast(
        owner="bank",
        person="customer",
        rows="loans",
        moment="when a new customer applies for a loan",
        outcome="they will fail to repay it",
        known_then="the income on the application form",
        known_later="the number of late payments on that loan",
    ),
    Forecast(
        owner="college",
        person="student",
        rows="course registrations",
        moment="when a new student registers for a course",
        outcome="they will fail it",
        known_then="the student's mark in the entrance exam",
        known_later="the number of classes that the student missed in that course",
    ),
    Forecast(
        owner="shop",
        person="customer",
        rows="orders",
        moment="when a new customer places an order",
        outcome="they will send it back",
        known_then="the price of the order",
        known_later="the amount of money refunded for that order",
    ),
]


def choose_the_depth(random: Random) -> Question:
    place, best = any_scenario(random), random.randint(1, 3)
    depths = [2, *sorted(random.sample(range(3, 11), 4)), random.choice([12, 15])]
    # In hundredths. The training score and the gap grow with every row, and the validation score peaks at `best`.
    validation = [random.randint(64, 72)]
    training = [validation[0] + 1]
    for row in range(1, len(depths)):
        if row <= best:
            gain = random.randint(2, 4)
            validation.append(validation[-1] + gain)
            training.append(training[-1] + gain + random.randint(1, 2))
        else:
            validation.append(validation[-1] - random.randint(2, 3))
            training.append(training[-1] + random.randint(2, 4))
    return Question(
        case=f"A {place.owner} trains decision trees of six depths to flag {place.positives}. It measures each tree's "
        "AUC on the training set and on a large validation set.",
        exhibit=Table(
            ["Depth", "Training AUC", "Validation AUC"],
            [
                [str(depth), f"{seen / 100:.2f}", f"{unseen / 100:.2f}"]
                for depth, seen, unseen in zip(depths, training, validation, strict=True)
            ],
        ),
        ask=f"Which of these depths is likely to do best on new {place.cases}?",
        answer=depths[best],
        working=f"Only the validation set shows how a tree does on {place.cases} that it was not trained on. The "
        f"validation AUC is highest, at {validation[best] / 100:.2f}, for a depth of {depths[best]}. Deeper trees "
        "overfit: their training AUC rises while their validation AUC falls.",
        mistakes=[
            Mistake(
                depths[-1],
                "That tree has the best training AUC, but it has learned noise in the training set. It overfits. "
                "Compare the validation AUCs.",
            ),
            Mistake(
                depths[0],
                "That tree has the smallest gap between its two AUCs, but both are low. It underfits. Compare the "
                "validation AUCs.",
            ),
        ],
    )


def fix_the_leak(random: Random) -> Question:
    forecast, leak = random.choice(FORECASTS), random.choice(["oversampling", "selection", "person", "column", "none"])
    person, rows, features = forecast.person, random.randint(4, 12) * 300, random.randint(2, 6) * 100
    # Folds made by person would keep a row's copies together, so the case about oversampling has one row a person.
    repeated = leak == "person" or (leak != "oversampling" and random.random() < 0.5)
    source = f"from {rows // random.choice([4, 5, 6])} {person}s" if repeated else f"each from a different {person}"
    strongest = forecast.known_later if leak == "column" else forecast.known_then

    steps = {
        "selection": "selects the 20 features that best predict the label",
        "oversampling": "oversamples the rare class",
    }
    start = f"First the {forecast.owner}"
    if leak in steps:
        start += f" {steps.pop(leak)}. Then it"
    split = "splits the rows at random into 5 folds"
    if repeated and leak != "person":
        split = f"splits the rows into 5 folds, so that no {person} is in two folds"

    working = {
        "oversampling": "The rare class is oversampled before the split, so copies of one row are in both the training "
        "folds and the validation fold. Oversample only the training folds.",
        "selection": "The features are selected before the split, so the labels of the validation fold help to choose "
        "them. Select them using only the training folds.",
        "person": f"One {person}'s rows can be in both the training folds and the validation fold, but the model is "
        f"for new {person}s. Keep each {person} in one fold.",
        "column": f"{forecast.moment.capitalize()}, the {forecast.owner} does not yet know {strongest}. The model "
        "cannot have that feature in real use, so remove it.",
        "none": f"Feature selection and oversampling use only the training folds, no {person} is in two folds, and the "
        "strongest feature is known at the time of the prediction.",
    }[leak]
    # No two wordings have the same length. Ties would make the right option more often the longest.
    options = {
        "oversampling": Mistake(
            ("Oversample after the split.", "Oversample the rare class in the training folds only."),
            "It already oversamples after the split, and only in the training folds.",
        ),
        "selection": Mistake(
            ("Select features after the split.", "Select the features using the training folds only."),
            "It already selects the features after the split, using only the training folds.",
        ),
        "person": Mistake(
            (f"Split by {person}.", f"Keep each {person}'s rows in the same fold."),
            f"It already splits the data by {person}." if repeated else f"The data has only one row for each {person}.",
        ),
        "column": Mistake(
            ("Remove the strongest feature.", "Remove the strongest feature, and train the model again."),
            f"A strong feature is not always a leak. This one is already known {forecast.moment}.",
        ),
        "none": Mistake(
            ("No change is needed.", "No change is needed, since there is no leakage."),
            "There is a leak. Check what happens before the split, whether one person can be in two folds, and when "
            "the strongest feature becomes known.",
            Misconception.COPY_THEN_SPLIT if leak == "oversampling" else None,
        ),
    }
    return Question(
        case=f"A {forecast.owner} wants to predict, {forecast.moment}, whether {forecast.outcome}. Its data has "
        f"{rows:,} {forecast.rows}, {source}. The strongest of its {features} features is {strongest}. {start} "
        f"{split}. In each round of cross-validation, using only the training folds, it "
        f"{listed([*steps.values(), 'fits the model'])}.",
        ask="What should it change, if anything, to prevent data leakage?",
        answer=options.pop(leak).answer,
        working=working,
        mistakes=list(options.values()),
    )


TEMPLATES = [
    Template(choose_the_depth, 18, "Overfitting", "Choosing a model by its validation score"),
    Template(fix_the_leak, 18, "Leakage", "Finding and fixing data leakage"),
]
