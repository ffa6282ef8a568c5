"""What a page draws: its rules and pictures, and its text in each direction."""

from collections import defaultdict
from collections.abc import Iterator
from ctypes import byref, c_float, c_int
from itertools import repeat
from typing import Any

import pypdfium2.raw as raw
from pypdfium2 import PdfMatrix

from lsalab.readers.pdf.characters import unchecked
from lsalab.readers.pdf.lines import DOT, THIN, Box

SLANTED, OFF_PAGE = -1, -2  # in place of a number of quarter turns

_LARGE_FORM = 0.25  # of a page's area
_SKEW = 0.1

_get_object = unchecked(raw.FPDFPage_GetObject)
_get_bounds = unchecked(raw.FPDFPageObj_GetBounds)
_get_type = unchecked(raw.FPDFPageObj_GetType)
_get_matrix = unchecked(raw.FPDFPageObj_GetMatrix)

_Objects = list[tuple[int, Any]]  # each with its type


def page_objects(page: Any) -> _Objects:
    found = map(_get_object, repeat(page), range(raw.FPDFPage_CountObjects(page)))
    return [(_get_type(each), each) for each in found]


def _form_objects(form: Any) -> _Objects:
    found = map(raw.FPDFFormObj_GetObject, repeat(form), range(raw.FPDFFormObj_CountObjects(form)))
    return [(_get_type(each), each) for each in found]


def text_by_direction(objects: _Objects, within: Box | None = None) -> dict[int, list[Any]]:
    """The text objects, by the quarter turns of their baselines. Any not `within` are OFF_PAGE."""
    found = defaultdict(list)
    matrix = raw.FS_MATRIX()
    forms = [(objects, PdfMatrix())]
    while forms:
        objects, placing = forms.pop()
        a, b, c, d, _, _ = placing.get()
        for kind, each in objects:
            if kind == raw.FPDF_PAGEOBJ_FORM:
                forms.append((_form_objects(each), _matrix(each).multiply(placing)))
            elif kind != raw.FPDF_PAGEOBJ_TEXT:
                continue
            elif within and not within.touches(Box(*placing.on_rect(*_bounds(each)))):
                found[OFF_PAGE].append(each)
            else:
                _get_matrix(each, byref(matrix))
                x, y = matrix.a, matrix.b
                found[_turns(a * x + c * y, b * x + d * y)].append(each)
    return found


def _turns(across: float, up: float) -> int:
    if abs(up) <= _SKEW * abs(across):
        return 0 if across >= 0 else 2
    if abs(across) <= _SKEW * abs(up):
        return 1 if up > 0 else 3
    return SLANTED


def drawings(objects: _Objects, whole: Box) -> Iterator[Box]:
    """Pictures, rules, dots and outlines. A filled area is left out, since it may be shading."""
    fill, stroke = c_int(), c_int()
    for kind, each in objects:
        if kind == raw.FPDF_PAGEOBJ_TEXT:
            continue
        box = _bounds(each)
        if kind == raw.FPDF_PAGEOBJ_FORM and box.area > _LARGE_FORM * whole.area:
            # Proceedings and stamping tools wrap a whole page in a form, which has its own scale.
            placed = _matrix(each).on_rect
            for inner in drawings(_form_objects(each), whole):
                if shown := _cropped(each, Box(*placed(*inner))):
                    yield shown
        elif min(box.width, box.height) < THIN or max(box.width, box.height) < DOT:
            yield box
        elif (
            kind != raw.FPDF_PAGEOBJ_PATH
            or (raw.FPDFPath_GetDrawMode(each, fill, stroke) and stroke.value)
        ) and (shown := _cropped(each, box)):
            yield shown


def _cropped(drawing: Any, box: Box) -> Box | None:
    """The part of `box` that the drawing's clipping paths let through."""
    clip = raw.FPDFPageObj_GetClipPath(drawing)
    x, y = c_float(), c_float()
    for path in range(raw.FPDFClipPath_CountPaths(clip)):
        xs, ys = [], []
        for at in range(raw.FPDFClipPath_CountPathSegments(clip, path)):
            raw.FPDFPathSegment_GetPoint(raw.FPDFClipPath_GetPathSegment(clip, path, at), x, y)
            xs.append(x.value)
            ys.append(y.value)
        if xs:
            left, bottom = max(box.left, min(xs)), max(box.bottom, min(ys))
            box = Box(left, bottom, min(box.right, max(xs)), min(box.top, max(ys)))
    return box if min(box.width, box.height) >= 0 else None


def _bounds(drawn: Any) -> Box:
    left, bottom, right, top = c_float(), c_float(), c_float(), c_float()
    _get_bounds(drawn, byref(left), byref(bottom), byref(right), byref(top))
    return Box(left.value, bottom.value, right.value, top.value)


def _matrix(drawn: Any) -> PdfMatrix:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(drawn, matrix)
    return PdfMatrix.from_raw(matrix)
