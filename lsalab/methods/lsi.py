"""Query-focused LSI (Bell, Hou and Slayden), and the same system without its SVD."""

import itertools
from dataclasses import dataclass

import numpy as np

from lsalab.errors import InputError
from lsalab.latent import Space
from lsalab.latent.rank import RANK_RULES
from lsalab.latent.space import cosines
from lsalab.matrix import DAMPENERS, TermMatrix, boosted_matrix, unit_columns
from lsalab.methods.quoted import QuotedTopic
from lsalab.methods.spaces import singular_space
from lsalab.selection import Filter, Offer, Offers, Summary, filters, select
from lsalab.selection.method import (
    Method,
    dimensions_parameter,
    margin_parameter,
    parameter,
    power_parameter,
    stemmer_parameter,
)
from lsalab.support import limits
from lsalab.text.entities import RECOGNIZERS
from lsalab.text.query import asks_for_overview, focus
from lsalab.text.topic import Topic

QUOTATIONS = ("refuse", "allow", "only-before-svd", "only-after-svd")


@dataclass(frozen=True, kw_only=True)
class Cosine(Method):
    """Bell's terms, filters and selection, with cosines taken between raw columns: the control
    that shows what the SVD adds. With no query, the mean sentence stands in for one.

    Examples
    --------
    >>> text = "The gate jammed at night. The town was flooded. The gate was old."
    >>> lsalab.summarize(text=text, query="flooded town", sentences=1, method=lsalab.Cosine()).text
    'The town was flooded.'
    """

    name = "cosine"
    uses_known = False

    stemmer: str = stemmer_parameter()
    keep_stop_words: bool = parameter(True, "Keep stop words as terms (§4.5)")
    bag_query: bool = parameter(True, "One bag of title and query, or each sentence in turn (§4.1)")
    ngram_min: int = parameter(5, "Shortest query n-gram added as a term (§4.2)", 2, 8)
    ngram_max: int = parameter(5, "Longest such n-gram; 0 for none", 0, 8)
    entity_boost: int = parameter(4, "Times an entity is added as a term (§4.3)", 0, 10)
    recognizer: str = parameter("capitals", "What finds entities (§3.3)", choices=RECOGNIZERS)
    min_count: int = parameter(2, "Prune terms seen fewer times than this (§3.4)", 1, 10)
    dampener: str = parameter("sqrt", "Function of a term's count (§4.4)", choices=DAMPENERS)
    quotations: str = parameter("refuse", "Sentences with quotations (§4.7)", choices=QUOTATIONS)
    refuse_pronouns: bool = parameter(True, "Refuse an opening pronoun (§4.9)")
    max_overlap: float = parameter(0.6, "Most trigrams shared with a pick (§4.8)", 0, 1)
    min_length: int = parameter(0, "Fewest words in a sentence (§4.6)", 0, 100, slider_high=20)
    max_length: int = parameter(0, "Most words in a sentence; 0 for any", 0, 1000, slider_high=80)
    margin: int = margin_parameter(12)

    def __post_init__(self) -> None:
        super().__post_init__()
        if 0 < self.ngram_max < self.ngram_min:
            raise InputError(f"ngram_max must be 0, or at least ngram_min ({self.ngram_min})")

    def matrix(self, topic: Topic) -> TermMatrix:
        if self.quotations == "only-before-svd":
            topic = QuotedTopic.of(topic)
        terms = topic.terms(self.stemmer)
        rows = tuple(range(len(terms.query))) if len(focus(topic, terms)) else ()
        untitled = [row for row in rows if terms.query_sentences.document[row]] or rows
        return boosted_matrix(
            terms,
            query_groups=(rows,) if self.bag_query and rows else tuple((r,) for r in untitled),
            stop_words=self.keep_stop_words,
            ngrams=range(self.ngram_min, self.ngram_max + 1),
            entity_boost=self.entity_boost,
            recognizer=self.recognizer,
            min_count=self.min_count,
            dampener=self.dampener,
        )

    def similarities(self, topic: Topic) -> tuple[np.ndarray, int]:
        """Cosines, queries × sentences, and the number of latent dimensions behind them."""
        matrix = self.matrix(topic)
        A, asked = matrix.weights, matrix.queries
        assert asked is not None
        asked = asked if asked.shape[1] else type(A)(A.sum(axis=1)[:, None])
        return (unit_columns(asked).T @ unit_columns(A)).toarray(), 0

    def summarize(self, topic: Topic) -> Summary:
        scores, k = self.similarities(topic)
        focused = topic.has_query and not asks_for_overview(topic)
        if self.quotations.startswith("only"):
            topic = QuotedTopic.of(topic)
        offers = _in_turn(scores, "the query" if focused else "the mean sentence")
        return select(topic, offers, filters=self._filters(topic), margin=self.margin, dimensions=k)

    def _filters(self, topic: Topic) -> list[Filter]:
        sentences = topic.sentences
        chosen = [filters.length(sentences, self.min_length, self.max_length)]
        if self.quotations == "refuse":
            chosen.append(filters.quotations(sentences))
        if self.refuse_pronouns:
            chosen.append(filters.opening_pronouns(sentences, self.recognizer))
        return [*chosen, filters.trigram_overlap(sentences.tokens, self.max_overlap)]


def _in_turn(scores: np.ndarray, target: str) -> Offers:
    """Each query offers its closest remaining sentence in turn (§3.5), and groups its picks."""
    names = (
        [target] if len(scores) == 1 else [f"query sentence {n + 1}" for n in range(len(scores))]
    )
    offers = [Offer(scores[n], f"highest cosine with {name}", n) for n, name in enumerate(names)]
    for offer in itertools.cycle(offers):  # noqa: UP028 (each pick is sent, which cycle cannot take)
        yield offer


@dataclass(frozen=True, kw_only=True)
class QueryLSI(Cosine):
    """Bell, Hou and Slayden's final system: cosine with the query in k latent dimensions.

    Examples
    --------
    >>> topic, lsi = lsalab.load("sample")[0], lsalab.QueryLSI(dimensions=20)
    >>> lsi(topic).dimensions, lsi.space(topic).Vt.shape == (20, len(topic.sentences))
    (20, True)
    """

    name = "lsi"

    rank_rule: str = parameter("fraction", "How k is chosen (§3.5)", choices=RANK_RULES)
    fraction: float = parameter(0.6, "k as a share of min(terms, sentences)", 0.01, 1)
    mass: float = parameter(0.85, "Share kept by the mass and energy rules", 0.01, 1)
    dimensions: int = dimensions_parameter(0, "A fixed k; 0 to follow rank_rule", 200)
    power: float = power_parameter()
    fold_in: bool = parameter(False, "Fold the query in (eq. 3) instead of appending it")

    def space(self, topic: Topic, *, whole: bool = False) -> Space:
        """The first k dimensions, or the `whole` spectrum."""
        if whole or not self.dimensions:
            advice = "set dimensions=100, or use the coverage method"
            topic.check_size(limits.FULL_SVD_SENTENCES, advice)
        k = None if whole else self.dimensions or None
        space = singular_space(self.matrix(topic), k, append_queries=not self.fold_in)
        if whole or self.dimensions:
            return space
        share = self.fraction if self.rank_rule == "fraction" else self.mass
        return space.truncate(RANK_RULES[self.rank_rule](space, share))

    def vectors(self, topic: Topic) -> tuple[np.ndarray, np.ndarray]:
        """The sentences (k × n) and the queries (k × queries) as they are compared."""
        space = self.space(topic)
        return space.coordinates(self.power), space.query_coordinates(self.power)

    def similarities(self, topic: Topic) -> tuple[np.ndarray, int]:
        sentences, queries = self.vectors(topic)
        queries = queries if queries.shape[1] else sentences.mean(axis=1, keepdims=True)
        return cosines(queries, sentences), len(sentences)
