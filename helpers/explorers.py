"""Figures with live controls. Each function returns a widget, with an attribute for each control.

The code is in beyond_accuracy/explorers/. To add one, see "An explorer" in docs/adding_a_lesson.md.
"""

from beyond_accuracy.explorers.costs import costs
from beyond_accuracy.explorers.counts import counts, fractions
from beyond_accuracy.explorers.disagreement import disagreement
from beyond_accuracy.explorers.distortion import distortion
from beyond_accuracy.explorers.f_score import f_score
from beyond_accuracy.explorers.noisy_labels import noisy_labels
from beyond_accuracy.explorers.overfitting import overfitting
from beyond_accuracy.explorers.prevalence import base_rate, paradox
from beyond_accuracy.explorers.remedies import remedies
from beyond_accuracy.explorers.sample_size import sample_size
from beyond_accuracy.explorers.spot_checks import spot_checks
from beyond_accuracy.explorers.threshold import curves, groups, threshold
from beyond_accuracy.explorers.top_k import top_k

__all__ = [
    "base_rate",
    "costs",
    "counts",
    "curves",
    "disagreement",
    "distortion",
    "f_score",
    "fractions",
    "groups",
    "noisy_labels",
    "overfitting",
    "paradox",
    "remedies",
    "sample_size",
    "spot_checks",
    "threshold",
    "top_k",
]
