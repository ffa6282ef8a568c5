"""`coverage`, with a sentence model's sense of meaning as one more column of evidence.
docs/semantic.md explains each step."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lsalab.embeddings.closeness import (
    Closeness,
    check_documents,
    closeness,
    query_language,
    query_text,
)
from lsalab.embeddings.encoder import SentenceEncoder, not_english
from lsalab.embeddings.files import BUILT_IN
from lsalab.embeddings.given import Model, Reranker, as_model
from lsalab.matching import Match, match_query
from lsalab.methods.coverage import Coverage, Evidence
from lsalab.methods.meaning import Meaning, judged
from lsalab.methods.method import parameter
from lsalab.methods.rounds import Cover
from lsalab.selection import Summary
from lsalab.text.query import UnusableQuery, asks_for_overview
from lsalab.text.topic import Topic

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

    def _closeness(self, topic: Topic) -> Closeness | None:
        """None for a query that the model cannot read."""
        model = self._model
        check_documents(model, topic)
        if model.only_english and query_language(topic) != "en":
            return None
        return closeness(model, topic.sentences, query_text(topic))

    def _match(self, topic: Topic) -> Match | None:
        try:
            if (words := super()._match(topic)) is None:
                return None
            close = self._closeness(topic)
        except UnusableQuery:
            words, close = match_query(topic.terms(self.stemmer)), self._closeness(topic)
            if close is None:
                raise not_english("the query", query_language(topic)) from None
            if close.of_each.max() <= 0:
                raise
        if close is None:
            return words
        match = Meaning.of(words, close)
        if not self.reranker:
            return match
        scores = self._answer_scores(match)
        best = np.argsort(-scores, kind="stable")[: min(_RERANKED, np.count_nonzero(scores))]
        texts = [topic.sentences.texts[at] for at in best]
        order = np.argsort(-self.reranker.scores(query_text(topic), texts), kind="stable")
        return replace(match, reranked=tuple(best[order].tolist()))

    def _word_match(self, topic: Topic, match: Match) -> np.ndarray:
        if not isinstance(match, Meaning):
            return super()._word_match(topic, match)
        return match.broadly(super()._word_match(topic, match.words))

    def _answer_scores(self, match: Match) -> np.ndarray:
        if not isinstance(match, Meaning):
            return super()._answer_scores(match)
        return match.as_answers(super()._answer_scores(match.words))

    def _evidence(self, topic: Topic, match: Match | None) -> Evidence:
        column = (
            match.close.of_each if isinstance(match, Meaning) else np.ones(len(topic.sentences))
        )
        return {"meaning": column} | super()._evidence(topic, match)

    def _is_narrow(self, topic: Topic, match: Match) -> bool:
        if not isinstance(match, Meaning):
            return super()._is_narrow(topic, match)
        by_words = super()._is_narrow(topic, match.words)
        if match.is_literal:
            return by_words
        return not match.is_everywhere and (by_words or super()._is_narrow(topic, match))

    def _cover(self, topic: Topic, match: Match | None, found: Evidence) -> Cover:
        cover = super()._cover(topic, match, found)
        if isinstance(match, Meaning) and not match.is_everywhere:
            # Sentences that are alike only in meaning have few word pairs in common but the names
            # that fill the whole text, and to cover those is to stray from the query.
            cover.emphasis *= match.own + _UNRELATED_EMPHASIS
        return cover

    def summarize(self, topic: Topic) -> Summary:
        summary = super().summarize(topic)
        return judged(summary, self._closeness(topic)) if _asks(topic) else summary


def _asks(topic: Topic) -> bool:
    """Without a subject to look for there is nothing to compare, and no model is needed."""
    return topic.has_query and not asks_for_overview(topic)
