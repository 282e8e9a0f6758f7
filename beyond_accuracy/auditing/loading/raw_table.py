"""Any source as one kind of table, before any column has been given a meaning."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from beyond_accuracy.auditing.loading.cell_text import Frame, blank, texts
from beyond_accuracy.auditing.loading.column_names import SAMPLE_ROWS, distinct
from beyond_accuracy.auditing.loading.number_formats import decimal_marks_in
from beyond_accuracy.auditing.loading.vector_cells import expand_vectors
from helpers.display import pluralised

RANDOM_SAMPLE_ROWS = 2000


@dataclass(frozen=True, eq=False)
class RawTable:
    name: str
    frame: Frame  # Its index says where each row is in the source.
    decimal_marks: set[str]
    notes: tuple[str, ...]
    sheets: tuple[str, ...] = ()
    _samples: dict[str, np.ndarray] = field(default_factory=dict, init=False)

    @cached_property
    def sample_rows(self) -> np.ndarray:
        """Rows drawn at random, by which a column is judged before it is taken."""
        size = min(len(self.frame), RANDOM_SAMPLE_ROWS)
        return np.sort(np.random.default_rng(0).choice(len(self.frame), size, replace=False))

    def sample(self, name: str) -> np.ndarray:
        """One column's text in those rows."""
        if name not in self._samples:
            self._samples[name] = texts(self.frame[name].iloc[self.sample_rows])
        return self._samples[name]


def tidy(
    name: str,
    frame: Frame,
    header: list[str],
    notes: list[str],
    rows_above: int = 0,
    decimal_marks: set[str] | None = None,
) -> RawTable:
    """Without empty rows or nameless empty columns, and with a column for each entry of a vector."""
    names = distinct(header)
    frame = frame.set_axis(names, axis=1)
    nameless = [column for column, cell in zip(names, header, strict=True) if not cell]
    frame = frame.drop(columns=[column for column in nameless if blank(frame[column]).all()])

    empty_rows = _empty_rows(frame)
    if len(empty_rows) == len(frame):
        raise ValueError(f"{name} has no rows under its column names. Add one row for each case.")
    if rows_above:
        notes.append(f"Skipped {pluralised(rows_above, 'row')} above the column names.")
    if len(empty_rows):
        notes.append(f"Skipped {pluralised(len(empty_rows), 'empty row')}.")
        frame = frame.drop(frame.index[empty_rows])

    frame = expand_vectors(frame)
    if decimal_marks is None:
        first_cells = frame.head(SAMPLE_ROWS).to_numpy(object).flat
        decimal_marks = decimal_marks_in(cell for cell in first_cells if isinstance(cell, str))
    return RawTable(name, frame, decimal_marks, tuple(notes))


def _empty_rows(frame: Frame) -> np.ndarray:
    # Numeric columns are quickest to check, and usually leave no rows to check in the others.
    columns = sorted((frame[name] for name in frame), key=lambda column: column.dtype.kind == "O")
    if not columns:
        return np.arange(len(frame))
    rows = np.flatnonzero(blank(columns[0]))
    for column in columns[1:]:
        rows = rows[blank(column.iloc[rows])]
    return rows
