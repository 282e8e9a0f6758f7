"""The coverage of the 95% confidence intervals on simulated test sets. It prints the tables in docs/reference.md."""

import argparse
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any

import numpy as np

from helpers import ThresholdSweep, compare, estimate, group_difference
from helpers.intervals import Interval
from helpers.predictions import Predictions
from helpers.thresholds import AREAS

COSTS: dict[str, Any] = {"fp": 1, "fn": 5}


@dataclass(frozen=True)
class World:
    """Normal scores from two models that partly agree. `apart` is how far the positives lie above the negatives."""

    rows: int
    prevalence: float
    apart: float
    threshold: float
    rows_a_cluster: int = 1
    labelled: float = 1  # The probability that a row which is not flagged gets a label.
    by_class: bool = False  # Whether that is instead the probability for a negative.

    def test_set(self, random: np.random.Generator) -> tuple[Predictions, Predictions]:
        ids = np.arange(self.rows) // self.rows_a_cluster

        def mostly_shared(part: float) -> np.ndarray:
            return part**0.5 * random.normal(size=ids[-1] + 1)[ids] + (1 - part) ** 0.5 * random.normal(size=self.rows)

        # Four rows in five take their cluster's class, and most of a score's noise is its cluster's.
        row_class = random.random(self.rows) < self.prevalence
        cluster_class = random.random(ids[-1] + 1) < self.prevalence
        actual = np.where(random.random(self.rows) < 0.8, cluster_class[ids], row_class)
        noise = mostly_shared(0.8)
        scores = [self.apart * actual + noise, 0.85 * self.apart * actual + 0.8 * noise + 0.6 * mostly_shared(0.8)]
        always_labelled = actual if self.by_class else scores[0] >= self.threshold
        probability = np.where(always_labelled, 1, self.labelled)
        kept = random.random(self.rows) < probability
        columns = {"id": ids, "weight": 1 / probability}
        first, second = [
            Predictions(name="simulated", classes=("yes", "no"), actual=actual, scores=each, columns=columns)[kept]
            for each in scores
        ]
        return first, second

    def options(self) -> dict[str, Any]:
        options = {}
        if self.rows_a_cluster > 1:
            options["cluster"] = "id"
        if self.labelled < 1:
            options["weight"] = "weight"
        return options


WORLDS = {
    "1,000 rows, 300 positive": World(1000, 0.3, 1.2, 0.6),
    "40 rows, 20 positive": World(40, 0.5, 1.5, 0.75),
    "AUC 0.76; 1,000 rows, 10 positive": World(1000, 0.01, 1, 2),
    "AUC 0.98; 200 rows, 10 positive": World(200, 0.05, 2.9, 1.5),
    "AUC 0.98; 1,000 rows, 50 positive": World(1000, 0.05, 2.9, 1.5),
    "Flagged rows and 2% of the rest, with about 10 false negatives": World(20_000, 0.04, 2, 2.2, labelled=0.02),
    "The same, with about 2 false negatives": World(40_000, 0.005, 3.2, 3.1, labelled=0.02),
    "Every positive and 2% of the negatives": World(20_000, 0.04, 2, 2.8, labelled=0.02, by_class=True),
    "50 clusters of 20 rows": World(1000, 0.3, 1.5, 0.8, rows_a_cluster=20),
    "15 clusters of 20 rows": World(300, 0.4, 1.5, 0.8, rows_a_cluster=20),
    "500 clusters of 20, and 10% of unflagged rows": World(10_000, 0.1, 2, 1.8, rows_a_cluster=20, labelled=0.1),
}


def _one_model(metric: str, models: tuple[Predictions, Predictions], threshold: float, **options: Any) -> Interval:
    return estimate(models[0], metric, threshold=None if metric in AREAS else threshold, **options)


def _paired(metric: str, models: tuple[Predictions, Predictions], threshold: float, **options: Any) -> Interval:
    return compare(*models, metric, thresholds=None if metric == "roc_auc" else (threshold, threshold), **options)


def _groups(metric: str, models: tuple[Predictions, Predictions], threshold: float, **options: Any) -> Interval:
    """One group is the even rows under the first model, and the other the odd rows under the second."""
    groups = [models[0][0::2], models[1][1::2]]
    first, second = [ThresholdSweep(group.actual, np.asarray(group.scores)).at(threshold) for group in groups]
    return group_difference(first, second, metric, **options)


Questions = dict[str, Callable[..., Interval]]
ONE_MODEL: Questions = {
    "recall": partial(_one_model, "recall"),
    "precision": partial(_one_model, "precision"),
    "F1": partial(_one_model, "f1"),
    "balanced accuracy": partial(_one_model, "balanced_accuracy"),
    "MCC": partial(_one_model, "mcc"),
    "AUC": partial(_one_model, "roc_auc"),
    "AP": partial(_one_model, "average_precision"),
    "cost": partial(_one_model, "cost", **COSTS),
}
TWO_MODELS: Questions = {
    "paired accuracy": partial(_paired, "accuracy"),
    "paired recall": partial(_paired, "recall"),
    "paired F1": partial(_paired, "f1"),
    "paired AUC": partial(_paired, "roc_auc"),
    "paired cost": partial(_paired, "cost", **COSTS),
}
TWO_GROUPS: Questions = {
    "groups' recall": partial(_groups, "recall"),
    "groups' F1": partial(_groups, "f1"),
    "groups' MCC": partial(_groups, "mcc"),
}
QUESTIONS = ONE_MODEL | TWO_MODELS | TWO_GROUPS


def applies(world: World, question: str) -> bool:
    """`group_difference` takes no weights or clusters."""
    return question not in TWO_GROUPS or not world.options()


@cache
def truths(world: World) -> dict[str, float]:
    """Each answer on two million rows that are all labelled. A cost is scaled to the size of one test set."""
    everyone = replace(world, rows=2_000_000, rows_a_cluster=1, labelled=1).test_set(np.random.default_rng(1))
    return {
        name: ask(everyone, world.threshold, resamples=100).estimate * (world.rows / 2e6 if "cost" in name else 1)
        for name, ask in QUESTIONS.items()
        if applies(world, name)
    }


def coverage(world: World, question: str, trials: int, **options: Any) -> float:
    """The proportion of `trials` test sets whose interval contains the true value. Undefined values are left out."""
    random = np.random.default_rng(0)
    truth = truths(world)[question]
    options = world.options() | options
    found = [QUESTIONS[question](world.test_set(random), world.threshold, seed=n, **options) for n in range(trials)]
    return float(np.mean([each.low <= truth <= each.high for each in found if not np.isnan(each.estimate)]))


def print_table(questions: Questions, trials: int) -> None:
    print(f"| Test set | {' | '.join(questions)} |\n|:--|{'--:|' * len(questions)}")
    for title, world in WORLDS.items():
        shares = [f"{coverage(world, name, trials):.0%}" if applies(world, name) else "" for name in questions]
        print(f"| {title} | {' | '.join(shares)} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=500, help="test sets for each figure")
    trials = parser.parse_args().trials
    print_table(ONE_MODEL, trials)
    print()
    print_table(TWO_MODELS | TWO_GROUPS, trials)
