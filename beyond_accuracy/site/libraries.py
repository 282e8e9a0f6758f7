"""The two JavaScript libraries, at the same versions whether they come from a CDN or from npm."""

import shutil
import subprocess
import tarfile
import tempfile
from collections.abc import Iterable
from pathlib import Path

from beyond_accuracy.site import BuildError

CDN = "https://cdn.jsdelivr.net/npm/"
VERSIONS = {"reveal.js": "5.2.1", "mathjax": "3.2.2"}
FILES = {
    "reveal.js": ["dist/reveal.css", "dist/reveal.js", "plugin/notes/notes.js", "LICENSE"],
    # The "full" bundle holds every TeX extension and draws with paths, so it fetches neither scripts nor fonts.
    "mathjax": ["es5/tex-svg-full.js", "LICENSE"],
}


def addresses(root: str, offline: bool) -> dict[str, str]:
    """Each library's folder, as seen from a page whose way to the top of the site is `root`."""
    return {name: f"{root}lib/{name}" if offline else f"{CDN}{name}@{version}" for name, version in VERSIONS.items()}


def offline_files() -> dict[str, bytes]:
    return {
        f"lib/{name}/{path}": content
        for name, version in VERSIONS.items()
        for path, content in from_npm(name, version, FILES[name]).items()
    }


def from_npm(name: str, version: str, paths: Iterable[str]) -> dict[str, bytes]:
    """Some files of one package. Packing, unlike installing, runs none of its scripts and takes no dependencies."""
    npm = shutil.which("npm")
    if npm is None:
        raise BuildError(
            "--offline needs npm, which is not on the path. Install Node.js, or leave out --offline: "
            "the slides and the maths then need a network when they are opened."
        )
    with tempfile.TemporaryDirectory() as scratch:
        command = [npm, "pack", f"{name}@{version}", "--prefer-offline", "--loglevel=error"]
        result = subprocess.run(command, cwd=scratch, capture_output=True, encoding="utf-8", errors="replace")
        if result.returncode:
            raise BuildError(
                f"npm could not fetch {name} {version}. --offline needs a network while it builds. "
                f"npm said:\n{result.stderr.strip()}"
            )
        with tarfile.open(next(Path(scratch).glob("*.tgz"))) as archive:
            return {path: _member(archive, f"package/{path}") for path in paths}


def _member(archive: tarfile.TarFile, name: str) -> bytes:
    file = archive.extractfile(name)
    assert file is not None, f"{name} is a folder"
    return file.read()
