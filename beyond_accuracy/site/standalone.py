"""A lesson as one notebook that runs alone, in Colab or in any Jupyter, with no course installed."""

import base64
import inspect
import re
from collections.abc import Callable
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell

from beyond_accuracy.lessons import PACKAGE
from beyond_accuracy.site.archive import HELPERS, contents, named_in, quotes, zipped
from beyond_accuracy.site.wording import source_for
from helpers.datasets import CATALOGUE
from helpers.explorers.widget import SAVED

LARGE_FILE_BYTES = 150_000
FOR_TEACHERS = r"/(quiz|exam|homework)/|/arguments\.py"
# package: (the oldest version that the course works with, the words in a lesson's code that call for it)
PACKAGES = {
    "numpy": ((2, 1), "helpers|beyond_accuracy|numpy"),
    "matplotlib": ((3, 10), "plots|explorers|beyond_accuracy|matplotlib"),
    "ipywidgets": ((7, 7), "explorers|beyond_accuracy|ipywidgets"),
    "anywidget": ((0, 9), "explorers|beyond_accuracy"),
    "pandas": ((2, 2), "load_predictions|upload_and_audit|pandas"),
    "python-calamine": ((0, 11), "upload_and_audit"),
    "charset-normalizer": ((3, 4), "load_predictions|upload_and_audit"),
    "jinja2": ((3, 1), "beyond_accuracy"),
    "scikit-learn": ((1, 6), "sklearn"),
}
# Code comes first, so that `rules[0](case)` is not taken for a link.
CODE_OR_LINK = re.compile(
    r'(?P<ticks>`+)(?s:.+?)(?P=ticks)|(?<!!)\[(?P<words>[^\[\]]*)\]\((?P<target>[^\s()]+)(?P<title> "[^"]*")?\)'
)

# A click on the folded cell itself would unfold it.
NOTE = (
    "**Run the folded cell below first.** It unpacks the code and data that this lesson uses, and you need not read "
    "it. In Colab, click its ▶ button. In Jupyter, click these words and press **Shift+Enter** twice. "
    "Run it again after a restart."
)
# IPython's report of an error quotes up to three statements above the call. PACKED must not be one of them.
CELL = """\
#@title Set-up: run this first
{function}

# The lesson's files, as a zip archive in base64.
PACKED = "{packed}"

# The packages that it needs, each with its oldest version that works. Only a missing one is installed.
NEEDS = {needs}
# The files that go beside this notebook.
BESIDE = {beside}
try:
    set_up(PACKED, NEEDS, BESIDE)
finally:
    del set_up, PACKED, NEEDS, BESIDE"""


def notebook(path: Path, address: Callable[[str], str | None]) -> bytes:
    """The lesson behind a cell that sets it up. `address` says where a linked file is published, if anywhere."""
    lesson = nbformat.read(path, as_version=4)
    for cell in lesson.cells:
        cell.source = source_for("alone", cell, path.name)
        for key in "alone", "web", "slide":
            cell.metadata.pop(key, None)
        for output in cell.get("outputs", []):
            output.get("metadata", {}).pop(SAVED, None)
        if cell.cell_type == "markdown":
            cell.source = CODE_OR_LINK.sub(lambda found: _relinked(found, address), cell.source)
    code = "\n".join(cell.source for cell in lesson.cells if cell.cell_type == "code")
    skip = {"slideshow": {"slide_type": "skip"}}
    folded = {"cellView": "form", "jupyter": {"source_hidden": True}}
    # Straight after the title, since later words may speak of the code below them.
    place = int(lesson.cells[0].cell_type == "markdown")
    lesson.cells[place:place] = [
        new_markdown_cell(NOTE, id="set-up-note", metadata=skip),
        new_code_cell(_set_up_cell(path.parent, code), id="set-up", metadata=skip | folded),
    ]
    return f"{nbformat.writes(lesson)}\n".encode()


def _relinked(found: re.Match[str], address: Callable[[str], str | None]) -> str:
    target = urlsplit(found["target"] or "")
    if target.scheme or target.netloc or not target.path:
        return found[0]
    published = address(unquote(target.path.rpartition("/")[2]))
    if published is None:
        return found["words"]
    fragment = f"#{target.fragment}" if target.fragment else ""
    return f"[{found['words']}]({published}{fragment}{found['title'] or ''})"


def _set_up_cell(folder: Path, code: str) -> str:
    """The cell that gives `code` all that it would find in the lessons' folder and in an installed course."""
    files = contents(HELPERS, "helpers/") | contents(PACKAGE / "audit", "beyond_accuracy/audit/")
    files |= {f"beyond_accuracy/{name}": (PACKAGE / name).read_bytes() for name in ("__init__.py", "files.py")}
    if "beyond_accuracy.assessment" in code:
        assessment = contents(PACKAGE / "assessment", "beyond_accuracy/assessment/")
        files |= {name: content for name, content in assessment.items() if not re.search(FOR_TEACHERS, name)}
    loaded = {file for name, (_, file, _, _) in CATALOGUE.items() if quotes(code, name)}
    files = {
        name: content
        for name, content in files.items()
        if len(content) < LARGE_FILE_BYTES or name.removeprefix("helpers/data/") in loaded
    }
    modules = ["__init__", *re.findall(r"\bexercises\.(\w+)", code)]
    exercises = contents(folder / "exercises", "exercises/")
    files |= {name: content for name, content in exercises.items() if Path(name).stem in modules}
    beside = named_in(code, folder)
    files |= beside
    return CELL.format(
        function=inspect.getsource(set_up),
        packed=base64.b64encode(zipped(files)).decode(),
        needs={name: oldest for name, (oldest, words) in PACKAGES.items() if re.search(rf"\b({words})\b", code)},
        beside=list(beside),
    )


# This runs in the learner's notebook, which gets its source and nothing else from this file.
def set_up(packed: str, needs: dict[str, tuple[int, int]], beside: list[str]) -> None:
    import atexit
    import base64
    import importlib.metadata
    import io
    import re
    import shutil
    import subprocess
    import sys
    import tempfile
    import zipfile
    from pathlib import Path

    if sys.version_info < (3, 11):  # noqa: UP036
        print("This lesson needs Python 3.11 or later. Choose a newer kernel, or open the lesson in Colab.")
        return

    # The course goes into a temporary folder, so that none of your files can be overwritten.
    folder = Path(tempfile.mkdtemp(prefix="beyond-accuracy-"))
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    zipfile.ZipFile(io.BytesIO(base64.b64decode(packed))).extractall(folder)
    sys.path.insert(0, str(folder))

    ready, notes, missing = True, [], []
    for name in beside:
        content = (folder / name).read_bytes()
        try:
            if not Path(name).exists():
                with open(name, "xb") as file:
                    file.write(content)
            elif Path(name).read_bytes() != content:
                notes.append(f"Your own {name} was kept, so your results may differ from the lesson's.")
        except OSError:
            ready = False
            notes.append(f"{name} could not be saved here. Move this notebook to a folder that you may write to.")

    for name, oldest in needs.items():
        try:
            version = importlib.metadata.version(name)
        except importlib.metadata.PackageNotFoundError:
            missing.append(name)
        else:
            if tuple(map(int, re.findall(r"\d+", version)[:2])) < oldest:
                notes.append(f"Your {name} is old. If a cell fails, run `%pip install -U {name}` and restart.")

    if missing:
        command = [sys.executable, "-m", "pip", "install", "--only-binary", ":all:", *missing]
        names = " ".join(missing)
        if subprocess.run(command, capture_output=True).returncode:
            ready = False
            notes.append(f"The install failed. Check your connection, or run `%pip install {names}` to see why.")
        else:
            importlib.invalidate_caches()
            notes.append(f"Installed {', '.join(missing)}.")
            if "widget" in names:
                notes.append("Save this notebook and reload the page, so that the sliders can appear.")
    print("The lesson is ready." if ready else "The set-up is not complete.", *notes)
