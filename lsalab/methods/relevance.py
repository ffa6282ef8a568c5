"""How much each sentence matters to this reader: the evidence that `coverage` weighs."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from lsalab.cache import stage
from lsalab.latent import Space, svd
from lsalab.matrix import (
    TermMatrix,
    bigram_keys,
    count_stems,
    entry_columns,
    inverse_frequency,
    tf_idf,
)
from lsalab.text import english
from lsalab.text.sentences import Sentences

# Products of term weights. Past this, the commonest terms are left out of the search.
_COMPARISON_BUDGET = 200_000_000
_BLOCK_BUDGET = 5_000_000
_SAMPLE_SENTENCES = 100_000


def scaled(values: np.ndarray) -> np.ndarray:
    """To a maximum of 1."""
    return values / (values.max(initial=0) or 1)


class QueryMatch(NamedTuple):
    """For each sentence, scaled to a maximum of 1."""

    cosine: np.ndarray
    share: np.ndarray  # of the query's weight that it holds, however long it is


def match_query(matrix: TermMatrix, asked: np.ndarray) -> QueryMatch:
    counts = matrix.counts
    query = np.sqrt(np.bincount(asked, minlength=counts.shape[0])) * inverse_frequency(counts)
    entries = np.flatnonzero((query > 0)[counts.indices])
    holders = np.searchsorted(counts.indptr, entries, side="right") - 1
    share = np.bincount(holders, query[counts.indices[entries]], counts.shape[1])
    return QueryMatch(scaled(matrix.weights.T @ query), scaled(share))


def document_relevance(sentences: Sentences, match: np.ndarray) -> np.ndarray:
    """For each document, its sentences' summed match over the root of their number."""
    sizes = sentences.document_sizes
    return scaled(
        np.bincount(sentences.document, match, len(sizes)) / np.sqrt(np.maximum(sizes, 1))
    )


@stage
def topic_space(matrix: TermMatrix, k: int) -> Space:
    """The k main topics. A huge input's are found on an even sample, and the rest is folded in."""
    A = matrix.weights
    step = A.shape[1] // _SAMPLE_SENTENCES
    if step < 2:
        return svd(A, k)
    sample = svd(A[:, ::step], k)
    return Space(A, sample.S * step**0.5, sample.fold_in(A) / step**0.5, sample.U)


def project(space: Space, match: np.ndarray) -> np.ndarray:
    """The part of `match` that lies in the main topics. It reaches sentences that share the
    query's topic but none of its words, and is small when the query is about a side issue."""
    return np.maximum(space.Vt.T @ (space.Vt @ match), 0)


def neighbourhood(sentences: Sentences, values: np.ndarray) -> np.ndarray:
    """A weighted mean of the two sentences on each side, within one document."""
    around = np.zeros(len(values))
    for distance, weight in ((1, 1 / 3), (2, 1 / 6)):
        near = weight * (sentences.document[distance:] == sentences.document[:-distance])
        around[distance:] += near * values[:-distance]
        around[:-distance] += near * values[distance:]
    return around


def _is_english(sentences: Sentences, words: frozenset[str]) -> np.ndarray:
    """For each token, whether it is one of these English `words`."""
    tokens, listed = sentences.tokens, words if sentences.language == "en" else frozenset()
    return np.fromiter(map(listed.__contains__, tokens.words), bool)[tokens.ids]


def _says(sentences: Sentences, words: frozenset[str]) -> np.ndarray:
    rows = sentences.tokens.owners[_is_english(sentences, words)]
    return np.bincount(rows, minlength=len(sentences)) > 0


def is_personal(sentences: Sentences) -> np.ndarray:
    """Whether each sentence says "I", "we" or "you": talk, rather than report."""
    return _says(sentences, english.SPEAKERS)


class Familiarity(NamedTuple):
    """How far the known documents already say each sentence."""

    told: np.ndarray  # the share of its weight that one known sentence holds
    is_reprint: np.ndarray  # nearly all its word pairs occur in the known documents
    is_changed: np.ndarray  # it has a number that this known sentence lacks, or contradicts it


@stage
def familiarity(matrix: TermMatrix) -> Familiarity:
    terms, counts = matrix.terms, matrix.counts
    size, n = counts.shape
    known = count_stems(terms.known, size, stop_words=False).sign()
    idf = inverse_frequency(sparse.hstack([counts, known], format="csc"))
    shares = tf_idf(counts, idf).power(2)
    nearest = _nearest(shares, known)
    shared = known[:, nearest].multiply(shares)

    is_number = np.array([stem[0].isdigit() for stem in terms.stems])
    is_number[terms.body.ids[_is_english(terms.sentences, english.NUMBERS)]] = True
    has_new_number = shared.sign().T @ is_number < counts.sign().T @ is_number
    denies, denied = (_says(s, english.NEGATIONS) for s in (terms.sentences, terms.known_sentences))

    pairs = bigram_keys(terms.body, size)
    is_old = np.isin(pairs, bigram_keys(terms.known, size)) & (pairs >= 0)
    old_share = np.bincount(terms.body.owners, is_old, n) / np.maximum(terms.body.lengths - 1, 1)
    told = np.minimum(shared.sum(axis=0), 1)
    # A lone word has no pairs, and a sentence of stop words has no news in it.
    is_empty = np.diff(counts.indptr) == 0
    old_share = np.where((terms.body.lengths == 1) | is_empty, (told > 0) | is_empty, old_share)
    is_changed = (has_new_number | (denies != denied[nearest])) & (old_share < 1)
    return Familiarity(told, old_share >= 0.8, is_changed)


def _nearest(shares: sparse.csc_array, known: sparse.csc_array) -> np.ndarray:
    """For each column of `shares`, the column of `known` that holds most of it."""
    postings = known.tocsr()
    work = np.bincount(shares.indices, minlength=shares.shape[0]) * np.diff(postings.indptr)
    cheapest = np.argsort(work, kind="stable")
    searched = cheapest[np.cumsum(work[cheapest]) <= _COMPARISON_BUDGET]
    rows, postings = shares[searched].T, postings[searched]
    step = max(int(rows.shape[0] * _BLOCK_BUDGET / (work[searched].sum() + _BLOCK_BUDGET)), 1)
    nearest = np.zeros(rows.shape[0], int)
    for start in range(0, rows.shape[0], step):
        products = rows[start : start + step] @ postings
        # SciPy's own argmax loops over the rows in Python.
        held, best = entry_columns(products.T), np.zeros(step)
        np.maximum.at(best, held, products.data)
        is_best = products.data == best[held]
        nearest[start + held[is_best]] = products.indices[is_best]
    return nearest
