"""Checks, hints and solutions for lesson 7."""

from helpers.practice import Choice, Function, Number, Workbook

workbook = Workbook(
    Number(
        name="small_auc",
        allow_percent=True,
        solution="""
            # 0.9 beats all three negatives. 0.5 loses one, equals one and wins one.
            small_auc = (3 + 0 + 0.5 + 1) / (2 * 3)
        """,
        hint="Two positives and three negatives make six pairs. Score each as 1, a half or 0.",
        why="You needed no threshold. The AUC depends only on the order of the scores.",
        mistakes={
            "4 / 6": "You counted the equal scores as a loss. They count as half a win.",
            "5 / 6": "You counted the equal scores as a win. They count as half.",
            "1.5 / 6": "You counted the pairs that the negative wins. Count for the positive.",
            "4.5 / 5": "You divided by the number of cases. Divide by the number of pairs.",
            "4.5": "Those are the wins. Divide by the number of pairs.",
            "4.5 / 2 * 3": "Python works from left to right, so that divides by 2 and then multiplies by 3. Put brackets around the number of pairs.",
            "3 + 0.5 + 1 / 6": "Python divides before it adds. Put brackets around the sum of the wins.",
            "3 + 1.5 / 6": "Python divides before it adds. Put brackets around the sum of the wins.",
        },
    ),
    Function(
        name="my_ap",
        allow_percent=True,
        solution="""
            def my_ap(labels):
                found = 0
                precisions = []
                for flagged, label in enumerate(labels, start=1):
                    if label == 1:
                        found += 1
                        precisions.append(found / flagged)
                return sum(precisions) / len(precisions)
        """,
        setup="""
            def precisions(labels):
                return [sum(labels[: place + 1]) / (place + 1) for place in range(len(labels))]

            def noted(labels):
                return sum(value * label for value, label in zip(precisions(labels), labels))
        """,
        cases=[
            ([1, 0, 1, 0, 0],),
            ([0, 1, 1],),
            ([0, 0, 1, 0, 1, 1, 0],),
            ([1, 1, 0, 1],),
        ],
        hint="Keep a count of the cases passed and of the positives among them. At each positive, divide the second by the first, and keep the result.",
        why="A negative near the top lowers every precision after it, and one at the bottom lowers none. That is why AP is about the top of the list.",
        mistakes={
            "sum(precisions(labels)) / len(labels)": "You took the precision at every case. Take it only at the positives.",
            "noted(labels) / len(labels)": "You divided by all the cases. Divide by the number of positives.",
            "noted(labels)": "That is the sum of the precisions. Take their mean.",
            "sum(labels) / len(labels)": "That is the prevalence, which is AP's baseline. Use the order of the list.",
            "(sum(labels) + 1) / 2 / sum(labels)": "You took the recall at each positive. Divide by the cases passed so far.",
            "sum(sum(labels[: i + 1]) / i for i in range(len(labels)) if labels[i]) / sum(labels)": "Positions in a list start at 0, so the number of cases passed is the position plus 1.",
        },
    ),
    Number(
        name="rain_areas",
        allow_percent=True,
        setup="""
            from sklearn.metrics import auc, precision_recall_curve

            from helpers import load_dataset

            rain, cards = load_dataset("rain"), load_dataset("cards_plain")

            def areas(y_true, y_score):
                return roc_auc_score(y_true, y_score), average_precision_score(y_true, y_score)

            precision, recall, _ = precision_recall_curve(rain.actual, rain.scores)
        """,
        solution="""
            from sklearn.metrics import average_precision_score, roc_auc_score

            rain_areas = (
                roc_auc_score(rain.actual, rain.scores),
                average_precision_score(rain.actual, rain.scores),
            )
        """,
        hint="Both functions take the labels, `rain.actual`, and then the scores, `rain.scores`.",
        why="The two numbers have different baselines: 0.5 for the AUC, and the prevalence, 0.40, for AP.",
        mistakes={
            "areas(rain.actual, rain.predicted)": "You passed the predictions. Both functions need the scores.",
            "rain_areas[::-1]": "Those are the right two numbers. Give the AUC first.",
            "rain_areas[0], auc(recall, precision)": "The AUC is right. The second number uses the trapezoid rule, so use `average_precision_score` instead.",
            "areas(cards.actual, cards.scores)": "Those are the plain card model's, which is still in `y_true` and `y_score`. Use `rain`.",
        },
    ),
    Choice(
        name="search_metric",
        solution='search_metric = "AP"',
        hint="Positives are very rare, and only the top of the ranking is ever seen.",
        why="AP falls a lot when useless pages are at the top, which is just what a reader would notice.",
        mistakes={
            "AUC": "A thousand useless pages at the top are a tiny proportion of millions, so they would change the AUC very little.",
            "accuracy": "Returning no pages at all would be almost perfectly accurate.",
        },
    ),
)
check, hint, solution = workbook.check, workbook.hint, workbook.solution
