"""Checks, hints and solutions for lesson 8."""

from helpers.practice import Choice, Function, Number, Workbook

workbook = Workbook(
    Number(
        name="scanner_precision",
        allow_percent=True,
        solution="""
            tp = 20 * 9 / 10
            fp = (10_000 - 20) / 20
            scanner_precision = tp / (tp + fp)
        """,
        hint="How many forbidden bags are flagged? How many harmless bags are there, and how many of those are flagged?",
        why="Staff will open about 29 bags for each one that matters, although the scanner is right about 19 bags in 20.",
        mistakes={
            "0.9": "That is the recall. Precision asks what proportion of the flagged bags hold something forbidden.",
            "0.9 / (0.9 + 0.05)": "That ignores the base rate, as if half of all bags were forbidden. Count the bags.",
            "tp / (tp + 10_000 / 20)": "Only harmless bags can be false positives, and there are 20 fewer of them than 10,000.",
            "20 / 10_000": "That is the prevalence, the probability before the scan.",
            "tp / fp": "Divide by all the flagged bags, including the true positives.",
            "tp / tp + fp": "Python divides before it adds. Put brackets around the whole denominator.",
            "20 / (20 + fp)": "The scanner catches only 9 in 10 of the 20 forbidden bags.",
            "fp / (tp + fp)": "That is the proportion of flagged bags that are harmless.",
        },
    ),
    Function(
        name="missed_chance",
        allow_percent=True,
        solution="""
            def missed_chance(prevalence, recall, specificity):
                fn = prevalence * (1 - recall)
                tn = (1 - prevalence) * specificity
                return fn / (fn + tn)
        """,
        cases=[(0.3, 0.8, 0.6), (0.01, 0.9, 0.91), (0.5, 0.6, 0.95), (0.2, 0.5, 0.7)],
        hint="The false negatives are the ill people who are not flagged. Everyone who is not flagged is a false negative or a true negative.",
        why="For the cancer test it is about 1 in 900. When an illness is rare, a positive result is often wrong, and a negative result is nearly always right.",
        mistakes={
            "prevalence * (1 - recall) / ((1 - prevalence) * specificity)": "The people who are not flagged include the false negatives, so add those to the denominator.",
            "1 - recall": "That is the probability that an ill person is not flagged. You want the reverse, and that needs the prevalence.",
            "prevalence * (1 - recall)": "Those are the false negatives as a proportion of everybody. Divide by the proportion who are not flagged.",
            "prevalence * recall / (prevalence * recall + (1 - prevalence) * (1 - specificity))": "That is precision, which is about the flagged. Use the other column.",
            "prevalence * (1 - recall) / (prevalence * (1 - recall) + (1 - prevalence) * (1 - specificity))": "`1 - specificity` is the proportion of healthy people who are flagged. You want those who are not.",
            "(1 - prevalence) * specificity / (prevalence * (1 - recall) + (1 - prevalence) * specificity)": "That is the probability of being healthy. Put the false negatives in the numerator.",
        },
    ),
    Number(
        name="thyroid_npv",
        allow_percent=True,
        setup="""
            import numpy as np

            from helpers import ThresholdSweep, load_dataset

            validation, test = load_dataset("thyroid").split()
            threshold = ThresholdSweep(validation.actual, validation.scores).best("precision", min_recall=0.9)
            y_true, y_pred = test.actual, test.scores >= threshold
        """,
        solution="""
            from sklearn.metrics import precision_score

            thyroid_npv = precision_score(y_true, y_pred, pos_label=False)
        """,
        hint="`pos_label` says which class to treat as positive. Here the labels are `True` and `False`.",
        why="It is very high, mostly because the illness is rare. Like precision, the NPV depends on the prevalence.",
        mistakes={
            "precision_score(y_true, y_pred)": "That is the precision of the positive class. Use `pos_label` to choose the other one.",
            "precision_score(y_pred, y_true, pos_label=False)": "That is the specificity, the recall of the negative class. Use `precision_score`, with `y_true` first.",
            "precision_score(y_true, y_pred, pos_label=False, sample_weight=np.where(y_true, 1, 5))": "That is the NPV where the illness is rarer. Leave out the weights.",
            "1 - precision_score(y_true, y_pred)": "That is the proportion of positive predictions that are wrong. The NPV is about the negative predictions, so use `pos_label`.",
            "1 - thyroid_npv": "That is the proportion of negative predictions that are wrong.",
        },
    ),
    Choice(
        name="ask_for",
        solution='ask_for = "rates"',
        hint="Which metrics look at one class at a time? What does Bayes' rule need?",
        why="With those two and your own prevalence, Bayes' rule gives an estimate, as long as your payments resemble theirs within each class.",
        mistakes={
            "nothing": "Precision depends on the prevalence, and theirs may be very different from yours. If half of their payments were frauds, 19 in 20 would fall to about 1 in 50 at your shop.",
            "size": "That would tell you how certain their number is. But it is still for their mix of fraud and honest payments, not for yours.",
        },
    ),
)
check, hint, solution = workbook.check, workbook.hint, workbook.solution
