"""One bank of questions, and its four uses: the learner's self-test, a quiz, an exam and homework."""

from beyond_accuracy.assessment.final import self_test

__all__ = ["self_test"]
