"""One file's bytes as prose, by whichever reader its content or its name calls for."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePath

from lsalab import limits
from lsalab.document import Document
from lsalab.errors import InputError
from lsalab.readers.decoding import decode
from lsalab.readers.newswire import is_newswire, read_newswire
from lsalab.readers.records import csv_records, json_records
from lsalab.readers.tables import read_rows, text_columns

MARKDOWN = (".md", ".markdown", ".mdown", ".qmd", ".rmd")
HTML = (".html", ".htm", ".xhtml")
CSV = (".csv", ".tsv")
JSON = (".jsonl", ".ndjson", ".json")
# These are made of text, but read as prose they would put code or markup into a summary.
NOT_PROSE = (
    ".css",
    ".eml",
    ".ini",
    ".ipynb",
    ".js",
    ".mht",
    ".mhtml",
    ".py",
    ".sh",
    ".svg",
    ".tex",
    ".toml",
    ".url",
    ".xml",
    ".yaml",
    ".yml",
)

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_WEB_PAGE = re.compile(r"(?i)\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(!doctype html|html)")


@dataclass(frozen=True)
class ReadOptions:
    encoding: str | None = None
    text_column: str | None = None


def read_file(
    data: bytes, name: str, options: ReadOptions, notify: Callable[[str], None]
) -> list[Document]:
    """The slower readers are imported only when a file needs them."""
    suffix = PurePath(name).suffix.lower()
    if not data:
        raise InputError("is empty, so it holds no sentences")
    if data.startswith(b"%PDF-") or suffix == ".pdf":
        from lsalab.readers.pdf import read_pdf

        return [read_pdf(data, notify)]
    if data.startswith(_OLD_OFFICE):
        raise InputError(
            "is not text: it is an encrypted or old Office file; save it as plain DOCX"
        )
    if data.startswith(b"PK\x03\x04") or suffix == ".docx":
        from lsalab.readers.word import read_docx

        return [read_docx(data)]

    text = decode(data, options.encoding)
    limits.check(len(text), limits.CHARACTERS, "characters of text")
    if is_newswire(text):
        return read_newswire(text)
    if suffix in NOT_PROSE or text.startswith("{\\rtf"):
        raise InputError("is not a format that lsalab reads; save it as text, HTML, DOCX or PDF")
    if suffix in HTML + MARKDOWN or _WEB_PAGE.match(text[:2000]):
        from lsalab.readers.markup import read_html, read_markdown

        return [read_markdown(text) if suffix in MARKDOWN else read_html(text)]
    if suffix in CSV + JSON:
        limits.check(text.count("\n"), limits.TABLE_LINES, "lines")
        wanted = text_columns(options.text_column)
        records = csv_records(text, wanted) if suffix in CSV else json_records(text)
        return read_rows(records, name, wanted, notify)
    return [Document("", text)]
