"""The explorer of the F score."""

import numpy as np
from matplotlib.figure import Figure

from helpers._support.vocabulary import INK
from helpers._support.whatif import f_beta, plain_mean
from helpers.explorers.controls import slider
from helpers.explorers.engine import Explorer, Scene, panel
from helpers.plots.canvas import MUTED, SMALL, frame, heading
from helpers.plots.charts import Meters

LEVELS = [0, 0.2, 0.4, 0.6, 0.8, 1]
SHADES = ["#FFFFFF", "#EEF1F4", "#DDE2E8", "#C9D1DA", "#B3BECA"]


def f_score(*, precision: float = 0.9, recall: float = 0.2) -> Explorer:
    """Move precision, recall and beta over the contours of F, beside those of the plain mean."""
    up_to_one = {f"{step / 100:.2f}": step / 100 for step in range(101)}
    sliders = [slider("Precision", up_to_one, precision), slider("Recall", up_to_one, recall)]
    beta = slider("Beta", {f"{value:g}": value for value in (0.25, 0.5, 1, 2, 4)}, 1)

    def draw(figure: Figure) -> Scene:
        name = f"F{beta.value:g}"
        across, up = np.meshgrid(*[np.linspace(0, 1, 81)] * 2)
        points = []
        for left, title, heights in [
            (62, "Plain mean", plain_mean(up, across)),
            (322, name, f_beta(up, across, beta.value)),
        ]:
            ax = panel(figure, left, 34, 215, 215)
            ax.contourf(across, up, heights, LEVELS, colors=SHADES, extend="max")
            contours = ax.contour(across, up, heights, LEVELS[1:-1], colors=MUTED, linewidths=1)
            ax.clabel(contours, fontsize=SMALL, colors=INK, manual=[(level, level) for level in LEVELS[1:-1]])
            frame(ax, "recall", "precision" if left == 62 else "")
            heading(ax, title)
            ax.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
            points += ax.plot([], [], "o", color=INK, markeredgecolor="white", markersize=14, clip_on=False)
        meters = Meters(panel(figure, 575, 34, 170, 215), ["precision", "recall", "plain mean", name])

        def move() -> str:
            pair = sliders[0].value, sliders[1].value
            for point in points:
                point.set_data([pair[1]], [pair[0]])
            return meters.show(*((value, "") for value in (*pair, plain_mean(*pair), f_beta(*pair, beta.value))))

        return [*points, *meters.artists], move

    description = "one model as a point on two maps of precision against recall, with the contours of each mean."
    return Explorer(description, [*sliders, beta], draw, redraw_on=[beta], height=305)
