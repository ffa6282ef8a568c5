"""What anydoc and calamine leave out, written into a file's text so that it survives the reading.

That is raised and lowered text, where slides start, and what a paragraph is. Hidden text is cut.
The marks are noncharacters, which Unicode reserves for such use inside a program.
"""

import functools
import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any

from lxml import etree

from lsalab.document import CAPTION, CONTENTS, HEADING, REFERENCE
from lsalab.errors import InputError
from lsalab.readers.archives import opened, parse_xml, related, unpacked
from lsalab.readers.slide_order import arrange
from lsalab.readers.superscripts import lowered, raised
from lsalab.readers.symbol_font import PRIVATE, printed
from lsalab.support import limits

# LEVEL ends raised or lowered text. APART is between things that are printed apart with no space.
RAISED, LOWERED, LEVEL, APART, _KIND = "\ufdd0\ufdd1\ufdd2\ufdd3\ufdd4"
_SHIFTED = re.compile(
    rf"([{RAISED}{LOWERED}])((?:[^{RAISED}{LOWERED}{LEVEL}]|{LEVEL}\1)*+){LEVEL}?"
)
SLIDE, HIDDEN_SLIDE = "slide", "hidden slide"

_NAMED_KIND = re.compile(f"{_KIND}([a-z ]+){_KIND}")
_ANY_MARK = re.compile(f"{_NAMED_KIND.pattern}|[{RAISED}-{_KIND}]")
_BETWEEN_DIGITS = re.compile(rf"(?<=\d){APART}+(?=\d)")
_FRACTION = re.compile(rf"{RAISED}(\d+){LEVEL}([/⁄]){LOWERED}(\d+){LEVEL}")
_LEAST_SHIFT = 4  # half points; less only evens out a line
_ODT_KINDS = {
    **{"title": HEADING, "subtitle": HEADING, "caption": CAPTION, "figure": CAPTION},
    **{"table-of-content": CONTENTS, "alphabetical-index": "index", "bibliography": REFERENCE},
}
_SLIDE_START = (
    '<sp xmlns="{slide}" xmlns:a="{drawing}"><nvSpPr><cNvPr id="0" name=""/><cNvSpPr/><nvPr/>'
    "</nvSpPr><spPr/><txBody><a:p><a:r><a:t>{mark}</a:t></a:r></a:p></txBody></sp>"
)
_DRAWING = "http://schemas.openxmlformats.org/drawingml/2006/main"


def split_kind(text: str) -> tuple[str | None, str]:
    """The kind that a paragraph was marked with, and its text."""
    named = _NAMED_KIND.search(text)
    return named[1] if named else None, unmarked(text)


def unmarked(text: str) -> str:
    """With raised and lowered text written so that it changes no number."""
    written, *rest = _SHIFTED.split(_FRACTION.sub(rf"{APART}\1\2\3{APART}", text))
    for mark, shifted, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        shifted = _ANY_MARK.sub("", shifted)  # it may be several runs
        written += (raised if mark == RAISED else lowered)(written, shifted) + after
    return _ANY_MARK.sub("", _BETWEEN_DIGITS.sub(" ", written))


def shift_by(half_points: float) -> str:
    """The mark for text that is moved so far up from its line, if any."""
    return "" if abs(half_points) < _LEAST_SHIFT else RAISED if half_points > 0 else LOWERED


def shift_of(properties: Any) -> str:
    """The mark for a run on a slide or in a diagram, if any."""
    baseline = properties.get("baseline", "").strip("0%")
    return baseline and (LOWERED if baseline[0] == "-" else RAISED)


def marked(data: bytes, kind: str) -> bytes:
    """The file with its marks, and without its pictures."""
    with opened(data) as archive:
        limit = limits.WORKBOOK_BYTES if kind == "ods" else limits.UNPACKED_BYTES
        parts = dict(unpacked(archive, limit))
    others = {"pptx": _mark_slides}
    parts |= dict(others.get(kind, _mark_open_document)(parts))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def _kind_mark(kind: str) -> str:
    return _KIND + kind + _KIND


def _attributes(element: Any) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.attrib.items()}


def _mark_open_document(parts: dict[str, bytes]) -> Iterator[tuple[str, bytes]]:
    common, content = (parse_xml(parts.get(name, b"")) for name in ("styles.xml", "content.xml"))
    if content is None:
        return
    styles: dict[str | None, dict[str, str]] = {}
    for root in (common, content):
        for style in () if root is None else root.iter("{*}style"):
            own = _attributes(style)
            facts = dict(styles.get(own.get("parent-style-name"), {}))
            for properties in style.iter("{*}text-properties"):
                facts |= _attributes(properties)
            if kind := _ODT_KINDS.get(own.get("name", "").lower()):
                facts["kind"] = kind
            styles[own.get("name", "")] = facts
    etree.strip_elements(content, "{*}annotation", with_tail=False)
    for element in list(content.iter("{*}span", "{*}p", "{*}h")):
        facts = styles.get(_attributes(element).get("style-name"), {})
        position = facts.get("text-position", "0")
        element.text = printed(element.text or "", facts.get("font-name", ""))
        if facts.get("display") == "none":
            element.clear(keep_tail=True)
        elif element.tag.endswith("}span") and not position.startswith("0"):
            start = LOWERED if position.startswith(("sub", "-")) else RAISED
            element.text, element.tail = start + (element.text or ""), LEVEL + (element.tail or "")
        elif not element.tag.endswith("}span"):
            around = (
                _ODT_KINDS.get(etree.QName(each).localname) for each in element.iterancestors()
            )
            if kind := facts.get("kind") or next(filter(None, around), None):
                element.text = _kind_mark(kind) + (element.text or "")
    yield "content.xml", etree.tostring(content)


def _mark_slides(parts: dict[str, bytes]) -> Iterator[tuple[str, bytes]]:
    template = functools.cache(lambda name: parse_xml(parts.get(name, b"")))
    for name, content in parts.items():
        is_attached = re.fullmatch(r"ppt/(?:notesSlides/|diagrams/data)[^/]*\.xml", name)
        if is_attached and (root := parse_xml(content)) is not None:
            _mark_shapes(root)
            yield name, etree.tostring(root)
        if not re.fullmatch(r"ppt/slides/[^/]+\.xml", name):
            continue
        if (slide := parse_xml(content)) is None or (shapes := slide.find(".//{*}spTree")) is None:
            # anydoc would pass over it without a word.
            raise InputError(f"is a damaged PPTX file ({name})")
        _mark_shapes(slide)
        layout = _related_part(parts, name, "slideLayouts")
        arrange(shapes, [template(layout), template(_related_part(parts, layout, "slideMasters"))])
        kind = HIDDEN_SLIDE if slide.get("show") in ("0", "false") else SLIDE
        fields = {"slide": etree.QName(slide).namespace, "drawing": _DRAWING}
        shapes.insert(0, etree.fromstring(_SLIDE_START.format(mark=_kind_mark(kind), **fields)))
        yield name, etree.tostring(slide)


def _related_part(parts: dict[str, bytes], name: str, folder: str) -> str:
    return next((each for each in related(name, parts.get).values() if folder in each), "")


def _mark_shapes(root: Any) -> None:
    for properties in root.findall(".//{*}spTree/{*}*//{*}*/{*}cNvPr[@hidden]"):
        if properties.get("hidden") in ("1", "true"):
            shape = properties.getparent().getparent()
            shape.getparent().remove(shape)
    for style in root.iterfind(".//{*}rPr"):
        if (text := style.getparent().find("{*}t")) is None or not text.text:
            continue
        for font in style.iterchildren("{*}latin", "{*}sym"):
            # The font for symbols applies only to the codes that are stored as private.
            first, face = PRIVATE if font.tag.endswith("}sym") else 0, font.get("typeface", "")
            text.text = "".join(printed(x, face) if ord(x) >= first else x for x in text.text)
        if shift := shift_of(style):
            _enclose(text, shift)


def _enclose(text: Any, start: str) -> None:
    if text is not None:
        text.text = f"{start}{text.text or ''}{LEVEL}"
