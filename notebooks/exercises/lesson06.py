"""Checks, hints and solutions for lesson 6."""

from helpers.practice import Choice, Function, Number, Workbook

workbook = Workbook(
    Number(
        name="total_cost",
        solution="total_cost = 2 * 30 + 50 * 10",
        hint="Multiply each kind of error by its own cost, and add. Right answers cost nothing.",
        why="The 10 false negatives are most of the total, although there are three times as many false positives.",
        mistakes={
            "50 * 30 + 2 * 10": "FP and FN are swapped. Here the 30 false positives cost 2 each.",
            "30 + 10": "That counts the errors, as accuracy does. Multiply each kind by its cost.",
            "50 * 10": "That is the cost of the false negatives. Add the false positives.",
            "2 * 30 + 50 * 40": "You used TP. The false negatives are FN, and there are 10.",
            "(2 * 30 + 50 * 10) / 1000": "That is the cost for each case. Give the total.",
        },
    ),
    Function(
        name="break_even",
        solution="""
            def break_even(cost_fp, cost_fn):
                return cost_fp / (cost_fp + cost_fn)
        """,
        cases=[(1, 5), (9, 1), (2, 2), (3, 97)],
        hint="The cost of a false positive goes in the numerator, and the sum of both costs in the denominator.",
        why="With equal costs it gives 0.5. So the default threshold assumes equal costs, and calibrated scores.",
        mistakes={
            "cost_fn / (cost_fp + cost_fn)": "The costs are swapped. When false negatives cost more, the threshold should go down, and yours goes up.",
            "cost_fp / cost_fn": "That is the ratio of the costs. Divide by their sum to get a probability.",
            "cost_fp / cost_fp + cost_fn": "Python divides before it adds. Put brackets around the denominator.",
            "1 / (cost_fp + cost_fn)": "That works only when a false positive costs 1. Put its cost in the numerator.",
            "100 * cost_fp / (cost_fp + cost_fn)": "A threshold is compared with scores between 0 and 1, so it cannot be a percentage. Leave out the 100.",
        },
    ),
    Choice(
        name="next_step",
        solution='next_step = "redo"',
        hint="Were those cases used for a choice? If so, which kind of set are they now?",
        why="Cases that were used for a choice have become a validation set, whatever they are called. A fair result needs cases that were not used.",
        mistakes={
            "publish": "The model did not learn from them, but the threshold did. The best of 200 tries is the best partly by chance.",
            "average": "That mixes in thresholds that nobody would use. We want the cost of the chosen one, measured fairly.",
        },
    ),
    Number(
        name="card_cost",
        setup="""
            from helpers import load_dataset

            early, late = load_dataset("cards_plain").split()

            def total(y_true, y_pred):
                tn, fp, fn, tp = confusion_matrix(y_true, y_pred).ravel()
                return 5 * (tp + fp) + 100 * fn
        """,
        solution="""
            from sklearn.metrics import confusion_matrix

            matrix = confusion_matrix(late.actual, late.scores >= 0.1, labels=[False, True])
            tn, fp, fn, tp = matrix.ravel()
            card_cost = 5 * (tp + fp) + 100 * fn
        """,
        exact=True,
        hint="Turn the scores into predictions with `>=`. Then follow `loan_cost`, with the new costs.",
        why="Any metric that you can calculate from the four counts can be written in this way.",
        mistakes={
            "total(late.scores >= 0.1, late.actual)": "FP and FN are swapped. The labels are the first argument, and the order of the counts is TN, FP, FN, TP.",
            "total(late.actual, late.predicted)": "That is the cost at the default threshold. Compare the scores with 0.1.",
            "total(early.actual, early.scores >= 0.1)": "That is the cost on the validation set. The test set is `late`.",
            "5 * fp + 100 * fn": "The true positives are flagged too, and each costs 5 to check.",
            "5 * (tn + fp) + 100 * fn": "TP and TN are swapped. In scikit-learn, the order is TN, FP, FN, TP.",
            "5 * (tn + fn) + 100 * fp": "You read the counts as TP, FN, FP, TN. In scikit-learn, the order is TN, FP, FN, TP.",
            "total(late.actual, late.scores < 0.1)": "That flags the low scores. Flag the scores that are at or above the threshold.",
        },
    ),
)
check, hint, solution = workbook.check, workbook.hint, workbook.solution
