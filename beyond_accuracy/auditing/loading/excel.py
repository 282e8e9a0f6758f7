"""Excel workbooks. pandas reads the cells. This file checks their size first, and then chooses the sheet."""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import replace

import pandas as pd
from python_calamine import CalamineError, SheetVisibleEnum

from beyond_accuracy.auditing.loading.cell_text import text
from beyond_accuracy.auditing.loading.column_names import NO_HEADER, SAMPLE_ROWS, find_header, fold
from beyond_accuracy.auditing.loading.raw_table import RawTable, tidy
from beyond_accuracy.auditing.loading.size_limits import MAX_BYTES, MAX_SHEET_CELLS, check_size
from beyond_accuracy.auditing.needs_choice import NeedsChoice
from helpers.checks import listing

# In a sheet's XML: the column letters and the row number of a cell that has content.
FILLED_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>/]*>')


def read_sheet(name: str, data: bytes, sheet: str | None, wanted: Sequence[str]) -> RawTable:
    try:
        if data.startswith(b"PK"):
            _check_extent(name, zipfile.ZipFile(io.BytesIO(data)))
        book = pd.ExcelFile(io.BytesIO(data), "calamine")
        all_titles = [str(title) for title in book.sheet_names]
        titles = [title for title in all_titles if sheet is None or fold(title) == fold(str(sheet))]
        sheets = {title: pd.read_excel(book, title, header=None, dtype=object, na_filter=False) for title in titles}
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError):
        raise ValueError(
            f"{name} is not a workbook that can be read: it may be damaged, locked by a password, or a zip archive. "
            "Unpack it, or save it again as CSV or xlsx."
        ) from None
    if not sheets:
        raise NeedsChoice(f"{name} has no sheet {sheet!r}.", sheet=all_titles)

    hidden = set()
    if sheet is None:
        hidden = {each.name for each in book.book.sheets_metadata if each.visible != SheetVisibleEnum.Visible}
    first_rows = {title: cells.head(SAMPLE_ROWS).map(text).to_numpy().tolist() for title, cells in sheets.items()}
    title, header_row = _choose_sheet(name, first_rows, hidden, wanted)

    cells = sheets[title]
    row_numbers = pd.RangeIndex(header_row + 2, len(cells) + 1, name="row")
    frame = cells[header_row + 1 :].infer_objects().set_axis(row_numbers)
    notes = [f"Read the sheet {title!r}."] if len(all_titles) > 1 else []
    table = tidy(name, frame, first_rows[title][header_row], notes, header_row)
    return replace(table, sheets=tuple(all_titles))


def _check_extent(name: str, archive: zipfile.ZipFile) -> None:
    """calamine reserves a sheet's whole rectangle, so one stray cell in a far corner could use up the memory."""
    check_size(sum(part.file_size for part in archive.infolist()), MAX_BYTES, f"Unpacked, {name}")
    for part in archive.infolist():
        filled = FILLED_CELL.findall(archive.read(part))
        if not filled:
            continue
        last_column = max({letters for letters, _ in filled}, key=_column_number)
        last_row = int(filled[-1][1])
        if _column_number(last_column) * last_row > min(MAX_SHEET_CELLS, 100_000 + 20 * len(filled)):
            raise ValueError(
                f"A sheet of {name} reaches to {last_column.decode()}{last_row}, far past its table. "
                "Copy the table into a new workbook."
            )


def _column_number(letters: bytes) -> int:
    """1 for A, and 27 for AA."""
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("A") + 1
    return number


def _choose_sheet(
    name: str, first_rows: dict[str, list[list[str]]], hidden: set[str], wanted: Sequence[str]
) -> tuple[str, int]:
    """The title of the one sheet that can be meant, and the position of its header."""
    header_rows = {}
    likely = []
    for title, rows in first_rows.items():
        header = find_header(rows, wanted)
        if header:
            header_rows[title] = header.row
            if _may_hold_cases(rows[header.row :], header.known_names):
                likely.append(title)
    if not header_rows:
        raise ValueError(f"{name} {NO_HEADER}")
    visible = [title for title in likely or header_rows if title not in hidden]
    if len(visible) != 1:
        choices = visible or list(header_rows)
        raise NeedsChoice(f"{name} has a table on the sheets {listing(choices)}.", sheet=choices)
    return visible[0], header_rows[visible[0]]


def _may_hold_cases(rows: list[list[str]], known_names: int) -> bool:
    """A sheet of notes or a summary has no usual names, and is short or has no column of classes."""
    if len(rows) <= 1:
        return False
    if known_names >= 2:
        return True
    return len(rows) > 8 and any(_may_hold_classes(column) for column in zip(*rows[1:], strict=True))


def _may_hold_classes(column: Sequence[str]) -> bool:
    values = [cell for cell in column if cell]
    return 0 < len(set(values)) <= len(values) / 2
