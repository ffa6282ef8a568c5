"""`coverage`, with a sentence model's sense of meaning as more columns of evidence."""

from dataclasses import dataclass, fields
from typing import Any, ClassVar

import numpy as np

from lsalab.coverage import fitted
from lsalab.coverage.answers import Answers
from lsalab.coverage.coverage import Coverage
from lsalab.coverage.fitted import Columns
from lsalab.coverage.meaning import MORE_FEATURES, Meaning, verdict_by_meaning
from lsalab.embeddings.adapters import Model, Reranker, as_model
from lsalab.embeddings.closeness import check_documents, closeness, query_language, query_text
from lsalab.embeddings.encoder import SentenceEncoder, not_english
from lsalab.embeddings.files import BUILT_IN
from lsalab.selection.method import parameter
from lsalab.selection.summary import Summary, Verdict
from lsalab.text.matching import match_query
from lsalab.text.query import TRY_SEMANTIC, UnusableQuery, asks_for_overview
from lsalab.text.topic import Topic

_UNREAD = "the built-in model reads only English, so {} matched by words alone"
_RERANKED = 40
_UNRELATED_EMPHASIS = 0.01


@dataclass(frozen=True, kw_only=True)
class Semantic(Coverage):
    """As coverage, but it also finds answers in other words than the question's. It needs a model.

    The built-in model, for English, is downloaded (24 MB) the first time that it is needed, and
    runs on this computer. It takes the `semantic` extra. The other settings are `Coverage`'s.

    Parameters
    ----------
    model : folder, or an object with `encode`, optional
        Such as a multilingual `SentenceTransformer`. See `SentenceEncoder` for a folder.
    reranker : object with `predict`, optional
        Such as a `CrossEncoder`. It puts the best 40 sentences in order.

    Examples
    --------
    >>> class Toy:
    ...     def encode(self, texts):
    ...         return [["boss" in t or "chief" in t, "fair" in t] for t in texts]
    >>> notes = ["The chief resigned over pay.", "The fair is in August."]
    >>> topic = lsalab.read_topic(text=notes, query="Why did the boss quit?")
    >>> Semantic(model=Toy())(topic).text
    'The chief resigned over pay.'
    >>> Semantic()(topic).text  # doctest: +SKIP
    'The chief resigned over pay.'
    """

    name = "semantic"
    features: ClassVar = {
        name: own + MORE_FEATURES.get(name, ()) for name, own in Coverage.features.items()
    }
    weights = fitted.WEIGHTS["semantic"]

    model: Any = parameter(BUILT_IN, "The sentence model, or a folder")  # noqa: RUF009
    reranker: Any = parameter("", "From Python, an object with predict")  # noqa: RUF009

    def __post_init__(self) -> None:
        super().__post_init__()
        # Each then prints as a name that no other model has, for labels and stored scores.
        model = as_model(self.model)
        is_default = isinstance(model, SentenceEncoder) and not model.folder
        object.__setattr__(self, "model", BUILT_IN if is_default else model)
        if self.reranker in ("", None):
            object.__setattr__(self, "reranker", "")
        elif not isinstance(self.reranker, Reranker):
            object.__setattr__(self, "reranker", Reranker(self.reranker))

    @property
    def _model(self) -> Model:
        return as_model(self.model)

    def check(self, topic: Topic) -> None:
        """Refuse what no part of the topic could be summarized for, as with a missing model."""
        if _asks(topic):
            check_documents(self._model, topic)
            self.load()

    def load(self) -> None:
        """Make the model ready now, downloading it if need be, rather than at the first query."""
        if isinstance(model := self._model, SentenceEncoder):
            model.load()

    def match(self, topic: Topic) -> Meaning | None:
        """Where the query's words are, and how close each sentence is to it in meaning."""
        if not _asks(topic):
            return None
        check_documents(self._model, topic)
        refusal = None
        try:
            super().match(topic)
        except UnusableQuery as error:
            refusal = UnusableQuery(str(error).removesuffix(TRY_SEMANTIC))
        close = closeness(self._model, topic.sentences, query_text(topic))
        if refusal and close.of_each.max() <= 0:
            raise refusal
        return Meaning.of(match_query(topic.terms(self.stemmer)), query_text(topic), close)

    def answers(self, match: Any) -> Answers:
        found = super().answers(match)
        return Answers(match, self._reranked(match, found.chances))

    def similarity(self, topic: Topic, match: Any) -> np.ndarray:
        return self._reranked(match, match.blended(super().similarity(topic, match)))

    def _reranked(self, match: Meaning, scores: np.ndarray) -> np.ndarray:
        """The best few `scores`, dealt out again in the reranker's order."""
        if not self.reranker:
            return scores
        best = np.argsort(-scores, kind="stable")[: min(_RERANKED, np.count_nonzero(scores))]
        texts = [match.terms.sentences.texts[at] for at in best]
        order = np.argsort(-self.reranker.scores(match.query, texts), kind="stable")
        dealt = scores.copy()
        dealt[best[order]] = scores[best]
        return dealt

    def emphasis(self, topic: Topic, match: Any, found: Columns) -> np.ndarray:
        emphasis = super().emphasis(topic, match, found)
        if match is None or match.is_everywhere:
            return emphasis
        # Sentences that are alike only in meaning have few word pairs in common but the names
        # that fill the whole text, and to cover those is to stray from the query.
        return emphasis * (np.sqrt(found["match"]) + _UNRELATED_EMPHASIS)

    def verdict(self, topic: Topic, match: Any, *, is_broad: bool) -> Verdict:
        by_words = super().verdict(topic, match, is_broad=is_broad)
        return verdict_by_meaning(topic, match.close, by_words) if match else by_words

    def summarize(self, topic: Topic) -> Summary:
        if not (_asks(topic) and self._model.only_english):
            return super().summarize(topic)
        check_documents(self._model, topic)
        if query_language(topic) != "en":
            return self._by_words_alone(topic).with_notices(_UNREAD.format("the query was"))
        summary = super().summarize(topic)
        if topic.sentences.is_english[topic.sentences.used].all():
            return summary
        return summary.with_notices(_UNREAD.format("documents in other languages were"))

    def _by_words_alone(self, topic: Topic) -> Summary:
        plain = Coverage(**{each.name: getattr(self, each.name) for each in fields(Coverage)})
        try:
            return plain.summarize(topic)
        except UnusableQuery:
            raise not_english("the query", query_language(topic)) from None


def _asks(topic: Topic) -> bool:
    """Without a subject to look for there is nothing to compare, and no model is needed."""
    return topic.has_query and not asks_for_overview(topic)
