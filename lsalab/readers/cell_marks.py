"""How a workbook's text is set, which calamine ignores: struck-out characters, and exponents."""

import io
import zipfile
from collections.abc import Iterator
from typing import Any

from lxml import etree

from lsalab.readers.archives import parse_xml
from lsalab.readers.marks import LEVEL, LOWERED, RAISED, marked

_SHIFTS = {"superscript": RAISED, "subscript": LOWERED}


def marked_workbook(parts: dict[str, bytes], kind: str) -> bytes:
    """The file with marks around what is raised or lowered, less what is struck out in a cell."""
    changed = dict((_cut_ods if kind == "ods" else _mark_xlsx)(parts))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in (parts | changed).items():
            archive.writestr(name, content)
    return marked(file.getvalue(), kind) if kind == "ods" else file.getvalue()


def _mark_xlsx(parts: dict[str, bytes]) -> Iterator[tuple[str, bytes]]:
    struck_cells = _struck_shared_texts(parts)
    for name, content in parts.items():
        if b"rPr" not in content or (root := parse_xml(content)) is None:
            continue
        for place, string in enumerate(root.iter("{*}si", "{*}is")):
            for text in string.iterfind("{*}r/{*}t"):
                font = text.getparent().find("{*}rPr")
                if font is None:
                    # Excel gives a cell's first run no font, since that is the cell's own.
                    if string.tag.endswith("si") and str(place) in struck_cells:
                        text.text = ""
                elif _is_struck(font):
                    text.text = ""
                elif (shift := font.find("{*}vertAlign")) is not None:
                    mark = _SHIFTS.get(shift.get("val"), "")
                    text.text = f"{mark}{text.text or ''}{LEVEL}"
        yield name, etree.tostring(root)


def _is_struck(font: Any) -> bool:
    strike = font.find("{*}strike")
    return strike is not None and strike.get("val") not in ("0", "false")


def _struck_shared_texts(parts: dict[str, bytes]) -> set[str]:
    """The numbers of the shared texts in cells whose own font is struck out."""
    if (root := parse_xml(parts.get("xl/styles.xml", b""))) is None:
        return set()
    fonts = {str(at) for at, font in enumerate(root.findall("{*}fonts/*")) if _is_struck(font)}
    formats = enumerate(root.findall("{*}cellXfs/*"))
    styles = {str(at) for at, style in formats if style.get("fontId") in fonts}
    sheets = (parse_xml(parts[name]) for name in parts if styles and "worksheets/" in name)
    return {
        cell.findtext("{*}v")
        for sheet in sheets
        if sheet is not None
        for cell in sheet.iterfind(".//{*}c[@t='s']")
        if cell.get("s") in styles
    }


def _cut_ods(parts: dict[str, bytes]) -> Iterator[tuple[str, bytes]]:
    if (root := parse_xml(parts.get("content.xml", b""))) is None:
        return
    lines = "*/@*[local-name()='text-line-through-style'] != 'none'"
    struck = set(root.xpath(f"//*[local-name()='style'][{lines}]/@*[local-name()='name']"))
    for span in list(root.iter("{*}span")):
        if not struck.isdisjoint(span.attrib.values()):
            span.clear(keep_tail=True)
    yield "content.xml", etree.tostring(root)
