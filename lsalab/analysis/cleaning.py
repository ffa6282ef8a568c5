"""What real rows hold that is no part of their subject: markup, non-answers and ignored words."""

import functools
import html
import re
from collections.abc import Iterable, Sequence

from lsalab.errors import InputError
from lsalab.language.languages import stem
from lsalab.language.words import WORD, space_words, tokenize

_MAY_HAVE_MARKUP = re.compile(r"[&<@/.](?:(?<!\.)|(?<=[wW]{3}\.))")  # a dot only after www
_ENTITY = re.compile(r"&(?:amp;)*(#?\w{1,30};)")
_MARKUP = re.compile(
    r"""
    </?[a-z][\w:-]*(?:\s+[\w:-]+=[^<>]*|\s*/?)>     # a tag, but not "a <b and c> d"
    | (?:https?://|ftp://|\bwww\.)[^\s<>]+
    | (?<![\w.-])[\w.-]+\.(?:com|org|net|edu|gov|io|co|ly|be|me|gl)/[^\s<>]*
    | (?<![\w.+-])[\w.+-]+@[\w-]+\.[\w.-]+          # an email address
    | (?<!\w)@\w+(?:[.@-]\w+)*
    | &\#?\w{1,30};
    """,
    re.ASCII | re.IGNORECASE | re.VERBOSE,
)

# A non-answer has a word of refusal, and otherwise only words about answering.
_REFUSALS = "no not none nothing nope nil na n t dont cant cannot idk dunno unsure unknown null"
_ABOUT_ANSWERING = """
    a add additional all am answer any anything applicable apply can comes comment comments do does
    don else feedback further have i idea ideas in is m mention mind more much note of opinion other
    particular prefer rather really remarks report say share sorry special specific suggestion
    suggestions sure thank thanks that there think to know you
"""
_REFUSAL_WORDS = frozenset(_REFUSALS.split())
_NON_ANSWER_WORDS = _REFUSAL_WORDS | frozenset(_ABOUT_ANSWERING.split())
_FOR_NOW = re.compile(r"\b(?:at (?:this|the) (?:time|moment|point|stage)|(?:right|for) now)\b")
_LONGEST_NON_ANSWER = 80


def clean(texts: Sequence[str], ignore: str | Iterable[str], language: str) -> list[str]:
    """The texts without links, handles, HTML and any form of the words to `ignore`. A non-answer,
    such as "No comment", becomes empty."""
    listed = [ignore] if isinstance(ignore, str) or not isinstance(ignore, Iterable) else [*ignore]
    if not all(isinstance(each, str) for each in listed):
        raise InputError(f"ignore takes a list of words, not {ignore!r}")
    kept = ["" if _is_non_answer(text) else text for text in map(_without_markup, texts)]
    if not (ignored := set(stem(tokenize(listed).words, language))):
        return kept

    @functools.cache
    def unless_ignored(word: str) -> str:
        return word if ignored.isdisjoint(stem(tokenize([word]).words, language)) else ""

    return [WORD.sub(lambda found: unless_ignored(found[0]), space_words(text)) for text in kept]


def _without_markup(text: str) -> str:
    if not _MAY_HAVE_MARKUP.search(text):
        return text
    return _MARKUP.sub(" ", _ENTITY.sub(lambda found: html.unescape(f"&{found[1]}"), text))


def _is_non_answer(text: str) -> bool:
    if len(text) > _LONGEST_NON_ANSWER:
        return False
    words = set(re.findall(r"\w+", _FOR_NOW.sub("", text.lower())))
    return words <= _NON_ANSWER_WORDS and not words.isdisjoint(_REFUSAL_WORDS)
