"""Bytes to text."""

from pathlib import Path

import chardet

from lsalab import limits
from lsalab.errors import InputError, about


def decode(data: bytes, encoding: str | None = None, among: tuple[str, ...] | None = None) -> str:
    """`data` as text, in the given `encoding` or else the detected one, perhaps `among` a few."""
    if encoding is None:
        found = chardet.detect(
            data, max_bytes=len(data) or 1, prefer_superset=True, include_encodings=among
        )
        encoding = found["encoding"]
    if encoding is None:
        raise InputError("is not text")
    try:
        text = data.decode(encoding)
    except LookupError:
        raise InputError(f"unknown encoding {encoding!r}") from None
    except UnicodeError:
        raise InputError(f"is not valid {encoding}; name its encoding with --encoding") from None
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


def read_text(path: Path, encoding: str | None = None) -> str:
    """A plain file's text. An error names the file."""
    with about(path):
        return decode(read_bytes(path), encoding)
