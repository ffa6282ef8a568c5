"""The units that `coverage` covers: pairs of neighbouring stems, and single content stems."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from lsalab.cache import stage
from lsalab.matrix import TermMatrix, bigrams, with_values


class Concepts(NamedTuple):
    """`holds` is concepts × sentences, 1 where a sentence holds a concept. The rest is by concept."""

    holds: sparse.csc_array
    is_word: np.ndarray
    is_stop_pair: np.ndarray
    is_singleton: np.ndarray


@stage
def find_concepts(matrix: TermMatrix) -> Concepts:
    body, counts = matrix.terms.body, matrix.counts
    size, n = counts.shape
    starts, keys = bigrams(body, size)
    # One plain sort groups the entries: each is a pair's key, a stop flag and a sentence number
    # packed into 63 bits. Only a vocabulary of millions makes the key wrap round.
    bits = n.bit_length()
    keys &= (1 << (62 - bits)) - 1
    keys <<= 1
    keys |= body.is_stop[starts] & body.is_stop[1:][starts]
    keys <<= bits
    keys |= body.rows[starts]
    keys.sort()
    keys = keys[_is_first(keys)]
    holders = (keys & ((1 << bits) - 1)).astype(np.int32)
    keys >>= bits
    firsts = np.flatnonzero(_is_first(keys))

    words = with_values(counts, np.ones(counts.nnz, bool)).tocsr()
    bounds = np.concatenate([firsts, len(keys) + words.indptr], dtype=np.int32)
    holders = np.concatenate([holders, words.indices], dtype=np.int32)
    shape = (len(firsts) + size, n)
    holds = sparse.csr_array((np.ones(len(holders), bool), holders, bounds), shape=shape).tocsc()
    return Concepts(
        with_values(holds, np.ones(holds.nnz)),
        is_word=np.arange(shape[0]) >= len(firsts),
        is_stop_pair=np.append(keys[firsts] & 1 == 1, np.zeros(size, bool)),
        is_singleton=np.diff(bounds) == 1,
    )


def _is_first(ordered: np.ndarray) -> np.ndarray:
    """Marks the first of each run of equal values."""
    first = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=first[1:])
    return first
