"""How much each sentence matters to a summary: one small function for each factor that
`coverage` weighs. Each gives one number a sentence."""

import re

import numpy as np

from lsalab.language import english
from lsalab.language.section_names import ABSTRACT
from lsalab.latent import Space, svd
from lsalab.matrix import TermMatrix
from lsalab.support.cache import stage
from lsalab.text.changes import Familiarity
from lsalab.text.matching import Match, scaled
from lsalab.text.sentences import Sentences

_COSINE_SHARE = 0.6
_OFF_QUERY_POWER = 4
_SAMPLE_SENTENCES = 10_000
_SVD_TOLERANCE = 1e-3
# How many sentences on each side count. Talk stays on a subject for longer than writing does.
_REACH, _REACH_IN_TALK = 2, 12
_OTHER_SPEAKER_WEIGHT = 0.3
_LEAST_NOVELTY, _CORRECTION_OVERLAP = 0.001, 0.3

_SUMMING_UP = re.compile(
    r"(?i)[\d\W]*(?:[ivx]+\W+)?(?:(?:\w+ (?:and|&) )?(?:conclu|fazit|závěr|заключение|结论)"
    rf"|(?:{ABSTRACT}|key (?:findings|points))\W*$)"
)
_NOISE = re.compile(r"[{\[](\w+)[}\]]")


def word_match(matrix: TermMatrix, match: Match) -> np.ndarray:
    """The cosine with the query, which favours short sentences, blended with the share of the
    query that a sentence holds, which favours long ones."""
    query = np.zeros(len(match.terms.stems))
    query[match.stems] = match.weights * np.sqrt(np.bincount(match.terms.query.ids)[match.stems])
    cosine = matrix.weights.T @ query[: len(matrix.rows)]
    return _COSINE_SHARE * scaled(cosine) + (1 - _COSINE_SHARE) * scaled(match.own)


def sharpened(sentences: Sentences, match: np.ndarray, sharpening: float) -> np.ndarray:
    """Where most documents are off the query, only close matches should count."""
    off_query = 1 - _by_document(sentences, match).mean()
    return scaled(match) ** (1 + sharpening * off_query**_OFF_QUERY_POWER)


def _by_document(sentences: Sentences, match: np.ndarray) -> np.ndarray:
    sizes = sentences.document_sizes
    totals = np.bincount(sentences.document, match, len(sizes))
    return scaled(totals / np.sqrt(np.maximum(sizes, 1)))


def document(sentences: Sentences, match: np.ndarray) -> np.ndarray:
    """The summed match of the sentence's document, over the root of its size."""
    return _by_document(sentences, match)[sentences.document]


@stage
def main_dimensions(matrix: TermMatrix, k: int) -> Space:
    """The k strongest. A large input's are found on an even sample, and the rest is folded in."""
    A = matrix.weights
    step = A.shape[1] // _SAMPLE_SENTENCES
    if step < 2:
        space = svd(A, k, tolerance=_SVD_TOLERANCE)
        return Space(A, space.S, space.Vt, axes=matrix)
    sample = svd(A[:, ::step], k, tolerance=_SVD_TOLERANCE)
    S = sample.S * step**0.5
    return Space(A, S, np.ascontiguousarray((A.T @ (sample.U / S)).T), sample.U, matrix)


def latent(space: Space, match: np.ndarray) -> np.ndarray:
    """The part of `match` that lies in the main dimensions. It reaches sentences that share the
    query's subject but none of its words, and is small when the query is about a side issue."""
    return np.maximum(space.Vt.T @ (space.Vt @ match), 0)


def neighbours(sentences: Sentences, values: np.ndarray) -> np.ndarray:
    """A mean of the sentences on each side, within one document. Nearer ones weigh more."""
    used = sentences.used
    own, owner, around = values[used], sentences.document[used], np.zeros(len(used))
    reach = _REACH_IN_TALK if sentences.is_talk else _REACH
    for distance in range(1, reach + 1):
        weight = (reach + 1 - distance) / (reach * (reach + 1))
        near = weight * (owner[distance:] == owner[:-distance])
        around[distance:] += near * own[:-distance]
        around[:-distance] += near * own[distance:]
    spread = np.zeros(len(values))
    spread[used] = around
    return spread


@stage
def in_section(sentences: Sentences, heading: re.Pattern[str]) -> np.ndarray:
    """Whether it is under such a `heading`."""
    sections = [block.section for block in sentences.blocks]
    chosen = {name for name in set(sections) if name and heading.match(name)}
    return np.fromiter(map(chosen.__contains__, sections), bool) & sentences.in_use


def sums_up(sentences: Sentences) -> np.ndarray:
    """Whether it is in an abstract, a summary or a conclusion."""
    return in_section(sentences, _SUMMING_UP)


def position(sentences: Sentences, bonus: float) -> np.ndarray:
    """Each of several reports opens with its point. In one, the subject may be anywhere."""
    return 1 + bonus * (len(sentences.documents) > 1) / (1 + sentences.positions)


@stage
def voice(sentences: Sentences, personal_weight: float) -> np.ndarray:
    """With "I", "we" or "you" a sentence is talk rather than report."""
    is_personal = (sentences.tokens.count(english.SPEAKERS) > 0) & sentences.is_english
    is_personal &= ~sentences.is_spoken  # in a transcript everyone says "I"
    return np.where(is_personal, personal_weight, 1.0)


@stage
def substance(sentences: Sentences) -> np.ndarray:
    """The share of a remark's words that are neither stop words nor "um", "okay" and the like."""
    spoken = np.flatnonzero(sentences.is_spoken & sentences.is_english & sentences.in_use)
    remarks, shares = sentences.only(spoken), np.ones(len(sentences))
    # Transcribers put what is not speech in brackets: {laughter}, [inaudible].
    noises = _NOISE.findall(" ".join(remarks.texts).lower())
    idle = remarks.tokens.count({*english.STOP_WORDS, *english.FILLERS, *noises})
    shares[spoken] -= idle / np.maximum(remarks.tokens.lengths, 1)
    return shares


def speaker(sentences: Sentences, named: frozenset[str]) -> np.ndarray:
    """What was said by someone whom the query names."""
    is_theirs = [block.speaker in named for block in sentences.blocks]
    return np.where(is_theirs, 1, _OTHER_SPEAKER_WEIGHT)


def novelty(familiar: Familiarity, power: float) -> np.ndarray:
    """The share that no one known sentence holds, so that a mere rewording ranks low.
    A correction is news, however much of its wording is old."""
    overlap = np.where(familiar.is_correction, _CORRECTION_OVERLAP, familiar.overlap)
    return np.where(familiar.is_known, 0, (1 + _LEAST_NOVELTY - overlap) ** power)
