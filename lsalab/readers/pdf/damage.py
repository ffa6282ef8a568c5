"""Damage inside a PDF, where PDFium reads as far as it can and reports nothing."""

import re
import zlib

_DEFLATED = re.compile(rb"/FlateDecode(?:(?!/FlateDecode|endobj)[\s\S]){0,400}?stream\r?\n")
_MOST_PACKED, _MOST_UNPACKED = 100_000, 1_000_000  # bytes; more is a picture or a font
_MOST_WORK = 200_000_000  # bytes unpacked in all
_DICTIONARY = 400  # bytes
_NO_TEXT = re.compile(rb"/Image|/Length1|/Type1C|/CIDFontType0C|/ASCII")


def has_broken_stream(data: bytes) -> bool:
    """Whether a compressed stream fails its checksum. Takes a file that is not encrypted."""
    work = 0
    for found in _DEFLATED.finditer(data):
        start = found.end()
        opening = data.rfind(b"obj", max(found.start() - _DICTIONARY, 0), found.start())
        end = data.find(b"endstream", start, start + _MOST_PACKED)
        if min(opening, end) < 0 or _NO_TEXT.search(data, opening, start):
            continue
        packed, stream = data[start:end], zlib.decompressobj()
        try:
            size = len(stream.decompress(packed, _MOST_UNPACKED))
        except zlib.error:
            return True
        if packed.strip() and not stream.eof and size < _MOST_UNPACKED:
            return True
        if (work := work + size) > _MOST_WORK:
            break
    return False
