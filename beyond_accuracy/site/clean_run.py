"""Run a lesson in a temporary folder that holds only course material, and refuse it if it needs anything else."""

import glob
import json
import os
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode

from beyond_accuracy.explorers.widget import FOR_THE_WEB
from beyond_accuracy.folder import BuildError
from beyond_accuracy.lessons import LESSON_FILES
from beyond_accuracy.site import material

FILE_ACCESS = Path(__file__).with_name("file_access.py")
COMMENT_OR_STRING = re.compile(r"""#.*|(["'])(.*?)\1""")


def execute(notebook: NotebookNode, folder: Path, *options: str, **more: Any) -> None:
    """On a fresh kernel of this Python, which is started with these options."""
    client = NotebookClient(notebook, kernel_name="python3", record_timing=False, coalesce_streams=True, timeout=300)
    # nbclient would mimic `interact`'s Output widget by writing to a busy kernel, and then both can stall.
    client.widget_registry.clear()
    spec: Any = client.create_kernel_manager().kernel_spec
    spec.argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}", *options]
    client.execute(cwd=str(folder), **more)


def run(notebook: NotebookNode, path: Path) -> list[str]:
    """Replace the outputs of the lesson from `path`, and return the names of the declared files that it uses."""
    folder = path.parent.resolve()
    declared = material.declared(path.parent)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        scratch = Path(temporary).resolve()
        copy = scratch / "notebooks"
        copy.mkdir()
        material.copy(folder, copy)
        # The final test looks up the lessons' names for its links. Their content may be private, so these are empty.
        for lesson in material.without_copies(sorted(folder.glob(LESSON_FILES))):
            (copy / lesson.name).write_bytes(b"")
        failure = _run_with_hooks(notebook, folder, copy, declared)
        log = [json.loads(line) for line in (scratch / "log").read_text("utf-8").splitlines()]
        accessed = _files_accessed(log, notebook, folder, copy, declared)
    known = {file.resolve() for file in declared.values()}
    advice = material.how_to_declare(folder)
    if undeclared := sorted(file for file in accessed if file.resolve() not in known):
        names = "".join(f"  {_name(file, folder)}\n" for file in undeclared)
        raise BuildError(f"{path.name} uses files that are not declared as course material:\n{names}{advice}")
    if refused := [what for kind, what in log if kind == "refused"]:
        raise BuildError(f"{path.name} {refused[0]}. A published lesson may only read declared files. {advice}")
    if failure:
        raise BuildError(
            f"{path.name} does not run from top to bottom with only the declared files. {failure}\n"
            f"Fix that cell or remove it. {advice}"
        )
    used = {file.resolve() for file in accessed}
    return sorted(name for name, file in declared.items() if file.resolve() in used or name.startswith("helpers/"))


def _run_with_hooks(notebook: NotebookNode, folder: Path, copy: Path, declared: dict[str, Path]) -> str:
    """Run it in `copy` with the hooks of file_access.py. Return the error that stopped it, or ""."""
    scratch = copy.parent
    allowed = material.code(*material.MODULES, material.QUESTIONS) | material.data_sets()
    allowed |= {name: file for name, file in declared.items() if name.startswith("helpers/")}
    course = [folder, *(material.ROOT / package for package in material.PACKAGES)]
    settings = scratch / "settings.json"
    settings.write_text(json.dumps({"allowed": list(allowed.values()), "course": course}, default=str))
    start = f"__import__('runpy').run_path({str(FILE_ACCESS)!a})['watch']({str(settings)!a})"
    # The user's own IPython profile could load their data, and their backend for matplotlib could lose the figures.
    variables = {name: value for name, value in os.environ.items() if name not in ("MPLBACKEND", "PYTHONSTARTUP")}
    variables |= {
        "IPYTHONDIR": str(scratch / "ipython"),
        "TMPDIR": str(scratch),
        "PYTHONPATH": os.pathsep.join([str(copy), str(material.ROOT)]),
        "PYTHONDONTWRITEBYTECODE": "1",
        FOR_THE_WEB: "1",
    }
    for cell in notebook.cells:
        # A cell that is empty or skipped would keep its old outputs.
        if cell.cell_type == "code":
            cell.outputs = []
            cell.execution_count = None
    failure = ""
    try:
        execute(notebook, copy, f"--IPKernelApp.exec_lines={start}", "--log-level=ERROR", env=variables)
    except CellExecutionError as error:
        last = [cell for cell in notebook.cells if cell.get("execution_count")][-1]
        failure = f"The cell that starts `{last.source.strip().splitlines()[0]}` gave\n  {error.ename}: {error.evalue}"
    except (CellTimeoutError, DeadKernelError) as error:
        failure = str(error)
    if not (scratch / "log").exists():
        raise BuildError("The kernel could not watch which files a lesson opens. Install the course again.")
    return failure


def _files_accessed(
    log: list[list[str]], notebook: NotebookNode, folder: Path, copy: Path, declared: dict[str, Path]
) -> set[Path]:
    """The files that the lesson would have used in its own folder."""

    def original(name: str) -> str:
        """For a path in the temporary folder, the same path from the lesson's own folder."""
        if Path(name).is_relative_to(copy.parent):
            return os.path.normpath(folder / os.path.relpath(name, copy))
        return name

    names = [what for kind, what in log if kind == "file"]
    # The log misses a file that a compiled library opens, and calls of `exists`. But the code often quotes the name.
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    names += [os.path.normpath(copy / os.path.expanduser(text)) for _, text in COMMENT_OR_STRING.findall(code)]
    patterns = [what for kind, what in log if kind == "search" and Path(what).is_relative_to(copy.parent)]
    for pattern in patterns:
        matches = glob.glob(os.path.relpath(pattern, copy), root_dir=folder, recursive=True)
        names += [os.path.normpath(copy / match) for match in matches if not Path(match).match(LESSON_FILES)]
    copied = {copy / name for name in declared}
    accessed = set()
    for name in names:
        # A file in the temporary folder that was not copied there is one that the lesson wrote.
        written = name != original(name) and os.path.isfile(name) and Path(name) not in copied
        if not written and os.path.isfile(original(name)):
            accessed.add(Path(original(name)))
    return accessed


def _name(file: Path, folder: Path) -> str:
    """As the declaration would list it, or else its full path."""
    if file.is_relative_to(folder):
        return file.relative_to(folder).as_posix()
    if file.is_relative_to(material.ROOT / "helpers"):
        return file.relative_to(material.ROOT).as_posix()
    return str(file)
