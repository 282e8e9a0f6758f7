"""Checks, hints and solutions for lesson 15."""

from helpers.practice import Function, Number, Workbook

CASES = "(both + only_first + only_second + neither)"
AGREED = "agreed(both, only_first, only_second, neither)"
CHANCE = f"by_chance(both + only_first, both + only_second, {CASES})"

workbook = Workbook(
    Function(
        name="my_kappa",
        solution="""
            def my_kappa(both, only_first, only_second, neither):
                cases = both + only_first + only_second + neither
                agreement = (both + neither) / cases
                first_yes = (both + only_first) / cases
                second_yes = (both + only_second) / cases
                chance = first_yes * second_yes + (1 - first_yes) * (1 - second_yes)
                return (agreement - chance) / (1 - chance)
        """,
        setup="""
            def agreed(both, only_first, only_second, neither):
                return (both + neither) / (both + only_first + only_second + neither)

            def by_chance(first, second, cases):
                return (first * second + (cases - first) * (cases - second)) / cases**2

            def beyond(agreement, chance):
                return (agreement - chance) / (1 - chance)
        """,
        cases=[(6, 4, 14, 76), (20, 10, 5, 25), (3, 9, 2, 186)],
        hint="Turn the counts into three proportions: how often they agree, and how often each says yes. Then follow the cell above.",
        why="Two annotators with counts of 6, 4, 14 and 76 agree on 82 cases in 100, and yet their kappa is only 0.31. Chance alone would give 74.",
        mistakes={
            AGREED: "That is their plain agreement. Now allow for what chance would give.",
            CHANCE: "That is the agreement by chance. Put it into the formula.",
            f"{AGREED} - {CHANCE}": "That is the numerator. Divide it by 1 minus chance.",
            f"beyond({AGREED}, 0.5)": "Chance agreement is 0.5 only if an annotator says yes half the time. Calculate it from how often each says yes.",
            f"beyond({AGREED}, (both + only_first) * (both + only_second) / {CASES} ** 2)": "They can also agree by chance on a no. Add that to the chance.",
            f"beyond({AGREED}, by_chance(only_first, only_second, {CASES}))": "Each annotator's count of yes must include the cases where both said yes.",
        },
    ),
    Number(
        name="true_pass_rate",
        allow_percent=True,
        solution="true_pass_rate = (0.80 - 0.40) / (0.95 - 0.40)",
        hint="The recall is the proportion of good answers that the judge marks as good. The FPR is the proportion of bad ones that it marks as good.",
        why="This judge makes the chatbot look better than it is: we estimate that 27% of the answers are bad, and the raw rate said 20%.",
        mistakes={
            "0.80": "That is the judge's raw rate, which counts the bad answers that it marks as good.",
            "0.80 * 0.95 + 0.20 * 0.40": "That uses 0.80 as the true rate. It is the raw rate that you know.",
            "(0.80 - 0.60) / (0.95 - 0.60)": "You used the specificity. The FPR is the proportion of bad answers that are marked as good.",
            "0.80 - 0.40": "That is the numerator. Divide it by the recall minus the FPR.",
            "(0.80 - 0.40) / 0.95": "Subtract the FPR in the denominator too.",
            "0.80 * 0.95": "That does not correct for the judge's false positives. Put all three rates into the correction.",
            "0.80 - 0.40 / 0.95 - 0.40": "Put brackets around the numerator and the denominator.",
        },
    ),
    Number(
        name="judge_kappa",
        setup="""
            import pandas as pd
            from sklearn.metrics import accuracy_score

            from helpers import load_dataset

            reviews = load_dataset("reviews_bert")
            table = pd.DataFrame({"people": reviews.actual, "judge": reviews.predicted})
            labelled = table.sample(200, random_state=0)
        """,
        solution="""
            from sklearn.metrics import cohen_kappa_score

            judge_kappa = cohen_kappa_score(labelled["people"], labelled["judge"])
        """,
        hint='The two columns are `labelled["people"]` and `labelled["judge"]`. Their order does not matter.',
        why="Two people had a kappa of 0.742 with each other, so this judge is far from replacing a person.",
        mistakes={
            'accuracy_score(labelled["people"], labelled["judge"])': "That is their agreement, with no correction for chance. Use `cohen_kappa_score`.",
            'cohen_kappa_score(table["people"], table["judge"])': "That uses all the sentences. In real work you would have labels only for `labelled`.",
            'cohen_kappa_score(labelled["people"], labelled["people"])': "That compares a column with itself. Use both columns.",
        },
    ),
    Number(
        name="pass_range",
        allow_percent=True,
        solution="""
            answers = 180 + 20 + 50
            pass_range = 180 / answers, (180 + 50) / answers
        """,
        hint="Both rates have the same denominator, which includes the refusals.",
        why="Removing the refusals gives 0.90, near the top of that range. Until a person reads them, the range is all that you know.",
        mistakes={
            "180 / 200, 230 / 250": "Your first rate leaves out the refusals. Count them as bad, so that they stay in the denominator.",
            "180 / 250, 180 / 200": "Your second rate leaves out the refusals. Count them as good.",
            "180 / 200, 230 / 200": "The refusals are answers too, so they belong in both denominators.",
            "230 / 250, 180 / 250": "Those are the right two numbers. Give the lower one first.",
            "70 / 250, 20 / 250": "Those are the proportions that are bad. Count the good ones.",
            "180, 230": "Those are counts. Divide each by the number of answers.",
        },
    ),
)
check, hint, solution = workbook.check, workbook.hint, workbook.solution
