"""The explorer of the cases on which two models disagree."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from beyond_accuracy.explorers.controls import Slider, ThresholdControl
from beyond_accuracy.explorers.sweep_tables import sweeps_of
from beyond_accuracy.explorers.widget import OpenEndedExplorer, Setting
from beyond_accuracy.intervals.cases import check_same_cases
from beyond_accuracy.plots import charts
from beyond_accuracy.plots.canvas import font
from beyond_accuracy.plots.confusion_matrix import two_names
from beyond_accuracy.plots.long_names import fit, shortened
from beyond_accuracy.plots.score_scale import ScoreScale
from helpers.display import OUTCOMES, number
from helpers.predictions import Predictions
from helpers.thresholds import ThresholdSweep, flagged_at, rows_at, threshold_text

# The table has an entry for each pair of stops.
MOST_STOPS = 70
MOST_LETTERS = 13


class Disagreement(OpenEndedExplorer):
    _browser_view = "disagreement"
    _description = "two models' thresholds, and the discordant pairs: the cases that only one model gets right."
    first, second = Setting(), Setting()

    def _update_exact(self) -> None:
        """The table's counts again, with any threshold that lies between two stops as one more stop."""
        values, usual = (self.first, self.second), [self._table["controls"][name]["stops"] for name in self._rules]
        if any(value not in own for value, own in zip(values, self._exact.get("stops", usual), strict=True)):
            stops = [sorted({*own, value}) for own, value in zip(usual, values, strict=True)]
            self._exact = _pairs(self._source, stops) | {"stops": stops}

    def _draw(self, figure: Figure) -> str:
        here = _pairs(self._source, [[self.first], [self.second]])
        counts = here["only_right"][0][0]
        ax = figure.add_subplot()
        positive, negative = (fit(ax, name, 150) for name in self._table["classes"])
        bars: dict[str, float] = {}
        sentences, titles = [], []
        for model, (tp, tn) in zip(here["models"], (counts[:2], counts[2:]), strict=True):
            name = fit(ax, model["name"], 150)
            bars |= {f"only {name} is right: {positive}": tp, f"only {name} is right: {negative}": tn}
            summary = f"flags {model['flagged'][0]} of the cases, and is the only one right on {tp + tn:,}."
            sentences.append(f"{model['name']} {summary}")
            titles.append(f"{name} {summary}")
        figure.suptitle("\n".join(titles), x=0.01, ha="left", **font(weight="bold"))
        charts.bars(bars, axis="cases", ax=ax)
        for bar, cell in zip(ax.patches, ["tp", "tn"] * 2, strict=True):
            bar.set_facecolor(OUTCOMES[cell].colour)
        return " ".join(sentences)


def _stops(sweep: ThresholdSweep, start: float) -> list[float]:
    """The start, the scale's ticks and its end, and round thresholds of which no two flag the same cases."""
    scale = ScoreScale(sweep)
    stops = scale.stops[np.sort(np.unique(rows_at(sweep.thresholds, scale.stops), return_index=True)[1])]
    stops = stops[np.linspace(0, len(stops) - 1, MOST_STOPS).round().astype(int)]
    chosen = {float(threshold_text(stop, sweep)) for stop in (*stops, *scale.ticks, scale.stops[-1])} | {start}
    # A slider needs two ends, even if every score is the same.
    return sorted(chosen if len(chosen) > 1 else {start, start + 1})


def _only_right(sweeps: Sequence[ThresholdSweep], stops: Sequence[Sequence[float]]) -> list[Any]:
    """For each pair of stops: the positives and the negatives that only the first gets right, then the second's."""
    # A case's level is how many of the stops flag it.
    levels: Any = [sum(flagged_at(each.scores, stop) for stop in own) for each, own in zip(sweeps, stops, strict=True)]
    cases = np.zeros((2, len(stops[0]) + 1, len(stops[1]) + 1), dtype=int)
    np.add.at(cases, (sweeps[0].actual.astype(int), *levels), 1)
    unflagged = cases.cumsum(axis=1).cumsum(axis=2)
    by_both = unflagged[:, :-1, :-1]
    first_flags, second_flags = unflagged[:, -1:, :-1] - by_both, unflagged[:, :-1, -1:] - by_both
    return list(np.stack([first_flags[1], second_flags[0], second_flags[1], first_flags[0]], axis=-1).tolist())


def _pairs(sweeps: Mapping[str, ThresholdSweep], stops: Sequence[Sequence[float]]) -> dict[str, Any]:
    """Each model's readings at each of its stops, and the disagreements at each pair of stops."""
    models = []
    for (name, sweep), own in zip(sweeps.items(), stops, strict=True):
        matrices = [sweep.at(stop) for stop in own]
        flagged = [number(each.flagged / each.total) for each in matrices]
        models.append({"name": str(name), "flagged": flagged, "accuracy": [number(each.accuracy) for each in matrices]})
    return {"models": models, "only_right": _only_right(list(sweeps.values()), stops)}


def _short_names(names: Iterable[object]) -> list[str]:
    """For the two sliders, which must not end up with one label."""
    short = [name if len(name) <= MOST_LETTERS else shortened(name, MOST_LETTERS)[0] for name in map(str, names)]
    return short if short[0] != short[1] else ["the first", "the second"]


def disagreement(models: Mapping[str, Predictions], *, thresholds: Sequence[float] = (0.5, 0.5)) -> Disagreement:
    """Give each of two named models its own threshold, and see the discordant pairs, where only one is right."""
    both = list(models.values()) if isinstance(models, Mapping) else []
    if len(both) != 2:
        raise ValueError('This explorer needs two named models, as in {"old": first, "new": second}.')
    sweeps = sweeps_of(both)
    check_same_cases(*both)
    if (
        np.shape(thresholds) != (2,)
        or not np.isfinite(starts := [ThresholdControl().accept(each) for each in thresholds]).all()
    ):
        raise ValueError("Give one finite threshold for each model, as in thresholds=(0.2, 0.3).")
    stops = [_stops(sweep, start) for sweep, start in zip(sweeps, starts, strict=True)]
    controls = {
        trait: Slider(f"Threshold for {name}", own, between=True)
        for trait, name, own in zip(("first", "second"), _short_names(models), stops, strict=True)
    }
    named = dict(zip(models, sweeps, strict=True))
    table = {"classes": two_names(both[0].classes), "total": len(both[0])} | _pairs(named, stops)
    return Disagreement(controls, table, named, first=starts[0], second=starts[1])
