"""Workbooks (XLSX, XLS, ODS) and Parquet files as tables."""

import io
from collections.abc import Sequence
from typing import Any

from lsalab import limits
from lsalab.errors import InputError
from lsalab.readers.records import Table, frame_table, grid_table


def workbook_tables(data: bytes, wanted: Sequence[str]) -> list[Table]:
    """A table for each visible sheet that is not empty. Of several, each has a `sheet` column."""
    import python_calamine as calamine

    tables = {}
    try:
        with calamine.CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            for about in book.sheets_metadata:
                is_grid = about.typ == calamine.SheetTypeEnum.WorkSheet
                if is_grid and about.visible == calamine.SheetVisibleEnum.Visible:
                    tables[about.name] = _sheet_table(book.get_sheet_by_name(about.name), wanted)
    except calamine.PasswordError:
        raise InputError("is an encrypted workbook") from None
    except calamine.CalamineError:
        raise InputError("is a damaged workbook") from None
    filled = {name: table for name, table in tables.items() if table.cells}
    if len(filled) > 1:
        for name, table in filled.items():
            table.sheet = name
            table.columns.insert(0, "sheet")
            table.cells = [(name, *cells) for cells in table.cells]
    return list(filled.values())


def _sheet_table(sheet: Any, wanted: Sequence[str]) -> Table:
    limits.check(sheet.height * sheet.width, limits.TABLE_CELLS, "cells")
    rows = (tuple(map(_as_shown, row)) for row in sheet.to_python())
    return grid_table(enumerate(rows, sheet.start[0] + 1 if sheet.start else 1), wanted)


def _as_shown(cell: Any) -> Any:
    """A workbook stores 101 as 101.0."""
    return int(cell) if isinstance(cell, float) and cell.is_integer() else cell


def parquet_table(data: bytes) -> Table:
    try:
        import pyarrow
        from pyarrow.parquet import ParquetFile
    except ImportError:
        raise InputError(
            'is Parquet, which needs an extra: pip install "lsalab[parquet]"'
        ) from None
    try:
        file = ParquetFile(pyarrow.BufferReader(data))
        about = file.metadata
        limits.check(about.num_rows, limits.TABLE_LINES, "rows")
        limits.check(about.num_rows * about.num_columns, limits.TABLE_CELLS, "cells")
        unpacked = sum(about.row_group(at).total_byte_size for at in range(about.num_row_groups))
        limits.check(unpacked, limits.FILE_BYTES, "bytes when unpacked")
        return frame_table(file.read().to_pandas(integer_object_nulls=True))
    except (pyarrow.ArrowException, OSError):
        raise InputError("is a damaged Parquet file") from None
