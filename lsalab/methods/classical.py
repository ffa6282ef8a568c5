"""The two classical LSA summarizers of SUTLER §3: Gong and Liu's, and vector length."""

import itertools
import math
from dataclasses import dataclass, replace

import numpy as np

from lsalab.latent import Space
from lsalab.latent.space import column_lengths
from lsalab.matrix import ENTROPY_SCOPES, ENTROPY_WEIGHTS, TermMatrix, entropy_matrix, with_values
from lsalab.methods.spaces import singular_space
from lsalab.selection import Offer, Offers, Summary, select
from lsalab.selection.method import (
    Method,
    dimensions_parameter,
    margin_parameter,
    parameter,
    power_parameter,
    stemmer_parameter,
)
from lsalab.support.cache import stage
from lsalab.text.query import focus
from lsalab.text.topic import Topic

_MOST_DIMENSIONS = 256


@dataclass(frozen=True, kw_only=True)
class EntropyWeighted(Method):
    """The matrix of SUTLER §2.1, on which its own and both classical methods work."""

    stemmer: str = stemmer_parameter()
    keep_stop_words: bool = parameter(True, "Keep stop words as terms")
    entropy: str = parameter("1-H", "Global weight; eq. 3 prints 1+H", choices=ENTROPY_WEIGHTS)
    scope: str = parameter("document", "Where entropy is measured", choices=ENTROPY_SCOPES)
    margin: int = margin_parameter()

    def matrix(self, topic: Topic, *, known: bool = False) -> TermMatrix:
        terms = topic.terms(self.stemmer)
        return entropy_matrix(terms, self.entropy, self.scope, self.keep_stop_words, known)


@dataclass(frozen=True, kw_only=True)
class GongLiu(EntropyWeighted):
    """Gong and Liu (2002): for each dimension in turn, its strongest sentence in Vᵀ.

    Examples
    --------
    >>> topic = lsalab.load("sample")["dam-earlier"]
    >>> summary = GongLiu(dimensions=3)(topic)
    >>> summary.method, 0 < summary.words <= topic.words
    ('gong-liu(dimensions=3)', True)
    """

    name = "gong-liu"
    uses_query = uses_known = False

    dimensions: int = dimensions_parameter(0, "Dimensions to go round; 0 for one a sentence", 40)

    def space(self, topic: Topic) -> Space:
        # Room for a summary whose sentences are half the usual length.
        usual = np.median(topic.budget.costs(topic.sentences.lengths[topic.sentences.used]))
        enough = min(math.ceil(2 * topic.budget.size / usual), _MOST_DIMENSIONS)
        return singular_space(self.matrix(topic), self.dimensions or enough)

    def summarize(self, topic: Topic) -> Summary:
        space = self.space(topic)

        def offers() -> Offers:
            # A singular vector's sign is arbitrary, so "largest" can only mean in magnitude.
            rows = np.abs(space.Vt) if len(space) else np.zeros((1, len(topic.sentences)))
            for number, row in itertools.cycle(enumerate(rows, 1)):
                yield Offer(row, f"strongest in dimension {number}")

        summary = select(topic, offers(), margin=self.margin)
        return replace(summary, dimensions=min(len(space), len(summary.sentences)))


@stage
def _favour(matrix: TermMatrix, stems: tuple[int, ...], factor: float) -> TermMatrix:
    A = matrix.weights
    boosted = np.where(np.isin(A.indices, stems), factor * A.data, A.data)
    return replace(matrix, weights=with_values(A, boosted))


@dataclass(frozen=True, kw_only=True)
class VectorLength(EntropyWeighted):
    """Steinberger and Ježek (2004): the sentences whose vectors in S·Vᵀ are longest (eq. 6).

    Examples
    --------
    >>> topic = lsalab.load("sample")["dam-earlier"]
    >>> summary = VectorLength(power=2)(topic)
    >>> summary.method, 0 < summary.words <= topic.words
    ('vector-length(power=2.0)', True)
    """

    name = "vector-length"
    uses_known = False

    dimensions: int = dimensions_parameter(10, "Dimensions kept", 100)
    power: float = power_parameter()
    query_weight: float = parameter(3.0, "Factor on the query's terms (§3.2)", 1, 20)

    def matrix(self, topic: Topic, *, known: bool = False) -> TermMatrix:
        matrix = super().matrix(topic, known=known)
        asked = tuple(focus(topic, matrix.terms).tolist())
        return _favour(matrix, asked, self.query_weight) if asked else matrix

    def space(self, topic: Topic) -> Space:
        return singular_space(self.matrix(topic), self.dimensions)

    def summarize(self, topic: Topic) -> Summary:
        space = self.space(topic)
        offer = Offer(column_lengths(space.coordinates(self.power)), "longest latent vector")
        return select(topic, offer, margin=self.margin, dimensions=len(space))
