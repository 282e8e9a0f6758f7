"""Exercises that say what went wrong. This package knows nothing of metrics or of the other helpers."""

from helpers.practice.choice import Choice
from helpers.practice.function import Function
from helpers.practice.number import Number
from helpers.practice.workbook import Workbook

__all__ = ["Choice", "Function", "Number", "Workbook"]
