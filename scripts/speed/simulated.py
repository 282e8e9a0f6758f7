"""The benchmark's data. It uses nothing of the course, so that any commit can be timed on it."""

import numpy as np
import pandas as pd

MILLION = 1_000_000


def cases(rows: int, prevalence: float = 0.03) -> pd.DataFrame:
    random = np.random.default_rng(0)
    actual = random.random(rows) < prevalence
    return pd.DataFrame({"label": actual.astype(int), "score": 1 / (1 + np.exp(-random.normal(3.0 * actual - 2)))})


def with_every_column(table: pd.DataFrame) -> pd.DataFrame:
    """A column for each of the audit's options."""
    rows = len(table)
    random = np.random.default_rng(1)
    return table.assign(
        second=table.score ** random.uniform(0.5, 2, rows),
        language=random.choice(["en", "de", "fr", "es", "pl", "sw"], rows),
        date=np.datetime64("2025-01-01") + random.integers(365, size=rows),
        customer=np.char.add("C", random.integers(rows // 20, size=rows).astype(str)),
        weight=np.where(table.score >= 0.5, 1, 10),
    )
