"""Checks, hints and solutions for lesson 10."""

from helpers.practice import Choice, Function, Number, Workbook

workbook = Workbook(
    Number(
        name="three_days",
        solution="three_days = ((0.9 - 1) ** 2 + (0.6 - 0) ** 2 + (0.2 - 0) ** 2) / 3",
        hint="Rain is 1 and dry is 0. Square each of the three differences, and take the mean.",
        why="The middle day is most of it. After squaring, one large difference counts for more than several small ones.",
        mistakes={
            "(0.1 + 0.6 + 0.2) / 3": "You averaged the differences without squaring them.",
            "0.41": "That is the sum of the squares. Divide by the number of days.",
            "(0.41 / 3) ** 0.5": "There is no square root at the end.",
            "(0.01 + 0.16 + 0.04) / 3": "The second day stayed dry, so its difference is the whole 0.6.",
            "1 / 3": "That is the proportion of wrong predictions at a threshold of 0.5. The Brier score uses the scores themselves.",
            "0.01 + 0.36 + 0.04 / 3": "Python divides before it adds. Put brackets around the sum of the squares.",
            "100 * three_days": "That is 100 times too large. A Brier score is not a proportion of anything, so it is not given as a percentage.",
        },
    ),
    Function(
        name="my_brier",
        solution="""
            def my_brier(actual, scores):
                squares = [(score - label) ** 2 for label, score in zip(actual, scores)]
                return sum(squares) / len(squares)
        """,
        setup="""
            def differences(actual, scores):
                return [score - label for label, score in zip(actual, scores)]
        """,
        cases=[
            ([1, 0, 0], [0.9, 0.6, 0.2]),
            ([1, 1, 0, 1], [0.3, 0.8, 0.5, 1.0]),
            ([0, 1], [0.7, 0.1]),
        ],
        hint="Loop over `zip(actual, scores)`. In Python, a square is written `** 2`.",
        why="On average, a forecaster gets the lowest Brier score by reporting the true probability.",
        mistakes={
            "sum(map(abs, differences(actual, scores))) / len(actual)": "You took the size of each difference. Square it instead.",
            "sum(difference**2 for difference in differences(actual, scores))": "That is the sum of the squares. Take their mean.",
            "(sum(differences(actual, scores)) / len(actual)) ** 2": "You averaged first, which lets the differences cancel. Square each one, and then average.",
            "sum(differences(actual, scores)) / len(actual)": "Positive and negative differences cancel out. Square each one first, with brackets around the subtraction.",
            "100 * my_brier(actual, scores)": "A Brier score is not a proportion of anything, so it is not given as a percentage. Leave out the 100.",
        },
    ),
    Number(
        name="baseline_log_loss",
        setup="""
            import numpy as np
            from sklearn.metrics import brier_score_loss

            from helpers import load_dataset

            rain = load_dataset("rain")
            y_true, y_prob = rain.actual, rain.scores
        """,
        solution="""
            from sklearn.metrics import log_loss

            baseline_log_loss = log_loss(y_true, np.full(730, y_true.mean()))
        """,
        tolerance=0.0001,
        hint="`log_loss` takes the labels, and then an array with one probability for each day.",
        why="Our forecast's 0.555 is lower, so it beats the baseline. A log loss means little until you know this number.",
        mistakes={
            "log_loss(y_true, y_prob)": "That is our forecast's log loss. The baseline gives every day the same probability.",
            "log_loss(y_true, np.full(730, 0.5))": "That forecast says 0.5 every day. The prevalence is lower, and gives a better baseline.",
            "log_loss(y_true, np.full(730, 1 - y_true.mean()))": "That uses the probability of a dry day. `log_loss` needs the probability of the positive class, rain.",
            "brier_score_loss(y_true, np.full(730, y_true.mean()))": "That is the baseline's Brier score. Use `log_loss`.",
        },
    ),
    Choice(
        name="insurer_needs",
        solution='insurer_needs = "calibrated"',
        hint="The score is multiplied by an amount of money. Would halving every score matter?",
        why="Whenever a score is multiplied by an amount, its size matters as well as its rank.",
        mistakes={
            "ranked": "Halve every score and the ranking is as good as ever, but the insurer collects half of what it pays out.",
            "bold": "Most customers really do have a small or medium probability. Scores of 0 or 1 would give them the wrong prices.",
        },
    ),
)
check, hint, solution = workbook.check, workbook.hint, workbook.solution
