"""Runs inside a lesson's kernel. It logs which files the lesson opens, and blocks access to the user's own files.

It guards against accidents, and is no sandbox: a compiled library can open a file without an audit event.
"""

import inspect
import json
import os
import site
import sys
import sysconfig
import traceback
import zoneinfo
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

import matplotlib

SYSTEM = ("/proc", "/sys", "/dev", "/etc", "/usr/share", "/usr/lib", "/System/Library", os.devnull)
# pandas reads these. On macOS they are links that lead out of the folders above.
TIME_ZONES = ("/usr/share/zoneinfo", *zoneinfo.TZPATH)
FONTS = (".ttf", ".ttc", ".otf", ".afm")
PROGRAMS = ("subprocess.Popen", "os.system", "os.forkpty")
# These start programs and list folders by themselves, to find modules, fonts and processors.
TRUSTED = {"importlib", "matplotlib", "joblib", "threadpoolctl", "platform", "ctypes"}


def watch(settings: str) -> None:
    """`settings` names a JSON file in the run's temporary folder. The log is written beside it."""
    scratch = Path(settings).resolve().parent
    given = json.loads(Path(settings).read_bytes())
    allowed = {Path(file).resolve() for file in [*given["allowed"], __file__]}
    # An installed course lies among the libraries, but may hold a user's files.
    course = {Path(folder).resolve() for folder in given["course"]}
    python = [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
    folders = [*SYSTEM, *TIME_ZONES, *python, matplotlib.get_configdir(), matplotlib.get_cachedir()]
    libraries = {Path(each).resolve() for each in folders}
    log = (scratch / "log").open("w", encoding="utf-8", buffering=1)

    def write_log(kind: str, what: object) -> None:
        log.write(json.dumps([kind, str(what)]) + "\n")

    def is_library_path(path: Path) -> bool:
        places = {path, *path.parents}
        return bool(places & libraries) and not places & course

    def refuse(action: str) -> None:
        write_log("refused", action)
        raise PermissionError(f"This lesson {action}, which a published lesson may not do.")

    def on_open(path: Path) -> None:
        if path in allowed or is_library_path(path) or path.suffix.lower() in FONTS or path.is_dir():
            return
        write_log("file", path)
        if not path.is_relative_to(scratch):
            raise PermissionError(f"{path} is outside the lesson's folder.")

    def on_list(path: Path) -> None:
        if not (path.is_relative_to(scratch) or is_library_path(path) or _called_by_a_library()):
            refuse(f"lists the folder {path}")

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event in ("open", "sqlite3.connect") and not isinstance(arguments[0], int):
            on_open(_source_of(Path(os.fsdecode(arguments[0]))).resolve())
        elif event in ("os.listdir", "os.scandir") and not isinstance(arguments[0], int):
            on_list(Path(os.fsdecode(arguments[0] or ".")).resolve())
        elif event == "glob.glob":
            write_log("search", os.path.abspath(arguments[0]))
        elif event in ("pathlib.Path.glob", "pathlib.Path.rglob"):
            depth = "**" if event.endswith("rglob") else ""
            write_log("search", Path(os.path.abspath(arguments[0]), depth, arguments[1]))
        elif event in PROGRAMS and not _called_by_a_library():
            refuse("starts another program")
        elif event == "urllib.Request":
            refuse(f"downloads {arguments[0]}")
        elif event == "http.client.connect":
            refuse(f"downloads from {arguments[1]}")

    sys.addaudithook(hook)


def _source_of(path: Path) -> Path:
    try:
        return Path(source_from_cache(str(path))) if path.suffix == ".pyc" else path
    except ValueError:
        return path


def _called_by_a_library() -> bool:
    callers = (frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_stack(inspect.currentframe()))
    return any(name.partition(".")[0] in TRUSTED for name in callers)
