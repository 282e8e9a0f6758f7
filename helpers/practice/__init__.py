"""Exercises that say what went wrong. This package needs only the standard library, and none of the other helpers."""

from helpers.practice.choice import Choice
from helpers.practice.function import Function
from helpers.practice.number import Number
from helpers.practice.workbook import Workbook

__all__ = ["Choice", "Function", "Number", "Workbook"]
