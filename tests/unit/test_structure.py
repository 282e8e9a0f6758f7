"""The direction of imports, and the public surface."""

import ast
import functools
import graphlib
import importlib.metadata
import inspect
import itertools
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import jedi
import pytest
from IPython.core import oinspect
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import beyond_accuracy
import helpers
from beyond_accuracy.lessons import lessons
from helpers import explorers, plots, practice
from support import read

ROOT = Path(helpers.__file__).parent.parent
REFERENCE = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
PUBLIC_MODULES = {"helpers/__init__.py", "helpers/plots.py", "helpers/explorers.py", "helpers/practice.py"}
# What these parts of the machinery may import, besides the standard library, the subject and their own files.
SHARED = {"curve_points", "extra_columns", "proportions", "numpy"}
MAY_IMPORT = {
    "practice": {"IPython"},
    "intervals": SHARED,
    "plots": SHARED | {"matplotlib", "IPython"},
    "explorers": SHARED | {"intervals", "plots", "matplotlib", "IPython", "ipywidgets", "anywidget", "traitlets"},
}


@functools.cache
def parsed(path):
    return ast.parse(path.read_text(encoding="utf-8"))


def modules(*packages):
    paths = sorted(path for package in packages for path in (ROOT / package).rglob("*.py"))
    return {path.relative_to(ROOT).as_posix(): parsed(path) for path in paths}


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_helpers_is_small_and_flat():
    code = [path for path in (ROOT / "helpers").rglob("*") if path.suffix in (".py", ".js", ".css")]
    assert {(path.parent.name, path.suffix) for path in code} == {("helpers", ".py")}
    assert len(code) <= 15
    assert sum(len(path.read_text("utf-8").splitlines()) for path in code) < 1600


def test_the_subject_imports_only_numpy():
    subject = {name: tree for name, tree in modules("helpers").items() if name not in PUBLIC_MODULES}
    used = {(name, each.split(".")[0]) for name, tree in subject.items() for each in imports(tree)}
    strays = {
        (name, library) for name, library in used if library not in {*sys.stdlib_module_names, "helpers", "numpy"}
    }
    assert strays == {("helpers/predictions.py", "pandas")}  # Only when `to_frame` is called.


@pytest.mark.parametrize("part", MAY_IMPORT)
def test_imports_run_one_way(part):
    names = [each for tree in modules(f"beyond_accuracy/{part}").values() for each in imports(tree)]
    used = {name.removeprefix("beyond_accuracy.").split(".")[0] for name in names}
    assert used - sys.stdlib_module_names - {"helpers", part} - MAY_IMPORT[part] == set()


def test_no_module_is_in_an_import_cycle():
    """Imports inside functions and for type checkers count too."""
    trees = modules("helpers", "beyond_accuracy")
    trees = {re.sub(r"(/__init__)?\.py$", "", name).replace("/", "."): tree for name, tree in trees.items()}
    graph = {
        module: {name if name in trees else name.rpartition(".")[0] for name in imports(tree)} & trees.keys()
        for module, tree in trees.items()
    }
    order = list(graphlib.TopologicalSorter(graph).static_order())  # A cycle raises an error that lists it.
    assert order.index("helpers.confusion") < order.index("beyond_accuracy.auditing.audit") < order.index("helpers")


def test_every_library_that_the_course_imports_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lines = itertools.chain(project["dependencies"], *project["optional-dependencies"].values())
    declared = {canonicalize_name(Requirement(line).name) for line in lines}
    trees = modules("helpers", "beyond_accuracy").values()
    used = {name.split(".")[0] for tree in trees for name in imports(tree)}
    libraries = used - sys.stdlib_module_names - {"helpers", "beyond_accuracy"}
    homes = importlib.metadata.packages_distributions()
    assert {name for name in libraries if not declared & set(map(canonicalize_name, homes.get(name, [name])))} == set()


@pytest.mark.parametrize(
    ("name", "formula"),
    [
        ("ConfusionMatrix", "ratio(self.tp, self.tp + self.fp)"),
        ("ThresholdSweep", "ratio(wins, positives * negatives)"),
        ("MulticlassMatrix", "ratio(np.nansum(f1, axis=0), np.sum(~np.isnan(f1), axis=0))"),
    ],
)
def test_two_question_marks_show_the_formulas(name, formula):
    assert formula in oinspect.getsource(getattr(helpers, name))


def test_an_array_of_matrices_has_every_metric_of_one():
    members = {name for name in dir(helpers.ConfusionMatrix) if not name.startswith("_")}
    assert members - set(dir(helpers.ThresholdSweep)) == {"from_labels"}


@pytest.mark.parametrize("module", [beyond_accuracy, helpers, plots, explorers, practice])
def test_an_editor_finds_where_each_public_name_is_defined(module):
    """Jedi reads the source without running it. JupyterLab's completion and several editors use it."""
    project, environment = jedi.Project(ROOT), jedi.InterpreterEnvironment()
    for name in module.__all__:
        script = jedi.Script(f"from {module.__name__} import {name}", project=project, environment=environment)
        found = [str(each.module_path) for each in script.goto(follow_imports=True)]
        assert found == [inspect.getfile(getattr(module, name))], name


def test_no_module_reads_anothers_private_members():
    # IPython's way of asking for HTML, and a named tuple's public method.
    conventions, strays = {"_repr_html_", "_replace"}, {}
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


def test_the_subject_and_the_data_load_numpy_and_nothing_else():
    names = "Calibration, ConfusionMatrix, MulticlassMatrix, ThresholdSweep, load_dataset, wilson_interval"
    assert libraries_loaded_by(f"from helpers import {names}; load_dataset('rain')") == {"numpy"}


def test_the_intervals_need_no_other_library():
    names = sorted(set(helpers.__all__) - set(beyond_accuracy.__all__))
    assert libraries_loaded_by(f"from helpers import {', '.join(names)}") == {"numpy", "beyond_accuracy"}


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
