"""Each key, worked out again from nothing but what a student is shown, with scikit-learn, SciPy or plain sums."""

import re
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import optimize, stats
from sklearn import metrics
from sklearn.model_selection import train_test_split

from beyond_accuracy.assessment.bank import BANK
from beyond_accuracy.assessment.chart import Chart

NUMBER = r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?"


def numbers(text):
    return [float(each.replace(",", "")) for each in re.findall(NUMBER, text)]


def shown(question):
    exhibit = question.exhibit
    rows = [] if exhibit is None or isinstance(exhibit, Chart) else exhibit.rows
    return SimpleNamespace(
        text=f"{question.case} {question.ask}",
        ask=question.ask,
        given=numbers(f"{question.case} {question.ask}"),
        rows=rows,
        table=[numbers(" ".join(row[1:])) for row in rows],
        lines=getattr(exhibit, "lines", {}),
    )


def score(metric, tp, fn, fp, tn=0, **options):
    """A row for each cell, which stands for that many cases."""
    return metric([1, 1, 0, 0], [1, 0, 1, 0], sample_weight=[tp, fn, fp, tn], **options)


def cells(case):
    return [count for row in case.table for count in row]


def scored(case):
    positives, negatives = (numbers(part) for part in re.findall(r" score (.+?)\. ", case.text)[:2])
    return np.array([1] * len(positives) + [0] * len(negatives)), np.array(positives + negatives)


def named(case):
    return metrics.precision_score if "precision" in case.text else metrics.recall_score


def found_in(pattern, case):
    return re.search(pattern, case.text)[1]


def count_an_error(case):
    _, positives, flagged, caught = case.given
    return (flagged if "positives" in case.ask else positives) - caught


def read_the_axes(case):
    return case.table[0][1] if "positives" in case.ask else case.table[1][0]


def work_out_accuracy(case):
    total, tp, fp, fn = case.given
    return score(metrics.accuracy_score, tp, fn, fp, total - tp - fp - fn)


def name_the_baseline(case):
    return max(map(sum, case.table)) / sum(cells(case))


def switch_it_off(case):
    _, tp, positives, fp = case.given
    errors = positives - tp + fp
    return "It rises" if positives < errors else "It falls" if positives > errors else "No change"


def balanced_but_unequal(case):
    costs = (10, 1) if "One false negative" in case.text else (1, 10)
    return "Model " + "AB"[np.argmin(np.array(case.table)[:, 1:] @ costs)]


def work_out_precision(case):
    _, tp, positives, fp = case.given
    return score(metrics.precision_score, tp, positives - tp, fp)


def find_the_share(case):
    return score(metrics.recall_score, *cells(case))


def nothing_flagged(case):
    return "Only " + found_in(r"Model (\w) flags \d", case)


def precise_but_unfair(case):
    _, negatives, flagged, tp, _ = case.given
    return (flagged - tp) / negatives


def f1_from_two_shares(case):
    return stats.hmean(case.given)


def the_baseline_of_f1(case):
    total, positives = case.given
    blind = np.linspace(0, 1, 11)
    return max(score(metrics.f1_score, p * positives, (1 - p) * positives, p * (total - positives)) for p in blind)


def lean_with_beta(case):
    tp, fp, fn, beta = case.given
    return score(metrics.fbeta_score, tp, fn, fp, beta=beta)


def swap_the_classes(case):
    assert score(metrics.f1_score, *cells(case), pos_label=0) == pytest.approx(case.given[0], abs=0.00051)
    return score(metrics.f1_score, *cells(case))


def cut_the_scores(case):
    actual, scores = scored(case)
    return metrics.precision_score(actual, scores >= case.given[-1])


def can_the_table_be_right(case):
    precision, recall = np.diff(case.table, axis=0).T
    assert precision.min() < 0
    return "The recall" if recall.max() > 0 else "Neither"


def count_the_price_of_recall(case):
    actual, scores = scored(case)
    rates, recalls, _ = metrics.roc_curve(actual, scores, drop_intermediate=False)
    return rates[recalls >= case.given[-1]].min() * (actual == 0).sum()


def read_the_trade_off(case):
    minimum = case.given[0] / 100
    assert case.lines["precision"][-1][1] >= minimum and min(abs(y - minimum) for _, y in case.lines["recall"]) > 0.03
    return max(threshold for threshold, recall in case.lines["recall"] if recall >= minimum)


def add_up_the_bill(case):
    cost_fp, cost_fn = case.given
    return np.sum(np.array(case.table) * [[0, cost_fn], [cost_fp, 0]])


def report_honestly(case):
    return min(case.table)[1]


def break_even(case):
    cost_fp, cost_fn = case.given
    return optimize.brentq(lambda p: p * cost_fn - (1 - p) * cost_fp, 0, 1)


def curves_that_cross(case):
    curves = [np.transpose(case.lines[name]) for name in "AB"]
    assert [metrics.auc(*curve) for curve in curves] == pytest.approx(2 * case.given, abs=0.0051)
    if "one in ten" in case.text:
        return "Model " + "AB"[np.argmax([np.interp(0.1, rate, recall) for rate, recall in curves])]
    return "Model " + "AB"[np.argmin([np.interp(0.8, recall, rate) for rate, recall in curves])]


def count_the_pairs(case):
    return metrics.roc_auc_score(*scored(case))


def walk_down_the_ranking(case):
    size, *ranks = case.given
    places = np.arange(1, size + 1)
    return metrics.average_precision_score(np.isin(places, ranks), -places)


def two_curves_of_one_model(case):
    return "Curve " + next(name for name, points in case.lines.items() if len(points) > 3)


def trust_a_rare_flag(case):
    recall, rate, prevalence = np.array(case.given) / 100
    return recall * prevalence / (recall * prevalence + rate * (1 - prevalence))


def leave_the_balanced_test(case):
    tp, fn, fp, _ = cells(case)
    _, positives, total = case.given
    return score(metrics.precision_score, tp * positives, fn * positives, fp * (total - positives))


def how_sure_is_the_recall(case):
    _, positives, caught, *_ = map(int, case.given)
    low, high = stats.binomtest(caught, positives).proportion_ci(method="wilson")
    return f"{low:.2f} (to|and) {high:.2f}"


def narrow_the_interval(case):
    positives, low, high, one_in = case.given
    needed = round(4 * positives)
    ends = stats.binomtest(round(0.8 * needed), needed).proportion_ci(method="wilson")
    assert ends.high - ends.low == pytest.approx((high - low) / 2, rel=0.1)
    return needed * one_in


def judge_a_gap(case):
    pair, _, interval = case.rows[2]
    return "tell|not statistically significant" if interval.startswith("−") else f"{pair[0]} (is better|has the higher)"


def are_the_scores_honest(case):
    predicted, observed = np.transpose(case.lines["the model"])
    assert case.given[0] > 0.8 and len(set(predicted > observed)) == 1
    return "too high" if predicted[0] > observed[0] else "too low"


def work_out_brier(case):
    return metrics.brier_score_loss([1, 1, 0, 0, 0], case.given)


def copy_or_split_first(case):
    return found_in(r"(Team \w) splits the data[^.]* training set only", case)


def average_the_classes(case):
    actual, predicted = np.indices((3, 3)).reshape(2, -1)
    return metrics.f1_score(actual, predicted, sample_weight=cells(case), average="macro")


def compare_two_groups(case):
    first, second = (1 - score(metrics.recall_score, tp, fn, fp, tn, pos_label=0) for tp, fp, fn, tn in case.table)
    return first - second


def read_scikit_learn(case):
    tn, fp, fn, tp = case.given[2:]
    assert score(metrics.confusion_matrix, tp, fn, fp, tn).ravel().tolist() == case.given[2:]
    return score(named(case), tp, fn, fp, tn)


def swap_the_arguments(case):
    tp, fp, fn, _ = case.given
    return score(lambda actual, predicted, **more: named(case)(predicted, actual, **more), tp, fn, fp)


def beat_having_no_model(case):
    positives, negatives, fn, fp, cost_fn, cost_fp = case.given
    return min(positives * cost_fn, negatives * cost_fp) - fn * cost_fn - fp * cost_fp


def weight_the_rows(case):
    return score(metrics.precision_score, *(np.array(case.table) * [[1], case.given]).ravel())


def count_the_disagreements(case):
    total, first, second, neither = map(int, case.given)
    # Lay the cases in a row, with those that both get wrong at the end.
    right = set(range(first)), set(range(total - neither - second, total - neither))
    return len(right[0] ^ right[1])


def more_rows_or_more_people(case):
    return found_in(r"(Plan \w) adds [^.]* new ", case)


def agree_beyond_chance(case):
    return score(metrics.cohen_kappa_score, *cells(case))


def mark_a_perfect_model(case):
    total, real, missed, invented = case.given
    return score(metrics.recall_score, real * (100 - missed), (total - real) * invented, real * missed)


def correct_the_judge(case):
    raw, recall, rate = case.given
    return optimize.brentq(lambda good: good * recall + (1 - good) * rate - raw, 0, 1)


def recall_after_launch(case):
    flagged, tp, one_in, found = case.given
    return score(metrics.recall_score, tp, found * one_in, flagged - tp)


def blame_the_model_or_the_base_rate(case):
    precision, recall, rate = np.diff(case.table).ravel()
    assert recall == 0
    positive = found_in(r"flags (\w+)", case)
    return f"worse .*on (?!{positive})" if rate > 0 else "Fewer|smaller" if precision < 0 else "More|larger"


def choose_the_depth(case):
    training, validation = np.transpose(case.table)
    best = validation.argmax()
    assert (validation == validation[best]).sum() == 1 and validation.min() > 0.5 and training.max() <= 1
    assert training.argmax() == len(training) - 1 and (training - validation).argmin() == 0
    return int(case.rows[best][0])


def fix_the_leak(case):
    before_the_split = found_in(r"First (.*?)splits", case)
    at_random, one_row_each = "rows at random" in case.text, "each from a different" in case.text
    leaks = {
        "^Oversample": "oversamples" in before_the_split and at_random,
        "^Select": "selects" in before_the_split,
        "^Split|same fold": at_random and not one_row_each,
        "^Remove": re.search("total cost|late payments|missed|refunded", case.text),
    }
    (fix,) = [fix for fix, present in leaks.items() if present] or ["^No change"]
    return fix


def count_the_rebalanced_rows(case):
    total, positives, test_percent = map(int, case.given)
    labels = np.arange(total) < positives
    training, _ = train_test_split(labels, test_size=total * test_percent // 100, stratify=labels, random_state=0)
    sizes = np.bincount(training)
    return 2 * (sizes.max() if "oversampling" in case.text else sizes.min())


def undo_the_rebalancing(case):
    positives, negatives, given = case.given
    # With equal classes, that proportion of the cases at this score is positive. Give each class its real size back.
    return given * positives / (given * positives + (1 - given) * negatives)


def work_out_mrr(case):
    ranks = np.arange(1, 11)
    # With one relevant result in each search, this average precision is the reciprocal rank.
    first_only = [ranks == min(relevant) for relevant in case.table]
    return metrics.label_ranking_average_precision_score(first_only, [-ranks] * len(first_only))


def measure_the_overlap(case):
    true, predicted, both = case.given
    return score(metrics.jaccard_score if "IoU" in case.ask else metrics.f1_score, both, true - both, predicted - both)


@pytest.mark.parametrize("template", BANK, ids=lambda template: template.name)
def test_a_key_follows_from_what_the_student_is_shown(template):
    for question in template.variants("keys", 25):
        answer = globals()[template.name](shown(question))
        if question.options:
            assert re.search(answer, question.answer), question
        else:
            assert question.answer == pytest.approx(answer), question
