"""Narrow questions: telling them from broad ones, and how surely each sentence answers."""

import re

import numpy as np

from lsalab.matching import Match
from lsalab.methods.evidence import scaled
from lsalab.selection.readability import is_question
from lsalab.text import english
from lsalab.text.query import parse
from lsalab.text.terms import Terms
from lsalab.text.topic import Topic
from lsalab.text.words import bigram_keys

_K1, _B = 1.2, 0.5
# The parts of an answer's score, beside BM25's 1.
_CONTEXT, _PARAGRAPH, _PHRASES, _AFTER = 0.7, 0.5, 0.2, 0.15
_AFTER_A_QUESTION = 0.45
_OPENING_BONUS, _EXPECTED_BONUS, _QUESTION_DISCOUNT = 0.15, 0.3, 0.6
_FULL_LENGTH = 8
_SHORTLIST = 200
# Fewer words than this are a search, which a question in the text satisfies as well as any.
_SHORTEST_QUESTION = 2

# A narrow question's words are rare together, and few sentences have most of them.
_RARITY, _BACKGROUND = 0.8, 0.15
_CLOSE, _FEW_CLOSE = 0.8, 12
_HANDFUL, _WHOLE = 3, 0.7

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
    """Whether the query is one question that a few sentences can answer."""
    if topic.title.strip() or len(match.terms.query) > 1:
        return False
    context = match.with_context[topic.sentences.used]
    if np.count_nonzero(match.own) <= _HANDFUL and match.strength >= _WHOLE:
        return True
    return bool(
        match.own.max() * match.weights.sum() >= _RARITY * np.log(len(context))
        and context.mean() <= _BACKGROUND * context.max()
        and np.count_nonzero(match.own >= _CLOSE * match.own.max()) <= _FEW_CLOSE
    )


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
    setting *= np.sqrt(np.minimum(sentences.lengths / _FULL_LENGTH, 1)) * sentences.in_use
    own = bm25 + _AFTER * before + _PHRASES * scaled(_phrases(terms))
    own += _CONTEXT * scaled(match.with_context) + _PARAGRAPH * scaled(match.in_paragraph)

    scores, asked = own * setting, " ".join(parse(terms).words)
    expected = [answer for question, answer in _EXPECTED.items() if question.search(asked)]
    if len(parse(terms).words) < _SHORTEST_QUESTION:
        return scaled(scores)
    for index in np.argpartition(-scores, min(_SHORTLIST, len(scores)) - 1)[:_SHORTLIST].tolist():
        text = sentences.texts[index]
        if before[index] and is_question(sentences.texts[sentences.previous[index]]):
            scores[index] += (_AFTER_A_QUESTION - _AFTER) * before[index] * setting[index]
        if is_question(text):
            scores[index] *= _QUESTION_DISCOUNT
        elif expected and expected[0].search(text):
            scores[index] *= 1 + _EXPECTED_BONUS
    return scaled(scores)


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
