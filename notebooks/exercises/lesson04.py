"""Checks, hints and solutions for lesson 4."""

from helpers.practice import Choice, Function, Number, Workbook

workbook = Workbook(
    Number(
        name="one_f1",
        allow_percent=True,
        solution="""
            precision, recall = 0.6, 0.2
            one_f1 = 2 * precision * recall / (precision + recall)
        """,
        hint="Multiply the two, double the result, and divide by their sum.",
        why="It is nearer to the low recall than to the higher precision. The arithmetic mean would be 0.4.",
        mistakes={
            "(precision + recall) / 2": "That is the arithmetic mean. F1 is the harmonic mean, which is nearer to the smaller number.",
            "precision * recall / (precision + recall)": "You have left out the 2. A mean must be between its two numbers.",
            "2 * precision * recall / precision + recall": "Python divides before it adds. Put brackets around the denominator.",
            "(1 / precision + 1 / recall) / 2": "That is 1 divided by F1. Take 1 divided by your answer.",
            "(precision * recall) ** 0.5": "That is the geometric mean. F1 is the harmonic mean.",
        },
    ),
    Function(
        name="my_f1",
        allow_percent=True,
        solution="""
            def my_f1(tp, fp, fn, tn):
                denominator = 2 * tp + fp + fn
                if denominator == 0:
                    return float("nan")
                return 2 * tp / denominator
        """,
        cases=[
            (10, 25, 15, 100),
            (1, 0, 29, 970),
            (90, 4, 5, 1),
            (0, 0, 25, 125),
            (0, 2, 2, 1),
            (0, 5, 0, 20),
            (0, 0, 0, 50),
        ],
        hint="Use the form that needs only the counts. A formula that uses precision fails when nothing is flagged.",
        why="This form still gives a value, 0, for a model that flags nothing, where precision is undefined.",
        mistakes={
            "(tp / (tp + fp) + tp / (tp + fn)) / 2": "That is the arithmetic mean of precision and recall. F1 is their harmonic mean.",
            "tp / (tp + fp + fn)": "TP counts twice, in the numerator and in the denominator, while FP and FN count only once.",
            "2 * tp / (tp + fp + fn)": "TP counts twice in the denominator too.",
            "tp / (2 * tp + fp + fn)": "TP counts twice in the numerator too.",
            "2 * tp / 2 * tp + fp + fn": "Python works from left to right. Put brackets around the whole denominator.",
            "2 * tp / (2 * tp + fp + fn + tn)": "True negatives play no part in F1.",
            "2 * tp / (2 * tp + fp + fn) if tp + fp else math.nan": "When positives exist and nothing is flagged, precision is undefined but F1 is a real 0. Work from the counts.",
            "2 * tp / (2 * tp + fp + fn) if tp + fn else math.nan": "With false positives and no positives, recall is undefined but F1 is a real 0. Test the whole denominator.",
            "2 * tp / (2 * tp + fp + fn) if tp else math.nan": "With errors and no true positives, F1 is a real 0. It is undefined only when its whole denominator is 0.",
            "2 / (1 / (tp / (tp + fp)) + 1 / (tp / (tp + fn)))": "That is right until a model has no true positives, and then it divides by zero. Precision and recall are each 0 or undefined there, but F1 is a real 0. Use the form that needs only the counts, and test its denominator.",
        },
    ),
    Choice(
        name="screening_score",
        solution='screening_score = "F2"',
        hint="Decide which error is worse. A beta above 1 gives more weight to recall.",
        why="F2 gives recall four times the weight of precision. For a fatal illness you might choose an even higher beta.",
        mistakes={
            "F0.5": "That gives more weight to precision. It would favour a model that misses more to avoid harmless tests.",
            "F1": "F1 gives precision and recall equal weight, and here recall matters far more.",
        },
    ),
)
check, hint, solution = workbook.check, workbook.hint, workbook.solution
