"""The explorer of what wrong labels do to a model's measured precision and recall."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from beyond_accuracy.explorers.controls import Menu, Slider, percentage
from beyond_accuracy.explorers.prevalence import population
from beyond_accuracy.explorers.widget import Explorer, Setting, shares
from beyond_accuracy.plots import charts
from beyond_accuracy.plots.canvas import BASELINE, METRIC_LINES
from helpers.confusion import Matrices
from helpers.display import INK, number

# Each model's true recall and specificity.
SKILLS = {"perfect": (1, 1), "good": (0.8, 0.95)}
PREVALENCES = np.linspace(0, 1, 201)[1:] ** 2


class NoisyLabels(Explorer):
    _browser_view = "noisy_labels"
    _description = "a model's true precision and recall, and those measured against a labeller who slips."
    model, prevalence, missed, invented = Setting(), Setting(), Setting(), Setting()

    def _draw(self, figure: Figure) -> str:
        truth, said = population(np.append(PREVALENCES, self.prevalence), *SKILLS[self.model]), []
        measured = relabelled(truth, self.missed, self.invented)
        for ax, metric in zip(figure.subplots(1, 2), self._table["metrics"], strict=True):
            (*true, true_here), (*seen, seen_here) = getattr(truth, metric), getattr(measured, metric)
            said.append(f"{metric.capitalize()}: true {number(true_here)}, measured {number(seen_here)}")
            curves = {"measured": seen, "true": true}
            charts.lines(PREVALENCES, curves, x_label="prevalence", y_label=metric, title=said[-1], ax=ax)
            for line, name, style in zip(ax.lines, ax.texts, (METRIC_LINES[metric], BASELINE), strict=False):
                line.set(**style)
                name.set_color(style["color"])
            ax.set_ylim(0, 1.12)
            ax.xaxis.set_major_formatter(PercentFormatter(1))
            ax.plot(self.prevalence, seen_here, "o", color=INK, markersize=9, clip_on=False)
        return ". ".join(said) + "."


def noisy_labels(*, prevalence: float = 0.3, missed: float = 0.1, invented: float = 0.05) -> NoisyLabels:
    """Score a model against labels that miss some positives and invent others, and compare that with the truth."""
    controls: dict[str, Menu | Slider] = {
        "model": Menu("Model", list(SKILLS), ["never wrong", "recall 0.8, specificity 0.95"]),
        "prevalence": percentage("Prevalence", range(1, 100)),
        "missed": percentage("Positives mislabelled", range(51)),
        "invented": percentage("Negatives mislabelled", [0, 0.1, 0.2, 0.5, *range(1, 51)]),
    }
    table = {"skills": SKILLS, "metrics": shares("precision", "recall")}
    return NoisyLabels(controls, table, model="perfect", prevalence=prevalence, missed=missed, invented=invented)


def relabelled(truth: Matrices, missed: float, invented: float) -> Matrices:
    """The same predictions, scored against a labeller whose slips have nothing to do with the model's."""
    return Matrices(
        tp=truth.tp * (1 - missed) + truth.fp * invented,
        fp=truth.tp * missed + truth.fp * (1 - invented),
        fn=truth.fn * (1 - missed) + truth.tn * invented,
        tn=truth.fn * missed + truth.tn * (1 - invented),
    )
