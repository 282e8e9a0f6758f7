"""Work that the first release could do too, through the public API alone.

`serve` reads a task's name from each line of its input and answers with the seconds that it took.
"""

import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import cache, partial
from io import StringIO
from pathlib import Path
from typing import Any

import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import display

import helpers
from helpers import Calibration, ConfusionMatrix, MulticlassMatrix, ThresholdSweep, explorers, plots
from helpers.practice import Function, Number, Workbook
from speed.simulated import MILLION, cases

Call = Callable[[], object]
# A call that is quicker than this is repeated, so that the clock's own cost does not count.
SHORTEST = 0.05
MATRIX = ConfusionMatrix(tp=100, fp=60, fn=29, tn=970)
OTHER = ConfusionMatrix(tp=80, fp=20, fn=49, tn=140)
dataset: Callable[[str], Any] = cache(helpers.load_dataset)


@cache
def columns(rows: int, prevalence: float = 0.03) -> tuple[np.ndarray, np.ndarray]:
    table = cases(rows, prevalence)
    return table.label.to_numpy(), table.score.to_numpy()


@cache
def sweep(rows: int) -> ThresholdSweep:
    return ThresholdSweep(*columns(rows))


def paired(metric: str, **options: Any) -> object:
    """On new sweeps each time, so that nothing is remembered from the last."""
    actual, scores = columns(100_000)
    second = scores + np.random.default_rng(1).normal(0, 0.1, len(scores))
    return helpers.paired_difference(ThresholdSweep(actual, scores), ThresholdSweep(actual, second), metric, **options)


def areas(rows: int, prevalence: float = 0.03) -> object:
    swept = ThresholdSweep(*columns(rows, prevalence))
    return swept.precision, swept.recall, swept.roc_auc, swept.average_precision


def counts() -> object:
    actual, scores = columns(MILLION)
    return ConfusionMatrix.from_labels(actual, (scores >= 0.5).astype(int)).f1


@cache
def classes() -> MulticlassMatrix:
    return MulticlassMatrix.from_labels(dataset("sentiment").actual, dataset("sentiment").predicted)


def load(name: str, rows: int, positive: str | None = None) -> object:
    """Both sides work in one folder, so whichever comes first writes the file for both."""
    path = Path(name)
    if not path.exists():
        table = cases(rows)
        if positive:
            table["label"] = np.where(table.label, positive, "genuine")
        if path.suffix == ".xlsx":
            table.to_excel(path, index=False)
        else:
            table.to_csv(path, index=False)
    return helpers.load_predictions(path, positive=positive)


@cache
def predictions(rows: int) -> Any:
    return helpers.load_predictions(cases(rows))


def audit(rows: int) -> None:
    helpers.audit(predictions(rows), fp=1, fn=5).save("audit.html", overwrite=True)


def groups() -> object:
    loans = dataset("credit")
    young = loans.columns["age"] <= 25
    ages = {"young": young, "older": ~young}
    return explorers.groups({age: ThresholdSweep(loans.actual[rows], loans.scores[rows]) for age, rows in ages.items()})


@cache
def workbook() -> Workbook:
    words: dict[str, Any] = {"hint": "Divide.", "why": "It is a proportion."}
    return Workbook(
        Number(name="share", solution="share = 6 / 16", mistakes={"6 / 8": "That is recall."}, **words),
        Function(
            name="rate",
            solution="def rate(tp, fp):\n    return tp / (tp + fp)",
            cases=[(10, 25), (1, 0), (90, 10), (0, 4)],
            mistakes={"fp / (tp + fp)": "That is the other proportion."},
            **words,
        ),
    )


def check() -> None:
    for answer in (6 / 16, 6 / 8):
        workbook().check("share", answer)
    for rate in (lambda tp, fp: tp / (tp + fp), lambda tp, fp: fp / (tp + fp)):
        workbook().check("rate", rate)


def shown(make: Call) -> Call:
    return lambda: display(make())


interval = helpers.confidence_interval
TASKS: dict[str, Call] = {
    "Sweep and areas, 1,000 rows": partial(areas, 1000),
    "Sweep and areas, a million rows": partial(areas, MILLION),
    "Sweep and areas, a million rows, half positive": partial(areas, MILLION, 0.5),
    "Counts, a million rows": counts,
    "Calibration, a million rows": lambda: Calibration(*columns(MILLION)).brier_interval,
    "Interval of recall": partial(interval, MATRIX, "recall"),
    "Interval of F1": partial(interval, MATRIX, "f1"),
    "Interval of balanced accuracy": partial(interval, MATRIX, "balanced_accuracy"),
    "Interval of macro F1": lambda: interval(classes(), "macro_f1"),
    "Interval of AUC, 1,000 rows": lambda: interval(sweep(1000), "roc_auc"),
    "Interval of AUC, a million rows": lambda: interval(sweep(MILLION), "roc_auc"),
    "Interval of AP, a million rows": lambda: interval(sweep(MILLION), "average_precision"),
    "Interval of a difference between groups": partial(helpers.group_difference, MATRIX, OTHER, "f1"),
    "Interval of a paired difference in F1": partial(paired, "f1", thresholds=(0.5, 0.5)),
    "Interval of a paired difference in AUC": partial(paired, "roc_auc"),
    "Loading 1,000 rows": partial(load, "few.csv", 1000),
    "Loading a million rows": partial(load, "numbers.csv", MILLION),
    "Loading a million rows with text labels": partial(load, "words.csv", MILLION, "fraud"),
    "Loading 20,000 rows from Excel": partial(load, "book.xlsx", 20_000),
    "Audit, 1,000 rows, saved": partial(audit, 1000),
    "Audit, a million rows, saved": partial(audit, MILLION),
    "Audit, a million rows, not drawn": lambda: helpers.audit(predictions(MILLION), fp=1, fn=5),
    "Figure of a matrix": shown(lambda: plots.matrix(MATRIX)),
    "Figure of a ranking": shown(lambda: plots.ranking(sweep(1000), 0.5)),
    "Figure of a curve, a million rows": shown(lambda: plots.pr_curves({"model": sweep(MILLION)})),
    "Explorer `counts`": shown(lambda: explorers.counts(OTHER)),
    "Explorer `paradox`": shown(explorers.paradox),
    "Explorer `fractions`": shown(lambda: explorers.fractions(OTHER)),
    "Explorer `f_score`": shown(explorers.f_score),
    "Explorer `threshold`": shown(lambda: explorers.threshold(dataset("cards_weighted"), dataset("rain"))),
    "Explorer `costs`": shown(lambda: explorers.costs(dataset("credit"))),
    "Explorer `curves`": shown(lambda: explorers.curves(dataset("cards_weighted"), dataset("rain"))),
    "Explorer `base_rate`": shown(explorers.base_rate),
    "Explorer `sample_size`": shown(lambda: explorers.sample_size(MATRIX)),
    "Explorer `distortion`": shown(lambda: explorers.distortion(dataset("rain"))),
    "Explorer `groups`": shown(groups),
    "Explorer `threshold`, a million rows": shown(lambda: explorers.threshold(predictions(MILLION))),
    "Explorer `costs`, a million rows": shown(lambda: explorers.costs(predictions(MILLION))),
    "Explorer `distortion`, a million rows": shown(lambda: explorers.distortion(predictions(MILLION))),
    "Checking four answers": check,
}


def seconds(call: Call) -> tuple[float, float]:
    """The wall-clock time and the processor time of one call."""
    start = time.perf_counter()
    used = time.process_time()
    calls = 0
    while time.perf_counter() - start < SHORTEST:
        call()
        calls += 1
    return (time.perf_counter() - start) / calls, (time.process_time() - used) / calls


def serve() -> None:
    # With a shell, `display` draws all that a notebook would be sent.
    InteractiveShell.instance()
    for name in sys.stdin:
        with redirect_stdout(StringIO()):
            taken = seconds(TASKS[name.strip()])
        print(*taken, flush=True)
