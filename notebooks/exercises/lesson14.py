"""Checks, hints and solutions for lesson 14."""

from helpers.practice import Choice, Function, Number, Workbook

workbook = Workbook(
    Function(
        name="only_first_right",
        solution="""
            def only_first_right(actual, first, second):
                count = 0
                for truth, one, other in zip(actual, first, second):
                    if one == truth and other != truth:
                        count += 1
                return count
        """,
        cases=[
            (
                [1, 1, 1, 0, 0, 0, 0, 1, 0],
                [1, 1, 0, 0, 0, 0, 1, 1, 0],
                [0, 0, 1, 1, 1, 1, 1, 1, 0],
            ),
            ([1, 0, 0, 1, 0], [0, 1, 0, 0, 1], [1, 0, 1, 1, 1]),
            ([1, 0, 1], [1, 0, 0], [1, 0, 0]),
        ],
        hint="Loop over `zip(actual, first, second)`. A prediction is right when it equals the actual class.",
        why="Swap the two models to get the other count. McNemar's test needs only these two counts of discordant pairs.",
        mistakes={
            "0": "That is always 0. These are plain lists, so `first == actual` compares them whole. Loop over them, or make each an `np.array` first.",
            "sum(f != s for f, s in zip(first, second))": "That counts every disagreement, whichever model wins it.",
            "sum(f == a for a, f in zip(actual, first))": "That counts all that the first gets right. Leave out those that the second gets right too.",
            "sum(s == a != f for a, f, s in zip(actual, first, second))": "That is the second model's count. Swap the two.",
            "sum(f > s for f, s in zip(first, second))": "That counts where only the first says 1. A 1 can be wrong and a 0 right, so compare each with `actual`.",
            "sum(a == f == 1 != s for a, f, s in zip(actual, first, second))": "Those are only the positives. A true negative is right too.",
            "sum((f == a) - (s == a) for a, f, s in zip(actual, first, second))": "That is the difference between the two counts. Return only the first.",
            "sum(f == a != s for a, f, s in zip(actual, first, second)) / len(actual)": "That is a proportion. Return the count.",
        },
    ),
    Number(
        name="mcnemar_p",
        allow_percent=True,
        solution="""
            from scipy import stats

            mcnemar_p = stats.binomtest(k=45, n=45 + 25, p=0.5).pvalue
        """,
        hint="Only the discordant pairs count. `k` is how many of them the first model gets right, and `n` is how many there are. The p-value is the result's `.pvalue`.",
        why="That is below 0.05, so the difference is statistically significant, although the accuracies differ by only 0.02.",
        mistakes={
            'stats.binomtest(45, 70, alternative="greater").pvalue': "That is a one-sided test. Either model could have been the better one, so leave out `alternative`.",
            "stats.binomtest(45, 1000).pvalue": "A p-value this close to 0 means a wrong argument. `n` is the number of discordant pairs, and `p` is 0.5, for a fair coin.",
            "stats.binomtest(25, 45).pvalue": "`n` is all the discordant pairs, so add the two counts.",
            "stats.binomtest(845, 1000, p=0.825).pvalue": "That compares the two accuracies, and ignores that they come from the same cases. Use the discordant pairs.",
            "45 / 70": "That is the proportion that the first model gets right. Use the result's `.pvalue`.",
        },
    ),
    Choice(
        name="resample",
        solution='resample = "patients"',
        hint="Which cases belong together? And what made lesson 9's comparison a paired one?",
        why="Whole patients keep the clusters, and the same patients for both models keep the pairing.",
        mistakes={
            "images": "That treats twenty X-rays of one patient as twenty people, so the interval can be much too narrow.",
            "separately": "That keeps the clusters, but loses the pairing. A hard patient is hard for both, so give both the same ones.",
        },
    ),
    Number(
        name="neutral_alarms",
        allow_percent=True,
        setup="""
            from helpers import ThresholdSweep, estimate, load_dataset

            def tuned(name):
                validation, test = load_dataset(name).split()
                return test, ThresholdSweep(validation.actual, validation.scores).best("cost", fp=1, fn=2)

            (flan_test, flan_cut), (bert_test, bert_cut) = tuned("reviews_flan"), tuned("reviews_bert")
            neutral = abs(flan_test.columns["rating"]) <= 0.5

            def at(rows, cut):
                return ThresholdSweep(rows.actual, rows.scores).at(cut)
        """,
        solution="""
            rows = flan_test[neutral]
            matrix = ThresholdSweep(rows.actual, rows.scores).at(flan_cut)
            neutral_alarms = matrix.fp / (matrix.fp + matrix.tn)
        """,
        hint="`ThresholdSweep(rows.actual, rows.scores).at(flan_cut)` gives the matrix of some rows. Then take FP over FP + TN.",
        why="Flan has the same weakness: it flags nearly half of the neutral non-complaints, against about a sixth of the other non-complaints.",
        mistakes={
            "at(flan_test, flan_cut).false_positive_rate": "That is the rate on the whole test set. Keep only the neutral sentences.",
            "at(flan_test[~neutral], flan_cut).false_positive_rate": "That is the rate on the rows that are not neutral.",
            "at(flan_test[neutral], 0.26).false_positive_rate": "The threshold was printed rounded. Use the name `flan_cut`, which holds it exactly.",
            "at(flan_test[neutral], 0.5).false_positive_rate": "That is at the default threshold, where Flan flags almost nothing. Use `flan_cut`.",
            "at(bert_test[neutral], bert_cut).false_positive_rate": "That is BERT's rate. Use `flan_test` and `flan_cut`.",
            "at(flan_test[neutral], flan_cut).fp / at(flan_test, flan_cut).fp": "That is the proportion of its false positives that are neutral. Divide by the neutral non-complaints instead.",
            "at(flan_test[neutral], flan_cut).fp / neutral.sum()": "A few neutral sentences are complaints. Divide by the non-complaints alone, FP + TN.",
            "(flan_test.scores[neutral] >= flan_cut).mean()": "That is the proportion of neutral sentences flagged, but a few of them are complaints. Leave those out.",
            "at(flan_test[neutral], flan_cut).specificity": "That is the specificity. The false positive rate is 1 minus it.",
        },
    ),
)
check, hint, solution = workbook.check, workbook.hint, workbook.solution
