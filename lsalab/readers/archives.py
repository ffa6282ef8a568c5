"""The ZIP archives of XML that office formats are: which format one is, and its parts."""

import contextlib
import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from typing import Any

from lsalab.errors import InputError
from lsalab.support import limits

_FOLDERS = {"word/": "docx", "xl/": "xlsx", "ppt/": "pptx"}
_MEDIA_TYPES = {
    "application/epub+zip": "epub",
    "application/vnd.oasis.opendocument.text": "odt",
    "application/vnd.oasis.opendocument.spreadsheet": "ods",
}
_MEDIA_TYPE_BYTES = 100
_MEDIA = re.compile(
    r"(?i)^(?:(?:ppt|xl)/(?:media|embeddings|fonts)|Pictures|Media)/"
    r"|\.(?:png|jpe?g|gif|tiff?|bmp|webp|svg|mp[34]|m4[av]|[ot]tf|woff2?)$"
)


@contextlib.contextmanager
def opened(data: bytes) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield archive
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise InputError("is a damaged file: it cannot be unpacked") from None


def unpacked(data: bytes, limit: int) -> dict[str, Any]:
    """Each part's content by its name. Pictures, sound and fonts are left packed."""
    with opened(data) as archive:
        parts = [part for part in archive.infolist() if not _MEDIA.search(part.filename)]
        limits.check(sum(part.file_size for part in parts), limit, "bytes of unpacked text")
        # A part may be larger than it claims.
        return {part.filename: archive.open(part).read(part.file_size + 1) for part in parts}


def repacked(parts: dict[str, Any]) -> bytes:
    """An archive of these parts, each of which is bytes or parsed XML."""
    from lxml import etree

    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part if isinstance(part, bytes) else etree.tostring(part))
    return file.getvalue()


def parse_xml(content: bytes) -> Any:
    """None for a part that is encrypted or damaged."""
    from lxml import etree

    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        return etree.fromstring(content, parser)
    except etree.XMLSyntaxError:
        return None


def related(part: str, read: Callable[[str], bytes | None]) -> dict[str, str]:
    """The names of the parts that a part of an Office file refers to, by their ids there."""
    folder, name = posixpath.split(part)
    links = parse_xml(read(f"{folder}/_rels/{name}.rels") or b"")
    return {
        link.get("Id"): posixpath.normpath(posixpath.join(folder, link.get("Target"))).lstrip("/")
        for link in (() if links is None else links.iterfind("{*}Relationship[@Target]"))
    }


def archive_format(data: bytes) -> str:
    with opened(data) as archive:
        names = archive.namelist()
        if "mimetype" in names:
            with archive.open("mimetype") as part:
                media_type = part.read(_MEDIA_TYPE_BYTES).decode("latin-1").strip()
            if kind := _MEDIA_TYPES.get(media_type.removesuffix("-template")):
                return kind
    for folder, kind in _FOLDERS.items():
        if any(name.startswith(folder) for name in names):
            return kind
    raise InputError("is not text: it is an archive of no format that lsalab reads; unpack it")
