"""Checks, hints and solutions for the project of lesson 20.

The first half reviews a learner's work, and the second has the steps with their worked solutions. No review compares a
model with a stored result. Each tries the learner's own model, so any sound one passes, on any version of scikit-learn.
"""

import math
import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import binomtest
from sklearn.base import clone, is_regressor
from sklearn.dummy import DummyClassifier
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import get_scorer, get_scorer_names, roc_auc_score
from sklearn.model_selection import (
    StratifiedKFold,
    cross_val_predict,
    cross_val_score,
    cross_validate,
)
from sklearn.utils.validation import check_is_fitted

from helpers.practice import NotYet, Number, Step, Workbook

# The proportion of customers that the bank can call, and how far from it a test set may be.
BUDGET, BUDGET_TOLERANCE = 0.2, 0.06
# Sound models have a cross-validated AUC of about 0.65 to 0.73. With `duration` they have about 0.87.
LOWEST_AUC, HIGHEST_AUC = 0.6, 0.8
FOLDS = StratifiedKFold(3, shuffle=True, random_state=0)
USUAL_FOLDS = [
    5,
    *(StratifiedKFold(5, shuffle=True, random_state=seed) for seed in (0, 42)),
]
SPLIT_AGAIN = "Leave it out of `X` in step 3, and run that cell again."
ACCURACY = "Calling nobody has an accuracy of 88%, and sells nothing."


@dataclass
class Split:
    """The learner's own columns and rows. `bank` is the whole file."""

    X_train: pd.DataFrame
    X_test: pd.DataFrame
    y_train: pd.Series
    y_test: pd.Series
    bank: pd.DataFrame

    @property
    def X(self) -> pd.DataFrame:
        return pd.concat([self.X_train, self.X_test])

    @property
    def y(self) -> pd.Series:
        return pd.concat([self.y_train, self.y_test])


@dataclass
class Scores:
    """What the final model gives."""

    training: np.ndarray
    test: np.ndarray


def parts_of(answer: Any, count: int, needed: str) -> list[Any]:
    if not isinstance(answer, tuple | list) or len(answer) != count:
        raise NotYet(f"This needs {count} things, separated by commas: {needed}.")
    return list(answer)


def numbers_of(answer: Any, count: int, needed: str) -> np.ndarray:
    try:
        numbers = np.asarray(
            list(answer.values()) if isinstance(answer, dict) else answer
        )
    except ValueError:  # Its parts have different shapes.
        numbers = np.empty(0)
    if (
        numbers.dtype.kind not in "fiu"
        or numbers.size != count
        or not np.isfinite(numbers).all()
    ):
        raise NotYet(f"This needs {needed}.")
    return numbers.astype(float).ravel()


def near(given: Any, wanted: Any, tolerance: float = 0.006) -> bool:
    """By default, a proportion may be rounded to two decimals."""
    return bool(np.allclose(given, wanted, rtol=0, atol=tolerance))


def review_split(answer: Any) -> Split:
    X_train, X_test, y_train, y_test = parts_of(
        answer, 4, "`X_train, X_test, y_train, y_test`"
    )
    if not (isinstance(X_train, pd.DataFrame) and isinstance(X_test, pd.DataFrame)):
        raise NotYet(
            "The first two must be pandas tables, so check the order: `X_train, X_test, y_train, y_test`. If they are NumPy arrays, split the table itself, and scale it later in a pipeline."
        )
    if np.shape(y_train) != (len(X_train),) or np.shape(y_test) != (len(X_test),):
        raise NotYet(
            "`y_train` and `y_test` must each be one column, with a label for each row of their `X`."
        )
    bank, X = pd.read_csv("data/bank.csv"), pd.concat([X_train, X_test])
    if list(X_train.columns) != list(X_test.columns):
        raise NotYet(
            "`X_train` and `X_test` must have the same columns, in the same order."
        )
    if len(X) > len(bank):
        raise NotYet(
            "There are more rows than customers, so some are copies. Oversampling before the split is a leak. Do it in a pipeline."
        )
    if not X.index.is_unique or not X.index.isin(bank.index).all():
        raise NotYet(
            "Each customer must be in only one set, and keep the row number that `read_csv` gave them. Use `train_test_split`, and do not reset the index."
        )
    y = pd.Series([*y_train, *y_test], X.index)
    if not y.isin([0, 1]).all():
        raise NotYet(
            'The labels must be `True` and `False`, so make them with `bank["subscribed"] == "yes"`.'
        )
    if not ((y == 1) == (bank.loc[X.index, "subscribed"] == "yes")).all():
        raise NotYet(
            "The labels do not match their rows. Make `y` true for a subscriber, and split `X` and `y` in one call."
        )
    # Some rows may have been kept as a validation set.
    if len(X) < 0.7 * len(bank):
        raise NotYet(
            f"That is only {len(X):,} of the {len(bank):,} customers. Keep them all, so that the test set is like the real customers."
        )
    if not 0.15 <= round(len(X_test) / len(bank), 2) <= 0.5:
        raise NotYet(
            f"The test set has {len(X_test) / len(bank):.0%} of the customers. Give it 15% to 50%, so that both sets have enough subscribers."
        )
    y = y == 1
    split = Split(
        X_train.copy(), X_test.copy(), y[X_train.index], y[X_test.index], bank
    )
    if not near(split.y_train.mean(), split.y_test.mean(), 0.04):
        raise NotYet(
            "The two sets have very different proportions of subscribers. Pass `stratify=y`."
        )
    return split


def fault_of(scorer: Any) -> str:
    """Try a scorer on a useful ranking and on a useless one. Both are simulated, with every score below 0.5."""
    rng = np.random.default_rng(0)
    X = pd.DataFrame({"feature": rng.random(2000)})
    y = pd.Series(rng.random(2000) < X["feature"] / 4)
    model = LogisticRegression().fit(X, y)
    useful, useless = (
        scorer(model, X, y),
        scorer(model, pd.DataFrame({"feature": rng.random(2000)}), y),
    )
    if useful > useless:
        return ""
    if useful < useless:
        return "prefers a useless ranking to a useful one. For a scorer, higher must be better."
    if math.isclose(useful, 1 - y.mean()):
        return f"makes accuracy the goal. {ACCURACY} Choose a metric that judges the scores, as in lesson 7."
    return 'judges the predictions at a threshold of 0.5, which the bank will not use. Choose a metric that judges the scores, as in lesson 7. (`make_scorer` passes on scores only with `response_method="predict_proba"`.)'


def review_scoring(answer: Any) -> Any:
    if not callable(answer) and not (
        isinstance(answer, str) and answer in get_scorer_names()
    ):
        raise NotYet(
            "This needs one scorer, or its name in quotes. `sklearn.metrics.get_scorer_names()` lists the names."
        )
    scorer = get_scorer(answer)
    try:
        fault = fault_of(scorer)
    except TypeError as error:
        raise NotYet(
            'A scorer takes a model, `X` and `y`. Give its name in quotes, or turn a metric into one with `make_scorer(metric, response_method="predict_proba")`.'
        ) from error
    if fault:
        raise NotYet(f"That {fault}")
    return scorer


def require_classifier(model: Any, name: str) -> None:
    if isinstance(model, type):
        raise NotYet(f"{name} is a kind of model. Add `()` after its name to make one.")
    if not hasattr(model, "fit") or not hasattr(model, "get_params"):
        raise NotYet(
            f"{name} must be a scikit-learn model or pipeline, but is of type `{type(model).__name__}`."
        )
    if is_regressor(model) or not hasattr(model, score_method(model)):
        raise NotYet(
            f"{name} gives no scores. It must be a classifier, or a pipeline that ends with one."
        )


def is_fitted(model: Any) -> bool:
    try:
        check_is_fitted(model)
    except NotFittedError:
        return False
    return True


def inputs_of(model: Any, X: pd.DataFrame) -> pd.DataFrame:
    """The columns on which the model was trained, which may be fewer than the split has."""
    names = list(getattr(model, "feature_names_in_", X.columns))
    if missing := [name for name in names if name not in X]:
        raise NotYet(
            f"A model was trained with the column `{missing[0]}`, which your split does not have. Train it again on `X_train`, and do any encoding in its pipeline."
        )
    if getattr(model, "n_features_in_", len(names)) != len(names):
        raise NotYet(
            f"A model expects {model.n_features_in_} columns, but `X_train` has {len(names)}. Train it on `X_train` itself, and do any encoding in its pipeline."
        )
    return X[names]


def score_method(model: Any) -> str:
    return "predict_proba" if hasattr(model, "predict_proba") else "decision_function"


def scores_of(model: Any, X: pd.DataFrame) -> np.ndarray:
    X = inputs_of(model, X)
    scores = getattr(model, score_method(model))(X)
    if np.shape(scores) not in [(len(X),), (len(X), 2)]:
        raise NotYet(
            f"A model's scores have the shape {np.shape(scores)}. It must choose between two classes, so train it with `y_train` as the labels."
        )
    return scores if scores.ndim == 1 else scores[:, 1]


def chosen_by_search(model: Any) -> Any:
    """The model that a grid search chose, once its metric has been reviewed. Any other model is returned as it is."""
    for part in [model, *model.get_params().values()]:
        if hasattr(part, "best_params_"):
            scorer = (
                part.scorer_[part.refit]
                if isinstance(part.scorer_, dict)
                else part.scorer_
            )
            if fault := fault_of(scorer):
                raise NotYet(f"Your search {fault} Pass it `scoring=my_scoring`.")
    return getattr(model, "best_estimator_", model)


def refuse_leaking_columns(model: Any, split: Split) -> None:
    """A column is known by its values, so one that was renamed or transformed is found too."""
    X, bank = inputs_of(model, split.X_train), split.bank.loc[split.X_train.index]
    scores = scores_of(model, X)
    for name in X.columns:
        values = (
            X[name]
            if pd.api.types.is_numeric_dtype(X[name])
            else X[name].astype("category").cat.codes
        )
        is_label = abs(values.astype(float).corr(split.y_train)) > 0.9
        is_duration = (
            abs(values.astype(float).corr(bank["duration"], method="spearman")) > 0.5
        )
        if not (is_label or is_duration):
            continue
        shuffled = X.copy()
        shuffled[name] = X[name].sample(frac=1, random_state=0).set_axis(X.index)
        if np.allclose(scores, scores_of(model, shuffled)):
            continue
        if is_label:
            raise NotYet(
                f"Your model has a leaking column: `{name}` holds the label itself. {SPLIT_AGAIN}"
            )
        raise NotYet(
            f"Your model has a leaking column: `{name}`. Long calls often end in a sale, but the length of a call is known only afterwards, and the bank must choose before it calls. {SPLIT_AGAIN}"
        )


def refuse_training_on_the_test_set(model: Any, split: Split) -> None:
    """Train copies with and without the test set, and see which the model is like."""
    X, y = inputs_of(model, split.X), split.y
    scores = scores_of(model, split.X_test)

    def trained_on(rows: pd.Index) -> np.ndarray:
        return scores_of(clone(model).fit(X.loc[rows], y.loc[rows]), split.X_test)

    leaky = [trained_on(X.index), trained_on(split.X_test.index)]

    def is_unlike(honest: np.ndarray) -> bool:
        if (
            min(np.abs(copy - scores).mean() for copy in leaky)
            < np.abs(honest - scores).mean() / 2
        ):
            return True
        # A random model, such as a forest, differs from every copy. But it does too well on rows that it has seen.
        auc, honest_auc, leaky_auc = (
            roc_auc_score(split.y_test, each) for each in (scores, honest, leaky[0])
        )
        return auc - honest_auc > max(0.03, (leaky_auc - honest_auc) / 2)

    # With no seed, one honest copy can be unlike the model by chance.
    if all(is_unlike(trained_on(split.X_train.index)) for _ in range(5)):
        raise NotYet(
            "Your model was trained or tuned on the test set, so its test result would be too good. Call `fit` with `X_train` and `y_train` only. If you have changed the split, train the model again."
        )


def refuse_result_from_the_wrong_rows(
    model: Any, result: float, split: Split, scorer: Any
) -> None:
    """Measure the model in each usual wrong way, and see whether that gives exactly the learner's result."""
    X, y = inputs_of(model, split.X), split.y
    train, test, every = split.X_train.index, split.X_test.index, X.index.sort_values()
    if near(result, scorer(model, X.loc[train], y.loc[train]), 1e-9):
        raise NotYet(
            "You measured these on the rows that trained the models, which rewards overfitting. Use `cross_val_score`."
        )
    wrong = [
        scorer(model, X.loc[test], y.loc[test]),
        cross_val_score(model, X.loc[test], y.loc[test], scoring=scorer).mean(),
    ]
    wrong += [
        cross_val_score(model, X.loc[every], y.loc[every], cv=cv, scoring=scorer).mean()
        for cv in USUAL_FOLDS
    ]
    if any(near(result, each, 1e-9) for each in wrong):
        raise NotYet(
            "These results use the test set. Choosing a model by them is tuning on the test set, which makes its final result too good. Give `cross_val_score` only `X_train` and `y_train`."
        )


def review_comparison(answer: Any, split: Split, scorer: Any) -> None:
    candidates, results = parts_of(answer, 2, "`candidates, results`")
    results = results.to_dict() if isinstance(results, pd.Series) else results
    if (
        not (isinstance(candidates, dict) and isinstance(results, dict))
        or candidates.keys() != results.keys()
    ):
        raise NotYet(
            "`candidates` and `results` must be two dictionaries with the same keys."
        )
    trained, reported = {}, {}
    for name, model in candidates.items():
        require_classifier(model, f"`candidates[{name!r}]`")
        (reported[name],) = numbers_of(
            results[name],
            1,
            f"one number as `results[{name!r}]`, such as the folds' mean",
        )
        fitted = (
            model
            if is_fitted(model)
            else clone(model).fit(split.X_train, split.y_train)
        )
        trained[name] = chosen_by_search(fitted)
        refuse_leaking_columns(trained[name], split)
    last_steps = {
        name: model[-1] if hasattr(model, "steps") else model
        for name, model in trained.items()
    }
    real = [
        name
        for name, step in last_steps.items()
        if not isinstance(step, DummyClassifier)
    ]
    if len(real) == len(trained):
        raise NotYet(
            "There is no baseline, so you cannot tell whether any result is good. Add a `DummyClassifier()`."
        )
    if len(real) < 2:
        raise NotYet("Compare at least two models besides the baseline.")
    review_results(reported, trained, real, split, scorer)


def review_results(
    reported: dict[str, float],
    trained: dict[str, Any],
    real: list[str],
    split: Split,
    scorer: Any,
) -> None:
    """`real` names the models that are not baselines."""
    if all(round(reported[name], 6) == reported[name] for name in real):
        raise NotYet(
            "Do not round the results, since the check uses every digit to tell how they were measured."
        )
    metrics = {"goal": scorer, "accuracy": "accuracy"}
    again = {}
    for name, model in trained.items():
        X = inputs_of(model, split.X_train)
        again[name] = cross_validate(
            model, X, split.y_train, cv=FOLDS, scoring=metrics, error_score="raise"
        )
    # They were all measured in one way, so it is enough to try the quickest to train.
    quickest = min(real, key=lambda name: again[name]["fit_time"].sum())
    refuse_result_from_the_wrong_rows(
        trained[quickest], reported[quickest], split, scorer
    )
    for name, folds in again.items():
        goal = folds["test_goal"]
        # Other folds, or one validation set, give a somewhat different result.
        if near(reported[name], goal.mean(), max(0.1, 3 * goal.std())):
            continue
        if near(reported[name], folds["test_accuracy"].mean(), 0.03):
            raise NotYet(
                f"Those results are accuracies, the default. {ACCURACY} Pass `scoring=my_scoring`."
            )
        raise NotYet(
            f"`results[{name!r}]` is {reported[name]:.2f}, but cross-validating that model on your training set gives about {goal.mean():.2f}. Pass `scoring=my_scoring`, and keep any resampling inside the pipeline."
        )


def review_model(answer: Any, split: Split, comparison: None) -> Scores:
    require_classifier(answer, "`final_model`")
    if not is_fitted(answer):
        raise NotYet(
            "That model has not been trained. Call its `fit`, which `cross_val_score` does only on copies."
        )
    model = chosen_by_search(answer)
    refuse_leaking_columns(model, split)
    refuse_training_on_the_test_set(model, split)
    X = inputs_of(model, split.X_train)
    method = score_method(model)
    out_of_fold = cross_val_predict(model, X, split.y_train, cv=FOLDS, method=method)
    out_of_fold = out_of_fold if out_of_fold.ndim == 1 else out_of_fold[:, 1]
    auc = roc_auc_score(split.y_train, out_of_fold)
    if auc > HIGHEST_AUC:
        raise NotYet(
            f"Its cross-validated AUC is {auc:.2f}, which is too good for this data, so it has a leaking column. Which of your columns is known only after the call? {SPLIT_AGAIN}"
        )
    if auc < LOWEST_AUC:
        raise NotYet(
            f"Its cross-validated AUC is only {auc:.2f}, which is little better than random calls. It may overfit or underfit, or need more of the columns."
        )
    test = scores_of(model, split.X_test)
    if not any(
        near(np.mean(test >= threshold), BUDGET, BUDGET_TOLERANCE)
        for threshold in np.unique(test)
    ):
        raise NotYet(
            "That model gives the same score to so many customers that no threshold calls about one in five. Choose one with more different scores, such as a forest instead of one tree."
        )
    return Scores(scores_of(model, split.X_train), test)


def review_threshold(answer: Any, scores: Scores) -> float:
    (threshold,) = numbers_of(answer, 1, "one number, the threshold")
    in_test = np.append(scores.test, np.quantile(scores.test, 1 - BUDGET))
    # A short decimal, such as 0.15, could be a test score by chance.
    if (
        threshold in in_test
        and threshold not in scores.training
        and round(threshold, 4) != threshold
    ):
        raise NotYet(
            "That threshold comes from the test set's scores, so you are tuning on the test set. It must stand for the new customers, whose scores you do not have yet. Use `cross_val_predict` on the training set."
        )
    flagged = np.mean(scores.test >= threshold)
    if near(flagged, BUDGET, BUDGET_TOLERANCE):
        return float(threshold)
    advice = "One fifth of the out-of-fold scores must be above it. If you resample, do that inside the pipeline."
    if threshold == 0.5:
        advice = "The default of 0.5 has nothing to do with the bank's limit. Take it from out-of-fold scores."
    elif len(np.unique(scores.test)) < 100:
        advice = "Your model gives many customers the same score, so try a slightly different threshold, or another model."
    raise NotYet(
        f"That would call about {flagged:.0%} of new customers, and the bank can call 20%. {advice}"
    )


def interval_of(successes: int, count: int) -> list[float]:
    return list(binomtest(int(successes), int(count)).proportion_ci(method="wilson"))


def calls_at(scores: np.ndarray, threshold: float) -> list[np.ndarray]:
    """With `>=` and with `>`. They differ if the model gives tied scores, and both are sound."""
    return [scores >= threshold, scores > threshold]


def review_result(
    answer: Any, split: Split, scores: Scores, threshold: float
) -> np.ndarray:
    given = numbers_of(
        answer,
        3,
        "three numbers: the proportion, the interval's low end, and its high end",
    )
    if given.min() > 1:  # They are percentages.
        given = given / 100
    if given[0] < given[1] < given[2] and given[1] - given[0] < 0.1:
        raise NotYet(
            "Give the proportion first, then the low end, and then the high end."
        )
    y = split.y_test.to_numpy()
    for called in calls_at(scores.test, threshold):
        if near(given[0], y[called].mean()):
            # Wide enough for the exact interval and for the bootstrap.
            if not near(given[1:], interval_of(y[called].sum(), called.sum()), 0.018):
                raise NotYet(
                    f"The precision is right, but the interval is not. It is for the {y[called].sum()} successes in {called.sum()} calls, with the low end first."
                )
            return given
    called = scores.test >= threshold
    if near(given[0], np.mean(called == y)) or near(given[0], 1 - y.mean(), 0.02):
        raise NotYet(
            f"That is the accuracy. {ACCURACY} The proportion of calls that succeed is the precision."
        )
    if near(given[0], called[y].mean()):
        raise NotYet(
            "That is the recall. The proportion of calls that succeed is the precision."
        )
    raise NotYet(
        "That is not the precision of `final_model` at `my_threshold` on the test set. Compare its scores with the threshold, since `predict` does not use yours."
    )


def review_groups(answer: Any, split: Split, scores: Scores, threshold: float) -> None:
    # Sorted, since `groupby` may give the groups in the order of the alphabet.
    given = np.sort(numbers_of(answer, 3, "three numbers, one for each age group"))
    y, groups = (
        split.y_test.to_numpy(),
        np.digitize(split.bank.loc[split.X_test.index, "age"], [35, 55]),
    )

    def matches(values: np.ndarray, rows: np.ndarray) -> bool:
        return near(
            given,
            np.sort([values[rows & (groups == group)].mean() for group in range(3)]),
        )

    if any(matches(called, y) for called in calls_at(scores.test, threshold)):
        return
    called = scores.test >= threshold
    if matches(y, called):
        raise NotYet(
            "Those are the precisions. Recall is the proportion of a group's subscribers who are called."
        )
    if matches(called == y, np.full(len(y), True)):
        raise NotYet(
            "Those are accuracies. Recall is the proportion of a group's subscribers who are called."
        )
    if matches(called, np.full(len(y), True)):
        raise NotYet(
            "Those are the proportions of all the customers who are called. Use only the subscribers."
        )
    raise NotYet(
        "Those are not the three recalls at `my_threshold`, as fractions of 1. Check the edges: age 35 is in the second group, and age 55 in the third."
    )


def proportions_in(text: str) -> list[float]:
    """Those written as 27%, 22 to 32%, 0.27 or 27 out of 100. A bare number, as in "12 months", is not one."""
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
    text = re.sub(r"(?<=\d),(?=\d)", ".", text)
    number = r"\d+(?:\.\d+)?"
    percentages = re.findall(
        rf"({number})(?=(?:\s*(?:to|and|-|–)\s*{number})?\s*(?:%|per ?cent))", text
    )
    fractions = re.findall(
        rf"({number})\s+(?:out of|of|in|per)\s+(?:every\s+)?([1-9]\d*)", text
    )
    decimals = re.findall(r"\b0\.\d+", text)
    return (
        [float(each) / 100 for each in percentages]
        + [float(k) / int(n) for k, n in fractions]
        + list(map(float, decimals))
    )


def review_memo(answer: Any, split: Split, result: np.ndarray, groups: None) -> None:
    if not isinstance(answer, str):
        raise NotYet("The memo must be text, between triple quotes.")
    written = proportions_in(answer)

    def states(value: float, tolerance: float = 0.006) -> bool:
        return any(near(each, value, tolerance) for each in written)

    precision, low, high = result
    if not states(precision):
        if "accura" in answer.lower():
            raise NotYet(
                f"The memo gives accuracy as the result. {ACCURACY} Say what percentage of the calls succeed."
            )
        raise NotYet(
            f"The memo does not give your result: {precision:.0%} of the calls succeed."
        )
    if not states(split.y_test.mean(), 0.01) and not states(
        (split.bank["subscribed"] == "yes").mean()
    ):
        raise NotYet(
            "The memo has no baseline. Say what percentage of random calls succeed, so that she can compare."
        )
    if not (states(low) and states(high)):
        raise NotYet(
            f"To say how sure you are, give both ends of the interval: {low:.0%} to {high:.0%}."
        )
    if not 80 <= len(answer.split()) <= 300:
        raise NotYet(
            f"The memo has {len(answer.split())} words. Aim for 100 to 250, and cover each row of the rubric."
        )


def worked_so_far(step: Number | Step) -> str:
    """The solutions up to and including this step's, as the setup of the next."""
    return f"{step.setup}\n{step.source}"


subscriber_rate = Number(
    name="subscriber_rate",
    allow_percent=True,
    solution="""
        import pandas as pd

        bank = pd.read_csv("data/bank.csv")
        subscriber_rate = (bank["subscribed"] == "yes").mean()
    """,
    hint='Use `pd.read_csv`. Comparing a column with `"yes"` gives `True` and `False`, and the mean of those is a proportion.',
    why="That is the prevalence, so the classes are imbalanced.",
    mistakes={
        "1 - subscriber_rate": "That is the proportion who did not subscribe.",
        "521": "That is how many subscribed. Divide it by the number of customers.",
    },
)
random_calls = Number(
    name="random_calls",
    allow_percent=True,
    setup=worked_so_far(subscriber_rate),
    solution="random_calls = subscriber_rate, 1 / 5",
    hint="Customers who are chosen at random are like all the others. How many of them subscribe? And what proportion of the subscribers is among them?",
    why="Random calls succeed as often as the prevalence says, and they reach one subscriber in five.",
    mistakes={
        "1 / 5, subscriber_rate": "Those are swapped. Give the precision first.",
        "1 - subscriber_rate, 1 / 5": "The first is the accuracy of calling nobody. What proportion of random calls succeed?",
        "subscriber_rate, subscriber_rate": "The precision is right. For the recall, each subscriber has the same probability of a call as anyone else.",
        "subscriber_rate, subscriber_rate / 5": "The second is a proportion of all the customers. Recall is a proportion of the subscribers.",
    },
)
my_split = Step(
    name="my_split",
    review=review_split,
    setup=worked_so_far(random_calls),
    solution="""
        from sklearn.model_selection import train_test_split

        # The length of a call is known only after it.
        X = bank.drop(columns=["subscribed", "duration"])
        y = bank["subscribed"] == "yes"
        X_train, X_test, y_train, y_test = train_test_split(
            X, y, test_size=0.3, stratify=y, random_state=0
        )
        my_split = X_train, X_test, y_train, y_test
    """,
    hint="`bank.drop(columns=[...])` gives the table without some columns. Use `train_test_split`, with `stratify` and `random_state`.",
    why="No customer is in both sets. The columns are checked later, when a model uses them.",
)
my_scoring = Step(
    name="my_scoring",
    review=review_scoring,
    setup=worked_so_far(my_split),
    solution='my_scoring = "average_precision"',
    hint="You need a metric that judges the scores, and not the predictions at 0.5. Lesson 7 has two.",
    why="It can tell a useful ranking from a useless one, whatever the threshold.",
)
comparison = Step(
    name="comparison",
    review=review_comparison,
    after=[my_split, my_scoring],
    setup=f"""{worked_so_far(my_scoring)}
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.preprocessing import OneHotEncoder, StandardScaler

encoder = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
prepare = make_column_transformer((encoder, make_column_selector(dtype_exclude="number")), remainder=StandardScaler())
""",
    solution="""
        from sklearn.dummy import DummyClassifier
        from sklearn.ensemble import HistGradientBoostingClassifier
        from sklearn.linear_model import LogisticRegression
        from sklearn.model_selection import cross_val_score
        from sklearn.pipeline import make_pipeline

        boosting = HistGradientBoostingClassifier(max_depth=3, learning_rate=0.05)
        candidates = {
            "baseline": DummyClassifier(),
            "logistic regression": make_pipeline(prepare, LogisticRegression()),
            "boosting": make_pipeline(prepare, boosting),
        }
        results = {}
        for name, model in candidates.items():
            results[name] = cross_val_score(model, X_train, y_train, scoring=my_scoring).mean()
        comparison = candidates, results
    """,
    hint="Put `prepare` and a classifier into `make_pipeline`. Then loop over `candidates.items()`, and keep the mean of each model's `cross_val_score`.",
    why="Print the results, and compare each with the baseline. A small difference between two models could be sampling variation.",
)
final_model = Step(
    name="final_model",
    review=review_model,
    after=[my_split, comparison],
    setup=worked_so_far(comparison),
    solution="""
        best = max(results, key=results.get)
        final_model = candidates[best].fit(X_train, y_train)
    """,
    hint="Take the model from `candidates`, and call its `fit` on the training set.",
    why="This is the model that you will test, so do not change it after step 8.",
)
my_threshold = Step(
    name="my_threshold",
    review=review_threshold,
    after=[final_model],
    setup=worked_so_far(final_model),
    solution="""
        import numpy as np
        from sklearn.model_selection import cross_val_predict

        out_of_fold = cross_val_predict(final_model, X_train, y_train, method="predict_proba")
        my_threshold = np.quantile(out_of_fold[:, 1], 0.8)
    """,
    hint="You need scores for customers that the model was not trained on, without using the test set. `cross_val_predict` gives those. Four fifths should be below the threshold.",
    why="That calls about one new customer in five.",
)
test_result = Step(
    name="test_result",
    review=review_result,
    after=[my_split, final_model, my_threshold],
    setup=worked_so_far(my_threshold),
    solution="""
        from scipy.stats import binomtest

        called = final_model.predict_proba(X_test)[:, 1] >= my_threshold
        calls, sales = called.sum(), y_test[called].sum()
        low, high = binomtest(sales, calls).proportion_ci(method="wilson")
        test_result = sales / calls, low, high
    """,
    hint="Compare the test set's scores with your threshold. Count the calls, and the subscribers among them. `binomtest(k, n).proportion_ci()` gives an interval for k out of n.",
    why="That is the precision, with its interval. Compare the low end with your baseline from step 2.",
)
recall_by_age = Step(
    name="recall_by_age",
    review=review_groups,
    after=[my_split, final_model, my_threshold],
    setup=worked_so_far(test_result),
    solution="""
        ages = bank.loc[X_test.index, "age"]
        groups = pd.cut(ages, [0, 34, 54, 120], labels=["under 35", "35 to 54", "55 or over"])
        table = pd.DataFrame({"group": groups, "called": called})
        by_age = table[y_test].groupby("group", observed=True)["called"].agg(["mean", "size"])
        recall_by_age = tuple(by_age["mean"])
    """,
    hint="Make a table of each test customer's age group, and whether they are called. Keep only the subscribers, and find the proportion of each group that is called.",
    why="Random calls have a recall of 0.2 in every group. Each of your numbers rests on few subscribers, so it is very uncertain.",
)
memo = Step(
    name="memo",
    review=review_memo,
    after=[my_split, test_result, recall_by_age],
    setup=worked_so_far(recall_by_age),
    solution='''
        worst = by_age["mean"].idxmin()
        memo = f"""
        I recommend that we let the model choose whom to call, starting with a trial.

        In a test on {len(X_test):,} customers, the model chose {calls}, and {sales / calls:.0%} of
        them subscribed. With random calls, {subscriber_rate:.0%} do. The true figure is
        probably between {low:.0%} and {high:.0%} (a 95% confidence interval), so even the
        low end is a clear gain.

        Those customers had no part in building the model or in any choice. I left out
        the length of the call, since we do not know it before we call.

        The model does not serve all ages equally. It does worst in the group {worst},
        where it reaches {by_age["mean"][worst]:.0%} of those who would subscribe (random
        calls reach 20%). That rests on only {by_age["size"][worst]} people, so we should keep measuring it.

        The data is from past calls, and customers may have changed. It also cannot show
        who would have subscribed without a call. So for one month, let the model choose
        in a random half of the customers, choose as we do now in the other half, and
        compare the sales.
        """
    ''',
    hint="Write one or two sentences for each row of the rubric, and put the decision first.",
    why="The check looks only for the result, its interval and the baseline. Mark the rest with the rubric.",
)

workbook = Workbook(
    subscriber_rate,
    random_calls,
    my_split,
    my_scoring,
    comparison,
    final_model,
    my_threshold,
    test_result,
    recall_by_age,
    memo,
)
check, hint, solution = workbook.check, workbook.hint, workbook.solution
