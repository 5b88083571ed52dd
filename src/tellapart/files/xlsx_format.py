"""Reads Excel workbooks (.xlsx)."""

import datetime
import io
import zipfile
import zlib
from collections.abc import Iterator
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from tellapart.files.record import Fault, Record
from tellapart.files.table import HEADER_SEARCH_ROWS, Row, filled_rows, header_fit, table_records
from tellapart.files.xlsx_size import WORKBOOK, check_size

_ENOUGH_COLUMNS = 4  # The fewest columns that a sheet of cases has.
_BAD_WORKBOOK_ERRORS = (
    *(CalamineError, zipfile.BadZipFile, zlib.error, expat.ExpatError),
    *(EOFError, LookupError, OSError, RuntimeError, ValueError),
)


def read_xlsx(data: bytes, columns: frozenset[str]) -> list[Record]:
    """The records of every sheet with a matching header, so that none is silently skipped."""
    try:
        check_size(data)
        sheets = [rows for rows in _sheets(data) if rows]
    except _BAD_WORKBOOK_ERRORS:
        raise Fault(
            WORKBOOK,
            "it is damaged, has a password or is not xlsx. "
            "Save it again as an Excel workbook (.xlsx) without a password.",
        ) from None
    fits = [
        max(header_fit(row, columns)[0] for row in rows[:HEADER_SEARCH_ROWS]) for rows in sheets
    ]
    # A sheet of notes or drop-down lists may name a column or two as well.
    least = min(_ENOUGH_COLUMNS, max(fits, default=0) // 2 + 1)
    chosen = [rows for rows, fit in zip(sheets, fits, strict=True) if fit >= least] or sheets[:1]
    return [record for rows in chosen for record in table_records(rows, columns)]


def _sheets(data: bytes) -> Iterator[list[Row]]:
    with CalamineWorkbook.from_filelike(io.BytesIO(data)) as workbook:
        for sheet in workbook.sheets_metadata:
            if sheet.typ != SheetTypeEnum.WorkSheet or sheet.visible != SheetVisibleEnum.Visible:
                continue
            content = workbook.get_sheet_by_name(sheet.name)
            grid = [
                [_cell_text(cell) for cell in cells]
                for cells in content.to_python(skip_empty_area=False)
            ]
            for (top, column), (bottom, _) in content.merged_cell_ranges or []:
                _fill_down(grid, column, top, bottom)
            rows = (
                Row(f"sheet {sheet.name}, row {number}", cells)
                for number, cells in enumerate(grid, start=1)
            )
            yield list(filled_rows(rows))


def _fill_down(grid: list[list[str]], column: int, top: int, bottom: int) -> None:
    """A cell merged over several rows belongs to each of them, unless that row is empty."""
    if top >= len(grid) or column >= len(grid[top]) or not grid[top][column]:
        return
    for row in range(top + 1, min(bottom + 1, len(grid))):
        if grid[row][column] or not any(grid[row]):
            return
        grid[row][column] = grid[top][column]


def _cell_text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).lower()
    if isinstance(cell, float):
        return f"{cell:.15g}"  # Excel's own precision, which also turns 1.0 into 1.
    if isinstance(cell, datetime.time) and not cell.second:
        return cell.isoformat("minutes")
    return str(cell).replace("\r\n", "\n")
