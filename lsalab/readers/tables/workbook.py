"""Workbooks (XLSX, XLS, ODS) as tables."""

import io
from collections.abc import Iterator, Sequence
from typing import Any

from lsalab.errors import InputError, about
from lsalab.readers.archives import repacked, unpacked
from lsalab.readers.marks import unmarked
from lsalab.readers.read_options import Notify
from lsalab.readers.tables.table import Merge, Table, grid_table
from lsalab.readers.tables.workbook_marks import mark_ods, mark_xlsx, ods_merges
from lsalab.readers.tables.workbook_sizes import check_ods, check_xlsx
from lsalab.support import limits
from lsalab.support.progress import progress

_MARKED_SIGNS = (b'script"', b"strike", b'text-position="su', b"line-through-style")


def workbook_tables(data: bytes, kind: str, wanted: Sequence[str], notify: Notify) -> list[Table]:
    """A table for each visible sheet that is not empty. Of several, each has a `sheet` column."""
    import python_calamine as calamine

    is_marked, spans = False, {}
    if kind != "xls":
        parts = unpacked(data, limits.WORKBOOK_BYTES)
        (check_ods if kind == "ods" else check_xlsx)(parts, len(data))
        spans = ods_merges(parts.get("content.xml", b""))
        if is_marked := any(sign in part for part in parts.values() for sign in _MARKED_SIGNS):
            if struck := (mark_ods if kind == "ods" else mark_xlsx)(parts):
                notify(f"left out {struck} cell(s) that are struck out")
            data = repacked(parts)
        del parts

    tables = {}
    try:
        with calamine.CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            for each in book.sheets_metadata:
                is_grid = each.typ == calamine.SheetTypeEnum.WorkSheet
                if not is_grid or each.visible != calamine.SheetVisibleEnum.Visible:
                    continue
                sheet = book.get_sheet_by_name(each.name, load_merged_cells=kind != "ods")
                if sheet.start is None:
                    continue
                with about(f"sheet {each.name}"):
                    table = tables[each.name] = grid_table(_grid(sheet, is_marked), wanted)
                merges = spans.get(each.name, []) if kind == "ods" else _merges(sheet)
                table.merges = [m._replace(column=m.column - sheet.start[1]) for m in merges]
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
            table.merges = [m._replace(column=m.column + 1) for m in table.merges if m.column >= 0]
    return list(filled.values())


def _grid(sheet: Any, is_marked: bool) -> Iterator[tuple[int, Sequence[Any]]]:
    def as_shown(cell: Any) -> Any:
        if isinstance(cell, float) and cell.is_integer():
            return int(cell)  # a workbook stores 101 as 101.0
        return unmarked(cell) if is_marked and isinstance(cell, str) else cell

    limits.check(sheet.height * sheet.width, limits.TABLE_CELLS, "cells")
    rows = progress(sheet.iter_rows(), total=sheet.end[0] + 1, desc="Reading", unit="row")
    number, above = 0, sheet.start[0]
    try:
        for number, row in enumerate(rows, 1):
            if number > above:
                yield number, tuple(map(as_shown, row))
    except (OverflowError, ValueError):
        cause = "has a date or duration that is out of range; format that cell as a number"
        raise InputError(f"row {number + 1} {cause}") from None


def _merges(sheet: Any) -> list[Merge]:
    ranges = sheet.merged_cell_ranges
    return [Merge(left, top + 1, bottom + 1) for (top, left), (bottom, _) in ranges]
