"""The units that `coverage` covers: pairs of neighbouring stems, and single content stems."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from lsalab.language.words import bigram_keys, runs
from lsalab.matrix import TermMatrix, with_values
from lsalab.support.cache import stage


class Concepts(NamedTuple):
    """`holds` is concepts × sentences, and true where a sentence holds a concept. `held` is the
    same matrix as numbers, stored by sentence.

    A concept's kind is 0 for a pair, 1 for a pair of stop words and 2 for a single stem, and 3
    more if only one sentence holds it.
    """

    holds: sparse.csr_array
    held: sparse.csc_array
    kinds: np.ndarray

    def of_sentence(self, index: int) -> np.ndarray:
        return self.held.indices[self.held.indptr[index] : self.held.indptr[index + 1]]

    def totals(self, concepts: np.ndarray, values: np.ndarray) -> np.ndarray:
        """For each sentence, the sum of the `values` of those `concepts` that it holds."""
        starts = self.holds.indptr[concepts]
        sizes = self.holds.indptr[concepts + 1] - starts
        holders = self.holds.indices[runs(starts, sizes)]
        return np.bincount(holders, values.repeat(sizes), self.holds.shape[1])


@stage
def find_concepts(matrix: TermMatrix) -> Concepts:
    counts = matrix.counts
    holders, firsts, is_stop_pair = _pairs(matrix)
    words = with_values(counts, np.ones(counts.nnz, bool)).tocsr()
    bounds = np.concatenate([firsts, len(holders) + words.indptr], dtype=np.int32)
    holders = np.concatenate([holders, words.indices], dtype=np.int32)
    shape = (len(bounds) - 1, counts.shape[1])
    holds = sparse.csr_array((np.ones(len(holders), bool), holders, bounds), shape=shape)
    holds.has_canonical_format = True
    kinds = np.append(is_stop_pair, np.full(counts.shape[0], 2, np.int8))
    kinds[np.diff(bounds) == 1] += 3
    return Concepts(holds, with_values(holds.tocsc(), np.ones(len(holders))), kinds)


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
    is_stop_pair = (keys.astype(np.int8) & 1).view(bool)[first]
    return holders, np.flatnonzero(first[distinct]).astype(np.int32), is_stop_pair


def _is_first(ordered: np.ndarray) -> np.ndarray:
    """Marks the first of each run of equal values."""
    first = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=first[1:])
    return first
