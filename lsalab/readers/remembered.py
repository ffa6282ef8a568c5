"""Files that were read already, kept in memory only, so that a second question is quick."""

import contextlib
import dataclasses
import hashlib
import threading
from collections.abc import Callable, Hashable
from pathlib import Path

from cachetools import LRUCache

from lsalab.errors import InputError
from lsalab.readers.decoding import read_bytes
from lsalab.readers.inputs import Input, Reading
from lsalab.support.cache import stage, weigh

Outcome = Reading | InputError

_BUDGET_BYTES = 128 * 2**20
_lock = threading.Lock()


@stage
def _readings() -> LRUCache[Hashable, Reading]:
    """A stage, so that `cache.clear` forgets these too."""
    return LRUCache(_BUDGET_BYTES, lambda reading: weigh(*reading.documents))


def remembered(file: Input, read: Callable[[Input], Outcome]) -> Outcome:
    """What `read` gives, unless a file of this name and content has been read."""
    data = file.content
    with contextlib.suppress(InputError, OSError):
        if isinstance(data, Path) and data.is_file():
            data = read_bytes(data)
    if not isinstance(data, bytes):
        return file.read()  # it is a pipe, or this will say why it cannot be read
    key = (hashlib.sha256(data).digest(), file.name, file.source, file.options)
    with _lock:
        outcome: Outcome | None = _readings().get(key)
    if outcome is None:
        outcome = read(dataclasses.replace(file, content=data))
        if isinstance(outcome, Reading) and weigh(*outcome.documents) <= _BUDGET_BYTES:
            with _lock:
                _readings()[key] = outcome
    return outcome
