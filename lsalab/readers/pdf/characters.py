"""One page's characters, and where and how PDFium says that each is set."""

import ctypes
import functools
import math
import re
import sys
from ctypes import byref
from typing import Any

import pypdfium2.raw as raw

from lsalab.readers.pdf.lines import BREAK, Box, Font

_BOLD = re.compile(
    rb"(?i)bold|black|heavy|demi|-medi(?!um)|-bd|(?:cm|sf|ec|cmss|sfs)b?[bs]x|cmb\d|TB$"
)
_MONO = re.compile(
    rb"(?i)mono(?!type)|courier|consol|menlo|monl|typewriter|(?:cm|sf|ec|tx)\w{0,2}tt"
)
_SMALLEST_TYPE = 2.0


def unchecked(function: Any) -> Any:
    """A function of PDFium's that is called very often, without ctypes' conversion of arguments,
    which takes longer than the call. It takes only ctypes values and small ints."""
    bare = ctypes.cast(function, type(function))
    bare.restype = function.restype
    return bare


_get_matrix = unchecked(raw.FPDFText_GetMatrix)
_get_size = unchecked(raw.FPDFText_GetFontSize)
_get_origin = unchecked(raw.FPDFText_GetCharOrigin)
_get_box = unchecked(raw.FPDFText_GetLooseCharBox)
_get_font = unchecked(raw.FPDFText_GetFontInfo)
_NAME_BYTES = ctypes.c_ulong(128)


@functools.lru_cache(maxsize=1024)
def _font(name: bytes) -> Font:
    name = name.rpartition(b"+")[2]  # less the tag of a subset
    return Font(bool(_BOLD.search(name)), bool(_MONO.search(name)), name)


class Characters:
    """Positions are as they lie once the page is given so many quarter `turns`."""

    def __init__(self, handle: Any, turns: int) -> None:
        self.handle, self.turns = handle, turns
        self._matrix, self._rectangle = raw.FS_MATRIX(), raw.FS_RECTF()
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._name = ctypes.create_string_buffer(_NAME_BYTES.value)
        self.text = self._read_text().replace("\x02", BREAK)

    def _read_text(self) -> str:
        """One character for each of PDFium's, so that an offset here is an index there."""
        count = max(raw.FPDFText_CountChars(self.handle), 0)
        units = bytearray(4 * count + 2)
        written = raw.FPDFText_GetText(self.handle, 0, count, ctypes.c_ushort.from_buffer(units))
        text = units[: 2 * count].decode("utf-16-le", "surrogatepass")
        if written - 1 == count == len(text):
            return text
        codes = (raw.FPDFText_GetUnicode(self.handle, index) for index in range(count))
        return "".join(chr(min(code, sys.maxunicode)) for code in codes)

    def size(self, index: int) -> float:
        _get_matrix(self.handle, index, byref(self._matrix))
        scale = self._matrix.c if self.turns % 2 else self._matrix.d
        size = abs(_get_size(self.handle, index) * scale)
        if not _SMALLEST_TYPE < size < math.inf:  # a bitmap font has a scale of its own
            size = max(_SMALLEST_TYPE, self._box(index).height)
        return round(size, 1)

    def baseline(self, index: int) -> float:
        _get_origin(self.handle, index, byref(self._x), byref(self._y))
        height = self._x.value if self.turns % 2 else self._y.value
        return -height if self.turns in (1, 2) else height

    def span(self, index: int) -> tuple[float, float]:
        if self.turns:
            return self._box(index)[::2]
        _get_box(self.handle, index, byref(self._rectangle))
        return self._rectangle.left, self._rectangle.right

    def _box(self, index: int) -> Box:
        found = self._rectangle
        _get_box(self.handle, index, byref(found))
        return Box(found.left, found.bottom, found.right, found.top).turned(self.turns)

    def font(self, index: int) -> Font:
        self._name[0] = b"\0"
        _get_font(self.handle, index, self._name, _NAME_BYTES, None)
        return _font(self._name.value)
