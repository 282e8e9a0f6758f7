"""The real predictions that ship with the course. data/NOTICE.md says where each came from."""

import gzip
from functools import cache
from pathlib import Path

import numpy as np

from helpers.predictions import Predictions

COMPLAINTS = ("complaint", "no complaint")
# name: (title, file, the column that holds the model's output, classes)
CATALOGUE = {
    "rain": ("Rain in Seattle", "rain.csv", "score", ("rain", "dry")),
    "spam": ("Spambase email", "spam.csv", "score", ("spam", "not spam")),
    "thyroid": ("Thyroid patients", "thyroid.csv", "score", ("ill", "not ill")),
    "credit": ("German credit", "credit.csv", "score", ("bad loan", "good loan")),
    "cards_plain": ("Card payments, plain model", "card_fraud.csv.gz", "plain", ("fraud", "honest")),
    "cards_weighted": ("Card payments, weighted model", "card_fraud.csv.gz", "weighted", ("fraud", "honest")),
    "sentiment": ("Sentiment", "sentiment.csv", "predicted", ("happy", "neutral", "unhappy")),
    "reviews_flan": ("Review sentences, Flan", "reviews.csv", "flan", COMPLAINTS),
    "reviews_bert": ("Review sentences, BERT", "reviews.csv", "distilbert", COMPLAINTS),
    "probes_flan": ("Probe sentences, Flan", "probes.csv", "flan", COMPLAINTS),
    "probes_bert": ("Probe sentences, BERT", "probes.csv", "distilbert", COMPLAINTS),
}
# The columns that are passed on beside the labels and scores, with their NumPy types. U10 is up to 10 letters.
EXTRA_COLUMNS = {
    "amount": "float64",
    "age": "int64",
    "date": "U10",
    "review": "int64",
    "votes": "int64",
    "rating": "float64",
    "kind": "U10",
    "sentence": "U100",
}


def load_dataset(name: str) -> Predictions:
    """Real labels beside a model's predictions. Where there are scores, `predicted` is `scores >= 0.5`.

    >>> load_dataset("credit")
    German credit: 1,000 rows (300 bad loan, 700 good loan)
    """
    if name not in CATALOGUE:
        raise ValueError(f"There is no data set called {name!r}. Choose from: {', '.join(CATALOGUE)}.")
    title, file, output, classes = CATALOGUE[name]
    # Copies, so that changing one result cannot change the next.
    table = _read(file)
    scores = None if output == "predicted" else table[output].copy()
    return Predictions(
        name=title,
        classes=classes,
        actual=table["actual"].copy(),
        scores=scores,
        predicted=table["predicted"].copy() if scores is None else scores >= 0.5,
        columns={column: table[column].copy() for column in EXTRA_COLUMNS if column in table},
        is_test=table.get("test"),
    )


@cache
def _read(file: str) -> dict[str, np.ndarray]:
    path = Path(__file__).parent / "data" / file
    if not path.is_file():
        raise FileNotFoundError(
            f"This copy of the course lacks {file}. A lesson that runs alone carries a large data file only if it "
            "uses it. Work in a lesson that uses this data, such as lesson 2 for the card payments, or install the "
            "whole course."
        )
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        names = lines.readline().strip().split(",")
        label = "U7" if "predicted" in names else "bool"
        types = {"actual": label, "predicted": label, "test": "bool", **EXTRA_COLUMNS}
        table = np.loadtxt(
            lines, delimiter=",", quotechar='"', dtype=[(name, types.get(name, "float64")) for name in names]
        )
    return {name: table[name] for name in names}
