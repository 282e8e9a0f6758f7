"""Each lesson's function to write, as the arguments of a `helpers.practice.Function`. They are frozen as JSON.

The first case of each is the example that template.md.j2 shows, so a function that passes here passes there.
"""

from typing import Any

SCORED = [1, 0, 1, 1, 0, 0, 1, 0], [0.35, 0.8, 0.9, 0.55, 0.55, 0.1, 0.72, 0.4]
TIED = [0, 1, 1, 0, 1, 0, 1], [0.95, 0.6, 0.25, 0.3, 0.6, 0.3, 0.15]

FUNCTIONS: dict[int, dict[str, Any]] = {
    1: {
        "name": "count_errors",
        "solution": """
            def count_errors(actual, predicted, positive):
                pairs = list(zip(actual, predicted))
                false_positives = sum(was != positive and said == positive for was, said in pairs)
                false_negatives = sum(was == positive and said != positive for was, said in pairs)
                return false_positives, false_negatives
        """,
        "cases": [
            (["leak", "sound", "sound", "leak"], ["leak", "leak", "sound", "sound"], "leak"),
            (["leak", "sound", "sound", "sound", "leak"], ["sound", "leak", "leak", "sound", "leak"], "leak"),
            (["leak", "sound", "sound", "sound", "leak"], ["sound", "leak", "leak", "sound", "leak"], "sound"),
            (["rain", "rain", "dry", "rain", "rain"], ["dry", "dry", "dry", "rain", "dry"], "rain"),
        ],
        "mistakes": {
            "count_errors(predicted, actual, positive)": (
                "The two errors are swapped. Return the false positives first: they are predicted positive and are "
                "actually negative."
            ),
            "count_errors(actual, predicted, 'leak')": (
                "That always takes a leak as the positive class. Use the argument `positive`."
            ),
        },
    },
    2: {
        "name": "lead_over_nothing",
        "solution": """
            def lead_over_nothing(actual, predicted):
                right = sum(was == said for was, said in zip(actual, predicted))
                return right - max(actual.count(0), actual.count(1))
        """,
        "cases": [
            ([1, 1, 0, 0, 0], [1, 0, 0, 0, 0]),
            ([1, 0, 0, 0, 0, 0, 0], [1, 1, 1, 1, 0, 0, 0]),
            ([1, 1, 1, 1, 1, 0, 0], [1, 1, 0, 0, 0, 0, 1]),
            ([1, 1, 1, 1, 0, 0, 0], [1, 1, 1, 1, 0, 0, 0]),
        ],
        "setup": "def right(actual, predicted): return sum(was == said for was, said in zip(actual, predicted))",
        "mistakes": {
            "right(actual, predicted) - actual.count(0)": (
                "That compares the model with never flagging. When most cases are positive, the majority-class "
                "baseline flags everything."
            ),
            "right(actual, predicted) - max(predicted.count(0), predicted.count(1))": (
                "That uses the majority of the predictions. The baseline depends only on the actual classes."
            ),
            "lead_over_nothing(actual, predicted) / len(actual)": (
                "That is the difference in accuracy. Give it as a number of correct predictions."
            ),
            "abs(lead_over_nothing(actual, predicted))": "The baseline can be better. Keep the minus sign.",
            "-lead_over_nothing(actual, predicted)": (
                "The sign is wrong. Subtract the baseline's count from the model's."
            ),
        },
    },
    3: {
        "name": "judge_digs",
        "solution": """
            def judge_digs(flagged, leaking):
                true_positives = sum(pipe in leaking for pipe in flagged)
                precision = true_positives / len(flagged) if flagged else float("nan")
                recall = true_positives / len(leaking) if leaking else float("nan")
                return precision, recall
        """,
        "cases": [
            ([3, 8], [8, 5]),
            ([4, 9, 2, 7, 11], [7, 1, 4]),
            ([6, 12], [12, 3, 6, 10, 15, 1, 8]),
            ([5, 2, 9], [4]),
            ([], [2, 6]),
            ([1, 7, 3], []),
        ],
        "mistakes": {
            "judge_digs(leaking, flagged)": (
                "Precision and recall are swapped. Precision divides by the flagged pipes, and recall by the leaking "
                "ones."
            ),
            "[0 if math.isnan(value) else value for value in judge_digs(flagged, leaking)]": (
                'The fractions are right, but 0/0 is undefined, which is not zero. Return `float("nan")` for it.'
            ),
        },
    },
    4: {
        "name": "f_beta",
        "solution": """
            def f_beta(precision, recall, beta):
                if precision == 0 or recall == 0:
                    return 0.0
                return (1 + beta**2) / (1 / precision + beta**2 / recall)
        """,
        "cases": [(0.2, 0.8, 1), (0.9, 0.3, 2), (0.25, 0.75, 0.5), (0.4, 0.95, 3), (0.0, 0.0, 2)],
        "mistakes": {
            "f_beta(recall, precision, beta)": "The weight went to precision. A beta above 1 favours recall.",
            "f_beta(precision, recall, beta**0.5)": "That gives recall a weight of beta. Its weight is beta squared.",
            "f_beta(precision, recall, 1)": "That is F1, whatever beta is. Give recall a weight of beta squared.",
            "(precision + beta**2 * recall) / (1 + beta**2)": (
                "That is a weighted arithmetic mean. F-beta is a weighted harmonic mean: average 1 / precision and 1 "
                "/ recall, and then divide 1 by the result."
            ),
        },
    },
    5: {
        "name": "threshold_to_catch",
        "solution": """
            def threshold_to_catch(actual, scores, wanted):
                of_positives = [score for label, score in zip(actual, scores) if label == 1]
                return sorted(of_positives, reverse=True)[wanted - 1]
        """,
        "cases": [([1, 1, 1, 0], [0.9, 0.6, 0.4, 0.2], 2), (*SCORED, 1), (*SCORED, 3), (*TIED, 2), (*TIED, 4)],
        "mistakes": {
            "sorted(scores, reverse=True)[wanted - 1]": (
                "That flags `wanted` cases, and some of them are false positives. Count only the positives."
            ),
            "threshold_to_catch(actual, scores, wanted + 1)": (
                "That goes one positive too far. A score equal to the threshold is flagged, and lists count from 0."
            ),
            "max(score for score in scores if score < threshold_to_catch(actual, scores, wanted))": (
                "That is one score too low. A case is flagged at or above the threshold, so compare with `>=`."
            ),
            "threshold_to_catch(actual, scores, sum(actual) + 1 - wanted)": (
                "That counts from the lowest score. Start from the positive with the highest score."
            ),
            "[score for label, score in zip(actual, scores) if label][wanted - 1]": (
                "That takes the cases in the order given. Sort them by score first."
            ),
        },
    },
    6: {
        "name": "cost_at",
        "solution": """
            def cost_at(actual, scores, threshold, price_fp, price_fn):
                pairs = list(zip(actual, scores))
                false_positives = sum(label == 0 and score >= threshold for label, score in pairs)
                false_negatives = sum(label == 1 and score < threshold for label, score in pairs)
                return price_fp * false_positives + price_fn * false_negatives
        """,
        "cases": [
            ([1, 0, 1, 0], [0.9, 0.7, 0.4, 0.2], 0.5, 2, 9),
            (*SCORED, 0.55, 3, 10),
            (*SCORED, 0.85, 1, 7),
            (*TIED, 0.3, 5, 2),
        ],
        "mistakes": {
            "cost_at(actual, scores, threshold, price_fn, price_fp)": (
                "The costs are swapped. `price_fp` is the cost of a false positive, and `price_fn` that of a false "
                "negative."
            ),
            "cost_at(actual, scores, threshold + 1e-9, price_fp, price_fn)": (
                "A score equal to the threshold is flagged, so compare with `>=`."
            ),
            "cost_at(actual, scores, threshold, 1, 1)": "That counts the errors. Multiply each kind by its cost.",
            "cost_at(actual, scores, threshold, price_fp, price_fn) / len(actual)": (
                "That is the mean cost per case. Give the total."
            ),
        },
    },
}
