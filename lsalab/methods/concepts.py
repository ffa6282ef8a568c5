"""The units that `coverage` covers: pairs of neighbouring stems, and single content stems."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from lsalab.cache import stage
from lsalab.matrix import TermMatrix, bigram_keys, with_values
from lsalab.text.words import runs


class Concepts(NamedTuple):
    """`holds` is concepts × sentences, and 1 where a sentence holds a concept."""

    holds: sparse.csr_array
    is_word: np.ndarray
    is_stop_pair: np.ndarray
    is_singleton: np.ndarray

    def of_sentence(self, index: int) -> np.ndarray:
        entries = np.flatnonzero(self.holds.indices == index).astype(self.holds.indptr.dtype)
        return np.searchsorted(self.holds.indptr, entries, side="right") - 1

    def totals(self, concepts: np.ndarray, values: np.ndarray) -> np.ndarray:
        """For each sentence, the sum of the `values` of those `concepts` that it holds."""
        starts, ends = self.holds.indptr[concepts], self.holds.indptr[concepts + 1]
        holders = self.holds.indices[runs(starts, ends - starts)]
        return np.bincount(holders, np.repeat(values, ends - starts), self.holds.shape[1])


@stage
def find_concepts(matrix: TermMatrix) -> Concepts:
    counts = matrix.counts
    holders, firsts, is_stop_pair = _pairs(matrix)
    words = with_values(counts, np.ones(counts.nnz, bool)).tocsr()
    bounds = np.concatenate([firsts, len(holders) + words.indptr], dtype=np.int32)
    holders = np.concatenate([holders, words.indices], dtype=np.int32)
    shape = (len(bounds) - 1, counts.shape[1])
    return Concepts(
        sparse.csr_array((np.ones(len(holders)), holders, bounds), shape=shape),
        is_word=np.arange(shape[0]) >= len(firsts),
        is_stop_pair=np.append(is_stop_pair, np.zeros(counts.shape[0], bool)),
        is_singleton=np.diff(bounds) == 1,
    )


def _pairs(matrix: TermMatrix) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The sentences that hold each pair, where each pair's run starts, and if it is stop words.

    One sort in place does the grouping: a pair's key, its stop flag and the sentence number are
    packed into 63 bits. Only a vocabulary of millions makes a key wrap round.
    """
    body, (size, n) = matrix.terms.body, matrix.counts.shape
    bits = n.bit_length()
    keys = bigram_keys(body, size)
    no_pair = keys < 0
    keys &= (1 << (62 - bits)) - 1
    keys <<= 1
    keys[:-1] |= body.is_stop[:-1] & body.is_stop[1:]
    keys <<= bits
    keys |= body.owners
    keys[no_pair] = -1
    keys.sort()
    keys = keys[np.count_nonzero(no_pair) :]
    distinct = _is_first(keys)
    holders = keys.astype(np.int32)[distinct]
    holders &= (1 << bits) - 1
    keys >>= bits
    first = _is_first(keys)
    return holders, np.flatnonzero(first[distinct]), keys[first] & 1 == 1


def _is_first(ordered: np.ndarray) -> np.ndarray:
    """Marks the first of each run of equal values."""
    first = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=first[1:])
    return first
