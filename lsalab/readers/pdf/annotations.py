"""What lies on top of a page: a form's fields, which are read, and comments, which are not."""

import ctypes
from collections.abc import Callable, Iterator
from typing import Any

import pypdfium2.raw as raw

from lsalab.document import BODY
from lsalab.readers.pdf.lines import Font, Line

_FIELD_SIZE = 10.0
_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_WORDED_FIELDS = (
    raw.FPDF_FORMFIELD_TEXTFIELD,
    raw.FPDF_FORMFIELD_COMBOBOX,
    raw.FPDF_FORMFIELD_LISTBOX,
)


def annotations(page: Any) -> Iterator[tuple[int, int, Any]]:
    """The place, kind and handle of each, from the last. A handle is closed at the next step."""
    for place in reversed(range(raw.FPDFPage_GetAnnotCount(page))):
        annotation = raw.FPDFPage_GetAnnot(page, place)
        yield place, raw.FPDFAnnot_GetSubtype(annotation), annotation
        raw.FPDFPage_CloseAnnot(annotation)


def flatten_fields(page: Any, form: Any) -> list[Line]:
    """Make the fields part of the page, once it is loaded again. Gives the values that the file
    does not draw, and leaves a viewer to."""
    values: list[Line] = []
    for place, kind, annotation in annotations(page):
        if kind != raw.FPDF_ANNOT_WIDGET:
            raw.FPDFPage_RemoveAnnot(page, place)
        elif text := _undrawn_value(annotation, form):
            box = raw.FS_RECTF()
            raw.FPDFAnnot_GetRect(annotation, box)
            y = box.top - _FIELD_SIZE
            values.append(Line(text, box.left, box.right, y, _FIELD_SIZE, Font(), kind=BODY))
    raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
    return values[::-1]


def _undrawn_value(field: Any, form: Any) -> str:
    drawing = string_from(raw.FPDFAnnot_GetAP, field, raw.FPDF_ANNOT_APPEARANCEMODE_NORMAL)
    if (
        any(operator in drawing for operator in ("Tj", "TJ", "Do"))
        or raw.FPDFAnnot_GetFormFieldType(form, field) not in _WORDED_FIELDS
        or raw.FPDFAnnot_GetFlags(field) & _UNSEEN
        or raw.FPDFAnnot_GetFormFieldFlags(form, field) & raw.FPDF_FORMFLAG_TEXT_PASSWORD
    ):
        return ""
    return " ".join(string_from(raw.FPDFAnnot_GetFormFieldValue, form, field).split())


def string_from(get: Callable[..., int], *of: Any) -> str:
    size = get(*of, None, 0)
    units = (ctypes.c_ushort * (size // 2))()
    get(*of, units, size)
    return bytes(units).decode("utf-16-le", "replace").rstrip("\0")
