"""From a path, an upload or a DataFrame to a RawTable. A file's format is known by its content, not its name."""

import io
import json
import os
import zlib
from collections.abc import Mapping, Sequence
from gzip import GzipFile
from pathlib import Path
from typing import Any

from beyond_accuracy.auditing.loading.raw_table import RawTable
from beyond_accuracy.auditing.loading.size_limits import MAX_BYTES, check_size

# The first bytes of each format.
GZIP = b"\x1f\x8b"
XLSX = b"PK\x03\x04"
XLS = b"\xd0\xcf\x11\xe0"
PARQUET = b"PAR1\x15"


def read_table(source: Any, sheet: str | None = None, wanted: Sequence[str] = ()) -> RawTable:
    """Parse once, to choose columns many times. `wanted` names help to tell the header from title rows."""
    import pandas as pd

    from beyond_accuracy.auditing.loading import delimited, frames, json_records

    if isinstance(source, RawTable):
        return source
    if isinstance(source, pd.DataFrame):
        return frames.read_frame("DataFrame", source, pd.RangeIndex(len(source), name="position"), [])

    path = None
    if isinstance(source, str | os.PathLike):
        path = Path(os.path.expanduser(source))
        name, stored = path.name, _read_path(path)
    else:
        name, stored = _read_upload(source)
    data = _decompress(name, stored) if stored.startswith(GZIP) else stored

    if data.startswith((XLSX, XLS)):
        from beyond_accuracy.auditing.loading.excel import read_sheet

        return read_sheet(name, data, sheet, wanted)
    if data.startswith(PARQUET):
        return frames.read_parquet(name, data)

    data, notes = _as_utf8(data)
    if b"\0" in data:
        raise ValueError(f"{name} is neither readable text nor a workbook. Save it as CSV or xlsx.")
    if not data or data.isspace():
        raise ValueError(f"{name} is empty. Save the predictions again.")
    if json_records.is_json(data):
        return json_records.read_json(name, data, notes)
    same_on_disk = path.absolute() if path and data is stored else None
    return delimited.read_text(name, data, same_on_disk, wanted, notes)


def _read_path(path: Path) -> bytes:
    try:
        if not path.exists():
            raise FileNotFoundError(f"There is no file {path}. Check the name, or give its full path.")
        if not path.is_file():
            raise ValueError(f"{path} is not a file. If it is a folder, name a file inside it.")
        check_size(path.stat().st_size, MAX_BYTES, path.name)
        return path.read_bytes()
    except PermissionError:
        raise ValueError(f"{path} cannot be opened. Close it elsewhere, or check who may read it.") from None


def _read_upload(source: Any) -> tuple[str, bytes]:
    """The name and content of the file in an upload widget, in its value, or in one entry of that."""
    upload = getattr(source, "value", source)
    # ipywidgets 8 has a tuple of files. Version 7, which Colab has, keeps them by name, and each name in `metadata`.
    if isinstance(upload, Mapping) and all(isinstance(file, Mapping) for file in upload.values()):
        upload = tuple(upload.values())
    if isinstance(upload, tuple) and all(isinstance(file, Mapping) for file in upload):
        if len(upload) != 1:
            raise ValueError(f"The upload holds {len(upload) or 'no'} files. Upload one file, then try again.")
        upload = upload[0]
    if not isinstance(upload, Mapping) or "content" not in upload or "name" not in upload.get("metadata", upload):
        raise ValueError(f"`source` is a {type(source).__name__}. Pass a path, a DataFrame or an uploaded file.")
    name = upload.get("metadata", upload)["name"]
    check_size(len(upload["content"]), MAX_BYTES, name)
    return name, bytes(upload["content"])


def _decompress(name: str, stored: bytes) -> bytes:
    try:
        data = GzipFile(fileobj=io.BytesIO(stored)).read(MAX_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise ValueError(f"{name} is a damaged or incomplete gzip file. Save or copy it again.") from None
    check_size(len(data), MAX_BYTES, f"Unpacked, {name}")
    return data


def _as_utf8(data: bytes) -> tuple[bytes, list[str]]:
    """The text in UTF-8, and a note if its encoding had to be assumed."""
    # ASCII is UTF-8 already, and copying a large file is slow. UTF-16 has zero bytes from the start.
    if data.isascii() and b"\0" not in data[:4]:
        return data, []
    from bs4 import UnicodeDammit

    # A byte order mark wins, and then the first of these that fits. json's function tells UTF-8 from UTF-16 and
    # UTF-32 in any text. A statistical detector would garble short files.
    decoded = UnicodeDammit(data, user_encodings=[json.detect_encoding(data), "cp1252", "latin-1"])
    notes = []
    if decoded.original_encoding in ("cp1252", "latin-1"):
        notes.append("The text is not UTF-8, and was read as Windows-1252. If names look wrong, save it as UTF-8.")
    return str(decoded.unicode_markup).encode(), notes
