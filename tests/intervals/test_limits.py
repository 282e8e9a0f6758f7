"""An interval stops short of a limit of its metric that the sample rules out."""

from itertools import product

import numpy as np
import pytest
from scipy import stats

from beyond_accuracy.intervals import small_sample
from helpers import confidence_interval, estimate, load_dataset
from helpers.display import METRICS
from helpers.predictions import Predictions
from support import cm

DESIGNS = [{}, {"weight": "w"}, {"cluster": "id"}, {"weight": "w", "cluster": "id"}]


def sample(tp, fp, fn, tn, weight=20, copies=1):
    """Rows that are not flagged carry the weight, and each case is a cluster of `copies` rows."""
    outcomes = np.repeat(np.arange(4), np.multiply([tp, fp, fn, tn], copies))
    flagged = outcomes < 2
    return Predictions(
        name="simulated",
        classes=("yes", "no"),
        actual=outcomes % 2 == 0,
        predicted=flagged,
        scores=flagged + np.random.default_rng(0).random(len(flagged)),
        columns={"w": np.where(flagged, 1, weight), "id": np.arange(len(flagged)) // copies},
    )


def exact(successes, trials):
    return stats.binomtest(successes, trials).proportion_ci()


@pytest.mark.parametrize("misses", [1, 2, 3])
def test_recall_with_a_few_heavy_false_negatives_ends_near_the_exact_end(misses):
    found = estimate(sample(120, 30, misses, 7009 - misses), "recall", weight="w")
    high = 120 / (120 + 20 * 7009 * exact(misses, 7009).low)
    assert found.high == pytest.approx(high, abs=0.04) and 0.5 < (1 - found.high) / (1 - high) < 2


@pytest.mark.parametrize("errors", [1, 2, 3])
@pytest.mark.parametrize(("options", "copies"), [({"weight": "w"}, 1), ({"cluster": "id"}, 5)])
def test_a_proportion_ends_near_the_exact_end_at_either_limit(errors, options, copies):
    data, low = sample(100 - errors, errors, errors, 100 - errors, weight=1, copies=copies), exact(errors, 100).low
    assert 1 - estimate(data, "recall", **options).high == pytest.approx(low, rel=0.25)
    assert estimate(data, "false_positive_rate", **options).low == pytest.approx(low, rel=0.25)


@pytest.mark.parametrize("errors", [1, 2, 3])
def test_a_cost_ends_near_the_exact_end_and_at_zero_if_the_errors_were_free(errors):
    data = sample(100, 0, errors, 900 - errors)
    assert estimate(data, "cost", fp=1, fn=5).low == pytest.approx(5 * 1000 * exact(errors, 1000).low, rel=0.25)
    assert estimate(data, "cost", fp=1, fn=0).low == 0


@pytest.mark.parametrize("options", DESIGNS)
@pytest.mark.parametrize("metric", [*(name for name in METRICS if not name.endswith("_f1")), "cost"])
def test_an_end_is_at_a_limit_only_if_the_estimate_is(metric, options):
    costs = {"fp": 1, "fn": 5} if metric == "cost" else {}
    least = -1 if metric in ("mcc", "kappa") else 0
    for counts in [*product([1, 30], [0, 1], [0, 2], [1, 30]), (1, 30, 30, 0), (0, 30, 30, 1), (0, 2, 2, 0)]:
        found = estimate(sample(*counts, copies=2), metric, resamples=200, **costs, **options)
        if np.isnan(found.estimate):
            continue
        assert found.low <= found.estimate + 1e-12 and found.estimate <= found.high + 1e-12
        assert (found.low < least + 1e-9) == (found.estimate < least + 1e-9), counts
        if not costs:
            assert (found.high > 1 - 1e-9) == (found.estimate > 1 - 1e-9), counts


@pytest.mark.parametrize("options", DESIGNS)
@pytest.mark.parametrize("metric", ["accuracy", "micro_f1", "macro_f1", "weighted_f1", "kappa"])
@pytest.mark.parametrize("errors", [1, 2, 29])
def test_so_it_is_with_many_classes(errors, metric, options):
    rows, names = np.arange(30), np.array(list("abc"))
    data = Predictions(
        name="simulated",
        classes=tuple("abc"),
        actual=names[rows % 3],
        predicted=names[(rows + (rows < errors)) % 3],
        columns={"w": 1 + rows % 4, "id": rows // 2},
    )
    found = estimate(data, metric, resamples=200, **options)
    assert (-1 if metric == "kappa" else 0) + 1e-4 < found.low < found.estimate < found.high < 1 - 1e-4


def test_an_end_that_all_but_reaches_the_limit_is_replaced_too():
    assert estimate(sample(120, 30, 2, 7007), "balanced_accuracy", weight="w").high < 0.99


def test_three_heavy_unseen_cases_are_still_allowed_for():
    assert estimate(sample(10, 5, 0, 50, weight=1000), "recall", weight="w").low == pytest.approx(10 / 3006, rel=0.01)


def test_other_ends_and_the_percentile_bootstrap_are_left_alone(monkeypatch):
    loans, review = load_dataset("credit")[:100], sample(120, 30, 2, 7007)

    def ends():
        return [estimate(loans, "mcc"), estimate(loans, "roc_auc"), estimate(review, "recall", weight="w").low]

    with_rule = ends()
    assert confidence_interval(cm(120, 0, 2, 100), "recall", bootstrap=True).high == 1
    monkeypatch.setattr(small_sample, "short_of_limit", lambda margin, *rest: margin)
    assert ends() == with_rule


@pytest.mark.parametrize(("events", "trials"), [(1, 1), (1, 2), (2, 100), (3, 10**6)])
def test_the_exact_end_is_scipys(events, trials):
    found = small_sample._clopper_pearson_low(events, trials, 0.025)
    assert found == pytest.approx(stats.beta.ppf(0.025, events, trials - events + 1), rel=1e-3)
