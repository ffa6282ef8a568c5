"""Finished summaries on disk, so that an interrupted run can go on where it stopped."""

import dataclasses
import functools
import hashlib
import json
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self

from lsalab.evaluation.workers import Outcome
from lsalab.support.output import cache_folder
from lsalab.support.store import Store
from lsalab.text.topic import Topic

_KEEP_SECONDS = 30 * 24 * 3600


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode(errors="replace")).hexdigest()


@functools.cache
def installation() -> str:
    """A digest of lsalab's own source and weights, and of the version of everything installed."""
    files = sorted(Path(__file__).parents[1].rglob("*"))
    source = [path.read_bytes() for path in files if path.suffix in (".py", ".json")]
    versions = sorted(path.name for entry in sys.path for path in Path(entry).glob("*.dist-info"))
    return digest(sys.version, source, versions)


def topic_digest(topic: Topic, references: list[str]) -> str:
    def values(thing: Any) -> list[Any]:
        return [getattr(thing, field.name) for field in dataclasses.fields(thing)]

    return digest(values(topic), [values(d) for d in topic.documents + topic.known], references)


class Journal:
    """Entries hold the user's text, so the folder is private, a run that ends well deletes its
    own, and the rest expire after 30 days. Only the outermost `with` ends a run."""

    def __init__(self) -> None:
        self.written: set[str] = set()
        self._used: set[str] = set()
        self._depth = 0
        file = cache_folder() / "runs" / "unfinished.sqlite"
        self._store = Store(file, "this run goes on, but cannot be resumed")
        self._store.expire(_KEEP_SECONDS)

    def get(self, key: str) -> Outcome | None:
        self._used.add(key)
        saved = self._store.get([key.encode()]).values()
        return next((Outcome(*json.loads(each)) for each in saved), None)

    def put(self, outcomes: Mapping[str, Outcome]) -> None:
        self.written.update(outcomes)
        self._used.update(outcomes)
        self._store.put({key.encode(): json.dumps(each).encode() for key, each in outcomes.items()})

    def forget(self, keys: Iterable[str]) -> None:
        self._store.forget(map(str.encode, keys))

    def __enter__(self) -> Self:
        self._depth += 1
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        self._depth -= 1
        if self._depth:
            return
        if error_type is None:
            self.forget(self._used)
        self._store.close()
