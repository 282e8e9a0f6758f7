"""What lessons 18 to 21 say, where it rests on more than the numbers that they print."""

import numpy as np
import pandas as pd
import pytest
from imblearn.under_sampling import RandomUnderSampler
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score, precision_recall_curve, precision_score, recall_score
from sklearn.model_selection import GridSearchCV
from sklearn.tree import DecisionTreeClassifier

from beyond_accuracy.lessons import NOTEBOOKS
from exercises import lesson19, lesson21
from helpers import load_dataset
from support import names_of_lesson as lesson


def test_lesson_18s_best_depth_is_4_and_its_neighbours_are_within_the_variation():
    it = lesson(18)
    means = it.validation_scores.mean(axis=1)
    assert it.depths[means.argmax()] == 4
    assert (means.max() - means[1:7]).max() < it.validation_scores[3].std() / np.sqrt(5)
    assert it.train_scores[11].mean() > 0.98 and means[11] < means.max() - 0.05


def test_lesson_18s_bad_loans_mostly_have_a_copy_in_the_training_folds():
    it = lesson(18)
    train, validation = next(it.folds.split(it.X_copies, it.y_copies))
    seen = set(map(tuple, it.X_copies.iloc[train].to_numpy()))
    bad = it.X_copies.iloc[validation][it.y_copies.iloc[validation] == 1]
    assert np.mean([tuple(row) in seen for row in bad.to_numpy()]) > 0.7


def test_lesson_18s_deep_tree_mostly_flags_good_loans_where_the_simple_one_does_not_flag():
    it = lesson(18)
    new = it.X_test[["age", "amount"]]
    deep, simple = (
        DecisionTreeClassifier(max_depth=depth, random_state=0).fit(it.two, it.y_train).predict(new) == 1
        for depth in (None, 2)
    )
    assert it.y_test[deep & ~simple].mean() < 0.5


def test_lesson_18s_best_of_many_settings_is_too_high_on_average():
    """The labels are independent of the features, so the true AUC of every setting is 0.5."""
    rng, grid = np.random.default_rng(0), {"max_depth": [2, 4, 8], "min_samples_leaf": [1, 10]}
    search = GridSearchCV(DecisionTreeClassifier(random_state=0), grid, scoring="roc_auc", cv=3)
    best = [search.fit(rng.normal(size=(150, 5)), rng.random(150) < 0.3).best_score_ for _ in range(20)]
    assert np.mean(best) - 2 * np.std(best) / np.sqrt(20) > 0.5


def test_lesson_19s_plain_model_cannot_reach_boostings_point():
    it = lesson(19)
    precisions, recalls, _ = precision_recall_curve(it.y, it.scores["plain"])
    flagged = it.scores["boosting"] >= 0.5
    assert precisions[recalls >= recall_score(it.y, flagged)].max() < precision_score(it.y, flagged) - 0.15
    assert round((it.y == 0).sum() / it.y.sum()) == 21


def test_lesson_19s_smote_lowers_boostings_f1_and_raises_its_ap_and_recalibration_takes_the_recall_back():
    it = lesson(19)
    with_smote = it.evaluate(it.prepared(it.SMOTE(random_state=0), it.boosting))
    assert with_smote["F1"] < it.table["boosting"]["F1"] and with_smote["recall"] >= it.table["boosting"]["recall"]
    assert 0 < with_smote["AP"] - it.table["boosting"]["AP"] < 0.05
    assert it.evaluate(it.CalibratedClassifierCV(it.models["SMOTE"]))["recall"] < it.table["plain"]["recall"]


def test_lesson_19s_correction_recovers_the_probabilities_of_a_true_logistic_model():
    corrected = lesson19.workbook.exercises["corrected_score"].solved["corrected_score"]
    assert corrected(3 / 4, 21) == pytest.approx(1 / 8)
    rng = np.random.default_rng(0)
    X = rng.normal(size=(100_000, 1))
    true = 1 / (1 + np.exp(3.5 - X[:, 0]))
    y = rng.random(len(X)) < true
    scores = LogisticRegression().fit(*RandomUnderSampler(random_state=0).fit_resample(X, y)).predict_proba(X)[:, 1]
    assert np.abs(corrected(scores, (~y).sum() / y.sum()) - true).mean() < 0.003


@pytest.mark.parametrize(("name", "k"), [("cards_plain", 309), ("cards_weighted", 173)])
def test_lesson_21s_team_finds_150_frauds_at_the_stated_k(name, k):
    data = load_dataset(name)
    found = np.cumsum(data.actual[np.argsort(-data.scores)])
    assert (found[k - 2], found[k - 1]) == (149, 150) and found[49] >= 49


def test_lesson_21s_table_by_hand():
    searches = [[0, 1, 1, 0, 0, 1], [1, 0, 0, 0, 1]]
    reciprocal_rank = lesson21.workbook.exercises["reciprocal_rank"].solved["reciprocal_rank"]
    aps = [average_precision_score(each, -np.arange(len(each))) for each in searches]
    assert np.round([*aps, np.mean(aps)], 2).tolist() == [0.56, 0.7, 0.63]
    assert np.mean(list(map(reciprocal_rank, searches))) == 0.75


@pytest.mark.filterwarnings("ignore")  # Recall and AP are undefined here, and say so.
def test_lesson_21_gives_a_search_that_finds_nothing_a_reciprocal_rank_of_0():
    query = pd.DataFrame({"complaint": [False, False], "votes": [0, 0], "model": [0.2, 0.1]})
    assert lesson(21).ranking_metrics(query, "model")["MRR"] == 0


@pytest.mark.parametrize(
    ("name", "label", "rows", "positives"),
    [
        ("loans", "bad", 1000, 300),
        ("vowels", "heed", 988, 90),
        ("patients", "ill", 3086, 141),
        ("bank", "subscribed", 4521, 521),
    ],
)
def test_a_table_of_features_has_its_sources_counts_and_is_in_the_notice(name, label, rows, positives):
    labels = pd.read_csv(NOTEBOOKS / "data" / f"{name}.csv")[label]
    assert (len(labels), labels.isin([1, "yes"]).sum()) == (rows, positives)
    assert f"`data/{name}.csv`" in (NOTEBOOKS.parent / "helpers" / "data" / "NOTICE.md").read_text("utf-8")
