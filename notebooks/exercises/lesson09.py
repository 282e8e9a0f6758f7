"""Checks, hints and solutions for lesson 9."""

from helpers.practice import Choice, Function, Number, Workbook

workbook = Workbook(
    Number(
        name="recall_interval",
        allow_percent=True,
        setup="from helpers import wilson_interval",
        solution="recall_interval = wilson_interval(18, 18 + 6)",
        hint="The successes are recall's numerator, and the trials are its denominator.",
        why="A test set of 1,000 sounds large, but this recall rests on 24 positives, and the interval shows it.",
        mistakes={
            "wilson_interval(18, 30)": "That is the interval for precision. Recall's denominator is TP + FN.",
            "wilson_interval(18, 1000)": "The trials are not the whole test set. Only the actual positives could have been caught.",
            "wilson_interval(750, 1000)": "That treats the recall as if it rested on 1,000 positives. How many are there?",
            "wilson_interval(6, 24)": "That is the interval for the share missed. The successes are the catches.",
            "wilson_interval(982, 1000)": "That is the interval for accuracy.",
        },
    ),
    Function(
        name="cases_needed",
        solution="""
            def cases_needed(positives, prevalence):
                return positives / prevalence
        """,
        cases=[(100, 0.05), (400, 0.002), (30, 0.4)],
        hint="The positives are the cases times the prevalence. Turn that round.",
        why="At one fraud in 500 payments, the 400 positives that pin recall down to a few points take 200,000 payments.",
        mistakes={
            "positives * prevalence": "That gives fewer cases than positives. Divide instead.",
            "100 * positives / prevalence": "The prevalence comes as a fraction of 1, not as a percentage, so leave out the 100.",
            "positives / (1 - prevalence)": "`1 - prevalence` is the share of negatives. Use the share of positives.",
            "positives / prevalence - positives": "Those are the negatives alone. The positives are cases too.",
            "prevalence / positives": "That is upside down. Rarer positives should mean more cases.",
            "positives // prevalence": "`//` rounds down, and can lose a whole case. Divide with a single `/`.",
        },
    ),
    Choice(
        name="conclusion",
        solution='conclusion = "unsure"',
        hint="Does the interval include zero? Does it also include gaps that would matter?",
        why="The data fit a small loss and a large gain alike. Report the interval, and collect more positives if the answer matters.",
        mistakes={
            "better": "The estimate favours it, but the interval reaches below zero, so luck could explain the gap.",
            "same": "Failing to show a gap is not showing that there is none. A gain of 8 hundredths fits the data too.",
        },
    ),
)
check, hint, solution = workbook.check, workbook.hint, workbook.solution
