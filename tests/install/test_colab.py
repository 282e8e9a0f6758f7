"""The lessons as notebooks that run alone, and the course on Google Colab's versions of its packages.

The tests marked `colab` build an environment from colab-requirements.txt. Its Python is the one that the variable
COLAB_PYTHON names, or else the present one. Those versions have no wheels for Python 3.14.
"""

import ast
import base64
import io
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from importlib.metadata import version
from pathlib import Path

import nbformat
import pandas as pd
import pytest
from jupyter_client import KernelManager
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, output_from_msg
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from beyond_accuracy import load_predictions
from beyond_accuracy.explorers.widget import SAVED
from beyond_accuracy.lessons import lessons
from beyond_accuracy.site import standalone
from beyond_accuracy.site.outputs import WIDGET_VIEW
from freeze_release import solved
from support import every_lesson, is_exercise, read

TESTS = Path(__file__).resolve().parents[1]
ROOT = TESTS.parent
PINS = TESTS / "colab-requirements.txt"
COLAB = {canonicalize_name(name): pin for name, pin in re.findall(r"^(\S+)==(\S+)$", PINS.read_text("utf-8"), re.M)}
DEPENDENCIES = {
    each.name: each.specifier
    for each in map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"])
}
READY = "The lesson is ready."


def alone(path, address=lambda name: None):
    return nbformat.reads(standalone.notebook(path, address).decode(), as_version=4)


def set_up_cell(notebook):
    return next(cell for cell in notebook.cells if cell.cell_type == "code")


def set_up_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code" and cell.id.startswith("set-up")]


def set_up_of(number):
    return "\n".join(cell.source for cell in set_up_cells(alone(lessons()[number])))


def carried(source):
    packed = "".join(re.findall(r'^(?:PACKED|_parts\S+) = "(.*)"$', source, re.M))
    return set(zipfile.ZipFile(io.BytesIO(base64.b64decode(packed))).namelist())


def needs(source):
    return set(ast.literal_eval(re.search(r"^NEEDS = (.*)", source, re.M)[1]))


def made_of(folder, *cells):
    path = folder / "99_mine.ipynb"
    nbformat.write(new_notebook(cells=list(cells)), path)
    return path


def run_script(folder, *parts):
    """What a new Python prints for this code, when run in a folder."""
    command = [sys.executable, "-X", "utf8", "-"]
    done = subprocess.run(command, input="\n".join(parts), cwd=folder, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr[-2000:]
    return done.stdout


@every_lesson
def test_a_copy_is_the_lesson_with_a_note_and_folded_cells_after_its_title(path):
    lesson, copy = read(path), alone(path)
    nbformat.validate(copy)
    folded = set_up_cells(copy)
    title, note, *rest = (cell for cell in copy.cells if cell not in folded)
    assert copy.cells[2 : 2 + len(folded)] == folded
    assert [each.id for each in (title, *rest)] == [each.id for each in lesson.cells]
    assert note.cell_type == "markdown"
    for cell in folded:
        assert cell.source.startswith("#@title ")
        assert cell.metadata.cellView == "form" and cell.metadata.jupyter.source_hidden
    assert [len(each.get("outputs", [])) for each in rest] == [
        len(each.get("outputs", [])) for each in lesson.cells[1:]
    ]
    assert SAVED not in json.dumps(rest)


@every_lesson
def test_no_cell_is_too_long_for_colab(path):
    assert max(len(json.dumps(cell)) for cell in alone(path).cells) < 900_000


def test_a_skipped_part_of_the_set_up_is_named_and_a_part_may_run_twice(tmp_path):
    first, second, *others, last = (cell.source for cell in set_up_cells(alone(lessons()[2])))
    use = "import helpers; print(len(helpers.load_dataset('cards_plain')) > 100_000)"
    said = run_script(tmp_path, last, first, first, *others, last, second, last, last, use).splitlines()
    assert said[0].startswith("The set-up is not complete. Run part 1, part 2, ")
    assert said[-5:] == [
        "The set-up is not complete. Run part 2 above, and then this cell again.",
        f"Part 2 of {len(others) + 3} is loaded. Run the next cell.",
        READY,
        READY,
        "True",
    ]


def test_the_same_lesson_gives_the_same_bytes():
    assert standalone.notebook(lessons()[13], str) == standalone.notebook(lessons()[13], str)


def test_a_cell_can_have_other_words_in_the_copy_and_loses_what_only_the_site_reads(tmp_path):
    metadata = {
        "alone": {"Run start.py": "See [this](glossary.md)."},
        "web": "Web words",
        "slide": "Slide words",
        "tags": ["kept"],
    }
    title = alone(made_of(tmp_path, new_markdown_cell("Run start.py", metadata=metadata))).cells[0]
    assert (title.source, title.metadata) == ("See this.", {"tags": ["kept"]})


def test_the_set_up_comes_first_in_a_lesson_that_starts_with_code(tmp_path):
    assert set_up_cell(alone(made_of(tmp_path, new_code_cell("import helpers")))).id == "set-up"


@pytest.mark.parametrize(
    ("words", "relinked"),
    [
        ("[Next](02_next.ipynb), [`f1`](../docs/glossary.md#f1)", "[Next](/two), [`f1`](/terms#f1)"),
        ('[Recall](glossary.md#recall "A term")', '[Recall](/terms#recall "A term")'),
        ("From 0 to 1, [0, 1]: [the sheet](cheat_sheet.md#top).", "From 0 to 1, [0, 1]: the sheet."),
        ("[A paper](https://example.org/glossary.md), [above](#top), ![A plot](attachment:plot.png)", None),
        ("`rules[0](case)` and\n```python\nrules[1](case)\n```", None),
    ],
)
def test_a_relative_link_leads_to_its_address_or_keeps_only_its_words(words, relinked, tmp_path):
    address = {"02_next.ipynb": "/two", "glossary.md": "/terms"}.get
    assert alone(made_of(tmp_path, new_markdown_cell(words)), address).cells[0].source == (relinked or words)


def test_a_lesson_carries_and_installs_only_what_it_uses():
    first, second, last = set_up_of(1), set_up_of(2), set_up_of(13)
    assert carried(first) - carried(second) == {"exercises/lesson01.py"}
    assert carried(second) - carried(first) == {"exercises/lesson02.py", "helpers/data/card_fraud.csv.gz"}
    assert carried(last) - carried(first) == {"exercises/lesson13.py", "example_loans.csv"}
    assert "helpers/data/NOTICE.md" in carried(first)
    assert not any(name.startswith(("beyond_accuracy/site/", "beyond_accuracy/course/")) for name in carried(last))
    assert needs(first) == {"numpy", "matplotlib", "ipywidgets", "anywidget", "scikit-learn"}
    assert needs(set_up_of(12)) - needs(first) == {"pandas", "beautifulsoup4", "jinja2"}
    assert needs(set_up_of(9)) - needs(first) == {"scipy"}
    assert needs(last) - needs(first) == {"pandas", "python-calamine", "beautifulsoup4", "jinja2"}


def test_the_set_up_twice_prints_a_line_each_time_and_leaves_the_learners_files_and_names_alone(tmp_path):
    mine = {"helpers.py": "raise SystemExit('mine')", "example_loans.csv": "mine"}
    for name, text in mine.items():
        (tmp_path / name).write_text(text)
    cell, names = set_up_of(13), "print([name for name in dir() if not name.startswith('_')])"
    *said, left, home = run_script(tmp_path, cell, cell, names, "import helpers; print(helpers.__file__)").splitlines()
    assert len(said) == 2 and all(line.startswith(f"{READY} Your own example_loans.csv was kept") for line in said)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == mine and left == "[]"
    assert "beyond-accuracy-" in home and not Path(home).exists()


def test_a_data_set_that_was_left_out_is_refused_with_the_cause_and_what_to_do(tmp_path):
    ask = "import helpers\ntry: helpers.load_dataset('cards_plain')\nexcept OSError as problem: print(problem)"
    assert re.search("lacks card_fraud.* runs alone .* lesson 2", run_script(tmp_path, set_up_of(1), ask))


def test_the_set_up_names_an_old_package_and_a_failed_install(monkeypatch, tmp_path):
    monkeypatch.setattr(standalone, "PACKAGES", {"numpy": ((99, 0), "helpers"), "absent": ((1, 0), "helpers")})
    no_network = "import os; os.environ['PIP_NO_INDEX'] = '1'"
    (said,) = run_script(tmp_path, no_network, set_up_of(1)).splitlines()
    assert said.startswith("The set-up is not complete. Your numpy is old.") and "%pip install absent" in said


def test_an_error_in_the_set_up_does_not_print_the_packed_files(tmp_path):
    shell = "import IPython; run = IPython.InteractiveShell.instance(ipython_dir='.').run_cell"
    said = run_script(tmp_path, shell, "import tempfile; tempfile.tempdir = 'nowhere'", f"run({set_up_of(1)!r})")
    assert "FileNotFoundError" in said and len(said) < 20_000


def test_the_minimums_admit_colabs_versions_and_the_set_up_has_the_same_minimums():
    assert [name for name in DEPENDENCIES.keys() & COLAB if COLAB[name] not in DEPENDENCIES[name]] == []
    floors = {name: tuple(map(int, re.findall(r"\d+", str(floor))[:2])) for name, floor in DEPENDENCIES.items()}
    assert {name: oldest for name, (oldest, _) in standalone.PACKAGES.items()}.items() <= floors.items()


def test_an_upload_loads_in_the_shapes_of_ipywidgets_7():
    entry = {"metadata": {"name": "content"}, "content": b"label,score\n1,.9\n"}
    for source in entry, {"content": entry}:
        assert load_predictions(source).scores.tolist() == [0.9]
    for source, count in [({}, "no"), ({"name": entry, "content": entry}, "2")]:
        with pytest.raises(ValueError, match=f"holds {count} files"):
            load_predictions(source)


def pip(python, *arguments):
    # -I, since start.py puts the course on PYTHONPATH.
    done = subprocess.run([python, "-I", "-m", "pip", *arguments], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def installed(python):
    return {folder.stem for folder in python.parent.parent.glob("[Ll]ib/**/site-packages/*.dist-info")}


@pytest.fixture(scope="module")
def colab(tmp_path_factory):
    """The Python of an environment that has Colab's packages, and not the course."""
    folder = tmp_path_factory.mktemp("colab")
    subprocess.run([os.environ.get("COLAB_PYTHON", sys.executable), "-I", "-m", "venv", folder], check=True)
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    # Python compiles a module when it is first imported, and most of these never are.
    pip(python, "install", "--no-compile", "--only-binary", ":all:", "--requirement", PINS)
    yield python
    shutil.rmtree(folder, ignore_errors=True)


class Kernel:
    """A kernel, spoken to as a notebook's page would."""

    def __init__(self, client):
        self.client, self.widgets = client, {}

    def run(self, code):
        return self._outputs(self.client.execute(code, stop_on_error=False))

    def change(self, widget, state):
        """Move a control."""
        self._send(widget, {"method": "update", "state": state, "buffer_paths": []})

    def tell(self, widget, content, *buffers):
        """Send a message as a widget's own script does."""
        self._send(widget, {"method": "custom", "content": content}, buffers)

    def _send(self, widget, data, buffers=()):
        message = self.client.session.msg("comm_msg", {"comm_id": widget, "data": data})
        self.client.shell_channel.send(message | {"buffers": list(buffers)})
        assert self._outputs(message["msg_id"]) == []

    def find(self, **state):
        return [name for name, widget in self.widgets.items() if state.items() <= widget.items()]

    def _outputs(self, request):
        outputs = []
        while True:
            message = self.client.get_iopub_msg(timeout=300)
            kind, content = message["msg_type"], message["content"]
            if kind in ("comm_open", "comm_msg"):
                self.widgets.setdefault(content["comm_id"], {}).update(content["data"].get("state", {}))
            elif kind == "comm_close":
                del self.widgets[content["comm_id"]]
            elif kind in ("stream", "display_data", "execute_result", "error"):
                outputs.append(output_from_msg(message))
            elif content.get("execution_state") == "idle" and message["parent_header"].get("msg_id") == request:
                return outputs


@pytest.fixture
def kernel(colab, tmp_path):
    """On Colab's versions, in an empty folder."""
    (tmp_path / "empty").mkdir()
    manager = KernelManager()
    manager.kernel_spec.argv = [str(colab), "-I", "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    # The tests' own choice of a backend for matplotlib is not a learner's.
    variables = {name: value for name, value in os.environ.items() if name != "MPLBACKEND"}
    manager.start_kernel(cwd=tmp_path / "empty", env=variables | {"IPYTHONDIR": str(tmp_path / "ipython")})
    client = manager.client()
    try:
        client.start_channels()
        client.wait_for_ready(timeout=120)
        yield Kernel(client)
    finally:
        client.stop_channels()
        manager.shutdown_kernel()
        if any("calamine" in name for name in installed(colab)):
            pip(colab, "uninstall", "--yes", "python-calamine")


def printed(outputs):
    """The text of a cell's outputs. A saved lesson keeps no stock widget, so that is left out here too."""
    texts = []
    for output in outputs:
        data = output.get("data", {})
        if output.output_type == "error":
            texts.append(f"{output.ename}: {output.evalue}")
        elif WIDGET_VIEW not in data or "image/png" in data:
            texts.append(output.get("text") or data.get("text/plain", ""))
    return "".join(texts)


@pytest.mark.colab
def test_the_environment_has_colabs_versions_and_not_the_course(kernel):
    versions = f"from importlib.metadata import version; print(*map(version, {list(COLAB)}))"
    assert printed(kernel.run(versions)).split() == list(COLAB.values())
    for name in "helpers", "beyond_accuracy", "exercises", "jupyterlab", "python_calamine":
        assert printed(kernel.run(f"import {name}")).startswith("ModuleNotFoundError")


@pytest.mark.colab
def test_installing_the_course_replaces_none_of_colabs_packages(colab):
    report = json.loads(pip(colab, "install", "--dry-run", "--quiet", "--report", "-", ROOT))
    added = {canonicalize_name(package["metadata"]["name"]) for package in report["install"]}
    present = {canonicalize_name(name.partition("-")[0]) for name in installed(colab)}
    assert "beyond-accuracy" in added and COLAB.keys() <= present and added & present == set()


@pytest.mark.colab
@every_lesson
def test_a_lesson_runs_alone_and_prints_what_it_saved(path, colab, kernel):
    before = installed(colab)
    copy = alone(path)
    *parts, set_up = set_up_cells(copy)
    cells = [cell for cell in copy.cells if cell.cell_type == "code"][len(parts) + 1 :]
    for part in parts:
        assert printed(kernel.run(part.source)).endswith("is loaded. Run the next cell.\n")
    has_form = any("upload_and_audit(" in cell.source for cell in cells)
    assert printed(kernel.run(set_up.source)) == READY + " Installed python-calamine." * has_form + "\n"
    assert {name.partition("-")[0] for name in installed(colab) ^ before} == (
        {"python_calamine"} if has_form else set()
    )
    saved, fresh = {}, {}
    for cell in cells:
        outputs = kernel.run(cell.source)
        if "nbval-ignore-output" in cell.metadata.get("tags", []):
            assert [
                output for output in outputs if output.output_type == "error" or output.get("name") == "stderr"
            ] == []
        else:
            saved[cell.id], fresh[cell.id] = printed(cell.outputs), printed(outputs)
    assert fresh == saved


@pytest.mark.colab
@pytest.mark.parametrize("path", lessons()[18:], ids=lambda path: path.stem)
def test_the_solutions_that_train_models_pass_on_colabs_versions(path, kernel):
    for cell in set_up_cells(alone(path)):
        kernel.run(cell.source)
    for cell in solved(path).cells:
        if cell.cell_type == "code":
            said = printed(kernel.run(cell.source))
            assert not is_exercise(cell) or said.startswith("✓ Right."), said


# The little of Colab's own module that widgets use.
COLABS_OUTPUT = """
import sys, types
manager = types.SimpleNamespace(_installed_url=None)
sys.modules["google.colab.output"] = types.SimpleNamespace(
    _widgets=manager, enable_custom_widget_manager=lambda: setattr(manager, "_installed_url", "manager.js")
)
"""
EXPLORER = "from helpers import explorers, load_dataset\nshown = explorers.threshold(load_dataset('rain'))\nshown"


@pytest.mark.colab
def test_an_explorer_has_a_view_for_colabs_widget_manager_and_follows_the_page(kernel):
    kernel.run(set_up_of(1))
    kernel.run(COLABS_OUTPUT)
    output, _ = kernel.run(EXPLORER)
    assert output.metadata[WIDGET_VIEW] == {"colab": {"custom_widget_manager": {"url": "manager.js"}}}
    explorer = output.data[WIDGET_VIEW]["model_id"]
    assert "image/png" in output.data and kernel.find(_model_module="anywidget") == [explorer]
    kernel.change(explorer, {"threshold": 0.25})
    assert printed(kernel.run("shown.threshold")) == "0.25"
    kernel.run("shown.threshold = 0.75")
    assert kernel.widgets[explorer]["threshold"] == 0.75


@pytest.mark.colab
def test_an_explorer_closes_when_its_cell_runs_again_and_says_so(kernel):
    for code in set_up_of(1), EXPLORER, "first = shown", EXPLORER:
        kernel.run(code)
    assert len(kernel.find(_model_module="anywidget")) == 1
    assert printed(kernel.run("first")).startswith("This explorer is closed")


@pytest.mark.colab
@pytest.mark.parametrize(
    ("answer", "diagnosis"),
    [
        ('frauds = 30\ncheck("frauds", frauds)', "✓ Right."),
        ("frauds = 30", "To have this checked"),
        ('check("frauds", frauds)', "has no value yet"),
        ('frauds = 30 / 0\ncheck("frauds", frauds)', "Your code stopped with an error"),
        ('frauds = (30\ncheck("frauds", frauds)', "Your code stopped with an error"),
    ],
)
def test_a_slip_in_an_exercise_is_named_under_its_cell(answer, diagnosis, kernel):
    kernel.run(set_up_of(0))
    kernel.run("from exercises.lesson00 import check")
    assert diagnosis in printed(kernel.run(answer)[-1:])


@pytest.mark.colab
def test_the_form_audits_each_upload_and_asks_in_its_menus(kernel, tmp_path):
    for code in set_up_of(13), COLABS_OUTPUT, "from helpers import *\nform = upload_and_audit()\nform":
        kernel.run(code)
    assert printed(kernel.run("print(manager._installed_url)")) == "manager.js\n"
    (picker,) = kernel.find(_model_module="anywidget")

    def status():
        pages = (kernel.widgets[name]["value"] for name in kernel.find(_model_name="HTMLModel"))
        return " ".join(page for page in pages if "ba-status" in page)

    def upload(path):
        content = path.read_bytes()
        kernel.tell(picker, {"kind": "upload", "pick": path.name, "name": path.name, "size": len(content)})
        for start in range(0, len(content), 50):
            kernel.tell(picker, {"kind": "piece", "pick": path.name, "start": start}, content[start : start + 50])
        return status()

    def choose(label, entry):
        (menu,) = kernel.find(description=label)
        kernel.change(menu, {"index": kernel.widgets[menu]["_options_labels"].index(entry)})
        return status()

    assert "set “Scores” to" in upload(TESTS / "audit" / "files" / "two-models.csv")
    assert "Showing two-models.csv: 8 rows" in choose("Scores", "prob_forest")
    assert "worse than random guessing" in choose("Second model", "prob_linear")
    as_it_is = "positive: the score of the positive class"
    assert "Showing two-models.csv: 8 rows" in choose("Meaning of the second model", as_it_is)
    assert len(kernel.find(_model_module="anywidget")) == 2
    assert "“Drop rows with a missing value”" in upload(TESTS / "audit" / "files" / "missing-score.csv")
    assert kernel.find(_model_module="anywidget") == [picker]
    pd.read_csv(TESTS / "audit" / "files" / "clean.csv")[:6].to_excel(tmp_path / "book.xlsx", index=False)
    assert "Showing book.xlsx: 6 rows" in upload(tmp_path / "book.xlsx")
    kernel.tell(picker, {"kind": "path", "pick": "typed", "path": "example_loans.csv"})
    assert "set “Positive class” to" in status()
    assert "Showing example_loans.csv" in choose("Positive class", "bad")
    kernel.change(*kernel.find(description="Minimum recall"), {"value": "90%"})
    kernel.tell(*kernel.find(description="Save"), {"event": "click"})
    assert "✓ Saved" in status() and (tmp_path / "empty" / "example_loans-audit.html").is_file()


@pytest.mark.colab
def test_the_loaders_tests_pass_on_colabs_pandas(colab, tmp_path):
    hypothesis = f"hypothesis=={version('hypothesis')}"
    pip(colab, "install", "--target", tmp_path / "extra", hypothesis, "python-calamine")
    (tmp_path / "pytest.ini").touch()
    # In place of our conftest.py, which needs far more than Colab has.
    seeded = "settings.register_profile('seeded', derandomize=True, deadline=None); settings.load_profile('seeded')"
    (tmp_path / "seeded.py").write_text(f"from hypothesis import settings; {seeded}")
    options = ["-c", "pytest.ini", "--noconftest", "-p", "seeded", "--disable-warnings"]
    # This one sets a value as only ipywidgets 8 allows.
    options += ["-k", "not test_an_upload_is_the_widget"]
    variables = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, [ROOT, TESTS, tmp_path / "extra"]))}
    command = [colab, "-m", "pytest", *options, *sorted(TESTS.glob("audit/test_loading*.py"))]
    done = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout
