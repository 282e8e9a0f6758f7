"""Print which machines can install the course without a compiler. Needs a network and `pip install uv`.

Run it after changing a pin, and when a new Python comes out; then bring start.py's limit and the README into line.
It asks uv because pip's --platform still evaluates markers for the running machine, and so overlooks pywinpty.
"""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
PLATFORMS = {
    "Linux x86_64": "x86_64-manylinux_2_28",
    "Linux aarch64": "aarch64-manylinux_2_28",
    "macOS arm64": "aarch64-apple-darwin",
    "macOS Intel": "x86_64-apple-darwin",
    "Windows x64": "x86_64-pc-windows-msvc",
    "Windows Arm": "aarch64-pc-windows-msvc",
}


def resolves(platform: str, python: str, *requirements: str) -> bool:
    """Say whether these files can be met from wheels alone. The reason why not goes to stderr."""
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--only-binary", ":all:", *requirements]
    command += ["--python-platform", platform, "--python-version", python]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8")
    if result.returncode:
        if "No solution found" not in result.stderr:
            sys.exit(result.stderr)
        print(f"{platform}, Python {python}:\n{result.stderr}", file=sys.stderr)
    return result.returncode == 0


def verdict(platform: str, python: str) -> str:
    if not resolves(platform, python, "requirements.txt"):
        return "no"
    return "yes" if resolves(platform, python, "requirements.txt", "tests/requirements.txt") else "lessons only"


if __name__ == "__main__":
    rows = [["", *PYTHONS], [":--"] * (1 + len(PYTHONS))]
    rows += [[name, *(verdict(platform, python) for python in PYTHONS)] for name, platform in PLATFORMS.items()]
    for row in rows:
        print("|", " | ".join(row), "|")
