"""Checks, hints and solutions for lesson 18."""

from helpers.practice import Number, Workbook

FOLDS = """
    import numpy as np
    import pandas as pd
    from sklearn.model_selection import StratifiedKFold, cross_val_score, train_test_split

    folds = StratifiedKFold(5, shuffle=True, random_state=0)
"""
LOANS = f"""{FOLDS}
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.feature_selection import SelectKBest
    from sklearn.linear_model import LogisticRegression
    from imblearn.pipeline import make_pipeline

    loans = pd.read_csv("data/loans.csv")
    X, y = pd.get_dummies(loans.drop(columns="bad"), dtype=int), loans["bad"]
    X_train, X_test, y_train, y_test = train_test_split(X, y, test_size=0.3, stratify=y, random_state=0)
    forest = RandomForestClassifier(random_state=0)
    rng = np.random.default_rng(0)
    noise = rng.normal(size=(700, 2000))
    best_20 = SelectKBest(k=20).fit_transform(noise, y_train)
    X_more = X_train.assign(letters=rng.poisson(np.where(y_train, 2, 0.2)))

    def mean_auc(model, X, y):
        return cross_val_score(model, X, y, cv=folds, scoring="roc_auc").mean()
"""
VOWELS = f"""{FOLDS}
    from sklearn.neighbors import KNeighborsClassifier

    vowels = pd.read_csv("data/vowels.csv")
    sounds, heed = vowels.drop(columns=["speaker", "heed"]), vowels["heed"]
    neighbours = KNeighborsClassifier()
"""

workbook = Workbook(
    Number(
        name="noise_auc",
        allow_percent=True,
        setup=LOANS,
        solution="""
            selection = make_pipeline(SelectKBest(k=20), LogisticRegression())
            noise_auc = mean_auc(selection, noise, y_train)
        """,
        hint="Give `make_pipeline` the two steps in order, `SelectKBest(k=20)` and then `LogisticRegression()`. Pass `noise` to `mean_auc`, and not `best_20`.",
        why="That is about 0.5, the AUC of guessing. Each validation fold now has no part in choosing the columns.",
        mistakes={
            "mean_auc(selection, best_20, y_train)": "That still leaks, since `best_20` was chosen with all the labels. Give the pipeline `noise`, so that it chooses again for each fold.",
            "mean_auc(LogisticRegression(), noise, y_train)": "That has no leak, but it has no feature selection either. Make `SelectKBest(k=20)` the pipeline's first step.",
            "cross_val_score(selection, noise, y_train, cv=folds).mean()": "That is the accuracy, which `cross_val_score` gives by default. Use `mean_auc`.",
        },
    ),
    Number(
        name="new_speaker_f1",
        allow_percent=True,
        tolerance=0.1,  # For other ways to share the speakers among the folds.
        setup=VOWELS,
        solution="""
            from sklearn.model_selection import GroupKFold

            speakers = vowels["speaker"]
            scores = cross_val_score(
                neighbours, sounds, heed, cv=GroupKFold(5), groups=speakers, scoring="f1"
            )
            new_speaker_f1 = scores.mean()
        """,
        hint='Copy the call above. Change `cv=folds` to `cv=GroupKFold(5)`, and add `groups=vowels["speaker"]`.',
        why="The model makes mistakes on voices that it has not heard. The exact number depends on which speakers share a fold, since there are only 15.",
        mistakes={
            'cross_val_score(neighbours, sounds, heed, cv=folds, scoring="f1").mean()': "That is the result of random folds. `groups=` does nothing unless you also pass `cv=GroupKFold(5)`.",
            "cross_val_score(neighbours, sounds, heed, cv=GroupKFold(5), groups=speakers).mean()": 'That is the accuracy, which you get by default. Pass `scoring="f1"`.',
        },
    ),
    Number(
        name="decision_time_auc",
        allow_percent=True,
        setup=LOANS,
        solution="""
            X_known = X_more.drop(columns="letters")
            decision_time_auc = mean_auc(forest, X_known, y_train)
        """,
        hint='`X_more.drop(columns="name")` returns a table without that column. It does not change `X_more`.',
        why="That is an honest estimate, since the bank knows all these columns when it decides on a loan.",
        mistakes={
            "mean_auc(forest, X_more, y_train)": "The column `letters` is still there. `drop` returns a new table, so pass that one to `mean_auc`.",
            'mean_auc(forest, X_more[["letters"]], y_train)': "That keeps only the leaking column. Drop it, and keep the others.",
            "mean_auc(forest, X, y)": "`X` and `y` include the test set. Use `X_more` and `y_train`.",
        },
    ),
)
check, hint, solution = workbook.check, workbook.hint, workbook.solution
