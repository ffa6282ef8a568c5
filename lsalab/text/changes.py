"""What the known documents already say of each sentence: all of it, an older version, or some."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from lsalab.language.words import bigram_keys
from lsalab.support.cache import stage
from lsalab.text import edits, versions
from lsalab.text.matching import match_query
from lsalab.text.query import parse, question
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
PARAPHRASE_OVERLAP = 0.6
_HIGH_OVERLAP, _REVISION_SHARE = 0.8, 0.3


class Familiarity(NamedTuple):
    """Each array has an entry for each sentence."""

    nearest: np.ndarray  # the known sentence that is most like it
    overlap: np.ndarray  # the share of its weight which that sentence holds
    is_known: np.ndarray  # it brings nothing that the known text lacks
    is_correction: np.ndarray  # much the same, but with another figure, denial or single word
    versions: dict[int, int]  # for each document that is a new version of a known one, that one


def familiarity(topic: Topic) -> Familiarity:
    return _familiarity(topic.terms().without_query(known=True))


def replaced(topic: Topic, index: int) -> Sentence | None:
    """The known sentence of which sentence `index` is a changed version, if there is one."""
    if not len(topic.known_sentences):
        return None
    familiar, text = familiarity(topic), topic.sentences.texts[index]
    new, known, nearest = topic.sentences, topic.known_sentences, familiar.nearest[index]
    is_version = new.document[index] in familiar.versions or (
        versions.is_brief(new, index) and versions.is_brief(known, nearest)
    )
    if familiar.is_known[index] or not is_version:
        return None
    old = known[nearest]
    return old if _likeness(text, old.text) >= edits.EDIT_LIKENESS else None


def removed(topic: Topic) -> tuple[Sentence, ...]:
    """In a new version, the known sentences that are neither there nor replaced. With a query,
    those that have a word of it."""
    if not is_revision(topic):
        return ()
    terms, familiar, known = topic.terms(), familiarity(topic), topic.known_sentences
    is_gone = known.in_use & np.isin(known.document, list(familiar.versions.values()))
    is_gone[familiar.nearest[familiar.is_known & topic.sentences.in_use]] = False
    if _has_subject(topic):
        asked = parse(terms)
        is_sought = np.isin(terms.known.ids, asked.stems[asked.weights == 1])
        is_gone &= np.bincount(terms.known.owners, is_sought, len(known)) > 0
    changed = np.flatnonzero(~familiar.is_known & is_gone[familiar.nearest]).tolist()
    kept = {*topic.sentences.texts, *(old.text for at in changed if (old := replaced(topic, at)))}
    return tuple(
        known[at] for at in np.flatnonzero(is_gone).tolist() if known.texts[at] not in kept
    )


def _has_subject(topic: Topic) -> bool:
    asked = question(topic)
    return asked is not None and not asked.is_overview


def is_asked_about(topic: Topic) -> np.ndarray:
    """The sentences with a word of the query; without one, all that are in use."""
    return match_query(topic.terms()).own > 0 if _has_subject(topic) else topic.sentences.in_use


def is_revision(topic: Topic) -> bool:
    """Whether the documents are a new version of the known ones, rather than later reports."""
    if not len(topic.known_sentences):
        return False
    # A known file may also lie among the new ones, and says nothing of what those are.
    sentences, known = topic.sentences, {each.text for each in topic.known}
    is_copy = np.array([each.text in known for each in topic.documents])[sentences.document]
    overlap = familiarity(topic).overlap[sentences.in_use & ~is_copy]
    return not len(overlap) or bool(np.mean(overlap > _HIGH_OVERLAP) >= _REVISION_SHARE)


class Change(NamedTuple):
    """For each sentence that is not known."""

    amount: np.ndarray  # its longest stretch of new wording × the content words that are new
    is_factual: np.ndarray  # it has another figure, date or denial, or has moved to another list


def measure_changes(topic: Topic) -> Change:
    terms, (nearest, _, is_known, *_) = topic.terms(), familiarity(topic)
    body, known, sentences = terms.body, terms.known, terms.sentences
    pairs = bigram_keys(body, len(terms.stems))
    is_fresh = (pairs >= 0) & ~np.isin(pairs, bigram_keys(known, len(terms.stems)))
    found = Change(np.zeros(len(sentences)), np.zeros(len(sentences), bool))
    for index in np.flatnonzero(~is_known).tolist():
        own = slice(body.bounds[index], body.bounds[index + 1])
        stretch = max(map(len, is_fresh[own].tobytes().split(b"\0")))
        added = len(body.content(index) - known.content(nearest[index]))
        found.amount[index] = (stretch + 0.5) * (added + 0.5)
        text, other = sentences.texts[index], terms.known_sentences.texts[nearest[index]]
        if _likeness(text, other) >= edits.EDIT_LIKENESS:
            found.is_factual[index] = text == other or edits.changes_a_figure_or_denial(text, other)
    return found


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
    shared = new.multiply(old.sign()[nearest]).sum(axis=1)
    overlap = np.minimum(shared / np.maximum(whole, 1e-12), 1)

    pairs = versions.pair_versions(sentences, known, nearest, overlap)
    is_known, wordings = ~sentences.in_use, set(known.texts)
    is_verbatim = [text in wordings for text in sentences.texts]
    edited = pairs.keys() & set(sentences.document[is_verbatim].tolist())
    has_content = np.bincount(terms.body.owners, ~terms.body.is_stop, len(sentences)) > 0
    for index, text in enumerate(sentences.texts):
        other = known.texts[nearest[index]]
        if is_verbatim[index]:
            is_known[index] = True
        elif not has_content[index] and sentences.is_english[index]:
            # "Not at all." tells nothing, but "It is off." may follow "It is on."
            is_known[index] |= _likeness(text, other) < edits.EDIT_LIKENESS
        if overlap[index] > 1 - 10 * _STOP_WEIGHT and not is_known[index]:
            # A later report may leave a detail out, but a new version cuts it for a reason.
            both_ways = [(other, text)] * (sentences.document[index] in edited)
            is_english = sentences.is_english[index]
            is_known[index] = all(
                edits.restates(*each, is_english) for each in [(text, other), *both_ways]
            )
    is_known[[at for at in versions.moved(sentences, known, pairs) if sentences.in_use[at]]] = False
    is_correction = np.zeros(len(sentences), bool)
    for index in np.flatnonzero((overlap > PARAPHRASE_OVERLAP) & ~is_known).tolist():
        is_correction[index] = edits.corrects(sentences.texts[index], known.texts[nearest[index]])
    return Familiarity(nearest, overlap, is_known, is_correction, pairs)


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
