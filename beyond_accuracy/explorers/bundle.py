"""A view's modules as one script. A widget takes only one, and a page opened from a file can import none."""

import re
from functools import cache
from pathlib import Path

BROWSER = Path(__file__).resolve().parent / "browser"
STYLE = BROWSER / "explorer.css"
VIEWS = {path.stem: path for path in (BROWSER / "views").glob("*.js")}
IMPORT = re.compile(r'^import \{[^}]*\} from "(.+)";\n', re.MULTILINE)


@cache
def script(module: Path) -> str:
    """The module after all that it imports, in one scope. So no two of them may define the same name."""
    sources: dict[Path, str] = {}

    def add(path: Path) -> None:
        if path not in sources:
            source = path.read_text(encoding="utf-8")
            for name in IMPORT.findall(source):
                add((path.parent / name).resolve())
            sources[path] = re.sub(r"^export ", "", IMPORT.sub("", source), flags=re.MULTILINE)

    add(module)
    return "\n".join(sources.values())
