"""Names in a query that differ by a letter or a sign, which stems lose: "vitamin D", "C++"."""

import re
from collections.abc import Iterator

from lsalab.language.languages import stop_words
from lsalab.text.sentences import Sentences

_SIGNED = re.compile(r"\b([^\W\d_]\w*)(\+\+?|#)(?![^\W\d])")
_LETTER = re.compile(r"(?<![\w'’.])(?:(\w+)[ -])?([A-Za-z])(?![\w'’+#]|\.\w)")
_ENGLISH_LETTER_WORDS = frozenset("ai")


def marked_names(query: Sentences, documents: Sentences) -> dict[str, tuple[str, re.Pattern[str]]]:
    """By its token: each such name in full, and a pattern that finds it and not its fellows.
    "C++" and "C#" are one token, so a query with both is satisfied by either."""
    found = list(_names(query, documents))
    return {
        token: (name, re.compile("|".join(each for same, _, each in found if same == token)))
        for token, name, _ in found
    }


def _names(query: Sentences, documents: Sentences) -> Iterator[tuple[str, str, str]]:
    text, stops = " ".join(query.texts), stop_words(query.language)
    for word, sign in _SIGNED.findall(text):
        pattern = rf"(?i:\b{word}) ?{re.escape(sign)}(?![+#])"
        yield word.lower(), word.lower() + sign, pattern
    # "d" and "t" are English stop words only for the sake of "I'd" and "don't".
    words = _ENGLISH_LETTER_WORDS if query.language == "en" else stops
    for before, letter in _LETTER.findall(text):
        token, capital = letter.lower(), letter.upper()
        if token not in words:
            yield token, token, rf"(?<![\w'’])(?i:{token})(?![\w+#])"
        elif before and before.lower() not in stops:
            pair = re.compile(rf"(?i:\b{before})[ -]{capital}\b")
            if letter == capital != "I" or is_written(pair, documents, before.lower()):
                yield token, token, rf"(?<=\w[ -]){capital}(?![\w'’+#])"


def is_written(pattern: re.Pattern[str], documents: Sentences, word: str) -> bool:
    """Whether any sentence that has the `word` has the `pattern`."""
    holders = documents.tokens.count([word]).nonzero()[0].tolist()
    return any(pattern.search(documents.texts[index]) for index in holders)
