"""Running a learner's function, and reading it for slips that its results alone do not show."""

import ast
import contextlib
import copy
import inspect
import io
import sys
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from types import FrameType
from typing import Any


@dataclass
class Trial:
    """One call of a function. `line` is where it stopped, counting its first line as 1."""

    case: tuple[Any, ...]
    value: Any = None
    error: BaseException | None = None
    printed: bool = False
    line: int = 0


def run(function: Callable[..., Any], case: tuple[Any, ...]) -> Trial:
    trial, output = Trial(case), io.StringIO()
    # A copy, since a learner's function may sort or empty the lists that it is given.
    arguments = copy.deepcopy(case)

    def note_line(frame: FrameType, event: str, _: Any) -> None:
        if event == "return" and frame.f_code is getattr(function, "__code__", None):
            trial.line = (frame.f_lineno or 0) - frame.f_code.co_firstlineno + 1

    # Python has room for one profiler, and one that is already running keeps its place.
    watching = sys.getprofile() is None
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(io.StringIO()):
        try:
            if watching:
                sys.setprofile(note_line)
            trial.value = function(*arguments)
        except (Exception, SystemExit) as error:
            trial.error = error
        finally:
            if watching:
                sys.setprofile(None)
    trial.printed = bool(output.getvalue())
    return trial


def accepts(function: Callable[..., Any], count: int) -> bool:
    try:
        inspect.signature(function).bind(*range(count))
    except (TypeError, ValueError):
        return False
    return True


def calls_round(function: Callable[..., Any]) -> bool:
    return "round" in getattr(getattr(function, "__code__", None), "co_names", ())


def returned_in_a_loop(function: Callable[..., Any], trials: list[Trial]) -> bool:
    # A `return` that comes too early often divides by a count that is still 0.
    ends = [trial.line for trial in trials if not trial.error or isinstance(trial.error, ZeroDivisionError)]
    looped = [line for loop in _nodes(function) if isinstance(loop, ast.For | ast.While) for line in loop.body]
    returns = [node for line in looped for node in ast.walk(line) if isinstance(node, ast.Return)]
    return any(node.lineno <= end <= (node.end_lineno or node.lineno) for node in returns for end in ends)


def divides_part_of_a_sum(function: Callable[..., Any]) -> bool:
    """Whether it holds the like of `a / b + c`. The forms `1 - a / b` and `a / b + c / d` are usually meant."""
    return any(
        _divides(node.left) != _divides(node.right) and not isinstance(node.left, ast.Constant)
        for node in _nodes(function)
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add | ast.Sub)
    )


def _divides(node: ast.expr) -> bool:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Mult):
        return _divides(node.left)
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div)


def _nodes(function: Callable[..., Any]) -> list[ast.AST]:
    try:
        return list(ast.walk(ast.parse(textwrap.dedent(inspect.getsource(function)))))
    except (OSError, TypeError, SyntaxError):  # Not every function has source that can be found and read alone.
        return []
