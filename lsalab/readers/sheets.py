"""Workbooks (XLSX, XLS, ODS) and Parquet files as tables."""

import io
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from lsalab.errors import InputError
from lsalab.readers.archives import opened, unpacked
from lsalab.readers.records import Table, frame_table, grid_table
from lsalab.readers.sheet_sizes import check_ods, check_xlsx
from lsalab.support import limits
from lsalab.support.progress import progress

_RAISED_SIGNS = (b'"superscript"', b'text-position="super')


def workbook_tables(data: bytes, kind: str, wanted: Sequence[str]) -> list[Table]:
    """A table for each visible sheet that is not empty. Of several, each has a `sheet` column."""
    import python_calamine as calamine

    as_shown = _as_shown
    if kind != "xls" and _check_size(data, kind):
        from lsalab.readers.marks import marked, unmarked

        data = marked(data, kind)

        def as_shown(cell: Any) -> Any:
            return unmarked(cell) if isinstance(cell, str) else _as_shown(cell)

    tables = {}
    try:
        with calamine.CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            for about in book.sheets_metadata:
                is_grid = about.typ == calamine.SheetTypeEnum.WorkSheet
                if is_grid and about.visible == calamine.SheetVisibleEnum.Visible:
                    sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                    tables[about.name] = grid_table(_grid(sheet, as_shown), wanted)
    except calamine.PasswordError:
        raise InputError("is an encrypted workbook") from None
    except calamine.CalamineError as error:
        raise InputError(f"is a damaged or oversized workbook ({error})") from None
    filled = {name: table for name, table in tables.items() if any(table.cells)}
    if len(filled) > 1:
        for name, table in filled.items():
            table.sheet = name
            table.columns.insert(0, "sheet")
            table.cells = [cells and (name, *cells) for cells in table.cells]
    return list(filled.values())


def _check_size(data: bytes, kind: str) -> bool:
    """Check the size, and tell whether any text is raised."""
    with opened(data) as archive:
        parts = dict(unpacked(archive, limits.WORKBOOK_BYTES))
    (check_ods if kind == "ods" else check_xlsx)(parts)
    return any(sign in part for part in parts.values() for sign in _RAISED_SIGNS)


def _grid(sheet: Any, as_shown: Callable[[Any], Any]) -> Iterator[tuple[int, Sequence[Any]]]:
    limits.check(sheet.height * sheet.width, limits.TABLE_CELLS, "cells")
    written = progress(sheet.to_python(), desc="Reading", unit="row")
    rows = (tuple(map(as_shown, row)) for row in written)
    return enumerate(rows, sheet.start[0] + 1 if sheet.start else 1)


def _as_shown(cell: Any) -> Any:
    """A workbook stores 101 as 101.0."""
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell


def parquet_table(data: bytes) -> Table:
    try:
        import pyarrow
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise InputError("is Parquet, which needs the parquet extra: pip install pyarrow") from None
    try:
        about = ParquetFile(pyarrow.BufferReader(data)).metadata
        limits.check(about.num_rows, limits.TABLE_LINES, "rows")
        limits.check(about.num_rows * about.num_columns, limits.TABLE_CELLS, "cells")
        unpacked = sum(about.row_group(at).total_byte_size for at in range(about.num_row_groups))
        limits.check(unpacked, limits.FILE_BYTES, "bytes when unpacked")
        # A text that many rows share is stored once, and stays so.
        file = ParquetFile(pyarrow.BufferReader(data), read_dictionary=range(about.num_columns))
        return frame_table(file.read().to_pandas(integer_object_nulls=True))
    except InputError:
        raise
    # The last three come from damage to the notes that pandas leaves in the file.
    except (pyarrow.ArrowException, OSError, ValueError, KeyError, TypeError):
        raise InputError("is a damaged Parquet file") from None
