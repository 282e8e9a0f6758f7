"""Any source as one kind of table, before any column has been given a meaning."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from beyond_accuracy.audit.loading.cells import marks_in, text
from beyond_accuracy.audit.loading.delimited import SAMPLE_ROWS, read_text
from beyond_accuracy.audit.loading.names import distinct, fold
from beyond_accuracy.audit.loading.sources import as_utf8, fetch, unpack
from beyond_accuracy.audit.loading.workbook import OLD_EXCEL, ZIP, read_sheet
from helpers._support.formats import counted

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    frame: pd.DataFrame  # Its index says where each row stands in the source.
    marks: set[str]
    notes: tuple[str, ...]

    @property
    def column_names(self) -> list[str]:
        return list(self.frame.columns)


def read_table(source: Any, sheet: str | None = None, wanted: Sequence[str] = ()) -> Table:
    """Parse once, to choose columns many times. `wanted` names help to tell the header from title rows."""
    import pandas as pd

    if isinstance(source, Table):
        return source
    wanted = [fold(name) for name in wanted]
    if isinstance(source, pd.DataFrame):
        frame = source.reset_index(drop=not any(source.index.names), allow_duplicates=True)
        frame.columns = [" ".join(map(str, name)) if isinstance(name, tuple) else str(name) for name in frame.columns]
        return _tidy("DataFrame", frame.rename_axis("position"), 0, None, [])
    name, stored, path = fetch(source)
    data = unpack(name, stored)
    if data.startswith((ZIP, OLD_EXCEL)):
        frame, above, notes = read_sheet(name, data, None if sheet is None else str(sheet), wanted)
        return _tidy(name, frame, above, None, notes)
    data, notes = as_utf8(name, data)
    if not data or data.isspace():
        raise ValueError(f"{name} is empty. Save the predictions again.")
    frame, above, marks = read_text(name, data, path if data is stored else None, wanted)
    return _tidy(name, frame, above, marks, notes)


def blank(column: pd.Series) -> np.ndarray:
    if column.dtype.kind != "O":
        return column.isna().to_numpy()
    return np.array([isinstance(cell, str) and not cell.strip() for cell in column.to_numpy(object, na_value="")], bool)


def _tidy(name: str, frame: pd.DataFrame, above: int, marks: set[str] | None, notes: list[str]) -> Table:
    """Without empty rows and without nameless empty columns."""
    header = list(frame.columns)
    frame = frame.set_axis(distinct(header), axis=1)
    frame = frame.drop(columns=[c for c, cell in zip(frame, header, strict=True) if not cell and blank(frame[c]).all()])
    empty = np.ones(len(frame), dtype=bool)
    # Numeric columns are quickest to check, and usually leave nothing to look at in the others.
    for column in sorted(frame.columns, key=lambda column: frame[column].dtype.kind == "O"):
        if empty.any():
            empty[empty] = blank(frame[column] if empty.all() else frame[column][empty])
    if empty.all():
        raise ValueError(f"{name} has no rows under its column names. Add one row for each case.")
    if above:
        notes.append(f"Skipped {counted(above, 'row')} above the column names.")
    if empty.any():
        notes.append(f"Skipped {counted(int(empty.sum()), 'empty row')}.")
        frame = frame[~empty]
    if marks is None:
        marks = marks_in(text(cell) for cell in frame.head(SAMPLE_ROWS).to_numpy(object).flat if isinstance(cell, str))
    return Table(name, frame, marks, tuple(notes))
