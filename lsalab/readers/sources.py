"""Whatever a user hands over: paths, folders, open files, strings, documents or a DataFrame."""

import os
import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from lsalab import limits
from lsalab.document import Document
from lsalab.errors import InputError, about
from lsalab.readers.dates import find_date
from lsalab.readers.decoding import decode, read_bytes
from lsalab.readers.formats import ReadOptions, read_file
from lsalab.readers.records import column_key
from lsalab.readers.tables import read_rows, text_columns
from lsalab.text.words import HAS_WORD

# A path, text, Document, open file or DataFrame; a list of those; or {file name: bytes}.
Source = Any

_SYSTEM_FILES = {"__macosx", "__pycache__", "_ds_store", "desktop.ini", "thumbs.db"}


@dataclass
class Reading:
    """The documents that were read, and a notice for everything that was skipped."""

    documents: list[Document] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def read_texts(texts: str | Iterable[str]) -> Reading:
    """Each text as a document. No text is ever taken for a path."""
    listed = list(texts) if isinstance(texts, Iterable) and not isinstance(texts, str) else [texts]
    documents = [Document(f"text-{place}", text) for place, text in enumerate(listed, 1)]
    worded = [document for document in documents if HAS_WORD.search(document.text)]
    if not worded:
        raise InputError("the text holds no sentences")
    skipped = len(documents) - len(worded)
    return Reading(worded, [f"skipped {skipped} text(s) with no words"] if skipped else [])


def read(source: Source, *, encoding: str | None = None, text_column: str | None = None) -> Reading:
    """Read `source`. A bad file is skipped with a notice in a folder, and is an error alone."""
    if encoding is not None:
        decode(b"\0\0\0\0", encoding)
    if hasattr(source, "to_frame") and hasattr(source, "dtype"):
        source, text_column = source.to_frame("text"), None
    reader = _Reader(ReadOptions(encoding, text_column))
    single = isinstance(source, str | bytes | Mapping) or not isinstance(source, Iterable)
    single = single or hasattr(source, "columns") or hasattr(source, "read")
    parts = [Path(p) if isinstance(p, str) else p for p in ([source] if single else source)]
    for place, part in enumerate(parts, 1):
        reader.add(part, place, alone=len(parts) == 1)
    if not reader.reading.documents:
        names = ", ".join(str(part) for part in parts[:3] if isinstance(part, os.PathLike))
        causes = "; ".join(reader.reading.notices[:3]) or "there is nothing to read"
        raise InputError(f"{names or 'the input'}: holds no sentences ({causes})")
    return reader.reading


def visible_files(folder: Path, seen: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """Every file below `folder` that is not hidden, with `2.txt` before `10.txt`.

    A subfolder that cannot be listed is given as it is, to be reported like a bad file.
    """

    def natural(path: Path) -> tuple[list[Any], str]:
        parts = re.split(r"([0-9]+)", path.name.casefold())
        return [int(part) if at % 2 else part for at, part in enumerate(parts)], path.name

    seen |= {folder.resolve()}
    try:
        paths = sorted(folder.iterdir(), key=natural)
    except OSError:
        yield folder
        return
    for path in paths:
        if path.name.startswith((".", "~$")) or path.name.lower() in _SYSTEM_FILES:
            continue
        if not path.is_dir():
            yield path
        elif path.resolve() not in seen:
            yield from visible_files(path, seen)


def _not_found(path: Path) -> InputError:
    shown = textwrap.shorten(str(path), 200, placeholder="…")
    place = "" if path.is_absolute() else f" in {Path.cwd()}"
    return InputError(
        f"{shown}: no such file or folder{place}. In Python a str is a path; pass text as text=..."
    )


class _Reader:
    def __init__(self, options: ReadOptions) -> None:
        self.options = options
        self.reading = Reading()

    def add(self, part: Any, place: int, *, alone: bool) -> None:
        if isinstance(part, Document):
            self.reading.documents.append(part)
        elif isinstance(part, os.PathLike):
            self._add_path(Path(os.path.expanduser(part)), alone)  # noqa: PTH111
        elif isinstance(part, Mapping) and all(
            isinstance(v, bytes | memoryview) for v in part.values()
        ):
            for name, data in part.items():
                self._add_bytes(name, name, bytes(data), alone and len(part) == 1)
        elif hasattr(part, "columns"):
            self._add_frame(part)
        elif hasattr(part, "read"):
            name, data = str(getattr(part, "name", "input")), part.read(limits.FILE_BYTES + 1)
            with about(name):
                limits.check(len(data), limits.FILE_BYTES, "bytes")
            self._add_bytes(name, name, data.encode() if isinstance(data, str) else data, alone)
        else:
            raise InputError(f"item {place} is a {type(part).__name__}, not a path or Document")

    def _add_path(self, path: Path, alone: bool) -> None:
        if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a name that is too long)
            raise _not_found(path)
        if not path.is_dir():
            self._add_bytes(path.name if alone else path.as_posix(), str(path), path, alone)
            return
        characters = 0
        for file in visible_files(path):
            before = len(self.reading.documents)
            name = (file.relative_to(path) if alone else file).as_posix()
            if file.is_file():
                self._add_bytes(name, str(file), file, alone=False)
            else:
                self.reading.notices.append(f"skipped {file}: is not a readable file")
            characters += sum(len(document.text) for document in self.reading.documents[before:])
            with about(path):
                limits.check(characters, limits.CHARACTERS, "characters of text")

    def _add_bytes(self, name: str, source: str, data: bytes | Path, alone: bool) -> None:
        def parse(name: str, notify: Any) -> list[Document]:
            content = read_bytes(data) if isinstance(data, Path) else data
            return read_file(content, name, self.options, notify)

        self._add(name, source, parse, alone)

    def _add_frame(self, frame: Any) -> None:
        cells = frame.astype(object).where(frame.notna(), None).rename(columns=column_key)
        records = enumerate(cells.to_dict("records"), 1)
        wanted = text_columns(self.options.text_column)
        self._add("DataFrame", "", lambda name, tell: read_rows(records, name, wanted, tell), True)

    def _add(self, name: str, source: str, parse: Any, alone: bool) -> None:
        notices, shown = self.reading.notices, source or name
        try:
            with about(shown):
                found = parse(name, lambda notice: notices.append(f"{shown}: {notice}"))
                worded = [prose for prose in found if HAS_WORD.search(prose.text)]
                if not worded:
                    raise InputError("holds no sentences")
        except InputError as error:
            if alone:
                raise
            notices.append(f"skipped {error}")
            return
        if len(worded) < len(found):
            notices.append(f"{shown}: skipped {len(found) - len(worded)} document(s) with no words")
        named_date = find_date(Path(name).name) or find_date(name)
        self.reading.documents += [
            replace(prose, id=prose.id or name, date=prose.date or named_date, source=source)
            for prose in worded
        ]
