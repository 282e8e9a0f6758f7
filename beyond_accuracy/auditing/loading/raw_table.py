"""Any source as one kind of table, before any column has been given a meaning."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from beyond_accuracy.auditing.loading.column_names import SAMPLE_ROWS, distinct, role
from beyond_accuracy.auditing.loading.number_formats import Column, Frame, marks_in, number, texts
from helpers.display import counted

MAX_BYTES = 500_000_000  # Packed or unpacked.
MAX_SHEET_CELLS = 50_000_000
MAX_COUNTED_CASES = 10_000_000
VECTOR = re.compile(r"\w*\(?\[+(.+?)\]+\)?|[({](.+[,;].+)[)}]", re.DOTALL)


@dataclass(frozen=True, eq=False)
class Table:
    name: str
    frame: Frame  # Its index says where each row stands in the source.
    marks: set[str]
    notes: tuple[str, ...]
    sheets: tuple[str, ...] = ()

    @cached_property
    def sampled(self) -> np.ndarray:
        """The rows by which a column is judged before it is taken."""
        return np.sort(np.random.default_rng(0).choice(len(self.frame), min(len(self.frame), 2000), replace=False))

    @cached_property
    def sample(self) -> dict[str, np.ndarray]:
        return {name: texts(self.frame[name].iloc[self.sampled]) for name in self.frame.columns}


def check_size(size: int, limit: int, what: str, unit: str = "bytes") -> None:
    if size > limit:
        raise ValueError(f"{what} is over the limit of {limit:,} {unit}. Save fewer columns, or a sample of the rows.")


def tidy(name: str, frame: Frame, header: list[str], notes: list[str], above: int = 0, marks: Any = None) -> Table:
    """Without empty rows or nameless empty columns, and with a column for each entry of a vector."""
    frame = frame.set_axis(names := distinct(header), axis=1)
    frame = frame.drop(columns=[c for c, cell in zip(names, header, strict=True) if not cell and blank(frame[c]).all()])
    # Numeric columns are quickest to check, and usually leave nothing to look at in the others.
    columns = sorted((frame[column] for column in frame), key=lambda cells: cells.dtype.kind == "O")
    empty = np.flatnonzero(blank(columns[0])) if columns else np.arange(len(frame))
    for cells in columns[1:]:
        empty = empty[blank(cells.iloc[empty])]
    if len(empty) == len(frame):
        raise ValueError(f"{name} has no rows under its column names. Add one row for each case.")
    notes += [f"Skipped {counted(above, 'row')} above the column names."] if above else []
    if len(empty):
        notes.append(f"Skipped {counted(len(empty), 'empty row')}.")
        frame = frame.drop(frame.index[empty])
    for column in frame.columns:
        if isinstance(frame[column].iloc[0], list | np.ndarray) and (frame[column].str.len() == 1).all():
            frame = frame.assign(**{column: frame[column].str[0]})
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
    values = np.array([*_entries(next(iter(column.head(SAMPLE_ROWS).dropna()), None)).values()])
    if not len(values) or np.isnan(values).any() or (kind := role(str(column.name))) == "label":
        return False
    return kind == "score" or (len(values) > 1 and abs(values.sum() - 1) < 0.02) or bool(kind and (values % 1).any())
