"""One thing to read, and what came of it. Both can pass between processes."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lsalab.document import Document
from lsalab.errors import InputError, about
from lsalab.readers.decoding import read_bytes
from lsalab.readers.formats import find_tables, identify, read_prose
from lsalab.readers.read_options import ReadOptions
from lsalab.readers.tables.documents import read_tables

_CAUSE_CHARACTERS = 200


@dataclass
class Reading:
    """The documents that were read, and a notice for everything that was skipped."""

    documents: list[Document] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def has_words(document: Document) -> bool:
    return any(map(str.isalnum, document.text))


@dataclass(frozen=True)
class Input:
    """`content` is a path, bytes, a DataFrame or a Document. `name` is its document's id."""

    name: str
    source: str
    content: Any
    options: ReadOptions = field(default_factory=ReadOptions)
    in_folder: bool = False

    @property
    def shown(self) -> str:
        return self.source or self.name

    def identified(self) -> tuple[str, Any]:
        """Its format, and its content as that format's reader takes it."""
        content = self.content
        if isinstance(content, Path):
            if self.in_folder and not content.is_file():
                # A pipe would wait for ever.
                raise InputError("is not a readable file")
            content = read_bytes(content)
        if isinstance(content, bytes):
            return identify(content, self.name, self.options)
        return "DataFrame", content

    def read(self) -> Reading | InputError:
        """An error is returned, since only the caller knows whether it ends the reading."""
        if isinstance(self.content, Document):
            return Reading([self.content])
        notices: list[str] = []
        notify = notices.append
        try:
            with about(self.shown):
                kind, content = self.identified()
                tables = find_tables(kind, content, self.options.wanted, notify)
                if tables is None:
                    found = read_prose(kind, content, notify)
                else:
                    found = read_tables(tables, self.name, self.source, self.options, notify)
                worded = list(filter(has_words, found))
                if not worded:
                    raise InputError("holds no sentences")
        except InputError as error:
            return error.with_traceback(None)
        except BaseException as error:
            # No file may cost the user all the others. A panic in a Rust library is no Exception.
            is_fault = isinstance(error, Exception) or type(error).__name__ == "PanicException"
            if not self.source or not is_fault:
                raise
            cause = " ".join(f"{type(error).__name__}: {error}".split())[:_CAUSE_CHARACTERS]
            return InputError(f"{self.shown}: could not be read ({cause})")
        if self.options.keep_empty and found[0].row:
            worded = found
        if len(worded) < len(found):
            notices.append(f"skipped {len(found) - len(worded)} document(s) with no words")
        return Reading(worded, [f"{self.shown}: {notice}" for notice in notices])
