"""How close in meaning each sentence of a topic is to its query."""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from lsalab.embeddings.adapters import Model, chance_cosine
from lsalab.embeddings.encoder import not_english
from lsalab.embeddings.vectors import embed
from lsalab.errors import InputError
from lsalab.language import english
from lsalab.language.languages import detect_language, stop_words
from lsalab.support import limits
from lsalab.support.cache import stage
from lsalab.text.query import parse
from lsalab.text.sentences import Sentences
from lsalab.text.topic import Topic

# A sentence's passage is itself and, at this weight, the sentence on each side.
_NEIGHBOUR_WEIGHT = 0.5


def query_text(topic: Topic) -> str:
    return " ".join(topic.query_sentences.texts)


def readable(model: Model, sentences: Sentences) -> np.ndarray:
    """The indices of the sentences in use that are in a language that the model reads."""
    return np.flatnonzero(sentences.in_use & (sentences.is_english | (not model.only_english)))


def check_documents(model: Model, topic: Topic) -> None:
    """Refuse documents that are too long to embed, or of which the model can read none."""
    topic.check_size(limits.EMBEDDED_SENTENCES, "give semantic fewer documents, or use coverage")
    if not len(readable(model, topic.sentences)):
        raise not_english("the text", topic.language)


def query_language(topic: Topic) -> str:
    """A few words are too few to detect a language by, so the documents' is taken unless most of
    them are strange both to the documents and to English, and look like another's."""
    asked, text = parse(topic.terms()), query_text(topic)
    is_strange = ~asked.occurs & [word not in english.STOP_WORDS for word in asked.words]
    if 2 * is_strange.sum() > len(is_strange):
        detected = detect_language([text])
        if not (text.isascii() and stop_words(detected).isdisjoint(asked.words)):
            return detected
    return topic.query_sentences.language


class Closeness(NamedTuple):
    """Each sentence's cosines with the query, on a scale where unrelated texts score 0."""

    sentence: np.ndarray
    passage: np.ndarray
    paragraph: np.ndarray
    is_read: np.ndarray

    @property
    def of_each(self) -> np.ndarray:
        return (2 * self.sentence + self.passage + self.paragraph) / 4

    @property
    def best(self) -> float:
        """Of a sentence and its passage, which unlike a paragraph do not depend on the layout."""
        return float((self.sentence + self.passage).max() / 2)


@stage
def _vectors(model: Model, sentences: Sentences) -> tuple[np.ndarray, Any, Any]:
    """A row for each readable sentence; and the matrices that turn those into the unit vectors
    of their passages and of the paragraphs."""
    places = readable(model, sentences)
    texts = [sentences.texts[at] for at in places.tolist()]
    own = model.embed_sentences(texts, sentences.document[places])
    rows, joined = np.arange(len(places)), sentences.previous[places[1:]] >= 0
    sides = _NEIGHBOUR_WEIGHT * joined
    passages = sparse.diags_array([sides, np.ones(len(rows)), sides], offsets=[-1, 0, 1])
    paragraphs = sparse.csr_array((np.ones(len(rows)), (sentences.paragraph[places], rows)))

    def to_unit_length(sums: Any) -> Any:
        lengths = np.linalg.norm(sums.astype(own.dtype) @ own, axis=1)
        return sparse.diags_array(1 / np.where(lengths, lengths, 1)) @ sums

    return own, to_unit_length(passages.tocsr()), to_unit_length(paragraphs)


@stage
def closeness(model: Model, sentences: Sentences, query: str) -> Closeness:
    # The query is never stored, not even as a vector.
    asked = embed(model.run_queries, [query], None)[0]
    vectors, passages, paragraphs = _vectors(model, sentences)
    if vectors.shape[1] != len(asked):
        raise InputError("the model gave vectors of different lengths")
    places, own, chance = readable(model, sentences), vectors @ asked, chance_cosine(model)
    read = np.array([own, passages @ own, (paragraphs @ own)[sentences.paragraph[places]]])
    cosines, is_read = np.zeros((3, len(sentences))), np.zeros(len(sentences), bool)
    cosines[:, places], is_read[places] = (read - chance) / (1 - chance), True
    return Closeness(cosines[0], cosines[1], cosines[2], is_read)
