"""The machinery that is built on `helpers`. docs/maintaining.md shows the layout."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

# Each name is imported on first use, since the web edition imports `beyond_accuracy.practice` without NumPy.
_MODULES = {
    "audit": "beyond_accuracy.auditing.audit",
    "load_predictions": "beyond_accuracy.auditing.loading.load",
    "upload_and_audit": "beyond_accuracy.auditing.form",
}
__all__ = ["audit", "load_predictions", "upload_and_audit"]

if TYPE_CHECKING:  # The same names for editors and type checkers, which cannot follow __getattr__.
    from beyond_accuracy.auditing.audit import audit
    from beyond_accuracy.auditing.form import upload_and_audit
    from beyond_accuracy.auditing.loading.load import load_predictions


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'beyond_accuracy' has no attribute {name!r}")
    return getattr(import_module(_MODULES[name]), name)


def __dir__() -> list[str]:
    return [*_MODULES, *globals()]
