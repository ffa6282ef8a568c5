"""The sentences that may answer a question, and what several of their features have in common."""

from dataclasses import dataclass
from functools import cached_property
from typing import Generic, TypeVar

import numpy as np

from lsalab.language.words import runs
from lsalab.text.matching import Match
from lsalab.text.query import Question, parse
from lsalab.text.sentences import Sentences

M = TypeVar("M", bound=Match)

_SHORTLIST = 150
# What a word still counts for with each sentence of distance.
_FADING = 0.8


@dataclass(frozen=True, eq=False)
class Candidates(Generic[M]):
    """The sentences at `rows`, in ascending order. A feature gives one number for each."""

    match: M
    rows: np.ndarray

    @classmethod
    def shortlist(cls, match: M) -> "Candidates[M]":
        """Those that the query reaches most."""
        reached = np.flatnonzero(match.reach)
        if len(reached) > _SHORTLIST:
            reach = match.reach[reached]
            reached = reached[reach >= np.partition(reach, -_SHORTLIST)[-_SHORTLIST]]
        best = np.argsort(-match.reach[reached], kind="stable")[:_SHORTLIST]
        return cls(match, np.sort(reached[best]))

    @property
    def sentences(self) -> Sentences:
        return self.match.terms.sentences

    @property
    def question(self) -> Question:
        return parse(self.match.terms)

    @cached_property
    def texts(self) -> list[str]:
        return [self.sentences.texts[row] for row in self.rows.tolist()]

    @cached_property
    def tokens(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each of their tokens: its stem, its candidate, and its place in the sentence."""
        body = self.match.terms.body
        starts, sizes = body.bounds[self.rows], body.lengths[self.rows]
        at, owners = runs(starts, sizes), np.repeat(np.arange(len(self.rows)), sizes)
        return body.ids[at], owners, at - starts[owners]

    @cached_property
    def behind(self) -> np.ndarray:
        """Stems × candidates: each stem's latest mention up to the sentence, fading."""
        return self._nearest_mention(ahead=False)

    @cached_property
    def ahead(self) -> np.ndarray:
        """The same for its next mention."""
        return self._nearest_mention(ahead=True)

    def _nearest_mention(self, *, ahead: bool) -> np.ndarray:
        presence, sentences, mentions = self.match.presence, self.sentences, self.match.mentions
        stems, n = np.arange(len(presence))[:, None], len(sentences)
        if not len(mentions):
            return presence[:, self.rows]
        cells = stems * n + self.rows
        place = mentions.searchsorted(cells) if ahead else mentions.searchsorted(cells, "right") - 1
        stem, nearest = np.divmod(mentions.take(place, mode="clip"), n)
        distance = sentences.positions[nearest] - sentences.positions[self.rows]
        counts = (stem == stems) & (sentences.document[nearest] == sentences.document[self.rows])
        counts &= distance >= 0 if ahead else distance <= 0
        return counts * presence[stem, nearest] * _FADING ** np.abs(distance)
