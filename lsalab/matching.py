"""Where the query's words are, and whether any sentence has enough of them to be an answer."""

import re
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from lsalab.cache import stage
from lsalab.readonly import frozen_property
from lsalab.text.query import parse
from lsalab.text.sentences import Sentences
from lsalab.text.terms import Stems, Terms, stem_sentences

# What a word counts for in a neighbouring sentence or the heading, and in a related form.
_NEARBY, _KINDRED = 0.7, 0.65
_LITTLE, _HALF, _BEYOND_CHANCE = 0.42, 0.55, 1.3
_SHORTEST_ROOT = {"en": 5, "th": 4, "zh": 2, "ja": 2}
_USUAL_SHORTEST_ROOT = 3
# Past this many query words × sentences, only the first words of a query are followed.
_MOST_CELLS, _FEWEST_FOLLOWED = 20_000_000, 16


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

    def _share(self, presence: np.ndarray) -> np.ndarray:
        return (self.weights @ presence / (self.weights.sum() or 1)).astype(float)

    @frozen_property
    def own(self) -> np.ndarray:
        """The share that each sentence's own words hold."""
        return self._share(self.presence)

    @frozen_property
    def _cells(self) -> tuple[np.ndarray, np.ndarray]:
        return np.divmod((self.presence > 0).ravel().nonzero()[0], self.presence.shape[1])

    @frozen_property
    def _nearby(self) -> np.ndarray:
        sentences, presence = self.terms.sentences, self.presence
        around = np.zeros((len(presence), len(sentences) + 1), np.float32)
        rows, columns = self._cells
        # A missing neighbour is -1, the spare column.
        around[rows, sentences.previous[columns]] = _NEARBY
        around[rows, sentences.following[columns]] = _NEARBY
        for row, start, end in self._headings:
            around[row, start:end] = _NEARBY * sentences.in_use[start:end]
        return np.maximum(presence, around[:, :-1])

    @frozen_property
    def _headings(self) -> list[tuple[int, int, int]]:
        """Each row whose stem is in a heading, with the run of sentences under that heading."""
        headed, names = _headed(self.terms.sentences, self.terms.stemmer), self.terms.stems
        stems = enumerate(self.stems.tolist())
        return [(row, *run) for row, stem in stems for run in headed.get(names[stem], ())]

    @frozen_property
    def in_heading(self) -> np.ndarray:
        """The share in the heading above each sentence."""
        shares = np.zeros(self.presence.shape[1])
        for row, start, end in set(self._headings):
            shares[start:end] += self.weights[row] / self.weights.sum()
        return shares

    @frozen_property
    def with_context(self) -> np.ndarray:
        """The share in each sentence, counting its two neighbours and its heading for less."""
        return self._share(self._nearby)

    def _in_runs(self, run: np.ndarray) -> np.ndarray:
        """Presence anywhere in each run of sentences, numbered in ascending order."""
        rows, columns = self._cells
        anywhere = np.zeros((len(self.presence), run[-1] + 1), np.float32)
        np.maximum.at(anywhere, (rows, run[columns]), self.presence[rows, columns])
        return anywhere

    @frozen_property
    def in_paragraph(self) -> np.ndarray:
        """The share in each sentence's paragraph, or else nearby."""
        paragraph = self.terms.sentences.paragraph
        return self._share(np.maximum(self._in_runs(paragraph).take(paragraph, 1), self._nearby))

    @frozen_property
    def in_document(self) -> np.ndarray:
        """The share in each sentence's document."""
        document = self.terms.sentences.document
        return self._share(self._in_runs(document))[document]

    @frozen_property
    def strength(self) -> float:
        """The best share, with context, that any sentence has of any sentence of the query."""
        parts = [part.astype(np.float32) for part in self.asked * self.idf if part.any()]
        return max((float((p @ self._nearby).max() / p.sum()) for p in parts), default=0)

    def rarity(self, share: float) -> float:
        """How rare this `share` of the query is: at 1, chance would put it in one sentence."""
        return float(share * self.weights.sum() / np.log(len(self.terms.sentences.used) + 1))

    @property
    def is_weak(self) -> bool:
        """No sentence has much of the query, or about half and no more than chance could give."""
        could_be_chance = self.strength < _HALF and self.rarity(self.strength) < _BEYOND_CHANCE
        return self.strength < _LITTLE or could_be_chance

    def bm25(self, k1: float, b: float, *, kindred: bool = False) -> np.ndarray:
        """Okapi BM25, with sentences for documents; counting related forms, if `kindred`."""
        body, used = self.terms.body, len(self.terms.sentences.used)
        rows, columns, counts = self.entries
        lengths = body.lengths * (used / max(len(body.ids), 1))
        worth = bm25_saturation(counts, lengths[columns], k1, b)
        if not kindred:
            idf = bm25_idf(np.bincount(rows, minlength=len(self.stems)), used)
            return np.bincount(columns, idf[rows] * worth, len(body))
        once = bm25_saturation(np.ones(1), lengths, k1, b)
        again = np.bincount(columns, self.weights[rows] * (worth - once[columns]), len(body))
        return self.own * self.weights.sum() * once + again


@stage
def match_query(terms: Terms) -> Match:
    asked, body, n = parse(terms), terms.body, len(terms.body)
    sought = np.flatnonzero((asked.weights == 1) | ((asked.weights > 0) & asked.occurs))
    stems = list(dict.fromkeys(asked.stems[sought].tolist()))
    stems = stems[: max(_MOST_CELLS // n, _FEWEST_FOLLOWED)]

    row_of = np.full(len(terms.stems), -1, np.int32)
    for row, stem in enumerate(stems):
        row_of[_kindred(body, terms.stems[stem], terms.query_sentences.language)] = row
    row_of[stems] = range(len(stems))
    hits = (row_of >= 0)[body.ids].nonzero()[0]
    rows, columns = row_of[body.ids[hits]], body.owners[hits]
    is_same = np.array(stems, int)[rows] == body.ids[hits]
    cells, counts = np.unique((rows * np.int64(n) + columns)[is_same], return_counts=True)
    presence = np.zeros((len(stems), n), np.float32)
    presence[rows, columns] = _KINDRED
    presence.flat[cells] = 1

    sought = sought[np.isin(asked.stems[sought], stems)]
    by_sentence = np.zeros((len(terms.query), len(stems)))
    by_sentence[terms.query.owners[sought], row_of[asked.stems[sought]]] = asked.weights[sought]
    return Match(terms, np.array(stems, int), by_sentence, presence, (*np.divmod(cells, n), counts))


@stage
def _listing(body: Stems) -> str:
    return "\n".join(["", *body.words, ""])


def _kindred(body: Stems, stem: str, language: str) -> list[int]:
    """The stems that start as `stem` does, which stemmers leave apart: "Norman" and "Normandy".
    Outside English, which writes its compounds apart, they may share any part."""
    shortest = _SHORTEST_ROOT.get(language, _USUAL_SHORTEST_ROOT)
    if stem.isascii() and language in ("zh", "ja"):
        shortest = _SHORTEST_ROOT["en"]
    if len(stem) < shortest or stem[0].isdigit():
        return []
    listing, root = _listing(body), stem[: max(len(stem) - 1, shortest + 1)]
    # English stems one letter apart are mostly other words: "elect" and "electr(icity)".
    found = {stem[:size] for size in range(shortest, len(stem) - (language == "en"))}
    if language != "en":
        found |= {stem[-size:] for size in range(shortest, len(stem))}
    for hit in re.finditer(re.escape(f"\n{root}" if language == "en" else root), listing):
        start = listing.rfind("\n", 0, hit.start() + 1) + 1
        found.add(listing[start : listing.find("\n", hit.end())])
    return [body.numbers[each] for each in found if each in body.numbers]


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
