"""Checks, hints and solutions for lesson 19."""

from helpers.practice import Function, Number, Workbook

PATIENTS = """
    import numpy as np
    import pandas as pd
    from sklearn.calibration import CalibratedClassifierCV
    from sklearn.ensemble import HistGradientBoostingClassifier
    from sklearn.impute import SimpleImputer
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import StratifiedKFold, cross_val_score, cross_validate
    from sklearn.preprocessing import StandardScaler
    from imblearn.over_sampling import SMOTE
    from imblearn.pipeline import make_pipeline

    patients = pd.read_csv("data/patients.csv")
    X, y = np.log1p(patients.drop(columns="ill")), patients["ill"]
    folds = StratifiedKFold(5, shuffle=True, random_state=0)

    def prepared(*steps):
        return make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), *steps)

    def evaluate(model):
        results = cross_validate(model, X, y, cv=folds, scoring=["f1", "recall"])
        return {"F1": results["test_f1"].mean(), "recall": results["test_recall"].mean()}

    boosting = HistGradientBoostingClassifier(max_depth=3, learning_rate=0.05)
    models = {"SMOTE": prepared(SMOTE(random_state=0), LogisticRegression())}
"""

workbook = Workbook(
    Number(
        name="smote_boosting_f1",
        allow_percent=True,
        tolerance=0.015,
        setup=PATIENTS,
        solution="""
            smote_boosting = prepared(SMOTE(random_state=0), boosting)
            smote_boosting_f1 = evaluate(smote_boosting)["F1"]
        """,
        hint='Build it like `models["SMOTE"]`, with `boosting` as the last step. `evaluate` gives four metrics, and `["F1"]` takes one of them.',
        why="That is lower than boosting's F1 in the table, since the model now flags too many patients at 0.5. Its AP is a little higher.",
        mistakes={
            'evaluate(boosting)["F1"]': "That is boosting alone. Put SMOTE before it in a pipeline.",
            'evaluate(models["SMOTE"])["F1"]': "That is SMOTE with logistic regression. Make `boosting` the last step.",
            "cross_val_score(smote_boosting, X, y, cv=folds).mean()": "That is the accuracy, which you get by default. Use `evaluate`.",
        },
    ),
    Function(
        name="corrected_score",
        solution="""
            def corrected_score(score, factor):
                odds = score / (1 - score) / factor
                return odds / (1 + odds)
        """,
        cases=[(0.75, 21), (0.5, 4), (0.9, 9), (0.2, 1)],
        hint="There are three steps. Turn the score into odds, divide the odds by the factor, and turn them back into a probability.",
        why="The correction keeps the scores in the same order, so it does not change the AUC or the AP.",
        mistakes={
            "score / factor": "That divides the probability. Turn it into odds first, and divide those.",
            "score / (1 - score) / factor": "Those are the corrected odds. Turn them back into a probability.",
            "score * factor / (1 - score + score * factor)": "That multiplies the odds, as the rebalancing did. To undo it, divide.",
        },
    ),
    Number(
        name="recalibrated_recall",
        allow_percent=True,
        setup=PATIENTS,
        solution="""
            recalibrated = CalibratedClassifierCV(models["SMOTE"])
            recalibrated_recall = evaluate(recalibrated)["recall"]
        """,
        hint='Wrap the whole model in `CalibratedClassifierCV`, pass that to `evaluate`, and take `["recall"]`.',
        why="The extra recall has gone, since it came from scores that were too high. To get it back, lower the threshold.",
        mistakes={
            'evaluate(models["SMOTE"])["recall"]': "That is the recall without recalibration. Wrap the whole pipeline in `CalibratedClassifierCV`, since inside it, it would see balanced classes.",
            'evaluate(recalibrated)["F1"]': 'That is the F1. Take `["recall"]`.',
        },
    ),
)
check, hint, solution = workbook.check, workbook.hint, workbook.solution
