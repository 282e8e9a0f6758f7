"""Checks, hints and solutions for lesson 1."""

from helpers.practice import Choice, Function, Number, Workbook

workbook = Workbook(
    Number(
        name="my_counts",
        solution="""
            # TP: days 1, 9, 10, 11, 12.  FP: days 2, 7.  FN: day 8.  TN: days 3, 4, 5, 6.
            my_counts = (5, 2, 1, 4)
        """,
        hint="Take the days on which the forecast said rain, and split them into right (TP) and wrong (FP). Then do the same for the days on which it said dry. The counts add up to 12.",
        why="Twice you carried an umbrella for nothing, and once you got wet. The matrix counts the two kinds of error separately.",
        mistakes={
            "5, 1, 2, 4": "FP and FN are swapped. A false positive is a day when the forecast said rain and it stayed dry.",
            "4, 1, 2, 5": "You have taken dry as the positive class. Here we are looking for rain.",
            "4, 2, 1, 5": "TP and TN are swapped. A true positive is a rainy day that was forecast as rain.",
        },
    ),
    Function(
        name="my_accuracy",
        allow_percent=True,
        solution="""
            def my_accuracy(tp, fp, fn, tn):
                return (tp + tn) / (tp + fp + fn + tn)
        """,
        cases=[
            (5, 2, 1, 4),
            (10, 25, 15, 100),
            (1, 0, 29, 970),
            (0, 3, 7, 0),
            (40, 7, 11, 2),
        ],
        hint="Add up the two kinds of right answer, and divide by the number of cases. Both sums need brackets.",
        why="Notice that FP and FN play the same part in it. Accuracy treats a false negative and a false positive as equally bad.",
        mistakes={
            "tp / (tp + fp + fn + tn)": "True negatives are right answers too. Add `tn` to the numerator.",
            "tp + tn / (tp + fp + fn + tn)": "Python divides before it adds. Put brackets around `tp + tn`.",
            "(tp + tn) / tp + fp + fn + tn": "Python divides before it adds. Put brackets around the whole denominator.",
            "tp + tn / tp + fp + fn + tn": "Python divides before it adds. Put brackets around both sums.",
            "(fp + fn) / (tp + fp + fn + tn)": "That is the proportion of wrong answers. Count the right ones.",
            "(tp + fp) / (tp + fp + fn + tn)": "That is the proportion that was flagged. The right answers are the two that start with 'true'.",
            "(tp + tn) / (fp + fn)": "You divided by the wrong answers. Divide by all the cases.",
            "(tp + tn) // (tp + fp + fn + tn)": "`//` rounds down to a whole number. Divide with a single `/`.",
            "tp + tn": "That is how many were right. Divide by the number of cases to get a proportion.",
        },
    ),
    Choice(
        name="brake_model",
        solution='brake_model = "B"',
        hint="In this layout the top row is TN, FP and the bottom row is FN, TP. Which cell holds the faulty brakes that were not flagged?",
        why="Both are right 91 times in 100, but B misses 1 faulty brake and A misses 7. B's extra false positives cost only a second inspection.",
        mistakes={
            "A": "A's 2 is its false positives, not its false negatives. With the negative class first, the false negatives are at the bottom left.",
            "either": "Their accuracy is the same, but their errors are not. Compare the faulty brakes that each one misses.",
        },
    ),
)
check, hint, solution = workbook.check, workbook.hint, workbook.solution
