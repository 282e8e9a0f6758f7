"""Every control of every explorer in the lessons, moved to both ends and between."""

import ast
import math
import re
from functools import cache

import ipywidgets as widgets
import numpy as np
import pytest
from sklearn import metrics

from beyond_accuracy.lessons import NOTEBOOKS, lessons
from helpers import ThresholdSweep, explorers, load_dataset, wilson_interval
from helpers._support.formats import number
from helpers._support.predictions import Predictions
from support import cm, counted, is_exercise, read, svg, texts

CALLS = [
    (path, place, match[1])
    for path in lessons()
    for place, cell in enumerate(read(path).cells)
    if cell.cell_type == "code" and (match := re.search(r"^explorers\.(\w+)", cell.source, re.MULTILINE))
]


def share(top, bottom):
    return number(top / bottom) if bottom else "undefined"


def cells(matrix):
    return [f"{count:,}" for count in (matrix.tp, matrix.fn, matrix.fp, matrix.tn)]


def at(data, threshold):
    flagged = data.scores >= threshold
    return cm(*(np.sum((data.actual == a) & (flagged == f)) for a, f in [(1, 1), (0, 1), (1, 0), (0, 0)]))


def rates(m):
    return [share(m.fp, m.fp + m.tn), share(m.tp, m.tp + m.fn), share(m.tp, m.tp + m.fp)]


def thousand(prevalence, recall, specificity):
    positives = round(1000 * prevalence)
    tp, fp = round(positives * recall), round((1000 - positives) * (1 - specificity))
    return tp, fp, positives - tp, 1000 - positives - fp


# For each explorer: what must be on show, in order, worked out here from its arguments and its controls.


def expect_counts(arguments, tp, fn, fp, tn):
    return expect_fractions(arguments, "accuracy", tp, fn, fp, tn)


def expect_fractions(_, metric, tp, fn, fp, tn):
    top, bottom = {
        "accuracy": (tp + tn, tp + fp + fn + tn),
        "precision": (tp, tp + fp),
        "recall": (tp, tp + fn),
        "specificity": (tn, tn + fp),
        "false_positive_rate": (fp, fp + tn),
        "prevalence": (tp + fn, tp + fp + fn + tn),
    }[metric]
    return [f"{tp} true p", f"{fn} false n", f"{fp} false p", f"{tn} true n", f"= {share(top, bottom)}"]


def expect_paradox(_, *settings):
    tp, fp, fn, tn = thousand(*settings)
    key = [f"{tp} positive, fl", f"{fp} negative, fl", f"{fn} positive, not", f"{tn} negative, not"]
    return [*key, share(tp + tn, 1000), share(max(tp + fn, fp + tn), 1000)]


def expect_base_rate(_, *settings):
    tp, fp, fn, tn = thousand(*settings)
    key = [f"{tp} ill, fl", f"{fp} healthy, fl", f"{fn} ill, not", f"{tn} healthy, not"]
    return [*key, share(tp, tp + fp), share(tp + tn, 1000)]


def expect_f_score(_, precision, recall, beta):
    f = (1 + beta**2) * precision * recall / (beta**2 * precision + recall) if precision + recall else 0.0
    return [number(value) for value in (precision, recall, (precision + recall) / 2, f)]


def expect_threshold(datasets, choice, threshold):
    m = at(datasets[choice], threshold)
    meters = [*rates(m)[:0:-1], share(2 * m.tp, 2 * m.tp + m.fp + m.fn), share(m.tp + m.tn, m.total)]
    return [
        *(f"{name} {count}" for name, count in zip(["TP", "FN", "FP", "TN"], cells(m), strict=True)),
        *meters,
        *cells(m),
    ]


def expect_curves(datasets, choice, threshold):
    matrix = at(datasets[choice], threshold)
    return rates(matrix) + cells(matrix)


def expect_groups(arguments, threshold):
    matrices = [counted(sweep.actual, sweep.scores, threshold) for sweep in arguments[0].values()]
    return [text for matrix in matrices for text in cells(matrix) + rates(matrix)]


def expect_costs(arguments, miss, alarm):
    def bill(matrix):
        return alarm * matrix.fp + miss * matrix.fn

    (data,) = arguments
    best = min((at(data, threshold) for threshold in [math.inf, *np.sort(data.scores)[::-1]]), key=bill)
    return [f".*cost of {bill(best):,}$", f".*cost of {bill(at(data, alarm / (alarm + miss))):,}$", *cells(best)]


def expect_distortion(arguments, boldness, factor):
    (data,) = arguments
    odds = factor * (data.scores / (1 - data.scores)) ** boldness
    scores = odds / (1 + odds)
    values = metrics.brier_score_loss(data.actual, scores), metrics.roc_auc_score(data.actual, data.scores)
    return [number(value) for value in (*values, scores.mean(), data.actual.mean())]


def expect_sample_size(arguments, size, metric):
    (truth,) = arguments
    shares = np.array([truth.tp, truth.fp, truth.fn, truth.tn]) / truth.total
    tp, fp, fn, tn = np.random.default_rng(size).multinomial(size, shares, 40).T
    top, bottom = {"recall": (tp, tp + fn), "precision": (tp, tp + fp), "accuracy": (tp + tn, tp + fp + fn + tn)}[
        metric
    ]
    defined = [(k, n) for k, n in zip(top, bottom, strict=True) if n]
    holds = sum(low <= getattr(truth, metric) <= high for low, high in (wilson_interval(*pair) for pair in defined))
    values = [k / n for k, n in defined]
    return [
        f".*from {number(min(values))} to {number(max(values))}",
        f".*truth: {holds}. .*: {len(defined) - holds}\\.",
    ]


@cache
def lesson_call(path, place):
    """The arguments that a lesson gives its explorer, from running the cells that lead up to it."""
    *before, last = [
        cell.source for cell in read(path).cells[: place + 1] if cell.cell_type == "code" and not is_exercise(cell)
    ]
    *lines, call = ast.parse(last).body
    names = {}
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(NOTEBOOKS)
        exec("\n".join([*before, *map(ast.unparse, lines)]), names)
        call.value.func = ast.parse("lambda *given, **named: (given, named)", mode="eval").body
        return eval(ast.unparse(call), names)


def settings(control):
    if isinstance(control, widgets.IntSlider):
        return [control.max, control.max // 3, control.min]
    values = [option[1] if isinstance(option, tuple) else option for option in control.options]
    return values if len(values) < 7 else [values[-1], values[-2], values[len(values) // 3], values[0]]


def assert_shows(explorer, expected):
    shown = iter(texts(explorer))
    for pattern in expected:
        exact = re.fullmatch(r"[A-Z]* ?[\d,.]+", pattern)
        assert any(text == pattern if exact else re.match(pattern, text) for text in shown), (pattern, texts(explorer))
    assert "nan" not in svg(explorer)


def test_every_explorer_is_in_a_lesson():
    assert {name for *_, name in CALLS} == set(explorers.__all__)


@pytest.mark.parametrize(("path", "place", "name"), CALLS, ids=[f"{path.name[:2]} {name}" for path, _, name in CALLS])
def test_every_control_gives_the_right_numbers_at_both_ends_and_between(path, place, name):
    given, named = lesson_call(path, place)
    explorer, expect = getattr(explorers, name)(*given, **named), globals()[f"expect_{name}"]
    controls = explorer._controls
    menus = [control for control in controls if isinstance(control, widgets.Dropdown)]
    for choice in settings(menus[0]) if menus else [None]:
        if menus:
            menus[0].value = choice
        for control in (control for control in controls if control not in menus):
            start = control.value
            for value in [*settings(control), start]:
                control.value = value
                assert_shows(explorer, expect(given, *(control.value for control in controls)))
    for end in (0, -1):
        for control in controls:
            control.value = settings(control)[end]
        assert_shows(explorer, expect(given, *(control.value for control in controls)))


def dots_by_colour(explorer):
    """How many marks of each edge colour are in the moving layer."""
    found = re.findall(r'<marker .*?stroke: (#\w+).*?points="([^"]*)"', svg(explorer), re.DOTALL)
    return {colour: len(set(points.split())) for colour, points in found}


def test_there_is_one_dot_a_case_in_its_outcomes_colour():
    assert dots_by_colour(explorers.counts(cm(10, 25, 15, 100))) == {
        "#0072b2": 10,
        "#e69f00": 25,
        "#d55e00": 15,
        "#77828c": 100,
    }


def own(scores, name="mine", classes=("yes", "no")):
    return Predictions(name=name, classes=classes, actual=np.array([1, 0, 1, 0]) == 1, scores=np.array(scores))


@pytest.mark.parametrize("scores", [[0.9, 0.6, 0.4, 0.1], [250.0, 3, -2, -1e6], [1.0, 1, 0, 0], [7.0] * 4])
def test_dots_change_sides_with_the_threshold_on_any_scale(scores):
    explorer = explorers.threshold(own(scores))
    slider = explorer._controls[1]
    seen = set()
    for _, threshold in slider.options:
        slider.value = threshold
        matrix, dots = counted([1, 0, 1, 0], scores, slider.value), dots_by_colour(explorer)
        assert [dots.get("#0072b2", 0), dots.get("#e69f00", 0)] == [matrix.tp, matrix.fp]
        seen.add(matrix)
    assert len(seen) == len(set(scores)) + 1


def test_the_slider_reaches_the_weighted_card_models_best_f1():
    data = load_dataset("cards_weighted")
    sweep, options = ThresholdSweep(data.actual, data.scores), explorers.threshold(data)._controls[1].options
    assert max(sweep.at(value).f1 for _, value in options) > sweep.at(sweep.best()).f1 - 0.005
    assert all(float(text) == value for text, value in options[:-1])


def test_a_move_leaves_the_backdrop_alone_and_new_data_redraws_it():
    explorer = explorers.threshold(load_dataset("rain"), load_dataset("credit"))
    (menu, slider), backdrop = explorer._controls, explorer._backdrop.value
    slider.value = 0.7
    assert explorer._backdrop.value is backdrop
    menu.value = 1
    assert explorer._backdrop.value != backdrop


def test_two_explorers_share_no_ids_and_leak_no_styles_or_markup():
    pages = [svg(explorers.threshold(own([0.9, 0.6, 0.4, 0.1], '"><b>x</b>', ("<i>", "$5 & $6")))) for _ in range(2)]
    ids = re.findall(r' id="([^"]+)"', "".join(pages))
    assert len(ids) == len(set(ids)) > 0
    assert not re.search("<style|<b>|<i>", pages[0])


def test_the_answers_that_lessons_give_to_explorer_tasks_hold():
    thyroid = load_dataset("thyroid")
    truth = counted(thyroid.actual, thyroid.scores, 0.5)
    explorer = explorers.sample_size(truth)
    for size, within in [(1000, False), (4000, True), (5000, True)]:
        explorer._controls[0].value = size
        ends = map(float, re.search(r"from (\S+) to (\S+)", texts(explorer)[0]).groups())
        assert all(abs(end - truth.recall) <= 0.1 for end in ends) == within

    explorer = explorers.distortion(load_dataset("rain"))
    briers = []
    for explorer._controls[0].value, explorer._controls[1].value in [(1, 1), (0.8, 0.9), (1, 10)]:
        briers.append(float(texts(explorer)[0]))
    assert briers[1] < briers[0] < 0.241 < briers[2]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: explorers.threshold(), "needs predictions with scores"),
        (lambda: explorers.curves(load_dataset("sentiment")), "needs predictions with scores"),
        (lambda: explorers.counts(cm(1, 2, 3, 5000)), "at most 1,000"),
        (lambda: explorers.paradox(prevalence=30), "cannot start at 30"),
        (lambda: explorers.distortion(own([250.0, 3, -2, -1])), "between 0 and 1"),
        (lambda: explorers.groups({}), "two named sweeps"),
    ],
)
def test_bad_arguments_are_refused_with_the_mend(call, message):
    with pytest.raises(ValueError, match=message):
        call()
