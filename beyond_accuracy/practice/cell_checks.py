"""Mistakes in an exercise's cell that `check` cannot see, since it is given only a value or never runs."""

import ast
import re
from collections.abc import Mapping
from typing import Any

from beyond_accuracy.practice.choice import Choice
from beyond_accuracy.practice.exercise import Exercise
from beyond_accuracy.practice.feedback import Feedback
from beyond_accuracy.practice.function import Function
from beyond_accuracy.practice.python_errors import in_plain_words


def feedback_on_cell(
    exercise: Exercise, source: str, error: BaseException | None, checked: Mapping[str, Any]
) -> Feedback | None:
    """What to add under a cell that has just run. `checked` has each answer that it handed to `check`, by name."""
    name = exercise.name
    if name not in source:
        return None
    start = f"def {name}(" if isinstance(exercise, Function) else f"{name} ="
    call = rf"""^[ \t]*check\(\s*["']{re.escape(name)}["']"""
    if error:
        # A cell that Python cannot read has no syntax tree, so it is recognised by its text.
        marks = rf"{call}|^[ \t]*(def +{re.escape(name)}\b|{re.escape(name)} *=)"
        if not isinstance(error, Exception) or not re.search(marks, source, re.MULTILINE):
            return None
        if isinstance(error, NameError) and error.name == name:
            return Feedback("wrong", f"`{name}` has no value yet. Start your answer with `{start}`.")
        if isinstance(error, NameError | SyntaxError) and (advice := _unquoted(exercise, source)):
            return Feedback("wrong", advice)
        message = f"Your code stopped with an error: {in_plain_words(error)}"
        if isinstance(error, NameError):
            message += " If the name comes from the lesson, run the cells above first."
        return Feedback("wrong", message)
    # An option such as `precision` may also be one of the lesson's variables, and then there is no error.
    if not isinstance(checked.get(name, ""), str) and (advice := _unquoted(exercise, source)):
        return Feedback("note", advice)
    try:
        cell = ast.parse(source)
    except SyntaxError:  # It ran, so it holds IPython's own syntax.
        return None
    answers = any(_sets(node, name) for node in ast.walk(cell))
    if answers and name not in checked:
        return Feedback("note", f'To have this checked, end the cell with `check("{name}", {name})`, not indented.')
    # A cell of nothing but calls, such as `check` alone, means to use an answer from another cell.
    works = not all(isinstance(line, ast.Expr) and isinstance(line.value, ast.Call) for line in cell.body)
    if works and not answers and re.search(rf"{call}\s*,\s*{re.escape(name)}\s*\)", source, re.MULTILINE):
        return Feedback(
            "note",
            f"This cell never sets `{name}`, so that verdict is on an earlier value. Start your answer with `{start}`.",
        )
    return None


def _unquoted(exercise: Exercise, source: str) -> str:
    """What to say about an option that was typed without its quotes, or "" if none was."""
    if isinstance(exercise, Choice):
        name = re.escape(exercise.name)
        typed = rf"""^[ \t]*(?:{name} *=|check\( *["']{name}["'] *,)[ (]*(\w[\w .-]*?)[ )]*(?:#.*)?$"""
        for text in re.findall(typed, source, re.MULTILINE):
            if exercise.option_for(text):
                return f'Without quotes, Python reads `{text}` as code, not as text. Put it in quotes: `"{text}"`.'
    return ""


def _sets(node: ast.AST, name: str) -> bool:
    if isinstance(node, ast.Name):
        return node.id == name and isinstance(node.ctx, ast.Store)
    return isinstance(node, ast.FunctionDef) and node.name == name
