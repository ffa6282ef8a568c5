"""One page's characters, and where and how PDFium says that each is set."""

import ctypes
import functools
import math
import re
from typing import Any

import numpy as np
import pypdfium2.raw as raw

from lsalab.readers.pdf.lines import BREAK, Box, Font

_BOLD = re.compile(
    rb"(?i)bold|black|heavy|demi|-medi(?!um)|-bd|(?:cm|sf|ec|cmss|sfs)b?[bs]x|cmb\d|TB$"
)
_MONO = re.compile(
    rb"(?i)mono(?!type)|courier|consol|menlo|monl|typewriter|(?:cm|sf|ec|tx)\w{0,2}tt"
)
_NAME_BYTES = 128
_SMALLEST_TYPE = 2.0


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
        self._name = ctypes.create_string_buffer(_NAME_BYTES)
        self.text = self._read_text()

    def _read_text(self) -> str:
        """One character for each of PDFium's, so that an offset here is an index there."""
        count = max(raw.FPDFText_CountChars(self.handle), 0)
        units = (ctypes.c_ushort * (2 * count + 1))()
        if raw.FPDFText_GetText(self.handle, 0, count, units) == count + 1:
            codes = np.frombuffer(memoryview(units), np.uint16, count).astype("<u4")
        else:
            listed = [raw.FPDFText_GetUnicode(self.handle, index) for index in range(count)]
            codes = np.array(listed, "<u4").clip(max=0x10FFFF)
        return codes.tobytes().decode("utf-32-le", "surrogatepass").replace("\x02", BREAK)

    def size(self, index: int) -> float:
        matrix = self._matrix
        raw.FPDFText_GetMatrix(self.handle, index, matrix)
        scale = matrix.c if self.turns % 2 else matrix.d
        size = abs(raw.FPDFText_GetFontSize(self.handle, index) * scale)
        if not _SMALLEST_TYPE < size < math.inf:  # a bitmap font has a scale of its own
            box = self.box(index)
            size = max(_SMALLEST_TYPE, box.top - box.bottom)
        return round(size, 1)

    def baseline(self, index: int) -> float:
        raw.FPDFText_GetCharOrigin(self.handle, index, self._x, self._y)
        if not self.turns:
            return self._y.value
        return (
            Box(self._x.value, self._y.value, self._x.value, self._y.value).turned(self.turns).top
        )

    def span(self, index: int) -> tuple[float, float]:
        if self.turns:
            return self.box(index)[::2]
        found = self._rectangle
        raw.FPDFText_GetLooseCharBox(self.handle, index, found)
        return found.left, found.right

    def box(self, index: int) -> Box:
        found = self._rectangle
        raw.FPDFText_GetLooseCharBox(self.handle, index, found)
        return Box(found.left, found.bottom, found.right, found.top).turned(self.turns)

    def font(self, index: int) -> Font:
        self._name[0] = b"\0"
        raw.FPDFText_GetFontInfo(self.handle, index, self._name, _NAME_BYTES, None)
        return _font(self._name.value)
