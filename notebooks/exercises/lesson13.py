"""Checks, hints and solutions for lesson 13."""

from helpers.practice import Choice, Function, Number, Workbook

workbook = Workbook(
    Number(
        name="young_precision",
        allow_percent=True,
        setup="""
            import numpy as np

            from helpers import load_dataset

            table = load_dataset("credit").to_frame().rename(columns={"score": "probability"})
            table["outcome"] = np.where(table["actual"], "bad", "good")

            def precision_of(rows, threshold=0.25, positive="bad"):
                return precision_score(rows["outcome"] == positive, rows["probability"] >= threshold)
        """,
        solution="""
            from sklearn.metrics import precision_score

            young = table[table["age"] <= 25]
            young_precision = precision_score(
                young["outcome"] == "bad", young["probability"] >= 0.25
            )
        """,
        hint="Keep the rows first. From those, make `y_true` with `==`, and `y_pred` with `>=`.",
        why="These three steps work for any file: choose the rows, make the labels and the predictions, and call the metric.",
        mistakes={
            "precision_of(table)": "That is for all the applicants. Keep only those who are 25 or younger.",
            "precision_of(young, threshold=0.5)": "That is at the default threshold. Use 0.25.",
            'precision_of(young, positive="good")': 'You made "good" the positive class. The scores are for "bad".',
            'precision_of(table[table["age"] < 25])': "That leaves out the applicants who are exactly 25. Use `<=`.",
            'precision_score(young["probability"] >= 0.25, young["outcome"] == "bad")': "That is the recall. Use `precision_score`, with the labels first.",
        },
    ),
    Number(
        name="good_refused",
        allow_percent=True,
        solution="good_refused = 206 / (206 + 144)",
        hint="Good borrowers are the actual negatives, the bottom row. To refuse is to flag.",
        why="That is the false positive rate. The threshold with the lowest cost refuses more than half of the good customers, which the bank should know before it agrees.",
        mistakes={
            "144 / (206 + 144)": "That is the specificity, the proportion who get a loan.",
            "206 / (206 + 135)": "That is the proportion of refusals that were wrong. Divide by all the good borrowers.",
            "90 / 700": "That comes from the first matrix, at the default threshold. Use the last one.",
            "206 / 500": "You divided by the whole test set. Divide by the good borrowers alone.",
            "206 / 206 + 144": "Python divides before it adds. Put brackets around the whole denominator.",
            "206 / 144 + 206": "Python divides before it adds. Put brackets around the whole denominator.",
        },
    ),
    Function(
        name="no_model_cost",
        solution="""
            def no_model_cost(positives, negatives, cost_fp, cost_fn):
                flag_nothing = positives * cost_fn
                flag_everything = negatives * cost_fp
                return min(flag_nothing, flag_everything)
        """,
        cases=[(150, 350, 1, 5), (30, 970, 2, 20), (40, 60, 3, 1), (10, 20, 2, 9)],
        hint="Flagging nothing misses every positive. Flagging everything makes every negative a false positive.",
        why="It is lesson 2's baseline, with costs. For the loans' test set it is 350.",
        mistakes={
            "min(positives * cost_fp, negatives * cost_fn)": "FP and FN are swapped. A positive that is not flagged is a false negative, and costs `cost_fn`.",
            "max(positives * cost_fn, negatives * cost_fp)": "That is the higher of the two. A model has to beat the lower.",
            "positives * cost_fn": "That is flagging nothing. Sometimes flagging everything is cheaper.",
            "negatives * cost_fp": "That is flagging everything. Sometimes flagging nothing is cheaper.",
            "positives * cost_fn + negatives * cost_fp": "That is the cost of being wrong about every case. Each of the two rules gets one class right.",
        },
    ),
    Number(
        name="weighted_recall",
        allow_percent=True,
        solution="weighted_recall = 60 / (60 + 20 * 7)",
        hint="Spam that was not flagged is a false negative. How many does each one that she found represent?",
        why="The 7 represent about 140 false negatives, so the filter catches under a third of the spam. Counting only the checked emails would give 0.90.",
        mistakes={
            "60 / (60 + 7)": "That counts each checked email once. She checked only 1 unflagged email in 20, so each one represents 20.",
            "60 / 60": "That is what the flagged emails alone would say. Add the false negatives to the denominator.",
            "20 * 7 / (60 + 20 * 7)": "That is the proportion of the spam that is missed. Recall is the proportion that is caught.",
            "60 / (20 * 7)": "You divided by the false negatives alone. Divide by all the spam, caught and missed.",
            "60 / (20 * (60 + 7))": "Every flagged email was checked, so each counts once. Only the 7 represent others.",
            "60 / (60 + 7 / 20)": "Each email that she found represents 20, so multiply by 20 instead of dividing.",
            "60 / 60 + 20 * 7": "Python divides before it adds. Put brackets around the whole denominator.",
        },
    ),
    Choice(
        name="first_step",
        solution='first_step = "check"',
        hint="What AUC does a useless model get? What would it take to lose nearly every pair?",
        why="To lose nearly every pair, a model must separate the classes very well. Its scores are almost surely for the other class.",
        mistakes={
            "retrain": "A useless model scores about 0.5. One that is nearly always wrong has learned a lot.",
            "collect": "The interval is narrow already. More cases would only confirm the number.",
        },
    ),
)
check, hint, solution = workbook.check, workbook.hint, workbook.solution
