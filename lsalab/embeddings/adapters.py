"""Models and rerankers as users give them, behind the one face that `semantic` needs."""

import functools
import hashlib
import os
from typing import Any

import numpy as np

from lsalab.embeddings.encoder import SHOWN_DIGITS, SentenceEncoder
from lsalab.embeddings.files import BUILT_IN
from lsalab.embeddings.vectors import embed
from lsalab.errors import InputError

# What a model makes of these tells it from other models, and shows how it scores unrelated texts.
_UNRELATED = [
    "Why did the bakery close in March?",
    "Glaciers carve deep valleys over many centuries.",
    "The goalkeeper saved two penalties.",
    "Interest is charged on any unpaid balance.",
    "She tuned her violin before the concert.",
    "Restart the router and wait a minute.",
]
# A model that finds even those this much alike knows none of their words.
_ALL_ALIKE = 0.95


class GivenModel:
    """Any object with `encode`. Its vectors go to disk only if it has a `cache_key`, since
    nothing else can tell for sure that an object in another process is the same model."""

    only_english = False

    def __init__(self, model: Any) -> None:
        self.model, self.cache_key = model, getattr(model, "cache_key", None)

    def run(self, texts: list[str]) -> np.ndarray:
        return getattr(self.model, "encode_document", self.model.encode)(texts)

    def embed_sentences(self, texts: list[str], documents: np.ndarray) -> np.ndarray:
        return embed(self.run, texts, self.cache_key)

    def run_queries(self, texts: list[str]) -> np.ndarray:
        """A `SentenceTransformer` may have one prompt for queries and another for documents."""
        return getattr(self.model, "encode_query", self.model.encode)(texts)

    @functools.cached_property
    def _name(self) -> str:
        probed = embed(self.run, _UNRELATED, None)
        return _named(self.model, probed)

    def __repr__(self) -> str:
        return self._name

    def __eq__(self, other: object) -> bool:
        """The same object, and not trained further since."""
        is_same = isinstance(other, GivenModel) and self.model is other.model
        return is_same and repr(self) == repr(other)

    def __hash__(self) -> int:
        return hash(self._name)


class Reranker:
    """Any object whose `predict` scores (query, sentence) pairs, as a `CrossEncoder` does."""

    def __init__(self, model: Any) -> None:
        if not hasattr(model, "predict"):
            raise InputError("reranker must be an object with a predict method, or be left out")
        self.model = model

    def scores(self, query: str, texts: list[str]) -> np.ndarray:
        scores = np.asarray(self.model.predict([(query, text) for text in texts]), dtype=float)
        if scores.size != len(texts) or np.isnan(scores).any():
            raise InputError(f"the reranker must give one number for each of {len(texts)} pairs")
        return scores.ravel()

    @functools.cached_property
    def _name(self) -> str:
        return _named(self.model, self.scores(_UNRELATED[0], _UNRELATED))

    def __repr__(self) -> str:
        return self._name


Model = SentenceEncoder | GivenModel


def _named(model: Any, probed: np.ndarray) -> str:
    marks = probed.tobytes() + str(getattr(model, "cache_key", "")).encode()
    return f"{type(model).__name__}@{hashlib.sha256(marks).hexdigest()[:SHOWN_DIGITS]}"


def as_model(given: Any) -> Model:
    if isinstance(given, Model):
        return given
    if isinstance(given, str | os.PathLike | None):
        return SentenceEncoder(None if given in (BUILT_IN, "", None) else given)
    if not hasattr(given, "encode"):
        raise InputError("model must be a folder, or an object with an encode method")
    return GivenModel(given)


@functools.lru_cache(maxsize=2)
def chance_cosine(model: Model) -> float:
    """What unrelated texts score: nothing with the built-in model, and 0.7 with some others."""
    if model == SentenceEncoder():
        return 0
    vectors = embed(model.run, _UNRELATED, model.cache_key)
    usual = float((vectors @ vectors.T)[np.triu_indices(len(vectors), 1)].mean())
    return usual if 0 < usual < _ALL_ALIKE else 0
