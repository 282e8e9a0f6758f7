"""What holds for every lesson. nbval, which pytest runs on the same notebooks, checks their outputs."""

import base64
import io
import os
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from beyond_accuracy.lessons import NOTEBOOKS, lessons
from beyond_accuracy.site.outputs import WIDGET_VIEW
from support import every_lesson, read


@every_lesson
def test_saved_outputs_need_no_kernel_and_hold_no_error(path):
    notebook = read(path)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    assert "widgets" not in notebook.metadata
    assert [cell.execution_count for cell in cells] == list(range(1, len(cells) + 1))
    for cell in cells:
        for output in cell.outputs:
            assert output.output_type != "error" and output.get("name") != "stderr"
            assert WIDGET_VIEW not in output.get("data", {})
        pictures = [output for output in cell.outputs if "image/png" in output.get("data", {})]
        assert len(pictures) >= len(re.findall(r"^(?:ax = )?(?:plots|explorers)\.", cell.source, re.MULTILINE))
        assert all(len(picture.metadata["image/png"]["alt"]) > 40 for picture in pictures)


@every_lesson
def test_nothing_runs_off_the_edge_of_a_picture(path):
    for output in (output for cell in read(path).cells for output in cell.get("outputs", [])):
        if png := output.get("data", {}).get("image/png"):
            grey = np.array(Image.open(io.BytesIO(base64.b64decode(png))).convert("L"))
            assert min(grey[[0, -1]].min(), grey[:, [0, -1]].min()) > 245, output.data["text/plain"]


@every_lesson
def test_a_lesson_links_to_its_neighbours_and_to_nothing_missing(path):
    text = "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")
    targets = {(NOTEBOOKS / link).resolve() for link in re.findall(r"\]\((?!http)([^)#]+)", text)}
    place = lessons().index(path)
    assert all(target.exists() for target in targets)
    assert set(lessons()[max(place - 1, 0) : place + 2] if place else lessons()) - {path} <= targets


@pytest.mark.parametrize("path", lessons()[:12] + lessons()[14:-1], ids=lambda path: path.stem)
def test_all_lessons_but_those_on_scikit_learn_the_audit_and_the_test_import_only_the_basics(path):
    code = "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "code")
    imported = set(re.findall(r"^(?:from|import) (\w+)", code, re.MULTILINE)) - sys.stdlib_module_names
    assert imported <= {"numpy", "matplotlib", "ipywidgets", "helpers", "exercises"}


def test_nbval_fails_when_a_formula_is_broken(tmp_path):
    shutil.copytree(NOTEBOOKS, tmp_path, dirs_exist_ok=True)
    formulas = shutil.copytree(NOTEBOOKS.parent / "helpers", tmp_path / "helpers") / "confusion.py"
    right = formulas.read_text(encoding="utf-8")
    formulas.write_text(right.replace("self.tp, self.tp + self.fn", "self.tp, self.tp + self.tn"), encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "-x", lessons()[3].name]
    variables = os.environ | {"NO_COLOR": "1", "PYTHONPATH": str(tmp_path)}
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, env=variables)
    assert result.returncode == 1
    assert "Cell outputs differ" in result.stdout and "or 0.091" in result.stdout
