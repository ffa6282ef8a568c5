"""Numbering the space-separated chunks of a byte string, without making an object for each."""

from collections import defaultdict

import numpy as np

_WIDTH = 8  # bytes in one integer; a chunk of under twice that is known by two
_MASKS = np.array([256**size - 1 for size in range(_WIDTH + 1)], np.uint64)
_FIRST_BYTES, _SECOND_BYTES = (
    _MASKS.take(range(17), mode="clip"),
    _MASKS.take(range(-8, 9), mode="clip"),
)
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)  # 2⁶⁴ over the golden ratio, for Fibonacci hashing
_MOST_SLOT_BITS = 18
# Below this, NumPy's overhead is more than the work.
_FEW_BYTES = 5000


def number_chunks(data: bytes, numbers: defaultdict[bytes, int]) -> tuple[np.ndarray, np.ndarray]:
    """Where each chunk of `data` starts, and its number in `numbers`. `data` has no zero byte.

    The same as looking up each of `data.split()`, but only the distinct ones are looked up.
    """
    padded = b"".join([b" ", data, b" " * (2 * _WIDTH + 1)])
    is_space = np.frombuffer(padded, np.uint8) == ord(" ")
    edges = (is_space[1:] != is_space[:-1]).nonzero()[0]
    starts, sizes = edges[::2].copy(), edges[1::2] - edges[::2]
    if len(data) < _FEW_BYTES:
        return starts, np.array([numbers[chunk] for chunk in data.split()], np.int32)

    integers = np.ndarray(len(data) + _WIDTH, "<u8", padded, offset=1, strides=(1,))
    head = integers[starts] & _FIRST_BYTES.take(sizes, mode="clip")
    tail, longer = np.zeros(len(head), np.uint64), (sizes > _WIDTH).nonzero()[0]
    tail[longer] = integers[starts[longer] + _WIDTH] & _SECOND_BYTES.take(
        sizes[longer], mode="clip"
    )
    first = _first_alike(head, tail)
    too_long = longer[sizes[longer] >= 2 * _WIDTH]
    first[too_long] = too_long

    distinct = (first == np.arange(len(first))).nonzero()[0]
    spelled = (
        np.column_stack([head[distinct], tail[distinct]]).astype("<u8").view("S16").ravel().tolist()
    )
    for place, start, size in zip(
        *(
            each.tolist()
            for each in (distinct.searchsorted(too_long), starts[too_long], sizes[too_long])
        ),
        strict=True,
    ):
        spelled[place] = data[start : start + size]
    ids = np.empty(len(first), np.int32)
    ids[distinct] = np.fromiter(map(numbers.__getitem__, spelled), np.int32, len(spelled))
    return starts, ids.take(first)


def _first_alike(head: np.ndarray, tail: np.ndarray) -> np.ndarray:
    """For each place, the first that has the same two integers: by a hash table in which the
    earliest comer keeps a slot, and those that it turns away try again."""
    bits = min(len(head).bit_length(), _MOST_SLOT_BITS)
    table, first = np.empty(2**bits, np.intp), np.empty(len(head), np.intp)
    waiting, keys = np.arange(len(head)), tail * _SCRAMBLE + head
    own: slice | np.ndarray = slice(None)
    while len(waiting):
        keys = (keys ^ keys >> np.uint64(32)) * _SCRAMBLE
        slots = (keys >> np.uint64(64 - bits)).view(np.intp)
        table[slots[::-1]] = waiting[::-1]
        first[own] = keeper = table.take(slots)
        others = ((head.take(keeper) != head[own]) | (tail.take(keeper) != tail[own])).nonzero()[0]
        own = waiting = waiting[others]
        keys = keys[others]
    return first
