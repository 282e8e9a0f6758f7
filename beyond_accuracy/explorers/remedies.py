"""The explorer of remedies for class imbalance, compared with moving the plain model's threshold."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from beyond_accuracy.curve_points import matrices_at, outline, precision_steps
from beyond_accuracy.explorers.controls import Menu, Slider
from beyond_accuracy.explorers.named_scores import as_named_scores
from beyond_accuracy.explorers.widget import Explorer, Setting, rounded
from beyond_accuracy.plots.canvas import OTHER_LINES, heading, unit_square
from beyond_accuracy.plots.line_labels import label_lines
from beyond_accuracy.plots.long_names import fit, shortened
from helpers.display import INK, number
from helpers.thresholds import ThresholdSweep

DEFAULT = 0.5
THRESHOLDS = [step / 100 for step in range(1, 100)]
MOST_LETTERS = 18


class Remedies(Explorer):
    _browser_view = "remedies"
    _description = "the plain model's precision-recall curve, and each remedy for class imbalance as a point."
    remedy, threshold = Setting(), Setting()

    def _draw(self, figure: Figure) -> str:
        plain, others, ax = self._table["plain"], self._table["remedies"], figure.add_subplot()
        chosen = next(each for each in others if each["name"] == self.remedy)
        for other in others:
            ax.plot(*_place(other["results"][0]), "D", color=INK, alpha=0.4, markersize=5, clip_on=False)
        shown = [
            (chosen, DEFAULT, chosen["results"][0], INK, 1.3, "D"),
            (
                plain,
                self.threshold,
                plain["results"][THRESHOLDS.index(self.threshold)],
                OTHER_LINES[1]["color"],
                2.5,
                "o",
            ),
        ]
        names = {}
        sentences: list[str] = []
        titles: list[str] = []
        for model, threshold, result, colour, weight, marker in shown:
            (line,) = ax.plot(*np.transpose(model["curve"]), drawstyle="steps-pre", color=colour, linewidth=weight)
            (point,) = ax.plot(*_place(result), marker, color=colour, markersize=12, clip_on=False)
            names[line if model is plain or None in result["place"] else point] = model["name"]
            readings = (
                f"at {threshold}: precision {result['precision']}, recall {result['recall']}, "
                f"average precision {model['average_precision']}."
            )
            sentences.insert(0, f"{model['name']} {readings}")
            titles.insert(0, f"{fit(ax, model['name'], 130)} {readings}")
        unit_square(ax, "recall", "precision")
        heading(ax, "\n".join(titles))
        label_lines(ax, names)
        return " ".join(sentences)


def _place(result: dict[str, Any]) -> np.ndarray:
    """Recall and precision, with NaN for a precision that is undefined."""
    return np.array(result["place"], dtype=float)


def _result(sweep: ThresholdSweep, threshold: float) -> dict[str, Any]:
    matrix = sweep.at(threshold)
    return {
        "place": rounded([matrix.recall, matrix.precision]),
        "precision": number(matrix.precision, "precision"),
        "recall": number(matrix.recall),
    }


def _model(name: str, sweep: ThresholdSweep, thresholds: list[float]) -> dict[str, Any]:
    points = matrices_at(sweep, outline(sweep))
    return {
        "name": name,
        "short_name": name if len(name) <= MOST_LETTERS else shortened(name, MOST_LETTERS)[0],
        "curve": rounded(np.transpose([points.recall, precision_steps(points)])),
        "average_precision": number(sweep.average_precision),
        "results": [_result(sweep, threshold) for threshold in thresholds],
    }


def remedies(y_true: ArrayLike, scores: Any) -> Remedies:
    """Move the plain model's threshold, and compare it with each remedy for class imbalance at a threshold of 0.5.

    `scores` is a dict or a DataFrame of each model's probabilities. The first is the plain model.
    """
    actual, models = as_named_scores(y_true, scores)
    if len(models) < 2:
        raise ValueError('This explorer needs the plain model and a remedy, as in {"plain": first, "SMOTE": second}.')
    for name, values in models.items():
        if (outside := (values < 0) | (values > 1)).any():
            raise ValueError(
                f"`scores[{name!r}]` holds {values[outside.argmax()]:g} at index {outside.argmax()}, but a probability "
                "lies between 0 and 1. Pass model.predict_proba(X)[:, 1]."
            )
    plain, *others = models
    table = {
        "plain": _model(plain, ThresholdSweep(actual, models[plain]), THRESHOLDS),
        "remedies": [_model(name, ThresholdSweep(actual, models[name]), [DEFAULT]) for name in others],
        "default": DEFAULT,
    }
    controls: dict[str, Menu | Slider] = {
        "remedy": Menu("Remedy", others, others),
        "threshold": Slider("Plain model's threshold", THRESHOLDS),
    }
    return Remedies(controls, table, remedy=others[0], threshold=DEFAULT)
