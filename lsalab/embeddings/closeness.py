"""How close in meaning each sentence of a topic is to its query."""

import numpy as np

from lsalab import limits
from lsalab.cache import stage
from lsalab.embeddings.encoder import not_english
from lsalab.embeddings.given import Model, chance_cosine
from lsalab.embeddings.store import embed
from lsalab.errors import InputError
from lsalab.text import english
from lsalab.text.language import detect_language
from lsalab.text.query import parse
from lsalab.text.sentences import Sentences
from lsalab.text.topic import Topic

# A sentence's passage is itself and, at this weight, the sentence on each side.
_NEIGHBOUR_WEIGHT = 0.5
_PASSAGE_SHARE = 0.5
_BLOCK = 4096


def query_text(topic: Topic) -> str:
    return " ".join(topic.query_sentences.texts)


def readable(model: Model, sentences: Sentences) -> np.ndarray:
    """The indices of the sentences in use that are in a language that the model reads."""
    return np.flatnonzero(sentences.in_use & (sentences.is_english | (not model.only_english)))


def check(model: Model, topic: Topic) -> None:
    """Refuse documents that are too long to embed, or of which the model can read none."""
    topic.check_size(limits.EMBEDDED_SENTENCES, "give semantic fewer documents, or use coverage")
    if not len(readable(model, topic.sentences)):
        raise not_english("the text", topic.language)


def query_language(topic: Topic) -> str:
    """A few words are too few to detect a language by, so the documents' is taken unless most of
    them are strange both to the documents and to English."""
    asked, usual = parse(topic.terms()), topic.query_sentences.language
    is_strange = ~asked.occurs & [word not in english.STOP_WORDS for word in asked.words]
    if 2 * is_strange.sum() > len(is_strange):
        return detect_language([query_text(topic)])
    return usual


@stage
def _in_context(model: Model, sentences: Sentences) -> np.ndarray:
    """A row for each readable sentence: its own vector, averaged with that of its passage."""
    places = readable(model, sentences)
    own = embed(model.run, [sentences.texts[at] for at in places.tolist()], model.cache_key)
    blended = np.empty_like(own)
    for start in range(0, len(own), _BLOCK):
        rows = np.arange(start, min(start + _BLOCK, len(own)))
        passage = own[rows]
        for step, neighbour in ((-1, sentences.previous), (1, sentences.following)):
            has_one = neighbour[places[rows]] >= 0
            passage[has_one] += _NEIGHBOUR_WEIGHT * own[rows[has_one] + step]
        lengths = np.linalg.norm(passage, axis=1, keepdims=True)
        passage /= np.where(lengths, lengths, 1)
        blended[rows] = (1 - _PASSAGE_SHARE) * own[rows] + _PASSAGE_SHARE * passage
    return blended


@stage
def closeness(model: Model, sentences: Sentences, query: str) -> np.ndarray:
    """The mean of two cosines with the query, the sentence's and its passage's, on a scale where
    unrelated texts score 0. So does a sentence that the model cannot read."""
    # The query is never stored, not even as a vector.
    asked, vectors = embed(model.run, [query], None)[0], _in_context(model, sentences)
    if vectors.shape[1] != len(asked):
        raise InputError("the model gave vectors of different lengths")
    chance, found = chance_cosine(model), np.zeros(len(sentences))
    found[readable(model, sentences)] = (vectors @ asked - chance) / (1 - chance)
    return found
