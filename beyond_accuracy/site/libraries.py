"""The libraries that pages load: from a CDN, or from copies of the same npm packages within the site."""

import io
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterable
from pathlib import Path

from beyond_accuracy.folder import BuildError

CDN = "https://cdn.jsdelivr.net"
VERSIONS = {"reveal.js": "5.2.1", "mathjax": "3.2.2", "minisearch": "7.2.0", "pyodide": "314.0.8"}
FILES = {
    "reveal.js": ["dist/reveal.css", "dist/reveal.js", "plugin/notes/notes.js", "LICENSE"],
    # The "full" bundle holds every TeX extension and draws with paths, so it fetches neither scripts nor fonts.
    "mathjax": ["es5/tex-svg-full.js", "LICENSE"],
    "minisearch": ["dist/umd/index.js", "LICENSE.txt"],
    # It has no file of its licence, which package.json names.
    "pyodide": [
        "pyodide.mjs",
        "pyodide.asm.mjs",
        "pyodide.asm.wasm",
        "python_stdlib.zip",
        "pyodide-lock.json",
        "package.json",
    ],
}
# npm's Pyodide has no NumPy. Pyodide's own build is on its CDN alone, and pip can fetch only NumPy's, a later version.
PYTHON = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"
NUMPY_ON_CDN = "2.4.6"
NUMPY_FROM_PIP = "2.6.0rc1"
WHEEL = f"numpy-{{}}-cp314-cp314-{PLATFORM}.whl"


def addresses(root: str, offline: bool) -> dict[str, str]:
    """Each library's folder, and NumPy's file, for a page. `root` is its relative path to the top of the site."""
    if offline:
        return {name: f"{root}lib/{name}" for name in VERSIONS} | {"numpy": f"{root}lib/{WHEEL.format(NUMPY_FROM_PIP)}"}
    numpy = f"{CDN}/pyodide/v{VERSIONS['pyodide']}/full/{WHEEL.format(NUMPY_ON_CDN)}"
    return {name: f"{CDN}/npm/{name}@{version}" for name, version in VERSIONS.items()} | {"numpy": numpy}


def offline_files() -> dict[str, bytes]:
    """A module gets the extension .js. nginx sends .mjs with a type that browsers refuse to run."""
    files = {}
    for name, version in VERSIONS.items():
        for path, content in from_npm(name, version, FILES[name]).items():
            files[f"lib/{name}/{path.replace('.mjs', '.mjs.js')}"] = content
    files[f"lib/{WHEEL.format(NUMPY_FROM_PIP)}"] = _numpy()
    return files


def _numpy() -> bytes:
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check", "--no-deps"]
    command += ["--only-binary=:all:", f"--python-version={PYTHON}", f"--platform={PLATFORM}"]
    return _fetched("pip", f"numpy {NUMPY_FROM_PIP}", [*command, f"numpy=={NUMPY_FROM_PIP}"])


def from_npm(name: str, version: str, paths: Iterable[str]) -> dict[str, bytes]:
    """Some files of one package. Packing, unlike installing, runs none of its scripts and takes no dependencies."""
    npm = shutil.which("npm")
    if npm is None:
        raise BuildError(
            "--offline needs npm, which is not on the path. Install Node.js, or leave out --offline: "
            "the pages then need a network when they are opened."
        )
    packed = _fetched(
        "npm", f"{name} {version}", [npm, "pack", f"{name}@{version}", "--prefer-offline", "--loglevel=error"]
    )
    with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
        return {path: _member(archive, f"package/{path}") for path in paths}


def _fetched(tool: str, what: str, command: list[str]) -> bytes:
    """The one file that a command leaves in its folder."""
    with tempfile.TemporaryDirectory() as scratch:
        result = subprocess.run(command, cwd=scratch, capture_output=True, encoding="utf-8", errors="replace")
        if result.returncode:
            raise BuildError(
                f"{tool} could not fetch {what}. --offline needs a network while it builds. "
                f"{tool} said:\n{result.stderr.strip()}"
            )
        return next(Path(scratch).iterdir()).read_bytes()


def _member(archive: tarfile.TarFile, name: str) -> bytes:
    file = archive.extractfile(name)
    assert file is not None, f"{name} is a folder"
    return file.read()
