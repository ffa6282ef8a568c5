"""What is loaded on the bench, file by file."""

import contextlib
import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lsalab.document import Document
from lsalab.errors import InputError
from lsalab.readers import read, table_records, visible_files
from lsalab.views.messages import first_few

# A folder or file; uploads by name; or documents that were read elsewhere.
Source = Path | Mapping[str, Any] | tuple[Document, ...]

_AN_OPTION = re.compile(r"(\w+)= or --[\w-]+")


def _in_bench_terms(message: str) -> str:
    """Where a message names an argument or an option, the bench has a control."""
    if "has no column named" in message:
        return f"{message}; Ctrl-click one more “text column” above"
    return _AN_OPTION.sub(lambda found: f"“{found[1].replace('_', ' ')}” above", message)


@dataclass(eq=False)
class Batch:
    """Files that were added together. `files` has the documents of each that is still wanted,
    and none for one that could not be read."""

    source: Source
    is_known: bool = False
    is_example: bool = False
    files: dict[str, list[Document]] = field(default_factory=dict)
    notices: Sequence[str] = ()
    columns: list[str] = field(default_factory=list)
    removed: set[str] = field(default_factory=set)

    @property
    def has_text(self) -> bool:
        """Whether a file was read, or is a table that will be once its column is chosen."""
        return bool(self.columns) or any(self.files.values())

    def _sources(self) -> dict[str, Any]:
        """Each file, by the name that its documents give as their `source`."""
        if isinstance(self.source, Path):
            paths = visible_files(self.source) if self.source.is_dir() else [self.source]
            return {str(path): path for path in paths}
        uploads = self.source if isinstance(self.source, Mapping) else {}
        return {name: {name: content} for name, content in uploads.items()}

    def read(self, **options: Any) -> None:
        sources, files = self._sources(), defaultdict(list)
        try:
            reading = read(self.source, **options)
            documents, notices = reading.documents, reading.notices
        except InputError as error:
            documents, notices = [], [str(error)]
        self.notices = list(map(_in_bench_terms, notices))
        for document in documents:
            files[document.source or document.id].append(document)
        self.columns += [name for first, *_ in files.values() for name in first.metadata]
        for name in sources.keys() - files.keys():
            # It may be a table whose column of text is yet to be chosen.
            with contextlib.suppress(InputError):
                for _, cells in table_records(sources[name], encoding=options["encoding"])[:1]:
                    self.columns += cells
        self.files = {name: files[name] for name in [*sources, *files]}
        self.remove(self.removed)

    def remove(self, names: Iterable[str]) -> None:
        self.removed = self.removed.union(names)
        self.files = {name: held for name, held in self.files.items() if name not in self.removed}
        gone = tuple(f"{lead}{name}: " for name in self.removed for lead in ("", "skipped "))
        self.notices = [notice for notice in self.notices if not notice.startswith(gone)]

    def name_of(self, file: str) -> str:
        is_below = isinstance(self.source, Path) and Path(file) != self.source
        return Path(file).relative_to(self.source).as_posix() if is_below else Path(file).name  # type: ignore[arg-type]


class Shelf(list[Batch]):
    """The batches, in the order in which they were added."""

    def add(self, batch: Batch) -> None:
        """A file that is added again takes the place of its earlier copy."""
        for earlier in self:
            if earlier.is_known == batch.is_known:
                earlier.remove(batch.files)
        self.append(batch)

    def free_name(self, name: str, content: Any, *, known: bool) -> str:
        """For an upload: "report (2).txt", if another "report.txt" is loaded."""
        taken = {
            batch.name_of(file)
            for batch, file in self.files(known=known)
            if not batch.is_example
            and not (isinstance(batch.source, Mapping) and batch.source.get(file) == content)
        }
        path = Path(name)
        numbered = (f"{path.stem} ({number}){path.suffix}" for number in itertools.count(2))
        return next(each for each in itertools.chain([name], numbered) if each not in taken)

    def files(self, *, known: bool) -> list[tuple[Batch, str]]:
        return [(batch, name) for batch in self if batch.is_known == known for name in batch.files]

    def documents(self, *, known: bool) -> tuple[Document, ...]:
        return tuple(each for batch, name in self.files(known=known) for each in batch.files[name])

    @property
    def notices(self) -> list[str]:
        return first_few([notice for batch in self for notice in batch.notices])

    @property
    def description(self) -> str:
        is_example = any(batch.is_example for batch in self)
        whose = "The example, until you load your own" if is_example else "Your documents"
        new, known = (len(self.files(known=known)) for known in (False, True))
        update = f" Against {known:,} known, so a summary gives only what is new." if known else ""
        return f"{whose}: {new:,} {'file' if new == 1 else 'files'}.{update}"
