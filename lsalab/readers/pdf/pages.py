"""A PDF's pages, from PDFium.

PDFium is not thread-safe, even between documents. So every call to it is made under one lock, and
through its C interface, whose handles no garbage collector closes from another thread.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import pypdfium2.raw as raw

from lsalab.errors import InputError
from lsalab.readers.pdf.annotations import annotations, flatten_fields, string_from
from lsalab.readers.pdf.characters import unchecked
from lsalab.readers.pdf.damage import has_damage
from lsalab.readers.pdf.lines import Box, Line, Page
from lsalab.readers.pdf.objects import OFF_PAGE, SLANTED, drawings, page_objects, text_by_direction
from lsalab.readers.pdf.scanner import Scanner
from lsalab.support import limits
from lsalab.support.progress import progress

LOCK = threading.RLock()

_QUICK_PAGES = 200  # fewer never take long enough for a progress bar
_BACKDROP = 0.7  # of a page's area
_ASIDE = {SLANTED: "stamp", OFF_PAGE: "off the page"}
_set_active = unchecked(raw.FPDFPageObj_SetIsActive)


def read_pages(data: bytes) -> tuple[list[Page], str, bool]:
    """The pages, the name of the program that wrote them, and whether the file is damaged."""
    callbacks = raw.FPDF_FORMFILLINFO(version=2)  # none, so no script in a form can run
    with (
        LOCK,
        _held(raw.FPDF_LoadMemDocument64(data, len(data), None), raw.FPDF_CloseDocument) as pdf,
        _held(
            raw.FPDFDOC_InitFormFillEnvironment(pdf, callbacks), raw.FPDFDOC_ExitFormFillEnvironment
        ) as form,
    ):
        count = raw.FPDF_GetPageCount(pdf)
        limits.check(count, limits.PDF_PAGES, "pages")
        places = range(count) if count < _QUICK_PAGES else progress(range(count), unit="page")
        pages = [_page(pdf, form, place) for place in places]
        is_encrypted = raw.FPDF_GetSecurityHandlerRevision(pdf) >= 0
        is_damaged = not raw.FPDF_DocumentHasValidCrossReferenceTable(pdf) or (
            not is_encrypted and has_damage(data)
        )
        return pages, string_from(raw.FPDF_GetMetaText, pdf, b"Producer"), is_damaged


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


def _page(pdf: Any, form: Any, place: int) -> Page:
    with _held(raw.FPDF_LoadPage(pdf, place), raw.FPDF_ClosePage) as page:
        kinds = {kind for _, kind, _ in annotations(page)}
        has_comment = raw.FPDF_ANNOT_FREETEXT in kinds  # its words show, and may pass for the text
        if raw.FPDF_ANNOT_WIDGET not in kinds:
            return _read_page(page, place + 1, [], has_comment)
        values = flatten_fields(page, form)
    with _held(raw.FPDF_LoadPage(pdf, place), raw.FPDF_ClosePage) as page:
        return _read_page(page, place + 1, values, has_comment)


def _read_page(page: Any, number: int, values: list[Line], has_comment: bool) -> Page:
    edges = raw.FS_RECTF()
    raw.FPDF_GetPageBoundingBox(page, edges)
    whole = Box(edges.left, edges.bottom, edges.right, edges.top)
    objects = page_objects(page)
    lines, turns = _scan_apart(page, text_by_direction(objects))
    upright = whole.turned(turns)
    if not all(upright.holds(line) for line in lines if not line.kind or line.is_cell):
        lines, turns = _scan_apart(page, text_by_direction(objects, within=whole))
    is_scan = not lines and any(kind != raw.FPDF_PAGEOBJ_TEXT for kind, _ in objects)
    boxes = [
        box.turned(turns) for box in drawings(objects, whole) if box.area < _BACKDROP * whole.area
    ]
    return Page(number, whole.turned(turns), lines + values, boxes, is_scan, has_comment)


def _scan_apart(page: Any, texts: dict[int, list[Any]]) -> tuple[list[Line], int]:
    """The lines, and the quarter turns that set most of them upright. Each direction is read with
    the others switched off, or PDFium would run a watermark into the line that it crosses."""
    found = {}
    for turns in texts:
        others = [each for other in texts if other != turns for each in texts[other]]
        for each in others:
            _set_active(each, False)
        found[turns] = _scan(page, max(turns, 0))
        for each in others:
            _set_active(each, True)
    upright = max(range(4), key=lambda turns: sum(len(line.text) for line in found.get(turns, ())))
    lines = found.pop(upright, [])
    for turns, aside in found.items():
        for line in aside:
            line.kind = _ASIDE.get(turns, "sideways")
        lines += aside
    return lines, upright


def _scan(page: Any, turns: int) -> list[Line]:
    raw.FPDFPage_SetRotation(page, turns)  # PDFium sorts the text as the page is displayed
    with _held(raw.FPDFText_LoadPage(page), raw.FPDFText_ClosePage) as text:
        return Scanner(text, turns).scan()
