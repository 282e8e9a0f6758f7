"""The variables that the cells above an exercise define, each computed only when an answer uses it.

Running every cell above would download NumPy (5 MB) and up to 3 MB of data, even for an answer that uses only a list of
ten labels. So only the statements that can affect the variable are run. The technique is called backward slicing.
An exercise's `setup` cannot replace this: it defines only what the solution uses, and an answer may use any variable.
"""

import ast
import contextlib
import copy
import io
from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any

from .missing_libraries import NotebookOnly

Import = ast.Import | ast.ImportFrom
# The methods that add to a list, a set or a dictionary.
ADDING = ("append", "extend", "insert", "add", "update", "setdefault")


class LazyVariables:
    """`cells` is source code, in order. `new_namespace` makes the globals that their statements run in."""

    def __init__(self, cells: Iterable[str], new_namespace: Callable[[], dict[str, Any]] = dict) -> None:
        self._new_namespace = new_namespace
        self._statements = [statement for cell in cells for statement in _statements_of(cell)]
        self._values: dict[str, Any] = {}
        self._imported: set[str] = set()
        self.names: set[str] = set()
        for statement in self._statements:
            self.names |= _assigned(statement)
            if isinstance(statement, Import):
                self._imported |= _assigned(statement)

    def value(self, name: str) -> Any:
        """A copy, so that an answer that sorts a list in place cannot alter the next try. KeyError if there is none."""
        if name not in self._values:
            self._values[name] = self._compute(name)
        value = self._values[name]
        return value if isinstance(value, ModuleType) else copy.deepcopy(value)

    def _compute(self, name: str) -> Any:
        """A statement that needs a missing library is skipped. That is an error only if `name` depends on it."""
        namespace = self._new_namespace()
        unavailable: dict[str, NotebookOnly] = {}
        for statement in self._statements_affecting(name):
            try:
                for used in _mentioned(statement) - _bound_within(statement):
                    if used in unavailable:
                        raise unavailable[used]
                _run(statement, namespace, unavailable)
            except NotebookOnly as error:
                for variable in _assigned(statement) | _filled(statement):
                    unavailable[variable] = error
                    namespace.pop(variable, None)
            else:
                for variable in _assigned(statement):
                    unavailable.pop(variable, None)
        if name in unavailable:
            raise unavailable[name]
        return namespace[name]

    def _statements_affecting(self, name: str) -> list[ast.stmt]:
        needed = {name}
        chosen: list[ast.stmt] = []
        for statement in reversed(self._statements):
            # A statement may change any variable that it mentions, as `pairs.append(pair)` does, but not an import.
            may_change = (_mentioned(statement) & self.names) - self._imported
            if needed & (_assigned(statement) | may_change):
                needed |= _mentioned(statement)
                chosen.insert(0, statement)
        return chosen


def _run(statement: ast.stmt, namespace: dict[str, Any], unavailable: dict[str, NotebookOnly]) -> None:
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            exec(compile(ast.Module([statement], []), "<lesson>", "exec"), namespace)
    except NameError as error:
        # It read an unavailable variable before setting it, as `table = table.dropna()` does.
        if error.name in unavailable:
            raise unavailable[error.name] from None
        raise


def _statements_of(cell: str) -> list[ast.stmt]:
    try:
        parsed = ast.parse(cell).body
    except SyntaxError:  # An earlier answer that is half written, or IPython's own syntax.
        return []
    statements: list[ast.stmt] = []
    for statement in parsed:
        if isinstance(statement, Import):
            # One import for each name, since the page can import `ConfusionMatrix` from helpers, but not `plots`.
            for alias in statement.names:
                single = copy.copy(statement)
                single.names = [alias]
                statements.append(single)
        else:
            statements.append(statement)
    return statements


def _mentioned(statement: ast.stmt) -> set[str]:
    return {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}


def _assigned(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    if isinstance(statement, Import):
        return {alias.asname or alias.name.partition(".")[0] for alias in statement.names}
    # The variable of a comprehension does not outlive it.
    targets = [node.target for node in ast.walk(statement) if isinstance(node, ast.comprehension)]
    local = {node for target in targets for node in ast.walk(target)}
    return {node.id for node in _stores(statement) if node not in local}


def _bound_within(statement: ast.stmt) -> set[str]:
    """With the parameters and local variables of its functions and comprehensions."""
    parameters = {node.arg for node in ast.walk(statement) if isinstance(node, ast.arg)}
    return _assigned(statement) | parameters | {node.id for node in _stores(statement)}


def _stores(statement: ast.stmt) -> list[ast.Name]:
    return [node for node in ast.walk(statement) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)]


def _filled(statement: ast.stmt) -> set[str]:
    """The collections that it adds to, as `results[name] = auc` and `results.append(auc)` do."""
    if isinstance(statement, ast.FunctionDef):
        return set()
    names = set()
    for node in ast.walk(statement):
        match node:
            case ast.Subscript(value=ast.Name(id=name), ctx=ast.Store()):
                names.add(name)
            case ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id=name), attr=method))) if method in ADDING:
                names.add(name)
    return names
