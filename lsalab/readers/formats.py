"""One file's bytes as prose, by whichever reader its content or its name calls for."""

import re
from collections.abc import Sequence
from pathlib import PurePath

from lsalab.document import Document
from lsalab.errors import InputError
from lsalab.readers.archives import archive_format
from lsalab.readers.cells import column_key
from lsalab.readers.decoding import decode
from lsalab.readers.newswire import is_newswire, read_newswire
from lsalab.readers.parquet import parquet_table
from lsalab.readers.read_options import Notify, Origin, ReadOptions
from lsalab.readers.records import Table, csv_table, json_records, records_table, watched
from lsalab.readers.sheets import workbook_tables
from lsalab.readers.tables import read_tables
from lsalab.support import limits

MARKDOWN = (".md", ".markdown", ".mdown", ".qmd", ".rmd")
RST = (".rst", ".rest")
HTML = (".html", ".htm", ".xhtml")
SUBTITLES = (".srt", ".vtt", ".sbv")
CSV = (".csv", ".tsv")
JSON = (".jsonl", ".ndjson", ".json")
# These are made of text, but read as prose they would put code or markup into a summary.
NOT_PROSE = (
    *(".css", ".eml", ".ini", ".ipynb", ".js", ".mht", ".mhtml", ".py", ".sh", ".svg", ".tex"),
    *(".toml", ".url", ".xml", ".yaml", ".yml"),
)

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_SAMPLE_CHARACTERS = 2000
_WEB_PAGE = re.compile(r"(?i)\s*(<\?xml[^>]*>\s*)?(<!--.*?-->\s*)?<(!doctype html|html)")
_JSON_RECORDS = re.compile(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:')
_SRT = re.compile(r"\s*\d+\s+\d+:\d\d:\d\d,\d+ -->")
_ARCHIVES = (".docx", ".xlsx", ".ods", ".pptx", ".odt", ".epub")


def read_file(data: bytes, origin: Origin, options: ReadOptions, notify: Notify) -> list[Document]:
    """The slower readers are imported only when a file needs them."""
    kind, text = identify(data, origin.name, options)
    if (tables := find_tables(kind, data, text, options.wanted)) is not None:
        return read_tables(tables, origin, options, notify)
    if kind == "epub":
        from lsalab.readers.epub import read_epub

        return [read_epub(data)]
    if kind in ("odt", "pptx", "rtf"):
        from lsalab.readers.office import read_office

        return [read_office(data, kind, notify)]
    if kind == "pdf":
        from lsalab.readers.pdf import read_pdf

        return [read_pdf(data, notify)]
    if kind == "docx":
        from lsalab.readers.word import read_docx

        return [read_docx(data, notify)]
    if kind in ("html", "markdown"):
        from lsalab.readers.markup import read_html, read_markdown

        return [read_html(text) if kind == "html" else read_markdown(text)]
    if kind == "rst":
        from lsalab.readers.rst import read_rst

        return [read_rst(text, notify)]
    if kind == "subtitles":
        from lsalab.readers.subtitles import read_subtitles

        return [read_subtitles(text, PurePath(origin.name).suffix or ".srt")]
    if kind == "newswire":
        return read_newswire(text)
    if kind != "text":
        raise InputError("is not a format that lsalab reads; save it as text, HTML, DOCX or PDF")
    return [Document("", text)]


def find_tables(kind: str, data: bytes, text: str, wanted: Sequence[str]) -> list[Table] | None:
    """None if a file of this `kind` is not a table."""
    if kind in ("xlsx", "xls", "ods"):
        return workbook_tables(data, kind, wanted)
    if kind == "parquet":
        return [parquet_table(data)]
    if kind in ("csv", "json"):
        limits.check(text.count("\n") or text.count("\r"), limits.TABLE_LINES, "lines")
        if kind == "csv":
            return [csv_table(text, wanted)]
        return [records_table(watched(json_records(text), text))]
    return None


def identify(data: bytes, name: str, options: ReadOptions) -> tuple[str, str]:
    """A file's format, by its content before its name; and its text, if the format is text."""
    suffix = PurePath(name).suffix.lower()
    if not data:
        raise InputError("is empty, so it holds no sentences")
    if kind := _binary_format(data, suffix):
        return kind, ""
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
    if suffix in NOT_PROSE:
        return "other"
    if suffix in SUBTITLES or start.startswith("WEBVTT") or (not suffix and _SRT.match(start)):
        return "subtitles"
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
    return "csv" if suffix in CSV or set(wanted) & set(map(column_key, names)) else "text"
