"""JSON and JSON Lines."""

import io
import json
from typing import Literal

import pandas as pd

from beyond_accuracy.auditing.loading.frames import read_frame
from beyond_accuracy.auditing.loading.raw_table import RawTable


def is_json(data: bytes) -> bool:
    """Whether the text starts with an object or a list of objects, perhaps after a comment or a code fence."""
    start = data[:10_000]
    if start.startswith((b"```", b"#", b"//")):
        start = start.partition(b"\n")[2]
    without_spaces = b"".join(start.split())
    return without_spaces.startswith((b'{"', b'[{"'))


def read_json(name: str, data: bytes, notes: list[str]) -> RawTable:
    lines = {number: line.strip() for number, line in enumerate(data.splitlines(), 1) if line.strip()}
    content = b"\n".join(lines.values())
    not_records = [number for number, line in lines.items() if not (line.startswith(b"{") and line.endswith(b"}"))]
    is_json_lines = len(lines) > 1 and len(not_records) <= len(lines) / 2 and not content.startswith(b"[")
    if is_json_lines and not_records:
        raise ValueError(f"{name}, line {not_records[0]}, is not a whole record in JSON. Correct it, or delete it.")
    try:
        frame = pd.read_json(
            io.BytesIO(content),
            orient=None if is_json_lines else _orient(content),
            lines=is_json_lines,
            dtype=False,
            convert_axes=False,
            precise_float=True,
        )
    except (ValueError, TypeError, RecursionError):
        raise ValueError(f"{name} is not a table in JSON. Save a list of records, or one record a line.") from None
    if is_json_lines:
        return read_frame(name, frame, pd.Index(list(lines), name="line"), notes)
    return read_frame(name, frame, pd.RangeIndex(1, len(frame) + 1, name="record"), notes)


def _orient(content: bytes) -> Literal["table", "split"] | None:
    """pandas reads a list of records or an object of columns by itself, but must be told of its other layouts."""
    if not content.startswith(b"{"):
        return None
    keys = json.loads(content, strict=False).keys()
    if keys >= {"schema", "data"}:
        return "table"
    if keys >= {"columns", "data"}:
        return "split"
    return None
