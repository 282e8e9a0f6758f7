"""Excel workbooks: their size, and which sheet is meant."""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime
from typing import Any

import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from beyond_accuracy.audit.loading.cells import Column, text
from beyond_accuracy.audit.loading.names import NO_HEADER, SAMPLE_ROWS, find_header, fold, role
from beyond_accuracy.audit.loading.refusals import MAX_SHEET_CELLS, MAX_UNPACKED_BYTES, NeedsChoice, check_size
from beyond_accuracy.audit.loading.table import Table, tidy


def _check_extent(name: str, archive: zipfile.ZipFile) -> None:
    check_size(sum(part.file_size for part in archive.infolist()), MAX_UNPACKED_BYTES, f"Unpacked, {name}")
    # calamine reserves the whole rectangle, so one stray cell in a far corner could use up the memory.
    for part in archive.infolist():
        if corner := re.search(rb'dimension ref="\w+:(([A-Z]+)(\d+))"', archive.open(part).read(4096)):
            width = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(corner[2])))
            if width * int(corner[3]) > MAX_SHEET_CELLS:
                cause = f"A sheet of {name} reaches to {corner[1].decode()}, over the limit of {MAX_SHEET_CELLS:,}"
                raise ValueError(f"{cause} cells. Copy the table into a new workbook.")


def _has_outputs(rows: list[list[str]]) -> bool:
    """Whether a table names a model's output, and is too long to be a summary."""
    return len(rows) > 8 and any(role(name) in ("score", "prediction") for name in rows[0])


def _value(cell: Any) -> Any:
    """A workbook keeps every number as a float, and gives a moment at midnight as a bare date."""
    if type(cell) is date:
        return datetime(cell.year, cell.month, cell.day)
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell


def _typed(cells: Column) -> Column:
    """`_value` of every cell, with no loop for plain numbers. That loop is half of `pandas.read_excel`'s time."""
    column = cells.infer_objects()
    if column.dtype == float and (abs(values := column.to_numpy()) < 2**53).all():
        return column if (values % 1).any() else column.astype("int64")
    return pd.Series(list(map(_value, cells)), cells.index, dtype=object).infer_objects()


def read_sheet(name: str, data: bytes, sheet: str | None, wanted: Sequence[str]) -> Table:
    try:
        if data.startswith(b"PK"):
            _check_extent(name, zipfile.ZipFile(io.BytesIO(data)))
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [each.name for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
        titles = [title for title in names if sheet is None or fold(title) == fold(str(sheet))]
        sheets = {title: book.get_sheet_by_name(title).to_python(skip_empty_area=False) for title in titles}
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError):
        cause = "is not a workbook that can be read: it may be damaged, locked by a password, or a zip archive"
        raise ValueError(f"{name} {cause}. Unpack it, or save it again as CSV or xlsx.") from None
    if not sheets:
        raise NeedsChoice(f"{name} has no sheet {sheet!r}.", "sheet", names)
    tops = {
        title: [[text(_value(cell)) for cell in row] for row in rows[:SAMPLE_ROWS]] for title, rows in sheets.items()
    }
    if not (headers := {title: header for title, top in tops.items() if (header := find_header(top, wanted))}):
        raise ValueError(f"{name} {NO_HEADER}")
    likely = [title for title, (known, at) in headers.items() if known >= 2 or _has_outputs(tops[title][at:])]
    hidden = {each.name for each in book.sheets_metadata if each.visible != SheetVisibleEnum.Visible}
    if len(meant := [title for title in likely or headers if sheet is not None or title not in hidden]) != 1:
        where = "several sheets" if meant else "a hidden sheet"
        raise NeedsChoice(f"{name} has a table on {where}.", "sheet", meant or headers)
    title, at = meant[0], headers[meant[0]][1]
    columns, index = tops[title][at], pd.RangeIndex(at + 2, len(sheets[title]) + 1, name="row")
    cells = pd.DataFrame(sheets[title][at + 1 :], index, range(len(columns)), dtype=object)
    frame = pd.DataFrame({place: _typed(column) for place, column in cells.items()})
    notes = [f"Read the sheet {title!r}."] if len(names) > 1 else []
    return replace(tidy(name, frame, columns, notes, at), sheets=tuple(names))
