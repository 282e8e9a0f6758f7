from dataclasses import replace

import numpy as np
import pytest

from helpers import load_dataset
from helpers.datasets import CATALOGUE


@pytest.mark.parametrize(
    ("name", "rows", "positives"),
    [("rain", 730, 294), ("spam", 4601, 1813), ("thyroid", 3163, 151), ("credit", 1000, 300)]
    + [(name, 140_021, 211) for name in ("cards_plain", "cards_weighted")]
    + [(f"reviews_{model}", 3708, 1232) for model in ("flan", "bert")]
    + [(f"probes_{model}", 40, 20) for model in ("flan", "bert")],
)
def test_each_set_has_its_sources_rows(name, rows, positives):
    data = load_dataset(name)
    assert (len(data), data.actual.sum()) == (rows, positives)
    assert (data.predicted == (data.scores >= 0.5)).all()


@pytest.mark.parametrize("name", CATALOGUE)
def test_a_split_shares_the_rows_evenly(name):
    data = load_dataset(name)
    validation, test = data.split()
    assert len(validation) + len(test) == len(data)
    assert abs(len(validation) - len(test)) <= (50 if "review" in data.columns else 3)
    assert sorted([*validation.actual, *test.actual]) == sorted(data.actual)


def test_rain_and_card_payments_are_split_by_time():
    validation, test = load_dataset("rain").split()
    assert max(validation.columns["date"]) < min(test.columns["date"])
    cards = load_dataset("cards_plain")
    validation, test = cards.split()
    assert (validation.actual.sum(), test.actual.sum()) == (119, 92)
    assert (np.concatenate([validation.columns["amount"], test.columns["amount"]]) == cards.columns["amount"]).all()


def test_a_complaint_has_most_of_twenty_votes_and_no_review_is_on_both_sides_of_the_split():
    reviews = load_dataset("reviews_flan")
    votes = reviews.columns["votes"]
    assert (reviews.actual == (votes > 10)).all() and (votes.max(), np.sum(votes == 10)) == (20, 33)
    validation, test = (set(half.columns["review"]) for half in reviews.split())
    assert len(validation) == len(test) == 150 and not validation & test


def test_the_probes_are_whole_sentences_with_eight_of_each_kind():
    columns = load_dataset("probes_bert").columns
    assert np.unique(columns["kind"], return_counts=True)[1].tolist() == [8] * 5
    assert all(sentence[0].isupper() and sentence[-1] in ".?" for sentence in columns["sentence"])


@pytest.mark.parametrize("weights", [np.ones(999), np.ones(1001), [1] * 1000, 5])
def test_a_column_that_does_not_fit_the_rows_is_refused(weights):
    with pytest.raises(ValueError, match="'weight' must be a NumPy array of 1,000 values"):
        replace(load_dataset("credit"), columns={"weight": weights})


def test_changing_loaded_data_does_not_change_the_next_load():
    load_dataset("rain").scores[:] = 0
    assert load_dataset("rain").scores.min() > 0


def test_an_unknown_name_gets_the_list():
    with pytest.raises(ValueError, match="Choose from: rain, spam"):
        load_dataset("fraud")
