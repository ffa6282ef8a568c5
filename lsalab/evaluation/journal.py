"""Finished summaries on disk, so that an interrupted run can go on where it stopped."""

import dataclasses
import functools
import hashlib
import json
import sys
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Self

from lsalab.errors import Notice
from lsalab.evaluation.systems import System, is_built_in
from lsalab.evaluation.workers import Finished, Outcome, Task
from lsalab.support.output import cache_folder
from lsalab.support.store import Store

_KEEP_SECONDS = 30 * 24 * 3600


def _digest(*parts: object) -> bytes:
    return hashlib.sha256(repr(parts).encode(errors="replace")).digest()


@functools.cache
def _installation() -> bytes:
    """A digest of lsalab's own source and weights, and of the version of everything installed."""
    files = sorted(Path(__file__).parents[1].rglob("*"))
    source = [path.read_bytes() for path in files if path.suffix in (".py", ".json")]
    versions = sorted(path.name for entry in sys.path for path in Path(entry).glob("*.dist-info"))
    return _digest(sys.version, source, versions)


def _values(thing: Any) -> list[Any]:
    return [getattr(thing, field.name) for field in dataclasses.fields(thing)]


def _keys(task: Task) -> dict[str, bytes]:
    """The journal holds summaries and never scores, so the scorer is no part of a key. Nothing
    can tell what a user's function depends on, so that goes by its row's name and its settings."""
    documents = list(map(_values, task.topic.documents + task.topic.known))
    given = _digest(_installation(), _values(task.topic), documents, task.references)
    return {
        name: _digest(given, repr(each) if is_built_in(each) else name, System("", each).settings)
        for name, each in task.methods.items()
    }


class Journal:
    """Entries hold the user's text, so the folder is private, a run that ends well deletes its
    own, and the rest expire after 30 days. With `trust_functions`, a user's own methods resume."""

    def __init__(self, trust_functions: bool = False) -> None:
        self._trust_functions = trust_functions
        self._seen: set[bytes] = set()
        file = cache_folder() / "runs" / "unfinished.sqlite"
        self._store = Store(file, "this run goes on, but cannot be resumed")
        self._store.expire(_KEEP_SECONDS)

    def _recall(self, task: Task, keys: dict[str, bytes]) -> dict[str, Outcome]:
        if not self._trust_functions:
            # Left there, they would let a later resume=True mix two versions of a function.
            self._store.forget(keys[n] for n, each in task.methods.items() if not is_built_in(each))
        saved = self._store.get(keys.values())
        return {n: Outcome(*json.loads(saved[key])) for n, key in keys.items() if key in saved}

    def finish(
        self, dataset: str, tasks: list[Task], run: Callable[[list[Task]], Iterator[Finished]]
    ) -> Iterator[Finished]:
        """Each task's outcomes. Those that were not saved are made by `run`, and saved."""
        keys = {task.topic.id: _keys(task) for task in tasks}
        done = {task.topic.id: self._recall(task, keys[task.topic.id]) for task in tasks}
        if resumed := sum(keys[at][name] not in self._seen for at in done for name in done[at]):
            share = f"{resumed} of {sum(map(len, keys.values()))} summaries"
            warnings.warn(f"{dataset}: resuming: {share} come from an interrupted run", Notice, 2)
        unfinished = []
        for task in tasks:
            at = task.topic.id
            self._seen.update(keys[at].values())
            if left := {name: each for name, each in task.methods.items() if name not in done[at]}:
                unfinished.append(task._replace(methods=left))
            else:
                yield at, done[at]
        for at, found in run(unfinished):
            sound = {keys[at][name]: each for name, each in found.items() if not each.error}
            self._store.put({key: json.dumps(each).encode() for key, each in sound.items()})
            yield at, done[at] | found

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: type[BaseException] | None, *_: object) -> None:
        if error_type is None:
            self._store.forget(self._seen)
        self._store.close()
