"""Checks, hints and solutions for lesson 2."""

from helpers.practice import Choice, Function, Number, Workbook

workbook = Workbook(
    Number(
        name="clinic_baseline",
        solution="clinic_baseline = (2500 - 40) / 2500",
        hint="The baseline predicts that everybody is healthy. For how many people is that right?",
        why="That is 98.4%. Any test at this clinic has to beat it just to be as accurate as sending everybody home.",
        mistakes={
            "40 / 2500": "That is the prevalence, the proportion for whom the baseline is wrong. You want the rest.",
            "1 - 40 / 2460": "Divide by all 2,500 people, not by the healthy ones alone.",
            "2500 - 40": "That is how many it gets right. Divide by the number of people.",
            "0.5": "That would be random guessing. The baseline always predicts the majority class, and does far better.",
            "2500 - 40 / 2500": "Python divides before it subtracts. Put brackets around the subtraction.",
            "2460 / 2460 + 40": "Python divides before it adds. Put brackets around the whole denominator.",
            "2460 / 40 + 2460": "Python divides before it adds. Put brackets around the whole denominator.",
        },
    ),
    Function(
        name="my_baseline",
        allow_percent=True,
        solution="""
            def my_baseline(tp, fp, fn, tn):
                positives = tp + fn
                negatives = fp + tn
                return max(positives, negatives) / (positives + negatives)
        """,
        cases=[
            (10, 25, 15, 100),
            (28, 72, 23, 2680),
            (70, 4, 20, 6),
            (3, 9, 2, 1),
            (1, 2, 9, 3),
        ],
        hint="Each row of the matrix adds up to the size of one actual class. `max(a, b)` gives the larger of two numbers.",
        why="The baseline depends only on the sizes of the classes, so you can calculate it before any model exists.",
        mistakes={
            "(fp + tn) / (tp + fp + fn + tn)": "That assumes the negatives are the majority. Sometimes the positives are, so take the larger class.",
            "tn / (tp + fp + fn + tn)": "The false positives are actual negatives too, and the baseline gets them right.",
            "max(tp + fp, fn + tn) / (tp + fp + fn + tn)": "Those are the predicted classes: FP and FN are swapped. The actual positives are `tp + fn`.",
            "max(tp, tn) / (tp + fp + fn + tn)": "A class is a whole row of the matrix, including the cases that the model got wrong.",
            "(tp + tn) / (tp + fp + fn + tn)": "That is the model's own accuracy. The baseline uses only the size of each class.",
            "min(tp + fn, fp + tn) / (tp + fp + fn + tn)": "That is the proportion in the minority class. The baseline predicts the majority class.",
            "max(tp + fn, fp + tn)": "That is the size of the majority. Divide by the number of cases.",
            "max(tp + fn, fp + tn) / tp + fp + fn + tn": "Python divides before it adds. Put brackets around the whole denominator.",
            "max(tp + fn, fp + tn) / (tp + fn) + fp + tn": "Python divides before it adds. Put brackets around the whole denominator.",
        },
    ),
    Choice(
        name="advice",
        solution='advice = "keep"',
        hint="Compare TP with FP to check the arithmetic. Then ask whether a false negative and a false positive cost the same here.",
        why="Stopping would save 60 harmless tests and miss 18 ill patients. Accuracy calls that a gain only because it gives both errors the same cost.",
        mistakes={
            "recount": "The arithmetic is right. TP is 18 and FP is 60, so never flagging makes fewer errors.",
            "scrap": "Fewer errors is not the same as less harm. What happens to the 18 patients whom the model finds?",
        },
    ),
)
check, hint, solution = workbook.check, workbook.hint, workbook.solution
