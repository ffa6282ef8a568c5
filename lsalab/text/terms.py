"""Stems: one vocabulary for a topic's sentences, its known sentences and its query."""

import functools
from dataclasses import dataclass

import numpy as np

from lsalab.cache import stage, weigh
from lsalab.text.language import stem, stop_words
from lsalab.text.sentences import Sentences
from lsalab.text.words import Tokens, number, numbering


@dataclass(frozen=True, eq=False)
class Stems(Tokens):
    """Tokens whose `words` are stems. `is_stop` marks each token that was a stop word."""

    is_stop: np.ndarray

    @property
    def nbytes(self) -> int:
        return 3 * self.ids.nbytes + 60 * len(self.words)


@dataclass(frozen=True, eq=False)
class Terms:
    """A topic as stem numbers. `query` has a row for the title and for each query sentence."""

    sentences: Sentences
    known_sentences: Sentences
    query_sentences: Sentences
    stems: list[str]
    body: Stems
    known: Stems
    query: Stems

    @property
    def nbytes(self) -> int:
        return weigh(self.sentences, self.known_sentences, self.body, self.known)

    @functools.cached_property
    def labels(self) -> list[str]:
        """For each stem, its commonest spelling, which reads better on a plot."""
        labels = list(self.stems)
        tokens = self.sentences.tokens
        stem_of = np.zeros(len(tokens.words), np.int32)
        stem_of[tokens.ids] = self.body.ids
        for word in np.argsort(np.bincount(tokens.ids), kind="stable").tolist():
            labels[stem_of[word]] = tokens.words[word]
        return labels


def stop_words_beside(query: Sentences) -> frozenset[str]:
    """The language's stop words. The borrowed lists for languages other than English hold some
    ordinary nouns, so a long word of the query, or its only word, is taken off them."""
    stops, words = stop_words(query.language), query.tokens.words
    asked = {word for word in words if len(word) >= 5 or len(words) == 1} & stops
    return stops - asked if asked and query.language != "en" else stops


def _stem(sentences: Sentences, stemmer: str, stops: frozenset[str], earlier: list[str]) -> Stems:
    """Number the stems of `sentences`, keeping the numbers that the `earlier` stems have."""
    tokens = sentences.tokens
    if not tokens.words:
        return Stems(earlier, tokens.ids, tokens.bounds, np.zeros(0, bool))
    numbers = numbering(earlier)
    stem_of = number(stem(tokens.words, sentences.language, stemmer), numbers)
    is_stop = np.fromiter(map(stops.__contains__, tokens.words), bool)
    return Stems(list(numbers), stem_of[tokens.ids], tokens.bounds, is_stop[tokens.ids])


@stage
def _stem_body(sentences: Sentences, stemmer: str, stops: frozenset[str]) -> Stems:
    """Kept apart, so that several queries on the same documents share it."""
    return _stem(sentences, stemmer, stops, [])


@stage
def index_terms(sentences: Sentences, known: Sentences, query: Sentences, stemmer: str) -> Terms:
    stops = stop_words_beside(query)
    body = _stem_body(sentences, stemmer, stops)
    known_stems = _stem(known, stemmer, stops, body.words)
    query_stems = _stem(query, stemmer, stops, known_stems.words)
    return Terms(sentences, known, query, query_stems.words, body, known_stems, query_stems)
