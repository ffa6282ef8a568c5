"""Narrow questions: telling them from broad ones, and how surely each sentence answers."""

import re

import numpy as np

from lsalab.matching import Match
from lsalab.methods.evidence import scaled
from lsalab.selection.readability import is_question, refers_back
from lsalab.text import english
from lsalab.text.query import parse
from lsalab.text.terms import Terms
from lsalab.text.topic import Topic
from lsalab.text.words import bigram_keys

_K1, _B = 1.2, 0.5
# The parts of an answer's score, beside BM25's 1.
_CONTEXT, _PARAGRAPH, _PHRASES, _AFTER = 0.5, 0.5, 0.2, 0.15
_AFTER_A_QUESTION = 0.45
_OPENING_BONUS, _EXPECTED_BONUS, QUESTION_DISCOUNT = 0.15, 0.3, 0.6
FULL_LENGTH = 8
_SHORTLIST, _HOPELESS = 50, 0.15
# The share of the best answer's score that the sentences after it, and before it, are given.
_FOLLOWING, _PRECEDING = (0.6, 0.42, 0.3), (0.35,)
# Fewer words than this are a search, which a question in the text satisfies as well as any.
_SHORTEST_QUESTION = 2

# A narrow question's words are rare together, and few sentences have most of them.
_RARITY = 0.8
_BACKGROUND, _BACKGROUND_IF_WHOLE = 0.15, 0.25
_CLOSE, _FEW_CLOSE = 0.8, 12
_HANDFUL, _WHOLE = 3, 0.7

_ACCOUNT = re.compile(
    r"\b(?:describe|discuss\w*|outline|summari[sz]e|overview|compare|relationship|throughout)\b"
    r"|\band (?:what|how|why|who)\b"
)
_FACT = re.compile(
    r"^(?:\w+ )?(?:when|where|which|who(?! (?:is|are|was|were)\b)"
    r"|how (?!(?:is|are|was|were|do|does|did|has|have|can|could|would|should|to)\b))"
)
_OPINION = re.compile(r"\b(?:say|said|think|thought)\b")

# What a kind of question leads one to expect in its answer.
_EXPECTED = {
    re.compile(r"\bhow (?:many|much|long|old|far)\b|\bwhat (?:share|percent)"): re.compile(
        rf"(?i)\d|\b(?:{'|'.join(english.NUMBERS)})\b"
    ),
    re.compile(r"^(?:since )?when\b|\b(?:what|which) (?:year|day|date)\b"): re.compile(
        rf"\d{{4}}|\b(?:{'|'.join(map(str.title, english.CALENDAR))})\b"
    ),
    re.compile(r"\bwhy\b"): re.compile(
        r"\b(?:because|due to|owing to|result|reason|caused?|led to|since|so that|in order)\b"
    ),
}


def is_narrow(topic: Topic, match: Match) -> bool:
    """Whether the query is one question, on a side issue, that a few sentences can answer."""
    if topic.title.strip() or len(match.terms.query) > 1 or _invites_an_account(match.terms):
        return False
    is_whole = match.strength >= _WHOLE
    if np.count_nonzero(match.own) <= _HANDFUL and is_whole:
        return True
    context = match.with_context[topic.sentences.used]
    background = context.mean() / (context.max() or 1)
    if _asks_for_a_fact(match.terms) and background <= _BACKGROUND:
        return True
    is_few = np.count_nonzero(match.own >= _CLOSE * match.own.max()) <= _FEW_CLOSE
    if is_whole:
        return bool(is_few and background <= _BACKGROUND_IF_WHOLE)
    return bool(is_few and background <= _BACKGROUND and match.rarity(match.own.max()) >= _RARITY)


def is_settled(match: Match) -> bool:
    """Whether a narrow question's best answers are all that there is to say: it asks for one
    fact, or some sentence has most of it. Otherwise the answer may have to be pieced together."""
    return match.strength >= _WHOLE or _asks_for_a_fact(match.terms)


def _asks_for_a_fact(terms: Terms) -> bool:
    return _FACT.search(" ".join(parse(terms).words)) is not None


def _invites_an_account(terms: Terms) -> bool:
    """As "Describe…" does, and two questions in one, and asking what was said in a meeting."""
    asked = parse(terms)
    text = " ".join(asked.words)
    is_of_talk = asked.speakers or (terms.sentences.is_talk and _OPINION.search(text))
    return bool(is_of_talk or _ACCOUNT.search(text))


def answer_scores(match: Match) -> np.ndarray:
    """BM25 and the query's words around a sentence, as far as its paragraph and its document
    bear on the query too. The best is 1."""
    terms, sentences = match.terms, match.terms.sentences
    bm25 = scaled(match.bm25(_K1, _B, kindred=True))
    before = np.append(bm25, 0)[sentences.previous]
    best_of_document = np.zeros(len(sentences.documents))
    np.maximum.at(best_of_document, sentences.document, bm25)
    setting = match.in_paragraph * match.in_document * best_of_document[sentences.document]
    setting *= 1 + _OPENING_BONUS / (1 + sentences.positions)
    setting *= np.sqrt(np.minimum(sentences.lengths / FULL_LENGTH, 1)) * sentences.in_use
    own = bm25 + _AFTER * before + _PHRASES * scaled(_phrases(terms))
    own += _CONTEXT * scaled(match.with_context) + _PARAGRAPH * scaled(match.in_paragraph)

    scores, asked = own * setting, " ".join(parse(terms).words)
    expected = [answer for question, answer in _EXPECTED.items() if question.search(asked)]
    for index in _best(scores) if len(parse(terms).words) >= _SHORTEST_QUESTION else ():
        text = sentences.texts[index]
        if before[index] and is_question(sentences.texts[sentences.previous[index]]):
            scores[index] += (_AFTER_A_QUESTION - _AFTER) * before[index] * setting[index]
        if is_question(text):
            scores[index] *= QUESTION_DISCOUNT
        elif expected and expected[0].search(text):
            scores[index] *= 1 + _EXPECTED_BONUS
    return _with_surroundings(scaled(scores), match)


def _with_surroundings(scores: np.ndarray, match: Match) -> np.ndarray:
    """An answer often goes on in the sentences around it, which need not repeat the query's
    words. A sentence without any of them counts only if it is tied to one that has some."""
    terms, sentences, own = match.terms, match.terms.sentences, match.own
    spread = np.where(own > 0, scores, 0)
    for index in _best(np.where(own > 0, 0, scores)):
        before, after = sentences.previous[index], sentences.following[index]
        follows = before >= 0 and own[before] > 0 and _goes_on(terms, before, index)
        if follows or (after >= 0 and own[after] > 0 and _goes_on(terms, index, after)):
            spread[index] = scores[index]
    best = int(spread.argmax())
    for step, shares in ((sentences.following, _FOLLOWING), (sentences.previous, _PRECEDING)):
        at = best
        for share in shares:
            if step[at] < 0 or not _goes_on(terms, *sorted((at, step[at]))):
                break
            at = step[at]
            spread[at] = max(spread[at], share * spread[best])
    return spread


def _goes_on(terms: Terms, first: int, second: int) -> bool:
    """Whether the `second` of two neighbouring sentences continues the `first`."""
    sentences = terms.sentences
    return bool(
        sentences.paragraph[first] == sentences.paragraph[second]
        or is_question(sentences.texts[first])
        or refers_back(sentences, second)
        or terms.body.content(first) & terms.body.content(second)
    )


def _best(scores: np.ndarray) -> list[int]:
    """The few that are worth a closer look."""
    close = np.flatnonzero(scores > _HOPELESS * scores.max())
    return close[np.argsort(-scores[close], kind="stable")[:_SHORTLIST]].tolist()


def _phrases(terms: Terms) -> np.ndarray:
    """For each sentence, the summed idf of the query's word pairs that it has."""
    body, query, size = terms.body, terms.query, len(terms.stems)
    pairs = bigram_keys(query, size)[:-1][~(query.is_stop[:-1] & query.is_stop[1:])]
    is_asked = np.zeros(size, bool)
    is_asked[query.ids] = True
    hit = is_asked.take(body.ids)
    at = (hit[:-1] & hit[1:]).nonzero()[0]
    keys = body.ids[at] * np.int64(size) + body.ids[at + 1]
    totals = np.zeros(len(body))
    for pair in set(pairs.tolist()) & set(keys.tolist()):
        holders = np.unique(body.owners[at[keys == pair]])
        totals[holders] += np.log(len(body) / len(holders))
    return totals
