"""The wrong beliefs that the course sets out to remove. The bank has an answer that each of them leads to."""

from enum import Enum


class Misconception(Enum):
    CELLS = "An error is named after the actual class."
    LAYOUT = "Each kind of error is in the same corner of every confusion matrix."
    IMBALANCE = "Accuracy can be trusted once the classes are balanced."
    PRECISION_AND_FPR = "High precision means a low false positive rate."
    PLAIN_MEAN = "F1 is the arithmetic mean of precision and recall."
    NO_BASELINE = "F1 has no baseline to beat."
    SWAPPED_CLASSES = "It makes no difference which class is called positive."
    NOTHING_FLAGGED = "Precision is 0 when nothing is flagged."
    SMOOTH_PRECISION = "Precision always rises with the threshold."
    TUNING_ON_TEST = "The threshold may be chosen on the test set."
    HARD_LABELS = "An ROC curve can be made from predicted classes."
    TRAPEZOID = "Average precision joins the points with straight lines."
    PREVALENCE = "Precision does not depend on how common the positives are."
    COPY_THEN_SPLIT = "The rare class may be oversampled before the data is split."
    MACRO_AND_MICRO = "Macro and micro F1 are the same average."
    NO_INTERVAL = "A metric needs no confidence interval."
    AUC_AND_HONESTY = "A high AUC means that the scores are calibrated probabilities."
    MORE_ROWS = "More rows from the same people are as good as more people."
    TRUE_LABELS = "The labels are always correct."
    RECALL_FROM_FLAGS = "Recall can be measured on the flagged cases alone."
