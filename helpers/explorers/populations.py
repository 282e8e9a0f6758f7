"""Explorers that keep a model's skill and change the cases that it meets."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from helpers._support.formats import number
from helpers._support.vocabulary import INK
from helpers._support.whatif import population, simulated_shares, thousand_cases
from helpers.confusion import ConfusionMatrix
from helpers.explorers.controls import menu, percent_slider, slider
from helpers.explorers.engine import Explorer, Scene, panel
from helpers.plots.canvas import BASELINE, METRIC_LINES, OTHER_LINES, SMALL, frame, unit_square, write
from helpers.plots.charts import Meters
from helpers.plots.grid import CLASSES, in_words
from helpers.plots.spread import whiskers
from helpers.plots.waffle import Waffle

TEST_SETS = 40


def _thousand_beside_a_curve(
    figure: Figure, classes: Sequence[str], meters: list[str], metric: str
) -> tuple[Waffle, Meters, Axes]:
    ax = panel(figure, 482, 112, 250, 216)
    unit_square(ax, "prevalence", metric)
    ax.set_xticks([0, 0.25, 0.5, 0.75, 1])
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    return Waffle(panel(figure, 8, 10, 410, 360), 1000, classes), Meters(panel(figure, 482, 8, 250, 88), meters), ax


def paradox(*, prevalence: float = 0.3, flagged: float = 0.8, left_alone: float = 0.9) -> Explorer:
    """Make the positives rarer, and see doing nothing overtake a model whose skill has not changed."""
    controls = [
        percent_slider("Prevalence", prevalence, range(1, 100), wide=True),
        percent_slider("Positives flagged", flagged),
        percent_slider("Negatives left alone", left_alone),
    ]

    def draw(figure: Figure) -> Scene:
        waffle, meters, ax = _thousand_beside_a_curve(figure, CLASSES, ["the model", "doing nothing"], "accuracy")
        everywhere = np.array([0, 0.5, 1])
        ax.plot(everywhere, population(everywhere, 0, 1).baseline_accuracy, **BASELINE)
        write(ax, 0.5, 0.43, "doing nothing", ha="center", color=BASELINE["color"])
        (line,) = ax.plot([], [], linewidth=2.5, **OTHER_LINES[0])
        name = write(ax, 0.5, 0, "the model", ha="center", va="bottom")
        (now,) = ax.plot([], [], "o", linestyle=":", color=INK, markersize=8)

        def move() -> str:
            rarity, *skill = (control.value for control in controls)
            matrix, accuracy = thousand_cases(rarity, *skill), population(everywhere, *skill).accuracy
            waffle.show(matrix)
            line.set_data(everywhere, accuracy)
            # Below its line, where above would run into the baseline's name.
            name.set_y(min(accuracy[1] - 0.12, 0.29) if 0.28 < accuracy[1] < 0.46 else accuracy[1] + 0.02)
            now.set_data([matrix.prevalence] * 2, [matrix.accuracy, matrix.baseline_accuracy])
            scores = meters.show((matrix.accuracy, "accuracy"), (matrix.baseline_accuracy, "accuracy"))
            return f"{in_words(matrix)} Accuracy of {scores}"

        return [*waffle.artists, *meters.artists, line, name, now], move

    description = "1,000 cases as dots, beside the accuracy of a model and of doing nothing at each prevalence."
    return Explorer(description, controls, draw)


def base_rate(*, prevalence: float = 0.01, recall: float = 0.9, specificity: float = 0.91) -> Explorer:
    """Give one test to 1,000 people, and see its precision follow how common the illness is."""
    controls = [
        percent_slider("Prevalence", prevalence, [0.1, 0.2, 0.5, *range(1, 100)], wide=True),
        percent_slider("Recall", recall),
        percent_slider("Specificity", specificity, [*range(50, 100), 99.5, 99.8, 99.9, 100]),
    ]

    def draw(figure: Figure) -> Scene:
        waffle, meters, ax = _thousand_beside_a_curve(
            figure, ("ill", "healthy"), ["precision", "accuracy"], "precision"
        )
        everywhere = np.linspace(0.001, 1, 80) ** 2
        (line,) = ax.plot([], [], linewidth=2.5, **METRIC_LINES["precision"])
        (now,) = ax.plot([], [], "o", color=INK, markersize=9)

        def move() -> str:
            rarity, *skill = (control.value for control in controls)
            matrix = thousand_cases(rarity, *skill)
            waffle.show(matrix)
            line.set_data(everywhere, population(everywhere, *skill).precision)
            now.set_data([matrix.prevalence], [matrix.precision])
            return f"{in_words(matrix)} {meters.show((matrix.precision, 'precision'), (matrix.accuracy, 'accuracy'))}"

        return [*waffle.artists, *meters.artists, line, now], move

    return Explorer("1,000 people as dots, beside the precision of one test at each prevalence.", controls, draw)


def sample_size(truth: ConfusionMatrix) -> Explorer:
    """Draw 40 simulated test sets in the proportions of `truth`, and see their results close in as they grow."""
    if not isinstance(truth, ConfusionMatrix) or truth.tp == 0:
        raise ValueError("This explorer needs a ConfusionMatrix with at least one true positive.")
    sizes = [round(digit * 10**power) for power in (2, 3, 4) for digit in (1, 1.5, 2, 3, 4, 5, 7)] + [100_000]
    size = slider("Test set size", {f"{size:,}": size for size in sizes}, 500)
    metric = menu("Metric", ["recall", "precision", "accuracy"])

    def draw(figure: Figure) -> Scene:
        true_value = getattr(truth, metric.value)
        ax = panel(figure, 62, 58, 620, 250)
        frame(ax, f"{TEST_SETS} simulated test sets, each with its 95% interval", f"measured {metric.value}")
        ax.set(xlim=(-1, TEST_SETS), ylim=(-0.03, 1.03), xticks=[])
        ax.axhline(true_value, **BASELINE)
        write(ax, TEST_SETS + 0.4, true_value, f"truth\n{number(true_value)}", color=BASELINE["color"])
        marks = []
        for colour, marker, width in [(INK, "o", 1.5), (OTHER_LINES[1]["color"], "X", 3)]:
            marks += ax.plot([], [], color=colour, linewidth=width)
            marks += ax.plot([], [], marker, color=colour, markersize=2 + 3 * width)
        texts = [write(ax, -1, 1.2, weight="bold"), write(ax, -1, 1.11, "", SMALL + 1)]

        def move() -> str:
            measured, low, high = simulated_shares(truth, metric.value, size.value, TEST_SETS)
            holds, misses = (low <= true_value) & (true_value <= high), (true_value < low) | (high < true_value)
            for chosen, strokes, points in zip((holds, misses), marks[::2], marks[1::2], strict=True):
                places = np.flatnonzero(chosen)
                strokes.set_data(*whiskers(places, low[chosen], high[chosen]))
                points.set_data(places, measured[chosen])
            undefined = np.isnan(measured).sum()
            span = f"from {number(np.fmin.reduce(measured))} to {number(np.fmax.reduce(measured))}"
            words = [
                f"About {size.value * truth.prevalence:,.0f} positives each: {metric.value} {span}",
                f"Intervals that hold the truth: {holds.sum()}. That miss it (×): {misses.sum()}."
                + f" Undefined: {undefined}." * bool(undefined),
            ]
            for text, line in zip(texts, words, strict=True):
                text.set_text(line)
            return ". ".join(words)

        return [*marks, *texts], move

    description = "one model measured on 40 simulated test sets, each result with its interval."
    return Explorer(description, [size, metric], draw, redraw_on=[metric], height=345)
