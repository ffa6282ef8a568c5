"""Damage inside a PDF, where PDFium reads as far as it can and reports nothing."""

import re
import zlib

_ZEROED = bytes(16)  # what a failed download or a bad disk leaves
_STREAM = re.compile(rb"stream\r?\n")
_STRING = re.compile(rb"(?s)\((?:[^\\()]|\\.)*+")  # up to its end; a palette may hold zeros
_UNCHECKED = re.compile(rb"/Image|/ASCII")
_FONT = re.compile(rb"/Length1|/Type1C|/CIDFontType0C")
# In bytes:
_LARGEST_TEXT, _MOST_UNPACKED, _MOST_WORK = 100_000, 10_000_000, 200_000_000


def has_damage(data: bytes) -> bool:
    """Whether objects are zeroed, or a compressed stream fails its checksum. Takes a file that is
    not encrypted. Fonts and large streams are slow to unpack, so only suspect ones are."""
    work = 0
    for piece in data.rsplit(b"%%EOF", 1)[0].split(b"endstream"):
        objects, *stream = _STREAM.split(piece, maxsplit=1)
        if _ZEROED in objects and _ZEROED in _STRING.sub(b"(", objects):
            return True
        dictionary, packed = objects.rpartition(b"obj")[2], b"".join(stream)
        if b"/FlateDecode" not in dictionary or _UNCHECKED.search(dictionary) or not packed.strip():
            continue
        if (len(packed) > _LARGEST_TEXT or _FONT.search(dictionary)) and _ZEROED not in packed:
            continue
        unpacker = zlib.decompressobj()
        try:
            size = len(unpacker.decompress(packed, _MOST_UNPACKED))
        except zlib.error:
            return True
        if not unpacker.eof and size < _MOST_UNPACKED:
            return True
        if (work := work + size) > _MOST_WORK:
            break
    return False
