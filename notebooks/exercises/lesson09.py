"""Checks, hints and solutions for lesson 9."""

from helpers.practice import Choice, Function, Number, Workbook

workbook = Workbook(
    Number(
        name="recall_interval",
        allow_percent=True,
        setup="from helpers import wilson_interval",
        solution="recall_interval = wilson_interval(18, 18 + 6)",
        hint="`wilson_interval(k, n)` takes recall's numerator as `k`, and its denominator as `n`.",
        why="A test set of 1,000 sounds large, but this recall is based on 24 positives, and the interval shows it.",
        mistakes={
            "wilson_interval(18, 30)": "That is the interval for precision. Recall's denominator is TP + FN.",
            "wilson_interval(18, 1000)": "`n` is not the size of the test set. Only the actual positives could have been caught.",
            "wilson_interval(750, 1000)": "That treats the recall as if it were based on 1,000 positives. How many are there?",
            "wilson_interval(6, 24)": "That is the interval for the proportion missed. `k` is the number of true positives.",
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
        hint="The positives are the cases times the prevalence. Solve that for the cases.",
        why="With 1 fraud in 500 payments, you need 200,000 payments to get 400 positives.",
        mistakes={
            "positives * prevalence": "That gives fewer cases than positives. Divide instead.",
            "100 * positives / prevalence": "The prevalence comes as a fraction of 1, not as a percentage, so leave out the 100.",
            "positives / (1 - prevalence)": "`1 - prevalence` is the proportion of negatives. Use the proportion of positives.",
            "positives / prevalence - positives": "Those are the negatives alone. The positives are cases too.",
            "prevalence / positives": "The division is the wrong way round. Rarer positives should mean more cases.",
            "positives // prevalence": "`//` rounds down, and can lose a whole case. Divide with a single `/`.",
        },
    ),
    Choice(
        name="conclusion",
        solution='conclusion = "unsure"',
        hint="Does the interval include zero? Does it also include differences that would matter?",
        why="The difference is not statistically significant: the truth could be a small loss or a large gain. Report the interval, and collect more positives if the answer matters.",
        mistakes={
            "better": "The estimate favours it, but the interval includes zero, so the difference is not statistically significant.",
            "same": "Not significant does not mean equal. A gain of 0.08 is inside the interval too.",
        },
    ),
    Number(
        name="precision_interval",
        allow_percent=True,
        setup="""
            def wilson(k, n):
                return stats.binomtest(k, n).proportion_ci(method="wilson")
        """,
        solution="""
            from scipy import stats

            result = stats.binomtest(k=45, n=45 + 15)
            precision_interval = result.proportion_ci(method="wilson")
        """,
        hint="`k` is precision's numerator, and `n` is its denominator. Then call `proportion_ci` on the result.",
        why="The precision is 0.75, but it is based on only 60 flagged cases.",
        mistakes={
            "result.proportion_ci()": 'That is the exact interval, which is the default. Pass `method="wilson"`.',
            "wilson(45, 75)": "That is the interval for recall. Precision's denominator is TP + FP.",
            "wilson(45, 1000)": "`n` is not the size of the test set. It is the number of flagged cases.",
            "wilson(15, 60)": "That is the interval for the proportion of flagged cases that are wrong. `k` is TP.",
        },
    ),
)
check, hint, solution = workbook.check, workbook.hint, workbook.solution
