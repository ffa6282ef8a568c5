"""Finished summaries on disk, so that an interrupted run can go on where it stopped."""

import dataclasses
import functools
import hashlib
import json
import sqlite3
import sys
import time
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self

from lsalab.errors import Notice
from lsalab.evaluation.workers import Outcome
from lsalab.support.output import cache_folder
from lsalab.text.topic import Topic

_KEEP_SECONDS = 30 * 24 * 3600
_PATIENCE_SECONDS = 60


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode(errors="replace")).hexdigest()


@functools.cache
def installation() -> str:
    """A digest of lsalab's own source, and of the version of everything installed."""
    source = [path.read_bytes() for path in sorted(Path(__file__).parents[1].rglob("*.py"))]
    versions = sorted(path.name for entry in sys.path for path in Path(entry).glob("*.dist-info"))
    return digest(sys.version, source, versions)


def topic_digest(topic: Topic, references: list[str]) -> str:
    def values(thing: Any) -> list[Any]:
        return [getattr(thing, field.name) for field in dataclasses.fields(thing)]

    return digest(values(topic), [values(d) for d in topic.documents + topic.known], references)


class Journal:
    """Entries hold the user's text, so the folder is private, a run that ends well deletes its
    own, and the rest expire after 30 days. Only the outermost `with` ends a run.

    A journal that cannot be written says so once, and the run goes on without it.
    """

    def __init__(self) -> None:
        self.written: set[str] = set()
        self._used: set[str] = set()
        self._depth = 0
        self._database: sqlite3.Connection | None = None
        self._file = cache_folder() / "runs" / "unfinished.sqlite"
        try:
            self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._database = sqlite3.connect(self._file, timeout=_PATIENCE_SECONDS)
            # Without a sync the file still outlives a killed process, which is all that is needed.
            self._database.executescript(
                "PRAGMA synchronous = OFF; PRAGMA secure_delete = ON; CREATE TABLE IF NOT EXISTS "
                "summaries (key TEXT PRIMARY KEY, text BLOB, saved REAL)"
            )
        except (OSError, sqlite3.Error) as error:
            self._give_up(error)
        self._change("DELETE FROM summaries WHERE saved < ?", [[time.time() - _KEEP_SECONDS]])

    def _give_up(self, error: Exception) -> None:
        self._close()
        message = f"this run goes on, but cannot be resumed: {self._file} (LSALAB_CACHE): {error}"
        warnings.warn(message, Notice, stacklevel=2)

    def _close(self) -> None:
        if self._database:
            self._database.close()
        self._database = None

    def _change(self, statement: str, rows: Iterable[Any]) -> None:
        if self._database:
            try:
                with self._database:
                    self._database.executemany(statement, rows)
            except sqlite3.Error as error:
                self._give_up(error)

    def get(self, key: str) -> Outcome | None:
        self._used.add(key)
        if self._database:
            try:
                for (saved,) in self._database.execute(
                    "SELECT text FROM summaries WHERE key = ?", [key]
                ).fetchall():
                    return Outcome(*json.loads(saved))
            except sqlite3.Error as error:
                self._give_up(error)
        return None

    def put(self, outcomes: Mapping[str, Outcome]) -> None:
        self.written.update(outcomes)
        self._used.update(outcomes)
        rows = [(key, json.dumps(outcome), time.time()) for key, outcome in outcomes.items()]
        self._change("INSERT OR REPLACE INTO summaries VALUES (?, ?, ?)", rows)

    def forget(self, keys: Iterable[str]) -> None:
        self._change("DELETE FROM summaries WHERE key = ?", zip(keys))

    def __enter__(self) -> Self:
        self._depth += 1
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        self._depth -= 1
        if self._depth:
            return
        if error_type is None:
            self.forget(self._used)
        self._close()
