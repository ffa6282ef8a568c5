"""What anydoc and calamine leave out, written into a file's text so that it survives the reading.

That is raised and lowered text, where slides start, and what a paragraph is. Hidden text is cut.
The marks are noncharacters, which Unicode reserves for such use inside a program.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any

from lxml import etree

from lsalab.document import CAPTION, CONTENTS, HEADING, REFERENCE
from lsalab.errors import InputError
from lsalab.readers.archives import opened, parse_xml, unpacked
from lsalab.readers.superscripts import lowered, raised
from lsalab.support import limits

RAISED, LOWERED, LEVEL, _KIND = "\ufdd0\ufdd1\ufdd2\ufdd3"
_SHIFTED = re.compile(f"([{RAISED}{LOWERED}])([^{RAISED}{LOWERED}{LEVEL}]*){LEVEL}?")
SLIDE, HIDDEN_SLIDE = "slide", "hidden slide"

_NAMED_KIND = re.compile(f"{_KIND}([a-z ]+){_KIND}")
_ANY_MARK = re.compile(f"{_NAMED_KIND.pattern}|[{RAISED}-{_KIND}]")
_RTF_PICTURE = re.compile(rb"(?<![\da-fA-F\r\n])[\da-fA-F\r\n]{1000,}+")
_RTF_RUN = re.compile(
    rb"\\\\|\\(super|sub|up[1-9]\d*|dn[1-9]\d*|v|deleted)(?![a-z\d]) ?"
    rb"((?:\\(?!nosupersub|plain|up0|dn0|v0|deleted0|par\b|u-?\d)[a-z]+-?\d* ?|[\r\n])*+)"
    rb"((?:[^\\{}]|\\'..|\\u-?\d+|\\[\\{}])*+)"
)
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
    written, *rest = _SHIFTED.split(text)
    for mark, shifted, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        written += (raised if mark == RAISED else lowered)(written, shifted) + after
    return _ANY_MARK.sub("", written)


def marked(data: bytes, kind: str) -> bytes:
    """The file with its marks, and without its pictures."""
    if kind == "rtf":
        data = _RTF_PICTURE.sub(b"", data)
        limits.check(len(data), limits.UNPACKED_BYTES, "bytes of text")
        return _RTF_RUN.sub(_mark_rtf_run, data)
    with opened(data) as archive:
        limit = limits.WORKBOOK_BYTES if kind in ("xlsx", "ods") else limits.UNPACKED_BYTES
        parts = dict(unpacked(archive, limit))
    others = {"pptx": _mark_slides, "xlsx": _mark_cells}
    parts |= dict(others.get(kind, _mark_open_document)(parts))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def _mark_rtf_run(found: re.Match[bytes]) -> bytes:
    word, others, text = found.groups()
    if word is None:
        return found[0]  # a written backslash
    if word in (b"v", b"deleted"):
        return others
    mark = RAISED if word.startswith((b"super", b"up")) else LOWERED
    start, end = (rb"{\uc0\u%d }" % (ord(each) - 2**16) for each in (mark, LEVEL))
    return others + start + text + end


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
    for name, content in parts.items():
        if not re.fullmatch(r"ppt/slides/[^/]+\.xml", name):
            continue
        if (slide := parse_xml(content)) is None or (shapes := slide.find(".//{*}spTree")) is None:
            # anydoc would pass over it without a word.
            raise InputError(f"is a damaged PPTX file ({name})")
        for style in slide.iterfind(".//{*}rPr[@baseline]"):
            if shift := style.get("baseline").strip("0%"):
                _enclose(style.getparent().find("{*}t"), LOWERED if shift[0] == "-" else RAISED)
        kind = HIDDEN_SLIDE if slide.get("show") in ("0", "false") else SLIDE
        fields = {"slide": etree.QName(slide).namespace, "drawing": _DRAWING}
        shapes.insert(0, etree.fromstring(_SLIDE_START.format(mark=_kind_mark(kind), **fields)))
        yield name, etree.tostring(slide)


def _mark_cells(parts: dict[str, bytes]) -> Iterator[tuple[str, bytes]]:
    for name, content in parts.items():
        if (
            b"<rPr" in content
            and b"vertAlign" in content
            and (root := parse_xml(content)) is not None
        ):
            for shift in root.iterfind(".//{*}r/{*}rPr/{*}vertAlign[@val='superscript']"):
                _enclose(shift.getparent().getparent().find("{*}t"), RAISED)
            yield name, etree.tostring(root)


def _enclose(text: Any, start: str) -> None:
    if text is not None:
        text.text = f"{start}{text.text or ''}{LEVEL}"
