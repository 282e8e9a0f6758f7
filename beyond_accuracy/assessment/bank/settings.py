"""The made-up places that a question can be set in, and made-up counts for them."""

from dataclasses import dataclass
from random import Random

from helpers import ConfusionMatrix
from helpers._support.markup import Table


@dataclass(frozen=True)
class Setting:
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


SETTINGS = [
    Setting("bank", "payment", "payments", "fraudulent", "legitimate"),
    Setting("shipyard", "weld", "welds", "cracked", "sound"),
    Setting("vineyard", "vine", "vines", "diseased", "healthy"),
    Setting("forum", "comment", "comments", "threatening", "harmless"),
    Setting("theatre", "ticket", "tickets", "forged", "genuine"),
    Setting("factory", "battery", "batteries", "faulty", "working"),
    Setting("warehouse", "parcel", "parcels", "damaged", "good"),
    Setting("college", "file", "files", "malicious", "safe"),
    Setting("dairy", "batch", "batches", "spoiled", "fresh"),
    Setting("railway", "wheel", "wheels", "worn", "sound"),
]


def any_setting(random: Random) -> Setting:
    return random.choice(SETTINGS)


def any_counts(random: Random) -> ConfusionMatrix:
    """A model of some use, on a round number of cases of which the positives are the fewer."""
    tp, fp, fn, total = (
        random.randint(20, 70),
        random.randint(6, 60),
        random.randint(6, 40),
        random.randint(3, 10) * 100,
    )
    return ConfusionMatrix(tp=tp, fp=fp, fn=fn, tn=total - tp - fp - fn)
