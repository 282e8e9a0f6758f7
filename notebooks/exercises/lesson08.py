"""Checks, hints and solutions for lesson 8."""

from helpers.practice import Choice, Function, Number, Workbook

workbook = Workbook(
    Number(
        name="scanner_precision",
        allow_percent=True,
        solution="""
            caught = 20 * 9 / 10
            false_alarms = (10_000 - 20) / 20
            scanner_precision = caught / (caught + false_alarms)
        """,
        hint="How many forbidden bags are flagged? How many harmless bags are there, and how many of those are flagged?",
        why="Staff will open about 29 bags for each one that matters, although the scanner is right about 19 bags in 20.",
        mistakes={
            "0.9": "That is the recall. Precision asks what share of the flagged bags hold something forbidden.",
            "0.9 / (0.9 + 0.05)": "That ignores the base rate, as if half of all bags were forbidden. Count the bags.",
            "caught / (caught + 10_000 / 20)": "Only harmless bags can be false alarms, and there are 20 fewer of them than 10,000.",
            "20 / 10_000": "That is the prevalence, the chance before the scan.",
            "caught / false_alarms": "Divide by all the flags, the catches included.",
            "caught / caught + false_alarms": "Python divides before it adds. Put brackets round the whole sum below the line.",
            "20 / (20 + false_alarms)": "The scanner catches only 9 in 10 of the 20 forbidden bags.",
            "false_alarms / (caught + false_alarms)": "That is the share of flags that are false.",
        },
    ),
    Function(
        name="missed_chance",
        allow_percent=True,
        solution="""
            def missed_chance(prevalence, recall, specificity):
                misses = prevalence * (1 - recall)
                rightly_cleared = (1 - prevalence) * specificity
                return misses / (misses + rightly_cleared)
        """,
        cases=[(0.3, 0.8, 0.6), (0.01, 0.9, 0.91), (0.5, 0.6, 0.95), (0.2, 0.5, 0.7)],
        hint="The misses are the ill who are not caught. Everyone left alone is the misses plus the healthy who are rightly cleared.",
        why="For the mammogram it is about 1 in 900. The rarity that makes a flag weak evidence makes a clear result reassuring.",
        mistakes={
            "prevalence * (1 - recall) / ((1 - prevalence) * specificity)": "The people left alone include the misses, so add those to the denominator.",
            "1 - recall": "That is the chance of being left alone if ill. You want the reverse, and that needs the prevalence.",
            "prevalence * (1 - recall)": "Those are the misses as a share of everybody. Divide by the share who are left alone.",
            "prevalence * recall / (prevalence * recall + (1 - prevalence) * (1 - specificity))": "That is precision, which is about the flagged. Use the other column.",
            "prevalence * (1 - recall) / (prevalence * (1 - recall) + (1 - prevalence) * (1 - specificity))": "`1 - specificity` is the share of healthy people who are flagged. You want those left alone.",
            "(1 - prevalence) * specificity / (prevalence * (1 - recall) + (1 - prevalence) * specificity)": "That is the chance of being healthy. Put the misses on top.",
        },
    ),
    Choice(
        name="ask_for",
        solution='ask_for = "rates"',
        hint="Which metrics look at one class at a time? What does Bayes' rule need?",
        why="With those two and your own prevalence, Bayes' rule gives an estimate, as long as your payments resemble theirs within each class.",
        mistakes={
            "nothing": "Precision depends on the prevalence, and theirs may be nothing like yours. If half of their payments were frauds, 19 in 20 would fall to about 1 in 50 at your shop.",
            "size": "That would tell you how sure their figure is. However sure, it belongs to their mix of fraud and honest payments, not to yours.",
        },
    ),
)
check, hint, solution = workbook.check, workbook.hint, workbook.solution
