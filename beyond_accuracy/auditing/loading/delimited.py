"""CSV and its relatives. The first rows show the layout, and pandas reads the rest."""

import csv
import io
import re
import warnings
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from beyond_accuracy.auditing.loading.column_names import NO_HEADER, SAMPLE_ROWS, find_header
from beyond_accuracy.auditing.loading.number_formats import is_code, marks_in, texts
from beyond_accuracy.auditing.loading.raw_table import Table, tidy


def _records(data: bytes, separator: str, strict: bool = False) -> Any:
    csv.field_size_limit(max(csv.field_size_limit(), len(data)))
    lines = io.TextIOWrapper(io.BytesIO(data), "utf-8", newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _layout(name: str, data: bytes, wanted: Sequence[str]) -> tuple[str, list[list[str]], int]:
    """The separator, the first rows, and the header's position among them."""
    layouts: dict[tuple[bool, int, int], tuple[str, list[list[str]], int]] = {}
    # Commas and spaces also occur inside values, so they lose ties.
    for separator in "\t;|, ":
        rows = list(islice(_records(data, separator), SAMPLE_ROWS))
        if (separator != " " or not layouts) and (header := find_header(rows, wanted)):
            known, at = header
            below = [len(row) > 1 for row in rows[at + 1 :] if "".join(row).strip()]
            if 2 * sum(below) >= len(below):
                layouts.setdefault((bool(below), known, -at), (separator, rows, at))
    if not layouts:
        raise ValueError(f"{name} {NO_HEADER}")
    return layouts[max(layouts)]


def read_text(name: str, data: bytes, path: Path | None, wanted: Sequence[str], notes: list[str]) -> Table:
    separator, rows, at = _layout(name, data, wanted)
    header, sample = rows[at], [row for row in rows[at + 1 :] if "".join(row).strip()]
    list(islice(records := _records(data, separator), at + 1))
    first = records.line_num + 1
    start = max(end.end() for end in islice(re.finditer(rb"\r\n|\r|\n|\Z", data), records.line_num))
    if separator == " " and header[0] == "#":
        header = header[1:]
    # R leaves its row names out of the header. Between commas, only quotes tell them from a split 0,91.
    shifted = all(len(row) == len(header) + 1 for row in sample) and any(row[-1] for row in sample)
    if shifted and len({row[0] for row in sample}) == len(sample) and (separator != "," or data[start] == ord('"')):
        header = ["", *header]
    # Whatever pandas might respell (TRUE, 007, a German 1.234) is read as text.
    cells = [(column, cell) for row in sample for column, cell in enumerate(row) if cell]
    marks = marks_in(cell for _, cell in cells)
    as_text = {at: str for at, cell in cells if "," in marks or is_code(cell) or cell.lower() in ("true", "false")}
    options: dict[str, Any] = {"dtype": as_text or None, "keep_default_na": False, "na_values": [""]}
    options |= {"sep": r"\s+" if separator == " " else separator, "skipinitialspace": True, "skip_blank_lines": False}
    # Between tabs, a quote that is left open is only text, if every line has all its values.
    if separator == "\t" and re.search(rb'"(?<![^\t\n]")[^"\t\n]*[\t\n]', data):
        whole = all(line.count(b"\t") == len(header) - 1 for line in data[start:].splitlines() if line)
        options["quoting"] = csv.QUOTE_NONE if whole else csv.QUOTE_MINIMAL
    # Before 3.1, pandas may miss a number's last digit, and cuts short a row that starts one of its blocks.
    if tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1):
        options |= {"float_precision": "round_trip", "low_memory": False}
    # Given a path, pandas reads a large file on several cores.
    body, above = (path, 1) if path and first == 2 and data[start - 1] == ord("\n") else (io.BytesIO(data[start:]), 0)
    width = max(map(len, [header, *rows[at + 1 :]]))
    try:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            frame = pd.read_csv(body, skiprows=above, names=range(width), compression=None, **options)
    except pd.errors.ParserError:
        _lines(name, data[start:], separator, first, len(header))
        raise ValueError(f"{name} has rows of different lengths. Give each as many values as the header.") from None

    frame.index = pd.RangeIndex(first, first + len(frame), name="line")
    joined = data.find(b'"', start) >= 0 and data.count(b"\n", start) + (not data.endswith(b"\n")) != len(frame)
    if joined or any(texts(frame[column].dropna()).any() for column in range(len(header), width)):
        lines = _lines(name, data[start:], separator, first, len(header))
        frame.index = pd.Index(lines[:-1], name="line")
        if len(long := frame.index[np.diff(lines) > 1]):
            fact = f"Quotes joined {lines[-1] - first:,} lines into {len(frame):,} rows, first at line {long[0]}."
            notes.append(f"{fact} If each line is a case, remove those quotes.")
    return tidy(name, frame.iloc[:, : len(header)], header, notes, above=at, marks=marks)


def _lines(name: str, body: bytes, separator: str, first: int, width: int) -> list[int]:
    """The line on which each row starts, and the line after the last. A stray quote or value is refused."""
    records, lines = _records(body, separator, strict=True), [first]
    try:
        for row in records:
            if "".join(row[width:]).strip():
                fix = "Put quotes round any value that holds the separator."
                raise ValueError(f"{name}, line {lines[-1]}, has more values than the header has names. {fix}")
            lines.append(first + records.line_num)
    except csv.Error:
        raise ValueError(f'{name}, line {lines[-1]}, has a quote left open. Close it, or write it as "".') from None
    return lines
