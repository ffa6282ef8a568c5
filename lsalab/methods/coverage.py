"""The default method: relevant sentences give their word pairs weight, and selection covers as
much of that weight as fits. docs/coverage.md explains each step."""

from dataclasses import dataclass

import numpy as np

from lsalab.matrix import TermMatrix, content_matrix
from lsalab.methods import relevance
from lsalab.methods.concepts import Concepts, find_concepts
from lsalab.methods.method import Method, dimensions_parameter, parameter, stemmer_parameter
from lsalab.selection import Filter, Offer, Offers, Summary, readability, select
from lsalab.selection.loop import best_first
from lsalab.selection.summary import nothing_new
from lsalab.text.query import focus
from lsalab.text.topic import Topic

# Every sentence of a relevant document counts a little, but never so much in all as to drown
# the query in a very long one.
_FLOOR, _FLOOR_SENTENCES = 0.04, 1000
_UNRELATED = 0.0005
_FEW_MATCHES = 20
_LEAST_ROOM = 8
_COVERS = "covers most new weight for its length"


@dataclass(frozen=True, kw_only=True)
class Coverage(Method):
    """Generic, query-focused and update summaries, with one configuration for all three."""

    name = "coverage"

    dimensions: int = dimensions_parameter(10, "Topics that the query is projected on", 50)
    latent: float = parameter(0.5, "Share of relevance that comes from those topics", 0, 1)
    sharpening: float = parameter(1.5, "Favour close matches when few documents match", 0, 5)
    context: float = parameter(0.4, "Share of relevance that comes from neighbours", 0, 0.9)
    document_focus: float = parameter(1.0, "Power of the document's own relevance", 0, 3)
    lead_bonus: float = parameter(2.0, "Extra weight for the start of each document", 0, 10)
    personal_weight: float = parameter(0.4, "Weight of sentences with I, we or you", 0.01, 1)
    novelty: float = parameter(1.0, "Power of the share that is not yet known", 0, 4)
    max_known: float = parameter(0.6, "Refuse if one known sentence holds this share", 0.1, 1)
    word_weight: float = parameter(0.1, "Weight of a single word against a pair", 0, 2)
    stop_pair_weight: float = parameter(0.7, "Weight of a pair of stop words", 0, 1)
    singleton_weight: float = parameter(0.25, "Weight of a concept seen only once", 0.01, 1)
    decay: float = parameter(0.35, "What a concept is still worth once covered", 0, 1)
    length_power: float = parameter(0.8, "Power of the length that divides a gain", 0, 1.5)
    shortest: int = parameter(8, "Prefer sentences of at least this many words", 0, 30)
    max_overlap: float = parameter(0.75, "Refuse at this share of stems in one pick", 0.1, 1)
    readable: bool = parameter(True, "Prefer whole sentences that stand on their own")
    stemmer: str = stemmer_parameter()

    def matrix(self, topic: Topic) -> TermMatrix:
        return content_matrix(topic.terms(self.stemmer))

    def summarize(self, topic: Topic) -> Summary:
        sentences, matrix = topic.sentences, self.matrix(topic)
        asked = focus(topic, matrix.terms)
        match = relevance.match_query(matrix, asked) if len(asked) else None
        weights, eligible, k = np.ones(len(sentences)), np.ones(len(sentences), bool), 0
        if match:
            weights, eligible, k = self._query_relevance(matrix, match)
        if len(sentences.documents) > 1:
            weights *= 1 + self.lead_bonus / (1 + sentences.positions)
        weights[relevance.is_personal(sentences)] *= self.personal_weight

        preferences = readability.preferences(sentences, self.shortest) if self.readable else []
        filters = [readability.near_duplicates(matrix.terms.body, self.max_overlap), *preferences]
        is_new = np.ones(len(sentences), bool)
        if len(topic.known_sentences):
            told, is_reprint, is_changed = relevance.familiarity(matrix)
            is_new = is_changed | ((told < self.max_known - 1e-9) & ~is_reprint)
            if not (is_new & (match.share > 0 if match else ~sentences.is_heading)).any():
                return nothing_new(topic)
            # A correction is news, however much of its wording is old.
            told = np.where(is_changed, np.minimum(told, self.max_known), told)
            weights *= (1.001 - told) ** self.novelty
            filters.append(Filter("already known", lambda index, _: not is_new[index]))

        opening = _answers(topic, match.share * is_new, preferences) if match else None
        offers = self._offers(topic, find_concepts(matrix), weights, eligible, opening)
        return select(topic, offers, filters=filters, dimensions=k)

    def _query_relevance(
        self, matrix: TermMatrix, match: relevance.QueryMatch
    ) -> tuple[np.ndarray, np.ndarray, int]:
        """Each sentence's relevance, whether it bears on the query at all, and the k used."""
        sentences = matrix.terms.sentences
        direct = 0.6 * match.cosine + 0.4 * match.share
        off_query = 1 - relevance.document_relevance(sentences, direct).mean()
        direct = relevance.scaled(direct) ** (1 + self.sharpening * off_query**4)
        own, k = direct, 0
        if self.latent:
            space = relevance.topic_space(matrix, self.dimensions)
            own, k = direct + self.latent * (relevance.project(space, direct) - direct), len(space)
        own = relevance.scaled(own)
        own += self.context * (relevance.neighbourhood(sentences, own) - own)
        documents = relevance.document_relevance(sentences, direct) ** self.document_focus
        floor = _FLOOR * min(1, _FLOOR_SENTENCES / len(sentences))
        weights = (own + floor) * documents[sentences.document]
        return weights, (own > _UNRELATED) & (weights > 0), k

    def _offers(
        self,
        topic: Topic,
        concepts: Concepts,
        weights: np.ndarray,
        eligible: np.ndarray,
        opening: np.ndarray | None,
    ) -> Offers:
        worth = concepts.holds @ weights
        worth[concepts.is_word] *= self.word_weight
        worth[concepts.is_stop_pair] *= self.stop_pair_weight
        worth[concepts.is_singleton] *= self.singleton_weight
        lengths, room = topic.sentences.lengths, min(topic.words or 2**30, 2**30)
        held, costs = concepts.holds.T @ worth, lengths**self.length_power
        allowed = eligible if opening is None else opening
        reason = _COVERS if opening is None else "best answer to the query"
        while True:
            # A sentence that leaves too little room for another costs all the room there is.
            is_last = (lengths <= room) & (lengths > room - _LEAST_ROOM)
            gains = held / np.where(is_last, room**self.length_power, costs)
            gains[~allowed] = -np.inf
            pick = yield Offer(gains, reason)
            covered = concepts.of_sentence(pick)
            held -= concepts.totals(covered, worth[covered] * (1 - self.decay))
            worth[covered] *= self.decay
            room, allowed, reason = room - int(lengths[pick]), eligible, _COVERS


def _answers(topic: Topic, share: np.ndarray, preferences: list[Filter]) -> np.ndarray:
    """The sentences from which the first is taken: those that hold most of the query.

    The bar is set by the best one that reads well, unless that holds much less than the best of
    all. Where few sentences match, one of them is the answer, however it reads.
    """
    sentences = topic.sentences
    fitting = (share > 0) & (topic.budget.costs(sentences.lengths) <= topic.budget.size)
    if not fitting.any():
        return share > 0
    best = share[fitting].max()
    slack = 0.75 if np.count_nonzero(share) <= _FEW_MATCHES else 0.4
    for index in best_first(share, fitting & ~sentences.is_heading & (share >= slack * best)):
        if not any(preference.refuses(index, []) for preference in preferences):
            return share >= 0.8 * share[index]
    return share >= 0.8 * best
