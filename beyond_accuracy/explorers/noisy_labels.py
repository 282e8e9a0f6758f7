"""The explorer of what wrong labels do to a model's measured precision and recall."""

from matplotlib.figure import Figure

from beyond_accuracy.explorers.controls import Menu, Slider, percentage
from beyond_accuracy.explorers.prevalence import PREVALENCES, population, prevalence_chart
from beyond_accuracy.explorers.widget import Explorer, Setting, proportions
from helpers.confusion import Matrices
from helpers.display import number

# Each model's true recall and specificity.
SKILLS = {"perfect": (1, 1), "good": (0.8, 0.95)}


class NoisyLabels(Explorer):
    _browser_view = "noisy_labels"
    _description = "a model's true precision and recall, and those measured against an annotator's noisy labels."
    model, prevalence, missed, invented = Setting(), Setting(), Setting(), Setting()

    def _draw(self, figure: Figure) -> str:
        skill = SKILLS[self.model]
        true_curves, true_here = population(PREVALENCES, *skill), population(self.prevalence, *skill)
        measured_curves = relabelled(true_curves, self.missed, self.invented)
        measured_here = relabelled(true_here, self.missed, self.invented)
        titles = []
        for ax, metric in zip(figure.subplots(1, 2), self._table["metrics"], strict=True):
            true, measured = getattr(true_here, metric), getattr(measured_here, metric)
            titles.append(f"{metric.capitalize()}: true {number(true)}, measured {number(measured)}")
            curves = {"measured": getattr(measured_curves, metric), "true": getattr(true_curves, metric)}
            prevalence_chart(ax, curves, metric, (self.prevalence, measured), titles[-1])
            ax.set_ylim(0, 1.12)
        return ". ".join(titles) + "."


def noisy_labels(*, prevalence: float = 0.3, missed: float = 0.1, invented: float = 0.05) -> NoisyLabels:
    """Score a model against labels that have errors in both classes, and compare that with the ground truth."""
    controls: dict[str, Menu | Slider] = {
        "model": Menu("Model", list(SKILLS), ["never wrong", "recall 0.8, specificity 0.95"]),
        "prevalence": percentage("Prevalence", range(1, 100)),
        "missed": percentage("Positives mislabelled", range(51)),
        "invented": percentage("Negatives mislabelled", [0, 0.1, 0.2, 0.5, *range(1, 51)]),
    }
    table = {"skills": SKILLS, "metrics": proportions("precision", "recall")}
    return NoisyLabels(controls, table, model="perfect", prevalence=prevalence, missed=missed, invented=invented)


def relabelled(truth: Matrices, missed: float, invented: float) -> Matrices:
    """The same predictions, scored against labels whose errors are independent of the model's."""
    return Matrices(
        tp=truth.tp * (1 - missed) + truth.fp * invented,
        fp=truth.tp * missed + truth.fp * (1 - invented),
        fn=truth.fn * (1 - missed) + truth.tn * invented,
        tn=truth.fn * missed + truth.tn * (1 - invented),
    )
