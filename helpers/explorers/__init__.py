"""Figures with live controls. Each function returns an ipywidget whose controls are traits.

Python works out a table, and a view in browser/ shows it, so a move never waits for the kernel.
"""

from helpers.explorers.counting import counts, fractions
from helpers.explorers.means import f_score
from helpers.explorers.populations import base_rate, paradox
from helpers.explorers.prices import costs
from helpers.explorers.probabilities import distortion
from helpers.explorers.sampling import sample_size
from helpers.explorers.tuning import curves, groups, threshold

__all__ = [
    "base_rate",
    "costs",
    "counts",
    "curves",
    "distortion",
    "f_score",
    "fractions",
    "groups",
    "paradox",
    "sample_size",
    "threshold",
]
