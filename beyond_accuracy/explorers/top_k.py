"""The explorer of precision and recall among the k cases with the highest scores."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from beyond_accuracy.explorers.controls import Menu, Slider
from beyond_accuracy.explorers.named_scores import as_named_scores
from beyond_accuracy.explorers.widget import Explorer, Setting
from beyond_accuracy.plots import charts
from beyond_accuracy.plots.canvas import SMALL, blank, dots, font, heading, write
from beyond_accuracy.plots.long_names import fit
from helpers.display import INK, number

MOST_RANKS, FIRST_K = 500, 50
COLUMNS = 25


class TopK(Explorer):
    _browser_view = "top_k"
    _description = "the cases with the highest scores as dots, cut after the top k, beside precision@k and recall@k."
    model, k = Setting(), Setting()

    def _draw(self, figure: Figure) -> str:
        ranked = np.array(self._table["ranked"][self._table["controls"]["model"]["values"].index(self.model)])
        k, positives, (left, right) = self.k, self._table["positives"], figure.subplots(1, 2)
        ranks, tp = np.arange(1, len(ranked) + 1), ranked.cumsum()
        curves = {"precision": tp / ranks, "recall": tp / positives}
        readings = ", ".join(f"{name}@{k} {number(float(curve[k - 1]))}" for name, curve in curves.items())
        counts = _in_words(int(tp[k - 1]), k, positives)
        figure.suptitle(f"{fit(left, self.model, 130)}: {counts}", x=0.01, ha="left", **font(weight="bold"))
        charts.lines(ranks, curves, x_label="k", y_label="", marks={"": k}, ax=right).set_ylim(0, 1.05)
        heading(right, readings)
        _ranked_list(left, ranked == 1, k)
        return f"{self.model}: {counts} {readings.capitalize()}."


def _in_words(tp: int, k: int, positives: int) -> str:
    in_all = "is 1 positive" if positives == 1 else f"are {positives:,} positives"
    return f"{tp} of the top {k} {'is' if tp == 1 else 'are'} positive. There {in_all} in all."


def _ranked_list(ax: Axes, positive: np.ndarray, k: int) -> None:
    """The cases in reading order, with a line after the first k, over a key."""
    width, height = blank(ax)
    across, down = width / COLUMNS, (height - 44) / (MOST_RANKS / COLUMNS)
    rows, columns = np.divmod(np.arange(len(positive)), COLUMNS)
    top = np.arange(len(positive)) < k
    outcomes = {
        "tp": (top & positive, f"positive, top {k}"),
        "fp": (top & ~positive, f"negative, top {k}"),
        "fn": (~top & positive, "positive, ranked lower"),
        "tn": (~top & ~positive, "negative, ranked lower"),
    }
    for index, (cell, (own, meaning)) in enumerate(outcomes.items()):
        dots(ax, cell, 0.62 * min(across, down)).set_data((columns[own] + 0.5) * across, (rows[own] + 0.5) * down)
        x, y = 7 + index // 2 * width / 2, height - 26 + index % 2 * 18
        dots(ax, cell, 10).set_data([x], [y])
        write(ax, x + 11, y, meaning, SMALL)
    x, y = (columns[k - 1] + 1) * across, rows[k - 1] * down
    ax.plot([0, x, x, width], [y + down, y + down, y, y], color=INK, linewidth=2, clip_on=False)


def top_k(y_true: ArrayLike, scores: Any) -> TopK:
    """Take the k cases with the highest scores, and see precision@k and recall@k.

    `scores` is a dict or a DataFrame of each model's scores.
    """
    actual, models = as_named_scores(y_true, scores)
    if len(actual) < 2:
        raise ValueError("There is only one case, so there is nothing to rank. Pass two or more.")
    # Ties are broken at random, since a file may be sorted by class.
    shuffled = np.random.default_rng(0).permutation(len(actual))
    tops = [shuffled[np.argsort(-values[shuffled], kind="stable")[:MOST_RANKS]] for values in models.values()]
    table = {
        "ranked": [actual[top].astype(int).tolist() for top in tops],
        "positives": int(actual.sum()),
        "columns": COLUMNS,
    }
    names, most = list(models), len(tops[0])
    controls: dict[str, Menu | Slider] = {
        "model": Menu("Model", names, names),
        "k": Slider("k", list(range(1, most + 1))),
    }
    return TopK(controls, table, model=names[0], k=min(FIRST_K, most))
