"""Term-by-sentence matrices, sparse throughout: rows are terms and columns are sentences."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lsalab.language.words import is_telling, numbering
from lsalab.support.cache import stage, weigh
from lsalab.support.readonly import SharesMatrices
from lsalab.text.entities import annotate
from lsalab.text.sentences import Sentences
from lsalab.text.terms import Stems, Terms

Dampener = Callable[[np.ndarray], np.ndarray]


def _one_plus_log(base: float) -> Dampener:
    return lambda c: 1 + np.log(c) / np.log(base)


# Bell's Table 1. Each leaves a count of 1 as it is.
DAMPENERS: dict[str, Dampener] = {
    "binary": np.ones_like,
    "raw": np.copy,
    "sqrt": np.sqrt,
    **{f"log{base}": _one_plus_log(base) for base in (1.5, 2, 3, 10, 50)},
}
ENTROPY_WEIGHTS = ("1-H", "1+H", "none")
ENTROPY_SCOPES = ("document", "collection")


@dataclass(frozen=True, eq=False)
class TermMatrix(SharesMatrices):
    """`counts` and `weights` are terms × sentences; `queries` is terms × queries, weighted.

    Row `i` is term `rows[i]`: a stem of `terms`, or past those, one of the `synthetic` terms.
    """

    terms: Terms
    counts: sparse.csc_array
    weights: sparse.csc_array
    rows: np.ndarray
    queries: sparse.csc_array | None = None
    synthetic: tuple[str, ...] = ()
    of_known: bool = False

    unit = "sentence"

    @property
    def sentences(self) -> Sentences:
        """The columns."""
        return self.terms.known_sentences if self.of_known else self.terms.sentences

    @property
    def in_use(self) -> np.ndarray:
        """The other columns are empty, since their sentences are set aside."""
        return self.sentences.in_use

    @property
    def column_labels(self) -> list[str]:
        return self.sentences.texts

    @property
    def groups(self) -> np.ndarray:
        return self.sentences.document

    @property
    def labels(self) -> list[str]:
        every = [*self.terms.labels, *self.synthetic]
        return [every[row] for row in self.rows.tolist()]

    @property
    def is_content(self) -> np.ndarray:
        """For each row, whether its term is a word, and mostly anything but a stop word."""
        body, size = self.terms.body, len(self.terms.stems) + len(self.synthetic)
        votes = np.bincount(body.ids, np.where(body.is_stop, -1, 1), size)[self.rows]
        return (votes >= 0) & np.array([is_telling(label) for label in self.labels], bool)

    @property
    def nbytes(self) -> int:
        return weigh(self.counts, self.weights)


def count(terms: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csc_array:
    """How often each (term, column) pair occurs. `columns` must be in ascending order."""
    bounds = np.searchsorted(columns, np.arange(shape[1] + 1, dtype=columns.dtype))
    matrix = sparse.csc_array(
        (np.ones(len(terms)), terms.astype(np.int32), bounds.astype(np.int32)), shape=shape
    )
    matrix.sum_duplicates()
    return matrix


def count_stems(stems: Stems, size: int, *, stop_words: bool = True) -> sparse.csc_array:
    """Counts over a vocabulary of `size` stems, with or without the `stop_words`."""
    kept = slice(None) if stop_words else ~stems.is_stop
    return count(stems.ids[kept], stems.owners[kept], (size, len(stems)))


def with_values(matrix: sparse.csc_array, values: np.ndarray) -> sparse.csc_array:
    """The same pattern of entries with other values."""
    return sparse.csc_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)


def entry_columns(matrix: sparse.csc_array) -> np.ndarray:
    """The column of each stored entry."""
    return np.repeat(np.arange(matrix.shape[1], dtype=np.int32), np.diff(matrix.indptr))


def unit_columns(matrix: sparse.csc_array) -> sparse.csc_array:
    """Each column scaled to length 1; an empty one stays empty."""
    values = matrix.data**2
    lengths = np.sqrt(with_values(matrix, values).T @ np.ones(matrix.shape[0]))
    divisors = np.repeat(np.where(lengths > 0, lengths, 1), np.diff(matrix.indptr))
    return with_values(matrix, np.divide(matrix.data, divisors, out=values))


def inverse_frequency(counts: sparse.csc_array) -> np.ndarray:
    """Each term's idf over the columns that are not empty, smoothed so that it is never zero."""
    holders = np.bincount(counts.indices, minlength=counts.shape[0])
    return np.log((np.count_nonzero(np.diff(counts.indptr)) + 1) / (holders + 0.5))


def tf_idf(counts: sparse.csc_array, idf: np.ndarray) -> sparse.csc_array:
    """√count × idf, in columns of unit length."""
    return unit_columns(with_values(counts, np.sqrt(counts.data) * idf[counts.indices]))


def content_matrix(terms: Terms) -> TermMatrix:
    """`tf_idf` over the body's content stems: the matrix of `coverage` and `lexrank`."""
    return _content_matrix(terms.without_query())


@stage
def _content_matrix(terms: Terms) -> TermMatrix:
    counts = count_stems(terms.body, len(terms.stems), stop_words=False)
    weights = tf_idf(counts, inverse_frequency(counts))
    return TermMatrix(terms, counts, weights, np.arange(len(terms.stems)))


def entropy_weights(counts: sparse.csc_array, groups: np.ndarray, form: str = "1-H") -> np.ndarray:
    """SUTLER's eq. 3 for each stored entry, with the entropy taken within each column's group.

    H is the term's entropy over the group's n sentences, divided by log n. The paper prints
    1 + H; the standard weight is 1 − H. A group of one sentence has H = 0.
    """
    if form == "none":
        return np.ones(counts.nnz)
    group = groups[entry_columns(counts)]
    _, pair = np.unique(group.astype(np.int64) * counts.shape[0] + counts.indices, False, True)
    p = counts.data / np.bincount(pair, counts.data)[pair]
    n = np.bincount(groups, np.diff(counts.indptr) > 0)
    H = np.bincount(pair, -p * np.log(p))[pair] / np.log(np.maximum(n, 2))[group]
    # Rounding noise must not pass for a weight once columns are scaled to unit length.
    return 1 + H if form == "1+H" else np.where(H > 1 - 1e-12, 0, 1 - H)


@stage
def entropy_matrix(
    terms: Terms, form: str, scope: str, stop_words: bool, known: bool = False
) -> TermMatrix:
    """SUTLER's eqs. 1 to 3: binary local weight × entropy weight, of the body or the `known`."""
    stems, sentences = (
        (terms.known, terms.known_sentences) if known else (terms.body, terms.sentences)
    )
    counts = count_stems(stems, len(terms.stems), stop_words=stop_words)
    groups = sentences.document if scope == "document" else np.zeros(len(sentences), np.int32)
    weights = with_values(counts, entropy_weights(counts, groups, form))
    return TermMatrix(terms, counts, weights, np.arange(len(terms.stems)), of_known=known)


def _query_ngrams(terms: Terms, sizes: range) -> tuple[list[list[str]], list[list[str]]]:
    """For each sentence, and each query sentence, the query's n-grams that it holds (§4.2)."""

    def ngrams(ids: list[int]) -> set[tuple[int, ...]]:
        return {tuple(ids[at : at + n]) for n in sizes for at in range(len(ids) - n + 1)}

    def name(found: set[tuple[int, ...]]) -> list[str]:
        return sorted("_".join(terms.stems[stem] for stem in ngram) for ngram in found)

    asked = [ngrams(terms.query[row].tolist()) for row in range(len(terms.query))]
    wanted = set().union(*asked)
    in_body: list[list[str]] = [[]] * len(terms.body)
    if wanted:
        # Only a sentence with a long enough run of query words can hold one.
        runs = np.convolve(np.isin(terms.body.ids, terms.query.ids), np.ones(sizes.start, int))
        for row in np.unique(terms.body.owners[np.flatnonzero(runs == sizes.start)]).tolist():
            in_body[row] = name(ngrams(terms.body[row].tolist()) & wanted)
    return in_body, [name(found) for found in asked]


@stage
def boosted_matrix(
    terms: Terms,
    *,
    query_groups: tuple[tuple[int, ...], ...],
    stop_words: bool,
    ngrams: range,
    entity_boost: int,
    recognizer: str,
    min_count: int,
    dampener: str,
) -> TermMatrix:
    """Bell's matrix: stems, query n-grams and boosted entities, pruned and then dampened.

    Each of the `query_groups` lists the query sentences whose terms form one bag, a set union.
    """
    size, n = len(terms.stems), len(terms.body)
    phrases = [found for part in _query_ngrams(terms, ngrams) for found in part]
    boosts = [(phrases, "{}", 1)]
    if entity_boost:
        parts = (terms.sentences, terms.query_sentences)
        names = [found for part in parts for found in annotate(part, recognizer).entities]
        boosts.append((names, "[{}]", entity_boost))
    synthetic = numbering()  # type: ignore[var-annotated]
    entries = np.array(
        [
            (synthetic[label.format(name.lower())], column, boost)
            for found, label, boost in boosts
            for column, held in enumerate(found)
            for name in dict.fromkeys(held)
        ],
        dtype=np.int32,
    ).reshape(-1, 3)
    extra = sparse.csc_array(
        (entries[:, 2].astype(float), (entries[:, 0], entries[:, 1])),
        shape=(len(synthetic), n + len(terms.query)),
    )

    body = count_stems(terms.body, size, stop_words=stop_words)
    counts = sparse.vstack([body, extra[:, :n]], format="csc")
    asked = count_stems(terms.query, size, stop_words=stop_words).sign()
    asked = np.vstack([asked.toarray(), extra[:, n:].toarray()])
    bags = np.zeros((len(asked), len(query_groups)))
    for column, group in enumerate(query_groups):
        bags[:, column] = asked[:, group].max(axis=1)

    rows = np.flatnonzero(counts.sum(axis=1) + bags.sum(axis=1) >= min_count)
    counts, queries = counts[rows], sparse.csc_array(bags[rows])
    weights, queries = (with_values(m, DAMPENERS[dampener](m.data)) for m in (counts, queries))
    return TermMatrix(terms, counts, weights, rows, queries, tuple(synthetic))
