"""What anydoc and calamine leave out, written into a file's text so that it survives the reading.

That is raised and lowered text, and what kind a paragraph is. Hidden text is cut.
The marks are noncharacters, which Unicode reserves for such use inside a program.
"""

import re
from typing import Any

from lsalab.document import CAPTION, CONTENTS, HEADING, REFERENCE
from lsalab.readers.archives import parse_xml
from lsalab.readers.superscripts import lowered, raised
from lsalab.readers.symbol_font import printed

# LEVEL ends raised or lowered text. APART is between things that are printed apart with no space.
RAISED, LOWERED, LEVEL, APART, _KIND = "\ufdd0\ufdd1\ufdd2\ufdd3\ufdd4"
_SHIFTED = re.compile(
    rf"([{RAISED}{LOWERED}])((?:[^{RAISED}{LOWERED}{LEVEL}]|{LEVEL}\1)*+){LEVEL}?"
)
SHIFTS = {"superscript": RAISED, "subscript": LOWERED}

TEXT_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}style-name"

_NAMED_KIND = re.compile(f"{_KIND}([a-z ]+){_KIND}")
_ANY_MARK = re.compile(f"[{RAISED}-{_KIND}](?:(?<={_KIND})[a-z ]+{_KIND})?")
_BETWEEN_DIGITS = re.compile(rf"(?<=\d){APART}+(?=\d)")
_FRACTION = re.compile(rf"{RAISED}(\d+){LEVEL}([/⁄]){LOWERED}(\d+){LEVEL}")
_LEAST_SHIFT = 4  # half points; less only evens out a line
_ODT_KINDS = {
    **{"title": HEADING, "subtitle": HEADING, "caption": CAPTION, "figure": CAPTION},
    **{"table-of-content": CONTENTS, "alphabetical-index": "index", "bibliography": REFERENCE},
}


def kind_mark(kind: str) -> str:
    return _KIND + kind + _KIND


def split_kind(text: str) -> tuple[str | None, str]:
    """The kind that a paragraph was marked with, and its text."""
    named = _NAMED_KIND.search(text)
    return named[1] if named else None, unmarked(text)


def unmarked(text: str) -> str:
    """With raised and lowered text written so that it changes no number."""
    if not _ANY_MARK.search(text):
        return text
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


def mark_open_document(parts: dict[str, Any]) -> dict[str | None, dict[str, str]]:
    """Put the marked XML in place of the content of an ODT or ODS file, and give its styles."""
    if (content := parse_xml(parts.get("content.xml", b""))) is None:
        return {}
    styles = _styles(parse_xml(parts.get("styles.xml", b"")), content)
    for comment in list(content.iter("{*}annotation")):
        comment.clear(keep_tail=True)
    for element in list(content.iter("{*}span", "{*}p", "{*}h")):
        facts = styles.get(element.get(TEXT_STYLE), {})
        position, is_span = facts.get("text-position", "0"), element.tag.endswith("}span")
        is_struck = is_span and facts.get("text-line-through-style", "none") != "none"
        element.text = printed(element.text or "", facts.get("font-name", ""))
        if is_struck or facts.get("display") == "none":
            element.clear(keep_tail=True)
        elif not is_span:
            around = (_ODT_KINDS.get(x.tag.rpartition("}")[2]) for x in element.iterancestors())
            if kind := facts.get("kind") or next(filter(None, around), None):
                element.text = kind_mark(kind) + element.text
        elif not position.startswith("0"):
            element.text = (LOWERED if position.startswith(("sub", "-")) else RAISED) + element.text
            element.tail = LEVEL + (element.tail or "")
    parts["content.xml"] = content
    return styles


def _styles(*roots: Any) -> dict[str | None, dict[str, str]]:
    """The properties of text that each style sets or inherits, and the kind that it names."""
    styles: dict[str | None, dict[str, str]] = {}
    for root in roots:
        for style in () if root is None else root.iter("{*}style"):
            own = _attributes(style)
            facts = dict(styles.get(own.get("parent-style-name"), {}))
            for properties in style.iter("{*}text-properties"):
                facts |= _attributes(properties)
            if kind := _ODT_KINDS.get(own.get("name", "").lower()):
                facts["kind"] = kind
            styles[own.get("name", "")] = facts
    return styles


def _attributes(element: Any) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.attrib.items()}
