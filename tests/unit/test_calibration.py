import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.calibration import calibration_curve
from sklearn.metrics import brier_score_loss

from helpers import Calibration, wilson_interval
from support import near


@given(st.lists(st.tuples(st.booleans(), st.floats(0, 1)), min_size=1, max_size=60), st.sampled_from([1, 2, 4, 8]))
def test_bins_and_brier_agree_with_scikit_learn(rows, bins):
    actual, scores = zip(*rows, strict=True)
    ours = Calibration(actual, scores, bins=bins)
    observed, mean_score = calibration_curve(actual, scores, n_bins=bins, pos_label=True)
    assert [ours.observed, ours.mean_score] == [near(observed), near(mean_score)]
    assert ours.brier == near(brier_score_loss(actual, scores, pos_label=True))
    assert ours.baseline_brier == near(brier_score_loss(actual, [np.mean(actual)] * len(actual), pos_label=True))
    assert (ours.low[0], ours.high[0]) == near(wilson_interval(round(observed[0] * ours.count[0]), ours.count[0]))


@pytest.mark.parametrize("kind", [np.float32, np.float64])
def test_a_score_on_an_edge_goes_into_the_lower_bin(kind):
    tenths = (np.arange(11) / 10).astype(kind)
    assert Calibration([1] * 11, tenths).count.tolist() == [2] + [1] * 9


def test_the_brier_interval_covers_the_truth_about_95_times_in_100():
    random = np.random.default_rng(0)
    found = [Calibration(random.random(730) < scores, scores).brier_interval for scores in random.random((600, 730))]
    assert 0.92 <= np.mean([interval.low <= 1 / 6 <= interval.high for interval in found]) <= 0.98


def test_scores_that_are_not_probabilities_are_refused():
    with pytest.raises(ValueError, match=r"holds 70 at index 1.*Divide percentages"):
        Calibration([0, 1], [0.2, 70])
