"""The Python that repeats the form's choices."""

from collections.abc import Mapping
from typing import Any

LONGEST_LINE = 88


def python_for(path: str, loading: Mapping[str, Any], options: Mapping[str, Any]) -> str:
    """`loading` is for `load_predictions`, and `options` for `audit`."""
    lines = [
        "from beyond_accuracy import audit, load_predictions",
        "",
        _call("mine = load_predictions", repr(path), loading),
        _call("my_report = audit", "mine", options),
        "my_report",
    ]
    return "\n".join(lines)


def _call(start: str, first: str, named: Mapping[str, Any]) -> str:
    arguments = [first, *(f"{name}={value!r}" for name, value in named.items())]
    line = f"{start}({', '.join(arguments)})"
    if len(line) <= LONGEST_LINE:
        return line
    return "\n".join([f"{start}(", *(f"    {argument}," for argument in arguments), ")"])
