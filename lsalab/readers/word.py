"""DOCX. Only the text and style parts are unpacked, so pictures cost nothing."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from typing import Any

from docx.oxml import parse_xml
from docx.oxml.ns import qn

from lsalab import limits
from lsalab.document import BODY, HEADING, Document, Passage
from lsalab.errors import InputError

# A text box is stored twice, and moved text also where it used to be.
_SECOND_COPIES = (
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
    qn("w:moveFrom"),
)


def read_docx(data: bytes) -> Document:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            body = _part(archive, r"word/document\d?\.xml")
            styles = _part(archive, r"word/styles\.xml")
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, SyntaxError):
        raise InputError("is a damaged Word file") from None
    if body is None:
        raise InputError("is not text: it is an archive, and not a Word document")
    listed = [] if styles is None else styles.findall(qn("w:style"))
    names = {style.styleId: (style.name_val or "").lower() for style in listed}
    return Document.from_passages(Passage(text, kind) for kind, text in _blocks(body, names))


def _part(archive: zipfile.ZipFile, pattern: str) -> Any:
    for member in archive.infolist():
        if re.fullmatch(pattern, member.filename):
            limits.check(member.file_size, limits.UNPACKED_BYTES, "bytes of unpacked text")
            with archive.open(member) as part:
                return parse_xml(part.read(limits.UNPACKED_BYTES))
    return None


def _blocks(body: Any, style_names: dict[str, str]) -> Iterator[tuple[str, str]]:
    """Every paragraph, those in tables, content controls and tracked insertions included."""
    for copy in list(body.iter(*_SECOND_COPIES)):
        copy.clear()
    for paragraph in body.iter(qn("w:p")):
        runs = paragraph.iter(qn("w:r"))
        text = "".join(run.text for run in runs if next(run.iterancestors(qn("w:p"))) is paragraph)
        if not text:
            continue
        style = style_names.get(paragraph.style, "")
        if style.startswith(("heading", "title", "subtitle", "toc")):
            yield HEADING, text
        elif style.startswith("list") or (
            paragraph.pPr is not None and paragraph.pPr.numPr is not None
        ):
            yield BODY, text
        else:
            yield BODY, text
