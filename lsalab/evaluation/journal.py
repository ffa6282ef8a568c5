"""Finished summaries on disk, so that an interrupted run can go on where it stopped."""

import os
import sqlite3
import time
import warnings
from pathlib import Path
from typing import Self

import platformdirs

from lsalab.errors import Notice

_KEEP_SECONDS = 30 * 24 * 3600


class Journal:
    """Entries hold the user's text, so the folder is private, a run that ends well deletes its
    own, and the rest expire after 30 days. Only the outermost `with` ends a run."""

    def __init__(self, *, on_disk: bool = True) -> None:
        self._used: set[str] = set()
        self._depth = 0
        try:
            self._database = self._open(self._file() if on_disk else ":memory:")
        except (OSError, sqlite3.Error) as error:
            warnings.warn(f"this run cannot be resumed: LSALAB_CACHE: {error}", Notice, 2)
            self._database = self._open(":memory:")

    @staticmethod
    def _file() -> Path:
        folder = Path(os.environ.get("LSALAB_CACHE") or platformdirs.user_cache_path("lsalab"))
        (folder / "runs").mkdir(mode=0o700, parents=True, exist_ok=True)
        return folder / "runs" / "unfinished.sqlite"

    @staticmethod
    def _open(file: Path | str) -> sqlite3.Connection:
        database = sqlite3.connect(file, timeout=60)
        # Without a sync the file still outlives a killed process, which is all that is needed.
        database.executescript(
            "PRAGMA synchronous = OFF; PRAGMA secure_delete = ON;"
            "CREATE TABLE IF NOT EXISTS summaries (key TEXT PRIMARY KEY, text BLOB, saved REAL)"
        )
        with database:
            database.execute("DELETE FROM summaries WHERE saved < ?", [time.time() - _KEEP_SECONDS])
        return database

    def get(self, key: str) -> str | None:
        self._used.add(key)
        row = self._database.execute("SELECT text FROM summaries WHERE key = ?", [key]).fetchone()
        return row[0].decode(errors="surrogatepass") if row else None

    def put(self, texts: dict[str, str]) -> None:
        rows = [(k, text.encode(errors="surrogatepass"), time.time()) for k, text in texts.items()]
        with self._database:
            self._database.executemany("INSERT OR REPLACE INTO summaries VALUES (?, ?, ?)", rows)

    def __enter__(self) -> Self:
        self._depth += 1
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        self._depth -= 1
        if self._depth:
            return
        if error_type is None:
            with self._database:
                self._database.executemany("DELETE FROM summaries WHERE key = ?", zip(self._used))
        self._database.close()
