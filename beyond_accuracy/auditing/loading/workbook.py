"""Excel workbooks: their size, and which sheet is meant."""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import replace

import pandas as pd
from python_calamine import CalamineError, SheetVisibleEnum

from beyond_accuracy.auditing.loading.column_names import NO_HEADER, SAMPLE_ROWS, find_header, fold
from beyond_accuracy.auditing.loading.number_formats import text
from beyond_accuracy.auditing.loading.raw_table import MAX_BYTES, MAX_SHEET_CELLS, Table, check_size, tidy
from beyond_accuracy.auditing.questions import NeedsChoice
from helpers.checks import listing


def _check_extent(name: str, archive: zipfile.ZipFile) -> None:
    """calamine reserves a sheet's whole rectangle, so one stray cell in a far corner could use up the memory."""
    check_size(sum(part.file_size for part in archive.infolist()), MAX_BYTES, f"Unpacked, {name}")
    for part in archive.infolist():
        filled = re.findall(rb'<c r="([A-Z]+)(\d+)"[^>/]*>', archive.read(part)) or [(b"A", b"1")]
        letters, last = max({each for each, _ in filled}, key=lambda each: (len(each), each)), int(filled[-1][1])
        width = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(letters)))
        if width * last > min(MAX_SHEET_CELLS, 100_000 + 20 * len(filled)):
            cause = f"A sheet of {name} reaches to {letters.decode()}{last}, far past its table."
            raise ValueError(f"{cause} Copy the table into a new workbook.")


def _may_hold_cases(rows: list[list[str]], known: int) -> bool:
    """A sheet of notes or a summary has no usual names, and is short or has no column of classes."""
    repeats = any(0 < len(set(column) - {""}) <= sum(map(bool, column)) / 2 for column in zip(*rows[1:], strict=True))
    return len(rows) > 1 and (known >= 2 or (len(rows) > 8 and repeats))


def read_sheet(name: str, data: bytes, sheet: str | None, wanted: Sequence[str]) -> Table:
    try:
        if data.startswith(b"PK"):
            _check_extent(name, zipfile.ZipFile(io.BytesIO(data)))
        book = pd.ExcelFile(io.BytesIO(data), "calamine")
        titles = [str(title) for title in book.sheet_names if sheet is None or fold(str(title)) == fold(str(sheet))]
        sheets = {title: pd.read_excel(book, title, header=None, dtype=object, na_filter=False) for title in titles}
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError):
        cause = "is not a workbook that can be read: it may be damaged, locked by a password, or a zip archive"
        raise ValueError(f"{name} {cause}. Unpack it, or save it again as CSV or xlsx.") from None
    if not sheets:
        raise NeedsChoice(f"{name} has no sheet {sheet!r}.", sheet=book.sheet_names)
    tops = {title: cells.head(SAMPLE_ROWS).map(text).to_numpy().tolist() for title, cells in sheets.items()}
    if not (headers := {title: header for title, top in tops.items() if (header := find_header(top, wanted))}):
        raise ValueError(f"{name} {NO_HEADER}")
    likely = [title for title, (known, at) in headers.items() if _may_hold_cases(tops[title][at:], known)]
    hidden = {each.name for each in book.book.sheets_metadata if each.visible != SheetVisibleEnum.Visible}
    if len(meant := [title for title in likely or headers if sheet is not None or title not in hidden]) != 1:
        raise NeedsChoice(f"{name} has a table on the sheets {listing(meant or headers)}.", sheet=meant or headers)
    title, at = meant[0], headers[meant[0]][1]
    frame = sheets[title][at + 1 :].infer_objects().set_axis(pd.RangeIndex(at + 2, len(sheets[title]) + 1, name="row"))
    notes = [f"Read the sheet {title!r}."] if len(book.sheet_names) > 1 else []
    return replace(tidy(name, frame, tops[title][at], notes, at), sheets=tuple(map(str, book.sheet_names)))
