"""How surely each sentence answers a narrow question."""

import re
from dataclasses import replace

import numpy as np

from lsalab.matching import Match
from lsalab.methods.evidence import neighbours, scaled
from lsalab.methods.narrowness import asks_for_a_fact
from lsalab.selection.readability import is_signpost, refers_back
from lsalab.text import english
from lsalab.text.query import is_question, parse
from lsalab.text.sentences import Sentences
from lsalab.text.terms import Terms
from lsalab.text.words import bigram_keys

_K1, _B = 1.2, 0.5
# The parts of an answer's score, beside BM25's 1.
_CONTEXT, _PARAGRAPH, _PHRASES, _AFTER = 0.5, 0.5, 0.2, 0.15
_AFTER_A_QUESTION = 0.3
_INTRODUCTIONS, _INTRODUCTION_BONUS, _LEANING_DISCOUNT = 3, 0.2, 0.9
_OPENING_BONUS, _EXPECTED_BONUS, QUESTION_DISCOUNT = 0.15, 0.3, 0.6
FULL_LENGTH = 8
_SHORTLIST, _HOPELESS = 50, 0.15
# The share of the best answer's score that the sentences after it, and before it, are given.
_FOLLOWING, _PRECEDING = (0.6, 0.42, 0.3), (0.35,)
# Fewer words than this are a search, which a question in the text satisfies as well as any.
_SHORTEST_QUESTION = 2

_TOGETHER, _NAME_WORD = 0.6, 0.6
_DENSITY, _HEADING = 0.3, 0.3
_NEAR, _REMOTE_DISCOUNT = 6, 0.3
_MOST, _CONVINCING, _ALL = 0.6, 0.7, 0.9  # shares of the question
_CUT_OFF_DISCOUNT = 0.4
_LIST_SENTENCES, _LIST_ITEMS, _ITEM_SHARE = 60, 7, 0.95

_DEFINITION = re.compile(
    r"(?:what|who) (?:is|are|was|were) (?:an? |the )?(.{1,40})"
    r"|what does (?:an? |the )?(.{1,40}) (?:do|mean)"
)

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


def answer_scores(match: Match) -> np.ndarray:
    """How surely each sentence answers: its words, as far as its setting bears on the query too,
    and then its form. The best is 1."""
    sentences, match = match.terms.sentences, _names_counted_once(match)
    bm25 = scaled(match.bm25(_K1, _B, kindred=True))
    before, setting = np.append(bm25, 0)[sentences.previous], _setting(match, bm25)
    words = bm25 + _AFTER * before + _PHRASES * scaled(_phrases(match.terms))
    words += _CONTEXT * scaled(match.with_context) + _PARAGRAPH * scaled(match.in_paragraph)
    words += _DENSITY * scaled(neighbours(sentences, match.own)) + _HEADING * match.in_heading
    scores = words * setting

    asked = parse(match.terms).words
    if len(asked) >= _SHORTEST_QUESTION:
        expected, introductions = _expectation(match)
        for index in {*_best(scores), *introductions}:
            if before[index] and is_question(sentences.texts[sentences.previous[index]]):
                scores[index] += _AFTER_A_QUESTION * before[index] * setting[index]
            scores[index] *= _form(sentences, index, expected)
        scores[introductions] *= 1 + _INTRODUCTION_BONUS
    return _with_surroundings(scaled(scores), match)


def _names_counted_once(match: Match) -> Match:
    """Words that mostly go together, as "zero trust" does, must not outweigh the rest."""
    holds = match.presence > 0
    each, both = (np.array([*map(np.count_nonzero, x)]) for x in (holds, holds[1:] & holds[:-1]))
    is_tied = (both > 1) & (both >= _TOGETHER * np.minimum(each[1:], each[:-1]))
    in_name = np.append(is_tied, False) | np.append(False, is_tied)
    if in_name.all() or not in_name.any():
        return match
    return replace(match, asked=match.asked * np.where(in_name, _NAME_WORD, 1))


def _setting(match: Match, bm25: np.ndarray) -> np.ndarray:
    """How far a sentence's paragraph and document bear on the query, and if it is a full one."""
    sentences = match.terms.sentences
    best_of_document, holders = np.zeros(len(sentences.documents)), bm25.nonzero()[0]
    np.maximum.at(best_of_document, sentences.document[holders], bm25[holders])
    setting = match.in_paragraph * match.in_document * best_of_document[sentences.document]
    setting *= 1 + _OPENING_BONUS / (1 + sentences.positions)
    return setting * np.sqrt(np.minimum(sentences.lengths / FULL_LENGTH, 1)) * sentences.in_use


def _expectation(match: Match) -> tuple[re.Pattern[str] | None, list[int]]:
    """What an answer to this kind of question has in it; and, for "What is X?", the first
    sentences that mention X, since a writer explains a thing when introducing it."""
    asked = " ".join(parse(match.terms).words)
    if found := _DEFINITION.fullmatch(asked):
        mentions = np.flatnonzero(np.isclose(match.own, 1, atol=1e-3))
        return _defining(found[1] or found[2]), mentions[:_INTRODUCTIONS].tolist()
    return next((answer for kind, answer in _EXPECTED.items() if kind.search(asked)), None), []


def _form(sentences: Sentences, index: int, expected: re.Pattern[str] | None) -> float:
    text = sentences.texts[index]
    if is_question(text) or is_signpost(text):
        return QUESTION_DISCOUNT
    factor = 1 + _EXPECTED_BONUS if expected and expected.search(text) else 1
    return factor * _LEANING_DISCOUNT if refers_back(sentences, index) else factor


def _defining(subject: str) -> re.Pattern[str]:
    """How a sentence that says what the `subject` is would have it."""
    name = r"\W+".join(map(re.escape, subject.split()))
    return re.compile(
        rf"(?i)\b{name}s?\W{{0,2}}(?: ?\([^()]*\))?"
        r"(?::| (?:is|are|was|were) (?:an?|the|defined)\b"
        rf"| (?:refers?|means?)\b)"
        rf"|\b(?:called|termed|known as|define)\W+(?:an? )?{name}|\({name}s?\)"
    )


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
    spread *= _for_distance(match, best)
    for index in _best(spread)[1:]:
        spread[index] *= _CUT_OFF_DISCOUNT if sentences.texts[index].endswith(":") else 1
    if sentences.texts[best].endswith(":"):
        spread[_list_after(sentences, best)] = spread[best] * _ITEM_SHARE
    elif _is_stated(match, best):
        kept, after = np.minimum(2 * own / own[best], 1), sentences.following[best]
        if after >= 0 and refers_back(sentences, after):
            kept[after], spread[after] = 1, max(spread[after], _FOLLOWING[0] * spread[best])
        return spread * kept
    for step, shares in ((sentences.following, _FOLLOWING), (sentences.previous, _PRECEDING)):
        at = best
        for share in shares:
            if step[at] < 0 or not _goes_on(terms, *sorted((at, step[at]))):
                break
            at = step[at]
            spread[at] = max(spread[at], share * spread[best])
    return spread


def _is_stated(match: Match, best: int) -> bool:
    """Whether one sentence says it all, so that what merely stands beside it adds nothing."""
    if asks_for_a_fact(match.terms):
        return bool(match.own[best] >= _MOST)
    return match.own[best] >= _ALL and parse(match.terms).words[0] in ("what", "who")


def _for_distance(match: Match, best: int) -> np.ndarray:
    """Far from the `best` answer, a sentence loses a share for the words that it lacks."""
    factor, held = 1 - _REMOTE_DISCOUNT * (1 - scaled(match.own)), match.with_context
    if parse(match.terms).is_question and held[best] >= _CONVINCING:
        factor *= np.minimum(held / held[best], 1) ** 2
    factor[max(best - _NEAR, 0) : best + _NEAR + 1] = 1
    return factor


def _list_after(sentences: Sentences, index: int) -> np.ndarray:
    """The first sentence of each item of the list that sentence `index` introduces."""
    rest = sentences.used[sentences.used.searchsorted(index) :][:_LIST_SENTENCES]
    section = sentences.blocks[index].section
    rest = rest[[sentences.blocks[at].section == section for at in rest]]
    rest = rest[sentences.document[rest] == sentences.document[index]]
    return rest[1:][np.diff(sentences.paragraph[rest]) > 0][:_LIST_ITEMS]


def _goes_on(terms: Terms, first: int, second: int) -> bool:
    """Whether the `second` of two neighbouring sentences continues the `first`."""
    sentences = terms.sentences
    return sentences.blocks[first].section == sentences.blocks[second].section and bool(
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
    hit = is_asked[body.ids]
    at = (hit[:-1] & hit[1:]).nonzero()[0]
    keys = body.ids[at] * np.int64(size) + body.ids[at + 1]
    totals = np.zeros(len(body))
    for pair in set(pairs.tolist()) & set(keys.tolist()):
        holders = np.unique(body.owners[at[keys == pair]])
        totals[holders] += np.log(len(body) / len(holders))
    return totals
