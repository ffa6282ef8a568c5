"""The answers to a narrow question: how likely each sentence is to be one, and which to give."""

from dataclasses import dataclass
from functools import cached_property
from typing import Generic

import numpy as np

from lsalab.coverage.candidates import M
from lsalab.coverage.fitted import baseline
from lsalab.coverage.readability import SAME_OVERLAP, near_duplicates
from lsalab.selection import Offer, Offers, Strength

_NEGLIGIBLE = 1e-3
_IN_FULL, _STRAY_BAR = 0.9, 0.3
_REPEAT_BAR = 0.1


@dataclass(frozen=True, eq=False)
class Answers(Generic[M]):
    """Each sentence's chance of being the answer, supposing that one of them is."""

    match: M
    chances: np.ndarray

    def among(self, wanted: np.ndarray) -> "Answers[M]":
        return Answers(self.match, self.chances * wanted)

    def likely(self, bar: float) -> np.ndarray:
        """Those with at least this share of the best one's chance. A stray needs more: it is in
        a paragraph without the question's words, or has little of what the best has in full."""
        own, best = self.match.own, self.chances.argmax()
        is_outdone = (own[best] > _IN_FULL) & (2 * own < own[best])
        is_outdone[best + 1 : best + 2] = False  # the next sentence may go on with the answer
        bars = np.where(is_outdone | ~self.match.is_on_subject, max(bar, _STRAY_BAR), bar)
        return (self.chances >= bars * self.chances[best]) & (self.chances > 0)

    def first(self, wanted: np.ndarray) -> Offer:
        """The likeliest of the `wanted`, however it reads."""
        scores = np.where(wanted, self.chances, -np.inf)
        return Offer(scores, "likeliest answer", tolerates=Strength.FIRM, judged_alone=True)

    def rounds(self, wanted: np.ndarray, enough: int) -> Offers:
        """The `first`, then others by their chance per word, until there are `enough` words."""
        lengths, first = self.match.terms.sentences.lengths, self.first(wanted)
        scores = first.scores / lengths
        said = lengths[(yield first)]
        while said < enough:
            said += lengths[(yield Offer(scores, "another candidate", tolerates=Strength.FIRM))]


@dataclass(frozen=True)
class FirstPick(Generic[M]):
    """The case from which `Summary.confidence` is worked out."""

    answers: Answers[M]
    sentence: int

    @cached_property
    def paraphrases(self) -> list[int]:
        """It, and the candidates that say much the same. They share its chance."""
        chances, own = self.answers.chances, self.sentence
        same = near_duplicates(self.answers.match.terms, SAME_OVERLAP)
        close = np.flatnonzero(chances >= _REPEAT_BAR * chances[own]).tolist()
        return [at for at in close if at == own or same.refuses(at, {own: None})]


def log_chance(pick: FirstPick) -> float:
    """Its chance among the candidates."""
    return float(np.log(pick.answers.chances[pick.paraphrases].sum()))


def margin(pick: FirstPick) -> float:
    """How far it is ahead of its nearest rival."""
    rival = np.delete(pick.answers.chances, pick.paraphrases).max(initial=_NEGLIGIBLE)
    return log_chance(pick) - float(np.log(rival))


def idf_found(pick: FirstPick) -> float:
    """The summed idf of the question's words in it. The best of a bad lot has little."""
    match = pick.answers.match
    return float(np.log1p(match.own[pick.sentence] * match.weights.sum()))


CONFIDENCE_FEATURES = (baseline, log_chance, margin, idf_found)
