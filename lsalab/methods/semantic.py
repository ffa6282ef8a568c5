"""`coverage`, with a sentence model's sense of meaning as one more column of evidence.
docs/semantic.md explains each step."""

import re
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from lsalab.embeddings import closeness as meaning
from lsalab.embeddings.encoder import SentenceEncoder, not_english
from lsalab.embeddings.files import BUILT_IN
from lsalab.embeddings.given import Model, Reranker, as_model
from lsalab.matching import Match, match_query
from lsalab.methods import answers
from lsalab.methods.coverage import Coverage, Evidence
from lsalab.methods.evidence import scaled
from lsalab.methods.method import parameter
from lsalab.readonly import frozen_property
from lsalab.selection import Summary
from lsalab.selection.readability import is_question
from lsalab.text.query import UnusableQuery, asks_for_overview, parse
from lsalab.text.topic import Topic

# Meaning falls by a factor of e with each such step below the best closeness: gently among
# answers, where words break the near ties, and steeply where many sentences vote on word pairs.
_ANSWER_STEP, _BROAD_STEP = 0.15, 0.08
_RELATED = 0.6
# The words' share of the match, from where the best passage has few of them to where it has most.
_WORDS_HELD, _ANSWER_SHARE, _BROAD_SHARE = (0.3, 0.7), (0.05, 0.6), (0.05, 0.4)
_FULL_LENGTH, _QUESTION_DISCOUNT = 8, 0.6
_RERANKED = 40
# A question is broad if the usual sentence is this close to it, as a share of the closest.
_EVERYWHERE = 0.5
# The closeness that makes a good match. Among more sentences, one comes closer by chance.
_SENTENCES, _CLOSE_ENOUGH = (10, 300), (0.36, 0.48)
_WITH_THE_WORDS = 0.7

_WEAK = "weak match"
_NAMED_WORDS = 8
_NAME = re.compile(r"(?<=[\w,] )[A-Z]\w+")


@dataclass(frozen=True, eq=False)
class Meaning(Match):
    """A match in which a sentence holds as much of the query as its `words` and its `closeness`
    together suggest. `reranked` has the best few sentences in a reranker's order."""

    words: Match
    closeness: np.ndarray
    is_read: np.ndarray
    reranked: tuple[int, ...] = ()

    def nearness(self, step: float) -> np.ndarray:
        """1 for the closest sentence, and 0 for an unrelated one."""
        best = self.closeness.max()
        is_related = (self.closeness > 0) & (self.closeness >= _RELATED * best)
        return np.exp((self.closeness - best) / step) * is_related

    def blend(
        self,
        by_words: np.ndarray,
        by_meaning: np.ndarray,
        shares: tuple[float, float] = _BROAD_SHARE,
    ) -> np.ndarray:
        """Words that fit the query badly only mislead, so they count by how well they fit."""
        share = np.interp(self.words.strength, _WORDS_HELD, shares)
        both = share * by_words + (1 - share) * by_meaning
        both = np.where(self.is_read, both, by_words * self.words.strength)
        order = list(self.reranked)
        both[order] = np.sort(both[order])[::-1]
        return both

    @frozen_property
    def own(self) -> np.ndarray:
        return self.blend(scaled(self.words.own), self.nearness(_ANSWER_STEP))

    @frozen_property
    def with_context(self) -> np.ndarray:
        return self.blend(scaled(self.words.with_context), self.nearness(_BROAD_STEP))

    @frozen_property
    def strength(self) -> float:
        return float(self.own.max())

    def answer_scores(self, by_words: np.ndarray) -> np.ndarray:
        """A question or a scrap can be close to the query, but seldom answers it."""
        sentences, near = self.terms.sentences, self.nearness(_ANSWER_STEP)
        near *= np.sqrt(np.minimum(sentences.lengths / _FULL_LENGTH, 1))
        asking = [at for at in np.flatnonzero(near).tolist() if is_question(sentences.texts[at])]
        near[asking] *= _QUESTION_DISCOUNT
        return self.blend(by_words, scaled(near), _ANSWER_SHARE)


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
        self._match(topic)

    def _match(self, topic: Topic) -> Match | None:
        if not topic.has_query or asks_for_overview(topic):
            return None
        model = self._model
        meaning.check(model, topic)
        try:
            words, refusal = super()._match(topic), None
        except UnusableQuery as error:
            words, refusal = match_query(topic.terms(self.stemmer)), error
        if model.only_english and (language := meaning.query_language(topic)) != "en":
            if refusal:
                raise not_english("the query", language)
            return words
        assert words is not None
        sentences, query = topic.sentences, meaning.query_text(topic)
        closeness = meaning.closeness(model, sentences, query)
        if refusal and closeness.max() <= 0:
            raise refusal
        is_read = np.isin(np.arange(len(sentences)), meaning.readable(model, sentences))
        parts = (words.terms, words.stems, words.asked, words.presence, words.entries)
        match = Meaning(*parts, words, closeness, is_read)
        if not self.reranker:
            return match
        scores = match.answer_scores(answers.answer_scores(words))
        best = np.argsort(-scores, kind="stable")[: min(_RERANKED, np.count_nonzero(scores))]
        verdicts = self.reranker.scores(query, [sentences.texts[at] for at in best])
        return replace(match, reranked=tuple(best[np.argsort(-verdicts, kind="stable")].tolist()))

    def _word_match(self, topic: Topic, match: Match) -> np.ndarray:
        if not isinstance(match, Meaning):
            return super()._word_match(topic, match)
        return match.blend(super()._word_match(topic, match.words), match.nearness(_BROAD_STEP))

    def _evidence(self, topic: Topic, match: Match | None) -> Evidence:
        closeness = match.closeness if isinstance(match, Meaning) else np.ones(len(topic.sentences))
        return {"meaning": closeness} | super()._evidence(topic, match)

    def _is_narrow(self, topic: Topic, match: Match) -> bool:
        if not isinstance(match, Meaning):
            return super()._is_narrow(topic, match)
        by_words = super()._is_narrow(topic, match.words)
        if match.words.strength >= _WORDS_HELD[1]:
            return by_words
        is_everywhere = match.closeness[match.is_read].mean() > _EVERYWHERE * match.closeness.max()
        return not is_everywhere and (by_words or super()._is_narrow(topic, match))

    def _answers(self, match: Match, found: Evidence) -> np.ndarray:
        if not isinstance(match, Meaning):
            return super()._answers(match, found)
        scores = match.answer_scores(answers.answer_scores(match.words))
        return scaled(scores * found["speaker"] * (found["novelty"] > 0))

    def summarize(self, topic: Topic) -> Summary:
        summary = super().summarize(topic)
        if not topic.has_query or asks_for_overview(topic):
            return summary
        model, sentences = self._model, topic.sentences
        others = [notice for notice in summary.notices if not notice.startswith(_WEAK)]
        if model.only_english and meaning.query_language(topic) != "en":
            best, unread = None, "the query was"
        else:
            best = meaning.closeness(model, sentences, meaning.query_text(topic)).max()
            is_all_read = len(meaning.readable(model, sentences)) == len(sentences.used)
            unread = "" if is_all_read else "documents in other languages were"
        if unread:
            others.append(f"the built-in model reads only English: {unread} matched by words alone")
        is_good, doubt = _judge(topic, summary.match == "good", best, trust_words=bool(unread))
        notices = tuple(filter(None, [doubt, *others]))
        return replace(summary, match="good" if is_good else "weak", notices=notices)


def _judge(
    topic: Topic, has_words: bool, best: float | None, trust_words: bool
) -> tuple[bool, str]:
    """Whether the match is good, given the `best` closeness, and what the reader should know."""
    bar = np.interp(np.log(len(topic.sentences.used)), np.log(_SENTENCES), _CLOSE_ENOUGH)
    best = best or 0
    if has_words and (trust_words or best >= _WITH_THE_WORDS * bar):
        return True, ""
    absent = parse(topic.terms()).absent
    # A name has no other wording, so a passage about someone else is no answer however close.
    capitalized = _NAME.findall(topic.query) if re.search(r"\b[a-z]", topic.query) else []
    if names := [name for name in dict.fromkeys(capitalized) if name.lower() in absent]:
        cause = f"they never mention {', '.join(names[:_NAMED_WORDS])}"
    elif best < bar:
        cause = "no passage comes close to its meaning"
    else:
        lacking = (
            f"never mention {', '.join(absent[:_NAMED_WORDS])}" if absent else "use other words"
        )
        return (
            True,
            f"matched by meaning, since the documents {lacking}: check that this answers it",
        )
    return False, f"{_WEAK}: the documents may not answer this question, since {cause}"
