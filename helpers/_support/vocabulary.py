"""The course's names and colours, shared by its tables and its figures."""

from typing import Any, NamedTuple


class Outcome(NamedTuple):
    name: str
    colour: str
    tint: str


# In the matrix's reading order. The hues are Okabe and Ito's, which colour-blind readers can tell apart.
OUTCOMES = {
    "tp": Outcome("true positives", "#0072B2", "#DCECF7"),
    "fn": Outcome("false negatives", "#D55E00", "#FBE4D6"),
    "fp": Outcome("false positives", "#E69F00", "#FDF1CF"),
    "tn": Outcome("true negatives", "#77828C", "#EFF1F3"),
}
INK = "#1F2933"

# attribute: (what we call it, why it can be 0/0)
METRICS = {
    "accuracy": ("accuracy", "there are no cases"),
    "baseline_accuracy": ("do-nothing accuracy", "there are no cases"),
    "prevalence": ("prevalence", "there are no cases"),
    "precision": ("precision", "nothing was flagged"),
    "recall": ("recall", "there are no positives"),
    "specificity": ("specificity", "there are no negatives"),
    "false_positive_rate": ("false positive rate", "there are no negatives"),
    "f1": ("F1", "no positives and no flags"),
    "balanced_accuracy": ("balanced accuracy", "one class is absent"),
    "mcc": ("MCC", "a row or column is empty"),
    "kappa": ("kappa", "only one class occurs"),
    "roc_auc": ("AUC", "one class is absent"),
    "average_precision": ("average precision", "there are no positives"),
    "macro_f1": ("macro F1", "there are no cases"),
    "weighted_f1": ("weighted F1", "there are no cases"),
    "micro_f1": ("micro F1", "there are no cases"),
}

# The metrics that are a share of some cases: (the cells on top, the cells below).
SHARES = {
    "accuracy": (("tp", "tn"), ("tp", "fp", "fn", "tn")),
    "precision": (("tp",), ("tp", "fp")),
    "recall": (("tp",), ("tp", "fn")),
    "specificity": (("tn",), ("tn", "fp")),
    "false_positive_rate": (("fp",), ("fp", "tn")),
    "prevalence": (("tp", "fn"), ("tp", "fp", "fn", "tn")),
}
AREAS = ("roc_auc", "average_precision")


def share(counts: Any, metric: str) -> tuple[Any, Any]:
    """The numerator and the denominator of a metric in SHARES, for a figure or an interval that needs them apart."""
    top, bottom = (sum(getattr(counts, cell) for cell in cells) for cells in SHARES[metric])
    return top, bottom


def label(metric: str) -> str:
    return METRICS[metric][0] if metric in METRICS else metric.upper() if metric in OUTCOMES else metric
