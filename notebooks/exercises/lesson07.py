"""Checks, hints and solutions for lesson 7."""

from helpers.practice import Choice, Function, Number, Workbook

workbook = Workbook(
    Number(
        name="small_auc",
        allow_percent=True,
        solution="""
            # 0.9 beats all three negatives. 0.5 loses one, ties one and wins one.
            small_auc = (3 + 0 + 0.5 + 1) / (2 * 3)
        """,
        hint="Two positives and three negatives make six pairs. Score each as 1, a half or 0.",
        why="No threshold came into it. AUC is about the order of the scores and nothing else.",
        mistakes={
            "4 / 6": "You scored the tie as a loss. It counts as half a win.",
            "5 / 6": "You scored the tie as a win. It counts as half.",
            "1.5 / 6": "You counted the pairs that the negative wins. Count for the positive.",
            "4.5 / 5": "You divided by the number of cases. Divide by the number of pairs.",
            "4.5": "Those are the wins. Divide by the number of pairs.",
            "4.5 / 2 * 3": "Python works from left to right, so that divides by 2 and then multiplies by 3. Put brackets round the number of pairs.",
            "3 + 0.5 + 1 / 6": "Python divides before it adds. Put brackets round the sum of the wins.",
            "3 + 1.5 / 6": "Python divides before it adds. Put brackets round the sum of the wins.",
        },
    ),
    Function(
        name="my_ap",
        allow_percent=True,
        solution="""
            def my_ap(labels):
                caught = 0
                notes = []
                for flagged, label in enumerate(labels, start=1):
                    if label == 1:
                        caught += 1
                        notes.append(caught / flagged)
                return sum(notes) / len(notes)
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
        hint="Keep a count of the cases passed and of the positives among them. At each positive, note the second divided by the first.",
        why="A negative near the top lowers every note after it, and one at the bottom lowers none. That is why AP is about the top of the list.",
        mistakes={
            "sum(precisions(labels)) / len(labels)": "You noted the precision at every case. Note it only at the positives.",
            "noted(labels) / len(labels)": "You divided by all the cases. Divide by the number of positives.",
            "noted(labels)": "That is the sum of the notes. Take their mean.",
            "sum(labels) / len(labels)": "That is the prevalence, which is AP's baseline. Use the order of the list.",
            "(sum(labels) + 1) / 2 / sum(labels)": "You noted the recall at each positive. Divide by the cases passed so far.",
            "sum(sum(labels[: i + 1]) / i for i in range(len(labels)) if labels[i]) / sum(labels)": "Positions in a list start at 0, so the number of cases passed is the position plus 1.",
        },
    ),
    Choice(
        name="search_metric",
        solution='search_metric = "AP"',
        hint="Positives are very rare, and only the top of the ranking is ever seen.",
        why="AP falls sharply when useless pages get in at the top, which is just what a reader would notice.",
        mistakes={
            "AUC": "A thousand useless pages at the top are a tiny share of millions, so AUC would hardly notice them.",
            "accuracy": "Returning no pages at all would be almost perfectly accurate.",
        },
    ),
)
check, hint, solution = workbook.check, workbook.hint, workbook.solution
