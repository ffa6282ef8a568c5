"""A page's text in pieces, one for each paragraph, item or cell, and the boxes that hold them."""

import itertools
import re
from collections.abc import Container, Iterator
from dataclasses import dataclass, field

from selectolax.lexbor import LexborHTMLParser, LexborNode

from lsalab.document import BODY, CODE, HEADING, TABLE, Passage
from lsalab.language.english import word_set
from lsalab.readers import html_inline
from lsalab.readers.html_roles import FURNITURE, HIDDEN, RoleOf, role_of
from lsalab.readers.marks import unmarked
from lsalab.readers.tables.cells import is_data_cell
from lsalab.support import limits

HEADINGS = word_set("h1 h2 h3 h4 h5 h6")
_BLOCKS = HEADINGS | word_set("""
    p div section article header footer main nav aside blockquote pre address center form fieldset
    legend ul ol menu li dl dt dd table caption tr td th hr figure figcaption details summary
    dialog noscript hgroup
""")
_NOT_TEXT = word_set("""
    script style template svg iframe object video audio canvas select textarea rt rp title del s
    strike
""")
# Elements that nothing closes by implication, and whose depth costs the parser quadratic time.
_NESTING_TAG = re.compile(
    r"(?i)<(/?)(?:div|span|section|article|aside|nav|main|header|footer|figure|details|center"
    r"|blockquote|address|fieldset|menu|pre|[uod]l)\b"
)
_XHTML = re.compile(r"<\?xml|xmlns=.http://www.w3.org/1999/xhtml")
_SELF_CLOSED = re.compile(r"<(?!br\b)([a-z][a-z\d]*+)([^<>]*+)(?<=/)>")
_PROLOGUE = 2000
_BREAK = "\0"  # the parser leaves none in the text, so it can stand for <br>


@dataclass(slots=True, eq=False)
class Box:
    """A block element, which holds the pieces from `start` up to `end`."""

    tag: str
    names: str  # its class attribute
    role: str | None
    parent: "Box | None"
    start: int
    end: int = 0
    depth: int = 0  # how many list items it is, or is in


@dataclass(slots=True)
class Piece:
    text: str
    kind: str  # as far as its own tag tells
    box: Box
    linked: int  # how many of its characters lead to another page

    def passage(self, kind: str) -> Passage:
        level = int(self.box.tag[1]) if kind == HEADING and self.box.tag in HEADINGS else 0
        row = self.box.parent if self.box.tag in ("td", "th") else None
        return Passage(self.text, kind, depth=self.box.depth, level=level, row=row)


@dataclass
class Page:
    """`boxes` has each parent before its children, and the whole page first."""

    boxes: list[Box] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)

    def roles(self, ignored: Container[str] = ()) -> dict[Box | None, str | None]:
        """Each box's role: hidden, or else that of the outermost box around it that has one."""
        roles: dict[Box | None, str | None] = {None: None}
        for box in self.boxes:
            own = None if box.role in ignored else box.role
            roles[box] = own if own == HIDDEN else roles[box.parent] or own
        return roles

    def passages(self) -> Iterator[Passage]:
        """All that it shows, for a text with no furniture to look past."""
        roles = self.roles(ignored=FURNITURE)
        shown = (piece for piece in self.pieces if roles[piece.box] != HIDDEN)
        return (piece.passage(roles[piece.box] or piece.kind) for piece in shown)


def parse(html: str) -> LexborHTMLParser:
    limits.check(len(html), limits.MARKUP_CHARACTERS, "characters of HTML")
    if _XHTML.search(html, 0, _PROLOGUE):
        # To an HTML parser, <script/> is still open and holds the rest of the page.
        html = _SELF_CLOSED.sub(lambda tag: f"<{tag[1]}{tag[2][:-1]}></{tag[1]}>", html)
    if html.count("<") > limits.NESTED_TAGS:
        steps = (-1 if closes else 1 for closes in _NESTING_TAG.findall(html))
        depth = max(itertools.accumulate(steps), default=0)
        limits.check(depth, limits.NESTED_TAGS, "nested or unclosed tags", "repair the page")
    return LexborHTMLParser(html)


class _Walk:
    """Keeps a stack of its own, since a page can nest deeper than Python recurses."""

    def __init__(self, role_of: RoleOf) -> None:
        self.role_of = role_of
        self.box = Box("body", "", None, None, 0)
        self.page = Page([self.box])
        self.parts: list[str] = []
        self.linked = 0

    def run(self, root: LexborNode) -> Page:
        # Each entry: the node to come back to, whether that is in a link, and if a box ends first.
        stack: list[tuple[LexborNode | None, bool, bool]] = []
        node, in_link, parts = root.first_child, False, self.parts
        while node is not None or stack:
            if node is None:
                node, in_link, ends_box = stack.pop()
                if ends_box:
                    self.close()
                continue
            tag, following = node.tag or "", node.next
            if tag == "-text":
                parts.append(text := node.text_content or "")
                if in_link:
                    self.linked += len(text.strip())
            elif tag == "br":
                parts.append(_BREAK)
            elif tag not in _NOT_TEXT and tag[0] != "-":
                attributes, child = node.attributes, node.first_child
                is_box = tag in _BLOCKS
                role = self.role_of(tag, attributes) if child and (attributes or is_box) else None
                if not is_box and role and child:
                    is_box = self.stands_alone(node, role)
                if is_box:
                    self.open(node, tag, attributes.get("class") or "", role)
                    child = None if tag == "pre" else child
                elif (written := html_inline.written(node, tag, role)) is not None:
                    parts.append(written)
                    child = None
                if is_box or child:
                    stack.append((following, in_link, is_box))
                    following = child
                    in_link = in_link or (tag in ("a", "button") and self.leads_away(node, child))
            node = following
        self.close()
        return self.page

    def leads_away(self, link: LexborNode, child: LexborNode | None) -> bool:
        """A heading that links to itself, or unfolds an answer, is no headline of another page."""
        address = "#" if link.tag == "button" else link.attributes.get("href")
        is_heading = self.box.tag in HEADINGS or (child is not None and child.tag in HEADINGS)
        return address is not None and not (is_heading and "#" in address)

    def stands_alone(self, node: LexborNode, role: str) -> bool:
        """Whether an inline element is a caption or the like, and not words of a sentence."""
        if any(child.tag in _BLOCKS for child in node.iter()):
            return True
        if role == HIDDEN or node.parent is None or node.parent.tag not in _BLOCKS:
            return False
        after = node.next
        is_last = after is None or (after.next is None and not after.text(strip=True))
        return is_last and not any(map(str.strip, reversed(self.parts)))

    def open(self, node: LexborNode, tag: str, names: str, role: str | None) -> None:
        self.flush()
        depth = self.box.depth + (tag == "li")
        self.box = Box(tag, names, role, self.box, len(self.page.pieces), depth=depth)
        self.page.boxes.append(self.box)
        if tag == "pre":
            text, is_code = html_inline.preformatted(node)
            self.page.pieces.append(Piece(text, CODE if is_code else BODY, self.box, 0))

    def close(self) -> None:
        self.flush()
        self.box.end = len(self.page.pieces)
        if self.box.tag in ("td", "th") and self.box.end == self.box.start + 1:
            cell = self.page.pieces[-1]
            cell.kind = TABLE if cell.kind == BODY and is_data_cell(cell.text) else cell.kind
        self.box = self.box.parent or self.box

    def flush(self) -> None:
        if not self.parts:
            return
        text = " ".join(unmarked("".join(self.parts)).split())
        if _BREAK in text:
            text = "\n".join(map(str.strip, text.split(_BREAK))).strip()
        if text:
            is_term = self.box.tag in ("dt", "summary") and not text.endswith(".")
            kind = HEADING if self.box.tag in HEADINGS or is_term else BODY
            self.page.pieces.append(Piece(text, kind, self.box, self.linked))
        self.parts.clear()
        self.linked = 0


def read_page(tree: LexborHTMLParser, role_of: RoleOf = role_of) -> Page:
    return _Walk(role_of).run(tree.body) if tree.body else Page([Box("body", "", None, None, 0)])
