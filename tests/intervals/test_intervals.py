import math
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn import metrics

from beyond_accuracy.auditing.findings import negated
from beyond_accuracy.intervals import bootstrap
from beyond_accuracy.intervals.small_sample import stretch
from helpers import (
    Calibration,
    MulticlassMatrix,
    ThresholdSweep,
    confidence_interval,
    group_difference,
    metrics_table,
    paired_difference,
    wilson_interval,
)
from helpers.thresholds import AREAS
from support import cm, near


def simulated(random, positives, negatives, separation):
    """Normal scores, whose true AUC is known."""
    actual = np.arange(positives + negatives) < positives
    return actual, random.normal(separation * actual), stats.norm.cdf(separation / math.sqrt(2))


@given(st.integers(0, 3000), st.integers(0, 3000), st.sampled_from([0.5, 0.9, 0.95, 0.999]))
def test_wilson_agrees_with_scipy(successes, failures, confidence):
    if trials := successes + failures:
        theirs = stats.binomtest(successes, trials).proportion_ci(confidence, method="wilson")
        assert wilson_interval(successes, trials, confidence) == near(tuple(theirs))


def test_wilson_at_the_edges():
    assert wilson_interval(12, 12) == (near(0.7575059933447592), 1)
    assert all(wilson_interval(0, n)[0] == 0 and wilson_interval(n, n)[1] == 1 for n in range(1, 300))
    assert all(map(math.isnan, wilson_interval(0, 0)))
    assert repr(confidence_interval(cm(0, 0, 3, 3), "precision")) == "undefined: nothing was flagged"


def test_the_fraud_models_intervals():
    assert [round(end, 2) for end in wilson_interval(1, 1)] == [0.21, 1]
    assert [round(end, 3) for end in wilson_interval(1, 30)] == [0.006, 0.167]
    assert "only 1 case." in confidence_interval(cm(1, 0, 29, 970), "precision").cautions[0]


@pytest.mark.parametrize("positives", [150, 2000], ids=["exact bands", "pooled bands"])
@pytest.mark.parametrize("metric", ["f1", "roc_auc", "average_precision"])
def test_the_bootstrap_agrees_with_scipy_resampling_the_rows(metric, positives):
    actual, scores, _ = simulated(np.random.default_rng(1), positives, 2 * positives, 1.2)

    def result(actual, scores):
        sweep = ThresholdSweep(actual, scores)
        return sweep.at(0.6) if metric == "f1" else sweep

    theirs = stats.bootstrap(
        (actual, scores),
        lambda *rows: getattr(result(*rows), metric),
        paired=True,
        method="percentile",
        n_resamples=2000,
        rng=0,
    ).confidence_interval
    ours = confidence_interval(result(actual, scores), metric, bootstrap=True, resamples=4000)
    assert (ours.low, ours.high) == pytest.approx(tuple(theirs), abs=0.06 * (theirs.high - theirs.low))


@pytest.mark.parametrize(("metric", "thresholds"), [("roc_auc", None), ("average_precision", None), ("f1", (0.5, 0.8))])
def test_a_paired_difference_agrees_with_scipy(metric, thresholds):
    random = np.random.default_rng(2)
    actual, first, _ = simulated(random, 120, 300, 1.5)
    second = first + random.normal(0, 0.5, len(first))

    def gap(actual, *both):
        results = [ThresholdSweep(actual, scores) for scores in both]
        results = map(ThresholdSweep.at, results, thresholds) if thresholds else results
        return np.subtract(*(getattr(result, metric) for result in results))

    theirs = stats.bootstrap(
        (actual, first, second), gap, paired=True, method="percentile", n_resamples=2000, rng=0
    ).confidence_interval
    sweeps = ThresholdSweep(actual, first), ThresholdSweep(actual, second)
    ours = paired_difference(*sweeps, metric, thresholds=thresholds, bootstrap=True, resamples=3000)
    assert ours.estimate == near(gap(actual, first, second))
    assert (ours.low, ours.high) == pytest.approx(tuple(theirs), abs=0.06 * (theirs.high - theirs.low))


def coverage(intervals, truth):
    return np.mean([interval.low <= truth <= interval.high for interval in intervals])


@pytest.mark.parametrize("metric", ["accuracy", "precision", "recall", "f1", "mcc"])
@pytest.mark.parametrize(
    "truth",
    [cm(177, 88, 117, 348), cm(112, 16, 39, 2996), cm(62, 8, 30, 69911), cm(38, 24, 42, 86)],
    ids=["rain", "thyroid", "card test set", "young borrowers"],
)
def test_intervals_cover_the_truth_about_95_times_in_100(truth, metric):
    shares = np.array([truth.tp, truth.fp, truth.fn, truth.tn]) / truth.total
    samples = np.random.default_rng(3).multinomial(truth.total, shares, 600)
    found = [confidence_interval(cm(*sample), metric, seed=seed) for seed, sample in enumerate(samples)]
    assert 0.92 <= coverage(found, getattr(truth, metric)) <= 0.98


@pytest.mark.parametrize("metric", ["roc_auc", "average_precision"])
@pytest.mark.parametrize(("positives", "negatives", "separation"), [(150, 350, 1.1), (211, 5000, 2.4)])
def test_area_intervals_cover_the_truth_about_95_times_in_100(metric, positives, negatives, separation):
    random, size = np.random.default_rng(4), positives + negatives
    truth = getattr(ThresholdSweep(*simulated(random, 400 * positives, 400 * negatives, separation)[:2]), metric)
    found = []
    for seed, drawn in enumerate(random.binomial(size, positives / size, 300)):
        sweep = ThresholdSweep(*simulated(random, drawn, size - drawn, separation)[:2])
        found.append(confidence_interval(sweep, metric, resamples=400, seed=seed))
    assert 0.91 <= coverage(found, truth) <= 0.985


def test_an_interval_for_a_gap_between_groups_covers_it_about_95_times_in_100():
    random = np.random.default_rng(5)
    pairs = zip(random.binomial(110, 0.22, 600), random.binomial(590, 0.11, 600), strict=True)
    found = [
        group_difference(cm(38, a, 42, 110 - a), cm(100, b, 120, 590 - b), "false_positive_rate", seed=seed)
        for seed, (a, b) in enumerate(pairs)
    ]
    assert 0.92 <= coverage(found, 0.11) <= 0.98


def test_with_few_positives_the_bootstrap_falls_short_and_says_so():
    random = np.random.default_rng(6)
    truth = simulated(random, 1, 1, 2.4)[2]
    sweeps = [ThresholdSweep(*simulated(random, 8, 200, 2.4)[:2]) for _ in range(200)]
    found = [confidence_interval(sweep, "roc_auc", bootstrap=True, resamples=300) for sweep in sweeps]
    assert coverage(found, truth) < 0.9
    assert all("too narrow" in interval.cautions[-1] for interval in found)


@pytest.mark.parametrize(("positives", "negatives"), [(10, 200), (30, 30), (50, 1000)])
@pytest.mark.parametrize("separation", [1, 2.9, 4])
def test_by_default_the_auc_is_covered_even_near_1(positives, negatives, separation):
    random = np.random.default_rng(6)
    truth = simulated(random, 1, 1, separation)[2]
    sweeps = [ThresholdSweep(*simulated(random, positives, negatives, separation)[:2]) for _ in range(150)]
    assert coverage([confidence_interval(sweep, "roc_auc", resamples=200) for sweep in sweeps], truth) >= 0.9


@pytest.mark.parametrize("recall", [0.1, 0.5, 0.7, 0.8, 0.9, 0.97])
def test_by_default_balanced_accuracy_is_covered_with_ten_positives(recall):
    random = np.random.default_rng(6)
    pairs = zip(random.binomial(10, recall, 300), random.binomial(990, 0.05, 300), strict=True)
    found = [confidence_interval(cm(tp, fp, 10 - tp, 990 - fp), "balanced_accuracy") for tp, fp in pairs]
    assert coverage(found, (recall + 0.95) / 2) >= 0.9


def test_the_correction_fades_with_more_cases_and_follows_the_rule_of_three_with_no_errors():
    matrix = cm(1770, 880, 1170, 3480)
    wide, plain = (confidence_interval(matrix, "balanced_accuracy", bootstrap=each) for each in (False, True))
    assert wide.low < plain.low < wide.low + 1e-4 and wide.high - 1e-4 < plain.high < wide.high
    perfect = confidence_interval(cm(100, 0, 0, 900), "balanced_accuracy")
    assert (perfect.low, perfect.high) == (near((100 / (100 - math.log(0.05)) + 1) / 2), 1)


def test_many_resamples_are_drawn_a_few_at_a_time_which_changes_nothing(monkeypatch):
    whole = confidence_interval(cm(50, 20, 30, 400), "mcc")
    monkeypatch.setattr(bootstrap, "AT_A_TIME", 28)
    assert confidence_interval(cm(50, 20, 30, 400), "mcc") == whole


def test_a_perfect_score_collapses_the_bootstrap_and_says_so():
    interval = confidence_interval(cm(120, 0, 0, 500), "f1", bootstrap=True)
    assert (interval.low, interval.high) == (1, 1)
    assert "never occurred" in repr(interval)
    assert confidence_interval(cm(177, 88, 117, 348), "f1", bootstrap=True).cautions == ()


@pytest.mark.parametrize("metric", ["f1", "mcc", "kappa", "balanced_accuracy", "roc_auc", "average_precision"])
def test_by_default_a_perfect_score_is_not_certain(metric):
    sweep = ThresholdSweep(np.arange(620) >= 500, np.arange(620))
    interval = confidence_interval(sweep if metric in AREAS else sweep.at(500), metric)
    assert 0.9 < interval.low < 0.999 and interval.high == 1


def test_f1_gets_wilsons_interval_for_the_jaccard_index():
    jaccard = np.array(stats.binomtest(1, 30).proportion_ci(method="wilson"))
    interval = confidence_interval(cm(1, 0, 29, 970), "f1")
    assert (interval.low, interval.high) == near(tuple(2 * jaccard / (1 + jaccard)))


def test_micro_f1_has_the_interval_of_the_accuracy_that_it_equals():
    matrix = MulticlassMatrix.from_labels(list("aaabbbcc"), list("aabbbacc"))
    assert repr(confidence_interval(matrix, "micro_f1")) == repr(confidence_interval(matrix, "accuracy"))


@pytest.mark.parametrize(
    ("counts", "ends"),
    [((56, 70, 48, 80), (0.0524, 0.3339)), ((9, 10, 3, 10), (0.1705, 0.809)), ((0, 10, 0, 20), (-0.1611, 0.2775))],
)
def test_a_difference_between_groups_in_a_share_matches_newcombes_published_examples(counts, ends):
    first, second = (cm(tp, 0, positives - tp, 0) for tp, positives in (counts[:2], counts[2:]))
    interval = group_difference(first, second, "recall")
    assert (interval.low, interval.high) == pytest.approx(ends, abs=1e-4)


def test_a_paired_difference_in_a_share_counts_the_discordant_pairs_below_its_own_line():
    # Of 98 positives the first model alone finds 19 and the second alone 4. They also differ on 30 of 50 negatives.
    actual = np.arange(148) < 98
    first, second = np.repeat([[1, 0, 1, 0, 0, 0], [0, 1, 1, 0, 1, 0]], [19, 4, 60, 15, 30, 20], axis=1)
    sweeps = ThresholdSweep(actual, first), ThresholdSweep(actual, second)
    interval = paired_difference(*sweeps, "recall", thresholds=(1, 1))
    reach = stats.norm.ppf(0.975) * math.sqrt((0.2 + 0.05 - 0.15**2) / 100)
    assert (interval.low, interval.estimate, interval.high) == near((0.15 - reach, 15 / 98, 0.15 + reach))


@pytest.mark.parametrize("confidence", [0.5, 0.95, 0.999])
@pytest.mark.parametrize("units", [2, 2.4, 3, 7.5, 30, 1000, 10**9])
def test_the_stretch_is_students_t(units, confidence):
    tail = (1 + confidence) / 2
    exact = stats.t.ppf(tail, units - 1) / stats.norm.ppf(tail) * math.sqrt(units / (units - 1))
    assert stretch(units, confidence) == pytest.approx(exact, rel=0.002)


def test_every_interval_names_its_method():
    matrix, other = cm(50, 20, 30, 400), cm(40, 30, 30, 300)
    pair = partial(paired_difference, SWEEP, SWEEP, thresholds=(0.6, 0.1))
    named = [
        (confidence_interval(matrix, "recall"), "Wilson"),
        (confidence_interval(matrix, "f1"), "Wilson on the Jaccard index"),
        (confidence_interval(matrix, "mcc"), "this course's small-sample bootstrap"),
        (confidence_interval(matrix, "recall", bootstrap=True), "percentile bootstrap"),
        (pair("accuracy"), "paired Bonett-Price"),
        (pair("f1"), "this course's paired small-sample bootstrap"),
        (pair("accuracy", bootstrap=True), "percentile bootstrap"),
        (group_difference(matrix, other, "recall"), "Newcombe"),
        (group_difference(matrix, other, "f1"), "MOVER of Wilson on the Jaccard index"),
        (group_difference(matrix, other, "f1", bootstrap=True), "percentile bootstrap"),
        (Calibration([1, 0], [0.5, 0.1]).brier_interval, "normal approximation"),
    ]
    for interval, method in named:
        assert interval.method == method and f"; {method})" in repr(interval)
        assert (negated(interval).method, negated(interval).cautions) == (method, interval.cautions)


def test_a_table_names_the_method_of_each_interval_and_gives_each_caution_once():
    models = {"one": cm(12, 0, 0, 500), "two": cm(12, 0, 0, 300), "none": cm(0, 0, 0, 9)}
    assert metrics_table(models, "precision", "recall", "f1", intervals=True).notes[1:] == [
        "Methods: Wilson (precision, recall); Wilson on the Jaccard index (F1).",
        "[1] Caution: this is based on only 12 cases.",
    ]
    assert metrics_table({"one": cm(50, 2, 3, 4)}, "recall", intervals=True).notes[1:] == ["Method: Wilson."]


@pytest.mark.parametrize("metric", ["recall", "roc_auc", "average_precision"])
def test_resamples_without_positives_are_left_out_and_counted(metric):
    sweep = ThresholdSweep([1] + [0] * 9, [0.8, 0.9, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0.05])
    result = sweep.at(0.5) if metric == "recall" else sweep
    interval = confidence_interval(result, metric, bootstrap=True, resamples=10_000)
    left_out = int(interval.cautions[0].split()[1].replace(",", ""))
    assert left_out / 10_000 == pytest.approx(0.9**10, abs=0.015)
    assert f"{left_out:,} of 10,000 resamples were left out" in interval.cautions[0]
    assert interval.low > 0


def test_a_macro_f1_interval_agrees_with_resampling_the_rows():
    random = np.random.default_rng(7)
    actual = random.choice(3, 300, p=[0.6, 0.25, 0.15])
    predicted = np.where(random.random(300) < 0.6, actual, random.choice(3, 300))
    rows = random.integers(300, size=(500, 300))
    theirs = np.quantile([metrics.f1_score(actual[r], predicted[r], average="macro") for r in rows], [0.025, 0.975])
    ours = confidence_interval(MulticlassMatrix.from_labels(actual, predicted), "macro_f1")
    assert [ours.low, ours.high] == pytest.approx(theirs, abs=0.012)


@pytest.mark.filterwarnings("error")
def test_a_matrix_with_one_class_or_no_cases_gives_an_interval_or_is_undefined():
    one, none = (MulticlassMatrix(labels=["a", "b"], counts=[[size, 0], [0, 0]]) for size in (3, 0))
    assert confidence_interval(one, "macro_f1").low < 0.7
    assert repr(confidence_interval(one, "kappa")) == "undefined: only one class occurs"
    assert repr(confidence_interval(none, "macro_f1")) == "undefined: there are no cases"


def test_the_seed_decides_the_draws():
    first, again, other = (confidence_interval(cm(50, 20, 30, 400), "mcc", seed=seed) for seed in (0, 0, 1))
    assert first == again != other


SWEEP = ThresholdSweep([1, 0, 1], [0.9, 0.5, 0.2])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: wilson_interval(30, 1), "successes included"),
        (lambda: wilson_interval(1, 30, 95), "between 0 and 1"),
        (lambda: confidence_interval(cm(1, 2, 3, 4), "f1", confidence=1), "below 1"),
        (lambda: confidence_interval(cm(1, 2, 3, 4), "tp"), "is a count"),
        (lambda: confidence_interval(cm(1, 2, 3, 4), "roc_auc"), "no metric called"),
        (lambda: confidence_interval(cm(1, 2, 3, 4), "f1", resamples=5), "100 or more"),
        (lambda: confidence_interval(SWEEP, "roc_auc", resamples=10**12), "limit of 10,000,000"),
        (lambda: paired_difference(SWEEP, SWEEP, "roc_auc", resamples=10**12), "limit of 10,000,000"),
        (lambda: group_difference(cm(1, 2, 3, 4), cm(1, 2, 3, 4), "f1", resamples=1e12), "limit of 10,000,000"),
        (lambda: Calibration([1, 0], [0.5, 0.1], bins=10**12), "limit of 10,000,000"),
        (lambda: confidence_interval(SWEEP, "f1"), "Choose one first"),
        (lambda: paired_difference(SWEEP, SWEEP, "f1"), "Give thresholds"),
        (lambda: paired_difference(SWEEP, SWEEP, "f1", thresholds=0.5), "Give thresholds"),
        (lambda: paired_difference(SWEEP, SWEEP, "roc_auc", thresholds=(0.5, 0.5)), "take none"),
        (lambda: paired_difference(SWEEP, ThresholdSweep([0, 1, 1], [1, 2, 3]), "roc_auc"), "same order"),
        (lambda: paired_difference(SWEEP.at(0.5), SWEEP.at(0.5), "f1"), "two ThresholdSweeps"),
    ],
)
def test_bad_requests_are_refused_with_advice(call, message):
    with pytest.raises(ValueError, match=message):
        call()
