"""What tells a narrow question, which a sentence or two answers, from a broad one. Each function
is one feature of that decision. Those that read the question's wording know English only."""

import re

import numpy as np

from lsalab.coverage.answers import Answers
from lsalab.coverage.fitted import baseline
from lsalab.support.cache import stage
from lsalab.text.query import parse
from lsalab.text.sentences import Sentences
from lsalab.text.topic import Topic

_AUXILIARY = r"(?:is|are|was|were|do|does|did|has|have|can|could|would|should|will|to)\b"
_FACT = re.compile(
    rf"^(?:\w+ )?(?:when(?! \w+ing\b)|where(?! can)|who(?! (?:is|are|s)\b)|how (?!{_AUXILIARY})"
    r"|why (?:did|was|were)\b)|(?:what|which) (?:year|percent|date|day)"
)
_ACCOUNT = re.compile(
    r"\b(?:describe|discuss\w*|outline|summari[sz]e|overview|compare|relationship|throughout"
    r"|significance|story)\b|\band (?:what|how|why|who)\b"
)
_PAST = re.compile(r"\b(?:did|was|were|happened)\b")
_OPINION = re.compile(r"\b(?:say|said|think|thought)\b")
# A short story has about this many sentences, and this share of them have a personal pronoun.
_STORY_SENTENCES, _STORY_PRONOUNS = 450, 0.25


def may_be_narrow(topic: Topic) -> bool:
    """A query with a title or several sentences is broad."""
    return not topic.title.strip() and len(topic.query_sentences) == 1


def _asks_for_a_fact(answers: Answers) -> bool:
    """ "When…?", "Who…?", "How many…?" """
    return bool(_FACT.search(parse(answers.match.terms).text))


def asks_for_an_account(answers: Answers) -> bool:
    """ "Describe…", or two questions in one."""
    return bool(_ACCOUNT.search(parse(answers.match.terms).text))


def asks_what_was_said(answers: Answers) -> bool:
    """It names a speaker, or asks what people in a transcript said or thought."""
    asked, is_talk = parse(answers.match.terms), answers.match.terms.sentences.is_talk
    return bool(asked.speakers or (is_talk and _OPINION.search(asked.text)))


def rarity(answers: Answers) -> float:
    """How far beyond chance it is that one passage has so much of the question."""
    return float(np.log1p(answers.match.rarity))


def in_other_documents(answers: Answers) -> float:
    """How much the documents without the best answer speak of the question too. A fact or a past
    event is still one answer, however many report it."""
    sentences, own = answers.match.terms.sentences, answers.match.own
    if _asks_for_a_fact(answers) or _PAST.search(parse(answers.match.terms).text):
        return 0
    sizes = sentences.document_sizes
    means = np.bincount(sentences.document, own, len(sizes)) / np.maximum(sizes, 1)
    others = np.delete(means, sentences.document[answers.chances.argmax()])
    return float(np.sqrt(others.mean() / own.max())) if others.any() else 0


def key_words_scattered(answers: Answers) -> float:
    """For key words rather than a question: the entropy of the chances, summed by document."""
    if parse(answers.match.terms).is_question:
        return 0
    chances = np.bincount(answers.match.terms.sentences.document, answers.chances)
    return float(-chances[chances > 0] @ np.log(chances[chances > 0]))


def of_a_transcript(answers: Answers) -> bool:
    """Talk goes on about a subject for many turns, though it states a fact in one."""
    return answers.match.terms.sentences.is_talk and not _asks_for_a_fact(answers)


def of_a_short_story(answers: Answers) -> float:
    """Its one plot bears on any question but a plain fact, as that of a brief tale or a whole book
    does not."""
    if _asks_for_a_fact(answers):
        return 0
    sentences = answers.match.terms.sentences
    size = sentences.document_sizes.mean() / _STORY_SENTENCES
    return float(narration(sentences) ** 2 * np.exp(-2 * np.log(size) ** 2))


@stage
def narration(sentences: Sentences) -> float:
    """From 0 to 1: how much the text tells of people, as a story does."""
    is_personal = sentences.tokens.count(("he", "she", "him", "his", "her", "i", "me")) > 0
    share = np.mean((is_personal & sentences.is_english & ~sentences.is_spoken)[sentences.used])
    return min(float(share) / _STORY_PRONOUNS, 1)


FEATURES = (
    baseline,
    asks_for_an_account,
    asks_what_was_said,
    rarity,
    in_other_documents,
    key_words_scattered,
    of_a_transcript,
    of_a_short_story,
)
