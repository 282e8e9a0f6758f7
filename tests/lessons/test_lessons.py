"""What holds for every lesson. nbval, which pytest runs on the same notebooks, checks their outputs."""

import base64
import importlib
import io
import os
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from sklearn import metrics

from beyond_accuracy.lessons import NOTEBOOKS, lessons
from beyond_accuracy.site import material
from beyond_accuracy.site.exercises import missing_libraries
from beyond_accuracy.site.outputs import WIDGET_VIEW
from helpers import Calibration, ConfusionMatrix, MulticlassMatrix, ThresholdSweep, load_dataset
from support import PROJECT, TAUGHT, every_lesson, read

LIBRARIES = {"sklearn", "imblearn", "scipy", "pandas"}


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


def imported_by(path):
    code = "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "code")
    return {name.partition(".")[0] for name in material.imported(code)} - sys.stdlib_module_names


@every_lesson
def test_a_lesson_imports_only_the_basics_and_the_libraries_that_it_teaches(path):
    allowed = LIBRARIES | {"numpy", "matplotlib", "ipywidgets", "helpers", "exercises"}
    if path.name[:2] in ("12", "13", "17"):  # These load predictions, audit them, or set the test.
        allowed.add("beyond_accuracy")
    assert imported_by(path) <= allowed


@pytest.mark.parametrize("path", TAUGHT[1:], ids=lambda path: path.stem)
def test_a_lesson_shows_a_library_and_from_lesson_6_on_has_an_exercise_in_one(path):
    assert imported_by(path) & LIBRARIES
    exercises = importlib.import_module(f"exercises.lesson{path.name[:2]}").workbook.exercises.values()
    needed = {library for each in exercises for library in missing_libraries(each)}
    assert needed <= {"scikit-learn", "imbalanced-learn", "SciPy", "pandas"}
    assert bool(needed) == (int(path.name[:2]) >= 6)


@pytest.mark.parametrize("path", lessons()[18:], ids=lambda path: path.stem)
def test_the_last_part_takes_only_explorers_and_data_from_helpers_and_has_two_exercises_in_a_library(path):
    code = "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "code")
    taken = {name for name in material.imported(code) if name.startswith("helpers")}
    assert taken <= (set() if path == PROJECT else {"helpers.explorers", "helpers.load_dataset"})
    exercises = importlib.import_module(f"exercises.lesson{path.name[:2]}").workbook.exercises.values()
    assert sum(bool(missing_libraries(each)) for each in exercises) >= 2


def test_each_call_on_the_cheat_sheet_gives_its_rows_metric():
    rain = load_dataset("rain")
    names = vars(metrics) | {"y": rain.actual, "pred": rain.predicted, "prob": rain.scores}
    matrix = ConfusionMatrix.from_labels(rain.actual, rain.predicted)
    classes = MulticlassMatrix.from_labels(rain.actual, rain.predicted)
    sweep = ThresholdSweep(rain.actual, rain.scores)
    wanted = {
        "Accuracy": matrix.accuracy,
        "Precision": matrix.precision,
        "Recall": matrix.recall,
        "Specificity": matrix.specificity,
        "False positive rate": matrix.false_positive_rate,
        "F1": matrix.f1,
        "F-beta": matrix.fbeta(2),
        "Balanced accuracy": matrix.balanced_accuracy,
        "MCC": matrix.mcc,
        "Cohen's kappa": matrix.kappa,
        "Total cost": [matrix.tn, matrix.fp, matrix.fn, matrix.tp],
        "AUC": sweep.roc_auc,
        "Average precision": sweep.average_precision,
        "Brier score": Calibration(rain.actual, rain.scores).brier,
        "Log loss": -np.log(np.where(rain.actual, rain.scores, 1 - rain.scores)).mean(),
        "Macro F1": classes.macro_f1,
        "Weighted F1": classes.weighted_f1,
    }
    sheet = (NOTEBOOKS / "cheat_sheet.md").read_text(encoding="utf-8")
    calls = dict(re.findall(r"^\| \*\*\[(.+?)\].*?`(.+?)`", sheet, re.MULTILINE))
    assert list(calls) == list(wanted)
    for name, call in calls.items():
        assert eval(call, names) == pytest.approx(wanted[name]), name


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
