"""Any source as one kind of table, before any column has been given a meaning."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from beyond_accuracy.audit.loading.cells import Column, Frame, marks_in, number, texts
from beyond_accuracy.audit.loading.names import SAMPLE_ROWS, distinct, role
from helpers._support.formats import counted

VECTOR = re.compile(r"\w*\(?\[+(.+?)\]+\)?|[({](.+[,;].+)[)}]", re.DOTALL)


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    frame: Frame  # Its index says where each row stands in the source.
    marks: set[str]
    notes: tuple[str, ...]
    sheets: tuple[str, ...] = ()

    @property
    def column_names(self) -> list[str]:
        return list(self.frame.columns)


def tidy(name: str, frame: Frame, header: list[str], notes: list[str], above: int = 0, marks: Any = None) -> Table:
    """Without empty rows or nameless empty columns, and with a column for each entry of a vector."""
    names = distinct(header)
    frame = frame.set_axis(names, axis=1)
    frame = frame.drop(columns=[c for c, cell in zip(names, header, strict=True) if not cell and blank(frame[c]).all()])
    # Numeric columns are quickest to check, and usually leave nothing to look at in the others.
    columns = sorted((frame[column] for column in frame), key=lambda cells: cells.dtype.kind == "O")
    empty = np.flatnonzero(blank(columns[0])) if columns else np.arange(len(frame))
    for cells in columns[1:]:
        empty = empty[blank(cells.iloc[empty])]
    if len(empty) == len(frame):
        raise ValueError(f"{name} has no rows under its column names. Add one row for each case.")
    if above:
        notes.append(f"Skipped {counted(above, 'row')} above the column names.")
    if len(empty):
        notes.append(f"Skipped {counted(len(empty), 'empty row')}.")
        frame = frame.drop(frame.index[empty])
    for column in frame.columns:
        if _holds_vectors(frame[column]):
            entries = type(frame)(list(map(_entries, frame[column])))
            names = [f"{column}[{key}]" for key in entries] if entries.shape[1] > 1 else [column]
            names = distinct([*frame.columns.drop(column), *names])[-len(names) :]
            frame = frame.drop(columns=column).assign(**dict(zip(names, entries.to_numpy().T, strict=True)))
    if marks is None:
        marks = marks_in(cell for cell in frame.head(SAMPLE_ROWS).to_numpy(object).flat if isinstance(cell, str))
    return Table(name, frame, marks, tuple(notes))


def blank(column: Column) -> np.ndarray:
    return texts(column) == "" if column.dtype.kind == "O" else column.isna().to_numpy()


def _entries(cell: Any) -> dict[Any, float]:
    """The numbers in a list or a dictionary, or in text such as '[0.6, 0.4]'."""
    if isinstance(cell, str | bytes):
        match = VECTOR.fullmatch(str(cell).strip())
        cell = re.findall(r"[^\s,;]+", match[1] or match[2]) if match else []
    pairs = cell.items() if isinstance(cell, dict) else enumerate(cell) if np.iterable(cell) else ()
    return {key: number(entry) for key, entry in pairs}


def _holds_vectors(column: Column) -> bool:
    """Whether its first cell holds a model's output for each class. A class such as '[0, 10]' does not."""
    values = np.array(
        [value for cell in column.head(SAMPLE_ROWS).dropna().head(1) for value in _entries(cell).values()]
    )
    if not len(values) or np.isnan(values).any() or (kind := role(str(column.name))) == "label":
        return False
    return kind == "score" or (len(values) > 1 and abs(values.sum() - 1) < 0.02) or bool(kind and (values % 1).any())
