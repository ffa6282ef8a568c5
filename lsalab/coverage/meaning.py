"""What a sentence model adds to the match by words: more features, and a second opinion."""

import re
from dataclasses import dataclass, fields

import numpy as np

from lsalab.coverage.answers import Answers
from lsalab.coverage.candidates import Candidates
from lsalab.embeddings.closeness import Closeness
from lsalab.selection.summary import NAMED_WORDS, WEAK, Verdict
from lsalab.support.readonly import frozen_property
from lsalab.text.matching import Match
from lsalab.text.query import parse
from lsalab.text.topic import Topic

# Nearness falls by a factor of e with each such step below the closest sentence.
_STEP = 0.08
# A sentence bears on the query from this share of the highest closeness.
_RELATED = 0.5
# Above this mean closeness the whole input is about the query.
_EVERYWHERE = 0.3
# In a summary, the words' share of the match rises as the best passage has more of them.
_WORDS_FOUND, _WORDS_SHARE = (0.3, 0.7), (0.05, 0.4)
# The closeness that makes a good match. Among more sentences, one comes closer by chance.
_SENTENCES, _CLOSE_ENOUGH = (10, 500), (0.3, 0.48)
_WITH_THE_WORDS = 0.7

_NAME = re.compile(r"(?<=[\w,] )[A-Z]\w+")
_IN_LOWER_CASE = re.compile(r" [a-z]")


@dataclass(frozen=True, eq=False)
class Meaning(Match):
    """A match by words, with each sentence's closeness to the `query` in meaning."""

    query: str
    close: Closeness

    @classmethod
    def of(cls, words: Match, query: str, close: Closeness) -> "Meaning":
        inherited = {field.name: getattr(words, field.name) for field in fields(Match)}
        return cls(**inherited, query=query, close=close)

    @frozen_property
    def nearness(self) -> np.ndarray:
        """1 for the closest sentence, and 0 for an unrelated one. Cosines differ too little."""
        cosines = self.close.of_each
        return np.exp((cosines - cosines.max()) / _STEP) * (
            cosines > _RELATED * cosines.max(initial=0)
        )

    @frozen_property
    def reach(self) -> np.ndarray:
        return self.strength * self.scaled_bm25 + self.with_context + self.nearness**0.5

    @property
    def is_on_subject(self) -> np.ndarray:
        return super().is_on_subject | (self.nearness > 0)

    @property
    def is_everywhere(self) -> bool:
        return bool(self.close.of_each[self.close.is_read].mean() > _EVERYWHERE)

    def blended(self, by_words: np.ndarray) -> np.ndarray:
        """Words that fit the query badly only mislead, so they count by how well they fit."""
        share = np.interp(self.strength, _WORDS_FOUND, _WORDS_SHARE)
        both = share * by_words + (1 - share) * self.nearness
        return np.where(self.close.is_read, both, self.strength * by_words)


def meaning(candidates: Candidates[Meaning]) -> np.ndarray:
    """A mean of its own cosine with the question, its passage's and its paragraph's."""
    return candidates.match.close.of_each[candidates.rows]


def passage_meaning(candidates: Candidates[Meaning]) -> np.ndarray:
    """The cosine of it and its two neighbours together."""
    return candidates.match.close.passage[candidates.rows]


def meaning_without_words(candidates: Candidates[Meaning]) -> np.ndarray:
    """The passage's cosine again, by how little of the question any passage has in words."""
    return passage_meaning(candidates) * (1 - candidates.match.strength)


def mean_closeness(answers: Answers[Meaning]) -> float:
    """How much all of the text is about the question."""
    close = answers.match.close
    return float(close.of_each[close.is_read].mean())


MORE_FEATURES = {
    "answer": (meaning, passage_meaning, meaning_without_words),
    "narrow": (mean_closeness,),
}


def verdict_by_meaning(topic: Topic, close: Closeness, by_words: Verdict) -> Verdict:
    bar = np.interp(np.log(len(topic.sentences.used)), np.log(_SENTENCES), _CLOSE_ENOUGH)
    # The right words in another sense are no answer, as far as the model can tell.
    is_all_read = close.is_read[topic.sentences.used].all()
    if by_words.match == "good" and (close.best >= _WITH_THE_WORDS * bar or not is_all_read):
        return by_words
    absent = parse(topic.terms()).absent
    if names := _absent_names(topic, absent):
        return Verdict("weak", f"{WEAK} they never mention {', '.join(names[:NAMED_WORDS])}")
    if close.best < bar:
        return Verdict("weak", f"{WEAK} no passage comes close to its meaning")
    lacking = ", ".join(absent[:NAMED_WORDS])
    cause = f"never mention {lacking}" if lacking else "have its key words only far apart"
    doubt = f"matched by meaning, since the documents {cause}: check that this is the answer"
    return Verdict("good", doubt)


def _absent_names(topic: Topic, absent: list[str]) -> list[str]:
    """A name has no other wording, so a passage about someone else is no answer however close."""
    capitalized = _NAME.findall(topic.query) if _IN_LOWER_CASE.search(topic.query) else []
    return [name for name in dict.fromkeys(capitalized) if name.lower() in absent]
