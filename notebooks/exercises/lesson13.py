"""Checks, hints and solutions for lesson 13."""

from helpers.practice import Choice, Function, Number, Workbook

workbook = Workbook(
    Number(
        name="good_refused",
        allow_percent=True,
        solution="good_refused = 206 / (206 + 144)",
        hint="Good borrowers are the actual negatives, the bottom row. To refuse is to flag.",
        why="That is the false positive rate. The cheapest threshold turns away more than half of the good customers, which the bank should hear before it agrees.",
        mistakes={
            "144 / (206 + 144)": "That is the specificity, the share who are granted a loan.",
            "206 / (206 + 135)": "That is the share of refusals that were wrong. Divide by all the good borrowers.",
            "90 / 700": "That comes from the first matrix, at the usual threshold. Use the last one.",
            "206 / 500": "You divided by all the test rows. Divide by the good borrowers alone.",
            "206 / 206 + 144": "Python divides before it adds. Put brackets round the whole sum below the line.",
            "206 / 144 + 206": "Python divides before it adds. Put brackets round the whole sum below the line.",
        },
    ),
    Function(
        name="no_model_cost",
        solution="""
            def no_model_cost(positives, negatives, price_fp, price_fn):
                flag_nothing = positives * price_fn
                flag_everything = negatives * price_fp
                return min(flag_nothing, flag_everything)
        """,
        cases=[(150, 350, 1, 5), (30, 970, 2, 20), (40, 60, 3, 1), (10, 20, 2, 9)],
        hint="Flagging nothing misses every positive. Flagging everything makes a false alarm of every negative.",
        why="It is the do-nothing baseline of lesson 2, with prices in it. For the loans' test rows it is 350.",
        mistakes={
            "min(positives * price_fp, negatives * price_fn)": "FP and FN are swapped. A positive that is not flagged is a miss, priced at `price_fn`.",
            "max(positives * price_fn, negatives * price_fp)": "That is the dearer of the two. A model has to beat the cheaper.",
            "positives * price_fn": "That is flagging nothing. Sometimes flagging everything is cheaper.",
            "negatives * price_fp": "That is flagging everything. Sometimes flagging nothing is cheaper.",
            "positives * price_fn + negatives * price_fp": "That is the cost of being wrong about every case. Each blanket rule gets one class right.",
        },
    ),
    Number(
        name="weighted_recall",
        allow_percent=True,
        solution="weighted_recall = 60 / (60 + 20 * 7)",
        hint="Spam that was not flagged is a miss. How many misses does each one that she found stand for?",
        why="The 7 stand for about 140 misses, so the filter catches under a third of the spam. Counting rows would have said nine tenths.",
        mistakes={
            "60 / (60 + 7)": "That counts rows. She checked only one unflagged email in twenty, so each miss stands for twenty.",
            "60 / 60": "That is what the flagged emails alone would say. Add the misses below the line.",
            "20 * 7 / (60 + 20 * 7)": "That is the share of the spam that is missed. Recall is the share that is caught.",
            "60 / (20 * 7)": "You divided by the misses alone. Divide by all the spam, caught and missed.",
            "60 / (20 * (60 + 7))": "Every flagged email was checked, so those have a weight of 1. Only the 7 stand for more.",
            "60 / (60 + 7 / 20)": "A weight is one over the chance of being picked. Multiply by 20, where you divided.",
            "60 / 60 + 20 * 7": "Python divides before it adds. Put brackets round the whole sum below the line.",
        },
    ),
    Choice(
        name="first_step",
        solution='first_step = "check"',
        hint="What AUC does a useless model get? What would it take to lose nearly every pair?",
        why="To lose nearly every pair, a model must tell the classes apart very well. Its scores are almost surely for the other class.",
        mistakes={
            "retrain": "A useless model scores about 0.5. One that is nearly always wrong knows a great deal.",
            "collect": "The interval is narrow already. More rows would only confirm the number.",
        },
    ),
)
check, hint, solution = workbook.check, workbook.hint, workbook.solution
