"""Stems: one vocabulary for a topic's sentences, its known sentences and its query."""

import itertools
from dataclasses import dataclass

import numpy as np

from lsalab.language.languages import stem, stop_words
from lsalab.language.words import Tokens, number, numbering, tokenize
from lsalab.support.cache import stage
from lsalab.support.readonly import frozen_property
from lsalab.text.sentences import Sentences, split


@dataclass(frozen=True, eq=False)
class Stems(Tokens):
    """Tokens whose `words` are stems. `is_stop` marks each token that was a stop word."""

    is_stop: np.ndarray

    def content(self, index: int) -> set[int]:
        """The stems of text `index` that are not of stop words."""
        own = slice(self.bounds[index], self.bounds[index + 1])
        return set(self.ids[own][~self.is_stop[own]].tolist())

    @property
    def nbytes(self) -> int:
        return 3 * self.ids.nbytes + 60 * len(self.words)


@dataclass(frozen=True, eq=False)
class Terms:
    """A topic as stem numbers. `query` has a row for the title and for each query sentence.

    The stems of the body are numbered first, then those of the known text, then the query's.
    """

    sentences: Sentences
    known_sentences: Sentences
    query_sentences: Sentences
    stemmer: str
    stems: list[str]
    body: Stems
    known: Stems
    query: Stems

    @property
    def nbytes(self) -> int:
        return 8 * len(self.stems)

    def without_query(self, *, known: bool = False) -> "Terms":
        """The body alone, or with the `known` text: what every question on it can share."""
        nothing = split((), self.sentences.language, frozenset())
        known_sentences = self.known_sentences if known and len(self.known) else nothing
        return index_terms(self.sentences, known_sentences, nothing, self.stemmer)

    @frozen_property
    def labels(self) -> list[str]:
        """For each stem, its commonest spelling, which reads better on a plot."""
        labels = list(self.stems)
        tokens = self.sentences.tokens
        stem_of = np.zeros(len(tokens.words), np.int32)
        stem_of[tokens.ids] = self.body.ids
        for word in np.argsort(np.bincount(tokens.ids), kind="stable").tolist():
            labels[stem_of[word]] = tokens.words[word]
        return labels


@stage
def stem_sentences(sentences: Sentences, stemmer: str) -> Stems:
    """Each word's stem, and whether it is a stop word, in its own document's language."""
    tokens, numbers = sentences.tokens, numbering()  # type: ignore[var-annotated]
    ids, is_stop = tokens.ids, np.zeros(len(tokens.ids), bool)
    for language, is_in in sentences.languages.items():
        own = slice(None) if is_in.all() else is_in[tokens.owners]
        occurs = np.zeros(len(tokens.words), bool)
        occurs[tokens.ids[own]] = True
        words = list(itertools.compress(tokens.words, occurs.tolist()))
        stem_of, stops = np.zeros(len(occurs), np.int32), np.zeros(len(occurs), bool)
        stem_of[occurs] = number(stem(words, language, stemmer), numbers)
        stops[occurs] = np.fromiter(map(stop_words(language).__contains__, words), bool)
        ids = ids.copy()
        ids[own], is_stop[own] = stem_of.take(tokens.ids[own]), stops.take(tokens.ids[own])
    return Stems(list(numbers), ids, tokens.bounds, is_stop)


def stem_text(text: str, language: str, stemmer: str) -> set[str]:
    """The stems of one short text's content words."""
    words = [word for word in tokenize([text]).words if word not in stop_words(language)]
    return set(stem(words, language, stemmer))


@stage
def _after(earlier: Stems, sentences: Sentences, stemmer: str) -> Stems:
    """The stems of `sentences`, keeping the numbers that the `earlier` stems have."""
    own = stem_sentences(sentences, stemmer)
    new = [word for word in own.words if word not in earlier.numbers]
    added = dict(zip(new, itertools.count(len(earlier.words))))
    ids = [added[word] if word in added else earlier.numbers[word] for word in own.words]
    return Stems(earlier.words + new, np.array(ids, np.int32)[own.ids], own.bounds, own.is_stop)


@stage
def index_terms(sentences: Sentences, known: Sentences, query: Sentences, stemmer: str) -> Terms:
    body = stem_sentences(sentences, stemmer)
    earlier = _after(body, known, stemmer)
    asked = _after(earlier if len(known) else body, query, stemmer)
    return Terms(sentences, known, query, stemmer, asked.words, body, earlier, asked)
