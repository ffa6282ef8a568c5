"""The one greedy loop: budget, margin, filters, ties, and the record of each decision."""

import functools
import heapq
import itertools
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from lsalab.errors import InputError
from lsalab.selection.filters import Chosen, Filter, Need, Strength, repeats
from lsalab.selection.summary import Pick, Refusal, Summary, Verdict
from lsalab.text.changes import replaced
from lsalab.text.topic import Topic

# Past this many picks an offer that is made again is not ranked again, so time stays linear.
EXACT_PICKS = 64
_RUNNERS_UP, _RECORDED, _TOO_LONG_RECORDED = 10, 30, 2
_SHORTLIST = 64
_DISTINCT_SCORES = 1e9
_NOTICEABLE_FALL = 0.9
_CANNOT_STAND_ALONE = "cannot stand alone, and what it needs does not fit"


class Offer(NamedTuple):
    """Every sentence's score in one round, and what taking the best would mean.

    A score of -inf keeps a sentence out of the round. Picks are ordered by `group` first.
    Filters up to the strength that it `tolerates` are lifted. A sentence is judged with those
    that it needs, unless it is `judged_alone`. If no sentence can be taken, the summary ends.
    """

    scores: np.ndarray
    reason: str = "highest score"
    group: int = 0
    tolerates: int = 0
    judged_alone: bool = False


# A method whose scores depend on what is chosen is a generator: `pick = yield Offer(...)`.
Offers = Generator[Offer, Any, None]
Needs = Callable[[int], Iterable[Need]]


def select(
    topic: Topic,
    scores: ArrayLike | Offer | Offers,
    *,
    filters: Sequence[Filter] = (),
    needs: Needs = lambda _: (),
    most: int | None = None,
    margin: int = 0,
    dimensions: int = 0,
    verdict: Verdict | None = None,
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
    needs : function from a sentence's index to its Needs
        The sentences that a pick brings with it.
    most : int, optional
        A limit in sentences, beside the topic's own limit.
    margin : int
        Stop once within this many words of a word limit.
    dimensions : int
        The number of latent dimensions behind the scores, for the record.
    verdict : Verdict, optional
        Whether the documents answer the query; by default, judged by its words.

    Examples
    --------
    >>> topic = lsalab.read_topic(text="Rain fell. The old bridge was shut.", sentences=1)
    >>> select(topic, topic.sentences.lengths).text
    'The old bridge was shut.'
    """
    offers = scores if isinstance(scores, Generator) else _always(scores)
    selection = _Selection(topic, filters, needs, most or len(topic.sentences))
    margin = margin if topic.budget.unit == "words" else 0
    offer = first = next(offers)
    while (taken := selection.take(offer)) and selection.room > margin and selection.places > 0:
        try:
            for pick in taken:
                offer = offers.send(pick)
        except StopIteration:
            break
    if not selection.picks:
        raise InputError(selection.why_empty(offer.scores))
    refused = selection.refusals(first.scores, offer.scores)
    picks = selection.in_reading_order()
    return Summary.of(topic, picks, verdict, refused=refused, dimensions=dimensions)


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
    def __init__(self, topic: Topic, filters: Sequence[Filter], needs: Needs, most: int) -> None:
        self.topic, self.sentences = topic, topic.sentences
        self.needs = functools.cache(lambda index: list(needs(index)))
        self.room, self.places = int(topic.budget.size), most
        self.costs = topic.budget.costs(self.sentences.lengths)
        self.filters = sorted([*filters, repeats(self.sentences)], key=lambda each: -each.strength)
        self.chosen: Chosen = {}
        self.picks: list[tuple[int, int, float, str]] = []
        self.passages: dict[int, int] = {}
        # The strongest objection found so far to each sentence; a chosen one counts as ruled out.
        self.objections = np.where(self.sentences.in_use, np.int8(0), np.int8(Strength.RULE))
        self.passed_over: dict[int, tuple[float, str]] = {}
        self._offer: Offer | None = None
        self._queue: Iterator[tuple[int, list[Need]]] = iter(())

    def take(self, offer: Offer) -> list[int]:
        """Add the offer's best acceptable sentence and what it needs, and return their indices."""
        goes_on = offer is self._offer and len(self.chosen) >= EXACT_PICKS
        found = next(self._queue, None) if goes_on else None
        if found is None:
            self._offer, self._queue = offer, self._acceptable(offer)
            if (found := next(self._queue, None)) is None:
                return []
        index, needed = found
        joined = (self.passages[each.sentence] for each in needed if each.sentence in self.chosen)
        passage = min(joined, default=len(self.chosen) + 1)
        brought = {
            each.sentence: each.reason for each in needed if each.sentence not in self.chosen
        }
        if len(self.chosen) < EXACT_PICKS and len(self.passed_over) < _RECORDED:
            self._record_too_long(offer.scores, offer.scores[index])
        for each, reason in ({index: offer.reason} | brought).items():
            self._add(each, offer.group, float(offer.scores[index]), reason)
            self.passages[each] = passage
        return [index, *brought]

    def _lenience(self, offer: Offer) -> int:
        """The strongest filter that gives way now, if nothing else is left."""
        if not self.chosen:
            return Strength.FIRM
        is_short = 2 * self.room > self.topic.budget.size
        return max(Strength.MILD if is_short else 0, offer.tolerates)

    def _acceptable(self, offer: Offer) -> Iterator[tuple[int, list[Need]]]:
        scores = offer.scores
        if scores.shape != self.objections.shape or not scores.max() < np.inf:
            raise InputError(f"scores must be {len(self.sentences)} numbers, none of them NaN")
        open_now = (self.costs <= self.room) & (scores > -np.inf)
        for tolerated in range(offer.tolerates, self._lenience(offer) + 1):
            for index in self._in_turn(offer, open_now & (self.objections <= tolerated)):
                is_too_late = index in self.chosen or tolerated > self._lenience(offer)
                if is_too_late or self.costs[index] > self.room:
                    continue
                objection = self._objection(index, tolerated)
                if objection is not None:
                    self.objections[index] = objection.strength
                    self.passed_over[index] = (float(scores[index]), objection.reason)
                elif (needed := self._needed(index, tolerated)) is not None:
                    yield index, needed
                else:
                    self.passed_over[index] = (float(scores[index]), _CANNOT_STAND_ALONE)

    def _in_turn(self, offer: Offer, allowed: np.ndarray) -> Iterator[int]:
        """Best first. One that needs others waits until the turn of their mean score."""
        waiting: list[tuple[float, int]] = []
        for index in best_first(offer.scores, allowed):
            while waiting and -waiting[0][0] > offer.scores[index]:
                yield heapq.heappop(waiting)[1]
            others = [
                need.sentence for need in self.needs(index) if need.sentence not in self.chosen
            ]
            if others and not offer.judged_alone:
                scores, costs = (each[[index, *others]] for each in (offer.scores, self.costs))
                heapq.heappush(waiting, (-scores.clip(0) @ costs / costs.sum(), index))
            else:
                yield index
        yield from (index for _, index in sorted(waiting))

    def _needed(self, index: int, tolerated: int) -> list[Need] | None:
        """What the sentence would be read with; None if it cannot have enough of that."""
        needed: list[Need] = []
        room, places = self.room - self.costs[index], self.places - 1
        for need in self.needs(index):
            if need.sentence not in self.chosen:
                room, places = room - self.costs[need.sentence], places - 1
                if need.strength == Strength.RULE:
                    # A lead-in and its item are one sentence, if there can be no other.
                    is_one = not self.chosen and self.topic.budget.unit == "sentences"
                    is_lacking = (room < 0 or places < 0) and not is_one
                else:
                    is_refused = self._objection(need.sentence, max(tolerated, Strength.MILD))
                    is_lacking = room < 0 or places < 0 or is_refused is not None
                if is_lacking and need.strength > (0 if self.chosen else tolerated):
                    return None
                if is_lacking:
                    # Half of a firm need is worse than none: it may be an item without its lead-in.
                    return [n for n in needed if n.strength == Strength.RULE or not need.strength]
            needed.append(need)
        return needed

    def _objection(self, index: int, tolerated: int) -> Filter | None:
        for each in self.filters:
            if each.strength > tolerated and each.refuses(index, self.chosen):
                return each
        return None

    def _add(self, index: int, group: int, score: float, reason: str) -> None:
        self.chosen[index] = None
        self.room -= int(self.costs[index])
        self.places -= 1
        self.objections[index] = Strength.RULE
        self.passed_over.pop(index, None)
        self.picks.append((group, index, score, reason))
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
                passage=self.passages[index],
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
        waiting = np.flatnonzero((scores > -np.inf) & (self.objections < Strength.RULE))
        if len(waiting):
            lengths = self.sentences.lengths
            shortest = min(
                lengths[at]
                + sum(lengths[e.sentence] for e in self.needs(at) if e.strength > Strength.FIRM)
                for at in waiting[np.argsort(lengths[waiting])[:_SHORTLIST]].tolist()
            )
            return (
                f"no sentence fits the {self.topic.budget.size}-word limit; "
                f"the shortest that would do has {shortest} words"
            )
        reasons = dict.fromkeys(reason for _, reason in self.passed_over.values())
        return f"every sentence was refused: {'; '.join(reasons) or 'none has a score'}"
