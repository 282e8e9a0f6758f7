"""Sources that name their own columns: DataFrames, JSON, JSON Lines and Parquet."""

import io
import re
from typing import Any

import pandas as pd

from beyond_accuracy.auditing.loading.raw_table import MAX_SHEET_CELLS, Table, check_size, tidy


def read_frame(name: str, frame: pd.DataFrame, places: pd.Index, notes: list[str]) -> Table:
    frame = frame.reset_index(drop=not any(frame.index.names), allow_duplicates=True).set_axis(places)
    header = [" ".join(map(str, cell)) if isinstance(cell, tuple) else str(cell) for cell in frame.columns]
    return tidy(name, frame, header, notes)


def read_json(name: str, data: bytes, notes: list[str]) -> Table:
    filled = {at: line.strip() for at, line in enumerate(data.splitlines(), 1) if line.strip()}
    odd = [at for at, line in filled.items() if not (line.startswith(b"{") and line.endswith(b"}"))]
    lines = len(filled) > 1 and len(odd) <= len(filled) / 2 and not data.lstrip().startswith(b"[")
    if lines and odd:
        raise ValueError(f"{name}, line {odd[0]}, is not a whole record in JSON. Correct it, or delete it.")
    first_key = re.match(rb'\s*\{\s*"(columns|schema)"', data)
    orient: Any = first_key and {b"columns": "split", b"schema": "table"}[first_key[1]]
    options: dict[str, Any] = {"orient": orient, "lines": lines, "dtype": False, "convert_axes": False}
    try:
        frame = pd.read_json(io.BytesIO(b"\n".join(filled.values())), precise_float=True, **options)
    except (ValueError, TypeError):
        raise ValueError(f"{name} is not a table in JSON. Save a list of records, or one record a line.") from None
    places = pd.Index([*filled], name="line") if lines else pd.RangeIndex(1, len(frame) + 1, name="record")
    return read_frame(name, frame, places, notes)


def read_parquet(name: str, data: bytes) -> Table:
    try:
        from pyarrow import ArrowException, parquet
    except ImportError:
        raise ValueError(f"{name} is in Parquet. Install pyarrow or beyond-accuracy[parquet], or use CSV.") from None
    try:
        shape = parquet.read_metadata(io.BytesIO(data))
        check_size(shape.num_rows * shape.num_columns, MAX_SHEET_CELLS, name, "cells")
        frame = pd.read_parquet(io.BytesIO(data))
    except (ArrowException, OSError):
        raise ValueError(f"{name} is a damaged or incomplete Parquet file. Save or copy it again.") from None
    return read_frame(name, frame, pd.RangeIndex(1, len(frame) + 1, name="row"), [])
