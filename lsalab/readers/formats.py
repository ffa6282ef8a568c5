"""Which format a file is, by its content before its name, and which reader that calls for."""

import re
from collections.abc import Sequence
from pathlib import PurePath
from typing import Any

from lsalab.document import Document
from lsalab.errors import InputError
from lsalab.readers.archives import archive_format
from lsalab.readers.decoding import decode
from lsalab.readers.newswire import is_newswire, read_newswire
from lsalab.readers.read_options import Notify, ReadOptions
from lsalab.readers.tables.cells import column_key
from lsalab.readers.tables.delimited import csv_table
from lsalab.readers.tables.parquet import parquet_table
from lsalab.readers.tables.table import Table, frame_table, json_table
from lsalab.support import limits

MARKDOWN = (".md", ".markdown", ".mdown", ".qmd", ".rmd")
RST = (".rst", ".rest")
HTML = (".html", ".htm", ".xhtml")
JSON = (".jsonl", ".ndjson", ".json")
# These are made of text, but read as prose they would put code or markup into a summary.
_NOT_PROSE = (
    *(".css", ".eml", ".ini", ".ipynb", ".js", ".mht", ".mhtml", ".py", ".sh", ".svg", ".tex"),
    *(".toml", ".url", ".xml", ".yaml", ".yml"),
)
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_SAMPLE_CHARACTERS = 2000
_WEB_PAGE = re.compile(r"(?i)\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(!doctype html|html)")
_JSON_RECORDS = re.compile(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:')
_SRT = re.compile(r"\s*\d+\s+\d+:\d\d:\d\d,\d+ -->")
_ARCHIVES = (".docx", ".xlsx", ".ods", ".pptx", ".odt", ".epub")


def identify(data: bytes, name: str, options: ReadOptions) -> tuple[str, Any]:
    """A file's format, and its content: text if the format is made of text, or else bytes."""
    suffix = PurePath(name).suffix.lower()
    if not data:
        raise InputError("is empty, so it holds no sentences")
    if kind := _binary_format(data, suffix):
        return kind, data
    text = decode(data, options.encoding)
    limits.check(len(text), limits.CHARACTERS, "characters of text")
    return _text_format(text, suffix, options.wanted), text


def _binary_format(data: bytes, suffix: str) -> str | None:
    if data.startswith(b"%PDF-"):
        return "pdf"
    if data.startswith(b"PK\x03\x04"):
        return archive_format(data)
    if data.startswith(b"{\\rtf"):
        return "rtf"
    if data.startswith(b"PAR1") and data.endswith(b"PAR1"):
        return "parquet"
    if data.startswith(_OLD_OFFICE):
        if suffix == ".xls":
            return "xls"
        raise InputError(
            "is not text: it is an encrypted or old Office file; save it as DOCX, XLSX or PPTX"
        )
    if suffix in _ARCHIVES:
        raise InputError(f"is a damaged {suffix[1:].upper()} file")
    return suffix[1:] if suffix in (".pdf", ".parquet") else None


def _text_format(text: str, suffix: str, wanted: Sequence[str]) -> str:
    start = text[:_SAMPLE_CHARACTERS]
    if is_newswire(text):
        return "newswire"
    if suffix in _NOT_PROSE:
        return "other"
    if suffix in (".srt", ".vtt", ".sbv"):
        return suffix[1:]
    if start.startswith("WEBVTT"):
        return "vtt"
    if not suffix and _SRT.match(start):
        return "srt"
    if suffix in MARKDOWN:
        return "markdown"
    if suffix in RST:
        return "rst"
    if suffix in HTML or _WEB_PAGE.match(start):
        return "html"
    if suffix in JSON or (not suffix and _JSON_RECORDS.match(start)):
        return "json"
    # Piped in, or saved as .txt, a table is known by the column that was asked for.
    names = re.split(r'[\t,;|"]', re.split(r"[\r\n]", start, maxsplit=1)[0])
    has_column = not set(wanted).isdisjoint(map(column_key, names))
    return "csv" if suffix in (".csv", ".tsv") or has_column else "text"


def find_tables(
    kind: str, content: Any, wanted: Sequence[str], notify: Notify
) -> list[Table] | None:
    """None if a file of this `kind` is not a table."""
    match kind:
        case "csv":
            return [csv_table(content, wanted)]
        case "json":
            return [json_table(content)]
        case "xlsx" | "xls" | "ods":
            from lsalab.readers.tables.workbook import workbook_tables

            return workbook_tables(content, kind, wanted, notify)
        case "parquet":
            return [parquet_table(content)]
        case "DataFrame":
            return [frame_table(content)]
    return None


def read_prose(kind: str, content: Any, notify: Notify) -> list[Document]:
    """The slower readers are imported only when a file needs them."""
    match kind:
        case "text":
            return [Document("", content)]
        case "newswire":
            return read_newswire(content)
        case "pdf":
            from lsalab.readers.pdf import read_pdf

            return [read_pdf(content, notify)]
        case "docx":
            from lsalab.readers.word import read_docx

            return [read_docx(content, notify)]
        case "odt" | "pptx" | "rtf":
            from lsalab.readers.office import office_passages

            return [Document.from_passages(office_passages(content, kind, notify))]
        case "epub":
            from lsalab.readers.epub import read_epub

            return [read_epub(content)]
        case "html" | "markdown":
            from lsalab.readers.markup import read_html, read_markdown

            return [read_html(content) if kind == "html" else read_markdown(content)]
        case "rst":
            from lsalab.readers.rst import read_rst

            return [read_rst(content, notify)]
        case "srt" | "vtt" | "sbv":
            from lsalab.readers.subtitles import read_subtitles

            return [read_subtitles(content, kind)]
    raise InputError("is not a format that lsalab reads; save it as text, HTML, DOCX or PDF")
