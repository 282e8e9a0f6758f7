"""Checks, hints and solutions for lesson 10."""

from helpers.practice import Choice, Function, Number, Workbook

workbook = Workbook(
    Number(
        name="three_days",
        solution="three_days = ((0.9 - 1) ** 2 + (0.6 - 0) ** 2 + (0.2 - 0) ** 2) / 3",
        hint="Rain is 1 and dry is 0. Square each of the three gaps, and take the mean.",
        why="The middle day makes up most of it. Squaring punishes one large gap more than several small ones.",
        mistakes={
            "(0.1 + 0.6 + 0.2) / 3": "You averaged the gaps without squaring them.",
            "0.41": "That is the sum of the squares. Divide by the number of days.",
            "(0.41 / 3) ** 0.5": "There is no square root at the end.",
            "(0.01 + 0.16 + 0.04) / 3": "The second day stayed dry, so its gap is the whole 0.6.",
            "1 / 3": "That is the share of wrong calls at a threshold of 0.5. The Brier score uses the scores themselves.",
            "0.01 + 0.36 + 0.04 / 3": "Python divides before it adds. Put brackets round the sum of the squares.",
            "100 * three_days": "That is 100 times too large. A Brier score is not a share of anything, so it is not given as a percentage.",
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
            def gaps(actual, scores):
                return [score - label for label, score in zip(actual, scores)]
        """,
        cases=[
            ([1, 0, 0], [0.9, 0.6, 0.2]),
            ([1, 1, 0, 1], [0.3, 0.8, 0.5, 1.0]),
            ([0, 1], [0.7, 0.1]),
        ],
        hint="Loop over `zip(actual, scores)`. In Python, a square is written `** 2`.",
        why="In the long run, a forecaster gets the lowest Brier score by reporting the true chance. Bluffing does not pay.",
        mistakes={
            "sum(map(abs, gaps(actual, scores))) / len(actual)": "You took the size of each gap. Square it instead.",
            "sum(gap**2 for gap in gaps(actual, scores))": "That is the sum of the squares. Take their mean.",
            "(sum(gaps(actual, scores)) / len(actual)) ** 2": "You averaged first, which lets the gaps cancel. Square each one, and then average.",
            "sum(gaps(actual, scores)) / len(actual)": "Gaps above and below cancel out. Square each one first, with brackets round the subtraction.",
            "100 * my_brier(actual, scores)": "A Brier score is not a share of anything, so it is not given as a percentage. Leave out the 100.",
        },
    ),
    Choice(
        name="insurer_needs",
        solution='insurer_needs = "calibrated"',
        hint="The score goes into a sum of money. Would halving every score matter?",
        why="Whenever a score is multiplied by an amount, its size matters as well as its rank.",
        mistakes={
            "ranked": "Halve every score and the ranking is as good as ever, but the insurer collects half of what it pays out.",
            "bold": "Most customers really do have a small or middling chance. Pushing scores to the ends would misprice them.",
        },
    ),
)
check, hint, solution = workbook.check, workbook.hint, workbook.solution
