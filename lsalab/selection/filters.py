"""Reasons to pass over a sentence. A filter is asked only about sentences that are next in line."""

import enum
import functools
import itertools
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Set
from dataclasses import dataclass
from typing import NamedTuple

from lsalab.language import english
from lsalab.language.words import Tokens
from lsalab.text.changes import familiarity
from lsalab.text.edits import pieces
from lsalab.text.entities import annotate
from lsalab.text.quotations import count_quotation_marks
from lsalab.text.sentences import Sentences
from lsalab.text.topic import Topic

# The indices taken so far, in order.
Chosen = dict[int, None]

_REMEMBERED, _COMPARED = 32, 4


class Strength(enum.IntEnum):
    """When a filter gives way, if no other sentence is left."""

    MILD = 1  # while the summary is under half full
    FIRM = 2  # only to keep the summary from being empty
    RULE = 3  # never


@dataclass(frozen=True)
class Filter:
    """`refuses(index, chosen)` says whether to pass over a sentence, given those chosen so far."""

    reason: str
    refuses: Callable[[int, Chosen], bool]
    strength: Strength = Strength.RULE


class Need(NamedTuple):
    """If there is no room for the `sentence`, the pick is passed over with this `strength`."""

    sentence: int
    reason: str
    strength: int


class Resemblance:
    """Finds the chosen sentences that share most `features` with another, in time that does not
    grow with their number."""

    def __init__(self, features: Callable[[int], Set[Hashable]]) -> None:
        self.features = functools.cache(features)
        self._holders: dict[Hashable, deque[int]] = defaultdict(lambda: deque(maxlen=_REMEMBERED))
        self._seen = 0

    def closest(self, index: int, chosen: Chosen) -> Iterable[int]:
        if len(chosen) <= _REMEMBERED:
            return chosen
        for other in itertools.islice(reversed(chosen), len(chosen) - self._seen):
            for feature in self.features(other):
                self._holders[feature].append(other)
        self._seen = len(chosen)
        holders = (self._holders.get(feature, ()) for feature in self.features(index))
        return [other for other, _ in Counter(itertools.chain(*holders)).most_common(_COMPARED)]


def repeats(sentences: Sentences) -> Filter:
    alike = Resemblance(lambda index: {sentences.tokens[index].tobytes()})

    def refuses(index: int, chosen: Chosen) -> bool:
        own, text = alike.features(index), sentences.texts[index]
        return any(
            alike.features(other) == own and pieces(sentences.texts[other]) == pieces(text)
            for other in alike.closest(index, chosen)
        )

    return Filter("the same words as a chosen sentence", refuses)


def known(topic: Topic, max_overlap: float = 1) -> Filter:
    """It brings nothing new, or one known sentence holds over this share of it."""
    _, overlap, is_known, *_ = familiarity(topic)
    return Filter("already known", lambda index, _: is_known[index] or overlap[index] > max_overlap)


def quotations(sentences: Sentences) -> Filter:
    """Bell §4.7."""
    return Filter(
        "has quotation marks", lambda index, _: count_quotation_marks(sentences.texts[index]) > 0
    )


def opening_pronouns(sentences: Sentences, recognizer: str = "capitals") -> Filter:
    """Bell §4.9, by spaCy's tags or else by a word list. English only."""

    def refuses(index: int, _: Chosen) -> bool:
        if not sentences.is_english[index]:
            return False
        if recognizer == "spacy" and (tags := annotate(sentences, recognizer).tags):
            words = (tag for word, tag in tags[index] if word[0].isalnum())
            return next(words, "").startswith("PRP")
        text = sentences.texts[index]
        is_acronym = text[:2] in ("US", "IT") and not text.isupper()
        return not is_acronym and not english.PRONOUNS.isdisjoint(sentences.tokens.spell(index)[:1])

    return Filter("opens with a pronoun", refuses)


def length(sentences: Sentences, shortest: int, longest: int) -> Filter:
    """Bell §4.6. A `longest` of 0 means any length."""
    return Filter(
        "outside the length filter",
        lambda index, _: not shortest <= sentences.lengths[index] <= (longest or float("inf")),
    )


def trigram_overlap(tokens: Tokens, threshold: float) -> Filter:
    """Bell §4.8: more than `threshold` of its distinct trigrams are in one chosen sentence."""

    def trigrams(index: int) -> set[tuple[int, ...]]:
        ids = tokens[index].tolist()
        return set(zip(ids, ids[1:], ids[2:], strict=False))

    alike = Resemblance(trigrams)

    def refuses(index: int, chosen: Chosen) -> bool:
        own, others = alike.features(index), map(alike.features, alike.closest(index, chosen))
        return any(len(own & other) > threshold * len(own) for other in others)

    return Filter(f"shares over {threshold:.0%} of its trigrams with a chosen sentence", refuses)
