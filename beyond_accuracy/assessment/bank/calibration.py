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
    way = "Read one dot: across is what the model promised, and up is what happened."
    options = {
        "high": Mistake(("They are too high.", "They are too high, and overstate the risk."), way),
        "low": Mistake(("They are too low.", "They are too low, and understate the risk."), way),
        "honest": Mistake(
            ("They are honest.", "They are honest, as the high AUC shows."),
            "AUC sees only the order of the scores. Honest ones would lie on the diagonal.",
            Misconception.AUC_AND_HONESTY,
        ),
        "useless": Mistake(
            ("They mean nothing.", "They mean nothing, as they miss the diagonal."),
            "A higher score still means a higher risk, so they rank well and can be recalibrated.",
        ),
    }
    points = list(zip(bins.mean_score.tolist(), bins.observed.tolist(), strict=True))
    return Question(
        case=f"{place.opening} Its AUC is {sweep.roc_auc:.2f}, and the {place.owner} would like to read its scores as "
        "chances. Each dot below stands for hundreds of test cases.",
        exhibit=Chart("mean score in the bin", f"share {place.bad}", {"the model": points}, "diagonal"),
        ask="What should you tell it about the scores?",
        answer=options.pop("high" if inflated else "low").answer,
        working=f"Of the {place.cases} that scored about 0.5, {bins.observed[2]:.0%} were {place.bad}, and every dot "
        f"lies {'below' if inflated else 'above'} the diagonal. Ranking and calibration are different virtues.",
        mistakes=list(options.values()),
    )


def work_out_brier(random: Random) -> Question:
    place = any_scenario(random)
    actual = [1, 1, 0, 0, 0]
    scores = [tenths / 10 for tenths in random.sample(range(3, 10), 2) + random.sample(range(1, 8), 3)]
    gaps = [round(abs(label - score), 1) for label, score in zip(actual, scores, strict=True)]
    brier = Calibration(actual, scores).brier
    return Question(
        case=f"A {place.owner}'s model gives the chance that a {place.case} is {place.bad}. It gave {scores[0]} and "
        f"{scores[1]} to two that were, and {scores[2]}, {scores[3]} and {scores[4]} to three that were not.",
        ask="What is its Brier score on these five?",
        answer=brier,
        working=f"The gaps between score and outcome are {listed([str(gap) for gap in gaps])}. Their squares add up to "
        f"{5 * brier:.2f}, and a fifth of that is {brier:.3f}.",
        mistakes=[
            Mistake(sum(gaps) / 5, "That is the mean gap. Square each gap first."),
            Mistake((sum(gaps) / 5) ** 2, "That squares the mean gap. Square each one, and then take the mean."),
            Mistake(1 - brier, "The Brier score measures error, so lower is better. Do not take it from 1."),
        ],
    )


def copy_or_split_first(random: Random) -> Question:
    place, (sound, leaky, evened) = any_scenario(random), random.sample("ABC", 3)
    rare = random.randint(8, 30) * 10
    steps = {
        sound: "splits the rows, and then makes copies among the training rows only",
        leaky: "makes the copies, and then splits the rows",
        evened: "splits the rows, and then makes copies among the training rows and among the test rows",
    }
    teams = " ".join(f"Team {name} {steps[name]}." for name in "ABC")

    def team(name: str) -> tuple[str, str]:
        return f"Team {name}'s.", f"Team {name}'s, and neither of the others'."

    return Question(
        case=f"A {place.owner} has {rare} {place.positives} among {rare * random.choice([20, 40, 50]):,}. Three teams "
        f"each copy those rare cases until the classes are even, and train a model. {teams}",
        ask="Whose test F1 is a fair guide to new cases?",
        answer=team(sound),
        working=f"Only team {sound} leaves the test rows as they came: unseen in training, and at the real prevalence.",
        mistakes=[
            Mistake(
                team(leaky),
                "Copies of one case land on both sides of its split, so a model can score by memory.",
                Misconception.COPY_THEN_SPLIT,
            ),
            Mistake(
                team(evened),
                "Its test rows are unseen, but half of them are now positive, which flatters precision and F1.",
                Misconception.PREVALENCE,
            ),
            Mistake(
                ("All three.", "All three, since each keeps some test rows."),
                "Two of the teams have copies among their test rows, and that changes the result.",
                Misconception.COPY_THEN_SPLIT,
            ),
        ],
    )


TEMPLATES = [
    Template(are_the_scores_honest, 10, "Gather the days, and count", "Reading a reliability diagram"),
    Template(work_out_brier, 10, "One number: the Brier score", "The Brier score"),
    Template(copy_or_split_first, 10, "Never copy cases before splitting", "Split before you copy"),
]
