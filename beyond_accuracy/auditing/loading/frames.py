"""DataFrames and Parquet files, which name their own columns."""

import io

import pandas as pd

from beyond_accuracy.auditing.loading.raw_table import RawTable, tidy
from beyond_accuracy.auditing.loading.size_limits import MAX_SHEET_CELLS, check_size


def read_frame(name: str, frame: pd.DataFrame, places: pd.Index, notes: list[str]) -> RawTable:
    """`places` say where each row is in the source. A named index becomes a column."""
    frame = frame.reset_index(drop=not any(frame.index.names), allow_duplicates=True).set_axis(places)
    header = [" ".join(map(str, cell)) if isinstance(cell, tuple) else str(cell) for cell in frame.columns]
    return tidy(name, frame, header, notes)


def read_parquet(name: str, data: bytes) -> RawTable:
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
