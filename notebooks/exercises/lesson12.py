"""Checks, hints and solutions for lesson 12."""

import numpy as np

from helpers.practice import Choice, Function, Number, Workbook

TRAINED = """
    from sklearn import metrics
    from sklearn.datasets import load_digits
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import train_test_split

    digits = load_digits()
    X, y = digits.data / 16, digits.target == 8
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.5, stratify=y, random_state=0)
    model = LogisticRegression().fit(X_train, y_train)
"""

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
        why="The order TN, FP, FN, TP is worth learning, since it is the order in which most code reads the matrix.",
        mistakes={
            "matrix[0][0] / sum(matrix[0])": "That reads the matrix in this course's layout, and gives the specificity. Here the positives are the bottom row.",
            "matrix[1][1] / (matrix[1][1] + matrix[0][1])": "That is precision: FP and FN are swapped. The actual positives are a row, not a column.",
            "matrix[0][0] / (matrix[0][0] + matrix[1][0])": "The top left count is TN here, not TP. Use the bottom row.",
            "matrix[1][0] / sum(matrix[1])": "That is the proportion missed. TP is at the bottom right.",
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
            "940 / 960": "That takes the bottom right for TP, which is right for 0 and 1. These labels sort the other way.",
            "30 / 50": "That is recall; look at the denominator. The flagged cases are a column.",
            "940 / 950": "That is the proportion of honest payments that are not flagged. Which row is fraud?",
            "970 / 1000": "That is accuracy. Precision looks only at the flagged column.",
            "30 / 30 + 10": "Python divides before it adds. Put brackets around the whole denominator.",
        },
    ),
    Choice(
        name="my_scorer",
        solution='my_scorer = "average_precision"',
        hint="Two of these scorers call `predict`. Which threshold does that use?",
        why="It measures the ranking, mostly at the top, and does not depend on a threshold that you are going to change.",
        mistakes={
            "accuracy": "With a rare illness, that would favour a model that almost never flags.",
            "f1": "That judges each model at 0.5. In lesson 5, doing so chose the worse of the two card models.",
        },
    ),
    Number(
        name="mean_recall",
        allow_percent=True,
        setup=TRAINED,
        solution="""
            from sklearn.model_selection import cross_val_score

            folds = cross_val_score(model, X_train, y_train, scoring="recall")
            mean_recall = folds.mean()
        """,
        hint="Name the metric with `scoring`. The result is an array of five numbers, which has a `mean()`.",
        why="At the default threshold the model misses about 4 eights in 10, and you found that without using the test set.",
        mistakes={
            "cross_val_score(model, X_train, y_train).mean()": 'That is the accuracy, which you get by default. Pass `scoring="recall"`.',
            'cross_val_score(model, X_test, y_test, scoring="recall").mean()': "You used the test set. Keep that for the end, and cross-validate on the training set.",
            'cross_val_score(model, X, y, scoring="recall").mean()': "`X` and `y` include the test set. Use only the training set.",
            "metrics.recall_score(y_train, model.predict(X_train))": "That is the recall on the cases that the model was trained on, so it is too high. Use `cross_val_score`.",
        },
    ),
    Number(
        name="neighbours_ap",
        allow_percent=True,
        setup=TRAINED,
        solution="""
            from sklearn.neighbors import KNeighborsClassifier

            neighbours = KNeighborsClassifier().fit(X_train, y_train)
            neighbours_score = neighbours.predict_proba(X_test)[:, 1]
            neighbours_ap = metrics.average_precision_score(y_test, neighbours_score)
        """,
        hint="Call `fit` on the training set, and `predict_proba` on the test set. Pass its second column to `metrics.average_precision_score`.",
        why="Logistic regression's is 0.878. The same three steps work for almost every classifier in scikit-learn.",
        mistakes={
            "metrics.average_precision_score(y_test, neighbours.predict(X_test))": "You passed the predictions. Average precision needs the scores, from `predict_proba`.",
            "metrics.average_precision_score(y_test, 1 - neighbours_score)": 'You took the first column, the probability of "not an eight". Use `[:, 1]`.',
            "metrics.average_precision_score(y_test, model.predict_proba(X_test)[:, 1])": "That is the logistic regression's. Use the new model's scores.",
            "metrics.average_precision_score(y_train, neighbours.predict_proba(X_train)[:, 1])": "That is on the training set. Use `X_test` and `y_test`.",
            "metrics.roc_auc_score(y_test, neighbours_score)": "That is the AUC. Use `metrics.average_precision_score`.",
        },
    ),
)
check, hint, solution = workbook.check, workbook.hint, workbook.solution
