"""Checks, hints and solutions for lesson 3."""

from helpers.practice import Choice, Function, Number, Workbook

workbook = Workbook(
    Number(
        name="alarm",
        allow_percent=True,
        solution="""
            tp, fp, fn = 6, 16 - 6, 2
            alarm = (tp / (tp + fp), tp / (tp + fn))
        """,
        hint="Find TP, FP and FN first. Precision divides by the times that it rang, and recall by the number of fires.",
        why="You never needed TN, which is lucky: nobody can count the times that there was no fire and no alarm.",
        mistakes={
            "6 / 8, 6 / 16": "Those are swapped, as if FP and FN had changed places. Precision comes first, and divides by the alarms.",
            "6 / 6 + 10, 6 / 6 + 2": "A proportion cannot be above 1. Python divides before it adds, so put brackets around each denominator.",
            "6 / 16, 6 / 6 + 2": "Precision is right. For recall, Python divides before it adds, so put brackets around the denominator.",
            "6 / 22, 6 / 8": "Recall is right. For precision, the 16 alarms already include the 6 real fires.",
            "6 / 10, 6 / 8": "Recall is right. For precision, divide by all the alarms, not only the false ones.",
            "10 / 16, 6 / 8": "Recall is right. Your first number is the proportion of alarms that were false, and precision is the proportion that were true.",
            "6 / 16, 4 / 6": "Precision is right. The 2 fires with no alarm are in addition to the 6, so count all the fires again.",
            "6 / 16, 2 / 8": "Precision is right. Your second number is the proportion of fires missed, and recall is the proportion caught.",
            "6 / 16, 6 / 18": "Precision is right. Recall divides by the number of fires, so leave out the false positives.",
        },
    ),
    Function(
        name="my_precision",
        allow_percent=True,
        solution="""
            def my_precision(tp, fp, fn, tn):
                if tp + fp == 0:
                    return float("nan")
                return tp / (tp + fp)
        """,
        cases=[
            (10, 25, 15, 100),
            (1, 0, 29, 970),
            (90, 10, 3, 7),
            (0, 4, 2, 9),
            (0, 3, 0, 8),
            (6, 2, 0, 0),
            (0, 0, 30, 970),
        ],
        hint="Count the flagged cases first. If there are none, return early. Otherwise divide TP by that count.",
        why="Returning `nan` separates a model that flagged nothing from a model that was always wrong.",
        mistakes={
            "tp / (tp + fn)": "That is recall; look at the denominator. Precision divides by the flagged cases, so it needs FP, not FN.",
            "tp / tp + fp": "Python reads `tp / tp + fp` as `(tp / tp) + fp`. Put brackets around the denominator.",
            "fp / (tp + fp)": "That is the proportion of flagged cases that are wrong. Precision is the proportion that are right.",
            "(tp + tn) / (tp + fp + fn + tn)": "That is accuracy. Precision looks only at the flagged column.",
            "tp / (tp + fp + fn + tn)": "You divided by all the cases. Divide by the flagged ones alone.",
            "tp / fp": "The flagged cases include the true positives, so the denominator is a sum.",
            "tp / (tp + fp) if tp else math.nan": "With false positives and no true positives, precision is a real 0. It is undefined only when nothing is flagged.",
        },
    ),
    Choice(
        name="bot_metric",
        solution='bot_metric = "precision"',
        hint="Which is worse here, a false positive or a false negative? Which metric has that error in its denominator?",
        why="Each false positive is a real person who loses their account permanently, so nearly every flagged account must be a bot.",
        mistakes={
            "recall": "Recall is about false negatives, and a missed bot does little harm here. Deleting every account would have perfect recall.",
            "accuracy": "If bots are rare, accuracy can be high while most of the deleted accounts belong to people.",
        },
    ),
)
check, hint, solution = workbook.check, workbook.hint, workbook.solution
