"""DOCX. Only the text and style parts are unpacked, so pictures cost nothing."""

import re
import zipfile
from collections.abc import Iterator

from lsalab.document import BODY, FOOTNOTE, RUNNING_HEAD, Document, Passage
from lsalab.errors import InputError
from lsalab.readers import archives
from lsalab.readers.read_options import Notify
from lsalab.readers.word.elements import Element, name
from lsalab.readers.word.kinds import passages, title
from lsalab.readers.word.paragraphs import Paragraph, Walker
from lsalab.readers.word.styles import Look, Style, Styles
from lsalab.support import limits

_MARGINS = {r"(?:foot|end)notes": FOOTNOTE, r"(?:header|footer)\d*": RUNNING_HEAD}
_DEEPEST_EMBEDDING = 5


def read_docx(data: bytes, notify: Notify) -> Document:
    with archives.opened(data) as archive:
        package = _Package(archive, notify)
        paragraphs = package.body()
        margins = [
            Passage(each.text, kind)
            for pattern, kind in _MARGINS.items()
            for part in package.named(pattern)
            for each in package.paragraphs(part)
        ]
    found = list(passages(paragraphs))
    return Document.from_passages([*found, *dict.fromkeys(margins)], title=title(paragraphs))


class _Package:
    def __init__(self, archive: zipfile.ZipFile, notify: Notify, *outer: "_Package") -> None:
        """`outer` are the documents that this one is embedded in, the outermost first."""
        self.archive, self.notify, self.nesting = archive, notify, (*outer, self)
        self.unpacked = 0
        self.styles = Styles(next(map(self.xml, self.named("styles")), None))

    def named(self, pattern: str) -> list[str]:
        return [x for x in self.archive.namelist() if re.fullmatch(rf"word/{pattern}\.xml", x)]

    def read(self, part: str) -> bytes:
        """Nothing if there is no such part."""
        try:
            size = self.archive.getinfo(part).file_size
        except KeyError:
            return b""
        self.nesting[0].unpacked += size
        self.check_size()
        with self.archive.open(part) as file:
            return file.read(size)

    def check_size(self) -> None:
        limits.check(self.nesting[0].unpacked, limits.UNPACKED_BYTES, "bytes of unpacked text")

    def xml(self, part: str) -> Element:
        if (root := archives.parse_xml(self.read(part))) is None:
            raise InputError("is a damaged Word file")
        return root

    def body(self) -> list[Paragraph]:
        if not (parts := self.named(r"document\d*")):
            raise InputError("is not text: it is an archive, and not a Word document")
        return self.paragraphs(parts[0])

    def paragraphs(self, part: str) -> list[Paragraph]:
        targets = archives.related(part, self.read)
        objects = []

        def follow(link: Element) -> Iterator[Paragraph]:
            if name(link.tag) == "OLEObject":
                objects.append(link.get("ProgID", "unknown"))
                return
            keys = {name(key): value for key, value in link.attrib.items()}
            target = targets.pop(keys.get("dm") or keys.get("id", ""), "")
            try:
                yield from self._diagram(target) if "dm" in keys else self._embedded(target)
            except InputError as error:
                self.check_size()
                what = "a SmartArt diagram" if "dm" in keys else "an embedded part"
                self.notify(f"left out {what}: {target or 'it'} {error}")

        found = list(Walker(self.styles, follow).paragraphs(self.xml(part)))
        if objects:
            kinds = ", ".join(dict.fromkeys(objects))
            self.notify(f"left out {len(objects)} embedded object(s): {kinds}")
        return found

    def _diagram(self, part: str) -> Iterator[Paragraph]:
        """Its paragraphs, runs and text have the same local names as Word's own."""
        if (diagram := archives.parse_xml(self.read(part))) is None:
            raise InputError("is missing or damaged")
        return Walker(self.styles, lambda _: ()).paragraphs(diagram)

    def _embedded(self, part: str) -> list[Paragraph]:
        from lsalab.readers.word.embedded import read_embedded

        if not (data := self.read(part)):
            raise InputError("is missing or empty")
        if data.startswith(b"PK\x03\x04"):
            limits.check(len(self.nesting), _DEEPEST_EMBEDDING, "documents within each other")
            with archives.opened(data) as archive:
                inner = _Package(archive, self.notify, *self.nesting)
                if inner.named("(?:foot|end)notes"):
                    self.notify(f"left out any notes of the embedded part {part}")
                return inner.body()
        return [_paragraph(each) for each in read_embedded(data, part, self.notify)]


def _paragraph(passage: Passage) -> Paragraph:
    place, text = "" if passage.kind == BODY else passage.kind, passage.text.strip()
    runs = [(text, Look())]
    return Paragraph(Style(), place, passage.level, passage.depth, runs, text, row=passage.row)
