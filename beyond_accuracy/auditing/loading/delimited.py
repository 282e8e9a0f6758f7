"""CSV, TSV and other delimited text. The first rows show the layout, and pandas reads the rest."""

import csv
import io
import re
import warnings
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from beyond_accuracy.auditing.loading.cell_text import texts
from beyond_accuracy.auditing.loading.column_names import NO_HEADER, SAMPLE_ROWS, find_header
from beyond_accuracy.auditing.loading.number_formats import decimal_marks_in, is_code
from beyond_accuracy.auditing.loading.raw_table import RawTable, tidy

# Commas and spaces also occur inside values, so they come last and lose ties.
SEPARATORS = "\t;|, "
LINE_END = re.compile(rb"\r\n|\r|\n|\Z")
# A cell between tabs that starts with a quote and holds no other.
UNCLOSED_QUOTE = re.compile(rb'"(?<![^\t\n]")[^"\t\n]*[\t\n]')


class TextFormat(NamedTuple):
    separator: str
    rows_above: int  # Above the header.
    header: list[str]
    first_rows: list[list[str]]  # Below the header.

    @property
    def filled_rows(self) -> list[list[str]]:
        return [row for row in self.first_rows if "".join(row).strip()]


def read_text(name: str, data: bytes, path: Path | None, wanted: Sequence[str], notes: list[str]) -> RawTable:
    """`data` is in UTF-8. `path` is a file with exactly these bytes, if there is one."""
    layout = _find_layout(name, data, wanted)
    first_line, start = _start_of_body(data, layout)
    header = _full_header(layout, starts_with_quote=data.startswith(b'"', start))
    width = max(len(row) for row in [header, *layout.first_rows])
    decimal_marks = decimal_marks_in(cell for row in layout.filled_rows for cell in row if cell)

    options = _pandas_options(layout, decimal_marks)
    # Between tabs, an unclosed quote is only text, if every line has all its values.
    if layout.separator == "\t" and UNCLOSED_QUOTE.search(data):
        are_complete = all(line.count(b"\t") == len(header) - 1 for line in data[start:].splitlines() if line)
        options["quoting"] = csv.QUOTE_NONE if are_complete else csv.QUOTE_MINIMAL
    body: Path | io.BytesIO
    if path and first_line == 2 and data[start - 1] == ord("\n"):
        body = path  # Given a path, pandas reads a large file on several cores.
        options["skiprows"] = 1
    else:
        body = io.BytesIO(data[start:])
    try:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            frame = pd.read_csv(body, names=range(width), **options)
    except pd.errors.ParserError:
        _line_numbers(name, data[start:], layout.separator, first_line, len(header))  # Its errors name the line.
        raise ValueError(f"{name} has rows of different lengths. Give each as many values as the header.") from None

    frame.index = pd.RangeIndex(first_line, first_line + len(frame), name="line")
    may_span_lines = data.find(b'"', start) >= 0 and _count_lines(data, start) != len(frame)
    has_extra_values = any(texts(frame[column].dropna()).any() for column in range(len(header), width))
    if may_span_lines or has_extra_values:
        lines = _line_numbers(name, data[start:], layout.separator, first_line, len(header))
        frame.index = pd.Index(lines[:-1], name="line")
        joined = frame.index[np.diff(lines) > 1]
        if len(joined):
            notes.append(
                f"Quotes joined {lines[-1] - first_line:,} lines into {len(frame):,} rows, first at line {joined[0]}. "
                "If each line is a case, remove those quotes."
            )
    return tidy(name, frame.iloc[:, : len(header)], header, notes, layout.rows_above, decimal_marks)


def _csv_reader(data: bytes, separator: str, strict: bool = False) -> Any:
    csv.field_size_limit(max(csv.field_size_limit(), len(data)))
    lines = io.TextIOWrapper(io.BytesIO(data), "utf-8", newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _find_layout(name: str, data: bytes, wanted: Sequence[str]) -> TextFormat:
    """Try each separator. The best has rows below its header, then the most known names, then the earliest header."""
    layouts: dict[tuple[bool, int, int], TextFormat] = {}
    for separator in SEPARATORS:
        if separator == " " and layouts:
            break
        rows = list(islice(_csv_reader(data, separator), SAMPLE_ROWS))
        header = find_header(rows, wanted)
        if header is None:
            continue
        layout = TextFormat(separator, header.row, rows[header.row], rows[header.row + 1 :])
        are_split = [len(row) > 1 for row in layout.filled_rows]
        if 2 * sum(are_split) >= len(are_split):
            rank = (bool(are_split), header.known_names, -header.row)
            layouts.setdefault(rank, layout)
    if not layouts:
        raise ValueError(f"{name} {NO_HEADER}")
    return layouts[max(layouts)]


def _start_of_body(data: bytes, layout: TextFormat) -> tuple[int, int]:
    """The number of the line after the header, and the offset of its first byte. A quoted cell may span lines."""
    reader = _csv_reader(data, layout.separator)
    for _ in range(layout.rows_above + 1):
        next(reader)
    line_ends = list(islice(LINE_END.finditer(data), reader.line_num))
    return reader.line_num + 1, line_ends[-1].end()


def _full_header(layout: TextFormat, starts_with_quote: bool) -> list[str]:
    """One name for each column."""
    header, rows = layout.header, layout.filled_rows
    if layout.separator == " " and header[0] == "#":  # As NumPy writes it.
        header = header[1:]
    # R leaves its row names out of the header. Between commas, only quotes tell them from a split 0,91.
    has_extra_column = all(len(row) == len(header) + 1 for row in rows) and any(row[-1] for row in rows)
    starts_differ = len({row[0] for row in rows}) == len(rows)
    if has_extra_column and starts_differ and (layout.separator != "," or starts_with_quote):
        return ["", *header]
    return header


def _pandas_options(layout: TextFormat, decimal_marks: set[str]) -> dict[str, Any]:
    # Whatever pandas might change (TRUE, 007, a German 1.234) is read as text.
    text_columns = {}
    for row in layout.filled_rows:
        for column, cell in enumerate(row):
            if cell and ("," in decimal_marks or is_code(cell) or cell.lower() in ("true", "false")):
                text_columns[column] = str
    options: dict[str, Any] = {
        "sep": r"\s+" if layout.separator == " " else layout.separator,
        "dtype": text_columns or None,
        "keep_default_na": False,
        "na_values": [""],
        "skipinitialspace": True,
        "skip_blank_lines": False,
        "compression": None,
    }
    # Before 3.1, pandas may misread a number's last digit, and truncates a row that starts one of its blocks.
    major, minor = pd.__version__.split(".")[:2]
    if (int(major), int(minor)) < (3, 1):
        options |= {"float_precision": "round_trip", "low_memory": False}
    return options


def _count_lines(data: bytes, start: int) -> int:
    line_ends = data.count(b"\n", start)
    return line_ends if data.endswith(b"\n") else line_ends + 1


def _line_numbers(name: str, body: bytes, separator: str, first_line: int, width: int) -> list[int]:
    """The line on which each row starts, and the line after the last. A stray quote or value is refused."""
    reader = _csv_reader(body, separator, strict=True)
    lines = [first_line]
    try:
        for row in reader:
            if "".join(row[width:]).strip():
                raise ValueError(
                    f"{name}, line {lines[-1]}, has more values than the header has names. "
                    "Put quotes around any value that holds the separator."
                )
            lines.append(first_line + reader.line_num)
    except csv.Error:
        raise ValueError(f'{name}, line {lines[-1]}, has a quote left open. Close it, or write it as "".') from None
    return lines
