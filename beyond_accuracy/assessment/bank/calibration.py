"""Lesson 10: calibration."""

from random import Random

from beyond_accuracy.assessment.bank.scenarios import any_scenario, banded, listed
from beyond_accuracy.assessment.chart import Chart
from beyond_accuracy.assessment.misconceptions import Misconception
from beyond_accuracy.assessment.question import Mistake, Question, Template
from helpers import Calibration


def are_the_scores_honest(random: Random) -> Question:
    place, inflated, factor = any_scenario(random), random.random() < 0.5, random.uniform(2.5, 5)
    scores, sizes = [0.1, 0.3, 0.5, 0.7, 0.9], [3000, 600, 500, 600, 3000]
    odds = [score / (1 - score) * (1 / factor if inflated else factor) for score in scores]
    positives = [round(size * each / (1 + each)) for size, each in zip(sizes, odds, strict=True)]
    sweep = banded(scores, positives, [size - count for size, count in zip(sizes, positives, strict=True)])
    bins = Calibration(sweep.actual, sweep.scores, bins=5)
    way = (
        "Read one dot: the horizontal axis is the predicted probability, and the vertical axis is the "
        "observed proportion."
    )
    options = {
        "high": Mistake(("They are too high overall.", "They are too high, and overstate the risk."), way),
        "low": Mistake(("They are too low overall.", "They are too low, and understate the risk."), way),
        "honest": Mistake(
            ("They are calibrated.", "They are calibrated, as the AUC shows."),
            "AUC depends only on the order of the scores. Calibrated scores would lie on the diagonal.",
            Misconception.AUC_AND_HONESTY,
        ),
        "useless": Mistake(
            ("They carry no information.", "They carry no information, as they are off the diagonal."),
            "A higher score still means a higher risk, so they rank well and can be recalibrated.",
        ),
    }
    points = list(zip(bins.mean_score.tolist(), bins.observed.tolist(), strict=True))
    return Question(
        case=f"{place.opening} Its AUC is {sweep.roc_auc:.2f}, and the {place.owner} would like to use its scores as "
        "probabilities. Each dot below represents hundreds of test cases.",
        exhibit=Chart("mean score in the bin", f"proportion {place.bad}", {"the model": points}, "diagonal"),
        ask=f"What should you tell the {place.owner} about the scores?",
        answer=options.pop("high" if inflated else "low").answer,
        working=f"Of the {place.cases} that scored about 0.5, {bins.observed[2]:.0%} were {place.bad}, and every dot "
        f"lies {'below' if inflated else 'above'} the diagonal. A model can rank well and still be badly calibrated.",
        mistakes=list(options.values()),
    )


def work_out_brier(random: Random) -> Question:
    place = any_scenario(random)
    actual = [1, 1, 0, 0, 0]
    scores = [tenths / 10 for tenths in random.sample(range(3, 10), 2) + random.sample(range(1, 8), 3)]
    differences = [round(abs(label - score), 1) for label, score in zip(actual, scores, strict=True)]
    brier = Calibration(actual, scores).brier
    return Question(
        case=f"A {place.owner}'s model gives the probability that a {place.case} is {place.bad}. It gave {scores[0]} "
        f"and {scores[1]} to two that were, and {scores[2]}, {scores[3]} and {scores[4]} to three that were not.",
        ask="What is its Brier score on these five?",
        answer=brier,
        working=f"The differences between score and outcome are {listed([str(each) for each in differences])}. Their "
        f"squares add up to {5 * brier:.2f}, so the mean square is {brier:.3f}.",
        mistakes=[
            Mistake(sum(differences) / 5, "That is the mean absolute difference. Square each difference first."),
            Mistake(
                (sum(differences) / 5) ** 2, "That squares the mean. Square each difference, and then take the mean."
            ),
            Mistake(1 - brier, "The Brier score measures error, so lower is better. Do not subtract it from 1."),
        ],
    )


def copy_or_split_first(random: Random) -> Question:
    place, (sound, leaky, evened) = any_scenario(random), random.sample("ABC", 3)
    rare = random.randint(8, 30) * 10
    steps = {
        sound: "splits the data, and then oversamples the training set only",
        leaky: "oversamples, and then splits the data",
        evened: "splits the data, and then oversamples both the training set and the test set",
    }
    teams = " ".join(f"Team {name} {steps[name]}." for name in "ABC")

    def team(name: str) -> tuple[str, str]:
        return f"Team {name}'s.", f"Team {name}'s, and neither of the others'."

    return Question(
        case=f"A {place.owner} has {rare} {place.positives} among {rare * random.choice([20, 40, 50]):,}. Three teams "
        f"each train a model with oversampling: they copy the rare cases until the classes are balanced. {teams}",
        ask="Whose test F1 is a reliable estimate for new cases?",
        answer=team(sound),
        working=f"Only team {sound} has a test set that was not seen in training and that has the real prevalence.",
        mistakes=[
            Mistake(
                team(leaky),
                "Copies of one case are in both its training set and its test set. That is data leakage: the model "
                "can memorise them.",
                Misconception.COPY_THEN_SPLIT,
            ),
            Mistake(
                team(evened),
                "Its test set was not seen in training, but half of it is now positive, which makes precision and F1 "
                "too high.",
                Misconception.PREVALENCE,
            ),
            Mistake(
                ("All three.", "All three, since each team has a test set."),
                "Two of the teams have copies in their test sets, and that changes the result.",
                Misconception.COPY_THEN_SPLIT,
            ),
        ],
    )


TEMPLATES = [
    Template(are_the_scores_honest, 10, "Group the days, and count", "Reading a reliability diagram"),
    Template(work_out_brier, 10, "The Brier score and log loss", "The Brier score"),
    Template(copy_or_split_first, 10, "Split before you oversample", "Split before you oversample"),
]
