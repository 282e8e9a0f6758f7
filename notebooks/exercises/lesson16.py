"""Checks, hints and solutions for lesson 16."""

from helpers.practice import Choice, Function, Number, Workbook

workbook = Workbook(
    Number(
        name="estimated_f1",
        allow_percent=True,
        setup="""
            import numpy as np

            from helpers import load_dataset

            cards = load_dataset("cards_plain")
            probability = np.where(cards.predicted, 1, 1 / 20)
            checked = np.random.default_rng(0).random(len(cards)) < probability
            y_true, y_pred = cards.actual[checked], cards.predicted[checked]
            weights = 1 / probability[checked]
        """,
        solution="""
            from sklearn.metrics import f1_score

            estimated_f1 = f1_score(y_true, y_pred, sample_weight=weights)
        """,
        hint="Import it from `sklearn.metrics`, and pass the same arguments as for the recall above.",
        why="The true F1 is 0.640. This estimate is too high for the same reason as the recall: by chance, the sample held only two false negatives.",
        mistakes={
            "f1_score(y_true, y_pred)": "That counts each checked payment once. Pass the weights as `sample_weight`.",
            'f1_score(y_true, y_pred, average="weighted")': '`average="weighted"` averages over the classes. Sampling weights go in `sample_weight`.',
            "f1_score(y_true, y_pred, sample_weight=probability[checked])": "You passed the probabilities. A weight is 1 divided by the probability.",
            "f1_score(cards.actual, cards.predicted)": "That is the true F1, from labels that the team never sees. Use only the checked payments.",
        },
    ),
    Function(
        name="chance_of_none",
        allow_percent=True,
        solution="""
            def chance_of_none(false_negatives, proportion):
                return (1 - proportion) ** false_negatives
        """,
        cases=[(91, 0.01), (3, 0.2), (10, 0.05)],
        hint="One false negative stays out of the sample with a probability of `1 - proportion`. All of them must stay out.",
        why="With our 91 false negatives and one payment in a hundred checked, two samples in five find nothing. Finding none does not show that there are none.",
        mistakes={
            "1 - (1 - proportion) ** false_negatives": "That is the probability of finding at least one. You want the opposite.",
            "proportion**false_negatives": "That is the probability of finding every one of them.",
            "1 - proportion**false_negatives": "That is the probability that at least one stays out of the sample. All of them must.",
            "1 - proportion * false_negatives": "Probabilities of independent events are multiplied, not added up. With many false negatives, this would fall below 0.",
            "(1 - proportion) * false_negatives": "That is how many false negatives stay out of the sample, on average. For a power, write `**`.",
            "proportion * false_negatives": "That is how many false negatives you would find, on average.",
            "1 - proportion": "That is right for a single false negative. All of them must stay out of the sample.",
        },
    ),
    Number(
        name="tiered_recall",
        allow_percent=True,
        solution="tiered_recall = 60 / (60 + 5 * 4 + 1 * 50)",
        hint="Give each fraud that was found the weight of its own group. The true positives have a weight of 1.",
        why="One fraud represents 50 of the 70 estimated false negatives. Without that one, the estimate would be 0.75, so it needs a wide interval.",
        mistakes={
            "60 / 66": "That counts each false negative once. Each represents others that were not checked.",
            "60 / (60 + 5 * 4)": "That leaves out the fraud that was found among the low scores, which has the largest weight.",
            "60 / (60 + 6 * 4)": "The two groups had different probabilities, so the last fraud has a weight of 50.",
            "60 / (60 + 6 * 50)": "The two groups had different probabilities, so the five with high scores have a weight of 4.",
            "60 / (60 + 5 * 50 + 1 * 4)": "The weights are swapped. The group that is checked more often has the smaller weight.",
            "60 / (60 + 5 / 4 + 1 / 50)": "You multiplied by the probabilities. A weight is 1 divided by the probability.",
            "70 / 130": "That is the proportion that was missed. Recall is the proportion that was caught.",
            "66 / 130": "The checks found those six, and the model did not. Its TP is still 60.",
            "66 / 136": "The checks found those six, and the model did not. They count among the false negatives only, so TP is 60.",
            "60 / 124": "A weight includes the checked case itself, so the weights are 4 and 50.",
            "60 / 70": "Divide by all of the frauds: the true positives as well as the false negatives.",
        },
    ),
    Choice(
        name="likely_cause",
        solution='likely_cause = "rarer"',
        hint="Three things determine the precision, and two of them have not changed.",
        why="The same proportion of honest payments is flagged, but there are fewer frauds to catch. That looks like label shift. At this threshold, the model separates the classes as well as before.",
        mistakes={
            "commoner": "More fraud, caught at the same rate, would put more true positives among the flagged payments. Precision would rise.",
            "worse": "It flags the same proportion of the frauds and the same proportion of the honest payments as it did. What else does precision depend on?",
        },
    ),
)
check, hint, solution = workbook.check, workbook.hint, workbook.solution
