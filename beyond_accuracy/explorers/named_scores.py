"""The checks for explorers that take the true classes and several models' scores, as scikit-learn gives them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.checks import as_column, as_numbers, as_positives, labels_in, listing, positive_class, same_length
from helpers.predictions import Predictions


def as_named_scores(y_true: ArrayLike, scores: Any) -> tuple[np.ndarray, dict[str, np.ndarray]]:
    """Whether each case is positive, and each model's scores. `scores` is a dict or a pandas DataFrame."""
    labels = labels_in(as_column(y_true, "y_true"), "y_true")
    if positive_class(labels, None) is None:
        raise ValueError(
            f"`y_true` holds {listing(labels)}. Pass True for a positive and False for a negative, "
            f"as in y_true == {labels[-1]!r}."
        )
    (actual,) = as_positives(None, y_true=y_true)
    if not actual.any():
        raise ValueError("`y_true` has no positives, so recall is undefined. Pass data with at least one.")
    # A DataFrame is known by its attributes, so that pandas need not be imported.
    is_named = isinstance(scores, Mapping) or (hasattr(scores, "columns") and hasattr(scores, "items"))
    if not is_named or not list(scores):
        raise ValueError('`scores` needs a name for each model. Pass a DataFrame, or a dict such as {"plain": scores}.')
    models: dict[str, np.ndarray] = {}
    for key, values in scores.items():
        name = str(key)
        argument = f"scores[{name!r}]"
        if name in models:
            raise ValueError(f"`scores` has two models named {name!r}. Give each its own name.")
        if isinstance(values, Predictions):
            raise ValueError(f"`{argument}` is a whole data set. Pass only its scores, as in data.scores.")
        models[name] = as_numbers(values, argument)
        same_length(y_true=actual, **{argument: models[name]})
    return actual, models
