"""Where the query's words are, and whether any sentence has enough of them to be an answer."""

import functools
import re
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from lsalab.language import english
from lsalab.language.languages import stem as stem_words
from lsalab.support.cache import stage
from lsalab.support.readonly import frozen_property
from lsalab.text.query import parse
from lsalab.text.sentences import Sentences
from lsalab.text.terms import Stems, Terms, stem_sentences

# What a word counts for in a neighbouring sentence or the heading, and in a related form.
_NEARBY, _RELATED_FORM = 0.7, 0.65
_LITTLE, _HALF, _BEYOND_CHANCE = 0.42, 0.55, 1.3
_SHORTEST_ROOT = {"en": 5, "th": 4, "zh": 2, "ja": 2}
_USUAL_SHORTEST_ROOT = 3
# Past this many query words × sentences, only the first words of a query are followed.
_MOST_CELLS, _FEWEST_FOLLOWED = 20_000_000, 16


def scaled(values: np.ndarray) -> np.ndarray:
    """To a maximum of 1."""
    return values / (values.max(initial=0) or 1)


def bm25_idf(holders: np.ndarray, sentences: int) -> np.ndarray:
    """Robertson and Spärck Jones's weight, in the form that is never negative."""
    return np.log(1 + (sentences - holders + 0.5) / (holders + 0.5))


def bm25_saturation(count: np.ndarray, length: np.ndarray, k1: float, b: float) -> np.ndarray:
    """What `count` occurrences are worth in a sentence of this `length`, relative to the mean."""
    return count * (k1 + 1) / (count + k1 * (1 - b + b * length))


@dataclass(frozen=True, eq=False)
class Match:
    """The query's distinct stems (rows) against the sentences (columns).

    Each share is of the query's whole weight, in which words that never occur weigh most.
    """

    terms: Terms
    stems: np.ndarray
    asked: np.ndarray  # query sentences × stems: how surely each is sought
    presence: np.ndarray  # 1 where a sentence has the stem, and less for a related form
    entries: tuple[np.ndarray, np.ndarray, np.ndarray]  # row, column and count of the stem itself

    @property
    def nbytes(self) -> int:
        return 3 * self.presence.nbytes

    @frozen_property
    def idf(self) -> np.ndarray:
        return bm25_idf(self.presence.sum(axis=1), len(self.terms.sentences.used))

    @frozen_property
    def weights(self) -> np.ndarray:
        return (self.idf * self.asked.max(axis=0, initial=0)).astype(np.float32)

    def share(self, presence: np.ndarray) -> np.ndarray:
        return (self.weights @ presence / (self.weights.sum() or 1)).astype(float)

    @frozen_property
    def own(self) -> np.ndarray:
        """The share that each sentence's own words hold."""
        return self.share(self.presence)

    @frozen_property
    def mentions(self) -> np.ndarray:
        """The flat indices at which `presence` is not 0."""
        return (self.presence > 0).ravel().nonzero()[0]

    @frozen_property
    def nearby(self) -> np.ndarray:
        """`presence`, counting each sentence's two neighbours and its heading for less."""
        sentences, presence = self.terms.sentences, self.presence
        around = np.zeros((len(presence), len(sentences) + 1), np.float32)
        rows, columns = np.divmod(self.mentions, len(sentences))
        # A missing neighbour is -1, the spare column.
        around[rows, sentences.previous[columns]] = _NEARBY
        around[rows, sentences.following[columns]] = _NEARBY
        headed = _headed(sentences, self.terms.stemmer)
        for row, stem in enumerate(self.stems.tolist()):
            for start, end in headed.get(self.terms.stems[stem], ()):
                around[row, start:end] = _NEARBY * sentences.in_use[start:end]
        return np.maximum(presence, around[:, :-1])

    @frozen_property
    def with_context(self) -> np.ndarray:
        return self.share(self.nearby)

    @property
    def is_on_subject(self) -> np.ndarray:
        """Whether each sentence's paragraph has any of the query."""
        paragraph = self.terms.sentences.paragraph
        return np.bincount(paragraph, self.own)[paragraph] > 0

    @frozen_property
    def reach(self) -> np.ndarray:
        """A quick guess at how much each sentence bears on the query; 0 if not at all."""
        return self.scaled_bm25 + self.with_context

    @frozen_property
    def strength(self) -> float:
        """The best share, with context, that any sentence has of any sentence of the query."""
        parts = [part.astype(np.float32) for part in self.asked * self.idf if part.any()]
        return max((float((p @ self.nearby).max() / p.sum()) for p in parts), default=0)

    @property
    def rarity(self) -> float:
        """At 1, chance would bring that `strength` of the query together in one sentence."""
        sentences = len(self.terms.sentences.used)
        return float(self.strength * self.weights.sum() / np.log(sentences + 1))

    @property
    def is_weak(self) -> bool:
        """No sentence has much of the query, or about half and no more than chance could give."""
        return self.strength < _LITTLE or (self.strength < _HALF and self.rarity < _BEYOND_CHANCE)

    @property
    def is_their_subject(self) -> bool:
        """Whether the average document has a third of it, however far apart the words are."""
        sentences = self.terms.sentences
        rows, columns = np.divmod(self.mentions, len(sentences))
        held = np.zeros((len(self.stems), len(sentences.documents)))
        np.maximum.at(held, (rows, sentences.document[columns]), self.presence[rows, columns])
        return bool(self.share(held).mean() >= 1 / 3)

    def bm25(self, k1: float = 1.2, b: float = 0.75) -> np.ndarray:
        """Okapi BM25, with sentences for documents."""
        body, used = self.terms.body, len(self.terms.sentences.used)
        rows, columns, counts = self.entries
        lengths = body.lengths[columns] * (used / max(len(body.ids), 1))
        idf = bm25_idf(np.bincount(rows, minlength=len(self.stems)), used)
        return np.bincount(columns, idf[rows] * bm25_saturation(counts, lengths, k1, b), len(body))

    @frozen_property
    def scaled_bm25(self) -> np.ndarray:
        return scaled(self.bm25())


@stage
def match_query(terms: Terms) -> Match:
    asked, body, n = parse(terms), terms.body, len(terms.body)
    sought = np.flatnonzero((asked.weights == 1) | ((asked.weights > 0) & asked.occurs))
    stems = list(dict.fromkeys(asked.stems[sought].tolist()))
    stems = stems[: max(_MOST_CELLS // n, _FEWEST_FOLLOWED)]

    row_of = np.full(len(terms.stems), -1, np.int32)
    for row, stem in enumerate(stems):
        row_of[_related_forms(terms, terms.stems[stem])] = row
    row_of[stems] = range(len(stems))
    hits = (row_of >= 0)[body.ids].nonzero()[0]
    for stem, spelling in asked.spellings.items():
        own = np.flatnonzero(body.ids[hits] == stem)
        texts = (terms.sentences.texts[at] for at in body.owners[hits[own]].tolist())
        hits = np.delete(hits, own[[not spelling.search(text) for text in texts]])
    rows, columns = row_of[body.ids[hits]], body.owners[hits]
    is_same = np.array(stems, int)[rows] == body.ids[hits]
    cells, counts = np.unique((rows * np.int64(n) + columns)[is_same], return_counts=True)
    presence = np.zeros((len(stems), n), np.float32)
    presence[rows, columns] = _RELATED_FORM
    presence.flat[cells] = 1

    sought = sought[np.isin(asked.stems[sought], stems)]
    by_sentence = np.zeros((len(terms.query), len(stems)))
    by_sentence[terms.query.owners[sought], row_of[asked.stems[sought]]] = asked.weights[sought]
    return Match(terms, np.array(stems, int), by_sentence, presence, (*np.divmod(cells, n), counts))


@stage
def _listing(body: Stems) -> str:
    return "\n".join(["", *body.words, ""])


def _related_forms(terms: Terms, stem: str) -> list[int]:
    """The documents' stems of the same word, or a related one, which stemmers leave apart."""
    body, language = terms.body, terms.query_sentences.language
    found = _sharing_a_root(body, stem, language)
    if language == "en":
        found.update(_irregular_forms(terms.stemmer).get(stem, ()))
    return [body.numbers[each] for each in found if each in body.numbers]


@functools.cache
def _irregular_forms(stemmer: str) -> dict[str, list[str]]:
    words = (stem_words(forms, "en", stemmer) for forms in english.IRREGULAR_FORMS)
    return {form: forms for forms in words for form in forms}


def _sharing_a_root(body: Stems, stem: str, language: str) -> set[str]:
    """The stems that start as `stem` does: "Norman" and "Normandy". Outside English, which writes
    its compounds apart, they may share any part."""
    shortest = _SHORTEST_ROOT.get(language, _USUAL_SHORTEST_ROOT)
    if stem.isascii() and language in ("zh", "ja"):
        shortest = _SHORTEST_ROOT["en"]
    if len(stem) < shortest or stem[0].isdigit():
        return set()
    listing, root = _listing(body), stem[: max(len(stem) - 1, shortest + 1)]
    # English stems one letter apart are mostly other words: "elect" and "electr(icity)".
    found = {stem[:size] for size in range(shortest, len(stem) - (language == "en"))}
    if language != "en":
        found |= {stem[-size:] for size in range(shortest, len(stem))}
    for hit in re.finditer(re.escape(f"\n{root}" if language == "en" else root), listing):
        start = listing.rfind("\n", 0, hit.start() + 1) + 1
        found.add(listing[start : listing.find("\n", hit.end())])
    return found


@stage
def _headed(sentences: Sentences, stemmer: str) -> dict[str, list[tuple[int, int]]]:
    """For each stem of a heading, the runs of sentences that stand under such a heading."""
    places, runs = sentences.is_heading.nonzero()[0], defaultdict(list)
    if len(places):
        stems = stem_sentences(sentences.only(places), stemmer)
        document_ends = sentences.document.searchsorted(sentences.document[places], "right")
        ends = np.minimum(np.append(places[1:], len(sentences)), document_ends).tolist()
        for heading, stem in zip(stems.owners.tolist(), stems.ids.tolist(), strict=True):
            runs[stems.words[stem]].append((places[heading] + 1, ends[heading]))
    return dict(runs)
