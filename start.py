"""Set up the course in .venv, then open it, test it or teach from it.

    python start.py [JupyterLab's options]       open your own copy of the lessons, in my-work
    python start.py test [pytest's options]      run the tests
    python start.py edit [JupyterLab's options]  for authors: open the course's source, in notebooks
    python start.py teach site DIR               build the web edition and the lectures
    python start.py teach --help                 list the other tools: a quiz, an exam and homework

The first start downloads the packages, and the first test run a few more. Later ones need no network.
"""

# Python 2.7 must be able to parse this file to say that it is too old: hence type comments, and no f-strings.
# ruff: noqa: RUF005, UP032, UP036
from __future__ import print_function  # noqa: UP010

import sys

if sys.version_info < (3, 11):
    sys.exit(
        "This course needs Python 3.11 to 3.14, and this is Python {}.{}. Try `python3 start.py` "
        "(on Windows, `py start.py`), or install Python 3.14 from python.org.".format(*sys.version_info)
    )

import hashlib
import os
import re
import shutil
import signal
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

WINDOWS = os.name == "nt"
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
CONFIG = VENV / "pyvenv.cfg"
# Where the course was and what was installed: empty until an install succeeds, absent if the user made .venv.
STAMP = VENV / "course-stamp.txt"
UNFINISHED = VENV / "course-unfinished.txt"

# Runs a module's main(), without the traceback that Ctrl-C gives while it is still loading.
RUN = "try: from {} import main; main()\nexcept KeyboardInterrupt: raise SystemExit(130)"

# The first match wins: without a network, pip also reports that it found no distribution.
PIP_FAILURES = {
    "No space left|not enough space|quota exceeded": "The disk is full. Free about 1 GB and delete .venv.",
    "Long Path": "The course's path is too long for Windows. Move it to a short one, such as C:\\course.",
    "CERTIFICATE_VERIFY_FAILED": "pip does not trust this network. Set PIP_CERT to its certificate file.",
    "Connection ?(Error|broken)|ProxyError|timed out|Failed to (connect|establish|resolve)": (
        "pip could not reach the package index. Check your connection; behind a proxy, set HTTPS_PROXY."
    ),
    "Permission denied|Access is denied": "A file is locked or read-only. Close JupyterLab and delete .venv.",
    "No matching distribution|ResolutionImpossible": (
        "A package is not available for this Python. Check your connection, or delete .venv and use Python 3.12."
    ),
}


def environment():
    # type: () -> dict[str, str]
    """Return the variables of an activated .venv, without those that would lead Python or pip out of it."""
    env = {name: value for name, value in os.environ.items() if name not in {"PYTHONHOME", "PIP_PREFIX", "PIP_TARGET"}}
    # PYTHONPATH finds the course's packages even when iCloud hides their .pth file, which Python then skips.
    env.update(VIRTUAL_ENV=str(VENV), PIP_USER="0", PYTHONPATH=str(ROOT))
    # JUPYTER_PATH takes priority over any "python3" kernel that the user has registered for another Python.
    # cli.launch sets both too, for an install without this file. `edit` and `test` do not go through it.
    for name, first in [("PATH", PYTHON.parent), ("JUPYTER_PATH", VENV / "share" / "jupyter")]:
        env[name] = str(first) + os.pathsep + env[name] if env.get(name) else str(first)
    return env


def make_pth_ascii():
    # type: () -> None
    """Spell the course's path in ASCII: Python may read a .pth file in the locale's encoding, and fail to start."""
    for path in VENV.glob(("Lib" if WINDOWS else "lib/*") + "/site-packages/*beyond_accuracy.pth"):
        if not path.read_bytes().isascii():
            path.write_text("import sys; sys.path.append({!a})".format(str(ROOT)))


def read_stamp():
    # type: () -> list[str]
    return STAMP.read_text("utf-8", "replace").splitlines() if STAMP.is_file() else []


def venv_is_usable():
    # type: () -> bool
    """Say whether .venv can be kept: it runs, has not moved, and holds no half-finished install."""
    made_here = STAMP.is_file()
    if not CONFIG.is_file() or UNFINISHED.exists() or (made_here and ROOT.as_uri() not in read_stamp()):
        return False
    probe = (
        "import sys, importlib.util as u; "
        "assert sys.version_info >= (3, 11) and sys.prefix != sys.base_prefix and all(map(u.find_spec, sys.argv[1:]))"
    )
    modules = ["pip", "jupyterlab", "ipykernel"] if made_here else ["pip"]
    try:
        return subprocess.run([str(PYTHON), "-I", "-c", probe] + modules, capture_output=True).returncode == 0
    except OSError:
        return False


def make_venv():
    # type: () -> None
    """Make a new .venv. Stop instead if what is there may be the user's own files."""
    holds_files = VENV.is_file() or any(path.is_file() for path in VENV.rglob("*"))
    if os.path.realpath(VENV) != str(VENV) or (holds_files and not CONFIG.is_file()):
        sys.exit(
            "{} is in the way: it is not a virtual environment, or is a link to one that does not work.\n"
            "Nothing was deleted. Rename or remove it, then run this again.".format(VENV)
        )
    print("Rebuilding .venv: it is unfinished, moved or broken." if holds_files else "Making .venv.", flush=True)
    # The markers come first and stay, so that wherever this is stopped the next run knows what it has found.
    VENV.mkdir(exist_ok=True)
    CONFIG.touch()
    STAMP.write_text("")
    for path in VENV.iterdir():
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
    # If .venv was activated, sys.executable has just been deleted.
    if subprocess.call([getattr(sys, "_base_executable", sys.executable), "-I", "-m", "venv", str(VENV)]):
        sys.exit(
            "Could not make .venv, for the reason above. On Debian or Ubuntu, run `sudo apt install python3-venv`. "
            "Otherwise, try the course in a folder on your own disk, such as your home folder."
        )


def install(requirements):
    # type: (list[str]) -> None
    print("Installing {}. This can take a few minutes.".format(" and ".join(requirements)), flush=True)
    command = [str(PYTHON), "-m", "pip", "install", "--disable-pip-version-check"]
    command += ["--requirement=" + name for name in requirements]
    UNFINISHED.touch()
    pip = subprocess.run(command, cwd=ROOT, env=environment(), stderr=subprocess.PIPE, errors="replace")
    sys.stderr.write(pip.stderr)
    if pip.returncode < 0:
        sys.exit("\nThe install was killed, perhaps for lack of memory. Run this again to start it afresh.")
    # If pip gave up by itself, as it does offline, an environment that worked must not be rebuilt.
    UNFINISHED.unlink()
    if pip.returncode:
        causes = (cause for pattern, cause in PIP_FAILURES.items() if re.search(pattern, pip.stderr))
        cause = next(causes, "pip gives the reason above. If the fix is not clear from it, delete .venv.")
        sys.exit("\nThe install failed. {} Then run this again.".format(cause))


def set_up(requirements):
    # type: (list[str]) -> None
    """Bring .venv up to date with these requirements files, doing nothing if it already is."""
    stamp = [ROOT.as_uri()]
    # pip copies these into .venv, so a new version of one needs a new install.
    copied = [path.relative_to(ROOT).as_posix() for path in ROOT.glob("beyond_accuracy/labextension/**/*.js*")]
    for name in ["pyproject.toml"] + requirements + copied:
        if not (ROOT / name).is_file():
            sys.exit("{} is missing. Download and unpack the whole course.".format(ROOT / name))
        stamp.append("{} {}".format(name, hashlib.sha256((ROOT / name).read_bytes()).hexdigest()))
    make_pth_ascii()
    if set(stamp) <= set(read_stamp()) and venv_is_usable():
        return
    if sys.version_info >= (3, 15) and not venv_is_usable():
        sys.exit("This Python is too new: the course needs 3.11 to 3.14. Install Python 3.14 and run this with it.")
    # SQLite has the standard library's one portable file lock. The system frees it however this process ends.
    with closing(sqlite3.connect(ROOT / ".venv-lock", timeout=1)) as lock:
        lock.execute("BEGIN IMMEDIATE")
        if not venv_is_usable():
            make_venv()
        install(requirements)
        make_pth_ascii()
        STAMP.write_text("\n".join(stamp), "utf-8")


def main(arguments):
    # type: (list[str]) -> None
    if arguments in (["-h"], ["--help"]):
        print(__doc__)
        return
    if arguments[:1] == ["test"]:
        set_up(["requirements.txt", "tests/requirements.txt"])
        command = [str(PYTHON), "-m", "pytest"] + arguments[1:]
    elif arguments[:1] == ["teach"]:
        set_up(["requirements.txt"])
        command = [str(PYTHON), "-P", "-m", "beyond_accuracy.teach"] + arguments[1:]
    elif arguments[:1] == ["edit"]:
        set_up(["requirements.txt"])
        print("Opening the course's source. Keep this window open while you work; Ctrl-C here stops it.", flush=True)
        command = [str(PYTHON), "-c", RUN.format("jupyterlab.labapp"), "--ServerApp.root_dir={}".format(ROOT)]
        command += ["--LabApp.default_url=/lab/tree/notebooks/00_start_here.ipynb"] + arguments[1:]
    else:
        set_up(["requirements.txt"])
        command = [str(PYTHON), "-P", "-c", RUN.format("beyond_accuracy.cli"), str(ROOT / "my-work"), "--"] + arguments
    # A teacher's DIR is meant from where the command was typed.
    if arguments[:1] != ["teach"]:
        os.chdir(ROOT)
    if not WINDOWS:
        os.execve(PYTHON, command, environment())
    # On Windows exec gives the prompt back at once and splits arguments at spaces. So wait, and leave Ctrl-C to it.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    sys.exit(subprocess.call(command, env=environment()))


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        print("\nStopped. It is safe to run this again.")
        sys.exit(130)
    except (OSError, sqlite3.Error) as error:
        if "database is locked" in str(error):
            sys.exit("Another start.py is setting up the course. Let it finish, then run this again.")
        sys.exit(
            "Could not set up the course: {}\nCheck that the disk has room, that you may write to {}, and "
            "that .venv is neither activated nor in use. Then run this again.".format(error, ROOT)
        )
