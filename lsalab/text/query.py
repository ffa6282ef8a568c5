"""What a query asks for: the words to look for, or an overview, or nothing usable."""

import numpy as np

from lsalab.errors import InputError
from lsalab.text import english
from lsalab.text.terms import Terms
from lsalab.text.topic import Topic


def focus(topic: Topic, terms: Terms) -> np.ndarray:
    """The stems of the query's content words that occur in the documents, repeats included.

    Empty if there is no query, or it asks for an overview ("What is the plot of the story?").
    Any other query with no such word is refused, since no summary would answer it.
    """
    if not topic.has_query:
        return np.zeros(0, np.int32)
    tokens = terms.query_sentences.tokens
    words = [tokens.words[word] for word in tokens.ids.tolist()]
    in_english = topic.language == "en"
    overview = np.array([in_english and word in english.OVERVIEW_WORDS for word in words], bool)
    instruction = np.array([in_english and word in english.INSTRUCTIONS for word in words], bool)
    content = ~terms.query.is_stop & ~overview & ~instruction
    if not content.any():
        if overview.any():
            return np.zeros(0, np.int32)
        # Alone, a word such as "list" or "note" is what is sought.
        content = instruction
    # The documents' own stems were numbered first.
    usable = content & (terms.query.ids < len(terms.body.words))
    if usable.any():
        return terms.query.ids[usable]
    if not content.any():
        asked = " ".join(f"{topic.title} {topic.query}".split())
        raise InputError(f"no query word is usable: {asked!r} has only stop words or punctuation")
    missing = dict.fromkeys(word for word, wanted in zip(words, content, strict=True) if wanted)
    raise InputError(f"no query word is usable: the documents never mention {', '.join(missing)}")
