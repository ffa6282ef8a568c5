"""Baselines that use no latent space: lead, random and LexRank."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lsalab import limits
from lsalab.cache import stage
from lsalab.matrix import TermMatrix, content_matrix
from lsalab.methods.method import Method, margin_parameter, parameter, stemmer_parameter
from lsalab.selection import Offer, Summary, select
from lsalab.text.topic import Topic

_BLOCK = 500


@dataclass(frozen=True, kw_only=True)
class Baseline(Method):
    uses_query = uses_known = False

    margin: int = margin_parameter()


@dataclass(frozen=True, kw_only=True)
class Lead(Baseline):
    """DUC's baseline: the start of the latest document, then of the one before it."""

    name = "lead"

    def summarize(self, topic: Topic) -> Summary:
        sentences = topic.sentences
        place = sentences.document_order[sentences.document]
        order = np.argsort(-place, kind="stable")
        scores = np.empty(len(order))
        scores[order] = np.linspace(1, 0, len(order), endpoint=False)
        return select(topic, Offer(scores, "earliest in the latest document"), margin=self.margin)


@dataclass(frozen=True, kw_only=True)
class Random(Baseline):
    """Sentences drawn by chance."""

    name = "random"

    seed: int = parameter(0, "The same seed gives the same summary", 0, 2**32, slider_high=100)

    def summarize(self, topic: Topic) -> Summary:
        scores = np.random.default_rng(self.seed).random(len(topic.sentences))
        return select(topic, Offer(scores, "drawn by chance"), margin=self.margin)


@stage
def _centrality(matrix: TermMatrix, threshold: float, damping: float) -> np.ndarray:
    A = matrix.weights
    n, rows = A.shape[1], A.tocsr()
    blocks = [A[:, at : at + _BLOCK].T @ rows > threshold for at in range(0, n, _BLOCK)]
    links = sparse.vstack(blocks, format="csr").astype(float)
    degrees = np.maximum(links.sum(axis=1), 1)
    p = np.ones(n)
    # The error shrinks by the damping factor at each step.
    for _ in range(int(np.log(1e-10) / np.log(damping)) + 1):
        p = 1 - damping + damping * (links @ (p / degrees))
    return p


@dataclass(frozen=True, kw_only=True)
class LexRank(Baseline):
    """Erkan and Radev (2004): PageRank on the graph of similar sentences."""

    name = "lexrank"

    stemmer: str = stemmer_parameter()
    threshold: float = parameter(0.1, "Cosine above which two sentences are linked", 0.01, 1)
    damping: float = parameter(0.85, "Chance of following a link", 0.05, 0.95)

    def summarize(self, topic: Topic) -> Summary:
        topic.check_size(limits.PAIRWISE_SENTENCES, "use the coverage method")
        scores = _centrality(
            content_matrix(topic.terms(self.stemmer)), self.threshold, self.damping
        )
        return select(topic, Offer(scores, "most central"), margin=self.margin)
