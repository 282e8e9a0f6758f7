"""nbval ignores pixels, so these tests read what was plotted."""

import re

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.text import Text
from scipy.spatial.distance import pdist

from beyond_accuracy.plots.canvas import finished, to_png
from helpers import Calibration, MulticlassMatrix, ThresholdSweep, confidence_interval, load_dataset, plots
from helpers.display import OUTCOMES
from support import FAWCETT_LABELS, FAWCETT_SCORES, cm, counted, near

SPAM = cm(10, 25, 15, 100)
TWENTY = ThresholdSweep(FAWCETT_LABELS, FAWCETT_SCORES)
ODD = r"$5 & $\x"
FIGURES = {
    "bars": lambda **more: plots.bars({ODD: 0.5, "b": np.nan}, axis="x", **more),
    "cases": lambda **more: plots.cases(SPAM, classes=(ODD, "b"), **more),
    "class_matrix": lambda **more: plots.class_matrix(MulticlassMatrix.from_labels([ODD, "b", "c"], ["b"] * 3), **more),
    "fraction": lambda **more: plots.fraction(cm(0, 0, 2, 3), "precision", classes=(ODD, "b"), **more),
    "histogram": lambda **more: plots.histogram([1, 2, 2], axis=ODD, **more),
    "intervals": lambda **more: plots.intervals({ODD: confidence_interval(SPAM, "recall")}, axis="x", **more),
    "lines": lambda **more: plots.lines([0, 1], {ODD: [2, 3]}, x_label="x", y_label="y", **more),
    "matrices": lambda **more: plots.matrices({ODD: SPAM, "b": SPAM}, **more),
    "matrix": lambda **more: plots.matrix(SPAM, classes=(ODD, "b"), **more),
    "pairs": lambda **more: plots.pairs(TWENTY, **more),
    "pr_curves": lambda **more: plots.pr_curves({ODD: TWENTY}, **more),
    "ranking": lambda **more: plots.ranking(TWENTY, 0.54, classes=(ODD, "b"), **more),
    "reliability": lambda **more: plots.reliability(Calibration(FAWCETT_LABELS, FAWCETT_SCORES), **more),
    "roc_curves": lambda **more: plots.roc_curves({ODD: TWENTY}, **more),
    "threshold_curves": lambda **more: plots.threshold_curves(TWENTY, marks={ODD: 0.5}, **more),
}


COLOURS = {outcome.colour: cell for cell, outcome in OUTCOMES.items()}


def dots(ax):
    return {COLOURS[line.get_mec()]: line.get_xydata() for line in reversed(ax.lines) if line.get_mec() in COLOURS}


@pytest.mark.parametrize("name", plots.__all__)
def test_a_plot_draws_on_the_given_axes_with_text_as_typed_and_changes_no_settings(name):
    before = dict(matplotlib.rcParams)
    figure, ax = plt.subplots(figsize=(10, 5))
    assert FIGURES[name](title=ODD, ax=ax) is ax
    # Drawing would fail if the dollar signs were taken for maths.
    assert to_png(figure).startswith(b"\x89PNG")
    assert ODD in [text.get_text() for text in figure.findobj(Text)]
    assert plt.get_fignums() == [figure.number] and dict(matplotlib.rcParams) == before


@pytest.mark.parametrize("draw", [plots.matrix, plots.cases])
def test_each_case_is_one_dot(draw):
    places = dots(draw(SPAM))
    assert {cell: len(points) for cell, points in places.items()} == {"tp": 10, "fp": 25, "fn": 15, "tn": 100}
    assert len(np.unique(np.concatenate(list(places.values())), axis=0)) == 150


def test_the_matrix_has_actual_rows_and_the_positive_class_first():
    tp, fn, fp, tn = (dots(plots.matrix(SPAM))[cell][0] for cell in ("tp", "fn", "fp", "tn"))
    assert tp[0] == fp[0] < fn[0] == tn[0] and tp[1] == fn[1] < fp[1] == tn[1]


def test_a_ranking_puts_each_dot_at_its_score_unless_it_would_touch_the_line():
    places = sorted(dots(plots.ranking(TWENTY, 0.54))["tp"][:, 0])
    assert places[2:] == near([0.6, 0.8, 0.9]) and 0.54 < places[0] <= places[1] < 0.56


@pytest.mark.parametrize(
    ("scores", "threshold"),
    [(None, 0.99999), (None, 1), (None, 0), ([0.5] * 400, 0.5), ([0.5] * 40, 0.51), ([1.0, 0.0] * 99, np.inf)],
)
def test_a_rankings_dots_are_in_the_counts_proportion_on_their_own_side_and_none_is_hidden(scores, threshold):
    cards = load_dataset("cards_weighted")
    sweep = (
        ThresholdSweep(np.arange(len(scores)) % 2 == 0, scores)
        if scores
        else ThresholdSweep(cards.actual, cards.scores)
    )
    ax, matrix = plots.ranking(sweep, threshold), sweep.at(threshold)
    finished(ax)
    marks = [line for line in ax.lines if line.get_mec() in COLOURS]
    size, cut = max(line.get_markersize() for line in marks), ax.collections[0].get_segments()[0][0, 0]
    drawn = {COLOURS[line.get_mec()]: line.get_xydata() for line in marks if line.get_markersize() > size / 2}
    for pair in [("tp", "fn"), ("fp", "tn")]:
        total = sum(getattr(matrix, cell) for cell in pair)
        for cell, side in zip(pair, (1, -1), strict=True):
            assert abs(len(drawn[cell]) - getattr(matrix, cell) * min(total, 50) / total) <= 0.5
            assert (side * (drawn[cell][:, 0] - cut) > 0).all()
            assert any(len(line.get_xdata()) for line in marks if COLOURS[line.get_mec()] == cell) == bool(
                getattr(matrix, cell)
            )
    pixels = ax.transData.transform(np.concatenate(list(drawn.values())))
    assert pdist(pixels, "chebyshev").min() > size and all(ax.bbox.padded(-size / 2).contains(*each) for each in pixels)


@pytest.mark.parametrize(
    "draw",
    [
        plots.roc_curves,
        plots.pr_curves,
        lambda named: plots.lines([0, 1], dict.fromkeys(named, (2, 3)), x_label="x", y_label="y"),
    ],
)
def test_a_curve_is_named_whatever_its_name_starts_with(draw):
    assert {"_old", "7"} <= set(words(draw({"_old": TWENTY, 7: TWENTY})))


def test_threshold_curves_pass_through_the_counted_values():
    for line in plots.threshold_curves(TWENTY).lines:
        for place, value in line.get_xydata():
            assert value == near(getattr(counted(FAWCETT_LABELS, FAWCETT_SCORES, round(place, 9)), line.get_label()))


def test_the_areas_under_the_drawn_curves_are_auc_and_ap():
    x, y = plots.roc_curves({"a": TWENTY}).lines[0].get_data()
    assert np.trapezoid(y, x) == near(0.68)
    x, y = plots.pr_curves({"a": TWENTY}).lines[0].get_data()
    assert round(np.diff(x) @ y[1:], 4) == 0.7357
    assert (plots.pairs(TWENTY).collections[0].get_array() > 0).sum() == 68


def test_a_curve_of_many_rows_has_few_points_and_the_same_area():
    random = np.random.default_rng(0)
    actual = random.random(200_000) < 0.3
    sweep = ThresholdSweep(actual, random.normal(actual))
    x, y = plots.roc_curves({"a": sweep}).lines[0].get_data()
    assert len(x) < 700 and np.trapezoid(y, x) == pytest.approx(sweep.roc_auc, abs=1e-4)


def test_bars_intervals_and_bins_stand_at_their_values():
    assert [bar.get_width() for bar in plots.bars({"a": 0.2, "b": 0.7}, axis="x").patches] == [0.2, 0.7]
    interval = confidence_interval(SPAM, "recall")
    assert list(plots.intervals({"a": interval}, axis="x").lines[0].get_xdata()) == [interval.low, interval.high]
    bins = Calibration([1, 0, 1, 1], [0.25, 0.25, 0.75, 0.75], bins=2)
    assert plots.reliability(bins).lines[-1].get_xydata().tolist() == [[0.25, 0.5], [0.75, 1]]


def words(ax):
    return {text.get_text(): text.get_position() for text in ax.texts}


def test_a_class_matrix_has_each_count_in_its_actual_row_shaded_by_its_share_of_that_row():
    ax = plots.class_matrix(MulticlassMatrix(labels=["a", "b", "c"], counts=[[7, 2, 1], [30, 60, 10], [0, 4, 16]]))
    assert [words(ax)[count] for count in ("7", "2", "30", "10", "4")] == [
        (column + 0.5, row + 0.5) for row, column in [(0, 0), (0, 1), (1, 0), (1, 2), (2, 1)]
    ]
    assert ax.yaxis_inverted() and (ax.get_ylabel(), ax.get_xlabel()) == ("Actual", "Predicted")
    assert [name.get_text() for name in ax.get_yticklabels()] == ["a", "b", "c"]
    shades = np.asarray(ax.collections[0].get_array())[..., 3].ravel()
    assert np.corrcoef(shades, [0.7, 0.2, 0.1, 0.3, 0.6, 0.1, 0, 0.2, 0.8])[0, 1] == near(1)


@pytest.mark.parametrize(
    ("metric", "above", "below", "result"),
    [
        ("precision", ["TP 10"], ["TP 10", "FP 25"], "= 0.286"),
        ("recall", ["TP 10"], ["TP 10", "FN 15"], "= 0.400"),
        ("accuracy", ["TP 10", "TN 100"], ["TP 10", "FP 25", "FN 15", "TN 100"], "= 0.733"),
    ],
)
def test_a_fraction_has_its_cells_above_and_below_the_line_and_lights_only_those(metric, above, below, result):
    ax = plots.fraction(SPAM, metric)
    level = words(ax)[result][1]
    terms = [text for text in ax.texts if re.fullmatch(r"[TF][PN] \d+", text.get_text())]
    # The sheet is measured from its top.
    assert [text.get_text() for text in terms if text.get_position()[1] < level] == above
    assert [text.get_text() for text in terms if text.get_position()[1] > level] == below
    lit = {COLOURS[line.get_mec()].upper() for line in ax.lines if line.get_alpha() == 1}
    assert lit == {term[:2] for term in below}


def test_a_histograms_bars_count_the_values_under_them_and_its_marks_stand_at_theirs():
    ax = plots.histogram([0, 0, 0, 15.5, 30, 30], axis="x", marks={"here": 12})
    assert [(bar.get_x(), bar.get_height()) for bar in ax.patches if bar.get_height()] == [(0, 3), (15, 1), (29, 2)]
    assert list(ax.lines[0].get_xdata()) == [12, 12] and words(ax)["here"][0] == 12


def test_lines_pass_through_their_own_values_and_are_named_in_their_own_colours():
    ax = plots.lines([0, 1, 4], {"up": [1, 2, 9], "down": [8, 3, -2]}, x_label="x", y_label="y")
    drawn = {line.get_color(): line.get_xydata().tolist() for line in ax.lines}
    assert {text.get_text(): drawn[text.get_color()] for text in ax.texts} == {
        "up": [[0, 1], [1, 2], [4, 9]],
        "down": [[0, 8], [1, 3], [4, -2]],
    }
    assert ax.get_ylim()[0] <= -2 and ax.get_ylim()[1] >= 9


def test_matrices_side_by_side_each_have_their_own_dots_over_their_own_name():
    ax = plots.matrices({"left": SPAM, "right": cm(1, 2, 3, 4)})
    middle = (words(ax)["left"][0] + words(ax)["right"][0]) / 2
    found = {"left": {}, "right": {}}
    for line in ax.lines:
        side = "left" if (line.get_xdata() < middle).all() else "right"
        found[side][COLOURS[line.get_mec()]] = len(line.get_xdata())
    assert found == {"left": vars(SPAM), "right": {"tp": 1, "fp": 2, "fn": 3, "tn": 4}}
