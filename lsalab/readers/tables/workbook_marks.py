"""How a workbook's text is set, which calamine ignores: struck-out characters, and exponents."""

from typing import Any

from lsalab.readers.archives import parse_xml
from lsalab.readers.marks import LEVEL, SHIFTS


def mark_xlsx(parts: dict[str, Any]) -> None:
    """Put marks around what is raised or lowered, and cut what is struck out."""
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
                    text.text = SHIFTS.get(shift.get("val"), "") + (text.text or "") + LEVEL
        parts[name] = root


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
