"""The one greedy loop: budget, margin, filters, ties, and the record of each decision."""

import itertools
from collections.abc import Generator, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lsalab.errors import InputError
from lsalab.selection.filters import Chosen, Filter, Strength, repeats
from lsalab.selection.summary import Pick, Refusal, Summary
from lsalab.text.changes import replaced
from lsalab.text.topic import Topic

# Past this many picks an offer that is made again is not ranked again, so time stays linear.
EXACT_PICKS = 64
_RUNNERS_UP, _RECORDED, _TOO_LONG_RECORDED = 10, 30, 2
_SHORTLIST = 64
_DISTINCT_SCORES = 1e9
_NOTICEABLE_FALL = 0.9


class Offer(NamedTuple):
    """Every sentence's score in one round, and what taking the best would mean.

    A score of -inf keeps a sentence out of the round. Picks are ordered by `group` first.
    Filters up to the strength that it `tolerates` are lifted. If no sentence can be taken, the
    summary ends, unless the offer is `optional`: then its maker is sent None.
    """

    scores: np.ndarray
    reason: str = "highest score"
    group: int = 0
    tolerates: int = 0
    optional: bool = False


# A method whose scores depend on what is chosen is a generator: `pick = yield Offer(...)`.
Offers = Generator[Offer, Any, None]


def select(
    topic: Topic,
    scores: ArrayLike | Offer | Offers,
    *,
    filters: Sequence[Filter] = (),
    margin: int = 0,
    dimensions: int = 0,
) -> Summary:
    """Turn scores into a summary: take the best sentence that fits, again and again.

    Sentences that are set aside, and word-for-word repeats, are never taken. A tie goes to the
    earlier sentence.

    Parameters
    ----------
    topic : Topic
    scores : array of shape (len(topic.sentences),), Offer, or a generator of Offers
        A generator is sent the index of each pick, and so can change its scores.
    filters : sequence of Filter
        Reasons to pass over a sentence.
    margin : int
        Stop once within this many words of a word limit.
    dimensions : int
        The number of latent dimensions behind the scores, for the record.

    Examples
    --------
    >>> topic = lsalab.read_topic(text="Rain fell. The old bridge was shut.", sentences=1)
    >>> select(topic, topic.sentences.lengths).text
    'The old bridge was shut.'
    """
    offers = scores if isinstance(scores, Generator) else _always(scores)
    selection = _Selection(topic, filters)
    margin = margin if topic.budget.unit == "words" else 0
    offer = first = next(offers)
    while ((pick := selection.take(offer)) is not None or offer.optional) and (
        selection.room > margin or not selection.chosen
    ):
        try:
            offer = offers.send(pick)
        except StopIteration:
            break
    if not selection.picks:
        raise InputError(selection.why_empty(offer.scores))
    refused = selection.refusals(first.scores, offer.scores)
    return Summary.of(topic, selection.in_reading_order(), refused=refused, dimensions=dimensions)


def _always(scores: ArrayLike | Offer) -> Offers:
    offer = scores if isinstance(scores, Offer) else Offer(np.asarray(scores, dtype=float))
    while True:
        yield offer


def best_first(scores: np.ndarray, allowed: np.ndarray) -> Iterator[int]:
    """The allowed indices by falling score. Scores that differ only by rounding tie."""
    indices = allowed.nonzero()[0]
    if not len(indices):
        return
    values = scores.take(indices)
    values = np.rint(values * (_DISTINCT_SCORES / (max(values.max(), -values.min()) or 1)))
    yield int(indices[values.argmax()])
    # Most rounds end within a few candidates, so the rest is sorted only if it is reached.
    bar = np.partition(values, -_SHORTLIST)[-_SHORTLIST] if len(values) > _SHORTLIST else -np.inf
    for part, skipped in ((values >= bar, 1), (values < bar, 0)):
        yield from indices[part][np.argsort(-values[part], kind="stable")][skipped:].tolist()


class _Selection:
    def __init__(self, topic: Topic, filters: Sequence[Filter]) -> None:
        self.topic, self.sentences = topic, topic.sentences
        self.room = int(topic.budget.size)
        self.costs = topic.budget.costs(self.sentences.lengths)
        self.filters = sorted([*filters, repeats(self.sentences)], key=lambda each: -each.strength)
        self.chosen: Chosen = {}
        self.picks: list[tuple[int, int, float, str]] = []
        # The strongest objection found so far to each sentence; a chosen one counts as ruled out.
        self.objections = np.where(self.sentences.in_use, np.int8(0), np.int8(Strength.RULE))
        self.passed_over: dict[int, tuple[float, str]] = {}
        self._offer: Offer | None = None
        self._queue: Iterator[int] = iter(())

    def take(self, offer: Offer) -> int | None:
        """Add the offer's best acceptable sentence, and return its index."""
        goes_on = offer is self._offer and len(self.chosen) >= EXACT_PICKS
        index = next(self._queue, None) if goes_on else None
        if index is None:
            self._offer, self._queue = offer, self._acceptable(offer)
            index = next(self._queue, None)
        if index is not None:
            self._add(index, offer)
        return index

    def _lenience(self, offer: Offer) -> int:
        """The strongest filter that gives way now, if nothing else is left."""
        if not self.chosen:
            return Strength.FIRM
        is_short = 2 * self.room > self.topic.budget.size and not offer.optional
        return max(Strength.MILD if is_short else 0, offer.tolerates)

    def _acceptable(self, offer: Offer) -> Iterator[int]:
        scores = offer.scores
        if scores.shape != self.objections.shape or not scores.max() < np.inf:
            raise InputError(f"scores must be {len(self.sentences)} numbers, none of them NaN")
        open_now = (self.costs <= self.room) & (scores > -np.inf)
        for tolerated in range(offer.tolerates, self._lenience(offer) + 1):
            for index in best_first(scores, open_now & (self.objections <= tolerated)):
                if self.costs[index] > self.room or tolerated > self._lenience(offer):
                    continue
                objection = self._objection(index, tolerated)
                if objection is None:
                    yield index
                else:
                    self.objections[index] = objection.strength
                    self.passed_over[index] = (float(scores[index]), objection.reason)

    def _objection(self, index: int, tolerated: int) -> Filter | None:
        for each in self.filters:
            if each.strength > tolerated and each.refuses(index, self.chosen):
                return each
        return None

    def _add(self, index: int, offer: Offer) -> None:
        score = float(offer.scores[index])
        if len(self.chosen) < EXACT_PICKS and len(self.passed_over) < _RECORDED:
            self._record_too_long(offer.scores, score)
        self.chosen[index] = None
        self.room -= int(self.costs[index])
        self.objections[index] = Strength.RULE
        self.passed_over.pop(index, None)
        self.picks.append((offer.group, index, score, offer.reason))
        # The next sentence may have been waiting for this one as its antecedent.
        following = self.sentences.following[index]
        if following >= 0 and self.objections[following] < Strength.RULE:
            self.objections[following] = 0

    def _record_too_long(self, scores: np.ndarray, taken: float) -> None:
        too_long = (self.costs > self.room) & (scores > taken) & (self.objections == 0)
        for other in itertools.islice(best_first(scores, too_long), _TOO_LONG_RECORDED):
            reason = f"too long: {self.costs[other]} words, with {self.room} left"
            self.passed_over.setdefault(other, (float(scores[other]), reason))

    def in_reading_order(self) -> tuple[Pick, ...]:
        """By group, then by document (in date order), then as in the source (Bell §3.6)."""
        order, document = self.sentences.document_order, self.sentences.document
        picks = {
            (group, order[document[index]], index): Pick(
                **self.sentences.fields(index),
                rank=rank,
                score=score,
                reason=reason,
                replaces=replaced(self.topic, index),
            )
            for rank, (group, index, score, reason) in enumerate(self.picks, 1)
        }
        return tuple(picks[place] for place in sorted(picks))

    def refusals(self, first: np.ndarray, last: np.ndarray) -> tuple[Refusal, ...]:
        """Those passed over for a pick, then the best of the first round that never came up."""
        record = dict(itertools.islice(self.passed_over.items(), _RECORDED))
        first = np.where(first > -np.inf, first, last)
        waiting = (self.objections == 0) & (first > -np.inf)
        for index in itertools.islice(best_first(first, waiting), _RUNNERS_UP):
            reason = "outranked until no room was left"
            if last[index] < _NOTICEABLE_FALL * first[index]:
                reason = "its score fell as others were chosen"
            record.setdefault(index, (float(first[index]), reason))
        return tuple(
            Refusal(**self.sentences.fields(index), score=score, reason=reason)
            for index, (score, reason) in record.items()
        )

    def why_empty(self, scores: np.ndarray) -> str:
        waiting = self.sentences.lengths[(scores > -np.inf) & (self.objections < Strength.RULE)]
        if len(waiting):
            return (
                f"no sentence fits the {self.topic.budget.size}-word limit; "
                f"the shortest that would do has {waiting.min()} words"
            )
        reasons = dict.fromkeys(reason for _, reason in self.passed_over.values())
        return f"every sentence was refused: {'; '.join(reasons) or 'none has a score'}"
