"""The Binder recipe, as far as it can be checked without building an image."""

import json
import os
import re
import subprocess
import tomllib
from pathlib import Path

import pytest
from packaging.specifiers import SpecifierSet

ROOT = Path(__file__).resolve().parents[2]
BINDER = ROOT / "binder"


def test_binder_asks_for_a_python_that_the_course_supports():
    runtime = re.fullmatch(r"python-(3\.\d+)\n", (BINDER / "runtime.txt").read_text())
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert runtime
    assert runtime[1] in SpecifierSet(project["requires-python"])


def test_binder_installs_the_courses_requirements_and_pins_its_extras():
    lines = (BINDER / "requirements.txt").read_text().splitlines()
    course, *extras = (line for line in lines if line and not line.startswith("#"))
    assert course == "-r ../requirements.txt"
    assert any(line.startswith("jupyterlab-deck==") for line in extras)
    assert all("==" in line for line in extras)


def test_no_other_recipe_overrides_the_requirements():
    assert not {"Dockerfile", "environment.yml", "Pipfile"} & {path.name for path in BINDER.iterdir()}


@pytest.mark.skipif(os.name == "nt", reason="postBuild is a shell script")
def test_a_launch_without_urlpath_opens_lesson_0(tmp_path):
    subprocess.run([BINDER / "postBuild"], cwd=ROOT, env={**os.environ, "HOME": str(tmp_path)}, check=True)
    config = json.loads((tmp_path / ".jupyter/jupyter_server_config.json").read_text())
    assert config["LabApp"]["default_url"] == "/lab/tree/notebooks/00_start_here.ipynb"
