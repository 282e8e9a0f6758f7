"""Excel workbooks, read by calamine."""

from __future__ import annotations

import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from typing import TYPE_CHECKING

from beyond_accuracy.audit.loading.cells import text
from beyond_accuracy.audit.loading.delimited import NO_HEADER, SAMPLE_ROWS
from beyond_accuracy.audit.loading.names import find_header, fold
from beyond_accuracy.audit.loading.refusals import MAX_SHEET_CELLS, MAX_UNPACKED_BYTES, NeedsChoice, check_size

if TYPE_CHECKING:
    import pandas as pd

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def _check_extent(name: str, data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        check_size(sum(part.file_size for part in archive.infolist()), MAX_UNPACKED_BYTES, f"Unpacked, {name}")
        # calamine reserves the whole rectangle, so one stray cell in a far corner could use up the memory.
        for part in archive.infolist():
            if corner := re.search(rb'dimension ref="\w+:([A-Z]+)(\d+)"', archive.open(part).read(4096)):
                width = sum((letter - 64) * 26**power for power, letter in enumerate(reversed(corner[1])))
                if width * int(corner[2]) > MAX_SHEET_CELLS:
                    raise ValueError(
                        f"A sheet of {name} reaches to {(corner[1] + corner[2]).decode()}, over the limit of "
                        f"{MAX_SHEET_CELLS:,} cells. Copy the table into a new workbook."
                    )


def read_sheet(name: str, data: bytes, sheet: str | None, wanted: Sequence[str]) -> tuple[pd.DataFrame, int, list[str]]:
    """The rows indexed as in Excel, the number of rows above the header, and a note of which sheet they are on."""
    import pandas as pd
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

    try:
        if data.startswith(ZIP):
            _check_extent(name, data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        titles = [entry.name for entry in book.sheets_metadata if entry.typ == SheetTypeEnum.WorkSheet]
        sheets = {
            title: book.get_sheet_by_name(title) for title in titles if sheet is None or fold(title) == fold(sheet)
        }
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError):
        raise ValueError(
            f"{name} is not a workbook that can be read: it may be damaged, locked by a password, or a zip archive. "
            "Unpack it, or save it again as CSV or xlsx."
        ) from None
    if sheet is not None and not sheets:
        raise NeedsChoice(f"{name} has no sheet {sheet!r}.", "sheet", titles)
    headers = {}
    for title, cells in sheets.items():
        top = [list(map(text, row)) for row in cells.to_python(skip_empty_area=False, nrows=SAMPLE_ROWS)]
        if header := find_header(top, wanted):
            headers[title] = header
    if not headers:
        raise ValueError(f"{name} {NO_HEADER}")
    title, *others = [title for title, (known, _) in headers.items() if known >= 2] or headers
    if others:
        raise NeedsChoice(f"{name} has a table on several sheets.", "sheet", [title, *others])
    at, rows = headers[title][1], sheets[title].to_python(skip_empty_area=False)
    index = pd.RangeIndex(at + 2, len(rows) + 1, name="row")
    frame = pd.DataFrame(rows[at + 1 :], index, list(map(text, rows[at])), dtype=object)
    return frame.infer_objects(), at, [f"Read the sheet {title!r}."] if len(titles) > 1 else []
