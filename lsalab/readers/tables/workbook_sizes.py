"""How large a workbook would be in memory, told from its XML before it is opened.

calamine lays out every cell up to the last filled one, each with its own copy of its text. So a
small file can ask for gigabytes, and a failed request ends the process.
"""

import functools
import re
from collections import Counter

from lsalab.support import limits

_ADVICE = "delete any stray cells far from the table, or split it"
# A cell that is only formatted closes its own tag, and is not laid out.
_COLUMN = re.compile(rb' r="([A-Z]{1,3})\d+"[^<>/]*>')
_ROW_NUMBER = re.compile(rb' r="[A-Z]+(\d{1,12})"[^<>/]*>')
_SHARED_CELL = re.compile(rb't="s"[^<>]*><v>(\d{1,12})<')
_REPEATED_ROWS = re.compile(rb'rows-repeated="(\d{1,12})"')
_REPEATED_COLUMNS = re.compile(rb'columns-repeated="(\d{1,12})"')
_ODS_CELL = re.compile(rb"<table:(?:covered-)?table-cell")


def check_xlsx(parts: dict[str, bytes], file_size: int) -> None:
    shared = [len(text) for text in parts.get("xl/sharedStrings.xml", b"").split(b"<si>")[1:]]
    cells = filled = size = 0
    for part in parts.values():
        if columns := Counter(found[1] for found in _COLUMN.finditer(part)):
            letters = max(columns, key=lambda name: (len(name), name))
            width = functools.reduce(lambda n, letter: 26 * n + letter - ord("A") + 1, letters, 0)
            cells += width * max((int(found[1]) for found in _ROW_NUMBER.finditer(part)), default=0)
            filled += columns.total()
        used = (int(found[1]) for found in _SHARED_CELL.finditer(part))
        size += sum(shared[place] for place in used if place < len(shared))
    _check_layout(cells, filled)
    limits.check_growth(size, file_size)


def check_ods(parts: dict[str, bytes], file_size: int) -> None:
    """Here a row or cell may say that it is repeated. All the sheets are laid out at once."""
    cells = filled = size = 0
    for sheet in parts.get("content.xml", b"").split(b"</table:table>"):
        passed = height = width = 0
        for row in re.split(rb"<table:table-row\b(?!-)", sheet)[1:]:
            passed += (copies := _repeats(_REPEATED_ROWS, row))
            across = 0
            for cell in _ODS_CELL.split(row)[1:]:
                across += (count := _repeats(_REPEATED_COLUMNS, cell))
                if b"value-type=" in cell:
                    height, width = passed, max(width, across)
                    filled += copies * count
                    size += copies * count * len(cell)
        cells += height * width
    _check_layout(cells, filled)
    limits.check_growth(size, file_size)


def _check_layout(cells: int, filled: int) -> None:
    limit = max(limits.SPARSE_CELLS, limits.CELLS_PER_FILLED * filled)
    limits.check(cells, min(limit, limits.TABLE_CELLS), "cells", _ADVICE)


def _repeats(pattern: re.Pattern[bytes], markup: bytes) -> int:
    found = pattern.search(markup, 0, markup.find(b">"))
    return int(found[1]) if found else 1
