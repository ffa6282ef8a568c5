"""For `semantic`: how words and meaning make one match, and whether that match is good."""

import re
from dataclasses import dataclass, fields, replace

import numpy as np

from lsalab.embeddings.closeness import Closeness
from lsalab.matching import Match
from lsalab.methods.answers import FULL_LENGTH, QUESTION_DISCOUNT
from lsalab.methods.evidence import scaled
from lsalab.readonly import frozen_property
from lsalab.selection.summary import NAMED_WORDS, Summary
from lsalab.text.query import is_question, parse
from lsalab.text.topic import Topic

# Nearness falls by a factor of e with each such step below the closest sentence: gently among
# answers, where words break the near ties, and steeply where many sentences vote on word pairs.
_ANSWER_STEP, _BROAD_STEP = 0.15, 0.08
# A sentence bears on the query from this share of the highest closeness. From the second figure,
# a closeness, it is at least on the same subject.
_RELATED, _SAME_SUBJECT = 0.6, 0.2
# Above this mean closeness the whole input is about the query, which is then a broad one.
_EVERYWHERE = 0.3
# The words' share of the match rises as the best passage goes from few of them to most.
_FEW_WORDS, _MOST_WORDS = 0.3, 0.7
_LEAST_SHARE, _ANSWER_SHARE, _BROAD_SHARE = 0.05, 0.5, 0.4
# The closeness that makes a good match. Among more sentences, one comes closer by chance.
_SENTENCES, _CLOSE_ENOUGH = (10, 500), (0.3, 0.48)
_WITH_THE_WORDS = 0.7

_WEAK = "weak match"
_NAME = re.compile(r"(?<=[\w,] )[A-Z]\w+")
_IN_LOWER_CASE = re.compile(r" [a-z]")


@dataclass(frozen=True, eq=False)
class Meaning(Match):
    """A match in which a sentence holds as much of the query as its `words` and its closeness
    together suggest. `reranked` has the best few sentences in a reranker's order."""

    words: Match
    close: Closeness
    reranked: tuple[int, ...] = ()

    @classmethod
    def of(cls, words: Match, close: Closeness) -> "Meaning":
        inherited = {field.name: getattr(words, field.name) for field in fields(Match)}
        return cls(**inherited, words=words, close=close)

    @property
    def is_literal(self) -> bool:
        return self.words.strength >= _MOST_WORDS

    @property
    def is_everywhere(self) -> bool:
        return bool(self.close.of_each[self.close.is_read].mean() > _EVERYWHERE)

    def _nearness(self, step: float, enough: float = 1) -> np.ndarray:
        """1 for the closest sentence, and 0 for an unrelated one."""
        cosines = self.close.of_each
        is_related = (cosines > 0) & (cosines >= min(_RELATED * cosines.max(), enough))
        return np.exp((cosines - cosines.max()) / step) * is_related

    def _blend(self, by_words: np.ndarray, by_meaning: np.ndarray, most: float) -> np.ndarray:
        """Words that fit the query badly only mislead, so they count by how well they fit."""
        fit = self.words.strength
        share = np.interp(fit, (_FEW_WORDS, _MOST_WORDS), (_LEAST_SHARE, most))
        both = share * by_words + (1 - share) * by_meaning
        both = np.where(self.close.is_read, both, fit * by_words)
        order = list(self.reranked)
        both[order] = np.sort(both[order])[::-1]
        return both

    def broadly(self, by_words: np.ndarray) -> np.ndarray:
        """How much each sentence is on the query's subject."""
        return self._blend(by_words, self._nearness(_BROAD_STEP, _SAME_SUBJECT), _BROAD_SHARE)

    def as_answers(self, by_words: np.ndarray) -> np.ndarray:
        """A question or a scrap can be close to the query, but seldom answers it."""
        sentences, near = self.terms.sentences, self._nearness(_ANSWER_STEP)
        near *= np.sqrt(np.minimum(sentences.lengths / FULL_LENGTH, 1))
        asking = [at for at in np.flatnonzero(near).tolist() if is_question(sentences.texts[at])]
        near[asking] *= QUESTION_DISCOUNT
        return self._blend(by_words, scaled(near), _ANSWER_SHARE)

    @frozen_property
    def own(self) -> np.ndarray:
        return self._blend(scaled(self.words.own), self._nearness(_ANSWER_STEP), _BROAD_SHARE)

    @frozen_property
    def with_context(self) -> np.ndarray:
        by_words = scaled(self.words.with_context)
        return self._blend(by_words, self._nearness(_BROAD_STEP), _BROAD_SHARE)

    @frozen_property
    def strength(self) -> float:
        return float(self.own.max())


def judged(summary: Summary, close: Closeness | None) -> Summary:
    """The summary with its `match` and notices by meaning too, where they were by words alone.
    There is no closeness if the model could not read the query."""
    topic, has_words = summary.topic, summary.match == "good"
    notices = [notice for notice in summary.notices if not notice.startswith(_WEAK)]
    bar = np.interp(np.log(len(topic.sentences.used)), np.log(_SENTENCES), _CLOSE_ENOUGH)
    if close is None or (topic.sentences.in_use & ~close.is_read).any():
        unread = "the query was" if close is None else "documents in other languages were"
        notices.append(f"the built-in model reads only English, so {unread} matched by words alone")
    else:
        # The right words in another sense are no answer.
        has_words = has_words and bool(close.best >= _WITH_THE_WORDS * bar)
    if has_words:
        return replace(summary, notices=tuple(notices))

    absent = parse(topic.terms()).absent
    names = _absent_names(topic, absent)
    lacking = ", ".join((names or absent)[:NAMED_WORDS])
    if close and close.best >= bar and not names:
        cause = f"never mention {lacking}" if lacking else "have its key words only far apart"
        doubt = f"matched by meaning, since the documents {cause}: check that this is the answer"
        notices = [doubt, *notices] if summary.sentences else notices
        return replace(summary, match="good", notices=tuple(notices))
    cause = f"no passage {'comes close to its meaning' if close else 'has its key words'}"
    cause = f"they never mention {lacking}" if names else cause
    doubt = f"{_WEAK}: the documents may not answer this question, since {cause}"
    return replace(summary, match="weak", notices=(doubt, *notices))


def _absent_names(topic: Topic, absent: list[str]) -> list[str]:
    """A name has no other wording, so a passage about someone else is no answer however close."""
    capitalized = _NAME.findall(topic.query) if _IN_LOWER_CASE.search(topic.query) else []
    return [name for name in dict.fromkeys(capitalized) if name.lower() in absent]
