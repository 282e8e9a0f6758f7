"""What each explorer shows in Chromium, against sums done here, and every value that a lesson asks for."""

import math
import re
from collections import Counter
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import pdist
from sklearn import metrics

from beyond_accuracy.explorers.distortion_bins import distort
from explorer_support import (
    CALLS,
    LAYOUT_FAULTS,
    TAKE_ARRAYS,
    box_of,
    centre,
    dots,
    drag,
    every_call,
    example,
    example_arguments,
    lesson_call,
    meters,
    of_lesson,
    own,
    shown,
    type_in,
    words,
)
from helpers import Calibration, ThresholdSweep, explorers, load_dataset, wilson_interval
from helpers.display import number
from support import cm, counted


def proportion(top, bottom):
    return number(top / bottom) if bottom else "undefined"


def cells(matrix):
    return [f"{count:,}" for count in (matrix.tp, matrix.fn, matrix.fp, matrix.tn)]


def at(data, threshold):
    flagged = data.scores >= threshold
    return cm(*(np.sum((data.actual == a) & (flagged == f)) for a, f in [(1, 1), (0, 1), (1, 0), (0, 0)]))


def rates(m):
    return [proportion(m.fp, m.fp + m.tn), proportion(m.tp, m.tp + m.fn), proportion(m.tp, m.tp + m.fp)]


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
    return [f"{tp} .TP", f"{fn} .FN", f"{fp} .FP", f"{tn} .TN", f"= {proportion(top, bottom)}"]


def expect_paradox(_, *settings):
    tp, fp, fn, tn = thousand(*settings)
    key = [f"{tp} positive, fl", f"{fp} negative, fl", f"{fn} positive, not", f"{tn} negative, not"]
    return [*key, proportion(tp + tn, 1000), proportion(max(tp + fn, fp + tn), 1000)]


def expect_base_rate(_, *settings):
    tp, fp, fn, tn = thousand(*settings)
    key = [f"{tp} ill, fl", f"{fp} healthy, fl", f"{fn} ill, not", f"{tn} healthy, not"]
    return [*key, proportion(tp, tp + fp), proportion(tp + tn, 1000)]


def expect_f_score(_, precision, recall, beta):
    f = (1 + beta**2) * precision * recall / (beta**2 * precision + recall) if precision + recall else 0.0
    return [number(value) for value in (precision, recall, (precision + recall) / 2, f)]


def expect_threshold(datasets, choice, threshold):
    m = at(datasets[choice], threshold)
    readings = [*rates(m)[:0:-1], proportion(2 * m.tp, 2 * m.tp + m.fp + m.fn), proportion(m.tp + m.tn, m.total)]
    return [f"FN {m.fn:,}", f"TP {m.tp:,}", f"TN {m.tn:,}", f"FP {m.fp:,}", *cells(m), *readings]


def expect_curves(datasets, choice, threshold):
    matrix = at(datasets[choice], threshold)
    return rates(matrix) + cells(matrix)


def expect_groups(arguments, threshold):
    matrices = [counted(sweep.actual, sweep.scores, threshold) for sweep in arguments[0].values()]
    return [*cells(matrices[0]), *cells(matrices[1]), *np.transpose([*map(rates, matrices)]).ravel()]


def expect_costs(arguments, fn_cost, fp_cost):
    def total_cost(matrix):
        return fp_cost * matrix.fp + fn_cost * matrix.fn

    (data,) = arguments
    best = min((at(data, threshold) for threshold in [math.inf, *np.sort(data.scores)[::-1]]), key=total_cost)
    return [
        f"total cost {total_cost(best):,}",
        f"total cost {total_cost(at(data, fp_cost / (fp_cost + fn_cost))):,}",
        *cells(best),
    ]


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
        f"from {number(min(values))} to {number(max(values))}",
        f"true value: {holds}. .*: {len(defined) - holds}",
    ]


def expect_disagreement(arguments, *thresholds):
    models = list(arguments[0].values())
    actual = models[0].actual
    flags = [model.scores >= threshold for model, threshold in zip(models, thresholds, strict=True)]
    expected = [f"{np.sum(flags[0] != flags[1]):,} of {len(actual):,}"]
    for mine, theirs in (flags, flags[::-1]):
        expected += [number(mine.mean()), number(np.mean(mine == actual))]
        alone = (mine == actual) & (theirs != actual)
        expected += [f"{count:,}" for count in (alone.sum(), np.sum(alone & actual), np.sum(alone & ~actual))]
    return expected


def expect_noisy_labels(_, model, prevalence, missed, invented):
    recall, specificity = {"perfect": (1, 1), "good": (0.8, 0.95)}[model]
    tp, fp = prevalence * recall, (1 - prevalence) * (1 - specificity)
    agreed = tp * (1 - missed) + fp * invented
    flagged, labelled = tp + fp, prevalence * (1 - missed) + (1 - prevalence) * invented
    return [number(float(value)) for value in (tp / flagged, agreed / flagged, recall, agreed / labelled)]


def expect_spot_checks(arguments, plan, checked):
    (data,) = arguments
    rest = data[~data.predicted]
    ranked, near = rest.actual[np.argsort(-rest.scores)], len(rest) // 10
    first = checked if plan == "even" else min(checked * len(rest) / 2 / near, 1)
    probabilities = np.array([first, min((checked * len(rest) - first * near) / (len(rest) - near), 1)])
    found = np.random.default_rng(0).binomial([ranked[:near].sum(), ranked[near:].sum()], probabilities, (2000, 2))
    low, high = np.quantile(120 / (120 + (found / probabilities).sum(axis=1)), [0.025, 0.975]).round(3)
    nothing = np.sum(found.sum(axis=1) == 0)
    return [f"{number(low)} to {number(high)}", f"{checked * len(rest):,.0f} checks", f"{nothing:,} of", "0.569"]


def expect_overfitting(arguments, depth):
    depths, *both = arguments
    training, validation = (Decimal(f"{np.mean(scores[list(depths).index(depth)]):.3f}") for scores in both)
    gap = f"gap {training - validation}"
    return [gap, str(training), str(validation), gap]


def expect_remedies(arguments, remedy, threshold):
    y_true, scores = arguments
    expected = []
    for name, cut in [(next(iter(scores)), threshold), (remedy, 0.5)]:
        y_pred = scores[name] >= cut
        expected += [
            f"{re.escape(name)} at {cut}",
            f"precision {number(metrics.precision_score(y_true, y_pred, zero_division=np.nan))}",
            f"recall {number(metrics.recall_score(y_true, y_pred))}",
            f"average precision {number(metrics.average_precision_score(y_true, scores[name]))}",
        ]
    return expected


def expect_top_k(arguments, model, k):
    y_true, scores = arguments
    cases = pd.DataFrame({"actual": np.asarray(y_true), "score": np.asarray(scores[model])})
    shuffled = cases.iloc[np.random.default_rng(0).permutation(len(cases))]
    tp = shuffled.sort_values("score", ascending=False, kind="stable").actual.head(k).sum()
    positives = cases.actual.sum()
    return [
        f"{tp} of the top {k}",
        f"{positives:,} positives? in all",
        f"precision@{k} {proportion(tp, k)}",
        f"recall@{k} {proportion(tp, positives)}",
    ]


def choices(control, table, settings):
    """Both ends of a control, and places between."""
    stops = control.get("stops") or [*table["sets"][settings.get("dataset", 0)]["stops"][:-1], math.inf]
    return stops if len(stops) < 7 else [stops[-1], stops[-2], stops[len(stops) // 3], stops[0]]


def check_every_control(browser, name, given, named):
    explorer, expect = getattr(explorers, name)(*given, **named), globals()[f"expect_{name}"]
    controls = explorer._table["controls"]
    now = {trait: getattr(explorer, trait) for trait in controls}
    menu = next((trait for trait in controls if "values" in controls[trait]), None)
    sliders = [trait for trait in controls if trait != menu]

    def put(trait, value):
        now[trait], control = value, controls[trait]
        typed = "flag nothing" if value == math.inf else f"{100 * value:g}%" if control.get("percent") else value
        type_in(root, control["label"], typed)
        expected = r"(?<![\d.,])" + r"(?!\d).*?(?<![\d.,])".join(expect(given, *now.values())) + r"(?!\d)"
        assert re.search(expected, words(root)), (now, words(root))
        assert root.evaluate(LAYOUT_FAULTS, 12) == [], now

    with shown(browser, explorer, width=375) as root:
        for index, choice in enumerate(controls[menu]["values"] if menu else [None]):
            if index:
                root.get_by_role("combobox").select_option(index=index)
                now[menu] = choice
            for trait in sliders:
                for value in [*choices(controls[trait], explorer._table, now), now[trait]]:
                    put(trait, value)
        for end in (0, -1):
            for trait in sliders:
                put(trait, choices(controls[trait], explorer._table, now)[end])


@every_call
def test_every_control_gives_the_right_numbers_at_both_ends_and_between(browser, path, place, name):
    check_every_control(browser, name, *lesson_call(path, place))


@pytest.mark.parametrize("name", TAKE_ARRAYS)
def test_arrays_from_scikit_learn_and_pandas_give_the_right_numbers(browser, name):
    check_every_control(browser, name, example_arguments(name), {})


@pytest.mark.parametrize(
    ("name", "given"),
    [
        ("overfitting", ([2, 4, 32], [0.7004, 0.8, 1], [0.6996, 0.85, 1])),
        ("overfitting", ([1, 2], [0.1006, 0.3], [0.0004, 0])),
        ("remedies", ([1, 0, 1, 0], {"plain": np.array([0.4, 0.3, 0.2, 0.1]), "flags nothing": np.zeros(4)})),
        ("top_k", ([0, 1, 0], {"only": [-2, 40, 7]})),
    ],
    ids=["one score a depth", "low scores", "undefined precision", "three cases"],
)
def test_the_smallest_inputs_give_the_right_numbers(browser, name, given):
    check_every_control(browser, name, given, {})


@pytest.mark.parametrize(
    ("lesson", "counts"), [(0, cm(1, 0, 29, 970)), (2, cm(240, 70, 60, 630)), (8, cm(9, 89, 1, 901))]
)
def test_there_is_one_dot_a_case(browser, lesson, counts):
    with shown(browser, of_lesson(lesson), width=375) as root:
        assert {cell: len(np.unique(places, axis=0)) for cell, places in dots(root).items()} == vars(counts)


def test_the_reliability_diagram_has_each_bin_where_calibration_puts_it(browser):
    rain = load_dataset("rain")
    bins = Calibration(rain.actual, distort(rain.scores, 2, 0.5))
    with shown(browser, of_lesson(10)) as root:
        type_in(root, "Sharpness", 2)
        type_in(root, "Multiply the odds by", 0.5)
        drawn = np.array([centre(mark) for mark in root.locator(".mark").all()])
        axes = root.locator(".sheet .baseline").first.evaluate("line => line.getBoundingClientRect().toJSON()")
    assert (drawn[:, 0] - axes["left"]) / axes["width"] == pytest.approx(bins.mean_score, abs=0.01)
    assert (axes["bottom"] - drawn[:, 1]) / axes["height"] == pytest.approx(bins.observed, abs=0.01)


CROWDS = {
    "cards": lambda: load_dataset("cards_weighted"),
    "all tied": lambda: own([7.0] * 300),
    "at the ends": lambda: own([1.0, 0.0] * 200),
    "in the middle": lambda: own([0.5, 0.5, 0.51, 0.49] * 50),
    "margins": lambda: own([250.0, 3, -2, -1e6]),
}


@pytest.mark.parametrize("width", [375, 900])
@pytest.mark.parametrize("crowd", CROWDS)
def test_the_dots_on_each_side_of_the_line_are_in_the_counts_proportion_and_none_is_hidden(browser, crowd, width):
    data = CROWDS[crowd]()
    explorer = explorers.threshold(data)
    (table,) = explorer._table["sets"]
    with shown(browser, explorer, width) as root:
        room = root.locator(".sheet").bounding_box()["width"]
        for text in {*table["texts"][:: 1 + len(table["texts"]) // 12], *table["texts"][-3:], "0.5"}:
            type_in(root, "Threshold", text)
            matrix, drawn = at(data, math.inf if text == "flag nothing" else float(text)), dots(root)
            line = float(re.match(r"M(\S+)", root.locator(".upright").get_attribute("d"))[1])
            size = root.locator(".sheet .dots").evaluate_all(
                "all => Math.max(...all.map(path => 2 * path.getAttribute('d').match(/m-([\\d.]+)/)?.[1] || 0))"
            )
            for pair in [("tp", "fn"), ("fp", "tn")]:
                total = sum(getattr(matrix, cell) for cell in pair)
                for cell, side in zip(pair, (1, -1), strict=True):
                    count, places = getattr(matrix, cell), drawn.get(cell, np.empty((0, 2)))
                    assert abs(len(places) - count * min(total, 50) / total) <= 0.5
                    assert root.locator(f".speck.{cell}").count() == (count > 0 and len(places) == 0)
                    assert (side * (places[:, 0] - line) > size / 2).all()
            everyone = np.concatenate(list(drawn.values()))
            assert pdist(everyone, "chebyshev").min() > size
            assert size / 2 < everyone[:, 0].min() and everyone[:, 0].max() < room - size / 2


@pytest.mark.parametrize("kind", [np.float16, np.float32, np.float64])
def test_a_typed_threshold_flags_what_the_sweep_flags_in_the_scores_own_precision(browser, kind):
    data = own(np.array([0.7, 0.1234, 0.3, 0.30001, 0.9, 0.05], dtype=kind))
    sweep = ThresholdSweep(data.actual, data.scores)
    with shown(browser, explorers.threshold(data)) as root:
        for typed in ["0.7", "0.70000001", "0.7001", "0.1234", "0,12341", "0.300005", "-3", "1e3"]:
            type_in(root, "Threshold", typed)
            matrix = sweep.at(float(typed.replace(",", ".")))
            assert f"{matrix.tp} TP {matrix.fn} FN Actual no {matrix.fp} FP" in words(root), typed


def test_with_no_kernel_a_threshold_that_a_long_sweep_lacks_is_not_made_up(browser):
    cards = load_dataset("cards_weighted")
    explorer = explorers.threshold(cards)
    with shown(browser, explorer) as root:
        type_in(root, "Threshold", 0.7777)
        root.get_by_text("Showing 0.76. With this many cases, the counts at 0.7777 need").wait_for()
        assert "from 0.76 up" in words(root) and f"FP {at(cards, 0.76).fp:,}" in words(root)
    explorer.threshold = 0.7777
    with shown(browser, explorer) as root:
        assert "from 0.7777 up" in words(root) and f"FP {at(cards, 0.7777).fp:,}" in words(root)


def step_until(root, key, reached, name="Threshold"):
    """Press a key until the meters satisfy `reached`, and return the control's value."""
    for _ in range(120):
        if reached({label: float(text.replace("undefined", "nan")) for label, text in meters(root).items()}):
            return box_of(root, name).input_value()
        root.get_by_role("slider", name=name, exact=True).press(key)
    pytest.fail(f"{key} never got there")


@pytest.mark.parametrize(
    ("data", "key", "f1", "threshold"),
    [(0, "ArrowLeft", 0.691, "0.3591"), (3, "ArrowLeft", 0.658, "0.3804"), (4, "ArrowRight", 0.793, "0.999991847")],
)
def test_lesson_5s_best_f1_is_reached_by_keys_by_typing_and_by_dragging_on_a_phone(browser, data, key, f1, threshold):
    with shown(browser, of_lesson(5), width=375) as root:
        root.get_by_role("combobox").select_option(index=data)
        assert step_until(root, key, lambda read: read["F1"] >= f1) == threshold
        (x, y), mouse, seen = centre(root.get_by_role("slider")), root.page.mouse, set()
        type_in(root, "Threshold", 0.5)
        mouse.move(round(x) - 6, y - 60)
        mouse.down()
        for pixel in range(-5, 6):
            mouse.move(round(x) + pixel, y - 60)
            seen.add(box_of(root, "Threshold").input_value())
        mouse.up()
        assert threshold in seen
        type_in(root, "Threshold", threshold)
        assert meters(root)["F1"] == str(f1) and f"from {threshold} up" in words(root)


def test_lesson_5s_thirty_wet_days(browser):
    rain = load_dataset("rain")
    with shown(browser, explorers.threshold(rain)) as root:
        threshold = step_until(root, "ArrowLeft", lambda read: read["recall"] >= 1 - 30 / 294)
    matrix = at(rain, float(threshold))
    assert (threshold, round(matrix.flagged, -2), matrix.total) == ("0.22", 500, 730)
    assert round(matrix.recall, 1) == 0.9 and 0.5 < matrix.false_positive_rate < 0.6


@pytest.mark.parametrize(
    ("lesson", "name", "key", "reached", "value"),
    [
        (2, "Prevalence", "ArrowLeft", lambda read: read["accuracy of the model"] < read["baseline accuracy"], "11%"),
        (4, "Precision", "ArrowRight", lambda read: read["F1"] >= 0.333, "0.99"),
        (4, "Recall", "ArrowRight", lambda read: read["F1"] >= 0.45, "0.3"),
        (7, "Threshold", "ArrowRight", lambda read: read["precision"] > 0.5, "0.9926"),
        (8, "Prevalence", "ArrowRight", lambda read: read["precision"] >= 0.495, "9%"),
        (15, "Prevalence", "ArrowLeft", lambda read: read["measured recall"] <= 0.5, "5%"),
        (8, "Specificity", "ArrowRight", lambda read: read["precision"] > 0.47, "99%"),
    ],
)
def test_the_keys_reach_the_answer_that_a_lesson_gives(browser, lesson, name, key, reached, value):
    with shown(browser, of_lesson(lesson)) as root:
        assert step_until(root, key, reached, name) == value


@pytest.mark.parametrize(
    ("lesson", "typed", "expected"),
    [
        (0, {"FN": 100}, "= 0.907"),
        (1, {"TP": 25, "FN": 0, "FP": 40, "TN": 85}, "= 0.733"),
        (2, {"Prevalence": "0.120"}, "model 0.888 baseline accuracy 0.880"),
        (2, {"Prevalence": "0.110"}, "model 0.889 baseline accuracy 0.890"),
        (2, {"Prevalence": "2%"}, "model 0.898 baseline accuracy 0.980"),
        (3, {"TP": 0, "FP": 0}, "= undefined: nothing was flagged"),
        (4, {"Precision": 1}, "F1: 0.333"),
        (4, {"Recall": 0.3}, "F1: 0.450"),
        (6, {"Cost of a false negative": 10, "Cost of a false positive": 2}, "flag from 0.11446 up, total cost 472"),
        (7, {"Threshold": 0.9926}, "rate 0.0012 recall 0.820 precision 0.513"),
        (8, {"Prevalence": "9%"}, "precision 0.497"),
        (8, {"Recall": "100%"}, "precision 0.101"),
        (10, {"Sharpness": 0.8, "Multiply the odds by": 0.9}, "Brier 0.186 AUC 0.781"),
        (10, {"Multiply the odds by": 10}, "Brier 0.3"),
        (12, {"Threshold": 0.3901}, "flag from 0.3901 up"),
        (12, {"Threshold": 0.3944}, "flag from 0.3944 up"),
        (13, {"Threshold": 0.11446}, "flag from 0.11446 up"),
        (14, {"Threshold for Flan": 0.31, "Threshold for BERT": 0.9958}, "Discordant pairs: 4"),
        (15, {"Prevalence": "5%", "Positives mislabelled": "0%"}, "measured recall 0.513"),
        (15, {"Prevalence": "5%", "Negatives mislabelled": "0%"}, "measured recall 1.000"),
        (16, {"Unflagged cases checked": "15%"}, "About 20,9"),
        (18, {"Maximum depth": 4}, "training AUC 0.786 validation AUC 0.682"),
        (19, {"Plain model's threshold": 0.06}, "plain at 0.06 precision 0.559 recall 0.979"),
        (19, {"Plain model's threshold": 0.06}, "class weights at 0.5 precision 0.570 recall 0.979"),
        (21, {"k": 308}, "149 of the top 308"),
        (21, {"k": 309}, "150 of the top 309"),
    ],
)
def test_typing_reaches_the_answer_that_a_lesson_gives(browser, lesson, typed, expected):
    with shown(browser, of_lesson(lesson)) as root:
        for label, value in typed.items():
            type_in(root, label, value)
        assert expected in words(root)


def test_lesson_7s_rain_forecast_passes_four_fifths(browser):
    with shown(browser, of_lesson(7)) as root:
        root.get_by_role("combobox").select_option(label="Rain in Seattle")
        assert step_until(root, "ArrowRight", lambda read: read["precision"] > 0.8) == "0.8"


def test_lesson_9_takes_a_few_thousand_patients(browser):
    with shown(browser, of_lesson(9)) as root:
        for size, within in [("1,000", False), ("4,000", True), ("5000", True)]:
            type_in(root, "Test set size", size)
            ends = re.search(r"from (\S+) to (\S+)", words(root)).groups()
            assert all(abs(float(end) - 0.742) <= 0.1 for end in ends) == within


def test_lesson_12s_best_f1_lies_below_one_half(browser):
    explorer = of_lesson(12)
    ((_, (sweep,)),) = explorer._source
    with shown(browser, explorer) as root:
        found = step_until(root, "ArrowLeft", lambda read: read["F1"] >= round(sweep.f1.max(), 3))
    assert sweep.at(float(found)) == sweep.at(sweep.best())


def test_lesson_13s_bank_stops_four_bad_loans_in_five_by_refusing_half(browser):
    with shown(browser, of_lesson(13)) as root:
        step_until(root, "ArrowLeft", lambda _: sum(map(int, re.findall(r"[TF]P (\d+)", words(root))[:2])) > 500)
        root.get_by_role("button", name="one step up").click()
        assert (box_of(root, "Threshold").input_value(), round(float(meters(root)["recall"]), 1)) == ("0.23", 0.8)


def shows_in_order(root, texts):
    return re.search(".*".join(rf"\b{re.escape(text)}\b" for text in texts), words(root))


def test_lesson_14_takes_the_thresholds_that_it_prints_with_no_kernel(browser):
    given, _ = lesson_call(*next(call[:2] for call in CALLS if call[2] == "disagreement"))
    with shown(browser, of_lesson(14)) as root:
        for flan, bert in [(0.26, 0.99), (0.31, 0.9958)]:
            type_in(root, "Threshold for Flan", flan)
            type_in(root, "Threshold for BERT", bert)
            assert box_of(root, "Threshold for BERT").get_attribute("aria-invalid") is None
            assert shows_in_order(root, expect_disagreement(given, flan, bert)), words(root)


def test_two_models_counts_between_the_stops_come_from_python_and_are_not_made_up(browser):
    models = {"Flan": load_dataset("reviews_flan"), "BERT": load_dataset("reviews_bert")}
    explorer = explorers.disagreement(models)
    with shown(browser, explorer) as root:
        type_in(root, "Threshold for Flan", 0.2574)
        root.get_by_text("Showing 0.26. The counts at 0.2574 need a running notebook.").wait_for()
        assert shows_in_order(root, expect_disagreement([models], 0.26, 0.5))
    explorer.first, explorer.second = 0.2574, 0.95
    with shown(browser, explorer) as root:
        assert shows_in_order(root, expect_disagreement([models], 0.2574, 0.95))
        type_in(root, "Threshold for BERT", 0.99)
        assert shows_in_order(root, expect_disagreement([models], 0.2574, 0.99))


def test_lesson_14_has_a_dot_for_each_case_that_only_one_model_gets_right(browser):
    with shown(browser, of_lesson(14), width=375) as root:
        drawn = root.locator(".sheet .dots").evaluate_all("all => all.map(path => path.getAttribute('d'))")
    assert [path.count("M") for path in drawn] == [1, 511, 569, 1]


@pytest.mark.parametrize(("plan", "enough"), [(0, "15%"), (1, "7%")])
def test_lesson_16_needs_half_as_many_checks_near_the_threshold(browser, plan, enough):
    with shown(browser, of_lesson(16)) as root:
        root.get_by_role("combobox").select_option(index=plan)
        name = "Unflagged cases checked"
        found = step_until(
            root, "ArrowRight", lambda _: float(re.search(r"width of (\S+)", words(root))[1]) < 0.25, name
        )
    assert found == enough


def test_each_folds_validation_score_is_a_dot_at_its_height_on_the_axis(browser):
    _, _, folds = example_arguments("overfitting")
    with shown(browser, example("overfitting")) as root:
        type_in(root, "Maximum depth", 10)
        picture = root.locator(".sheet")
        drawn = np.array([centre(mark) for mark in picture.locator("circle").all()])
        low, high = (centre(picture.get_by_text(tick, exact=True))[1] for tick in ("0.8", "0.9"))
        assert drawn[:, 0] == pytest.approx(centre(picture.get_by_text("10", exact=True))[0], abs=1)
    assert 0.8 + 0.1 * (drawn[:, 1] - low) / (high - low) == pytest.approx(folds[9], abs=0.003)


def test_dragging_the_plain_models_point_to_a_remedys_reaches_the_nearest_threshold(browser):
    y_true, scores = example_arguments("remedies")

    def place(name, threshold):
        y_pred = scores[name] >= threshold
        return [metrics.recall_score(y_true, y_pred), metrics.precision_score(y_true, y_pred)]

    with shown(browser, example("remedies")) as root:
        point = root.get_by_role("slider", name="on its curve")
        drag(point, *np.subtract(centre(root.locator(".mark.edged")), centre(point)))
        reached = float(box_of(root, "Plain model's threshold").input_value())
    assert reached < 0.2 and place("plain", reached) == pytest.approx(place("class weights", 0.5), abs=0.05)


# The weighted model gives 54 payments a score of exactly 1. One is a negative, which the shuffle puts in the top 50.
@pytest.mark.parametrize(("model", "counts"), [("plain", [49, 82, 134, 159]), ("weighted", [49, 97, 159, 176])])
def test_the_top_of_the_card_payments_has_a_dot_for_each_with_the_top_k_first(browser, model, counts):
    cards = load_dataset(f"cards_{model}")
    with shown(browser, explorers.top_k(cards.actual, {model: cards.scores}), width=375) as root:
        for k, tp in zip([50, 100, 200, 500], counts, strict=True):
            type_in(root, "k", k)
            assert f"{tp} of the top {k} are positive. There are 211 positives in all." in words(root)
            in_order = sorted((y, x, cell) for cell, places in dots(root).items() for x, y in places)
            outcomes = [cell for *_, cell in in_order]
            assert Counter(outcomes[:k]) == Counter(tp=tp, fp=k - tp)
            assert Counter(outcomes[k:]) == Counter(fn=counts[-1] - tp, tn=500 - k - counts[-1] + tp)
