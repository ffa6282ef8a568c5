"""Baselines that use no latent space: lead, random, BM25 and LexRank."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from lsalab.matrix import TermMatrix, content_matrix
from lsalab.selection import Offer, Summary, select
from lsalab.selection.method import Method, margin_parameter, parameter, stemmer_parameter
from lsalab.support import limits
from lsalab.support.cache import stage
from lsalab.text.matching import match_query
from lsalab.text.query import focus
from lsalab.text.topic import Topic

_BLOCK, _LINK_BYTES = 500, 5
_TOLERANCE = 1e-11


@dataclass(frozen=True, kw_only=True)
class Baseline(Method):
    uses_query: ClassVar[bool] = False
    uses_known = False

    margin: int = margin_parameter()


@dataclass(frozen=True, kw_only=True)
class Lead(Baseline):
    """DUC's baseline: the start of the latest document, then of the one before it.

    Examples
    --------
    >>> Lead()(lsalab.read_topic(text="Rain fell. Roads shut. Schools too.", sentences=2)).text
    'Rain fell. Roads shut.'
    """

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
    """Sentences drawn by chance.

    Examples
    --------
    >>> topic = lsalab.load("sample")["dam-earlier"]
    >>> summary = Random(seed=4)(topic)
    >>> summary.method, 0 < summary.words <= topic.words
    ('random(seed=4)', True)
    """

    name = "random"

    seed: int = parameter(0, "The same seed gives the same summary", 0, 2**32, slider_high=100)

    def summarize(self, topic: Topic) -> Summary:
        scores = np.random.default_rng(self.seed).random(len(topic.sentences))
        return select(topic, Offer(scores, "drawn by chance"), margin=self.margin)


@dataclass(frozen=True, kw_only=True)
class BM25(Baseline):
    """What a search engine would give: the sentences with the highest Okapi BM25 for the query.

    Examples
    --------
    >>> topic = lsalab.read_topic(text="Trams run late. Bats roost here.", query="bats")
    >>> BM25()(topic).text
    'Bats roost here.'
    """

    name = "bm25"
    uses_query = True

    stemmer: str = stemmer_parameter()
    k1: float = parameter(1.2, "How much a word's repeats count", 0, 3)
    b: float = parameter(0.75, "How much a long sentence is discounted", 0, 1)

    def summarize(self, topic: Topic) -> Summary:
        terms = topic.terms(self.stemmer)
        if not len(focus(topic, terms)):
            tied = Offer(np.zeros(len(topic.sentences)), "earliest, with nothing to search for")
            return select(topic, tied, margin=self.margin)
        scores = match_query(terms).bm25(self.k1, self.b)
        offer = Offer(np.where(scores > 0, scores, -np.inf), "highest BM25")
        return select(topic, offer, margin=self.margin)


@stage
def _centrality(matrix: TermMatrix, threshold: float, damping: float) -> np.ndarray:
    A = matrix.weights
    n, rows = A.shape[1], A.tocsr()
    blocks = []
    for at in range(0, n, _BLOCK):
        links = A[:, at : at + _BLOCK].T @ rows > threshold
        # Where most pairs are linked, as in a log, a byte for every pair is the smaller form.
        blocks.append(links.toarray() if _LINK_BYTES * links.nnz > _BLOCK * n else links)
    degrees = np.maximum(np.concatenate([links.sum(axis=1) for links in blocks]), 1)
    p, change = np.ones(n), np.inf
    while change > _TOLERANCE:
        received = np.concatenate([links @ (p / degrees) for links in blocks])
        p, before = 1 - damping + damping * received, p
        change = np.abs(p - before).max()
    return p


@dataclass(frozen=True, kw_only=True)
class LexRank(Baseline):
    """Erkan and Radev (2004): PageRank on the graph of similar sentences.

    Examples
    --------
    >>> topic = lsalab.load("sample")["dam-earlier"]
    >>> summary = LexRank(threshold=0.2)(topic)
    >>> summary.method, 0 < summary.words <= topic.words
    ('lexrank(threshold=0.2)', True)
    """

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
