"""The made-up scenarios of the questions, and made-up counts for them."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from helpers import ConfusionMatrix, ThresholdSweep
from helpers.display import Table


@dataclass(frozen=True)
class Scenario:
    """Every word starts with a consonant, so that "a" can stand before it."""

    owner: str
    case: str
    cases: str
    bad: str
    good: str

    @property
    def positives(self) -> str:
        return f"{self.bad} {self.cases}"

    @property
    def negatives(self) -> str:
        return f"{self.good} {self.cases}"

    @property
    def opening(self) -> str:
        return f"A {self.owner}'s model flags {self.positives}."

    def table(self, counts: ConfusionMatrix) -> Table:
        """In the course's own layout."""
        return Table(
            ["", f"Predicted {self.bad}", f"Predicted {self.good}"],
            [
                [f"Actually {self.bad}", f"{counts.tp:,}", f"{counts.fn:,}"],
                [f"Actually {self.good}", f"{counts.fp:,}", f"{counts.tn:,}"],
            ],
        )

    def scores(self, sweep: ThresholdSweep) -> str:
        """A sentence for each class, with its highest score first."""
        bad, good = (
            listed([f"{score:.2f}" for score in sorted(sweep.scores[side], reverse=True)])
            for side in (sweep.actual, ~sweep.actual)
        )
        return f"The {self.positives} in a small test set score {bad}. The {self.good} ones score {good}."


SCENARIOS = [
    Scenario("bank", "payment", "payments", "fraudulent", "legitimate"),
    Scenario("shipyard", "weld", "welds", "cracked", "sound"),
    Scenario("vineyard", "vine", "vines", "diseased", "healthy"),
    Scenario("forum", "comment", "comments", "threatening", "harmless"),
    Scenario("theatre", "ticket", "tickets", "forged", "genuine"),
    Scenario("factory", "battery", "batteries", "faulty", "working"),
    Scenario("warehouse", "parcel", "parcels", "damaged", "good"),
    Scenario("college", "file", "files", "malicious", "safe"),
    Scenario("dairy", "batch", "batches", "spoiled", "fresh"),
    Scenario("railway", "wheel", "wheels", "worn", "sound"),
]


def any_scenario(random: Random) -> Scenario:
    return random.choice(SCENARIOS)


def any_counts(random: Random) -> ConfusionMatrix:
    """A useful model, on a round number of cases, with the positives in the minority."""
    tp = random.randint(20, 70)
    fp = random.randint(6, 60)
    fn = random.randint(6, 40)
    total = random.randint(3, 10) * 100
    return ConfusionMatrix(tp=tp, fp=fp, fn=fn, tn=total - tp - fp - fn)


def any_scores(random: Random, positives: int, negatives: int) -> ThresholdSweep:
    """Hundredths, with no ties. The positives tend to score higher, and the classes overlap."""
    while True:
        high = random.sample(range(25, 99), positives)
        low = random.sample([score for score in range(3, 92) if score not in high], negatives)
        sweep = ThresholdSweep([1] * positives + [0] * negatives, [score / 100 for score in high + low])
        if 0.55 < sweep.roc_auc < 0.9:
            return sweep


def banded(scores: Sequence[float], positives: Sequence[int], negatives: Sequence[int]) -> ThresholdSweep:
    """That many cases of each class at each of a few scores."""
    actual = np.repeat([1, 0], [sum(positives), sum(negatives)])
    return ThresholdSweep(actual, np.repeat([*scores, *scores], [*positives, *negatives]))


def listed(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}"


def population(prevalence: int, recall: int, false_positive_rate: int) -> ConfusionMatrix:
    """The natural frequencies of 10,000 cases. With each rate in per cent, every count is whole."""
    tp, fp = prevalence * recall, (100 - prevalence) * false_positive_rate
    return ConfusionMatrix(tp=tp, fp=fp, fn=100 * prevalence - tp, tn=100 * (100 - prevalence) - fp)
