"""What speaks for or against a sentence as the answer. Each function is one feature, with a
weight in weights.json and a column in `Coverage.evidence`.

A "share" is of the question's words, each weighed by its idf.
"""

import re

import numpy as np

from lsalab.coverage.candidates import Candidates
from lsalab.coverage.context import refers_back
from lsalab.coverage.expectations import expected_pattern
from lsalab.language import english
from lsalab.language.words import bigram_keys
from lsalab.text.query import is_question

_CAUSE = re.compile(
    r"\b(?:because|due to|owing to|result|reason|caused?|led to|since|so that|in order)\b"
)
_OF_AN_EVENT = re.compile(r"^why\b| (?:after|when|because|happen\w*|feel)\b")


def bm25(candidates: Candidates) -> np.ndarray:
    """Okapi BM25 (Robertson and others, 1994), against the best sentence's."""
    return candidates.match.scaled_bm25[candidates.rows]


def word_pairs(candidates: Candidates) -> np.ndarray:
    """The question's pairs of neighbouring words that it has in the same order (Metzler and
    Croft, 2005). A pair weighs as its rarer word does."""
    match, (stems, owners, _) = candidates.match, candidates.tokens
    query, size = match.terms.query, len(match.terms.stems)
    idf = np.zeros(size)
    idf[match.stems] = match.weights
    pairs = (stems[:-1] * np.int64(size) + stems[1:], owners[:-1] == owners[1:])
    totals = np.zeros(len(candidates.rows))
    for pair in set(bigram_keys(query, size).tolist()) - {-1}:
        totals[owners[1:][(pairs[0] == pair) & pairs[1]]] += idf[list(divmod(pair, size))].sum()
    return np.log1p(totals) / 2


def small_words(candidates: Candidates) -> np.ndarray:
    """How many of the question's stop words it has, such as "after", "not" or "her"."""
    query, (stems, owners, _) = candidates.match.terms.query, candidates.tokens
    is_telling = [word not in english.EMPTY_WORDS for word in candidates.question.words]
    counts = np.zeros(len(candidates.rows))
    for stem in set(query.ids[query.is_stop & is_telling].tolist()):
        counts[owners[stems == stem]] += 1
    return np.log1p(counts)


def early_mention(candidates: Candidates) -> np.ndarray:
    """Its share, if the first of those words comes early, where a sentence has its subject."""
    match, (stems, owners, places) = candidates.match, candidates.tokens
    first, is_sought = np.full(len(candidates.rows), np.inf), np.isin(stems, match.stems)
    np.minimum.at(first, owners[is_sought], places[is_sought])
    return match.own[candidates.rows] / (1 + first / 3)


def expected_form(candidates: Candidates) -> np.ndarray:
    """It has what this kind of question expects: a number, date or definition."""
    pattern = expected_pattern(candidates.question.text)
    return np.array([bool(pattern and pattern.search(text)) for text in candidates.texts], float)


def gives_a_cause(candidates: Candidates) -> np.ndarray:
    """The question asks why, and it has a word such as "because"."""
    asks = "why" in candidates.question.words
    return np.array([asks and bool(_CAUSE.search(text)) for text in candidates.texts], float)


def said_before(candidates: Candidates) -> np.ndarray:
    """The share in it and the sentences before, since a text names a thing and then goes on."""
    return candidates.match.share(candidates.behind)


def said_nearby(candidates: Candidates) -> np.ndarray:
    """The share in it, the sentences on either side, and its heading."""
    match = candidates.match
    around = np.maximum(candidates.behind, candidates.ahead)
    return match.share(np.maximum(around, match.nearby[:, candidates.rows]))


def said_by_pronoun(candidates: Candidates) -> np.ndarray:
    """The share that only the sentence before has, if this one refers back to it."""
    match, sentences, rows = candidates.match, candidates.sentences, candidates.rows
    before = sentences.previous[rows]
    added = match.share(np.maximum(match.presence[:, before] - match.presence[:, rows], 0))
    added[before < 0] = 0
    for at in np.flatnonzero(added).tolist():
        added[at] *= refers_back(sentences, rows[at])
    return added


def what_came_next(candidates: Candidates) -> np.ndarray:
    """The question tells of an event and asks about its sequel, and the sentence before is it."""
    before = candidates.sentences.previous[candidates.rows]
    asks = _OF_AN_EVENT.search(candidates.question.text) is not None
    return asks * (before >= 0) * candidates.match.scaled_bm25[before] ** 2


def document_match(candidates: Candidates) -> np.ndarray:
    """The best BM25 in its document."""
    document, scores = candidates.sentences.document, candidates.match.scaled_bm25
    best, holders = np.zeros(len(candidates.sentences.documents)), scores.nonzero()[0]
    np.maximum.at(best, document[holders], scores[holders])
    return best[document[candidates.rows]]


def lateness(candidates: Candidates) -> np.ndarray:
    """How far into its document it comes, from 0 to 1."""
    sentences, rows = candidates.sentences, candidates.rows
    return sentences.positions[rows] / sentences.document_sizes[sentences.document[rows]]


def length(candidates: Candidates) -> np.ndarray:
    """A longer sentence has more room for the answer."""
    return np.log1p(candidates.sentences.lengths[candidates.rows]) / 3


def asks_itself(candidates: Candidates) -> np.ndarray:
    """It is a question."""
    return np.array([*map(is_question, candidates.texts)], float)


FEATURES = (
    bm25,
    word_pairs,
    small_words,
    early_mention,
    expected_form,
    gives_a_cause,
    said_before,
    said_nearby,
    said_by_pronoun,
    what_came_next,
    document_match,
    lateness,
    length,
    asks_itself,
)
