"""HTML, and Markdown by way of HTML."""

import re
from collections.abc import Iterator
from typing import Any

from selectolax.lexbor import LexborHTMLParser

from lsalab.document import Document
from lsalab.readers.article import find_article
from lsalab.readers.dates import find_date, find_time
from lsalab.readers.html_text import parse, read_page
from lsalab.support import limits

_PUBLISHED = (
    'meta[property="article:published_time"], meta[name="article:published_time"],'
    ' meta[name="date" i], meta[name="dc.date" i], meta[name="pubdate"],'
    ' [itemprop~="datePublished"], time[pubdate]'
)
_PUBLISHED_IN_JSON = re.compile(r'"datePublished"\s*:\s*"([^"]{8,40})"')


def read_html(html: str) -> Document:
    """A page's article as body text, and the rest of what it shows under other kinds."""
    tree = parse(html)
    passages = find_article(read_page(tree), has_scripts=tree.css_first("script") is not None)
    title = tree.css_first("head title") or tree.css_first("h1")
    return Document.from_passages(
        passages,
        title=" ".join(title.text().split()) if title else "",
        **_moment(next(filter(find_date, _time_stamps(tree)), "")),
    )


def read_markdown(text: str) -> Document:
    from lsalab.readers.markdown import render, split_front_matter

    limits.check(len(text), limits.MARKDOWN_CHARACTERS, "characters of Markdown")
    fields, text = split_front_matter(text.replace("\r\n", "\n").replace("\r", "\n"))
    passages = read_page(parse(render(text))).passages()
    return Document.from_passages(
        passages, title=fields.get("title", ""), **_moment(fields.get("date", ""))
    )


def _time_stamps(tree: LexborHTMLParser) -> Iterator[str]:
    for node in tree.css(_PUBLISHED):
        yield node.attributes.get("content") or node.attributes.get("datetime") or ""
    for node in tree.css('script[type="application/ld+json"]'):
        yield from _PUBLISHED_IN_JSON.findall(node.text())


def _moment(stamp: str) -> dict[str, Any]:
    date = find_date(stamp)
    return {"date": date, "time": find_time(stamp) if date else None}
