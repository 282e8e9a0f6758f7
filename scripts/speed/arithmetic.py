"""The metrics, the loader and the audit, on simulated scores."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn import metrics

from beyond_accuracy import audit, load_predictions
from helpers import ConfusionMatrix, ThresholdSweep, confidence_interval
from speed import medians, time_row
from speed.simulated import MILLION, cases, with_every_column

OPTIONS = {"against": "second", "by": "language", "time": "date", "cluster": "customer", "weight": "weight"}


def sweep(table: pd.DataFrame) -> str:
    actual = table.label.to_numpy(bool)
    scores = table.score.to_numpy()

    def ours() -> object:
        swept = ThresholdSweep(actual, scores)
        return swept.precision, swept.recall, swept.roc_auc, swept.average_precision

    def theirs() -> object:
        calls = metrics.precision_recall_curve, metrics.roc_auc_score, metrics.average_precision_score
        return [call(actual, scores) for call in calls]

    our_time, their_time = medians(ours, theirs)
    return time_row("Every threshold and both areas, a million rows", our_time, "scikit-learn", their_time)


def interval(table: pd.DataFrame) -> str:
    actual = table.label.to_numpy(bool)
    predicted = table.score.to_numpy() >= 0.5
    random = np.random.default_rng(0)
    size = len(table)

    def loop() -> object:
        resamples = (random.integers(size, size=size) for _ in range(1000))
        return np.quantile([metrics.f1_score(actual[rows], predicted[rows]) for rows in resamples], [0.025, 0.975])

    ours, theirs = medians(
        lambda: confidence_interval(ConfusionMatrix.from_labels(actual, predicted), "f1", bootstrap=True),
        loop,
        rounds=3,
    )
    return time_row(f"F1's bootstrap interval, {size:,} rows", ours, "A loop over `f1_score`", theirs)


def files(table: pd.DataFrame, folder: Path) -> Iterator[str]:
    plain = folder / "plain.csv"
    wide = folder / "wide.csv"
    table.to_csv(plain, index=False)
    with_every_column(table).to_csv(wide, index=False)

    def whole(path: Path, **options: Any) -> None:
        audit(load_predictions(path, score="score"), fp=1, fn=5, **options).save(folder / "audit.html", overwrite=True)

    read, load, audited = medians(partial(pd.read_csv, plain), partial(load_predictions, plain), partial(whole, plain))
    yield time_row("Loading a CSV file of a million rows", load, "`pandas.read_csv`", read)
    yield time_row("Loading it, auditing it with costs and saving the page", audited, "`pandas.read_csv`", read)
    read, audited = medians(partial(pd.read_csv, wide), partial(whole, wide, min_recall=0.5, **OPTIONS), rounds=3)
    yield time_row("The same with every option, from seven columns", audited, "`pandas.read_csv`", read)


def measure() -> Iterator[str]:
    table = cases(MILLION)
    yield sweep(table)
    yield interval(cases(10_000))
    with tempfile.TemporaryDirectory() as folder:
        yield from files(table, Path(folder))
