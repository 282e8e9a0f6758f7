"""Running a learner's function, and reading it for mistakes that its results do not show."""

import ast
import contextlib
import copy
import inspect
import io
import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass
class Call:
    """One call of a function, and how it ended."""

    case: tuple[Any, ...]
    value: Any = None
    error: BaseException | None = None
    printed: bool = False


def run(function: Callable[..., Any], case: tuple[Any, ...]) -> Call:
    call = Call(case)
    output = io.StringIO()
    # A copy, since a learner's function may sort or empty the lists that it is given.
    arguments = copy.deepcopy(case)
    with contextlib.redirect_stdout(output), contextlib.redirect_stderr(io.StringIO()):
        try:
            call.value = function(*arguments)
        except (Exception, SystemExit) as error:
            call.error = error
    call.printed = bool(output.getvalue())
    return call


def accepts(function: Callable[..., Any], count: int) -> bool:
    try:
        inspect.signature(function).bind(*range(count))
    except (TypeError, ValueError):
        return False
    return True


def calls_round(function: Callable[..., Any]) -> bool:
    return "round" in getattr(getattr(function, "__code__", None), "co_names", ())


def returns_inside_a_loop(function: Callable[..., Any]) -> bool:
    """Whether a loop's last statement has a `return`. An earlier one is usually a deliberate check, as for 0/0."""
    loops = [node for node in _nodes(function) if isinstance(node, ast.For | ast.While)]
    return any(isinstance(node, ast.Return) for loop in loops for node in ast.walk(loop.body[-1]))


def divides_part_of_a_sum(function: Callable[..., Any]) -> bool:
    """Whether it has an expression like `a / b + c`. The forms `1 - a / b` and `a / b + c / d` are usually meant."""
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
