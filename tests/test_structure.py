"""The direction of imports, and the public surface."""

import ast
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import beyond_accuracy
import helpers
from beyond_accuracy.lessons import lessons
from helpers import explorers, plots, practice
from support import read

ROOT = Path(helpers.__file__).parent.parent
REFERENCE = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
SUBJECT = ["confusion", "thresholds", "multiclass", "calibration", "intervals", "estimates"]
# From the bottom up: each layer's modules, and the libraries that it adds to those below.
LAYERS = [
    [*SUBJECT, "_support", "numpy"],
    ["datasets", "__init__"],
    ["plots", "matplotlib", "IPython"],
    ["explorers", "ipywidgets", "anywidget", "traitlets"],
]


def modules(*packages):
    paths = sorted(path for package in packages for path in (ROOT / package).rglob("*.py"))
    return {path.relative_to(ROOT).as_posix(): ast.parse(path.read_text(encoding="utf-8")) for path in paths}


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_imports_run_one_way():
    strays = {}
    for name, tree in modules("helpers").items():
        part = name.split("/")[1].removesuffix(".py")
        if part == "practice":
            allowed = {"practice", "IPython"}
        else:
            level = next(level for level, layer in enumerate(LAYERS) if part in layer)
            allowed = {each for layer in LAYERS[: level + 1] for each in layer}
        used = {each.removeprefix("helpers.").split(".")[0] for each in imports(tree)}
        if name == "helpers/_support/predictions.py":
            allowed.add("pandas")  # For to_frame, on use.
        if stray := used - sys.stdlib_module_names - allowed:
            strays[name] = stray
    assert strays == {}


def test_no_module_reads_anothers_private_members():
    # IPython's way of asking for HTML, and a named tuple's public method.
    conventions, strays = {"_repr_html_", "_replace", "_support"}, {}
    for name, tree in modules("helpers", "beyond_accuracy").items():
        attributes = [node for node in ast.walk(tree) if isinstance(node, ast.Attribute)]
        used = {node.attr for node in attributes if ast.unparse(node.value) != "self"}
        used |= {each.split(".")[-1] for each in imports(tree)}
        own = {node.attr for node in attributes if isinstance(node.ctx, ast.Store)}
        own |= {node.name for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)}
        if stray := {each for each in used - own - conventions if re.match("_[^_]", each)}:
            strays[name] = stray
    assert strays == {}


def libraries_loaded_by(code):
    watch = f"import sys; before = set(sys.modules); {code}; print(*set(sys.modules) - before)"
    loaded = subprocess.check_output([sys.executable, "-c", watch], text=True).split()
    # Compiled NumPy registers Cython's runtime under names of its own.
    return {name.split(".")[0] for name in loaded if "cython" not in name} - sys.stdlib_module_names - {"helpers"}


def test_the_arithmetic_and_the_data_load_numpy_and_nothing_else():
    names = sorted(set(helpers.__all__) - set(beyond_accuracy.__all__))
    assert libraries_loaded_by(f"from helpers import {', '.join(names)}; load_dataset('rain')") == {"numpy"}


def test_the_audit_loads_pandas_only_for_a_file_and_widgets_only_for_the_form():
    loaded = libraries_loaded_by("from helpers import *")
    assert "beyond_accuracy" in loaded and not loaded & {"pandas", "sklearn", "ipywidgets"}


def test_an_exercise_is_checked_with_nothing_but_the_standard_library():
    code = "from exercises.lesson00 import check; check('frauds', 30)"
    # -S leaves out every installed package.
    command = [sys.executable, "-S", "-X", "utf8", "-c", f"import sys; sys.path += ['notebooks']; {code}"]
    assert subprocess.check_output(command, cwd=ROOT, encoding="utf-8").startswith("✓ Right.")


def test_the_audits_names_are_the_same_from_either_package():
    assert all(getattr(helpers, name) is getattr(beyond_accuracy, name) for name in beyond_accuracy.__all__)
    assert set(helpers.__all__) <= set(dir(helpers))
    with pytest.raises(AttributeError, match="precision"):
        _ = helpers.precision


@pytest.mark.parametrize("module", [helpers, plots, explorers])
def test_every_public_name_is_used_by_a_lesson(module):
    code = "\n".join(cell.source for path in lessons() for cell in read(path).cells if cell.cell_type == "code")
    prefix = "" if module is helpers else f"{module.__name__.split('.')[1]}."
    assert [name for name in module.__all__ if not re.search(rf"{prefix}{name}[.(]", code)] == []


@pytest.mark.parametrize("module", [helpers, plots, explorers, practice])
def test_the_reference_has_every_public_name_with_its_arguments(module):
    for name in module.__all__:
        thing = getattr(module, name)
        entries = " ".join(line for line in REFERENCE.splitlines() if re.search(rf"[`.]{name}\(", line))
        arguments = set(inspect.signature(thing).parameters) - {"title", "ax"}
        assert entries and arguments <= set(re.findall(r"\w+", entries)), name
        members = [member for member in dir(thing) if not member.startswith("_")] if module is helpers else []
        assert [member for member in members if not re.search(rf"[`.]{member}\b", REFERENCE)] == [], name
