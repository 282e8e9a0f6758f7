"""Cells typed into the real lessons, and the words that come back."""

import importlib
import re

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from beyond_accuracy.practice import workbook
from helpers import ConfusionMatrix, confidence_interval
from helpers.practice import Workbook
from support import TAUGHT

WORKBOOKS = [importlib.import_module(f"exercises.lesson{path.name[:2]}").workbook for path in TAUGHT]
COUNTS = "(tp, fp, fn, tn):\n    "


@pytest.fixture
def answer(shell, monkeypatch):
    """Runs an exercise's cell beside its lesson's workbook, and returns all that the workbook said."""
    shown = []
    monkeypatch.setattr(workbook, "get_ipython", lambda: shell)
    monkeypatch.setattr(workbook, "display", shown.append)

    def run(cell, **names):
        name = re.findall(r"^(?:def )?(\w+)(?: =|\()", cell, re.MULTILINE)[-1]
        (book,) = [book for book in WORKBOOKS if name in book.exercises]
        shell.user_ns.update(names, check=Workbook(*book.exercises.values()).check)
        shell.run_cell(f'{cell}\n\ncheck("{name}", {name})')
        return "\n".join(map(repr, shown))

    return run


def is_wrong_and_says(said, *phrases):
    return said.startswith("✗") and all(phrase in said for phrase in phrases)


@pytest.mark.parametrize(
    "cell",
    [
        "alarm = (37.5, 75)",
        "alarm = (38, 75)",
        "scanner_precision = 3.5",
        "good_refused = 59",
        f"def my_accuracy{COUNTS}return round(100 * (tp + tn) / (tp + fp + fn + tn), 1)",
    ],
)
def test_a_right_percentage_passes_with_a_remark(answer, cell):
    said = answer(cell)
    assert said.startswith("✓") and "You gave it as a percentage" in said


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("clinic_baseline = 98.4", "Give it as a fraction of 1"),
        ("clinic_baseline = 1.6", "That is the prevalence"),
        ("clinic_baseline = 70", "If you meant 70%, that is too low"),
        ("good_refused = 80", "If you meant 80%, that is too high"),
        ("good_refused = 57", "If you meant 57%, that is close"),
        ("scanner_precision = 0.2", "That is the prevalence"),
        ("scanner_precision = 0.6", "Read as a fraction of 1, that is too high"),
        ("scanner_precision = 0.0362", "Not yet. That is close"),
        ("alarm = (75, 37.5)", "Those are swapped"),
        ("alarm = (37.5, 60)", "look again at answer 2,"),
        ("alarm = (37.5, 0.75)", "mixes percentages with fractions"),
        ("clinic_threshold = 38", "A threshold is one of the scores, not a percentage"),
        ("three_days = 13.7", "A Brier score is not a proportion"),
        ("total_cost = 56000", "That is too high"),
        (f"def my_precision{COUNTS}return 100 * tp / (tp + fp)", "0/0 is undefined"),
    ],
)
def test_a_wrong_percentage_gets_its_own_diagnosis(answer, cell, words):
    assert is_wrong_and_says(answer(cell), words)


@pytest.mark.parametrize(
    ("cell", "verdict", "words"),
    [
        (f"def my_accuracy{COUNTS}return round((tp + tn) / (tp + fp + fn + tn), 2)", "✓", "rounds its answer"),
        (f"def my_accuracy{COUNTS}return round((tp + tn) / (tp + fp + fn + tn), 1)", "✗", "Remove the rounding"),
        (f"def my_f1{COUNTS}return round(2 * tp / (2 * tp + fp + fn), 2)", "✗", "Remove the rounding"),
        (f"def my_f1{COUNTS}return float(f'{{2 * tp / (2 * tp + fp + fn):.2f}}')", "✗", "Remove the rounding"),
        (f"def my_precision{COUNTS}return round(tp / (tp + fn), 1)", "✗", "That is recall"),
        (
            f"def my_accuracy{COUNTS}n = tp + fp + fn + tn\n    return round(tp / n, 1) + tn / n",
            "✗",
            "intermediate values",
        ),
        ("def cases_needed(positives, prevalence):\n    return round(positives / prevalence)", "✓", "rounds its"),
        ("def cases_needed(positives, prevalence):\n    return positives // prevalence", "✗", "`//` rounds down"),
        ("def missed_chance(prevalence, recall, specificity):\n    return 0", "✗", "but should return `0.125`"),
    ],
)
def test_rounding_is_named_where_it_is_the_cause(answer, cell, verdict, words):
    said = answer(cell)
    assert said.startswith(verdict) and words in said


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ('alarm = ("37.5%", "75%")', "reads `'37.5%'` as text. Take off the quotes and the per cent sign"),
        ('alarm = (0.375, "6/8")', "reads `'6/8'` as text. Take off the quotes."),
        ('alarm = "0.375, 0.75"', "as text. Take off the quotes."),
        ('alarm = ("38 per cent", "75 per cent")', "Numbers take no quotes"),
        ('frauds = "30"', "reads `'30'` as text. Take off the quotes."),
        (f"def my_accuracy{COUNTS}return f'{{(tp + tn) / (tp + fp + fn + tn):.1%}}'", "Return the number itself"),
    ],
)
def test_a_number_in_quotes_is_named(answer, cell, words):
    assert is_wrong_and_says(answer(cell), words)


@pytest.mark.parametrize(
    ("nan", "words"),
    [
        ("math.nan", "without importing it, so start the cell with `import math`"),
        ("np.nan", "without importing it, so start the cell with `import numpy as np`"),
        ("numpy.nan", "without importing it, so start the cell with `import numpy`"),
        ("NaN", "`nan` on its own"),
        ("__import__('math').NaN", "spells `nan`"),
        ("__import__('numpy').NaN", "spells `nan`"),
    ],
)
@pytest.mark.parametrize(
    "cell",
    [
        f"def my_precision{COUNTS}return tp / (tp + fp) if tp + fp else {{}}",
        f"undefined = {{}}\ndef my_precision{COUNTS}return tp / (tp + fp) if tp + fp else undefined",
    ],
)
def test_a_nan_that_python_cannot_find_is_named(answer, cell, nan, words):
    assert is_wrong_and_says(answer(cell.format(nan)), words, '`float("nan")`')


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("screening_score", "F0.5"),
        ("screening_score", "F2"),
        ("must_match", "false positive rate"),
        ("must_match", "FPR"),
        ("search_metric", "ROC-AUC"),
        ("my_scorer", "average precision"),
        ("brake_model", "model B"),
    ],
)
@pytest.mark.parametrize("comment", ["", "  # my guess"])
def test_an_option_without_quotes_is_named(answer, name, typed, comment):
    assert is_wrong_and_says(answer(f"{name} = {typed}{comment}"), f'Put it in quotes: `"{typed}"`')


@pytest.mark.parametrize(("name", "typed"), [("bot_metric", "precision"), ("first_step", "check")])
def test_an_option_without_quotes_is_named_when_it_is_also_a_variable(answer, name, typed):
    assert is_wrong_and_says(answer(f"{name} = {typed}", precision=0.29), f'Put it in quotes: `"{typed}"`')


def test_a_variable_that_holds_an_option_is_left_alone(answer):
    said = answer("advice = keep", keep="keep")
    assert said.startswith("✓") and "quotes" not in said


RECALL = "def recall_at(actual, scores, threshold):\n    caught = seen = 0\n    for y, score in zip(actual, scores):\n"
AP = "def my_ap(labels):\n    notes = []\n    for i in range(len(labels)):\n        if labels[i] == 1:\n"
NOTE = "            notes.append(sum(labels[: i + 1]) / (i + 1))\n"
BRIER = "def my_brier(actual, scores):\n    total = 0\n    for y, score in zip(actual, scores):\n"
MACRO = "def my_macro_f1(classes):\n    f1s = []\n    for tp, fp, fn in classes:\n"
CATCH = "        if y == 1 and score >= threshold:\n            caught += 1\n"


@pytest.mark.parametrize(
    "cell",
    [
        f"{RECALL}{CATCH}        return caught / sum(actual)",
        f"{RECALL}{CATCH}            return caught / sum(actual)",
        f"{RECALL}{CATCH}            return caught / sum(actual)\n    return 0",
        f"{RECALL}        seen += y\n{CATCH}        return caught / seen",
        f"{RECALL}        if score >= threshold:\n            return 1\n        else:\n            return 0",
        f"{AP}{NOTE}        return sum(notes) / len(notes)",
        f"{AP}{NOTE}            return sum(notes) / sum(labels)",
        f"{BRIER}        total += (score - y) ** 2\n        return total / len(actual)",
        f"{BRIER}        return (\n            (score - y) ** 2\n        )",
        "def my_brier(a, s):\n    i = 0\n    while i < len(a):\n        return (s[i] - a[i]) ** 2 / len(a)",
        f"{MACRO}        f1s.append(2 * tp / (2 * tp + fp + fn))\n        return sum(f1s) / len(f1s)",
        f"{MACRO}        f1s.append(2 * tp / (2 * tp + fp + fn))\n        return sum(f1s) / len(classes)",
    ],
)
def test_a_return_inside_the_loop_is_named(answer, cell):
    assert is_wrong_and_says(answer(cell), "`return` is inside the loop", "`return` after it")


def test_a_return_in_the_loop_that_is_never_reached_is_not_blamed(answer):
    guard = "        if tp + fp + fn == 0:\n            return float('nan')\n"
    cell = f"{MACRO}{guard}        f1s.append(2 * tp / (2 * tp + fp + fn))\n    return sum(f1s)"
    assert is_wrong_and_says(answer(cell), "That is the sum")


def test_a_return_moved_out_too_far_is_named(answer):
    assert is_wrong_and_says(answer(f"{BRIER}        total += 1\nreturn total"), "outside the function")


@pytest.mark.parametrize(
    "cell",
    [
        f"def my_baseline{COUNTS}return max(tp + fn, fp + tn) / tp + fp + fn + tn",
        f"def my_baseline{COUNTS}return max(tp + fn, fp + tn) / tn + fp + fn + tp",
        f"def my_baseline{COUNTS}p, n = tp + fn, fp + tn\n    return max(p, n) / p + n",
        f"def my_baseline{COUNTS}p, n = tp + fn, fp + tn\n    return max(p, n) / n + p",
        f"def my_baseline{COUNTS}n = tp + fp + fn + tn\n    return max(tp + fn / n, fp + tn / n)",
        f"def my_f1{COUNTS}return 2 * tp / (2 * tp) + fp + fn",
        f"{MACRO}        f1s.append(2 * tp / 2 * tp + fp + fn)\n    return sum(f1s) / len(f1s)",
        "def missed_chance(p, r, s):\n    misses = p * (1 - r)\n    return misses / misses + (1 - p) * s",
        "def recall_of(matrix):\n    return matrix[1][1] / matrix[1][1] + matrix[1][0]",
        "clinic_baseline = 2500 - 40 / 2500",
        "clinic_baseline = 2460 / 2460 + 40",
        "small_auc = 3 + 1.5 / 6",
        "scanner_precision = 18 / 18 + 499",
        "three_days = 0.1 ** 2 + 0.6 ** 2 + 0.2 ** 2 / 3",
        "fraud_precision = 30 / 30 + 10",
        "good_refused = 206 / 206 + 144",
    ],
)
def test_missing_brackets_are_named(answer, cell):
    assert is_wrong_and_says(answer(cell), "Python divides before it", "ut brackets around")


@pytest.mark.parametrize(
    "cell",
    [
        f"def my_f1{COUNTS}p, r = tp / (tp + fp), tp / (tp + fn)\n    return 2 * p * r / (p + r)",
        f"def my_f1{COUNTS}p, r = tp / (tp + fp), tp / (tp + fn)\n    return round(2 * p * r / (p + r), 3)",
        f"def my_f1{COUNTS}p, r = tp / max(tp + fp, 1), tp / max(tp + fn, 1)\n    return 2 * p * r / (p + r)",
        f"{MACRO}        p, r = tp / (tp + fp), tp / (tp + fn)\n        f1s.append(2 * p * r / (p + r))\n"
        "    return sum(f1s) / len(f1s)",
    ],
)
def test_f1_by_way_of_precision_and_recall_is_named(answer, cell):
    assert is_wrong_and_says(answer(cell), "divides by zero. Precision and recall", "needs only the counts")


@pytest.mark.parametrize(
    ("name", "typed", "option"),
    [
        ("search_metric", "average precision", "AP"),
        ("must_match", "FPR", "false positive rate"),
        ("must_match", "the false-positive rate", "false positive rate"),
        ("my_scorer", "AP", "average_precision"),
        ("bot_metric", "PPV", "precision"),
        ("screening_score", "F2 score", "F2"),
        ("brake_model", "Model B", "B"),
    ],
)
def test_another_name_for_the_right_option_passes(answer, name, typed, option):
    said = answer(f'{name} = "{typed}"')
    assert said.startswith("✓") and said.endswith(f'This course calls it `"{option}"`.')


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ('bot_metric = "sensitivity"', "Recall is about false negatives"),
        ('must_match = "TPR"', "Recall is about the bad loans"),
        ('search_metric = "ROC AUC"', "change the AUC very little"),
        ('my_scorer = "F1 score"', "judges each model at 0.5"),
        ('search_metric = "precision"', "Answer with one of"),
        ('must_match = "false negative rate"', "Answer with one of"),
        ('brake_model = "model"', "Answer with one of"),
    ],
)
def test_another_name_for_a_wrong_option_does_not_pass(answer, cell, words):
    assert is_wrong_and_says(answer(cell), words)


def test_a_right_answer_rounded_to_one_decimal_is_not_accused_of_a_mistake_that_lies_near_it(answer):
    assert is_wrong_and_says(answer("good_refused = 0.6"), "close", "keep three decimals")


def test_a_count_given_for_a_share_is_told_to_divide(answer):
    assert is_wrong_and_says(answer("good_refused = 206"), "If that is a count, divide it by the total")


def test_a_whole_interval_is_asked_for_its_ends(answer):
    whole = confidence_interval(ConfusionMatrix(tp=18, fp=12, fn=6, tn=964), "recall")
    assert is_wrong_and_says(answer("recall_interval = whole", whole=whole), "`.low` and its `.high`")


def test_an_option_may_be_given_in_the_words_that_describe_it(answer):
    assert answer('ask_for = "recall and false positive rate"').startswith("✓")


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("estimated_f1 = f1_score([1, 0], [1, 0])", "`from sklearn.metrics import f1_score`"),
        ("card_cost = metrics.confusion_matrix([1, 0], [0.9, 0.2])", "compare the scores with a threshold first"),
        ("rain_areas = metrics.roc_auc_score([0.9, 0.2], [1, 0])", "put the labels first"),
        ("rain_areas = metrics.average_precision_score([0.9, 0.2], [1, 0])", "put the labels first"),
        ("baseline_log_loss = metrics.log_loss([0.9, 0.2], [1, 0])", "put the labels first"),
        ("macro_recall = metrics.recall_score([0, 1, 2], [0, 1, 2])", 'as in `average="macro"`'),
        ("young_precision = metrics.precision_score(['bad', 'good'], ['bad', 'good'])", "the labels are words"),
        ("young_precision = metrics.precision_score(['bad', 'good'], [True, False])", "the labels are words"),
        ("thyroid_npv = metrics.precision_score([True, False], [True, False], pos_label='ill')", "one of the labels"),
        (
            "mean_recall = cross_val_score(KNeighborsClassifier(), [[1]], [1], scoring='recall_score')",
            "without `_score`",
        ),
        ("baseline_log_loss = metrics.log_loss([1, 0], 0.4)", "one value for each case"),
        ("judge_kappa = metrics.cohen_kappa_score('people', 'judge')", "a whole array or column"),
        ("tn, fp, fn, tp = metrics.confusion_matrix([1, 0], [1, 0])\ncard_cost = fp", "add `.ravel()`"),
        ("neighbours_ap = KNeighborsClassifier.fit(np.ones((2, 1)), [1, 0])", "add `()` after its name"),
        ("mcnemar_p = stats.binomtest(45, 70)", "with `.pvalue`"),
        ("estimated_f1 = metrics.f1_score([1, 0], [1, 0, 1])", "different lengths"),
        ("neighbours_ap = KNeighborsClassifier().predict_proba([[1]])", "call `fit` first"),
        ("neighbours_ap = metrics.average_precision_score([1, 0], [[0.1, 0.9], [0.8, 0.2]])", "choose one column"),
    ],
)
def test_an_error_in_a_librarys_call_is_explained(answer, cell, words):
    names = {"KNeighborsClassifier": KNeighborsClassifier, "cross_val_score": cross_val_score}
    assert is_wrong_and_says(answer(cell, metrics=metrics, stats=stats, np=np, **names), words)
