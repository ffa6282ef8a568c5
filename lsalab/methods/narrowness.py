"""Telling a narrow question, which a few sentences answer, from a broad one."""

import re

import numpy as np

from lsalab.cache import stage
from lsalab.matching import Match
from lsalab.text.query import parse
from lsalab.text.sentences import Sentences
from lsalab.text.terms import Terms
from lsalab.text.topic import Topic

_WHOLE, _SURE, _SURE_IN_TALK = 0.7, 0.85, 0.6  # shares of the question that are in one passage
_HANDFUL = 3
# The mean sentence holds at most this share of what the best one does.
_BACKGROUND, _BACKGROUND_IF_WHOLE = 0.15, 0.25
_CLOSE, _FEW_CLOSE, _RARITY = 0.8, 12, 0.8
# This share of the sentences, or less, has one of the words, or most of what the best one has.
_CORNER, _MOST = 0.009, 0.6
_STORY_PRONOUNS = ("he", "she", "him", "his", "her", "i", "me")
# A story is long, and this share of its sentences have one of those.
_STORY_SENTENCES, _STORY_SHARE = 100, 0.25
_BOOK_SENTENCES = 900

_ACCOUNT = re.compile(
    r"\b(?:describe|discuss\w*|outline|summari[sz]e|overview|compare|relationship|throughout)\b"
    r"|\band (?:what|how|why|who)\b"
)
_OPINION = re.compile(r"\b(?:say|said|think|thought)\b")
_FACT = re.compile(
    r"^(?:\w+ )?(?:when|where|which|who(?! (?:is|are|was|were)\b)"
    r"|how (?!(?:is|are|was|were|do|does|did|has|have|can|could|would|should|to)\b))"
)


def is_narrow(topic: Topic, match: Match) -> bool:
    """Whether the query is one question, on what is a side issue of the documents."""
    if topic.title.strip() or len(match.terms.query) > 1:
        return False
    sentences = topic.sentences
    wants_account, is_told = _invites_an_account(match.terms), _is_told(sentences)
    if wants_account and is_told:
        return False
    is_whole = match.strength >= _WHOLE
    if is_whole and np.count_nonzero(match.own) <= _HANDFUL:
        return True
    is_request = wants_account or parse(match.terms).is_question
    is_lookup = is_request and not _is_short_story(sentences)
    if is_lookup and _is_on_a_corner(match):
        return True
    context = match.with_context[sentences.used]
    if context.mean() > context.max() * (_BACKGROUND_IF_WHOLE if is_whole else _BACKGROUND):
        return False
    if is_lookup or asks_for_a_fact(match.terms):
        return True
    is_few = np.count_nonzero(match.own >= _CLOSE * match.own.max()) <= _FEW_CLOSE
    return bool(is_few and (is_whole or match.rarity(match.own.max()) >= _RARITY))


def is_settled(match: Match) -> bool:
    """Whether a narrow question's best answers are all that there is to say."""
    sentences = match.terms.sentences
    bar = _SURE_IN_TALK if sentences.is_talk else _SURE if _is_short_story(sentences) else 0
    return match.strength >= bar or asks_for_a_fact(match.terms)


def _is_on_a_corner(match: Match) -> bool:
    """A question may name the documents' subject, and yet ask about one corner of it."""
    sentences = match.terms.sentences
    best = match.own.max()
    holders = [np.count_nonzero(match.own >= _MOST * best)]
    if not _is_told(sentences):
        if best >= _SURE and np.count_nonzero(match.own > best / 2) == 1:
            return True
        holders += match.presence.sum(axis=1)[match.asked.max(axis=0) == 1].tolist()
    return any(0 < count < _CORNER * len(sentences.used) for count in holders)


def _is_short_story(sentences: Sentences) -> bool:
    """Its one plot bears on any question, as all of a book does not."""
    return len(sentences.used) < _BOOK_SENTENCES and _is_story(sentences)


def _is_told(sentences: Sentences) -> bool:
    """A story or a talk goes on about a subject without naming it, as a report does not."""
    return sentences.is_talk or _is_story(sentences)


@stage
def _is_story(sentences: Sentences) -> bool:
    n = len(sentences.used)
    if n < _STORY_SENTENCES * len(sentences.documents):
        return False
    is_personal = (sentences.tokens.count(_STORY_PRONOUNS) > 0) & ~sentences.is_spoken
    return bool(np.count_nonzero(is_personal & sentences.is_english) >= _STORY_SHARE * n)


def asks_for_a_fact(terms: Terms) -> bool:
    return _FACT.search(" ".join(parse(terms).words)) is not None


def _invites_an_account(terms: Terms) -> bool:
    """As "Describe…" does, and two questions in one, and asking what was said in a meeting."""
    asked = parse(terms)
    text = " ".join(asked.words)
    is_of_talk = asked.speakers or (terms.sentences.is_talk and _OPINION.search(text))
    return bool(is_of_talk or _ACCOUNT.search(text))
