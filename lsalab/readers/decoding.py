"""Bytes to text."""

import re
from pathlib import Path

import chardet

from lsalab.errors import InputError, about
from lsalab.support import limits

# With the DOS, mainframe and rarer Mac code pages too, short Windows files get taken for those.
COMMON_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "mac-roman", "koi8-r", "koi8-u", "cp866", "cp874"),
    *(f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")),
    *(f"cp{page}" for page in range(1250, 1259)),
    *(f"iso8859-{part}" for part in (2, 5, 6, 7, 8)),
    *("cp932", "euc-jp", "iso2022-jp", "gb18030", "big5", "cp949"),
)
WESTERN_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "cp1252", "iso8859-1")

_DECLARES_CHARSET = re.compile(rb"(?i)<(?:meta\s[^<>]*charset|\?xml\s[^<>]*encoding)\s*=")
_HEAD_BYTES = 4096


def decode(
    data: bytes, encoding: str | None = None, among: tuple[str, ...] = COMMON_ENCODINGS
) -> str:
    """`data` as text, in the given `encoding` or else the likeliest `among` several.

    chardet believes a byte order mark first, and then a page's declaration, which may name any.
    """
    if encoding is None:
        allowed = None if _DECLARES_CHARSET.search(data, 0, _HEAD_BYTES) else among
        found = chardet.detect(
            data, max_bytes=len(data) or 1, prefer_superset=True, include_encodings=allowed
        )
        encoding = found["encoding"]
    if encoding is None:
        raise InputError("is not text")
    try:
        text = data.decode(encoding)
    except LookupError:
        raise InputError(f"unknown encoding {encoding!r}") from None
    except UnicodeError:
        raise InputError(
            f"is not valid {encoding}; name its encoding with encoding= or --encoding"
        ) from None
    return text.removeprefix("\ufeff")


def read_bytes(path: Path) -> bytes:
    try:
        limits.check(path.stat().st_size, limits.FILE_BYTES, "bytes")
        with path.open("rb") as file:
            # A pipe has no size to check beforehand.
            data = file.read() if path.is_file() else file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}") from None
    limits.check(len(data), limits.FILE_BYTES, "bytes")
    return data


def read_text(
    path: Path, encoding: str | None = None, among: tuple[str, ...] = COMMON_ENCODINGS
) -> str:
    """A plain file's text. An error names the file."""
    with about(path):
        return decode(read_bytes(path), encoding, among)
