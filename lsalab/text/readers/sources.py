"""Whatever a user hands over: paths, folders, open files, strings, documents or a DataFrame."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lsalab import limits
from lsalab.errors import InputError, about
from lsalab.text.document import Document
from lsalab.text.layout import has_end_mark
from lsalab.text.readers.decoding import decode, read_bytes
from lsalab.text.readers.formats import SUFFIXES, ReadOptions, read_file
from lsalab.text.readers.prose import Prose, find_date
from lsalab.text.readers.records import column_key
from lsalab.text.readers.tables import read_rows, text_columns
from lsalab.text.words import HAS_WORD, count_words

# A path, text, Document, open file or DataFrame; a list of those; or {file name: bytes}.
Source = Any

_SYSTEM_FILES = {"__macosx", "__pycache__", "_ds_store", "desktop.ini", "thumbs.db"}


@dataclass
class Reading:
    """The documents that were read, and a notice for everything that was skipped."""

    documents: list[Document] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def read(source: Source, *, encoding: str | None = None, text_column: str | None = None) -> Reading:
    """Read `source`. A bad file is skipped with a notice in a folder, and is an error alone."""
    if encoding is not None:
        decode(b"\0\0\0\0", encoding)
    if hasattr(source, "to_frame") and hasattr(source, "dtype"):
        source, text_column = source.to_frame("text"), None
    reader = _Reader(ReadOptions(encoding, text_column))
    single = isinstance(source, str | bytes | Mapping) or not isinstance(source, Iterable)
    single = single or hasattr(source, "columns") or hasattr(source, "read")
    parts = _with_paths([source] if single else list(source))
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


def _is_one_line(string: str) -> bool:
    return "\n" not in string and len(string) <= 1000 and bool(string.strip())


def _is_file_name(string: str) -> bool:
    return _is_one_line(string) and string.lower().endswith(SUFFIXES) and count_words(string) <= 8


def _may_be_path(string: str) -> bool:
    if not _is_one_line(string):
        return False
    if os.path.exists(string) or string.startswith(("/", "./", "../", "~/")):  # noqa: PTH110
        return True
    most_words = 4 if "/" in string or "\\" in string else 2
    return _is_file_name(string) or (not has_end_mark(string) and count_words(string) <= most_words)


def _with_paths(parts: list[Any]) -> list[Any]:
    """Strings that name files, as paths. A mistyped name must not be summarized as text, and
    among texts a "." or "N/A" must not be opened."""
    strings = [part for part in parts if isinstance(part, str)]
    are_paths = all(map(_may_be_path, strings))
    return [Path(p) if isinstance(p, str) and (are_paths or _is_file_name(p)) else p for p in parts]


class _Reader:
    def __init__(self, options: ReadOptions) -> None:
        self.options = options
        self.reading = Reading()

    def add(self, part: Any, place: int, *, alone: bool) -> None:
        if isinstance(part, Document):
            self.reading.documents.append(part)
        elif isinstance(part, os.PathLike):
            self._add_path(Path(os.path.expanduser(part)), alone)  # noqa: PTH111
        elif isinstance(part, str):
            self._add(f"text-{place}", "", lambda name, notify: [Prose(part)], alone)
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
            raise InputError(
                f"item {place} is a {type(part).__name__}, not a path, text or Document"
            )

    def _add_path(self, path: Path, alone: bool) -> None:
        if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a name that is too long)
            raise InputError(f"{path}: no such file or folder")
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
        def parse(name: str, notify: Any) -> list[Prose]:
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
            Document(prose.id or name, prose.text, prose.title, prose.date or named_date, source)
            for prose in worded
        ]
