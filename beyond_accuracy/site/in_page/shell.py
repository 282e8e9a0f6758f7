"""As much of IPython as an exercise's cell needs: it shows its last value, and tells the workbook how it ended."""

import ast
import contextlib
import io
import itertools
import linecache
import sys
import traceback
from collections.abc import Callable
from html import escape
from types import ModuleType, SimpleNamespace
from typing import Any

MAX_PRINTED = 10_000  # characters


class _Printed(io.StringIO):
    """Keeps only the start, since an endless loop that prints would fill a phone's memory before it is stopped."""

    def write(self, text: str) -> int:
        if self.tell() <= MAX_PRINTED:
            super().write(text[: MAX_PRINTED + 1])
        return len(text)


class Shell:
    def __init__(self) -> None:
        self._listeners: list[Callable[[Any], None]] = []
        self._numbers = itertools.count()
        self._shown: list[Any] = []
        self._printed = _Printed()
        self.events = SimpleNamespace(register=lambda event, listener: self._listeners.append(listener))
        # The workbook imports these two modules, which Pyodide does not have.
        display = ModuleType("IPython.display")
        vars(display).update(display=self.display)
        package = ModuleType("IPython")
        vars(package).update(display=display, get_ipython=lambda: self)
        sys.modules.update({"IPython": package, "IPython.display": display})

    def display(self, *things: Any) -> None:
        self._flush()
        self._shown += things

    def run(self, typed: str, added: str, names: dict[str, Any]) -> list[Any]:
        """Run a cell of what the learner typed and what the page added, and return all that it showed, in order."""
        source = f"{typed}\n{added}"
        self._shown = []
        self._printed = _Printed()
        file = f"<answer {next(self._numbers)}>"
        error = None
        # Some diagnoses read the learner's function, and `inspect` finds it here.
        linecache.cache[file] = (len(typed), None, f"{typed}\n".splitlines(keepends=True), file)
        try:
            with contextlib.redirect_stdout(self._printed):
                self._execute(source, file, names)
        except (Exception, SystemExit) as caught:
            error = caught
            if report := _error_message(caught, file):
                self.display(Text(report, "error"))
        self._flush()
        result = SimpleNamespace(error_before_exec=None, error_in_exec=error, info=SimpleNamespace(raw_cell=source))
        for listener in self._listeners:
            listener(result)
        return self._shown

    def _execute(self, source: str, file: str, names: dict[str, Any]) -> None:
        cell = ast.parse(source, file)
        last = cell.body.pop() if cell.body and isinstance(cell.body[-1], ast.Expr) else None
        exec(compile(cell, file, "exec"), names)
        if isinstance(last, ast.Expr):
            value = eval(compile(ast.Expression(last.value), file, "eval"), names)
            if value is not None:
                self.display(value)

    def _flush(self) -> None:
        if text := self._printed.getvalue().rstrip():
            self._shown.append(Text(text))
        self._printed.seek(0)
        self._printed.truncate()


class Text:
    def __init__(self, text: str, kind: str = "printed") -> None:
        if len(text) > MAX_PRINTED:
            text = f"{text[:MAX_PRINTED]}\n(Only the first {MAX_PRINTED:,} characters are shown.)"
        self.html = f'<pre class="{kind}" tabindex="0">{escape(text)}</pre>'


def _error_message(error: BaseException, file: str) -> str:
    """The learner's own line, and Python's message for the error."""
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    number = lines[-1] if lines else None
    message = str(error)
    if isinstance(error, SyntaxError) and error.filename == file:
        number = error.lineno
        message = error.msg
    line = linecache.getline(file, number or 0).strip()
    if isinstance(error, NameError) and not line:
        return ""  # The page's own line found no answer to check, which the workbook will explain.
    where = f"Line {number}: {line}\n" if line else ""
    return f"{where}{type(error).__name__}: {message}"
