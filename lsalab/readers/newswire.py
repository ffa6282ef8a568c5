"""Newswire SGML, as in AQUAINT and so in DUC and TAC. It is not valid XML."""

import html
import re

from lsalab.document import Document
from lsalab.readers.dates import find_date
from lsalab.readers.plain.datelines import dateline_length

_DOC = re.compile(r"<DOC(?:\s[^<>]*)?>", re.IGNORECASE)
_ID = re.compile(r"""\bid\s*=\s*["']?([^"'\s>]+)""", re.IGNORECASE)
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_PARAGRAPH_TAG = re.compile(r"</?P(?:\s[^<>]*)?>", re.IGNORECASE)
_INDENT_OR_GAP = re.compile(r"\n(?=[ \t\n])")
_ENTITY = re.compile(r"&[A-Za-z]\w{1,7};|&#\w{1,7};")


def is_newswire(text: str) -> bool:
    start = text[:2000].lstrip()
    return start.startswith("<") and _DOC.search(start) is not None


def elements(markup: str, tag: str) -> list[str]:
    """The content of each `tag`. An unclosed one runs to the next of its kind, or to the end."""
    pieces = re.split(rf"(?i)<{tag}(?:\s[^<>]*)?>", markup)[1:]
    return [re.split(rf"(?i)</{tag}\s*>", piece, maxsplit=1)[0] for piece in pieces]


def field(markup: str, tag: str) -> str:
    """The first `tag`'s text, on one line. Unclosed, it ends at the next tag."""
    content = "".join(elements(markup, tag)[:1])
    return _clean(content if f"</{tag.lower()}" in markup.lower() else content.partition("<")[0])


def _clean(markup: str) -> str:
    def character(entity: re.Match[str]) -> str:
        # What HTML does not know is a typesetting code, such as &QL;.
        decoded = html.unescape(entity[0])
        return " " if decoded.endswith(";") and len(decoded) > 1 else decoded

    text = _ENTITY.sub(character, _TAG.sub(" ", markup))
    text = " ".join(text.replace("``", '"').replace("''", '"').split())
    return re.sub("^_ ", "- ", text).replace(" _ ", " -- ")


def read_newswire(text: str) -> list[Document]:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return [_story(*parts) for parts in zip(_DOC.findall(text), elements(text, "DOC"), strict=True)]


def _story(opening: str, markup: str) -> Document:
    named = _ID.search(opening)
    number = field(markup, "DOCNO") or (named[1] if named else "")
    first, *rest = re.split(r"(?i)<ANNOTATION>", "\n\n".join(elements(markup, "TEXT")))
    body = first + "".join(re.split(r"(?i)</ANNOTATION>", piece)[-1] for piece in rest)
    divider = _PARAGRAPH_TAG if _PARAGRAPH_TAG.search(body) else _INDENT_OR_GAP
    paragraphs = [cleaned for piece in divider.split(body) if (cleaned := _clean(piece))]
    if paragraphs:
        paragraphs[0] = paragraphs[0][dateline_length(paragraphs[0], newswire=True) :]
    return Document(
        number,
        "\n\n".join(paragraphs),
        field(markup, "HEADLINE"),
        find_date(number) or find_date(field(markup, "DATE_TIME")),
    )
