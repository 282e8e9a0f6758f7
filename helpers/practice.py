"""Exercises that say what went wrong. The code is in beyond_accuracy/practice/, and needs only the standard library."""

from beyond_accuracy.practice.choice import Choice
from beyond_accuracy.practice.function import Function
from beyond_accuracy.practice.number import Number
from beyond_accuracy.practice.step import NotYet, Step
from beyond_accuracy.practice.workbook import Workbook

__all__ = ["Choice", "Function", "NotYet", "Number", "Step", "Workbook"]
