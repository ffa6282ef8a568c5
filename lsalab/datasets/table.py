"""A dataset from a table with a row for each topic: a file of any format, or a DataFrame."""

import ast
import contextlib
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from lsalab.datasets.column_names import ID_NAMES, as_id, column_names, find_column, read_rows
from lsalab.datasets.dataset import Dataset
from lsalab.document import Document
from lsalab.errors import InputError, about, unknown
from lsalab.readers import Record, as_text, column_key
from lsalab.text.topic import Topic

# Each group of names is tried in turn. Two from one group leave the choice to the user.
_DOCUMENT_NAMES = (
    ("documents",),
    (
        "article",
        "articles",
        "document",
        "dialogue",
        "transcript",
        "report",
        "story",
        "article text",
    ),
    ("text", "body", "content", "full text"),
    ("source", "src", "input", "description"),
)
_REFERENCE_NAMES = (
    ("references",),
    ("reference", "highlights", "summary", "summaries", "reference summary", "gold summary"),
    ("target", "tgt", "gold", "tldr", "abstract", "abstract text"),
)
_QUERY_NAMES = (("query",), ("question",))
_NUMBERED_REFERENCE = re.compile(r"(?:ref|reference|summary)[ _-]?\d+")
# Under these names a list is several documents. Elsewhere it is one document's sentences.
_SEVERAL_DOCUMENTS = ("documents", "articles", "known")
# Under these names a list is one reference's sentences. Elsewhere it is several references.
_ONE_REFERENCE = ("highlights", "abstract", "abstract_text")
# Multi-News puts this between a row's articles.
_ARTICLE_BREAK = "|||||"
_SAVED_LIST = re.compile(r"""\[\s*["'].*["']\s*\]""", re.DOTALL)
_UNSEPARATED_ITEMS = re.compile(r"""(?<=["'])\s*\n\s*(?=["'])""")


def load_table(
    source: Any,
    language: str = "",
    split: str | None = None,
    documents: str | None = None,
    references: str | Sequence[str] | None = None,
    query: str | None = None,
    id: str | None = None,
) -> Dataset:
    """`documents`, `references`, `query` and `id` name columns, in place of the usual names."""
    named = [references] if isinstance(references, str) else list(references or ())
    usual = [name for group in (*_DOCUMENT_NAMES, *_REFERENCE_NAMES) for name in group]
    records = read_rows(source, [*filter(None, [documents, *named]), *usual])
    is_file = isinstance(source, Path)
    with about(source if is_file else "the DataFrame"):
        columns = column_names(records)
        text_column = find_column(columns, documents, _DOCUMENT_NAMES, "documents")
        rest = [name for name in columns if name != text_column]
        reference_columns = _reference_columns(rest, named)
        rest = [name for name in rest if name not in reference_columns]
        # Other tables may use lsalab's own column names in another sense.
        is_own_form = text_column == "documents"
        query_names = _QUERY_NAMES[:1] if is_own_form else _QUERY_NAMES
        query_column = find_column(rest, query, query_names, "query", required=False)
        id_column = find_column(columns, id, ID_NAMES, "id", required=False)
        rows = list(zip(_row_ids(source, len(records)), records, strict=True))
        topics, found = [], {}
        for number, (line, record) in rows if split is None else _in_split(rows, split):
            with about(f"line {line}" if is_file else f"row {line}"):
                name = as_id(record.get(id_column)) if id_column else number
                title = "" if is_own_form or "title" not in rest else as_text(record.get("title"))
                texts = _documents(record, text_column, title)
                found[name] = [t for key in reference_columns for t in _references(record, key)]
                needed = {id_column: name, text_column: texts, reference_columns[0]: found[name]}
                if gap := next((key for key, value in needed.items() if not value), None):
                    raise InputError(f"the topic has no {gap!r}")
                fields = _own_fields(record) if is_own_form else {}
                fields |= {"language": language} if language else {}
                topics.append(Topic(texts, id=name, query=record.get(query_column) or "", **fields))
    if not (id_column or is_file) and source.index.name is not None and source.index.is_unique:
        id_column = column_key(source.index.name)
    return Dataset(source.stem if is_file else "table", topics, found, id_column=id_column)


def _row_ids(source: Any, rows: int) -> list[str]:
    """For a table that has no ids: a DataFrame's index, or a file's rows from 1."""
    if not isinstance(source, Path) and source.index.is_unique and len(source) == rows:
        return list(map(as_id, source.index))
    return list(map(str, range(1, rows + 1)))


def _in_split(rows: list[tuple[str, Record]], split: str) -> list[tuple[str, Record]]:
    splits = [as_text(record.get("split")).casefold() for _, (_, record) in rows]
    if split.casefold() not in splits:
        known = dict.fromkeys(filter(None, splits))
        raise unknown("split", split, known or ["none: there is no column named 'split'"])
    return [row for row, own in zip(rows, splits, strict=True) if own == split.casefold()]


def _reference_columns(columns: list[str], named: list[str]) -> list[str]:
    several = list(filter(_NUMBERED_REFERENCE.fullmatch, columns))
    if named:
        return [find_column(columns, name, (), "references") for name in named]
    usual = find_column(columns, None, _REFERENCE_NAMES, "references", required=not several)
    return [usual] if usual else several


def _own_fields(record: dict[str, Any]) -> dict[str, Any]:
    return {
        "title": as_text(record.get("title") or ""),
        "known": _documents(record, "known"),
        "words": _limit(record.get("words")),
        "language": record.get("language") or "",
    }


def _limit(value: Any) -> Any:
    """Exports write 100 as "100" or 100.0, and leave a missing limit empty."""
    if value is None or not (digits := str(value).strip().removesuffix(".0")):
        return None
    return int(digits) if digits.isdecimal() else value


def _entries(record: dict[str, Any], key: str) -> list[dict[str, Any]]:
    """A cell's items. In a CSV file, pandas writes a list as Python or NumPy prints it."""
    cell: Any = record.get(key)
    if isinstance(cell, str) and _SAVED_LIST.fullmatch(cell):
        with contextlib.suppress(ValueError, SyntaxError, TypeError, RecursionError):
            cell = ast.literal_eval(_UNSEPARATED_ITEMS.sub(",", cell))
    cell = cell.tolist() if hasattr(cell, "tolist") else cell
    if not cell or (isinstance(cell, str) and cell.isspace()):
        return []
    items = cell if isinstance(cell, list | tuple) else [cell]
    entries = [each if isinstance(each, dict) else {"text": each} for each in items]
    for place, entry in enumerate(entries, 1):
        if not isinstance(entry.get("text"), str):
            raise InputError(f"item {place} of {key!r} has no 'text'")
    return entries


def _references(record: dict[str, Any], key: str) -> list[str]:
    texts = [entry["text"] for entry in _entries(record, key)]
    return ["\n".join(texts)] if texts and key in _ONE_REFERENCE else texts


def _documents(record: dict[str, Any], key: str, title: str = "") -> tuple[Document, ...]:
    entries = _entries(record, key)
    if key not in _SEVERAL_DOCUMENTS and all(len(entry) == 1 for entry in entries):
        articles = "\n\n".join(entry["text"] for entry in entries).split(_ARTICLE_BREAK)
        entries = [{"text": text} for text in articles if text.strip()]
    return tuple(
        Document(
            entry.get("id", f"{key}-{place}"),
            entry["text"],
            str(entry.get("title") or title),
            entry.get("date") or None,
        )
        for place, entry in enumerate(entries, 1)
    )
