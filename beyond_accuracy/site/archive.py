"""The course's files, packed for a Python that has not installed it."""

import io
import zipfile
from collections.abc import Mapping
from pathlib import Path


def contents(files: Mapping[str, Path]) -> dict[str, bytes]:
    return {name: file.read_bytes() for name, file in files.items()}


def zipped(files: Mapping[str, bytes]) -> bytes:
    """With no dates in it, so that the same files always give the same bytes."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()
