"""A PDF's pages, from PDFium.

PDFium is not thread-safe, even between documents. So every call to it is made under one lock, and
through its C interface, whose handles no garbage collector closes from another thread.
"""

import ctypes
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import repeat
from typing import Any

import pypdfium2.raw as raw
from pypdfium2 import PdfMatrix

from lsalab.errors import InputError
from lsalab.readers.pdf.lines import DOT, THIN, Box, Page
from lsalab.readers.pdf.scanner import Scanner
from lsalab.support import limits
from lsalab.support.progress import progress

LOCK = threading.RLock()

_QUICK_PAGES = 200  # fewer never take long enough for a progress bar
_PRODUCER_BYTES = 512

_BACKDROP, _LARGE_FORM = 0.7, 0.25  # of a page's area


def read_pages(data: bytes) -> tuple[list[Page], str]:
    """The pages, and the name of the program that wrote them."""
    with (
        LOCK,
        _held(raw.FPDF_LoadMemDocument64(data, len(data), None), raw.FPDF_CloseDocument) as pdf,
    ):
        count = raw.FPDF_GetPageCount(pdf)
        limits.check(count, limits.PDF_PAGES, "pages")
        places = range(count) if count < _QUICK_PAGES else progress(range(count), unit="page")
        producer = ctypes.create_string_buffer(_PRODUCER_BYTES)
        raw.FPDF_GetMetaText(pdf, b"Producer", producer, _PRODUCER_BYTES)
        return [_page(pdf, place) for place in places], producer.raw.decode("utf-16-le", "replace")


@contextmanager
def _held(handle: Any, close: Callable[[Any], None]) -> Iterator[Any]:
    if not handle:
        locked = raw.FPDF_GetLastError() in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        is_file = close is raw.FPDF_CloseDocument
        raise InputError("is an encrypted PDF" if locked and is_file else "is a damaged PDF")
    try:
        yield handle
    finally:
        close(handle)


def _page(pdf: Any, place: int) -> Page:
    if raw.FPDF_GetFormType(pdf) != raw.FORMTYPE_NONE:
        # What was typed into a form's fields is no part of the page until it is flattened.
        with _held(raw.FPDF_LoadPage(pdf, place), raw.FPDF_ClosePage) as page:
            raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
    with _held(raw.FPDF_LoadPage(pdf, place), raw.FPDF_ClosePage) as page:
        with _held(raw.FPDFText_LoadPage(page), raw.FPDFText_ClosePage) as text:
            lines, turns = Scanner(text).scan()
        edges = raw.FS_RECTF()
        raw.FPDF_GetPageBoundingBox(page, edges)
        whole = Box(edges.left, edges.bottom, edges.right, edges.top)
        objects = map(raw.FPDFPage_GetObject, repeat(page), range(raw.FPDFPage_CountObjects(page)))
        drawn = list(_drawings(objects, _LARGE_FORM * whole.area))
    is_scan = not lines and any(kind != raw.FPDF_PAGEOBJ_PATH for kind, _ in drawn)
    boxes = [box.turned(turns) for _, box in drawn if box.area < _BACKDROP * whole.area]
    return Page(place + 1, whole.turned(turns), lines, boxes, is_scan)


def _drawings(objects: Iterable[Any], large: float) -> Iterator[tuple[int, Box]]:
    """Pictures, rules, dots and outlines. A filled area is left out, since it may be shading."""
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    fill, stroke = ctypes.c_int(), ctypes.c_int()
    for each in objects:
        kind = raw.FPDFPageObj_GetType(each)
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            continue
        raw.FPDFPageObj_GetBounds(each, left, bottom, right, top)
        box = Box(left.value, bottom.value, right.value, top.value)
        if kind == raw.FPDF_PAGEOBJ_FORM and box.area > large:
            yield from _drawings_within(each, large)
        elif (
            kind != raw.FPDF_PAGEOBJ_PATH
            or min(box.width, box.height) < THIN
            or max(box.width, box.height) < DOT
            or (raw.FPDFPath_GetDrawMode(each, fill, stroke) and stroke.value)
        ):
            yield kind, box


def _drawings_within(form: Any, large: float) -> Iterator[tuple[int, Box]]:
    """Proceedings and stamping tools wrap a whole page in a form, which has its own scale."""
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(form, matrix)
    placed = PdfMatrix.from_raw(matrix).on_rect
    count, get = raw.FPDFFormObj_CountObjects(form), raw.FPDFFormObj_GetObject
    for kind, box in _drawings((get(form, at) for at in range(count)), large):
        yield kind, Box(*placed(*box))
