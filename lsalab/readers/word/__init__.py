"""DOCX. Only the text and style parts are unpacked, so pictures cost nothing."""

import re
import zipfile
from collections.abc import Iterator

from lxml import etree

from lsalab.document import FOOTNOTE, RUNNING_HEAD, Document, Passage
from lsalab.errors import InputError
from lsalab.readers import archives
from lsalab.readers.word.elements import Element
from lsalab.readers.word.kinds import passages, title
from lsalab.readers.word.paragraphs import Walker
from lsalab.readers.word.styles import Styles
from lsalab.support import limits

_MARGINS = {r"(?:foot|end)notes": FOOTNOTE, r"(?:header|footer)\d*": RUNNING_HEAD}


def read_docx(data: bytes) -> Document:
    with archives.opened(data) as archive:
        parts = _Parts(archive)
        body = next(parts.named(r"document\d*"), None)
        if body is None:
            raise InputError("is not text: it is an archive, and not a Word document")
        styles = Styles(next(parts.named("styles"), None))
        paragraphs = list(Walker(styles).paragraphs(body))
        margins = [
            Passage(each.text, kind)
            for pattern, kind in _MARGINS.items()
            for part in parts.named(pattern)
            for each in Walker(styles).paragraphs(part)
        ]
    found = list(passages(paragraphs))
    return Document.from_passages([*found, *dict.fromkeys(margins)], title=title(paragraphs))


class _Parts:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self.archive, self.unpacked = archive, 0

    def named(self, pattern: str) -> Iterator[Element]:
        for member in self.archive.infolist():
            if re.fullmatch(rf"word/{pattern}\.xml", member.filename):
                self.unpacked += member.file_size
                limits.check(self.unpacked, limits.UNPACKED_BYTES, "bytes of unpacked text")
                parser = etree.XMLParser(
                    resolve_entities=False, remove_comments=True, remove_pis=True
                )
                with self.archive.open(member) as part:
                    try:
                        yield etree.fromstring(part.read(member.file_size), parser)
                    except etree.XMLSyntaxError:
                        raise InputError("is a damaged Word file") from None
