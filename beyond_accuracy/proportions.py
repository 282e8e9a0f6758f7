"""The numerator and the denominator of each metric that is a proportion. helpers/confusion.py computes the metrics."""

from typing import Any

# metric: (the cells of its numerator, the cells of its denominator)
SHARES = {
    "accuracy": (("tp", "tn"), ("tp", "fp", "fn", "tn")),
    "precision": (("tp",), ("tp", "fp")),
    "recall": (("tp",), ("tp", "fn")),
    "specificity": (("tn",), ("tn", "fp")),
    "false_positive_rate": (("fp",), ("fp", "tn")),
    "prevalence": (("tp", "fn"), ("tp", "fp", "fn", "tn")),
}


def share(counts: Any, metric: str) -> tuple[Any, Any]:
    """The numerator and the denominator of a metric in SHARES, for a figure or an interval that needs them apart."""
    numerator, denominator = (sum(getattr(counts, cell) for cell in cells) for cells in SHARES[metric])
    return numerator, denominator
