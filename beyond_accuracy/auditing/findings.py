"""The wording that findings share. Each finding names the lesson that explains it."""

import math
from dataclasses import dataclass, field, replace

from beyond_accuracy.auditing.page import Block
from helpers.intervals import Interval, critical_value

LESSONS = {
    2: "The accuracy paradox",
    3: "Precision and recall",
    5: "Thresholds",
    6: "Choosing a threshold",
    7: "ROC and precision-recall curves",
    8: "Base rates",
    9: "Uncertainty",
    10: "Calibration",
    11: "What averages hide",
    13: "Your own model",
    14: "Two models, and their errors",
    16: "After launch",
}
NOT_SIGNIFICANT = ", but the difference is not statistically significant (this does not show that there is none)"


@dataclass(frozen=True)
class Section:
    """`blocks` go under its heading, `findings` go at the top of the page, and `caveats` qualify the decision."""

    blocks: list[Block]
    findings: list[str] = field(default_factory=list)
    caveats: list[str] = field(default_factory=list)


def with_lesson(lesson: int, text: str) -> str:
    return f"{text} See lesson {lesson}, {LESSONS[lesson]}."


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def joined(parts: list[str]) -> str:
    """As in "a, b, and c"."""
    if len(parts) <= 1:
        return "".join(parts)
    return f"{', '.join(parts[:-1])}, and {parts[-1]}"


def with_interval(interval: Interval) -> str:
    """An estimate and its interval for a sentence, which has no room for the cautions under a table."""
    return interval.brief("95% interval ")


def negated(interval: Interval) -> Interval:
    # Unlike -x, 0 - x never gives -0.0, which would be shown with its sign.
    return replace(interval, estimate=0 - interval.estimate, low=0 - interval.high, high=0 - interval.low)


def bonferroni_factor(comparisons: int) -> float:
    """How much wider than a 95% interval a difference must be, when it is the largest of so many."""
    return critical_value(1 - 0.05 / comparisons) / critical_value(0.95)


def shortfall(ours: Interval, theirs: Interval) -> float:
    """How far ours lies below theirs, in 95% margins of error of the difference. It is 0 if either is undefined."""
    margin = math.hypot(ours.high - ours.estimate, theirs.estimate - theirs.low)  # Added in quadrature.
    return (theirs.estimate - ours.estimate) / margin if margin > 0 else 0
