"""Covering: each round offers the sentence with most weight of concepts for its length."""

from dataclasses import dataclass

import numpy as np

from lsalab.coverage import relevance
from lsalab.coverage.concepts import Concepts
from lsalab.coverage.context import is_reply
from lsalab.selection import Filter, Offer, Offers, Strength
from lsalab.selection.loop import EXACT_PICKS, best_first
from lsalab.text.topic import Topic

# A sentence that leaves less room than this for another is charged for all the room there is.
_LEAST_ROOM = 8
# Past `EXACT_PICKS`, gains are brought up to date only when the picks have grown by this share.
_REFRESH_SHARE = 0.1
_SAME_PART_DISCOUNT = 0.5
_PARTS, ARTICLE_SENTENCES = 8, 150
# How far below the best match the first pick may be, for the sake of reading well.
_SLACK, _SLACK_AMONG_FEW, _FEW_MATCHES, _AS_GOOD = 0.4, 0.75, 20, 0.8
_OPENING = 10  # sentences
_COVERS = "covers most new weight for its length"


@dataclass
class Cover:
    """What each concept is still `worth`, and so what each sentence would gain.

    A sentence's gain is also multiplied by its `emphasis`, and falls with each pick from its own
    part of the text, if there are `parts`.
    """

    topic: Topic
    concepts: Concepts
    worth: np.ndarray
    decay: float
    length_power: float
    emphasis: np.ndarray
    parts: np.ndarray | None = None
    most: int | None = None  # sentences, beside the topic's limit

    def __post_init__(self) -> None:
        self._held = self.concepts.held.T @ self.worth
        self._costs = length_costs(self.topic, self.length_power, self.most)
        self._room = min(self.topic.words or np.inf, self.topic.sentences.lengths.sum() * 2.0)
        self._pending: list[int] = []
        self._picks = 0

    def note(self, pick: int) -> None:
        self._pending.append(pick)
        self._picks += 1

    def _catch_up(self) -> None:
        covered = np.concatenate([self.concepts.of_sentence(pick) for pick in self._pending])
        kept: float | np.ndarray = self.decay
        if len(self._pending) > 1:
            covered, times = np.unique(covered, return_counts=True)
            kept = self.decay**times
        self._held -= self.concepts.totals(covered, self.worth[covered] * (1 - kept))
        self.worth[covered] *= kept
        self._room -= self.topic.sentences.lengths[self._pending].sum()
        if self.parts is not None and self._picks < EXACT_PICKS:
            for pick in self._pending:
                self.emphasis[self.parts == self.parts[pick]] *= _SAME_PART_DISCOUNT
        self._pending.clear()

    def offer(self, allowed: np.ndarray, reason: str = _COVERS) -> Offer:
        if self._pending:
            self._catch_up()
        lengths, room = self.topic.sentences.lengths, self._room
        gains = self.emphasis * self._held
        gains /= self._costs
        if self.topic.words:
            last = ((lengths <= room) & (lengths > room - _LEAST_ROOM)).nonzero()[0]
            gains[last] *= self._costs[last] / room**self.length_power
        gains[~allowed] = -np.inf
        return Offer(gains, reason)

    def opening(self, share: np.ndarray, preferences: list[Filter]) -> Offer:
        offer = self.offer(_opening(self.topic, share, preferences), "best match to the query")
        return offer._replace(judged_alone=True)

    def rounds(self, allowed: np.ndarray, *openings: Offer) -> Offers:
        """The first picks are from the `openings`."""
        for opening in openings:
            self.note((yield opening))
        while True:
            offer = self.offer(allowed)
            self.note((yield offer))
            while self._picks > EXACT_PICKS and len(self._pending) < _REFRESH_SHARE * self._picks:
                self.note((yield offer))


def length_costs(topic: Topic, power: float, most: int | None = None) -> np.ndarray:
    """Under a limit in sentences, length costs no room, and half as much of a reader's time.
    Where the `most` sentences would leave words unused, it costs nothing."""
    return topic.sentences.lengths ** (0.0 if most else power if topic.words else power / 2)


def parts_of(topic: Topic) -> np.ndarray | None:
    """A long document is taken one part after another, unless it sums itself up."""
    sentences = topic.sentences
    if len(sentences.documents) > 1 or not sentences.is_heading.any():
        return None
    if relevance.sums_up(sentences).any() or len(sentences.used) <= ARTICLE_SENTENCES:
        return None
    return sentences.positions * _PARTS // len(sentences.used)


def openings_of_a_document(
    topic: Topic, points: np.ndarray | None, allowed: np.ndarray
) -> list[Offer]:
    """A lone document's likeliest main point, and the reply to a question that it opens with."""
    sentences = topic.sentences
    if points is None or len(sentences.documents) > 1:
        return []
    scores = np.where(allowed, points, -np.inf)
    offers = [Offer(scores, "likeliest main point", tolerates=Strength.MILD, judged_alone=True)]
    replies = [
        at for at in sentences.used[:_OPENING].tolist() if allowed[at] and is_reply(sentences, at)
    ]
    if replies and replies[0] != scores.argmax():
        # It comes with the question, and what follows may well assume the opposite.
        first = scores.copy()
        first[replies[0]] = 2
        offers.insert(0, offers[0]._replace(scores=first, reason="answers the opening question"))
    return offers


def _opening(topic: Topic, share: np.ndarray, preferences: list[Filter]) -> np.ndarray:
    """The sentences from which a broad query's first is taken: those that hold most of it.

    The bar is set by the best one that reads well, unless that holds much less than the best of
    all. Where few sentences match, one of them is the answer, however it reads.
    """
    fitting = (share > 0) & (topic.budget.costs(topic.sentences.lengths) <= topic.budget.size)
    if not fitting.any():
        return share > 0
    best = share[fitting].max()
    slack = _SLACK_AMONG_FEW if np.count_nonzero(share) <= _FEW_MATCHES else _SLACK
    for index in best_first(share, fitting & (share >= slack * best)):
        if not any(preference.refuses(index, {}) for preference in preferences):
            return share >= _AS_GOOD * share[index]
    return share >= _AS_GOOD * best
