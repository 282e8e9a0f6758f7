"""What the audit's test files share: simulated models, and ways to read a report."""

import re
from dataclasses import replace

import numpy as np
from bs4 import BeautifulSoup

from helpers import load_dataset
from helpers.predictions import Predictions

LOANS, COSTS = load_dataset("credit"), {"fp": 1, "fn": 5}
ROWS = 6000
DAYS = np.datetime64("2025-01-01") + np.arange(ROWS) * 365 // ROWS
LANGUAGES = np.array(["en", "en", "en", "de", "de", "sw"])[np.arange(ROWS) % 6]


def simulated(apart=3.0, seed=0, rows=ROWS, **columns):
    random = np.random.default_rng(seed)
    actual = random.random(rows) < 0.25
    scores = 1 / (1 + np.exp(2 - apart * actual - random.normal(size=rows)))
    columns = {name: np.asarray(values) for name, values in columns.items()}
    return Predictions(name="simulated", classes=("yes", "no"), actual=actual, scores=scores, columns=columns)


def finding(report, pattern):
    (found,) = filter(None, (re.search(pattern, each) for each in report.findings))
    return found


def hard(data):
    return replace(data, scores=None, predicted=data.scores >= 0.5)


def tables(report, heading):
    """The rows of every table under a heading, each as a dictionary."""
    found = []
    for tag in BeautifulSoup(report.html(), "html.parser").find("h4", string=heading).find_all_next(["h4", "table"]):
        if tag.name == "h4":
            break
        header, *rows = ([cell.get_text() for cell in row.find_all(["th", "td"])] for row in tag.find_all("tr"))
        found += [dict(zip(header, row, strict=True)) for row in rows]
    return found
