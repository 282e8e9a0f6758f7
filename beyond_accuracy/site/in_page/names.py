"""The names that a lesson has defined above an exercise.

To run every cell above would fetch NumPy and megabytes of data for an answer such as `1 + 29`. So a name is worked out
only when the answer asks for it, and only from the statements that bear on it.
"""

import ast
import contextlib
import copy
import io
from collections.abc import Callable, Iterable, Iterator
from types import ModuleType
from typing import Any

from .missing_libraries import NotebookOnly

Import = ast.Import | ast.ImportFrom


class Above:
    """Some cells, which run among the names that `surroundings` makes."""

    def __init__(self, cells: Iterable[str], surroundings: Callable[[], dict[str, Any]] = dict) -> None:
        self._surroundings = surroundings
        self._statements = [part for cell in cells for statement in _parsed(cell) for part in _singly(statement)]
        self._imported = {name for each in self._statements if isinstance(each, Import) for name in _sets(each)}
        self._values: dict[str, Any] = {}
        self.names = {name for statement in self._statements for name in _sets(statement)}

    def value(self, name: str) -> Any:
        """A copy, so that an answer that sorts a list in place cannot spoil the next try. KeyError if there is none."""
        if name not in self._values:
            self._values[name] = self._work_out(name)
        value = self._values[name]
        return value if isinstance(value, ModuleType) else copy.deepcopy(value)

    def _work_out(self, name: str) -> Any:
        values = self._surroundings()
        lost: dict[str, NotebookOnly] = {}
        for statement in self._bearing_on(name):
            try:
                for read in _mentions(statement) - _sets(statement):
                    if read in lost:
                        raise lost[read]
                with contextlib.redirect_stdout(io.StringIO()):
                    exec(compile(ast.Module([statement], []), "<lesson>", "exec"), values)
                lost = {each: why for each, why in lost.items() if each not in _sets(statement)}
            except NotebookOnly as why:
                lost |= dict.fromkeys(_sets(statement), why)
        if name in lost:
            raise lost[name]
        return values[name]

    def _bearing_on(self, name: str) -> list[ast.stmt]:
        """Any statement that mentions a value may change it, as `append` does. None changes what was imported."""
        wanted, chosen = {name}, []
        for statement in reversed(self._statements):
            if wanted & (_sets(statement) | ((_mentions(statement) & self.names) - self._imported)):
                wanted |= _mentions(statement)
                chosen.append(statement)
        return chosen[::-1]


def _parsed(cell: str) -> list[ast.stmt]:
    try:
        return ast.parse(cell).body
    except SyntaxError:  # An earlier answer that is half written, or IPython's own syntax.
        return []


def _singly(statement: ast.stmt) -> Iterator[ast.stmt]:
    """An import as one for each name, since `plots` cannot be had here and `ConfusionMatrix` can."""
    if not isinstance(statement, Import):
        yield statement
        return
    for alias in statement.names:
        single = copy.copy(statement)
        single.names = [alias]
        yield single


def _mentions(statement: ast.stmt) -> set[str]:
    return {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}


def _sets(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    if isinstance(statement, Import):
        return {alias.asname or alias.name.partition(".")[0] for alias in statement.names}
    return {node.id for node in ast.walk(statement) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
