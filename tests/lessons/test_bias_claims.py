"""What lessons 14 to 16 say of bias and of coverage, tried on seeded simulations and against scikit-learn."""

from dataclasses import replace
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from beyond_accuracy.explorers.noisy_labels import relabelled
from beyond_accuracy.explorers.prevalence import population
from beyond_accuracy.lessons import lessons
from helpers import ConfusionMatrix, compare, estimate, explorers, load_dataset, wilson_interval
from support import counted, is_exercise, near, read


@cache
def lesson(number):
    """The names that a lesson's cells leave behind."""
    cells = [cell for cell in read(lessons()[number]).cells if cell.cell_type == "code" and not is_exercise(cell)]
    names = {}
    exec("\n".join(cell.source for cell in cells), names)
    return SimpleNamespace(**names)


def holds(interval, truth):
    return interval.low <= truth <= interval.high


def test_lesson_14s_models_rank_alike_and_their_split_is_one_that_a_coin_often_gives():
    it = lesson(14)
    assert holds(compare(it.flan, it.bert, "roc_auc", cluster="review"), 0)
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


def corrections(actual, judge, times=500):
    """For many samples of 200 labels: their own rate, the corrected rate, and the corrected rate's resamples."""
    random, cells = np.random.default_rng(0), np.bincount(2 * actual + judge, minlength=4)
    samples = random.multivariate_hypergeometric(cells, 200, times)

    def corrected(counts):
        tn, fp, fn, tp = counts.T
        with np.errstate(divide="ignore", invalid="ignore"):
            return ((judge.mean() - fp / (fp + tn)) / (tp / (tp + fn) - fp / (fp + tn))).T

    resampled = corrected(random.multinomial(200, samples[:, None] / 200, (times, 1000)))
    return samples[:, 2:].sum(axis=1) / 200, corrected(samples), resampled


def spread(values):
    low, high = np.quantile(values[np.isfinite(values)], [0.025, 0.975])
    return high - low


def test_lesson_15s_correction_removes_most_of_the_bias_and_covers_but_loses_to_the_labels_alone():
    it = lesson(15)
    truth = it.reviews.actual.mean()
    alone, corrected, resampled = corrections(it.reviews.actual, it.reviews.predicted)
    assert abs(corrected.mean() - truth) < 0.015 and it.raw_rate - truth > 0.2
    low, high = np.quantile(resampled, [0.025, 0.975], axis=1)
    assert 0.92 <= np.mean((low <= truth) & (truth <= high)) <= 0.98
    assert spread(corrected) > 1.5 * spread(alone)


def test_lesson_15s_correction_is_useless_for_flan_and_pays_for_a_very_good_judge():
    flan = load_dataset("reviews_flan")
    _, corrected, _ = corrections(flan.actual, flan.predicted)
    assert spread(corrected) > 0.9 and np.mean((corrected < 0) | (corrected > 1)) > 0.1
    alone, corrected, _ = corrections(flan.actual, slipping(flan.actual, 0.03, 0.03, np.random.default_rng(0)))
    assert spread(corrected) < 0.6 * spread(alone)


def test_lesson_15_even_a_very_good_judge_does_not_pay_for_a_rare_class():
    random = np.random.default_rng(0)
    actual = random.random(10**5) < 0.02
    alone, corrected, _ = corrections(actual, slipping(actual, 0.05, 0.05, random))
    assert spread(corrected) > spread(alone)


def test_lesson_15_prediction_powered_inference_is_unbiased_and_gains_only_from_a_good_judge():
    it, random = lesson(15), np.random.default_rng(0)
    actual, samples = it.reviews.actual, random.integers(len(it.reviews), size=(4000, 200))
    alone, gains = actual[samples].mean(axis=1), []
    for judge in (it.reviews.predicted, slipping(actual, 0.03, 0.03, random)):
        powered = judge.mean() - (judge[samples].mean(axis=1) - alone)
        assert powered.mean() == pytest.approx(actual.mean(), abs=0.003)
        gains.append(alone.std() / powered.std())
    assert gains[0] < 1 and gains[1] > 2


def test_lesson_16s_weighted_recall_is_scikit_learns_and_its_own_sum():
    it = lesson(16)
    theirs = metrics.recall_score(it.sample.actual, it.sample.predicted, sample_weight=it.sample.columns["weight"])
    assert estimate(it.sample, "recall", weight="weight").estimate == near(theirs)
    assert theirs == near(it.truth.tp / (it.truth.tp + 20 * it.found))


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
