"""Values on disk that could be made again: a model's vectors, and an unfinished run's summaries."""

import contextlib
import sqlite3
import time
import warnings
import zlib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from lsalab.errors import Notice

_PATIENCE_SECONDS = 30
_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
# Without a sync the file still outlives a killed process, which is all that is needed.
_OPEN = "PRAGMA synchronous = OFF; PRAGMA secure_delete = ON"
_CREATE = """CREATE TABLE IF NOT EXISTS entries
    (key BLOB UNIQUE, value BLOB, checksum INT, saved REAL)"""
_OLDER_TABLES = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name != 'entries'"
_READ = "SELECT ifnull(CAST(value AS BLOB), x''), checksum FROM entries WHERE key = ?"
_SIZE = """SELECT (page_count - freelist_count) * page_size
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""


class Store:
    """A `file` in a folder that only its user can open. Processes may share it.

    What is damaged is made again. If the store cannot be written, one notice gives the
    `consequence`, and the work goes on without it.
    """

    def __init__(self, file: Path, consequence: str) -> None:
        self.file, self._consequence = file, consequence
        self._database: sqlite3.Connection | None = None
        self._is_writable, self._was_rebuilt = True, False
        with self._surviving():
            self._open()

    def _open(self) -> None:
        self.file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._database = database = sqlite3.connect(self.file, timeout=_PATIENCE_SECONDS)
        database.executescript(_OPEN)
        for (table,) in database.execute(_OLDER_TABLES).fetchall():
            database.execute(f'DROP TABLE IF EXISTS "{table}"')
        database.execute(_CREATE)

    @contextlib.contextmanager
    def _surviving(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGED and not self._was_rebuilt:
                self._was_rebuilt = True
                self.close()
                with self._surviving():
                    self.file.unlink(missing_ok=True)
                    self._open()
            elif self._is_writable:
                self._is_writable = False
                message = f"{self._consequence}: {self.file} (LSALAB_CACHE): {error}"
                warnings.warn(message, Notice, stacklevel=3)

    def get(self, keys: Iterable[bytes]) -> dict[bytes, bytes]:
        """The values of those `keys` that are there, and whole."""
        found: dict[bytes, bytes] = {}
        if not self._database:
            return found
        with self._surviving():
            for key in keys:
                for value, checksum in self._database.execute(_READ, [key]):
                    if zlib.crc32(value) == checksum:
                        found[key] = value
        return found

    def _change(self, statement: str, rows: Iterable[Iterable[object]]) -> None:
        if self._database and self._is_writable:
            with self._surviving(), self._database as database:
                database.executemany(statement, map(tuple, rows))

    def put(self, values: Mapping[bytes, bytes]) -> None:
        rows = ((key, value, zlib.crc32(value), time.time()) for key, value in values.items())
        self._change("INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?)", rows)

    def forget(self, keys: Iterable[bytes]) -> None:
        self._change("DELETE FROM entries WHERE key = ?", zip(keys))

    def expire(self, seconds: float) -> None:
        self._change("DELETE FROM entries WHERE saved < ?", [[time.time() - seconds]])

    def shrink(self, size: int, step: int) -> None:
        """Drop the oldest entries, a `step` at a time, until it holds at most `size` bytes."""
        oldest = "DELETE FROM entries WHERE rowid < (SELECT min(rowid) FROM entries) + ?"
        with self._surviving():
            while self._database and self._is_writable:
                if self._database.execute(_SIZE).fetchone()[0] <= size:
                    return
                self._change(oldest, [[step]])

    def close(self) -> None:
        if self._database:
            self._database.close()
        self._database = None
