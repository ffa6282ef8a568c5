"""What `coverage` does differently when some documents are known."""

import numpy as np

from lsalab.coverage.answers import Answers
from lsalab.coverage.context import refers_back
from lsalab.selection import Offer, Strength
from lsalab.text import changes
from lsalab.text.matching import Match
from lsalab.text.topic import Topic

_RIVAL = 0.3  # of the best answer's chance


def news(topic: Topic, match: Match | None, answers: Answers | None) -> np.ndarray:
    """The sentences that bear on the query and are not known.

    What stands beside an unchanged answer is no news about the question, so it must have the
    question's words itself, refer back to them, or be a likely answer.
    """
    sentences = topic.sentences
    wanted = sentences.in_use if match is None else match.reach > 0
    if not len(topic.known_sentences):
        return wanted
    wanted = wanted & ~changes.familiarity(topic).is_known
    if match and answers:
        has_words = (2 * match.own >= match.own.max()) & (match.own > 0)
        bears = has_words | (answers.chances >= _RIVAL * answers.chances.max())
        for index in np.flatnonzero(wanted & has_words[sentences.previous]).tolist():
            bears[index] |= refers_back(sentences, index)
        wanted &= bears & (answers.chances > 0)
    return wanted


def by_change(topic: Topic, wanted: np.ndarray, weights: np.ndarray) -> Offer:
    """A new version is not covered: its sentences are ranked by how much they changed. A changed
    fact comes first, and a link last."""
    amount, is_factual = changes.measure_changes(topic)
    gains = amount * weights
    gains[~is_factual & (topic.sentences.tokens.count(("http", "https")) > 0)] = 0
    gains[is_factual] += gains.max()
    gains[~wanted] = -np.inf
    return Offer(gains, "most changed for its length", tolerates=Strength.MILD, judged_alone=True)
