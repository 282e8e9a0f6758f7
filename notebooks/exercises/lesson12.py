"""Checks, hints and solutions for lesson 12."""

import numpy as np

from helpers.practice import Choice, Function, Number, Workbook

workbook = Workbook(
    Function(
        name="recall_of",
        allow_percent=True,
        solution="""
            def recall_of(matrix):
                (tn, fp), (fn, tp) = matrix
                return tp / (tp + fn)
        """,
        cases=[
            (np.array([[100, 25], [15, 10]]),),
            (np.array([[970, 2], [29, 1]]),),
            (np.array([[6, 3], [1, 8]]),),
        ],
        hint="The rows are the actual classes, with the negative class first. `matrix[1][0]` is the bottom left count.",
        why="The order TN, FP, FN, TP is worth learning, since it is the order in which most code unpacks the matrix.",
        mistakes={
            "matrix[0][0] / sum(matrix[0])": "That reads the matrix in this course's layout, and gives the specificity. Here the positives are the bottom row.",
            "matrix[1][1] / (matrix[1][1] + matrix[0][1])": "That is precision: FP and FN are swapped. The actual positives are a row, not a column.",
            "matrix[0][0] / (matrix[0][0] + matrix[1][0])": "The top left count is TN here, not TP. Use the bottom row.",
            "matrix[1][0] / sum(matrix[1])": "That is the share missed. TP is at the bottom right.",
        },
    ),
    Number(
        name="fraud_precision",
        allow_percent=True,
        solution="""
            # "fraud" sorts before "ok", so this time the positive class comes first.
            fraud_precision = 30 / (30 + 10)
        """,
        hint="scikit-learn sorts the labels. Which of these two words comes first in the alphabet?",
        why="The rule is not that the negative class comes first. It is that the labels are sorted, which is a good reason always to pass `labels=`.",
        mistakes={
            "940 / 960": "That takes the bottom right for TP, which holds for 0 and 1. These labels sort the other way.",
            "30 / 50": "That is recall; look at the denominator. The flagged cases are a column.",
            "940 / 950": "That is the share of honest payments left alone. Which row is fraud?",
            "970 / 1000": "That is accuracy. Precision looks only at the flagged column.",
            "30 / 30 + 10": "Python divides before it adds. Put brackets round the whole sum below the line.",
        },
    ),
    Choice(
        name="my_scorer",
        solution='my_scorer = "average_precision"',
        hint="Two of these scorers call `predict`. Which threshold does that use?",
        why="It judges the ranking and stresses its top, without tying you to a threshold that you are going to change.",
        mistakes={
            "accuracy": "With a rare illness, that would favour a model that hardly ever flags.",
            "f1": "That judges each model at 0.5. In lesson 5, doing so picked the worse of the two card models.",
        },
    ),
)
check, hint, solution = workbook.check, workbook.hint, workbook.solution
