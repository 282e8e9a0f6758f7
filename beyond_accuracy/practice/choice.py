"""An exercise whose answer is one of a few words."""

import re
from dataclasses import dataclass
from typing import Any

from beyond_accuracy.practice.exercise import Exercise
from beyond_accuracy.practice.feedback import Feedback
from beyond_accuracy.practice.values import describe

# Each row names one thing. "False alarm rate" is left out, since different fields mean different things by it.
SYNONYMS = [
    ("precision", "positive predictive value", "PPV"),
    ("recall", "sensitivity", "true positive rate", "TPR", "TP rate", "hit rate"),
    ("specificity", "true negative rate", "TNR", "TN rate"),
    ("false positive rate", "FPR", "FP rate", "fall-out"),
    ("average precision", "AP"),
    ("AUC", "ROC AUC", "AUC ROC", "AUROC", "area under the curve", "area under the ROC curve"),
    ("calibrated", "well calibrated", "calibration"),
    ("ranked", "ranking"),
    ("rates", "rate", "recall and false positive rate", "its recall and its false positive rate", "recall and FPR"),
]


@dataclass(kw_only=True)
class Choice(Exercise):
    """The answer is a word. `mistakes` has each of the other options, and why it is wrong."""

    @property
    def options(self) -> list[str]:
        return [self.solved[self.name], *self.mistakes]

    def option_for(self, text: str) -> str | None:
        """The option that `text` names. Its own spelling comes first, in case two options are synonyms."""
        matches = (option for key in (_letters, _meaning) for option in self.options if key(option) == key(text))
        return next(matches, None)

    def mark(self, answer: Any) -> Feedback:
        option = self.option_for(answer) if isinstance(answer, str) else None
        if option is None:
            listed = ", ".join(f'`"{option}"`' for option in sorted(self.options))
            return Feedback("wrong", f"Answer with one of {listed}, in quotes. This got {describe(answer)}.")
        if option in self.mistakes:
            return Feedback("wrong", self.mistakes[option])
        if _letters(answer) != _letters(option):
            return self.right(f'This course calls it `"{option}"`.')
        return self.right()


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())


def _meaning(text: str) -> str:
    """The same for every name of one thing, as for "model B" and "B", or "AP score" and "average precision"."""
    letters = re.sub(r"^(the)?(model)?|score$", "", _letters(text))
    return next((_letters(row[0]) for row in SYNONYMS if letters in map(_letters, row)), letters)
