"""What is cached is shared by every later method, so nothing may change it."""

import copy
import dataclasses
import functools
from collections.abc import Callable
from typing import Any, NoReturn, TypeVar

import numpy as np

T = TypeVar("T")
# A longer tuple or dict is a collection of plain values, such as documents.
_RECORD_FIELDS = 100


class FrozenList(list[T]):
    """A list that cannot be changed. Unlike a tuple, it equals the list of the same items."""

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("this list is cached, and so read-only; change a copy of it")

    append = clear = extend = insert = pop = remove = reverse = sort = _refuse
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse

    def __reduce__(self) -> tuple[type, tuple[list[T]]]:
        return list, (list(self),)


class SharesMatrices:
    """Hands out each sparse matrix in a new shell, so that `A.data = ...` reaches nobody else."""

    def __getattribute__(self, name: str) -> Any:
        value = object.__getattribute__(self, name)
        return copy.copy(value) if hasattr(value, "indptr") else value


def freeze(thing: T) -> T:
    """`thing` made read-only: an array, sparse matrix or list, or a record of those."""
    found: Any = thing
    if isinstance(found, np.ndarray):
        found.flags.writeable = False
    elif type(found) is list:
        found = FrozenList(found)
    elif hasattr(found, "indptr"):
        # SciPy would otherwise sort the entries in place at some later time.
        found.sum_duplicates()
        freeze((found.data, found.indices, found.indptr))
    elif isinstance(found, tuple | dict) and len(found) <= _RECORD_FIELDS:
        for part in found.values() if isinstance(found, dict) else found:
            freeze(part)
    elif dataclasses.is_dataclass(found) and found.__class__.__eq__ is object.__eq__:
        # Records that are compared by identity are the stages' results; the rest are plain values.
        fields = vars(found)
        if "_is_frozen" not in fields:
            fields.update({name: freeze(value) for name, value in fields.items()}, _is_frozen=True)
    return found


def frozen_property(function: Callable[[Any], T]) -> functools.cached_property[T]:
    """A `cached_property` whose value is read-only."""
    return functools.cached_property(functools.wraps(function)(lambda self: freeze(function(self))))
