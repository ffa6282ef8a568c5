"""Latent semantic analysis as a scikit-learn transformer."""

import os
import warnings
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted

from lsalab.analysis.checks import check_q, check_whole_number
from lsalab.analysis.texts import Texts, divide, rows_topic, topic_of
from lsalab.analysis.vocabulary import TERM_STEMMERS, learn
from lsalab.document import Document
from lsalab.errors import InputError, Notice, unknown
from lsalab.language.words import tokenize
from lsalab.latent import irr, svd
from lsalab.latent.space import Labels, column_lengths, cosines
from lsalab.matrix import entropy_weights, inverse_frequency, unit_columns, with_values
from lsalab.support import limits
from lsalab.support.shown import Shown
from lsalab.text.topic import Topic

if TYPE_CHECKING:
    import pandas as pd

WEIGHTINGS = ("log-entropy", "tf-idf", "count")
_TOLERANCE = 1e-7
_DIGITS = 12
_CAUSES_SHOWN, _OPENING = 3, 60


class Neighbour(NamedTuple):
    label: str
    cosine: float


class Neighbours(Shown, list[Neighbour]):
    """(label, cosine) pairs, the nearest first. A notebook shows them as a table."""

    _html_view = "frames:neighbours"


class LSA(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """Latent semantic analysis (Deerwester, Dumais, Furnas, Landauer and Harshman 1990).

    The weighted term-by-text matrix A is factorized as U·S·Vᵀ, and a text's vector is Uᵀ times
    its column. Texts that share no word come out close if their words keep the same company.

    Parameters
    ----------
    dimensions : int
        How many to keep. There are fewer if A's rank is lower; with all of them, LSA is only word
        matching, so a small collection needs a small number.
    weighting : {"log-entropy", "tf-idf", "count"}
        The first two scale each column to length 1, and so does IRR.
    q : float
        0 for the SVD, or the scaling factor of Iterative Residual Rescaling.
    unit : {"document", "passage", "sentence"}
        What a column of A is. `transform` gives one row for each text that it is given.
    min_texts : int
        Terms that fewer columns hold are left out.
    stemmer : {"inflection", "porter", "snowball", "plural", "none"}
        The default joins "city" with "cities", and keeps "universe" from "university".
    keep_stop_words : bool
        Whether stop words, bare numbers and lone letters are terms.
    language : str, optional
        A code or English name. By default it is detected.

    Attributes
    ----------
    space_ : Space
        A, U, S and Vᵀ with labelled axes, for the plots.
    terms_ : list of str
        The rows of A: each stem's commonest spelling, in alphabetical order.
    singular_values_ : array of shape (dimensions,)
        From IRR they are not sorted.
    components_ : array of shape (dimensions, terms)
        Uᵀ.

    Examples
    --------
    >>> texts = ["cats purr", "kittens purr", "cats and kittens", "ships sail", "boats sail"]
    >>> lsa = lsalab.LSA(dimensions=2).fit(texts)
    >>> lsa.transform(["a kitten", "a ship"]).shape
    (2, 2)
    >>> sorted(text for text, cosine in lsa.nearest_documents("ship", 2))
    ['boats sail', 'ships sail']
    >>> sorted(term for term, cosine in lsa.nearest_terms("cat", 2))
    ['kittens', 'purr']
    """

    def __init__(
        self,
        dimensions: int = 100,
        *,
        weighting: str = "log-entropy",
        q: float = 0,
        unit: str = "document",
        min_texts: int = 1,
        stemmer: str = "inflection",
        keep_stop_words: bool = False,
        language: str | None = None,
    ) -> None:
        self.dimensions = dimensions
        self.weighting = weighting
        self.q = q
        self.unit = unit
        self.min_texts = min_texts
        self.stemmer = stemmer
        self.keep_stop_words = keep_stop_words
        self.language = language

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def fit(self, X: Any, y: Any = None) -> Self:
        """Learn from a list of texts or of `Document`s, or from a `Topic`. Never from paths:
        `lsalab.read_topic` reads those."""
        self._check_settings()
        if isinstance(X, str):
            raise InputError("LSA takes a list of texts; for files, pass lsalab.read_topic(path)")
        texts = divide(_topic(X, self.language), self.unit)
        options = {key: getattr(self, key) for key in ("stemmer", "keep_stop_words", "min_texts")}
        vocabulary, counts = learn(texts.strings, texts.languages, **options)
        if not len(vocabulary):
            wanted = f" that {self.min_texts} of them share" if self.min_texts > 1 else ""
            raise InputError(f"the texts hold no words{wanted}, stop words and numbers aside")
        cells = min(self.dimensions, *counts.shape) * len(vocabulary)
        limits.check(cells, limits.DENSE_CELLS, "dimensions × terms", "raise min_texts")
        self.vocabulary_, self.terms_ = vocabulary, vocabulary.labels
        self.term_weights_ = _term_weights(counts, self.weighting)
        self._is_damped = self.weighting != "count"
        self._is_scaled = self._is_damped or self.q > 0
        A = self._weigh(counts)
        space = irr(A, self.q, self.dimensions) if self.q else svd(A, self.dimensions, _TOLERANCE)
        axes = Labels(self.terms_, vocabulary.is_content, self.unit, _names(texts), texts.documents)
        self.space_ = replace(space, basis=space.U, axes=axes)
        self.singular_values_, self.components_ = space.S, space.U.T
        self._n_features_out = len(space)
        return self

    def _check_settings(self) -> None:
        check_whole_number("dimensions", self.dimensions)
        check_whole_number("min_texts", self.min_texts)
        check_q(self.q)
        for name, choices in (("weighting", WEIGHTINGS), ("stemmer", TERM_STEMMERS)):
            if getattr(self, name) not in choices:
                raise unknown(name, getattr(self, name), choices)

    def _weigh(self, counts: sparse.csc_array) -> sparse.csc_array:
        local = np.log1p(counts.data) if self._is_damped else counts.data
        A = with_values(counts, local * self.term_weights_[counts.indices])
        return unit_columns(A) if self._is_scaled else A

    def transform(self, X: Any) -> np.ndarray:
        """Texts × dimensions. A text with no known word gets a row of zeros."""
        check_is_fitted(self)
        strings = divide(_topic(X, self.vocabulary_.language), "document").strings
        return self._columns(strings)[0].T

    def fit_transform(self, X: Any, y: Any = None) -> np.ndarray:
        """`fit`, then `transform`, reading the texts only once where it can."""
        X = X if isinstance(X, str) else _topic(X, self.language)
        space = self.fit(X).space_
        return space.A.T @ space.U if self.unit == "document" else self.transform(X)

    def _check_text(self, text: Any) -> None:
        check_is_fitted(self)
        if not isinstance(text, str):
            raise InputError(f"give one text as a str, not a {type(text).__name__}")

    def _vector(self, text: str) -> np.ndarray:
        self._check_text(text)
        vector, is_known = self._columns([text])
        if not is_known.all():
            raise InputError(self._why_no_vector(text))
        return vector

    def _why_no_vector(self, text: str) -> str:
        if self._weigh(self.vocabulary_.count([text])).data.any():
            return (
                f"the words of {text[:_OPENING]!r} are in none of the {len(self.space_)} "
                "dimensions that are kept; more dimensions would take them in"
            )
        # The longest words are the likeliest to be what was meant.
        words = sorted(tokenize([text]).words, key=len, reverse=True)[:_CAUSES_SHOWN]
        causes = [self.vocabulary_.why_unweighted(w[:_OPENING], self.min_texts) for w in words]
        return "; ".join(causes) or f"{text[:_OPENING]!r} holds no word"

    def _columns(self, strings: list[str]) -> tuple[np.ndarray, np.ndarray]:
        """Dimensions × texts, and whether each text's vector is more than rounding error."""
        A = self._weigh(self.vocabulary_.count(strings))
        vectors = (A.T @ self.space_.U).T
        return vectors, column_lengths(vectors) > _TOLERANCE * A.sum(axis=0)

    def similarity(self, a: Any, b: Any = None) -> "float | pd.DataFrame":
        """The cosine of two texts or words. For lists, a table of all pairs: `a` down, and `b`, or
        `a` again, across. There, a text with no known word has NaN.

        Examples
        --------
        >>> lsa = lsalab.LSA(2).fit(["cats purr", "kittens purr", "ships sail", "boats sail"])
        >>> round(lsa.similarity("cat", "kitten"), 2)
        1.0
        >>> lsa.similarity(["cat", "ship"]).round(2).to_numpy().tolist()
        [[1.0, 0.0], [0.0, 1.0]]
        """
        check_is_fitted(self)
        if isinstance(a, str) and b is None:
            raise InputError("similarity takes two texts, or a list of texts")
        if isinstance(a, str) and isinstance(b, str):
            return _rounded(cosines(self._vector(a), self._vector(b))).item()
        import pandas as pd

        down = self._labelled_columns(a)
        across = down if b is None else self._labelled_columns(b)
        table = pd.DataFrame(_rounded(cosines(down[0], across[0])), down[2], across[2])
        return table.where(np.outer(down[1], across[1]))

    def _labelled_columns(self, X: Any) -> tuple[np.ndarray, np.ndarray, list[str]]:
        texts = divide(_topic(X, self.vocabulary_.language), "document")
        vectors, is_known = self._columns(texts.strings)
        if not is_known.all():
            cause = self._why_no_vector(texts.strings[is_known.argmin()])
            message = f"no cosine for {(~is_known).sum()} of {len(texts)} texts: {cause}"
            warnings.warn(message, Notice, stacklevel=3)
        return vectors, is_known, _names(texts)

    def coherence(self, text: str) -> float:
        """The mean cosine of neighbouring sentences (Foltz, Kintsch and Landauer 1998).

        A pair is left out if one of its sentences has no known word.

        Examples
        --------
        >>> lsa = lsalab.LSA(2).fit(["cats purr", "kittens purr", "ships sail", "boats sail"])
        >>> round(lsa.coherence("The cats purr. The kittens purr too. The ships sail."), 2)
        0.5
        """
        self._check_text(text)
        topic = topic_of([Document("text", text)], self.vocabulary_.language)
        vectors, is_known = self._columns(divide(topic, "sentence").strings)
        firsts = np.flatnonzero(is_known[:-1] & is_known[1:])
        if not len(firsts):
            raise InputError("coherence needs two neighbouring sentences that have known words")
        pairs = [cosines(vectors[:, [at]], vectors[:, [at + 1]]) for at in firsts]
        return _rounded(np.mean(pairs)).item()

    def similarities(self, text: str) -> np.ndarray:
        """The cosine of `text` with each fitted text, in their order."""
        return cosines(self._vector(text), self.space_.coordinates())[0]

    def nearest_documents(self, text: str, count: int = 10) -> Neighbours:
        """The fitted texts that are closest to `text`. A file is shown by its name."""
        return _nearest(self.similarities(text), self.space_.labelled.column_labels, count)

    def nearest_terms(self, text: str, count: int = 10) -> Neighbours:
        """The terms that are closest to a word or phrase, as rows of U·S. Its own are left out."""
        S = self._vector(text) * self.singular_values_[:, None]
        scores = cosines(S, self.components_ * self.singular_values_[:, None])[0]
        scores[self.vocabulary_.count([text]).indices] = -np.inf
        return _nearest(scores, self.terms_, count)

    def words(self, count: int = 8) -> list[list[str]]:
        """Each dimension's heaviest words, of either sign."""
        check_is_fitted(self)
        check_whole_number("count", count)
        return self.space_.words(count)


def _topic(X: Any, language: str | None) -> Topic:
    if isinstance(X, Topic):
        return replace(X, language=language) if language and language != X.language else X
    if getattr(X, "ndim", 1) == 2:
        if X.shape[1] != 1 or sparse.issparse(X):
            raise InputError("LSA takes one column of texts, such as table['text']")
        X = np.asarray(X)[:, 0]
    items = list(X) if isinstance(X, Iterable) and not isinstance(X, str | bytes) else [X]
    if any(isinstance(item, os.PathLike) for item in items):
        raise InputError("LSA takes texts and never paths; pass lsalab.read_topic(path)")
    if items and all(isinstance(item, Document) for item in items):
        return topic_of(items, language)
    return rows_topic(items, language)


def _names(texts: Texts) -> list[str]:
    return texts.citations if texts.unit == "document" and not texts.are_rows else texts.strings


def _term_weights(counts: sparse.csc_array, weighting: str) -> np.ndarray:
    if weighting == "tf-idf":
        return inverse_frequency(counts)
    weights = np.ones(counts.shape[0])
    if weighting == "log-entropy":
        weights[counts.indices] = entropy_weights(counts, np.zeros(counts.shape[1], np.int32))
    # Where every text is the same, no term tells them apart, and all would weigh nothing.
    return weights if weights.any() else np.ones(len(weights))


def _rounded(scores: Any) -> np.ndarray:
    """Rounding error should break no tie, and show as no "-0.00"."""
    return scores.round(_DIGITS) + 0.0


def _nearest(scores: np.ndarray, labels: Any, count: int) -> Neighbours:
    check_whole_number("count", count)
    scores = _rounded(scores)
    best = (at for at in np.argsort(-scores, kind="stable")[:count] if scores[at] > -np.inf)
    return Neighbours(Neighbour(labels[at], float(scores[at])) for at in best)
