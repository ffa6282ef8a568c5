"""SUTLER (Steinberger and Ježek 2008): update summaries from the novelty of IRR dimensions."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from lsalab.errors import InputError
from lsalab.latent import Space
from lsalab.latent.novelty import deflate, novelty, redundancy, topic_similarity
from lsalab.latent.rescaling import STOPPING_RULES
from lsalab.latent.space import column_lengths
from lsalab.methods.classical import EntropyWeighted
from lsalab.methods.spaces import rescaling
from lsalab.selection import Offer, Offers, Pick, Summary, filters, select
from lsalab.selection.method import dimensions_parameter, parameter, power_parameter
from lsalab.selection.summary import nothing_new
from lsalab.text.changes import familiarity
from lsalab.text.query import focus
from lsalab.text.topic import Topic

_THRESHOLD = "Go on while this share of the residual is left (eq. 10)"
_RULE = "What that share is measured against"
_ALL_REDUNDANT = 1 - 1e-9


class Comparison(NamedTuple):
    """Eqs. 7 and 8: `similarity` is new × old dimensions, and each new one's `strength` has a
    `novel` part."""

    new: Space
    similarity: np.ndarray
    strength: np.ndarray
    novel: np.ndarray


class Round(NamedTuple):
    """One pick, every sentence's score as it was made, and whether F had just been restored."""

    pick: Pick
    scores: np.ndarray
    restarted: bool


@dataclass(frozen=True, kw_only=True)
class Sutler(EntropyWeighted):
    """TAC 2008 run 25. Without known documents no dimension is redundant.

    Examples
    --------
    >>> update = lsalab.load("sample").first_update()
    >>> lsalab.Sutler(threshold=0, dimensions=5)(update).dimensions
    5
    """

    name = "sutler"

    alpha: float = parameter(0.0, "AUTO-SCALE's α in eq. 5; Ando and Lee use 3.5", 0, 20)
    beta: float = parameter(3.0, "β in eq. 5; while α is 0, this is q", 0, 10)
    threshold: float = parameter(0.8, _THRESHOLD, 0, 1)
    stopping: str = parameter("matrix", _RULE, choices=STOPPING_RULES)
    dimensions: int = dimensions_parameter(100, "Most dimensions, whatever the threshold", 100)
    power: float = power_parameter()
    query_boost: float = parameter(0.3, "Gain for each query stem held (footnote 6)", 0, 2)
    deflation: bool = parameter(True, "Subtract each pick from F (eq. 9)")

    def space(self, topic: Topic, *, known: bool = False) -> Space:
        """The dimensions of the new documents, or of the `known` ones."""
        matrix = self.matrix(topic, known=known)
        factorization = rescaling(matrix, self.alpha, self.beta)
        space = factorization.space(self.dimensions, self.threshold, self.stopping)
        return replace(space, axes=matrix)

    def spaces(self, topic: Topic) -> tuple[Space, Space | None]:
        """The new dimensions, and the old ones if anything is known."""
        old = self.space(topic, known=True) if len(topic.known_sentences) else None
        return self.space(topic), old

    def comparison(self, topic: Topic) -> Comparison:
        """The new dimensions against the old ones."""
        new, old = self.spaces(topic)
        if old is None:
            raise InputError("there are no known documents to compare with; give known=...")
        if not len(new) or not len(old):
            raise InputError("the new or the known documents have no dimensions to compare")
        strength, novel = novelty(new, None, self.power), novelty(new, old, self.power)
        return Comparison(new, topic_similarity(new, old), strength, novel)

    def novelty_matrix(self, topic: Topic) -> np.ndarray:
        """F = NOV·Vᵀ, dimensions × sentences."""
        new, old = self.spaces(topic)
        return novelty(new, old, self.power)[:, None] * new.Vt

    def boosts(self, topic: Topic) -> np.ndarray:
        """For each sentence, 1 + query_boost × the distinct query stems that it holds."""
        matrix = self.matrix(topic)
        asked = np.zeros(matrix.counts.shape[0])
        asked[focus(topic, matrix.terms)] = 1
        return 1 + self.query_boost * (matrix.counts.sign().T @ asked)

    def steps(self, topic: Topic) -> list[np.ndarray]:
        """F as it stood before each pick."""
        states = [self.novelty_matrix(topic)]
        for pick in self(topic).ranked[:-1]:
            states.append(self._after(states[-1], pick.index, states[0]))
        return states

    def rounds(self, topic: Topic) -> list[Round]:
        """The selection, one pick at a time."""
        steps, boosts = self.steps(topic), self.boosts(topic)
        return [
            Round(
                pick, boosts * column_lengths(F), self.deflation and pick.rank > 1 and F is steps[0]
            )
            for pick, F in zip(self(topic).ranked, steps, strict=False)
        ]

    def _after(self, F: np.ndarray, pick: int, original: np.ndarray) -> np.ndarray:
        return deflate(F, pick, original) if self.deflation else F

    def summarize(self, topic: Topic) -> Summary:
        boosts = self.boosts(topic)
        new, old = self.spaces(topic)
        if old is not None and familiarity(topic).is_known[topic.sentences.used].all():
            return nothing_new(topic)
        # The dimensions cannot tell two figures that have changed places, but the sentences can.
        is_retold = len(new) and redundancy(new, old).min() > _ALL_REDUNDANT
        rules = [filters.known(topic)] if is_retold else []

        def offers() -> Offers:
            F = original = self.novelty_matrix(topic)
            while True:
                pick = yield Offer(boosts * column_lengths(F), "longest vector left in F")
                F = self._after(F, pick, original)

        return select(topic, offers(), filters=rules, margin=self.margin, dimensions=len(new))


@dataclass(frozen=True, kw_only=True)
class Sutler51(Sutler):
    """TAC 2008 run 51: the residual is measured against what the first dimension left.

    Examples
    --------
    >>> topic = lsalab.load("sample")[0]
    >>> run_51 = lsalab.Sutler(threshold=0.9, stopping="first-residual")
    >>> lsalab.Sutler51()(topic).text == run_51(topic).text
    True
    """

    name = "sutler-51"

    threshold: float = parameter(0.9, _THRESHOLD, 0, 1)
    stopping: str = parameter("first-residual", _RULE, choices=STOPPING_RULES)
