"""What the known documents already say of each sentence: all of it, an older version, or some."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from lsalab.language.words import bigram_keys
from lsalab.support.cache import stage
from lsalab.text import edits
from lsalab.text.sentences import Sentence
from lsalab.text.terms import Stems, Terms
from lsalab.text.topic import Topic

# Products of term weights. Past this, the commonest terms are left out of the search.
_COMPARISON_BUDGET = 200_000_000
_BLOCK_BUDGET = 5_000_000
# Stop words only choose between known sentences that hold the same content.
_STOP_WEIGHT = 0.01
# Of two known sentences that are equally near, the one that opens alike is the older version.
_OPENING_WORDS, _OPENING_WEIGHT = 3, 0.001
RETOLD = 0.6
_MOSTLY_TOLD, _REVISION_SHARE = 0.8, 0.3
_FIGURE_WORDS = 5


class Familiarity(NamedTuple):
    """One entry for each sentence."""

    nearest: np.ndarray  # the known sentence that is most like it
    told: np.ndarray  # the share of its weight which that sentence holds
    is_known: np.ndarray  # it brings nothing that the known text lacks
    is_correction: np.ndarray  # mostly told, but with another figure, denial or single word


def familiarity(topic: Topic) -> Familiarity:
    return _familiarity(topic.terms().without_query(known=True))


def replaced(topic: Topic, index: int) -> Sentence | None:
    """The known sentence of which sentence `index` is a changed version, if there is one."""
    if not len(topic.known_sentences):
        return None
    nearest, _, is_known, _ = familiarity(topic)
    text, old = topic.sentences.texts[index], topic.known_sentences[nearest[index]]
    if is_known[index] or _likeness(text, old.text) < edits.EDIT_LIKENESS:
        return None
    return old


def is_revision(topic: Topic) -> bool:
    """Whether the documents are a new version of the known ones, rather than later reports."""
    if not len(topic.known_sentences):
        return False
    told = familiarity(topic).told[topic.sentences.used]
    return bool(np.mean(told > _MOSTLY_TOLD) >= _REVISION_SHARE)


def amount_changed(topic: Topic) -> np.ndarray:
    """For each sentence that is not known: its longest stretch of new wording × the content words
    that its nearest known sentence lacks. A changed figure or denial counts as several words."""
    terms, (nearest, _, is_known, _) = topic.terms(), familiarity(topic)
    body, known, sentences = terms.body, terms.known, terms.sentences
    pairs = bigram_keys(body, len(terms.stems))
    is_fresh = (pairs >= 0) & ~np.isin(pairs, bigram_keys(known, len(terms.stems)))
    amounts = np.zeros(len(sentences))
    for index in np.flatnonzero(~is_known).tolist():
        own = slice(body.bounds[index], body.bounds[index + 1])
        stretch = max(map(len, is_fresh[own].tobytes().split(b"\0")))
        added = len(body.content(index) - known.content(nearest[index]))
        text, other = sentences.texts[index], terms.known_sentences.texts[nearest[index]]
        if edits.changes_a_figure_or_denial(text, other) and replaced(topic, index):
            stretch, added = max(stretch, _FIGURE_WORDS), max(added, _FIGURE_WORDS)
        amounts[index] = (stretch + 0.5) * (added + 0.5)
    return amounts


def _likeness(text: str, old: str) -> float:
    """Words that have only changed places are an edit too."""
    is_reordered = sorted(edits.pieces(text)) == sorted(edits.pieces(old))
    return 1 if is_reordered else edits.likeness(text, old)


def _presence(stems: Stems, size: int, first: float = np.inf) -> sparse.csr_array:
    """Sentences × stems: 1 for a content word, and a little for a stop word; of the `first`."""
    entries = (np.where(stems.is_stop, _STOP_WEIGHT, 1), stems.ids.copy(), stems.bounds.copy())
    matrix = sparse.csr_array(entries, shape=(len(stems), size))
    matrix.data[np.arange(len(stems.ids)) - stems.bounds[stems.owners] >= first] = 0
    matrix.eliminate_zeros()
    matrix.sum_duplicates()
    matrix.data = np.where(matrix.data < 1, _STOP_WEIGHT, 1)
    return matrix


@stage
def _familiarity(terms: Terms) -> Familiarity:
    sentences, known, size = terms.sentences, terms.known_sentences, len(terms.stems)
    new, old = _presence(terms.body, size), _presence(terms.known, size)
    holders = np.bincount(np.concatenate([new.indices, old.indices]), minlength=size)
    weight = np.log((len(sentences.used) + len(known.used) + 1) / (holders + 0.5)) ** 2
    new.data *= weight[new.indices]
    openings = _presence(terms.body, size, _OPENING_WORDS)
    nearest = _nearest(new + _OPENING_WEIGHT * openings, old.sign(), old @ weight)
    whole = new.sum(axis=1)
    told = np.minimum(new.multiply(old.sign()[nearest]).sum(axis=1) / np.maximum(whole, 1e-12), 1)

    is_known, wordings = ~sentences.in_use, set(known.texts)
    has_content = np.bincount(terms.body.owners, ~terms.body.is_stop, len(sentences)) > 0
    for index, text in enumerate(sentences.texts):
        other = known.texts[nearest[index]]
        if text in wordings:
            is_known[index] = True
        elif not has_content[index] and sentences.is_english[index]:
            # "Not at all." tells nothing, but "It is off." may follow "It is on."
            is_known[index] |= _likeness(text, other) < edits.EDIT_LIKENESS
        if told[index] > 1 - 10 * _STOP_WEIGHT and not is_known[index]:
            is_known[index] = edits.restates(text, other, sentences.is_english[index])
    is_correction = np.zeros(len(sentences), bool)
    for index in np.flatnonzero((told > RETOLD) & ~is_known).tolist():
        is_correction[index] = edits.corrects(sentences.texts[index], known.texts[nearest[index]])
    return Familiarity(nearest, told, is_known, is_correction)


def _nearest(new: sparse.csr_array, old: sparse.csr_array, bulk: np.ndarray) -> np.ndarray:
    """For each row of `new`, the row of `old` that holds most of it; of equals, the least bulky."""
    postings = old.T.tocsr()
    postings.data = 1 - 1e-6 * (bulk / (bulk.max(initial=0) or 1))[postings.indices]
    work = np.bincount(new.indices, minlength=new.shape[1]) * np.diff(postings.indptr)
    cheapest = np.argsort(work, kind="stable")
    searched = cheapest[np.cumsum(work[cheapest]) <= _COMPARISON_BUDGET]
    rows, postings = new[:, searched], postings[searched]
    step = max(int(rows.shape[0] * _BLOCK_BUDGET / (work[searched].sum() + _BLOCK_BUDGET)), 1)
    nearest = np.zeros(rows.shape[0], int)
    for start in range(0, rows.shape[0], step):
        products = rows[start : start + step] @ postings
        # SciPy's own argmax loops over the rows in Python.
        owner = np.repeat(np.arange(products.shape[0]), np.diff(products.indptr))
        best = np.zeros(products.shape[0])
        np.maximum.at(best, owner, products.data)
        is_best = products.data == best[owner]
        nearest[start + owner[is_best]] = products.indices[is_best]
    return nearest
