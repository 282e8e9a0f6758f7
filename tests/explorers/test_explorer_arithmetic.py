"""The few formulas that run in the browser, against their twins in Python."""

import json
from itertools import product

import numpy as np
import pytest

from beyond_accuracy.explorers.bundle import BROWSER, script
from beyond_accuracy.explorers.f_score import arithmetic_mean, f_beta
from beyond_accuracy.explorers.noisy_labels import relabelled
from beyond_accuracy.explorers.prevalence import population, thousand_cases
from beyond_accuracy.explorers.widget import proportions
from beyond_accuracy.proportions import SHARES
from helpers.display import number
from support import cm

HUNDREDTHS = [step / 100 for step in range(101)]


@pytest.fixture(scope="module")
def run(browser):
    """Apply a function, written in JavaScript, to each of many lists of arguments."""
    page = browser.new_page()
    page.add_script_tag(content=script(BROWSER / "parts" / "arithmetic.js"))
    yield lambda function, states: json.loads(
        page.evaluate(f"all => JSON.stringify(JSON.parse(all).map(each => ({function})(...each)))", json.dumps(states))
    )
    page.close()


def test_a_share_is_written_alike_with_exact_halves_and_near_either_end(run):
    pairs = [(top, bottom) for bottom in [*range(1, 330), 1000, 1600, 2048, 3200, 4000] for top in range(bottom + 1)]
    written = run("(top, bottom) => reading(top / bottom)", pairs)
    assert written == [number(top / bottom) for top, bottom in pairs]
    assert written[pairs.index((1, 16))] == "0.062"


@pytest.mark.parametrize("metric", SHARES)
def test_each_metric_of_a_matrix_agrees_and_is_undefined_for_the_same_reason(run, metric):
    matrices = [cm(*counts) for counts in product([0, 1, 3, 15, 150, 1000], repeat=4)]
    states = [(vars(matrix), proportions(metric)[metric]) for matrix in matrices]
    written = run("(counts, metric) => reading(proportion(counts, metric), metric.reason)", states)
    assert written == [number(getattr(matrix, metric), metric) for matrix in matrices]
    assert written[0].startswith("undefined: ")


def test_the_baseline_the_cost_and_the_counts_are_written_alike(run):
    matrices = [cm(*counts) for counts in product([0, 1, 15, 1000, 1_234_567], repeat=4)]
    found = run(
        "counts => [reading(baselineAccuracy(counts)), grouped(cost(counts, {fp: 3, fn: 20}))]",
        [[vars(matrix)] for matrix in matrices],
    )
    assert found == [[number(each.baseline_accuracy), f"{each.cost(fp=3, fn=20):,.0f}"] for each in matrices]


def test_a_population_and_its_thousand_whole_cases_agree(run):
    prevalences = [0.001, 0.002, 0.005, 0.0125, 0.1235, *HUNDREDTHS[1:-1]]
    states = list(product(prevalences, HUNDREDTHS[::5], [*HUNDREDTHS[::5], 0.91, 0.995, 0.998, 0.999]))
    assert run("thousandCases", states) == [vars(thousand_cases(*state)) for state in states]
    found, expected = run("population", states), population(*np.transpose(states))
    assert all([each[cell] for each in found] == values.tolist() for cell, values in vars(expected).items())


def test_relabelled_counts_agree(run):
    states = list(product([0.01, 0.3, 0.99], [1, 0.8], [1, 0.95], HUNDREDTHS[:51:10], [0, 0.001, 0.05, 0.5]))
    found = run("(p, r, s, missed, invented) => relabelled(population(p, r, s), missed, invented)", states)
    assert found == [vars(relabelled(population(*state[:3]), *state[3:])) for state in states]


@pytest.mark.parametrize("beta", [0.25, 0.5, 1, 2, 4])
def test_both_means_agree_at_every_point_of_the_map(run, beta):
    pairs = list(product(HUNDREDTHS, repeat=2))
    found = run(f"(p, r) => [reading(arithmeticMean(p, r)), reading(fBeta(p, r, {beta}))]", pairs)
    means = zip(arithmetic_mean(*np.transpose(pairs)), f_beta(*np.transpose(pairs), beta), strict=True)
    assert found == [[number(mean), number(f)] for mean, f in means]
