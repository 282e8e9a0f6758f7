"""The sums, the loader and the audit, on simulated scores."""

import tempfile
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn import metrics

from beyond_accuracy import audit, load_predictions
from helpers import ConfusionMatrix, ThresholdSweep, confidence_interval
from helpers._support.predictions import Predictions
from speed import medians, row

MILLION = 1_000_000


def simulated(rows: int, prevalence: float = 0.03) -> tuple[np.ndarray, np.ndarray]:
    random = np.random.default_rng(0)
    actual = random.random(rows) < prevalence
    return actual, 1 / (1 + np.exp(-random.normal(3.0 * actual - 2)))


def as_predictions(rows: int) -> Predictions:
    actual, scores = simulated(rows)
    return Predictions(name="simulated", classes=("yes", "no"), actual=actual, scores=scores)


def peak_bytes(call: Callable[[], object]) -> int:
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def sweeps(prevalence: float, targeted: bool) -> Iterator[str]:
    actual, scores = simulated(MILLION, prevalence)

    def ours() -> object:
        sweep = ThresholdSweep(actual, scores)
        return sweep.precision, sweep.recall, sweep.roc_auc, sweep.average_precision

    def theirs() -> object:
        calls = metrics.precision_recall_curve, metrics.roc_auc_score, metrics.average_precision_score
        return [call(actual, scores) for call in calls]

    our_time, their_time, sort = medians(ours, theirs, lambda: np.sort(scores))
    name = f"Sweep, AUC and AP, a million rows, {prevalence:.0%} positive"
    yield row(f"{name}: faster than scikit-learn", their_time / our_time, at_least=10 if targeted else None)
    yield row("The same, against one `np.sort`", our_time / sort, at_most=5 if targeted else None)
    yield row(
        "The same, peak memory a row", peak_bytes(ours) / MILLION, at_most=64 if targeted else None, unit=" bytes"
    )


def counts() -> Iterator[str]:
    actual, scores = simulated(MILLION)
    labels, predicted = actual.astype(int), (scores >= 0.5).astype(int)

    def ours() -> object:
        matrix = ConfusionMatrix.from_labels(labels, predicted)
        return matrix.precision, matrix.recall, matrix.f1

    def theirs() -> object:
        both = metrics.confusion_matrix, partial(metrics.precision_recall_fscore_support, average="binary")
        return [call(labels, predicted) for call in both]

    our_time, their_time = medians(ours, theirs)
    yield row(
        "Counts, precision, recall and F1, a million rows: faster than scikit-learn", their_time / our_time, at_least=50
    )


def intervals() -> Iterator[str]:
    actual, scores = simulated(10_000)
    predicted, random = scores >= 0.5, np.random.default_rng(0)

    def loop() -> object:
        resamples = (random.integers(10_000, size=10_000) for _ in range(1000))
        return np.quantile([metrics.f1_score(actual[rows], predicted[rows]) for rows in resamples], [0.025, 0.975])

    ours, theirs = medians(
        lambda: confidence_interval(ConfusionMatrix.from_labels(actual, predicted), "f1"), loop, rounds=3
    )
    yield row(
        "F1's interval, 10,000 rows, 1,000 resamples: faster than a loop over `f1_score`", theirs / ours, at_least=1000
    )


def files(folder: Path) -> Iterator[str]:
    small, large = folder / "small.csv", folder / "large.csv"
    for path, rows in [(small, MILLION // 10), (large, MILLION)]:
        actual, scores = simulated(rows)
        pd.DataFrame({"label": actual.astype(int), "score": scores}).to_csv(path, index=False)
    data = load_predictions(large)
    read, load, sums = medians(
        partial(pd.read_csv, large), partial(load_predictions, large), partial(audit, data, fp=1, fn=5)
    )
    yield row("Loading a million rows, against `pandas.read_csv`", load / read, at_most=2)
    yield row("The audit's arithmetic with prices, against the same read", sums / read, at_most=5)

    def whole(path: Path) -> object:
        return audit(load_predictions(path), fp=1, fn=5)

    fewer, more = partial(whole, small), partial(whole, large)
    quick, slow = medians(fewer, more)
    yield row("Load and audit, a million rows against 100,000: time", slow / quick, at_most=12)
    yield row("The same: peak memory", peak_bytes(more) / peak_bytes(fewer), at_most=12)
    quick, slow = medians(*(audit(as_predictions(rows)).html for rows in (10_000, MILLION)), rounds=3)
    yield row("Drawing the audit, a million rows against 10,000", slow / quick, at_most=1.2)


def every_option(folder: Path) -> Iterator[str]:
    small, large = folder / "small.csv", folder / "large.csv"
    for path, rows in [(small, MILLION // 10), (large, MILLION)]:
        (actual, scores), random = simulated(rows), np.random.default_rng(1)
        table = {
            "label": actual.astype(int),
            "score": scores,
            "rival": scores ** random.uniform(0.5, 2, rows),
            "language": random.choice(["en", "de", "fr", "es", "pl", "sw"], rows),
            "date": np.datetime64("2025-01-01") + random.integers(365, size=rows),
            "customer": np.char.add("C", random.integers(rows // 20, size=rows).astype(str)),
            "weight": np.where(scores >= 0.5, 1, 10),
        }
        pd.DataFrame(table).to_csv(path, index=False)

    def whole(path: Path) -> object:
        columns: dict[str, Any] = {"by": "language", "time": "date", "cluster": "customer", "weight": "weight"}
        return audit(load_predictions(path, score="score"), fp=1, fn=5, min_recall=0.5, against="rival", **columns)

    read, quick, slow = medians(partial(pd.read_csv, large), partial(whole, small), partial(whole, large))
    name = "Load and audit with every option, a million rows of seven columns"
    yield row(f"{name}, against `pandas.read_csv`", slow / read, at_most=15)
    yield row("The same, against 100,000 rows", slow / quick, at_most=12)


def measure() -> Iterator[str]:
    yield from sweeps(0.03, targeted=True)
    yield from sweeps(0.5, targeted=False)
    yield from counts()
    yield from intervals()
    with tempfile.TemporaryDirectory() as folder:
        yield from files(Path(folder))
        yield from every_option(Path(folder))
