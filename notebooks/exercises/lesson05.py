"""Checks, hints and solutions for lesson 5."""

from helpers.practice import Function, Number, Workbook

workbook = Workbook(
    Number(
        name="at_point_six",
        solution="""
            # The scores 0.9, 0.8, 0.7 and 0.6 are flagged. Their labels are 1, 1, 0 and 1.
            at_point_six = (3, 1)
        """,
        hint="Which scores are at or above the threshold? Look up the labels in the same positions.",
        why="The case whose score equals the threshold is flagged. Tools differ on this, so it is worth checking.",
        mistakes={
            "2, 1": "You used `>` where the rule is `>=`. The case that scores exactly 0.6 is flagged too.",
            "1, 3": "Those are swapped. A true positive is a flagged case whose label is 1.",
            "3, 7": "TP is right, but 7 is FN, the positives that were missed. FP counts flagged cases whose label is 0.",
            "4, 0": "Four cases are flagged, but not all of them are actually positive. Check their labels.",
        },
    ),
    Function(
        name="recall_at",
        allow_percent=True,
        solution="""
            def recall_at(actual, scores, threshold):
                caught = 0
                for label, score in zip(actual, scores):
                    if label == 1 and score >= threshold:
                        caught += 1
                return caught / sum(actual)
        """,
        setup="""
            from itertools import compress

            def flags(scores, threshold):
                return [score >= threshold for score in scores]
        """,
        cases=[
            ([1, 0, 1, 1, 0], [0.9, 0.8, 0.6, 0.3, 0.1], 0.2),
            ([1, 0, 1, 1], [0.9, 0.7, 0.5, 0.2], 0.5),
            ([0, 1, 0, 1, 0], [0.3, 0.4, 0.8, 0.9, 0.6], 0.7),
            ([1, 1, 0, 1, 1], [0.2, 0.4, 0.6, 0.1, 0.4], 0.4),
        ],
        hint="Loop over `zip(actual, scores)`, and count the positives whose score reaches the threshold. Then divide by the number of positives.",
        why="The denominator does not depend on the threshold. That is why recall can never rise when the threshold does.",
        mistakes={
            "sum(score > threshold for score in compress(scores, actual)) / sum(actual)": "You used `>` where the rule is `>=`. A score exactly on the threshold is flagged.",
            "sum(compress(actual, flags(scores, threshold))) / sum(flags(scores, threshold))": "That is precision; look at the denominator. Recall divides by the actual positives.",
            "sum(flags(scores, threshold)) / sum(actual)": "You counted every flagged case. Count only the flagged cases that are actually positive.",
            "sum(compress(actual, flags(scores, threshold))) / len(actual)": "You divided by all the cases. Divide by the positives alone.",
            "sum(compress(actual, flags(scores, 0.5))) / sum(actual)": "Your function always uses a threshold of 0.5. Use its `threshold` argument.",
            "sum(compress(actual, flags(scores, threshold)))": "That is TP. Divide it by the number of positives.",
        },
    ),
    Number(
        name="clinic_threshold",
        exact=True,
        solution="""
            positive_scores = [0.9, 0.8, 0.6, 0.55, 0.54, 0.51, 0.4, 0.38, 0.34, 0.3]
            clinic_threshold = positive_scores[7]  # the eighth from the top
        """,
        hint="Go down the list until you have passed eight cases whose label is 1. What is that case's score?",
        why="It gives 5 false positives, and its accuracy is not the best. The clinic's need chose the threshold, not a formula.",
        mistakes={
            "0.52": "That flags 8 cases, but only 5 of them are ill. Count the positives alone.",
            "0.54": "That has the best accuracy, but it finds only 5 of the 10.",
            "0.37": "That finds 8, but adds an unnecessary false positive. A score exactly on the threshold is flagged, so you can go higher.",
            "0.34": "That finds 9. Eight is enough, and a higher threshold avoids 3 false positives.",
            "0.4": "That finds only 7. Go down to the next positive.",
            "0.8": "That is the recall that the clinic needs. The threshold is one of the scores.",
            "38": "That is 100 times too large. A threshold is one of the scores, not a percentage, so write it as the list does.",
        },
    ),
)
check, hint, solution = workbook.check, workbook.hint, workbook.solution
