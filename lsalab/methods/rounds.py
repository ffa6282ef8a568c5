"""The rounds of `coverage`: what it offers to the selection loop before each pick."""

from dataclasses import dataclass

import numpy as np

from lsalab.methods.concepts import Concepts
from lsalab.selection import Offer, Offers, Strength
from lsalab.selection.loop import EXACT_PICKS
from lsalab.selection.readability import needs_antecedent, refers_back
from lsalab.text.query import parse
from lsalab.text.topic import Topic

# A sentence that leaves less room than this for another is charged for all the room there is.
_LEAST_ROOM = 8
# Past `EXACT_PICKS`, gains are brought up to date only when the picks have grown by this share.
_REFRESH_SHARE = 0.1
_SAME_PART_DISCOUNT = 0.5
# Between these lengths of an answer, in words, the bar for a further sentence rises.
_RISING_WORDS, _HIGH_BARS = (50, 120, 150), (0.9, 1.01)
_MOST_IF_WEAK = 4
_FIRST_ANSWERS = 3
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

    def __post_init__(self) -> None:
        self._held = self.concepts.held.T @ self.worth
        self._costs = length_costs(self.topic, self.length_power)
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

    def rounds(self, allowed: np.ndarray, opening: np.ndarray | None = None) -> Offers:
        """The first pick is from the `opening`, if there is one."""
        if opening is not None:
            self.note((yield self.offer(opening, "best answer to the query")))
        while True:
            offer = self.offer(allowed)
            self.note((yield offer))
            while self._picks > EXACT_PICKS and len(self._pending) < _REFRESH_SHARE * self._picks:
                self.note((yield offer))

    def after(self, answers: Offers, allowed: np.ndarray) -> Offers:
        """The first few `answers`, and then the usual rounds."""
        offer = next(answers)
        for turn in range(_FIRST_ANSWERS):
            pick = yield offer._replace(optional=turn > 0)
            if pick is not None:
                self.note(pick)
            elif not offer.optional:
                break
            try:
                offer = answers.send(pick)
            except StopIteration:
                break
        yield from self.rounds(allowed)


def length_costs(topic: Topic, power: float) -> np.ndarray:
    """Under a limit in sentences, length costs no room, and half as much of a reader's time."""
    return topic.sentences.lengths ** (power if topic.words else power / 2)


def answer_rounds(topic: Topic, scores: np.ndarray, bar: float, is_weak: bool) -> Offers:
    """The best answer however it reads, then others that reach the `bar`. Each is followed by the
    sentence that it needs, where there is room.

    The more has been said in answer to a question, the higher the bar. Key words are a search,
    and get every good hit. If the match `is_weak`, only the closest few are worth a look.
    """
    taken: set[int] = set()
    sentences, said = topic.sentences, 0
    bars = np.maximum(bar, (0, *_HIGH_BARS) if parse(topic.terms()).is_question else (0, 0, 0))
    offer = Offer(np.where(scores > 0, scores, -np.inf), "best answer to the query")
    offer, height = offer._replace(tolerates=Strength.FIRM), None
    while True:
        picks = [(yield offer)]
        before = sentences.previous[picks[0]]
        if (
            before >= 0
            and before not in taken
            and (refers_back if taken else needs_antecedent)(sentences, picks[0])
        ):
            alone = np.full(len(scores), -np.inf)
            alone[before] = scores[picks[0]]
            context = Offer(alone, "the next pick leans on it", 0, Strength.FIRM, optional=True)
            picks += [] if (yield context) is None else [before]
        taken.update(picks)
        if is_weak and len(taken) >= _MOST_IF_WEAK:
            return
        said += sentences.lengths[picks].sum()
        if height != (height := np.interp(said, _RISING_WORDS, bars)):
            above = np.where((scores >= height) & (scores > 0), scores, -np.inf)
            offer = offer._replace(scores=above, reason="bears on the query")
