"""List a folder's files, and write a file atomically."""

import os
import secrets
import shutil
from pathlib import Path


def listed(folder: Path) -> list[Path]:
    """Every file under a folder, by its path within it, without caches and hidden files."""
    names = (path.relative_to(folder) for path in folder.rglob("*") if path.is_file())
    return sorted(
        name for name in names if not any(part.startswith(".") or part == "__pycache__" for part in name.parts)
    )


def draft_in(folder: Path) -> Path:
    """A new name for a hidden file that will soon be renamed or removed."""
    return folder / f".{secrets.token_hex(8)}.part"


def write_whole(path: Path, content: bytes, *, replace: bool = False) -> None:
    """Write a file atomically. Unless told to `replace` one, raise FileExistsError if there is one.

    Half a file would be taken for the user's own work by the next run, and kept.
    """
    # Not a tempfile, whose owner-only permissions would keep a web server out.
    draft = draft_in(path.parent)
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if replace:
            if path.is_file():
                shutil.copymode(path, draft)
            draft.replace(path)
        else:
            _add(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _add(draft: Path, path: Path) -> None:
    try:
        # Unlike a rename, a link never replaces a file that has appeared in the meantime.
        os.link(draft, path)
    except OSError:
        if os.path.lexists(path):
            raise FileExistsError(f"{path} exists already.") from None
        # USB sticks and some shared drives have no hard links.
        draft.rename(path)
