"""The wording that findings share. Each names the lesson that explains it, and says when it could be luck."""

import math
from dataclasses import dataclass, field, replace

from beyond_accuracy.auditing.page import Block
from helpers.intervals import Interval, standard_errors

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
LUCK = ", but that could be luck"


@dataclass(frozen=True)
class Section:
    """`caveats` are reasons not to take the decision at its word."""

    blocks: list[Block]
    findings: list[str] = field(default_factory=list)
    caveats: list[str] = field(default_factory=list)


def see(lesson: int, text: str) -> str:
    return f"{text} See lesson {lesson}, {LESSONS[lesson]}."


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def joined(parts: list[str]) -> str:
    return ", ".join(parts[:-1]) + ", and " + parts[-1] if len(parts) > 1 else "".join(parts)


def spelt_out(interval: Interval) -> str:
    """For a sentence, which has no room for the cautions under a table."""
    return interval.brief("95% interval ")


def negated(interval: Interval) -> Interval:
    low, estimate, high = (0 - value for value in (interval.high, interval.estimate, interval.low))
    return replace(interval, estimate=estimate, low=low, high=high)


def allowing_for(looks: int) -> float:
    """How much further than a 95% interval a gap must reach, when it is the widest of so many (Bonferroni)."""
    return standard_errors(1 - 0.05 / looks) / standard_errors(0.95)


def shortfall(ours: Interval, theirs: Interval) -> float:
    """How far ours lies below theirs, in units of the gap's own 95% reach. It is 0 if either is undefined."""
    reach = math.hypot(ours.high - ours.estimate, theirs.estimate - theirs.low)
    return (theirs.estimate - ours.estimate) / reach if reach > 0 else 0
