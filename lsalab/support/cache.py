"""One bounded cache for the pipeline's stages, so a sweep or slider redoes only what it touches.

Examples
--------
>>> lsalab.cache.clear()
"""

import functools
import threading
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from cachetools import LRUCache

from lsalab.support.readonly import freeze

BUDGET_BYTES = 768 * 2**20

P = ParamSpec("P")
T = TypeVar("T")

_entries: LRUCache[Any, tuple[Any, int]] = LRUCache(BUDGET_BYTES, getsizeof=lambda entry: entry[1])
_lock = threading.Lock()


def weigh(*things: Any) -> int:
    """Roughly how many bytes these arrays, sparse matrices, strings and stage results hold."""
    total = 0
    for thing in things:
        if isinstance(thing, tuple):
            total += weigh(*thing)
        elif isinstance(thing, str):
            total += len(thing)
        elif hasattr(thing, "nnz"):
            total += 16 * thing.nnz
        else:
            total += getattr(thing, "nbytes", 100)
    return total


def stage(function: Callable[P, T]) -> Callable[P, T]:
    """Remember `function`'s results by its arguments. Each is made read-only."""

    @functools.wraps(function)
    def cached(*args: P.args, **kwargs: P.kwargs) -> T:
        key = (function, args, tuple(kwargs.items()))
        with _lock:
            entry = _entries.get(key)
        if entry is None:
            result = freeze(function(*args, **kwargs))
            # Its arguments are other stages' results, which are counted there and go no later.
            entry = (result, weigh(result))
            if entry[1] <= BUDGET_BYTES:
                with _lock:
                    _entries[key] = entry
        return entry[0]

    return cached


def clear(keep_bytes: int = 0) -> None:
    """Forget every stage, but for the most recently used `keep_bytes`."""
    with _lock:
        while _entries.currsize > keep_bytes:
            _entries.popitem()
