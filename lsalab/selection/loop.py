"""The one greedy loop: budget, margin, filters, ties, and the record of each decision."""

import itertools
from collections.abc import Generator, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lsalab.errors import InputError
from lsalab.selection.filters import Filter, Strength, headings, repeats
from lsalab.selection.summary import Pick, Refusal, Summary
from lsalab.text.topic import Topic

_RUNNERS_UP = 10
_RECORDED = 30
_SHORTLIST = 64


class Offer(NamedTuple):
    """Every sentence's score in one round, and what taking the best would mean.

    A score of -inf keeps a sentence out of the round. Picks are ordered by `group` first.
    """

    scores: np.ndarray
    reason: str = "highest score"
    group: int = 0


# A method whose scores depend on what is chosen is a generator: `pick = yield Offer(...)`.
Offers = Generator[Offer, int, None]


def select(
    topic: Topic,
    scores: ArrayLike | Offer | Offers,
    *,
    filters: Sequence[Filter] = (),
    margin: int = 0,
    dimensions: int = 0,
) -> Summary:
    """Take the best sentence that fits and that no filter refuses, again and again, until the
    summary is within `margin` words of the topic's limit. A tie goes to the earlier sentence.

    Whatever the `filters`, headings and word-for-word repeats are passed over.
    """
    offers = scores if isinstance(scores, Generator) else _always(scores)
    selection = _Selection(topic, filters)
    margin = margin if topic.budget.unit == "words" else 0
    offer = first = next(offers)
    while (pick := selection.take(offer)) is not None and selection.room > margin:
        try:
            offer = offers.send(pick)
        except StopIteration:
            break
    if not selection.picks:
        raise InputError(selection.why_empty(first.scores))
    refused = selection.refusals(first.scores, offer.scores)
    return Summary(topic, selection.in_reading_order(), refused, dimensions=dimensions)


def _always(scores: ArrayLike | Offer) -> Offers:
    offer = scores if isinstance(scores, Offer) else Offer(np.asarray(scores, dtype=float))
    while True:
        yield offer


def best_first(scores: np.ndarray, allowed: np.ndarray) -> Iterator[int]:
    """The allowed indices by falling score. Scores that differ only by rounding tie."""
    indices = np.flatnonzero(allowed)
    if not len(indices):
        return
    values = scores[indices]
    values = np.rint(values * (1e9 / (np.abs(values).max() or 1)))
    yield int(indices[values.argmax()])
    # Most rounds end within a few candidates, so the rest is sorted only if it is reached.
    bar = np.partition(values, -_SHORTLIST)[-_SHORTLIST] if len(values) > _SHORTLIST else -np.inf
    for part, skipped in ((values >= bar, 1), (values < bar, 0)):
        yield from indices[part][np.argsort(-values[part], kind="stable")][skipped:].tolist()


class _Selection:
    def __init__(self, topic: Topic, filters: Sequence[Filter]) -> None:
        self.limit = self.room = int(topic.budget.size)
        self.costs = topic.budget.costs(topic.sentences.lengths)
        self.sentences = sentences = topic.sentences
        every = [*filters, repeats(sentences), headings(sentences)]
        self.filters = sorted(every, key=lambda each: -each.strength)
        self.chosen: list[int] = []
        self.picks: list[tuple[int, Pick]] = []
        # The strongest objection found so far to each sentence; a chosen one counts as ruled out.
        self.objections = np.zeros(len(sentences), np.int8)
        self.passed_over: dict[int, tuple[float, str]] = {}

    def take(self, offer: Offer) -> int | None:
        """Add the offer's best acceptable sentence, and return its index."""
        scores = offer.scores
        if scores.shape != self.objections.shape or not (scores < np.inf).all():
            raise InputError(f"scores must be {len(self.sentences)} numbers, none of them NaN")
        open_now = (self.costs <= self.room) & (scores > -np.inf)
        lenience = Strength.FIRM if not self.chosen else int(2 * self.room > self.limit)
        for tolerated in range(lenience + 1):
            for index in best_first(scores, open_now & (self.objections <= tolerated)):
                objection = next((f for f in self.filters if f.refuses(index, self.chosen)), None)
                if objection is None or objection.strength <= tolerated:
                    self._add(index, offer)
                    return index
                self.objections[index] = objection.strength
                self.passed_over[index] = (float(scores[index]), objection.reason)
        return None

    def _add(self, index: int, offer: Offer) -> None:
        lengths, score = self.costs, float(offer.scores[index])
        too_long = (lengths > self.room) & (offer.scores > score) & (self.objections == 0)
        for other in itertools.islice(best_first(offer.scores, too_long), 2):
            reason = f"too long: {lengths[other]} words, with {self.room} left"
            self.passed_over.setdefault(other, (float(offer.scores[other]), reason))

        self.chosen.append(index)
        self.room -= int(lengths[index])
        self.objections[index] = Strength.RULE
        self.passed_over.pop(index, None)
        # The next sentence may have been waiting for this one as its antecedent.
        following = self.objections[index + 1 : index + 2]
        following[following < Strength.RULE] = 0
        sentence = vars(self.sentences[index])
        pick = Pick(**sentence, rank=len(self.chosen), score=score, reason=offer.reason)
        self.picks.append((offer.group, pick))

    def in_reading_order(self) -> tuple[Pick, ...]:
        """By group, then by document (in date order), then as in the source (Bell §3.6)."""
        order, document = self.sentences.document_order, self.sentences.document
        picks = sorted(self.picks, key=lambda p: (p[0], order[document[p[1].index]], p[1].index))
        return tuple(pick for _, pick in picks)

    def refusals(self, first: np.ndarray, last: np.ndarray) -> tuple[Refusal, ...]:
        """Those passed over for a pick, then the best of the first round that never came up."""
        record = dict(itertools.islice(self.passed_over.items(), _RECORDED))
        first = np.where(first > -np.inf, first, last)
        waiting = (self.objections == 0) & (first > -np.inf)
        for index in itertools.islice(best_first(first, waiting), _RUNNERS_UP):
            reason = "outranked until no room was left"
            if last[index] < 0.9 * first[index]:
                reason = "its score fell as others were chosen"
            record.setdefault(index, (float(first[index]), reason))
        return tuple(
            Refusal(**vars(self.sentences[index]), score=score, reason=reason)
            for index, (score, reason) in record.items()
        )

    def why_empty(self, scores: np.ndarray) -> str:
        waiting = self.sentences.lengths[(scores > -np.inf) & (self.objections < Strength.RULE)]
        if len(waiting):
            return (
                f"no sentence fits the {self.limit}-word limit; "
                f"the shortest that would do has {waiting.min()} words"
            )
        reasons = dict.fromkeys(reason for _, reason in self.passed_over.values())
        return f"every sentence was refused: {'; '.join(reasons) or 'none has a score'}"
