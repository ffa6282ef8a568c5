"""What a query asks for: words to look for, someone's opinion, an overview, or nothing usable."""

import difflib
import re
from dataclasses import dataclass

import numpy as np

from lsalab.errors import InputError
from lsalab.language import english
from lsalab.language.languages import stem
from lsalab.language.words import tokenize
from lsalab.support.cache import stage
from lsalab.text import framing
from lsalab.text.names import is_written, marked_names
from lsalab.text.sentences import Sentences
from lsalab.text.terms import Terms
from lsalab.text.topic import Topic

# The weight of a word that may or may not be what is asked about.
DOUBTFUL = 0.3
# The borrowed stop lists of other languages than English hold ordinary nouns, mostly long ones.
_LONG_WORD = 5
_NEAR_SPELLING = 0.8
TRY_SEMANTIC = ". Try the semantic method, which finds other wordings"


class UnusableQuery(InputError):
    """The documents have none of the query's words."""


@dataclass(frozen=True, eq=False)
class Question:
    """A query word by word. A `weight` is 1, `DOUBTFUL`, or 0 for a word that is not sought."""

    words: list[str]
    stems: np.ndarray
    weights: np.ndarray
    occurs: np.ndarray
    speakers: frozenset[str]  # whom it names, of those who speak in the documents
    is_overview: bool
    is_question: bool  # rather than key words
    spellings: dict[int, re.Pattern[str]]  # for a stem, where only some of its tokens are meant

    @property
    def text(self) -> str:
        return " ".join(self.words)

    @property
    def absent(self) -> list[str]:
        """The words that are surely sought, and that the documents never use."""
        missing = (self.weights == 1) & ~self.occurs
        return list(dict.fromkeys(self.words[at] for at in np.flatnonzero(missing)))

    @property
    def is_usable(self) -> bool:
        """Whether any of its weightiest words occurs."""
        return bool((self.occurs & (self.weights == self.weights.max(initial=DOUBTFUL))).any())


@stage
def parse(terms: Terms) -> Question:
    tokens, language = terms.query_sentences.tokens, terms.query_sentences.language
    words, is_stop = [tokens.words[word] for word in tokens.ids.tolist()], terms.query.is_stop
    roots = stem(words, language, "snowball")
    is_frame = np.array([root in framing.frames(language) for root in roots], bool)
    is_long = np.array([len(word) >= _LONG_WORD or len(words) == 1 for word in words], bool)
    # The documents' own stems were numbered first.
    occurs = terms.query.ids < len(terms.body.words)

    weights = np.where(is_stop, DOUBTFUL * (is_long & (language != "en")), 1.0)
    weights[is_frame & (weights > 0)] = DOUBTFUL
    # "How long" and "how high" ask for a measure, which the answer may give in any words.
    follows_how = np.array([False, *(word == "how" for word in words)])[:-1]
    weights[follows_how & (weights > 0)] = DOUBTFUL
    speakers, is_name = _named_speakers(terms.sentences, words, weights == 1)
    weights[is_name] = 0
    spellings = {}
    for token, (name, pattern) in marked_names(terms.query_sentences, terms.sentences).items():
        for at in [at for at, word in enumerate(words) if word == token]:
            spellings[int(terms.query.ids[at])] = pattern
            words[at], weights[at] = name, 1
            occurs[at] = is_written(pattern, terms.sentences, token)

    is_bare = not (weights == 1).any()
    # "When is the meeting?" asks for a fact, and the one word "report" is a search.
    is_search = len(words) == 1 or not english.ASKS_FOR_A_FACT.isdisjoint(words)
    is_overview = is_bare and bool(
        speakers
        or (not framing.aspects(language).isdisjoint(roots) and not _asks_for_meaning(words))
        or (is_frame.any() and not (is_search or _asks_for_meaning(words)))
        or (is_frame.any() and not occurs[is_frame].any())
    )
    if is_bare and not is_overview:
        weights[weights > 0] = 1
    elif language == "en":
        weights[[word in english.INSTRUCTIONS for word in words]] = 0
    is_asked = any(map(is_question, terms.query_sentences.texts)) or (
        language == "en" and not english.QUESTION_WORDS.isdisjoint(words[:1])
    )
    stems = terms.query.ids
    return Question(words, stems, weights, occurs, speakers, is_overview, is_asked, spellings)


def is_question(text: str) -> bool:
    return "?" in text or "？" in text or "؟" in text


def _asks_for_meaning(words: list[str]) -> bool:
    """As "What is an argument?" does."""
    return words[:3] in (["what", "is", "a"], ["what", "is", "an"]) and len(words) == 4


def _named_speakers(
    sentences: Sentences, words: list[str], is_content: np.ndarray
) -> tuple[frozenset[str], np.ndarray]:
    """The speakers whose label the query has in full or, failing any, by a word of its own that
    the query capitalizes; and which of the `words` those are."""
    labels = sentences.speakers
    is_name, named = np.zeros(len(words), bool), set()
    spelled = tokenize(labels) if labels and words else None
    for number, label in enumerate(labels if spelled else ()):
        name = spelled.spell(number)  # type: ignore[union-attr]
        for at in range(len(words)):
            if (
                name
                and words[at : at + len(name)] == name
                and is_content[at : at + len(name)].any()
            ):
                is_name[at : at + len(name)] = True
                named.add(label)
    return frozenset(named), is_name


def question(topic: Topic, stemmer: str = "porter") -> Question | None:
    return parse(topic.terms(stemmer)) if topic.has_query else None


def asks_for_overview(topic: Topic) -> bool:
    """As "What are the main findings?" and "What is the plot of the story?" do."""
    asked = question(topic)
    return asked is not None and asked.is_overview


def near_spellings(topic: Topic, word: str) -> list[str]:
    """The documents' word that is spelled most like `word`, if any comes close."""
    alike = [each for each in topic.sentences.tokens.words if each[:2] == word[:2]]
    alike = [each for each in alike if each not in english.STOP_WORDS]
    return difflib.get_close_matches(word, alike, 1, _NEAR_SPELLING)


def _set_aside_hint(topic: Topic, words: list[str]) -> str:
    sentences = topic.sentences
    aside = sentences.only(np.flatnonzero(~sentences.in_use))
    kinds = sorted({aside.blocks[at].kind for at in np.flatnonzero(aside.tokens.count(words))})
    return (
        f" outside text that is set aside; to search that too, include {', '.join(kinds)}"
        if kinds
        else ""
    )


def focus(topic: Topic, terms: Terms) -> np.ndarray:
    """The stems of the query's content words that occur in the documents, repeats included.

    Empty if there is no query, or it asks for an overview. Any other query with no such word is
    refused, since no summary would answer it.
    """
    if not topic.has_query or (asked := parse(terms)).is_overview:
        return np.zeros(0, np.int32)
    if not asked.weights.any():
        written = " ".join(f"{topic.title} {topic.query}".split())
        raise InputError(f"no query word is usable: {written!r} has only stop words or punctuation")
    if not asked.is_usable:
        raise UnusableQuery(
            f"no query word is usable: the documents never mention {', '.join(asked.absent)}"
            + "".join(f" (they do mention {w})" for w in near_spellings(topic, asked.absent[0]))
            + _set_aside_hint(topic, asked.absent)
            + TRY_SEMANTIC
        )
    return asked.stems[asked.occurs & (asked.weights > 0)]
