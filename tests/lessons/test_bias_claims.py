"""What lessons 12 to 16 say of bias and of coverage, tried on seeded simulations and against scikit-learn."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from beyond_accuracy.explorers.noisy_labels import relabelled
from beyond_accuracy.explorers.prevalence import population
from helpers import ConfusionMatrix, ThresholdSweep, compare, estimate, explorers, paired_difference, wilson_interval
from support import counted, near
from support import names_of_lesson as lesson


def holds(interval, truth):
    return interval.low <= truth <= interval.high


def test_lesson_14s_models_differ_in_ap_but_not_in_auc_or_accuracy_even_by_whole_reviews():
    it = lesson(14)
    assert holds(compare(it.flan, it.bert, "roc_auc", cluster="review"), 0)
    assert compare(it.flan, it.bert, "average_precision", cluster="review").high < 0
    disputed = it.only_flan + it.only_bert
    assert stats.binomtest(int(it.only_flan), int(disputed)).pvalue > 0.4
    assert round(disputed / len(it.flan_test), 2) == 0.25
    assert (it.only_flan - it.only_bert) / len(it.flan_test) == near(it.flan_right.mean() - it.bert_right.mean())


def test_lesson_14s_models_come_close_only_when_both_flag_almost_all_or_almost_nothing():
    it = lesson(14)
    table = explorers.disagreement({"Flan": it.flan_validation, "BERT": it.bert_validation})._table
    disputed = np.sum(table["only_right"], axis=-1)
    first, second = (abs(np.array(model["flagged"], float) - 0.5) < 0.45 for model in table["models"])
    assert disputed[first].min() > 90 and disputed[:, second].min() > 90 and disputed.min() == 0


def test_lesson_14_only_resampling_whole_reviews_covers_the_prevalence_and_both_ways_cover_the_gap():
    """The 300 reviews stand for all reviews, and each test set is 150 draws from them."""
    it, random = lesson(14), np.random.default_rng(0)
    reviews = [np.flatnonzero(it.flan.columns["review"] == each) for each in np.unique(it.flan.columns["review"])]
    terms = {"thresholds": (it.flan_cut, it.bert_cut), "fp": 1, "fn": 2}
    true_gap, held = compare(it.flan, it.bert, "cost", **terms).estimate / len(it.flan), []
    for _ in range(200):
        drawn = [reviews[each] for each in random.integers(len(reviews), size=150)]
        rows, ids = np.concatenate(drawn), np.repeat(np.arange(150), [len(each) for each in drawn])
        flan, bert = (replace(model[rows], columns={"review": ids}) for model in (it.flan, it.bert))
        ways = [{"cluster": cluster, "resamples": 300} for cluster in (None, "review")]
        held.append(
            [holds(estimate(flan, "prevalence", **way), it.flan.actual.mean()) for way in ways]
            + [holds(compare(flan, bert, "cost", **terms, **way), true_gap * len(rows)) for way in ways]
        )
    by_sentence, *others = np.mean(held, axis=0)
    assert by_sentence < 0.7 and min(others) >= 0.9


def test_lesson_14s_costs_and_neutral_slice():
    it = lesson(14)
    flan = counted(it.flan_test.actual, it.flan_test.scores, it.flan_cut)
    bert = counted(it.bert_test.actual, it.bert_test.scores, it.bert_cut)
    assert bert.fn > flan.fn and [round(each.cost(fp=1, fn=2), -2) for each in (flan, bert)] == [500, 500]
    neutral = estimate(it.bert_test[it.neutral], "false_positive_rate", threshold=it.bert_cut)
    assert round(neutral.estimate, 2) == 0.42


def test_lesson_15s_kappa_is_scikit_learns_and_0_for_raters_who_do_not_read():
    it = lesson(15)
    assert it.pair.kappa == near(metrics.cohen_kappa_score(it.first, it.second))
    blind = ConfusionMatrix.from_labels(*np.random.default_rng(0).random((2, 10**6)) < 0.1)
    assert [blind.accuracy, blind.kappa] == pytest.approx([0.82, 0], abs=0.003)


def slipping(actual, missed, invented, random):
    return actual ^ (random.random(len(actual)) < np.where(actual, missed, invented))


@pytest.mark.parametrize("skill", [(1, 1), (0.8, 0.95)])
@pytest.mark.parametrize("prevalence", [0.02, 0.3])
def test_lesson_15_a_million_noisy_labels_settle_on_the_explorers_wrong_numbers(prevalence, skill):
    random = np.random.default_rng(0)
    actual = random.random(10**6) < prevalence
    predicted = slipping(actual, 1 - skill[0], 1 - skill[1], random)
    measured = ConfusionMatrix.from_labels(slipping(actual, 0.1, 0.05, random), predicted)
    expected = relabelled(population(prevalence, *skill), 0.1, 0.05)
    assert [measured.precision, measured.recall] == pytest.approx([expected.precision, expected.recall], abs=0.006)
    assert wilson_interval(measured.tp, measured.tp + measured.fn)[1] < skill[0] - 0.05


def test_lesson_15s_counts_are_its_labellers_and_shared_mistakes_flatter():
    assert vars(lesson(15).measured) == near(
        {k: 1000 * v for k, v in vars(relabelled(population(0.02, 1, 1), 0.1, 0.05)).items()}
    )
    random = np.random.default_rng(0)
    actual = random.random(10**5) < 0.3
    labels = slipping(actual, 0.1, 0.05, random)
    pupil = slipping(labels, 0.05, 0.02, random)
    assert ConfusionMatrix.from_labels(labels, pupil).f1 > ConfusionMatrix.from_labels(actual, pupil).f1 + 0.05


def test_lesson_15_a_majority_of_three_slips_less_than_once_in_a_hundred():
    slips = np.random.default_rng(0).random((3, 10**6)) < 1 / 20
    assert 0.006 < np.mean(slips.sum(axis=0) >= 2) < 0.01


def estimates(actual, judge):
    """From each of many samples of 200 labels: their own rate, the post-stratified rate, and that of PPI++."""
    rows = np.random.default_rng(0).integers(len(actual), size=(2000, 200))
    people, said, raw_rate = actual[rows], judge[rows], judge.mean()
    alone = people.mean(axis=1)
    stratified = raw_rate * people.mean(axis=1, where=said) + (1 - raw_rate) * people.mean(axis=1, where=~said)
    covariance = (people & said).mean(axis=1) - alone * said.mean(axis=1)
    powered = alone + covariance / judge.var() * (raw_rate - said.mean(axis=1))
    return alone, stratified, powered


def test_lesson_15_post_stratification_has_no_bias_gains_more_from_a_better_judge_and_agrees_with_ppi():
    actual, weak = lesson(15).reviews.actual, lesson(15).reviews.predicted
    gains = []
    for judge in (weak, slipping(actual, 0.03, 0.03, np.random.default_rng(0))):
        alone, stratified, powered = estimates(actual, judge)
        assert stratified.mean() == pytest.approx(actual.mean(), abs=0.002)
        assert np.abs(stratified - powered).mean() < 0.002
        gains.append(alone.std() / stratified.std())
    assert 1.1 < gains[0] < 2 < gains[1]


def test_lesson_15_on_a_batch_with_another_prevalence_only_rogan_gladen_is_right():
    reviews = lesson(15).reviews
    actual, judge = reviews.actual, reviews.predicted
    recall, fpr = judge[actual].mean(), judge[~actual].mean()
    raw_rate = np.average(judge, weights=np.where(actual, 0.1 / actual.mean(), 0.9 / (1 - actual.mean())))
    assert (raw_rate - fpr) / (recall - fpr) == near(0.1)
    assert raw_rate * actual[judge].mean() + (1 - raw_rate) * actual[~judge].mean() > 0.2


def test_lesson_16s_exact_interval_covers_the_true_recall_and_excludes_1_once_a_false_negative_is_found():
    it = lesson(16)
    found = np.arange(20)
    rates = np.array([stats.binomtest(int(each), int(it.extra)).proportion_ci() for each in found])
    high, low = (it.truth.tp / (it.truth.tp + rates * np.sum(~it.flagged))).T
    covers = (low <= it.truth.recall) & (it.truth.recall <= high)
    assert stats.binom.pmf(found[covers], it.truth.fn, 1 / 20).sum() >= 0.95
    assert (high[1:] < 1).all()


def checked(chance, times):
    """Samples of the card payments, with weights. Each payment has its own lot."""
    cards, random = lesson(16).cards, np.random.default_rng(1)
    weighted = replace(cards, columns={"weight": 1 / chance})
    return [weighted[random.random(len(cards)) < chance] for _ in range(times)]


@pytest.mark.parametrize("share", [0.01, 0.05])
def test_lesson_16s_interval_covers_the_true_recall_which_unweighted_rows_never_find(share):
    it = lesson(16)
    samples = checked(np.where(it.flagged, 1, share), 150)
    intervals = [estimate(each, "recall", weight="weight", resamples=300) for each in samples]
    assert np.mean([holds(each, it.truth.recall) for each in intervals]) >= 0.92
    assert not any(holds(estimate(each, "recall"), it.truth.recall) for each in samples)
    assert np.mean([each.estimate == 1 for each in intervals]) == pytest.approx((1 - share) ** it.truth.fn, abs=0.08)


@pytest.mark.parametrize(
    ("plan", "share", "near_and_far"), [("even", 0.15, (0.15, 0.15)), ("near", 0.07, (0.35, 0.035 / 0.9))]
)
def test_lesson_16s_explorer_has_the_spread_of_samples_drawn_payment_by_payment(plan, share, near_and_far):
    it = lesson(16)
    is_near = it.cards.scores > np.quantile(it.cards.scores[~it.flagged], 0.9)
    assert np.sum(is_near & it.cards.actual & ~it.flagged) == 72
    chance = np.where(it.flagged, 1, np.where(is_near, *near_and_far))
    assert chance[~it.flagged].mean() == pytest.approx(share, abs=1e-4)
    frauds = it.cards.actual
    picked = np.random.default_rng(1).random((20_000, frauds.sum())) < chance[frauds]
    recalls = it.truth.tp / (picked / chance[frauds]).sum(axis=1)
    table = explorers.spot_checks(it.cards)._table
    shown = table["plans"][plan][table["controls"]["share"]["stops"].index(share)]
    assert shown["middle"] == pytest.approx(np.quantile(recalls, [0.025, 0.975]), abs=0.025)
    assert recalls.mean() == pytest.approx(it.truth.recall, abs=0.015)


def test_lesson_16s_summer_scores_are_lower_on_all_days_and_a_lower_threshold_restores_the_recall():
    winter, summer = (lesson(16).seasons[name] for name in ("winter", "summer"))
    for wet in (True, False):
        assert summer.scores[summer.actual == wet].mean() < winter.scores[winter.actual == wet].mean() - 0.3
    before = ConfusionMatrix.from_labels(winter.actual, winter.predicted)
    assert [round(16 * before.recall), round(84 * before.false_positive_rate)] == [13, 35]
    assert estimate(summer, "recall", threshold=0.15).estimate > 0.7


def test_lesson_12s_gain_from_tuning_is_far_less_than_the_sampling_variation():
    it = lesson(12)
    sweep = ThresholdSweep(it.y_test, it.y_score)
    gain = paired_difference(sweep, sweep, "f1", thresholds=(it.tuned.best_threshold_, 0.5))
    assert gain.low < 0 < 5 * gain.estimate < gain.high
