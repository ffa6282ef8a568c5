"""Which format a ZIP archive is, and whether it is small enough to unpack."""

import contextlib
import io
import zipfile
import zlib
from collections.abc import Iterator

from lsalab.errors import InputError

_FOLDERS = {"word/": "docx", "xl/": "xlsx", "ppt/": "pptx"}
_MEDIA_TYPES = {
    "application/epub+zip": "epub",
    "application/vnd.oasis.opendocument.text": "odt",
    "application/vnd.oasis.opendocument.spreadsheet": "ods",
}
_MEDIA_TYPE_BYTES = 100


@contextlib.contextmanager
def opened(data: bytes) -> Iterator[zipfile.ZipFile]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            yield archive
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise InputError("is a damaged file: it cannot be unpacked") from None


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
