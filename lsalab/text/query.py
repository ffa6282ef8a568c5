"""What a query asks for: words to look for, or an overview, or nothing usable."""

import difflib

import numpy as np

from lsalab.errors import InputError
from lsalab.text import english
from lsalab.text.terms import Terms, stop_words_beside
from lsalab.text.topic import Topic


def _sought(topic: Topic) -> tuple[list[str], list[bool], bool]:
    """The query's words, which of them to look for, and whether any speak of the whole text."""
    tokens, stops = topic.query_sentences.tokens, stop_words_beside(topic.query_sentences)
    words = [tokens.words[word] for word in tokens.ids.tolist()]
    if topic.language != "en":
        return words, [word not in stops for word in words], False
    # "a" is a stop word, so the phrases drop out and every word keeps its place.
    plain, phrases = english.OVERVIEW_PHRASES.subn(
        lambda phrase: " ".join("a" for _ in phrase[0].split()), " ".join(words)
    )
    content = [word not in stops for word in plain.split()]
    sought = [
        kept and w not in english.INSTRUCTIONS for kept, w in zip(content, words, strict=True)
    ]
    # Alone, a word such as "list" or "note" is what is sought.
    return words, sought if any(sought) or phrases else content, phrases > 0


def asks_for_overview(topic: Topic) -> bool:
    """As "Summarize these reports" and "What is the plot of the story?" do."""
    _, sought, of_the_whole = _sought(topic)
    return of_the_whole and not any(sought)


def focus(topic: Topic, terms: Terms) -> np.ndarray:
    """The stems of the query's content words that occur in the documents, repeats included.

    Empty if there is no query, or it asks for an overview. Any other query with no such word is
    refused, since no summary would answer it.
    """
    if not topic.has_query or asks_for_overview(topic):
        return np.zeros(0, np.int32)
    words, sought, _ = _sought(topic)
    if not any(sought):
        asked = " ".join(f"{topic.title} {topic.query}".split())
        raise InputError(f"no query word is usable: {asked!r} has only stop words or punctuation")
    # The documents' own stems were numbered first.
    usable = np.array(sought) & (terms.query.ids < len(terms.body.words))
    if usable.any():
        return terms.query.ids[usable]
    missing = list(dict.fromkeys(word for word, kept in zip(words, sought, strict=True) if kept))
    alike = [word for word in terms.sentences.tokens.words if word[:2] == missing[0][:2]]
    near = difflib.get_close_matches(missing[0], alike, 1, 0.8)
    raise InputError(
        f"no query word is usable: the documents never mention {', '.join(missing)}"
        + "".join(f" (they do mention {word})" for word in near)
    )
