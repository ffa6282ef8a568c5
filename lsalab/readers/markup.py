"""HTML, and Markdown by way of HTML."""

import itertools
import re
from collections.abc import Iterator
from dataclasses import replace

from selectolax.lexbor import LexborHTMLParser, LexborNode

from lsalab import limits
from lsalab.document import BODY, HEADING, Document, Passage
from lsalab.readers.dates import find_date

_NOT_PROSE = {
    *("head", "script", "style", "noscript", "template", "svg", "math", "iframe", "object"),
    *("nav", "aside", "footer", "dialog", "menu", "button", "select", "textarea", "rt", "rp"),
}
_NOT_PROSE_ROLES = {"navigation", "banner", "contentinfo", "complementary", "dialog", "search"}
_MARKERS = {
    **dict.fromkeys(("h1", "h2", "h3", "h4", "h5", "h6", "th", "dt", "caption"), HEADING),
    "li": BODY,
    **dict.fromkeys(("p", "div", "section", "article", "header", "blockquote", "pre"), BODY),
    **dict.fromkeys(("td", "dd", "ul", "ol", "hr", "figure", "figcaption", "table"), BODY),
    **dict.fromkeys(("main", "address", "details", "summary", "form", "center"), BODY),
}
_HIDDEN_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden")
# Elements that nothing closes by implication, and whose depth costs the parser quadratic time.
_NESTING_TAG = re.compile(
    r"(?i)<(/?)(?:div|span|section|article|aside|nav|main|header|footer|figure|details|center"
    r"|blockquote|address|fieldset|menu|pre|[uod]l)\b"
)
_WHITE_SPACE = re.compile(r"\s+")
_FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+)[ \t]*\n(\w+ ?[:=].*?)\n(?:\1|\.\.\.)[ \t]*$", re.S | re.M
)


def read_html(html: str) -> Document:
    limits.check(len(html), limits.MARKUP_CHARACTERS, "characters of HTML")
    steps = (-1 if closes else 1 for closes in _NESTING_TAG.findall(html))
    depth = max(itertools.accumulate(steps), default=0)
    limits.check(depth, limits.NESTED_TAGS, "nested or unclosed tags", "repair the page")
    tree = LexborHTMLParser(html)
    root = tree.css_first("main") or tree.body
    title = tree.css_first("head title")
    stamp = tree.css_first('meta[property="article:published_time"], meta[name="date"]')
    return Document.from_passages(
        (Passage(text, kind) for kind, text in _blocks(root)) if root else (),
        title=title.text(strip=True) if title else "",
        date=find_date(stamp.attributes.get("content") or "") if stamp else None,
    )


def _is_prose(node: LexborNode) -> bool:
    attributes = node.attributes
    return not (
        node.tag in _NOT_PROSE
        or "hidden" in attributes
        or attributes.get("role") in _NOT_PROSE_ROLES
        or _HIDDEN_STYLE.search(attributes.get("style") or "")
        or (node.tag == "pre" and node.css_first("code"))
        or (node.tag == "sup" and node.css_first("a"))  # a footnote mark
    )


def _blocks(root: LexborNode) -> Iterator[tuple[str, str]]:
    """Walks with a stack of its own, since a page can nest deeper than Python recurses."""
    marker, parts = BODY, []
    stack: list[tuple[LexborNode | None, str]] = [(None, BODY), (root, BODY)]
    while stack:
        node, inherited = stack.pop()
        if node is not None and node.is_text_node:
            marker = inherited
            parts.append(_WHITE_SPACE.sub(" ", node.text_content or ""))
            continue
        if node is None or node.tag in _MARKERS:
            yield marker, "".join(parts)
            parts = []
        if node is None or not node.is_element_node or not _is_prose(node):
            continue
        if node.tag == "br":
            parts.append("\n")
        elif node.tag == "pre":
            yield BODY, node.text()
        else:
            if node.tag in _MARKERS:
                stack.append((None, inherited))
            own = _MARKERS.get(node.tag or "") or inherited
            stack += [(child, own) for child in node.iter(include_text=True)][::-1]


def read_markdown(markdown: str) -> Document:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.footnote import footnote_plugin

    limits.check(len(markdown), limits.MARKDOWN_CHARACTERS, "characters of Markdown")
    markdown = markdown.replace("\r\n", "\n").replace("\r", "\n")
    front = _FRONT_MATTER.match(markdown)
    fields = dict(re.findall(r"(?m)^(\w+) ?[:=] *(.*)", front[2])) if front else {}
    # Line breaks are kept, so that the rules for plain text tell a wrap from a list of notes.
    parser = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    parser.use(footnote_plugin).add_render_rule("footnote_anchor", lambda *_: "")
    page = read_html(parser.render(markdown[front.end() if front else 0 :]))
    title, date = fields.get("title", "").strip("\"' "), find_date(fields.get("date", ""))
    return replace(page, title=title, date=date)
