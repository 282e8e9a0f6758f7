"""From a path, an upload or a DataFrame to a table. A file is known by its content, not its name."""

import io
import os
import re
import zlib
from collections.abc import Mapping, Sequence
from gzip import GzipFile
from pathlib import Path
from typing import Any

from beyond_accuracy.auditing.loading.raw_table import MAX_BYTES, Table, check_size

# Each with its rank, since charset-normalizer's own ranking garbles short files in UTF-8.
ENCODINGS = {"utf_8": 0, "cp1252": 1, "latin_1": 2, "utf_16": 3, "utf_16_le": 3, "utf_16_be": 3, "utf_32": 3}


def read_table(source: Any, sheet: str | None = None, wanted: Sequence[str] = ()) -> Table:
    """Parse once, to choose columns many times. `wanted` names help to tell the header from title rows."""
    import pandas as pd

    from beyond_accuracy.auditing.loading import delimited, records

    if isinstance(source, Table):
        return source
    if isinstance(source, pd.DataFrame):
        return records.read_frame("DataFrame", source, pd.RangeIndex(len(source), name="position"), [])
    name, stored, path = fetch(source)
    try:
        data = GzipFile(fileobj=io.BytesIO(stored)).read(MAX_BYTES + 1) if stored.startswith(b"\x1f\x8b") else stored
    except (OSError, EOFError, zlib.error):
        raise ValueError(f"{name} is a damaged or incomplete gzip file. Save or copy it again.") from None
    check_size(len(data), MAX_BYTES, f"Unpacked, {name}")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from beyond_accuracy.auditing.loading.workbook import read_sheet

        return read_sheet(name, data, sheet, wanted)
    if data.startswith(b"PAR1\x15"):
        return records.read_parquet(name, data)
    data, notes = decode(name, data)
    if not data or data.isspace():
        raise ValueError(f"{name} is empty. Save the predictions again.")
    if re.match(rb'((```|#|//).*\n)?\s*(\[\s*)?\{\s*"', data):
        return records.read_json(name, data, notes)
    return delimited.read_text(name, data, path if data is stored else None, wanted, notes)


def fetch(source: Any) -> tuple[str, bytes, Path | None]:
    """The file's name, its bytes, and its path if it has one."""
    if isinstance(source, str | os.PathLike):
        path = Path(os.path.expanduser(source))
        try:
            if not path.exists():
                raise FileNotFoundError(f"There is no file {path}. Check the name, or give its full path.")
            if not path.is_file():
                raise ValueError(f"{path} is not a file. If it is a folder, name a file inside it.")
            check_size(path.stat().st_size, MAX_BYTES, path.name)
            return path.name, path.read_bytes(), path.absolute()
        except PermissionError:
            raise ValueError(f"{path} cannot be opened. Close it elsewhere, or check who may read it.") from None
    upload = getattr(source, "value", source)
    # ipywidgets 8 has a tuple of files. Version 7, which Colab has, keeps them by name, and each name in `metadata`.
    if isinstance(upload, Mapping) and all(isinstance(file, Mapping) for file in upload.values()):
        upload = tuple(upload.values())
    if isinstance(upload, tuple) and all(isinstance(entry, Mapping) for entry in upload):
        if len(upload) != 1:
            raise ValueError(f"The upload holds {len(upload) or 'no'} files. Upload one file, then try again.")
        upload = upload[0]
    if not isinstance(upload, Mapping) or "content" not in upload or "name" not in upload.get("metadata", upload):
        raise ValueError(f"`source` is a {type(source).__name__}. Pass a path, a DataFrame or an uploaded file.")
    check_size(len(upload["content"]), MAX_BYTES, name := upload.get("metadata", upload)["name"])
    return name, bytes(upload["content"]), None


def decode(name: str, data: bytes) -> tuple[bytes, list[str]]:
    """The text in UTF-8, and a note if its encoding could not be known."""
    from charset_normalizer import from_bytes

    if data.isascii() and b"\0" not in data:  # It is UTF-8 as it stands, and copying a large file is slow.
        return data, []
    matches = from_bytes(data, cp_isolation=[*ENCODINGS], threshold=100, preemptive_behaviour=False)
    # Almost any bytes can be read as UTF-16, but not into a text that has separators.
    readable = [match for match in matches if "\0" not in str(match) and re.search(r"[,\r\n]|^$", str(match))]
    if not readable:
        raise ValueError(f"{name} is neither readable text nor a workbook. Save it as CSV or xlsx.")
    match = min(readable, key=lambda match: ENCODINGS[match.encoding])
    note = "The text is not UTF-8, and was read as Windows-1252. If names look wrong, save it as UTF-8."
    return str(match).encode(), [] if match.encoding.startswith("utf") else [note]
