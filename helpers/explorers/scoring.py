"""Explorers of what scores are worth: their price in errors, and their truth as probabilities."""

from matplotlib.figure import Figure

from helpers._support.predictions import Predictions
from helpers._support.rows import matrices_at, outline, rows_at
from helpers._support.vocabulary import INK
from helpers._support.whatif import break_even, cost_against_blanket_rules, distort
from helpers.calibration import Calibration
from helpers.explorers.controls import slider
from helpers.explorers.engine import Explorer, Scene, panel
from helpers.explorers.tuning import rule, sweeps_of
from helpers.plots.canvas import BASELINE, MUTED, OTHER_LINES, SMALL, blank, font, heading, unit_square, write
from helpers.plots.charts import Meters
from helpers.plots.grid import Grid, in_words
from helpers.plots.scale import ScoreScale
from helpers.plots.scores import score_axis, steps
from helpers.plots.spread import Reliability
from helpers.thresholds import ThresholdSweep


def costs(data: Predictions, *, fp: int = 1, fn: int = 5) -> Explorer:
    """Set the price of each error, and see the cheapest threshold move along the cost curve."""
    (sweep,) = sweeps_of([data])
    if data.actual.all() or not data.actual.any():
        raise ValueError("Every case is of one class, so there are no errors to trade. Use data with both.")
    prices = {f"{price}": price for price in range(1, 21)}
    miss, alarm = slider("Price of a miss", prices, fn), slider("Price of a false alarm", prices, fp)

    def draw(figure: Figure) -> Scene:
        scale = ScoreScale(sweep)
        places, rows = steps(sweep, scale)
        ax = panel(figure, 62, 56, 430, 250)
        score_axis(ax, scale, "threshold")
        ax.set(ylim=(0, 2.5), yticks=[0, 1, 2])
        ax.set_ylabel("cost ÷ cost with no model", **font())
        ax.axhline(1, **BASELINE)
        (curve,) = ax.plot([], [], linewidth=2.5, drawstyle="steps-pre", **OTHER_LINES[0])
        (lowest,) = ax.plot([], [], "o", color=OTHER_LINES[1]["color"], markersize=12, clip_on=False)
        theory = ax.axvline(0, color=MUTED, linewidth=1.2)
        texts = [write(ax, -0.025, 2.9, weight="bold"), write(ax, -0.025, 2.68, "", SMALL + 1)]
        corner = panel(figure, 510, 66, 244, 224)
        grid = Grid(corner, (0, 0, *blank(corner)), data.classes)

        def move() -> str:
            price = {"fp": alarm.value, "fn": miss.value}
            best, formula = sweep.best("cost", **price), break_even(**price)
            matrix, by_formula = sweep.at(best), sweep.at(formula)
            curve.set_data(places, cost_against_blanket_rules(sweep, rows, **price))
            lowest.set_data(
                [scale.position(best)], cost_against_blanket_rules(sweep, rows_at(sweep.thresholds, [best]), **price)
            )
            theory.set_xdata([scale.position(formula)] * 2)
            grid.show(matrix)
            words = [
                f"Cheapest (the dot): {rule(best, sweep)}, at a cost of {matrix.cost(**price):,.0f}",
                f"The formula (the upright line): {rule(formula, sweep)}, at a cost of {by_formula.cost(**price):,.0f}",
            ]
            for text, line in zip(texts, words, strict=True):
                text.set_text(line)
            return f"{words[0]}, with {in_words(matrix)} {words[1]}."

        return [curve, lowest, theory, *texts, *grid.artists], move

    return Explorer("the cost of each threshold, beside the matrix at the cheapest.", [miss, alarm], draw, height=358)


def distortion(data: Predictions) -> Explorer:
    """Bend the scores without changing their order. Calibration moves, and the ROC curve does not."""
    (original,) = sweeps_of([data])
    Calibration(data.actual, original.scores)  # refuses scores that are not probabilities
    boldness = slider("Boldness", {f"{step / 10:g}": step / 10 for step in range(2, 31)}, 1)
    factors = (0.1, 0.15, 0.2, 0.3, 0.5, 0.7, 0.9, 1, 1.2, 1.5, 2, 3, 5, 7, 10)
    odds = slider("Multiply the odds by", {f"{factor:g}": factor for factor in factors}, 1)

    def draw(figure: Figure) -> Scene:
        left, right = panel(figure, 62, 34, 250, 250), panel(figure, 378, 34, 190, 250)
        diagram = Reliability(left)
        heading(left, "Calibration")
        unit_square(right, "false positive rate", "recall")
        heading(right, "Ranking")
        right.plot([0, 1], [0, 1], **BASELINE)
        (curve,) = right.plot([], [], color=INK, linewidth=2.5)
        meters = Meters(panel(figure, 592, 34, 156, 250), ["Brier", "AUC", "mean score", "prevalence"])

        def move() -> str:
            scores = distort(original.scores, boldness.value, odds.value)
            calibration, sweep = Calibration(data.actual, scores), ThresholdSweep(data.actual, scores)
            points = matrices_at(sweep, outline(sweep))
            curve.set_data(points.false_positive_rate, points.recall)
            diagram.show(calibration)
            values = calibration.brier, sweep.roc_auc, scores.mean(), points.prevalence[0]
            return meters.show(*zip(values, ["", "roc_auc", "", ""], strict=True))

        return [*diagram.artists, curve, *meters.artists], move

    return Explorer(
        "a reliability diagram beside the ROC curve of the same scores.", [boldness, odds], draw, height=338
    )
