"""Lesson 9: uncertainty."""

from random import Random

from beyond_accuracy.assessment.bank.scenarios import any_scenario
from beyond_accuracy.assessment.misconceptions import Misconception
from beyond_accuracy.assessment.question import Mistake, Question, Template
from helpers import ConfusionMatrix, confidence_interval, wilson_interval
from helpers.display import Table


def how_sure_is_the_recall(random: Random) -> Question:
    place, positives, total = any_scenario(random), random.randint(20, 30), random.randint(2, 9) * 1000
    tp = round(positives * random.uniform(0.6, 0.85))
    counts = ConfusionMatrix(tp=tp, fn=positives - tp, fp=20, tn=total - positives - 20)
    fair = confidence_interval(counts, "recall")
    low, high = wilson_interval(round(100 * counts.recall), 100)

    def between(low: float, high: float) -> tuple[str, str]:
        return f"{low:.2f} to {high:.2f}.", f"Somewhere between {low:.2f} and {high:.2f}."

    def as_if(size: int, diagnosis: str) -> Mistake:
        return Mistake(between(*wilson_interval(round(counts.recall * size), size)), diagnosis)

    # Two are too narrow and two too wide, so any two neighbours can make the right one the widest or the narrowest.
    others = [
        as_if(500, f"That would take 500 positives, and there are only {positives}."),
        as_if(total, f"That would take {total:,} positives. The {place.negatives} say nothing about recall."),
        as_if(3, "That is too wide. A quarter as many positives only doubles the width."),
        Mistake(between(0, 1), f"That says that nothing is known. Catching {tp} of {positives} rules out a lot."),
    ]
    start = random.randrange(3)
    return Question(
        case=f"{place.opening} A test set of {total:,} {place.cases} holds {positives} that are {place.bad}, and the "
        f"model catches {tp} of them. For comparison, a test with 100 positives would give an interval about "
        f"{high - low:.2f} wide.",
        ask="Which is a fair 95% interval for its true recall?",
        answer=between(fair.low, fair.high),
        working=f"Recall rests on the {positives} positives alone. That is roughly a quarter of 100, so the interval "
        f"is about twice as wide. Wilson's interval for {tp} in {positives} runs from "
        f"{fair.low:.2f} to {fair.high:.2f}.",
        mistakes=[
            Mistake(
                (f"Just {counts.recall:.2f}.", f"None is needed: it is exactly {counts.recall:.2f}."),
                "That is the recall of this sample. Another sample would give another.",
                Misconception.NO_INTERVAL,
            ),
            *others[start : start + 2],
        ],
    )


def narrow_the_interval(random: Random) -> Question:
    place, positives, one_in = any_scenario(random), random.randint(8, 24) * 5, random.choice([5, 10, 20, 25, 50])
    low, high = wilson_interval(round(0.8 * positives), positives)
    rarity = f"one {place.case} in {one_in} is {place.bad}"
    return Question(
        case=f"{place.opening} A test that held {positives} {place.positives} put its recall between {low:.2f} and "
        f"{high:.2f}. The {place.owner} wants an interval half as wide, from a new random sample in which {rarity}.",
        ask=f"By the rule of thumb, how many {place.cases} should that sample hold in all?",
        answer=4 * positives * one_in,
        working=f"Half the width takes four times the positives, which is {4 * positives}. At one in {one_in}, that "
        f"takes {4 * positives * one_in:,} {place.cases}.",
        mistakes=[
            Mistake(2 * positives * one_in, "Twice the positives narrow it by less than a third. It takes more."),
            Mistake(4 * positives, f"That is the number of {place.positives}, and only {rarity}."),
            Mistake(positives * one_in, "That gives as many positives as the first test had."),
        ],
    )


def judge_a_gap(random: Random) -> Question:
    place, clear, (ahead, behind) = any_scenario(random), random.random() < 0.5, random.sample("AB", 2)
    lower, gap = random.randint(55, 80), random.randint(4, 7)
    reach = random.randint(3, gap - 1) if clear else gap + random.randint(1, 3)
    f1 = {ahead: lower + gap, behind: lower}
    rows = [(f"Model {name}", f1[name], 8) for name in "AB"] + [(f"{ahead} minus {behind}", gap, reach)]
    options = {
        "ahead": Mistake(
            (f"{ahead} is better.", f"Model {ahead} has the higher true F1."),
            "It is ahead on these rows. But the interval of the gap includes 0, so that may be luck.",
            Misconception.NO_INTERVAL,
        ),
        "behind": Mistake(
            (f"{behind} is better.", f"Model {behind} has the higher true F1."),
            f"Model {behind} is the one that is behind on these rows.",
        ),
        "equal": Mistake(
            ("They are equal.", "The two have just the same true F1."),
            "No interval can show that two are equal. Ask only whether the interval of the gap includes 0.",
        ),
        "unsure": Mistake(
            ("We cannot tell.", "These rows cannot tell them apart."),
            "Their own intervals overlap, but the rows are paired. The interval of the gap decides, and it is clear "
            "of 0.",
        ),
    }
    return Question(
        case=f"A {place.owner} scores two models that flag {place.positives} on the same test rows. The last line is a "
        "paired comparison.",
        exhibit=Table(
            ["", "F1", "95% interval"],
            [
                [
                    name,
                    f"{value / 100:.2f}",
                    f"{(value - each) / 100:.2f} to {(value + each) / 100:.2f}".replace("-", "−"),
                ]
                for name, value, each in rows
            ],
        ),
        ask="What should you report?",
        answer=options.pop("ahead" if clear else "unsure").answer,
        working=f"Go by the interval of the gap, not by the models' own. It "
        f"{'lies wholly above 0, so the lead is unlikely to be' if clear else 'includes 0, so the lead may be'} luck.",
        mistakes=list(options.values()),
    )


TEMPLATES = [
    Template(how_sure_is_the_recall, 9, "A range instead of a number", "What an interval rests on"),
    Template(narrow_the_interval, 9, "How many positives do you need?", "The size of a test set"),
    Template(judge_a_gap, 9, "Is one model really better?", "The interval of a gap"),
]
