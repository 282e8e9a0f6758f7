"""The checks of lesson 20: sound projects pass with any model, and each usual mistake is named."""

import runpy
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from imblearn.over_sampling import SMOTE, RandomOverSampler
from imblearn.pipeline import make_pipeline
from scipy.stats import binomtest
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import accuracy_score, average_precision_score, get_scorer, log_loss, make_scorer
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_predict, cross_val_score, train_test_split
from sklearn.naive_bayes import GaussianNB
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from beyond_accuracy.lessons import NOTEBOOKS

pytestmark = pytest.mark.usefixtures("beside_the_lessons")

BANK = pd.read_csv(NOTEBOOKS / "data" / "bank.csv")
Y = BANK["subscribed"] == "yes"
KNOWN = BANK.drop(columns=["subscribed", "duration"])
AP = "average_precision"


def prepared(*steps):
    encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    words = make_column_selector(dtype_exclude="number")
    return make_pipeline(make_column_transformer((encoder, words), remainder=StandardScaler()), *steps)


def simple_candidates():
    return {"dummy": DummyClassifier(), "linear": prepared(LogisticRegression()), "bayes": prepared(GaussianNB())}


def small_forest():
    return prepared(RandomForestClassifier(30, min_samples_leaf=5, random_state=0))


class Project:
    """A learner's project, with a workbook of its own."""

    def __init__(self, X=KNOWN, seed=1):
        self.steps = runpy.run_path(str(NOTEBOOKS / "exercises" / "lesson20.py"))["workbook"].exercises
        split = train_test_split(X, Y, test_size=0.25, stratify=Y, random_state=seed)
        self.X_train, self.X_test, self.y_train, self.y_test = split
        self.passes("my_split", split)
        self.passes("my_scoring", AP)

    def passes(self, name, answer):
        feedback = self.steps[name].judge(answer)
        assert feedback.kind == "right", feedback.message

    def refusal(self, name, answer):
        feedback = self.steps[name].judge(answer)
        assert feedback.kind == "wrong"
        return feedback.message

    def cross_validated(self, candidates, scoring=AP):
        return candidates, {
            name: cross_val_score(model, self.X_train, self.y_train, scoring=scoring, cv=3).mean()
            for name, model in candidates.items()
        }

    def compared(self):
        self.passes("comparison", self.cross_validated(simple_candidates()))
        return self

    def up_to_the_memo(self, model):
        self.passes("final_model", model.fit(self.X_train, self.y_train))
        method = "predict_proba" if hasattr(model, "predict_proba") else "decision_function"
        out_of_fold = cross_val_predict(model, self.X_train, self.y_train, method=method, cv=3)
        test = getattr(model, method)(self.X_test)
        if test.ndim == 2:
            out_of_fold, test = out_of_fold[:, 1], test[:, 1]
        threshold = np.quantile(out_of_fold, 0.8)
        self.passes("my_threshold", threshold)
        called = pd.Series(test >= threshold, self.y_test.index)
        low, high = binomtest(int(self.y_test[called].sum()), int(called.sum())).proportion_ci()
        result = self.y_test[called].mean(), low, high
        self.passes("test_result", np.round(result, 2))
        groups = pd.cut(BANK["age"], [0, 34, 54, 120])
        recalls = called[self.y_test].groupby(groups, observed=True).mean()
        self.passes("recall_by_age", recalls)
        return SimpleNamespace(threshold=threshold, scores=test, called=called, result=result, groups=groups)


def memo(sentence):
    return sentence + " We should try the model for a month." * 12


@pytest.mark.parametrize(
    "model",
    [
        prepared(LogisticRegression(class_weight="balanced")),
        prepared(SMOTE(random_state=0), LogisticRegression()),
        prepared(LinearSVC()),
        small_forest(),
        prepared(HistGradientBoostingClassifier(max_depth=2, max_iter=30)),
        CalibratedClassifierCV(prepared(GaussianNB()), cv=2),
        GridSearchCV(prepared(LogisticRegression()), {"logisticregression__C": [0.1, 1]}, scoring="roc_auc", cv=2),
    ],
    ids=["weights", "SMOTE", "no probabilities", "forest", "boosting", "calibrated", "grid search"],
)
def test_a_sound_project_passes_with_any_model(model):
    project = Project().compared()
    precision, low, high = project.up_to_the_memo(model).result
    project.passes("memo", memo(f"{precision:.0%} of calls succeed ({low:.1%} to {high:.1%}), against 11.5% now."))


def test_a_memo_may_write_its_proportions_in_several_ways():
    project = Project().compared()
    precision, low, high = (round(100 * each) for each in project.up_to_the_memo(prepared(LogisticRegression())).result)
    project.passes("memo", memo(f"{precision} of every 100 ({low}–{high} per cent), against 115 in 1,000."))
    project.passes("memo", memo(f"0.{precision}, between {low} and {high}%, against 11,5 %."))


def test_columns_may_be_encoded_first_and_a_leak_may_be_dropped_in_the_pipeline():
    project = Project(pd.get_dummies(BANK.drop(columns="subscribed")))
    drop = make_column_transformer(("drop", ["duration"]), remainder=StandardScaler())
    candidates = {
        "dummy": DummyClassifier(),
        "linear": make_pipeline(drop, LogisticRegression()),
        "bayes": make_pipeline(drop, GaussianNB()),
    }
    project.passes("comparison", project.cross_validated(candidates))
    project.up_to_the_memo(candidates["linear"])


def test_a_model_that_was_trained_with_another_seed_is_not_taken_for_one_that_saw_the_test_set():
    project = Project().compared()
    for seed in range(5):
        forest = prepared(RandomForestClassifier(30, min_samples_leaf=20, random_state=seed))
        forest.fit(project.X_train, project.y_train)[-1].random_state = seed + 100
        project.passes("final_model", forest)


@pytest.mark.parametrize(
    ("X", "words"),
    [
        (BANK.drop(columns="subscribed"), "leaking column: `duration`"),
        (KNOWN.assign(minutes=np.log1p(BANK["duration"] / 60)), "leaking column: `minutes`"),
        (BANK.drop(columns="duration"), "`subscribed` holds the label"),
    ],
    ids=["duration", "transformed", "the label"],
)
def test_a_leaking_column_is_named_once_a_model_uses_it(X, words):
    project = Project(X)
    assert words in project.refusal("comparison", project.cross_validated(simple_candidates()))


def test_a_leak_that_no_single_column_shows_is_found_by_its_result():
    lengths = pd.get_dummies(pd.qcut(BANK["duration"], 20, labels=False), prefix="length")
    project = Project(KNOWN.join(lengths)).compared()
    model = prepared(LogisticRegression()).fit(project.X_train, project.y_train)
    assert "too good for this data, so it has a leaking column" in project.refusal("final_model", model)


@pytest.mark.parametrize(("rows", "words"), [("test", "tuning on the test set"), ("train", "rewards overfitting")])
def test_results_from_the_test_set_or_the_training_set_are_named(rows, words):
    project, candidates = Project(), simple_candidates()
    X, y = getattr(project, f"X_{rows}"), getattr(project, f"y_{rows}")
    results = {
        name: get_scorer(AP)(model.fit(project.X_train, project.y_train), X, y) for name, model in candidates.items()
    }
    assert words in project.refusal("comparison", (candidates, results))
    rounded = {name: round(result, 2) for name, result in results.items()}
    assert "Do not round" in project.refusal("comparison", (candidates, rounded))


@pytest.mark.parametrize("folds", [None, StratifiedKFold(5, shuffle=True, random_state=0)])
def test_cross_validation_on_all_the_rows_is_named(folds):
    candidates = simple_candidates()
    results = {name: cross_val_score(each, KNOWN, Y, cv=folds, scoring=AP).mean() for name, each in candidates.items()}
    assert "tuning on the test set" in Project().refusal("comparison", (candidates, results))


@pytest.mark.parametrize(
    "model",
    [prepared(LogisticRegression()), prepared(RandomForestClassifier(30, min_samples_leaf=20, random_state=0))],
    ids=["linear", "forest"],
)
def test_a_model_or_a_search_that_saw_the_test_set_is_named(model):
    project = Project().compared()
    search = GridSearchCV(model, {"memory": [None]}, scoring=AP, cv=2).fit(project.X_test, project.y_test)
    assert "tuned on the test set" in project.refusal("final_model", search)
    assert "tuned on the test set" in project.refusal("final_model", model.fit(KNOWN, Y))


def test_the_threshold_is_tried_on_the_learners_own_trained_model():
    project = Project().compared()
    copies = RandomOverSampler(random_state=0).fit_resample(project.X_train, project.y_train)
    model = prepared(LogisticRegression()).fit(*copies)
    project.passes("final_model", model)
    out_of_fold = cross_val_predict(model, project.X_train, project.y_train, method="predict_proba")[:, 1]
    assert "inside the pipeline" in project.refusal("my_threshold", np.quantile(out_of_fold, 0.8))


def test_a_comparison_needs_a_baseline_and_two_models():
    project = Project()
    for left_out, words in [("dummy", "no baseline"), ("bayes", "at least two models")]:
        candidates = {name: model for name, model in simple_candidates().items() if name != left_out}
        assert words in project.refusal("comparison", project.cross_validated(candidates))


def test_accuracy_as_the_goal_is_named_in_the_comparison_and_in_a_search():
    project = Project()
    by_default = project.cross_validated(simple_candidates(), scoring=None)
    assert "Those results are accuracies" in project.refusal("comparison", by_default)
    search = GridSearchCV(prepared(LogisticRegression()), {"logisticregression__C": [0.1, 1]}, cv=2)
    search.fit(project.X_train, project.y_train)
    assert "makes accuracy the goal" in project.compared().refusal("final_model", search)


def top_fifth(y_true, scores):
    return np.asarray(y_true)[scores >= np.quantile(scores, 0.8)].mean()


@pytest.mark.parametrize(
    "scoring", ["roc_auc", "neg_log_loss", "neg_brier_score", make_scorer(top_fifth, response_method="predict_proba")]
)
def test_any_metric_of_the_scores_passes(scoring):
    project = Project()
    project.passes("my_scoring", scoring)
    project.passes("comparison", project.cross_validated(simple_candidates(), scoring))


@pytest.mark.parametrize(
    ("scoring", "words"),
    [
        ("accuracy", "makes accuracy the goal"),
        (make_scorer(accuracy_score), "makes accuracy the goal"),
        ("f1", "threshold of 0.5"),
        (make_scorer(average_precision_score), "response_method"),
        (make_scorer(log_loss, response_method="predict_proba"), "higher must be better"),
        (average_precision_score, "make_scorer"),
        ("average_precision_score", "get_scorer_names"),
        (None, "one scorer"),
    ],
)
def test_an_unsuitable_metric_is_named(scoring, words):
    assert words in Project().refusal("my_scoring", scoring)


def test_what_is_not_a_fitted_classifier_of_the_right_shape_is_named():
    project = Project().compared()
    X, y = project.X_train, project.y_train
    for answer, words in [
        (LogisticRegression, "Add `()`"),
        (prepared(LogisticRegression()), "has not been trained"),
        (np.zeros(len(X)), "is of type `ndarray`"),
        (prepared(LinearRegression()).fit(X, y), "gives no scores"),
        (prepared(LogisticRegression()).fit(X, X["marital"]), "have the shape (3390, 3)"),
        (GaussianNB().fit(X[["age", "balance"]].to_numpy(), y), "expects 2 columns, but `X_train` has 12"),
        (GaussianNB().fit(pd.get_dummies(X), y), "which your split does not have"),
        (prepared(DecisionTreeClassifier(max_depth=3)).fit(X, y), "no threshold calls about one in five"),
        (DummyClassifier().fit(X, y), "little better than random"),
        (prepared(DecisionTreeClassifier(random_state=0)).fit(X, y), "little better than random"),
    ]:
        assert words in project.refusal("final_model", answer)


def test_a_split_that_is_unsound_or_in_the_wrong_order_is_named():
    project = Project()
    X_train, X_test, y_train, y_test = project.X_train, project.X_test, project.y_train, project.y_test
    by_label = Y.sort_values().index
    for answer, words in [
        ((X_train, X_test), "4 things"),
        ((X_train, y_train, X_test, y_test), "must be pandas tables"),
        ((X_train, X_test, y_test, y_train), "a label for each row"),
        ((X_test, X_train, y_test, y_train), "has 75% of the customers"),
        ((X_train, X_train[:1000], y_train, y_train[:1000]), "in only one set"),
        ((X_train, X_test, ~y_train, ~y_test), "do not match"),
        (train_test_split(KNOWN, BANK["subscribed"], random_state=0), "`True` and `False`"),
        (train_test_split(KNOWN[:2000], Y[:2000], random_state=0), "only 2,000"),
        (train_test_split(*RandomOverSampler(random_state=0).fit_resample(KNOWN, Y), random_state=0), "Oversampling"),
        (train_test_split(KNOWN.loc[by_label], Y[by_label], shuffle=False), "stratify"),
    ]:
        assert words in project.refusal("my_split", answer)


def test_mistakes_in_the_last_four_steps_are_named():
    project = Project().compared()
    done = project.up_to_the_memo(prepared(LogisticRegression()))
    (precision, low, high), y, called = done.result, project.y_test, done.called
    result = f"{precision:.0%} of calls succeed."
    for name, answer, words in [
        ("memo", memo("The model's accuracy is 78%."), "accuracy as the result"),
        ("memo", memo("The model is good."), "does not give your result"),
        ("memo", memo(f"{result} It is from {low:.0%} to {high:.0%}. Wait 12 months."), "no baseline"),
        ("memo", memo(f"{result} Now 12% do."), "how sure you are"),
        ("memo", f"{result} Now 12% do. It is from {low:.0%} to {high:.0%}.", "Aim for 100"),
        ("recall_by_age", y[called].groupby(done.groups, observed=True).mean(), "precisions"),
        ("recall_by_age", called.groupby(done.groups, observed=True).mean(), "Use only the subscribers"),
        ("recall_by_age", (called == y).groupby(done.groups, observed=True).mean(), "accuracies"),
        ("recall_by_age", ("a", "b", "c"), "three numbers"),
        ("test_result", ((called == y).mean(), low, high), "That is the accuracy"),
        ("test_result", (low, precision, high), "the proportion first"),
        ("test_result", (called[y].mean(), low, high), "That is the recall"),
        ("test_result", (precision, precision - 0.026, precision + 0.026), "the interval is not"),
        ("test_result", (precision, (low, high)), "three numbers"),
        ("my_threshold", np.quantile(done.scores, 0.8), "tuning on the test set"),
        ("my_threshold", np.sort(done.scores)[-230], "tuning on the test set"),
        ("my_threshold", 0.5, "default of 0.5"),
        ("my_threshold", 0.05, "the bank can call 20%"),
    ]:
        assert words in project.refusal(name, answer)


def test_a_step_that_is_checked_again_undoes_those_that_build_on_it():
    project = Project().compared()
    done = project.up_to_the_memo(prepared(LogisticRegression()))
    project.passes("my_split", train_test_split(KNOWN, Y, stratify=Y, random_state=2))
    assert "builds on `comparison`" in project.refusal("test_result", done.result)


def test_an_error_in_a_learners_model_is_explained():
    candidates = simple_candidates() | {"raw": LogisticRegression()}
    said = Project().refusal("comparison", (candidates, dict.fromkeys(candidates, 0.3)))
    assert "one-hot encode" in said and "\n" not in said
