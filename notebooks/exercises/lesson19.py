"""Checks, hints and solutions for lesson 19."""

from helpers.practice import Function, Number, Workbook

PATIENTS = """
    import numpy as np
    import pandas as pd
    from sklearn.calibration import CalibratedClassifierCV
    from sklearn.ensemble import HistGradientBoostingClassifier
    from sklearn.impute import SimpleImputer
    from sklearn.linear_model import LogisticRegression
    from sklearn.metrics import log_loss
    from sklearn.model_selection import StratifiedKFold, cross_val_predict, cross_val_score, cross_validate
    from sklearn.preprocessing import StandardScaler
    from imblearn.over_sampling import SMOTE
    from imblearn.pipeline import make_pipeline

    patients = pd.read_csv("data/patients.csv")
    X, y = np.log1p(patients.drop(columns="ill")), patients["ill"]
    folds = StratifiedKFold(5, shuffle=True, random_state=0)

    def pipeline(*steps):
        return make_pipeline(SimpleImputer(strategy="median"), StandardScaler(), *steps)

    def evaluate(model):
        return {"F1": cross_val_score(model, X, y, cv=folds, scoring="f1").mean()}

    def out_of_fold(model):
        return cross_val_predict(model, X, y, cv=folds, method="predict_proba")[:, 1]

    boosting = HistGradientBoostingClassifier(max_depth=3, learning_rate=0.05)
    models = {"SMOTE": pipeline(SMOTE(random_state=0), LogisticRegression())}
"""

workbook = Workbook(
    Number(
        name="smote_boosting_f1",
        allow_percent=True,
        tolerance=0.015,
        setup=PATIENTS,
        solution="""
            smote_boosting = pipeline(SMOTE(random_state=0), boosting)
            smote_boosting_f1 = evaluate(smote_boosting)["F1"]
        """,
        hint='Build it like `models["SMOTE"]`, with `boosting` as the last step. `evaluate` gives four metrics, and `["F1"]` takes one of them.',
        why="That is lower than boosting's F1 without SMOTE, in the table. So at this threshold SMOTE does not help it.",
        mistakes={
            'evaluate(boosting)["F1"]': "That is boosting alone. Put SMOTE before it in a pipeline.",
            'evaluate(models["SMOTE"])["F1"]': "That is SMOTE with logistic regression. Make `boosting` the last step.",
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
        name="smote_log_loss",
        tolerance=0.004,
        setup=PATIENTS,
        solution="""
            recalibrated = out_of_fold(CalibratedClassifierCV(models["SMOTE"]))
            smote_log_loss = log_loss(y, recalibrated)
        """,
        hint="Wrap the model in `CalibratedClassifierCV`, and pass that to `out_of_fold`. `log_loss` takes the labels and then the scores.",
        why="That is about the plain model's log loss. Without recalibration it is twice as high.",
        mistakes={
            'log_loss(y, out_of_fold(models["SMOTE"]))': "That is the log loss before recalibration. Wrap the model in `CalibratedClassifierCV`.",
            "log_loss(y, recalibrated >= 0.5)": "You passed predicted classes. Log loss needs the probabilities.",
            "-smote_log_loss": 'The scorer `"neg_log_loss"` has a minus sign. The log loss itself is positive.',
        },
    ),
)
check, hint, solution = workbook.check, workbook.hint, workbook.solution
