"""Checks, hints and solutions for lesson 11."""

from helpers.practice import Choice, Function, Number, Workbook

workbook = Workbook(
    Number(
        name="unhappy_counts",
        solution="unhappy_counts = (696, 101 + 141, 263 + 128)",
        hint="Start from the cell where unhappy meets unhappy. FP is the rest of its column, and FN is the rest of its row.",
        why="Each of those errors counts against another class too. An unhappy text called happy is also a false positive for happy.",
        mistakes={
            "696, 391, 242": "FP and FN are swapped. False positives were predicted unhappy, so they are in its column.",
            "696, 938, 1087": "Those are the whole column and the whole row. Leave out the cell on the diagonal.",
            "696, 101, 263": "The rest means both of the other classes. Add the neutral ones.",
            "224, 297, 544": "Those are the counts for neutral.",
        },
    ),
    Function(
        name="my_macro_f1",
        allow_percent=True,
        solution="""
            def my_macro_f1(classes):
                f1s = [2 * tp / (2 * tp + fp + fn) for tp, fp, fn in classes]
                return sum(f1s) / len(f1s)
        """,
        setup="""
            from statistics import fmean, harmonic_mean

            def f1(tp, fp, fn):
                return 2 * tp / (2 * tp + fp + fn)
        """,
        cases=[
            ([(1, 1, 3), (2, 3, 0), (1, 0, 1)],),
            ([(90, 4, 5), (1, 5, 4)],),
            ([(8, 6, 1), (3, 1, 4), (0, 1, 2), (5, 1, 2)],),
        ],
        hint="Calculate F1 from the counts for each class in turn, and take the arithmetic mean.",
        why="A class that the model never finds adds a 0 to the mean, however small it is. That is the point of macro F1.",
        mistakes={
            "f1(*map(sum, zip(*classes)))": "You added up the counts first, which gives micro F1. Calculate each class's F1 first.",
            "fmean([f1(*row) for row in classes], [tp + fn for tp, fp, fn in classes])": "That is weighted F1. In macro F1, every class counts the same.",
            "harmonic_mean([fmean(tp / (tp + fp) for tp, fp, fn in classes), fmean(tp / (tp + fn) for tp, fp, fn in classes)])": "That is the F1 of the mean precision and the mean recall, which a few authors also call macro F1. Take the mean of the F1s.",
            "sum(f1(*row) for row in classes)": "That is the sum. Divide by the number of classes.",
            "sum(f1(*row) for row in classes) / 3": "There will not always be three classes. Divide by `len(classes)`.",
            "fmean(f1(*row) for row in classes if row[0])": "A class with no true positives has a real F1 of 0. Keep it in the mean.",
            "fmean(2 / (1 / (tp / (tp + fp)) + 1 / (tp / (tp + fn))) for tp, fp, fn in classes)": "That is right until a class has no true positives, and then it divides by zero. Precision and recall are each 0 or undefined there, but F1 is a real 0. Use the form that needs only the counts.",
        },
    ),
    Number(
        name="macro_recall",
        allow_percent=True,
        setup="""
            from sklearn.metrics import f1_score

            from helpers import load_dataset

            texts = load_dataset("sentiment")
            y_true, y_pred = texts.actual, texts.predicted
        """,
        solution="""
            from sklearn.metrics import recall_score

            macro_recall = recall_score(y_true, y_pred, average="macro")
        """,
        hint="Import it from `sklearn.metrics`. With more than two classes, it needs the argument `average`.",
        why="It is the macro average of recall in the report. It is lower than the accuracy, because neutral now counts as much as happy.",
        mistakes={
            'recall_score(y_true, y_pred, average="weighted")': 'That is the accuracy. The weighted and micro averages of recall both equal it, so use `average="macro"`.',
            'recall_score(y_pred, y_true, average="macro")': "That is the macro precision. Use `recall_score`, with `y_true` first.",
            'f1_score(y_true, y_pred, average="macro")': "That is macro F1. Use `recall_score`.",
        },
    ),
    Choice(
        name="must_match",
        solution='must_match = "false positive rate"',
        hint="People who would repay are the actual negatives, and to refuse is to flag.",
        why="It is the proportion of good borrowers who are refused. Our loan model would break this promise, at 22% against 11%.",
        mistakes={
            "precision": "Precision is about those who were refused. The promise is about everyone who would repay.",
            "recall": "Recall is about the bad loans. The promise is about the good ones.",
        },
    ),
)
check, hint, solution = workbook.check, workbook.hint, workbook.solution
