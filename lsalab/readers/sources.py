"""Whatever a user hands over: paths, folders, open files, texts, documents or a DataFrame."""

import contextlib
import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from lsalab.document import Document
from lsalab.errors import InputError, Notice, about
from lsalab.readers.dates import Moment, name_moments
from lsalab.readers.decoding import decode, read_bytes
from lsalab.readers.formats import find_tables, identify
from lsalab.readers.inputs import Input, Reading, has_words
from lsalab.readers.parallel import read_all
from lsalab.readers.paths import expand, telling_names, visible_files
from lsalab.readers.read_options import ReadOptions
from lsalab.readers.tables.cells import column_key
from lsalab.readers.tables.table import Record
from lsalab.readers.tables.text_column import TextColumnError
from lsalab.support import limits
from lsalab.support.progress import progress

# A path, Document, open file or DataFrame; a list of those; or {file name: bytes}.
Source = Any

_CAUSES_SHOWN = 3


def read_texts(texts: str | Iterable[str]) -> Reading:
    """Each text as a document, named by its place. No text is ever taken for a path."""
    documents = [Document(f"text-{at}", text) for at, text in enumerate(as_texts(texts), 1)]
    worded = list(filter(has_words, documents))
    if not worded:
        raise InputError("the text holds no sentences")
    skipped = len(documents) - len(worded)
    return Reading(worded, [f"skipped {skipped} text(s) with no words"] if skipped else [])


def as_texts(texts: str | Iterable[str]) -> list[str]:
    """One text or many as a list, in which a missing value is an empty text."""
    if isinstance(texts, Mapping | bytes) or hasattr(texts, "columns"):
        raise InputError(f"the text is a {type(texts).__name__}, not a str or a list of them")
    if hasattr(texts, "read"):
        texts = texts.read()
    listed = texts if isinstance(texts, Iterable) and not isinstance(texts, str) else [texts]
    return [_text(text, place) for place, text in enumerate(listed, 1)]


def _text(item: Any, place: int) -> str:
    """A column of answers also holds missing values, and numbers."""
    if isinstance(item, str):
        return item
    if str(item) in ("None", "nan", "<NA>", "NaT"):
        return ""
    if isinstance(item, int | float):
        return str(item)
    raise InputError(f"item {place} is a {type(item).__name__}, not a str")


def read(
    source: Source,
    *,
    encoding: str | None = None,
    text_column: str | Sequence[str] | None = None,
    keep_empty: bool = False,
) -> Reading:
    """Read `source`. A bad file is skipped with a notice in a folder, and is an error alone.

    Of several names in `text_column`, each table uses the first that it has.
    With `keep_empty`, a table's rows that have no words stay, so that results line up with it.
    """
    names = (name for name in _parts(text_column) if name not in (None, ""))
    wanted = tuple(dict.fromkeys(map(column_key, names)))
    inputs = list(_inputs(source, ReadOptions(encoding, wanted, keep_empty)))
    is_alone = len(inputs) == 1 and not inputs[0].in_folder
    moments = name_moments(each.name for each in inputs)
    cited = telling_names([each.source for each in inputs])
    whole, errors, characters = Reading(), [], 0
    with contextlib.closing(read_all(inputs)) as outcomes:
        shown = outcomes
        if len(inputs) > 1:
            shown = progress(outcomes, total=len(inputs), desc="Reading", unit="file")
        for outcome, each, moment, name in zip(shown, inputs, moments, cited, strict=True):
            if isinstance(outcome, InputError):
                if is_alone or not each.source:
                    raise outcome
                errors.append(outcome)
                whole.notices.append(f"skipped {outcome}")
                continue
            documents = [_placed(found, each, moment) for found in outcome.documents]
            # Of several DataFrames, which have no file, each goes by its place.
            if name := name or ("" if each.source or is_alone else each.name):
                documents = [replace(found, cited_as=name) for found in documents]
            whole.documents += documents
            whole.notices += outcome.notices
            characters += sum(len(found.text) for found in outcome.documents)
            limits.check(characters, limits.CHARACTERS, "characters of text")
    if not whole.documents:
        raise next((e for e in errors if isinstance(e, TextColumnError)), _nothing(source, whole))
    return whole


def _placed(document: Document, origin: Input, moment: Moment) -> Document:
    """With its file's name, and the date in that name if it has none of its own."""
    date, time = moment
    if document is origin.content or (document.row and (document.date or not date)):
        return document
    if document.date:
        time = document.time or (time if date == document.date else None)
    name, date = document.id or origin.name, document.date or date
    return replace(document, id=name, date=date, time=time, source=origin.source)


def _nothing(source: Source, reading: Reading) -> InputError:
    names = [str(part) for part in _parts(source) if isinstance(part, str | os.PathLike)]
    causes = "; ".join(reading.notices[:_CAUSES_SHOWN]) or "there is nothing to read"
    shown = ", ".join(names[:_CAUSES_SHOWN]) or "the input"
    return InputError(f"{shown}: holds no sentences ({causes})")


def read_whole(path: Path, encoding: str | None = None) -> list[str]:
    """A summary's file, with its blocks of every kind; or, from a table, each row's text."""
    with about(path):
        if not (data := read_bytes(path)).strip():
            return [""]
        kind, text = identify(data, path.name, ReadOptions(encoding))
    if kind == "text":
        return [text]
    return [document.text for document in read(path, encoding=encoding).documents]


def table_records(
    source: Source, wanted: Sequence[str] = (), *, encoding: str | None = None
) -> list[Record]:
    """Each row of a table in any format, as its line number and its cells by `column_key`.

    An empty cell is None. Names that are `wanted` help to find the header, and need not be there.
    A workbook's sheets follow one another.
    """
    options = ReadOptions(encoding, tuple(map(column_key, wanted)))
    records: list[Record] = []
    for each in _inputs(source, options):
        notices: list[str] = []
        with about(each.shown):
            tables = find_tables(*each.identified(), options.wanted, notices.append)
            if tables is None:
                raise InputError("is not a table: CSV, TSV, JSON Lines, XLSX, ODS or Parquet")
        for notice in notices:
            warnings.warn(f"{each.shown}: {notice}", Notice, stacklevel=2)
        for table in tables:
            records += table.records()
    return records


def _parts(source: Source) -> list[Any]:
    is_one = isinstance(source, str | bytes | Mapping) or not isinstance(source, Iterable)
    is_one = is_one or hasattr(source, "columns") or hasattr(source, "read")
    return [source] if is_one else list(source)


def _inputs(source: Source, options: ReadOptions) -> Iterator[Input]:
    if options.encoding is not None:
        decode(b"\0\0\0\0", options.encoding)
    if hasattr(source, "to_frame") and hasattr(source, "dtype"):
        source, options = source.to_frame("text"), options._replace(wanted=("text",))
    parts = _parts(source)
    for place, part in enumerate(parts, 1):
        if isinstance(part, Document):
            yield Input("", "", part)
        elif isinstance(part, str | os.PathLike):
            yield from _files(part, options, is_alone=len(parts) == 1)
        elif isinstance(part, Mapping) and all(
            isinstance(data, bytes | memoryview) for data in part.values()
        ):
            yield from (Input(name, name, bytes(data), options) for name, data in part.items())
        elif hasattr(part, "columns"):
            yield Input("DataFrame" if len(parts) == 1 else f"DataFrame-{place}", "", part, options)
        elif hasattr(part, "read"):
            name, data = str(getattr(part, "name", "input")), part.read(limits.FILE_BYTES + 1)
            with about(name):
                limits.check(len(data), limits.FILE_BYTES, "bytes")
            if isinstance(data, str):
                data = data.encode(errors="replace")
                yield Input(name, name, data, options._replace(encoding="utf-8"))
            else:
                yield Input(name, name, data, options)
        else:
            raise InputError(f"item {place} is a {type(part).__name__}, not a path or Document")


def _files(typed: Any, options: ReadOptions, is_alone: bool) -> Iterator[Input]:
    """A file's id is its name, with as much of its path as tells it from the others."""
    paths = expand(typed)
    is_alone = is_alone and len(paths) == 1
    for path in paths:
        if not path.is_dir():
            yield Input(path.name if is_alone else path.as_posix(), str(path), path, options)
            continue
        for file in visible_files(path):
            name = (file.relative_to(path) if is_alone else file).as_posix()
            yield Input(name, str(file), file, options, in_folder=True)
