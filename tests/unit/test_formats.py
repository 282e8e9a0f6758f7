"""A printed threshold gives the printed row when it is typed back."""

import ast
import math
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.figure import Figure

from helpers import ThresholdSweep, audit, explorers, load_dataset, plots, threshold_text
from helpers.predictions import Predictions
from support import counted


def crowd(centre, steps, gap):
    return [centre + step * gap for step in steps]


steps = st.lists(st.integers(-50, 50), min_size=1, max_size=12)
gaps = st.sampled_from([1e-3, 1e-5, 1e-8, 1e-13, 1e-16])
scores = st.one_of(
    st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=12),
    st.builds(crowd, st.floats(-2, 2) | st.sampled_from([0.0, 1.0, 1e6]), steps, gaps),
    st.builds(crowd, st.integers(2**53, 2**70), steps, st.just(1)),
)


def sweep_of(values):
    return ThresholdSweep([place % 2 for place in range(len(values))], values)


@given(scores, scores, st.floats(allow_nan=False, allow_infinity=False))
def test_any_threshold_typed_back_flags_the_same_cases_in_every_sweep(first, second, anywhere):
    for threshold in [*first, anywhere]:
        typed = ast.literal_eval(threshold_text(threshold, sweep_of(first), sweep_of(second)))
        for sweep in sweep_of(first), sweep_of(second):
            assert sweep.at(typed) == sweep.at(threshold)
        assert [score >= typed for score in first] == [score >= threshold for score in first]
        assert ast.literal_eval(threshold_text(threshold)) == threshold


@given(st.lists(st.floats(0, 1, width=32), min_size=1, max_size=12))
def test_so_does_a_threshold_among_single_precision_scores(values):
    narrow = np.array(values, dtype=np.float32)
    for threshold in narrow:
        typed = float(threshold_text(threshold, sweep_of(narrow)))
        assert (narrow >= typed).tolist() == (narrow >= threshold).tolist()


@pytest.mark.parametrize(
    ("threshold", "text"),
    [
        (0.55, "0.55"),
        (1 / 6, "0.1667"),
        (0.9999912341, "0.999991234"),
        (0.000012346, "0.00001235"),
        (123456.7, "123457"),
        (-2, "-2"),
        (0, "0"),
        (1e-30, "1e-30"),
        (math.inf, "above every score"),
    ],
)
def test_a_threshold_far_from_any_score_is_short(threshold, text):
    assert threshold_text(threshold, sweep_of([-1e9, 1e9])) == text


def test_the_thresholds_of_lessons_5_and_6():
    rain, (loans, _) = load_dataset("rain"), load_dataset("credit").split()
    forecast, bank = ThresholdSweep(rain.actual, rain.scores), ThresholdSweep(loans.actual, loans.scores)
    assert threshold_text(forecast.best(), forecast) == "0.3591"
    assert counted(rain.actual, rain.scores, 0.3591).tp == 224
    assert threshold_text(bank.best("cost", fp=1, fn=5), bank) == "0.11446"
    assert counted(loans.actual, loans.scores, 0.11446).cost(fp=1, fn=5) == 236


CLOSE = Predictions(
    name="close", classes=("yes", "no"), actual=np.arange(6) % 2 == 0, scores=np.arange(6) / 7e9 + 1234.56789
)


def test_every_figure_slider_and_report_prints_thresholds_that_way():
    sweep, explorer = ThresholdSweep(CLOSE.actual, CLOSE.scores), explorers.threshold(CLOSE)
    (table,) = explorer._table["sets"]
    for label, threshold in zip(table["texts"][:-1], table["stops"][:-1], strict=True):
        explorer.threshold = threshold
        (rule,) = re.findall(r"flag from (\S+) up", explorer._draw(Figure()))
        figure = re.search(r"threshold of (\S+):", plots.ranking(sweep, threshold).get_label())[1]
        assert {sweep.at(float(text)) for text in (label, rule, figure)} == {sweep.at(threshold)}
    reported = re.search(r"At a threshold of (\S+)\. ", audit(CLOSE, threshold=CLOSE.scores[3]).html())[1]
    assert sweep.at(float(reported)) == sweep.at(CLOSE.scores[3])


@pytest.mark.parametrize(("given", "message"), [((math.nan,), "one number"), ((0.5, [0.1]), "pass the ThresholdSweep")])
def test_what_is_no_threshold_or_no_sweep_is_refused(given, message):
    with pytest.raises(ValueError, match=message):
        threshold_text(*given)
