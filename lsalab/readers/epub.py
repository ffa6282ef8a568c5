"""EPUB: the chapters in the order of its spine, each by the HTML reader."""

import html
import posixpath
import re
from collections.abc import Iterator
from urllib.parse import unquote

from selectolax.lexbor import LexborHTMLParser, LexborNode

from lsalab.document import CONTENTS, FOOTNOTE, HEADING, IMPRINT, REFERENCE, Document, Passage
from lsalab.errors import InputError
from lsalab.language.punctuation import has_end_mark
from lsalab.readers.archives import parse_xml, unpacked
from lsalab.readers.decoding import decode
from lsalab.readers.html_roles import Attributes, role_of
from lsalab.readers.html_text import parse, read_page
from lsalab.support import limits

# Values of `epub:type`, and of `role` less its "doc-".
_KINDS = {
    **dict.fromkeys(("footnote", "endnote", "rearnote"), FOOTNOTE),
    **dict.fromkeys(("footnotes", "endnotes", "rearnotes"), FOOTNOTE),
    **dict.fromkeys(("imprint", "colophon", "copyright-page"), IMPRINT),
    **dict.fromkeys(("toc", "landmarks", "page-list", "pagelist", "loi", "lot"), CONTENTS),
    **{"index": "index", "bibliography": REFERENCE, "bridgehead": HEADING},
}
_MARKERS = ", ".join(
    rf'[epub\:type~="{name}"], [role~="doc-{name}"]'
    for name in ("pagebreak", "noteref", "backlink")
)
_ENCRYPTED_CHAPTER = re.compile(rb'CipherReference URI="[^"]*html?"')
_CLASS_RULE = re.compile(r"\.([-\w]+)\s*\{([^{}]*)")
_RAISED = re.compile(r"vertical-align\s*:\s*(?:super|(?:text-)?top)|(?<![-\w])top\s*:\s*-")
_BOLD = re.compile(r"font-weight\s*:\s*(?:bold|[6-9]00)")
_HIDDEN = re.compile(r"display\s*:\s*none")
_LONGEST_MARKER, _LONGEST_HEADING = 20, 80  # characters

_Classes = dict[re.Pattern[str], set[str]]  # those that have each style


def read_epub(data: bytes) -> Document:
    parts = unpacked(data, limits.UNPACKED_BYTES)
    if _ENCRYPTED_CHAPTER.search(parts.get("META-INF/encryption.xml", b"")):
        raise InputError("is an encrypted EPUB file")
    css = b"".join(content for name, content in parts.items() if name.endswith(".css"))
    rules = _CLASS_RULE.findall(css.decode(errors="replace"))
    classes = {
        style: {name for name, rule in rules if style.search(rule)}
        for style in (_RAISED, _BOLD, _HIDDEN)
    }
    passages: list[Passage] = []
    for name in dict.fromkeys(_spine(parts)):
        if name not in parts:
            raise InputError(f"is a damaged EPUB file (it lacks {name!r})")
        passages += _chapter(parse(decode(parts[name])), classes) if parts[name] else []
    return Document.from_passages(passages)


def _spine(parts: dict[str, bytes]) -> Iterator[str]:
    """The chapters' names in the archive, in reading order."""
    container = parse_xml(parts.get("META-INF/container.xml", b""))
    root = None if container is None else container.find(".//{*}rootfile[@full-path]")
    path = "" if root is None else unquote(root.get("full-path"))
    if (package := parse_xml(parts.get(path, b""))) is None:
        raise InputError("is a damaged EPUB file")
    items = {item.get("id"): item for item in package.iter("{*}item")}
    for entry in package.iter("{*}itemref"):
        item = items.get(entry.get("idref"))
        if item is not None and not item.get("media-type", "").startswith("image/"):
            address = unquote(item.get("href", "").partition("#")[0])
            name = posixpath.join(posixpath.dirname(path), address)
            yield posixpath.normpath(name).lstrip("/")


def _chapter(tree: LexborHTMLParser, classes: _Classes) -> Iterator[Passage]:
    for node in tree.css(_MARKERS):
        if len(node.text(strip=True)) <= _LONGEST_MARKER:
            node.attrs["hidden"] = ""
    for node in _styled(tree, _HIDDEN, classes):
        if not _declared_kind(node.attributes):  # a note is often hidden until it pops up
            node.attrs["hidden"] = ""
    for node in _styled(tree, _RAISED, classes):
        is_leaf = node.tag == "span" and next(node.iter(), None) is None
        if is_leaf and len(text := node.text()) <= _LONGEST_MARKER:
            node.inner_html = f"<sup>{html.escape(text)}</sup>"
    # Many books declare neither their contents nor their headings.
    for node in tree.css('a[href]:not([href*=":"])'):
        _declare_line(node, "toc")
    for node in tree.css("b, strong") + _styled(tree, _BOLD, classes):
        if len(node.text().strip()) <= _LONGEST_HEADING:
            _declare_line(node, "bridgehead")
    page = read_page(tree, _role)
    page.boxes[0].role = _declared_kind(tree.body.attributes) if tree.body else None
    return page.passages()


def _styled(tree: LexborHTMLParser, style: re.Pattern[str], classes: _Classes) -> list[LexborNode]:
    """The elements that have `style`, of their own or by a class."""
    return [
        node
        for node in tree.css("[style], [class]" if classes[style] else "[style]")
        if style.search(node.attributes.get("style") or "")
        or classes[style].intersection((node.attributes.get("class") or "").split())
    ]


def _declare_line(node: LexborNode, epub_type: str) -> None:
    """Give a type to the paragraph that `node` fills, unless that is a sentence."""
    line: LexborNode | None = node
    while line is not None and line.tag in ("a", "b", "strong", "span", "i", "em"):
        line = line.parent
    if line is None or line.tag not in ("p", "li", "div") or "epub:type" in line.attributes:
        return
    text = node.text().strip()
    if text and not has_end_mark(text) and text == line.text().strip():
        line.attrs["epub:type"] = epub_type


def _declared_kind(attributes: Attributes) -> str | None:
    names = f"{attributes.get('epub:type') or ''} {attributes.get('role') or ''}".split()
    return next(filter(None, (_KINDS.get(name.removeprefix("doc-")) for name in names)), None)


def _role(tag: str, attributes: Attributes) -> str | None:
    is_declared = "hidden" not in attributes and ("epub:type" in attributes or "role" in attributes)
    return (is_declared and _declared_kind(attributes)) or role_of(tag, attributes)
