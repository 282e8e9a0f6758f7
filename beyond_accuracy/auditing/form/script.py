"""The Python that repeats the form's choices."""

from collections.abc import Mapping
from typing import Any

LONGEST_LINE = 88


def python_for(path: str, loading: Mapping[str, Any], options: Mapping[str, Any]) -> str:
    """`loading` is for `load_predictions`, and `options` for `audit`."""
    calls = _call("mine = load_predictions", repr(path), loading), _call("my_report = audit", "mine", options)
    return "\n".join(["from beyond_accuracy import audit, load_predictions", "", *calls, "my_report"])


def _call(start: str, first: str, named: Mapping[str, Any]) -> str:
    arguments = [first, *(f"{name}={value!r}" for name, value in named.items())]
    line = f"{start}({', '.join(arguments)})"
    return line if len(line) <= LONGEST_LINE else "\n".join([f"{start}(", *(f"    {each}," for each in arguments), ")"])
