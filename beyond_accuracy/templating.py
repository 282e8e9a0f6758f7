"""How the teacher's tools fill in their HTML and XML."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined


def templates_beside(module: str) -> Environment:
    """From `templates` beside a module's `__file__`. Values are escaped, and a missing one is an error."""
    loader = FileSystemLoader(Path(module).resolve().parent / "templates")
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
