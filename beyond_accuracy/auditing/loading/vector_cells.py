"""Cells that hold a model's output for every class, such as [0.6, 0.4]."""

import re
from typing import Any

import numpy as np

from beyond_accuracy.auditing.loading.cell_text import Column, Frame
from beyond_accuracy.auditing.loading.column_names import SAMPLE_ROWS, distinct, role
from beyond_accuracy.auditing.loading.number_formats import number

# As in "[0.6 0.4]" and "tensor([[0.6, 0.4]])", or else "(0.6, 0.4)" and "{0.6; 0.4}".
VECTOR = re.compile(r"\w*\(?\[+(.+?)\]+\)?|[({](.+[,;].+)[)}]", re.DOTALL)


def expand_vectors(frame: Frame) -> Frame:
    """With a column for each entry of a vector. A list of one value becomes that value."""
    import pandas as pd

    for name in frame.columns:
        if isinstance(frame[name].iloc[0], list | np.ndarray) and (frame[name].str.len() == 1).all():
            frame = frame.assign(**{name: frame[name].str[0]})
        if _holds_vectors(frame[name]):
            entries = pd.DataFrame([_entries(cell) for cell in frame[name]])
            new_names = [f"{name}[{key}]" for key in entries] if entries.shape[1] > 1 else [name]
            frame = frame.drop(columns=name)
            new_names = distinct([*frame.columns, *new_names])[-len(new_names) :]
            frame = frame.assign(**dict(zip(new_names, entries.to_numpy().T, strict=True)))
    return frame


def _entries(cell: Any) -> dict[Any, float]:
    """The numbers in a list or a dictionary, or in text such as '[0.6, 0.4]'."""
    if isinstance(cell, str | bytes):
        match = VECTOR.fullmatch(str(cell).strip())
        if not match:
            return {}
        cell = re.findall(r"[^\s,;]+", match[1] or match[2])
    if isinstance(cell, dict):
        return {key: number(entry) for key, entry in cell.items()}
    if np.iterable(cell):
        return {position: number(entry) for position, entry in enumerate(cell)}
    return {}


def _holds_vectors(column: Column) -> bool:
    """Whether its first cell holds a model's output for each class. A class such as '[0, 10]' does not."""
    first_cell = next(iter(column.head(SAMPLE_ROWS).dropna()), None)
    values = np.array(list(_entries(first_cell).values()))
    if len(values) == 0 or np.isnan(values).any():
        return False
    column_role = role(str(column.name))
    if column_role == "label":
        return False
    if column_role == "score":
        return True
    if len(values) > 1 and abs(values.sum() - 1) < 0.02:
        return True
    return column_role == "prediction" and bool((values % 1).any())
