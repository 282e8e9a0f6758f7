"""How a message names an option: as a Python argument, or, to someone using the form, as its control."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

CONTROLS = {
    "sheet": "Sheet",
    "label": "Actual classes",
    "score": "Scores",
    "predicted": "Predicted classes",
    "positive": "Positive class",
    "score_means": "Meaning of the scores",
    "predicted_means": "Meaning of the predictions",
    "rows": "Rows to use",
    "count": "Times each row occurs",
    "match_case": "Letter case",
    "drop_missing": "Drop rows with a missing value",
    "threshold": "Threshold",
    "fp": "Cost of a false positive",
    "fn": "Cost of a false negative",
    "min_precision": "Minimum precision",
    "min_recall": "Minimum recall",
    "against": "Second model",
    "against_means": "Meaning of the second model",
    "by": "Groups",
    "time": "Dates",
    "cluster": "Cluster ids",
    "weight": "Sampling weights",
    "quote": "Columns to quote",
}
NOT_USED = "(none)"

_in_form = ContextVar("in_form", default=False)


@contextmanager
def in_form() -> Iterator[None]:
    """Messages that are written meanwhile name the form's controls."""
    token = _in_form.set(True)
    try:
        yield
    finally:
        _in_form.reset(token)


def option(name: str, value: object = None) -> str:
    """An option, and any value for it, in words that can follow "with".

    >>> option("score"), option("predicted", False), option("weight", "w")
    ('score=', 'predicted=False', "weight='w'")
    >>> with in_form():
    ...     option("score"), option("predicted", False), option("drop_missing", True)
    ('“Scores”', '“Predicted classes” set to “(none)”', '“Drop rows with a missing value” ticked')
    """
    if not _in_form.get():
        return f"{name}=" if value is None else f"{name}={value!r}"
    control = f"“{CONTROLS[name]}”"
    if value is None:
        return control
    if value is True:
        return f"{control} ticked"
    if value is False:
        return f"{control} set to “{NOT_USED}”"
    return f"{control} set to “{value}”"
