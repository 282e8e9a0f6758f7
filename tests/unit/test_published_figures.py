"""The worked examples, held to values that were not taken from our own code."""

import pytest

from beyond_accuracy.lessons import NOTEBOOKS
from helpers import ThresholdSweep, load_dataset
from support import FAWCETT_LABELS, FAWCETT_SCORES, cm, read

FRAUD_MODEL, SPAM_FILTER, NO_SPAM = cm(1, 0, 29, 970), cm(10, 25, 15, 100), cm(0, 0, 25, 125)


@pytest.mark.parametrize(
    ("matrix", "figures"),
    [
        (FRAUD_MODEL, {"accuracy": 0.971, "baseline_accuracy": 0.97, "precision": 1, "recall": 0.033, "f1": 0.065}),
        (SPAM_FILTER, {"accuracy": 0.733, "precision": 0.286, "recall": 0.4, "f1": 0.333}),
        (NO_SPAM, {"accuracy": 0.833, "f1": 0}),
        (cm(30, 970, 0, 0), {"f1": 0.058}),
        (cm(28, 72, 23, 2680), {"accuracy": 0.966, "baseline_accuracy": 0.982}),
        (cm(90, 10, 0, 0), {"precision": 0.9, "false_positive_rate": 1}),
        (cm(90, 4, 5, 1), {"f1": 0.952, "mcc": 0.135}),
        (cm(1, 5, 4, 90), {"f1": 0.182, "mcc": 0.135}),
        (cm(9, 89, 1, 901), {"precision": 0.092, "recall": 0.9, "false_positive_rate": 0.09}),
        (cm(1369, 805, 532, 990), {"prevalence": 0.514, "false_positive_rate": 0.448, "precision": 0.63}),
        (cm(505, 349, 461, 1139), {"prevalence": 0.394, "false_positive_rate": 0.235, "precision": 0.591}),
    ],
)
def test_worked_matrices(matrix, figures):
    assert {name: round(getattr(matrix, name), 3) for name in figures} == figures


def test_the_fraud_models_f1_is_exactly_two_thirty_firsts():
    assert FRAUD_MODEL.f1 == 2 / 31


def test_fawcetts_twenty_cases():
    sweep = ThresholdSweep(FAWCETT_LABELS, FAWCETT_SCORES)
    assert (sweep.best("accuracy"), sweep.at(0.54).accuracy) == (0.54, 0.7)
    assert (sweep.roc_auc, round(sweep.average_precision, 4)) == (0.68, 0.7357)


def test_the_weighted_card_model_catches_most_frauds_and_loses_to_the_majority_class_baseline():
    data = load_dataset("cards_weighted")
    sweep = ThresholdSweep(data.actual, data.scores)
    assert sweep.at(0.5).recall > 0.85
    assert sweep.at(0.5).accuracy < sweep.at(0.5).baseline_accuracy
    assert round(sweep.best("f1"), 5) == 0.99999


def test_lesson_1s_twelve_days_are_the_real_ones():
    typed = {}
    cells = read(NOTEBOOKS / "01_confusion_matrix.ipynb").cells
    exec(next(cell.source for cell in cells if cell.source.startswith("actual =")), typed)
    rain = load_dataset("rain")
    days = (rain.columns["date"] >= "2014-02-01") & (rain.columns["date"] <= "2014-02-12")
    assert [day == "rain" for day in typed["actual"]] == list(rain.actual[days])
    assert [day == "rain" for day in typed["predicted"]] == list(rain.predicted[days])
