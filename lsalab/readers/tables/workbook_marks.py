"""What calamine ignores in a workbook: struck-out text, exponents, and merged cells in ODS."""

import re
from collections.abc import Iterator
from typing import Any

from lsalab.readers.archives import parse_xml
from lsalab.readers.marks import LEVEL, SHIFTS, TEXT_STYLE, mark_open_document
from lsalab.readers.tables.table import Merge

_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_USUAL = f"{_ODS}default-cell-style-name"
_ODS_MERGE = re.compile(rb'rows-spanned="(?!1")')


def mark_xlsx(parts: dict[str, Any]) -> int:
    """Mark what is raised or lowered, cut what is struck out, and count the cells so emptied."""
    styles = _struck_styles(parse_xml(parts.get("xl/styles.xml", b"")))
    roots, emptied = [], 0
    for name, content in parts.items():
        may_change = b"rPr" in content or (styles and "worksheets/" in name)
        if may_change and (root := parse_xml(content)) is not None:
            parts[name] = root
            roots.append(root)
    shared = {str(at): each for root in roots for at, each in enumerate(root.iter("{*}si"))}
    for cell in (cell for root in roots if styles for cell in root.iter("{*}c")):
        if len(cell) and cell.get("s", "0") in styles:
            string = shared.get(cell.findtext("{*}v"), cell) if cell.get("t") == "s" else cell
            if all(map(_is_struck, string.iter("{*}rPr"))):
                del cell[:]
                cell.attrib.pop("t", None)
                emptied += 1
            # Excel gives a cell's first run no font, since that is the cell's own.
            for run in string.iter("{*}r"):
                if run.find("{*}rPr") is None:
                    del run[:]
    for string in (string for root in roots for string in root.iter("{*}si", "{*}is")):
        for font in string.iterfind("{*}r/{*}rPr"):
            for text in font.itersiblings("{*}t"):
                if _is_struck(font):
                    text.text = ""
                elif (shift := font.find("{*}vertAlign")) is not None:
                    text.text = SHIFTS.get(shift.get("val"), "") + (text.text or "") + LEVEL
    return emptied


def _is_struck(font: Any) -> bool:
    strike = font.find("{*}strike")
    return strike is not None and strike.get("val") not in ("0", "false")


def _struck_styles(root: Any) -> set[str]:
    if root is None:
        return set()
    fonts = {str(at) for at, font in enumerate(root.findall("{*}fonts/*")) if _is_struck(font)}
    styles = enumerate(root.findall("{*}cellXfs/*"))
    return {str(at) for at, style in styles if style.get("fontId") in fonts}


def mark_ods(parts: dict[str, Any]) -> int:
    """As `mark_xlsx` does."""
    styles = mark_open_document(parts)
    lines = {name: facts.get("text-line-through-style") for name, facts in styles.items()}
    struck, emptied = {name for name, line in lines.items() if line not in (None, "none")}, 0
    for sheet in parts["content.xml"].iter(f"{_ODS}table") if struck else ():
        columns = list(_repeated(sheet.iter(f"{_ODS}table-column"), "columns"))
        for _, column, cell in _ods_cells(sheet):
            # A cell with no style of its own has its row's, or else its column's.
            usual = (each.get(_ODS_USUAL) for places, each in columns if column in places)
            style = cell.get(f"{_ODS}style-name") or cell.getparent().get(_ODS_USUAL)
            style = style or next(usual, None)
            spans = (span.get(TEXT_STYLE) for span in cell.iter("{*}span"))
            if len(cell) and style in struck and "none" not in map(lines.get, spans):
                kept = {key: value for key, value in cell.items() if key.startswith(_ODS)}
                cell.clear()
                cell.attrib.update(kept)
                emptied += 1
    return emptied


def ods_merges(content: bytes) -> dict[str, list[Merge]]:
    """Each sheet's merged cells."""
    if not _ODS_MERGE.search(content) or (root := parse_xml(content)) is None:
        return {}
    return {
        sheet.get(f"{_ODS}name"): [
            Merge(column, row + 1, row + height)
            for row, column, cell in _ods_cells(sheet)
            if (height := int(cell.get(f"{_ODS}number-rows-spanned", 1))) > 1
        ]
        for sheet in root.iter(f"{_ODS}table")
    }


def _ods_cells(sheet: Any) -> Iterator[tuple[int, int, Any]]:
    for rows, row in _repeated(sheet.iter(f"{_ODS}table-row"), "rows"):
        for columns, cell in _repeated(row, "columns"):
            yield rows.start, columns.start, cell


def _repeated(elements: Any, direction: str) -> Iterator[tuple[range, Any]]:
    """Each element with the places that it fills, since one may stand for several."""
    start = 0
    for element in elements:
        end = start + int(element.get(f"{_ODS}number-{direction}-repeated", 1))
        yield range(start, end), element
        start = end
