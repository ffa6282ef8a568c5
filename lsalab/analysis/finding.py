"""`themes`: from whatever the user has to what it is about, in one call."""

import warnings
import zlib
from collections.abc import Iterable
from typing import Any, Protocol

import numpy as np
from scipy import sparse

from lsalab.analysis import clustering, labelling
from lsalab.analysis.checks import check_q, check_whole_number
from lsalab.analysis.cleaning import clean
from lsalab.analysis.texts import Texts, divide, rows_topic, topic_of
from lsalab.analysis.themes import NO_THEME, Theme, Themes
from lsalab.analysis.vocabulary import learn
from lsalab.api import read_topic
from lsalab.errors import InputError, Notice
from lsalab.language.words import HAS_WORD
from lsalab.matrix import inverse_frequency, unit_columns, with_values
from lsalab.readers import Source, read
from lsalab.support import limits
from lsalab.support.progress import progress
from lsalab.text.topic import Topic

MAX_THEMES = 200
_USUAL_COUNT = 5
# Many themes in little text would rest on chance: each needs so many words, past the first few.
_WORDS_FOR_A_THEME, _ALWAYS_TRIED = 100, 8
# A few documents of at least this length are grouped by their passages.
_LONG_CHARACTERS = 1000


class Encoder(Protocol):
    """Anything that gives each text a vector, as a `SentenceTransformer` does."""

    def encode(self, texts: list[str], /) -> Any: ...


def themes(
    source: Source = None,
    count: int | None = None,
    *,
    text: str | Iterable[str] | None = None,
    q: float = 6,
    unit: str = "auto",
    ignore: str | Iterable[str] | None = None,
    model: Encoder | None = None,
    language: str | None = None,
    encoding: str | None = None,
    text_column: str | list[str] | None = None,
) -> Themes:
    """Group rows, documents or passages by what they are about.

    The texts are placed in `count` dimensions by Iterative Residual Rescaling (Ando and Lee 2001),
    which keeps a large theme from hiding a small one, and are grouped there by k-means. The same
    texts give the same themes, in whatever order they come.

    Parameters
    ----------
    source : path, DataFrame, Series, Topic, or a list of paths or Documents
        As for `summarize`. A str is always a path.
    count : int, optional
        The number of themes, up to 200. If it is not given, one from 1 to 30 is chosen.
    text : str or list of str
        Text, in place of a `source`.
    q : float
        IRR's scaling factor. At 0 the dimensions are those of the SVD.
    unit : {"auto", "document", "passage", "sentence"}
        What is grouped. "auto" takes rows and documents whole, but the passages of a single
        document, and of long documents that are too few to give two to each theme.
    ignore : list of str, optional
        Words that neither group nor name, in any of their forms. Links, @handles and HTML never do.
    model : object with `encode`, optional
        Its vectors are grouped in place of the texts' terms. Words and quotations still come
        from the terms.
    language, encoding, text_column : str, optional
        As for `summarize`.

    Returns
    -------
    Themes
        The largest first. A row has no theme if it is empty, is a non-answer such as "No comment",
        or shares no word with another.

    Examples
    --------
    >>> answers = ["The soup was cold.", "Parking is free.", "", "Cold soup again.", "No parking."]
    >>> found = lsalab.themes(text=[*answers, "Lovely soup."])
    >>> found.names
    ['soup, cold', 'parking']
    >>> found.labels.tolist()
    [0, 1, -1, 0, 1, 0]
    """
    if count is not None:
        check_whole_number("count", count, MAX_THEMES)
    check_q(q)
    if model is not None and (isinstance(model, str) or not hasattr(model, "encode")):
        raise InputError("model must have an encode method, as a SentenceTransformer does")
    topic = read_rows(source, text, language, encoding=encoding, text_column=text_column)
    texts = divide(topic, _usual_unit(topic, count) if unit == "auto" else unit)
    strings = clean(texts.strings, () if ignore is None else ignore, topic.language)
    found = _find(texts, strings, count, q, model)
    for notice in found.notices:
        warnings.warn(notice, Notice, stacklevel=2)
    return found


def read_rows(source: Source, text: Any, language: str | None, **options: Any) -> Topic:
    """Unlike `read_topic`, this keeps empty rows, so that labels line up with the user's table."""
    if isinstance(source, Topic) or isinstance(text, str) or (source is None) == (text is None):
        return read_topic(source, text=text, language=language)
    if text is not None:
        return rows_topic(text, language)
    reading = read(source, keep_empty=True, **options)
    return topic_of(reading.documents, language, reading.notices)


def _usual_unit(topic: Topic, count: int | None) -> str:
    documents = topic.documents
    are_few = len(documents) < 2 * (count or _USUAL_COUNT)
    are_long = sum(len(each.text) for each in documents) >= _LONG_CHARACTERS * len(documents)
    is_cut = len(documents) == 1 or (are_few and are_long)
    return "passage" if is_cut and not all(each.row for each in documents) else "document"


def _encode(model: Encoder, strings: list[str]) -> np.ndarray:
    """Features × texts, with columns of length 1."""
    vectors = np.asarray(model.encode(strings), dtype=float)
    if vectors.ndim != 2 or len(vectors) != len(strings):
        raise InputError(f"the model gave shape {vectors.shape} for {len(strings)} texts")
    if not np.isfinite(vectors).all() or not vectors.any():
        raise InputError("the model gave vectors that are not finite, or all zero")
    return clustering.unit_rows(vectors).T


def _find(
    texts: Texts, strings: list[str], count: int | None, q: float, model: Encoder | None
) -> Themes:
    """`strings` are the `texts` as they are grouped. Quotations come from the originals."""
    with progress(total=4, desc="Finding themes", unit="step") as steps:
        # Vague words, and those of one text only, are left out unless there is little else.
        vocabulary, counts = learn(strings, texts.languages, keep_vague_words=False, min_texts=2)
        if np.count_nonzero(np.diff(counts.indptr)) < (count or 1):
            vocabulary, counts = learn(strings, texts.languages)
        # Full idf would favour the rare words, which say least about what texts have in common.
        rarity = np.sqrt(inverse_frequency(counts))

        def weigh(counts: sparse.csc_array) -> sparse.csc_array:
            return with_values(counts, np.log1p(counts.data) * rarity[counts.indices])

        is_usable = np.diff(counts.indptr) if model is None else map(HAS_WORD.search, strings)
        usable = np.flatnonzero(np.fromiter(map(bool, is_usable), bool))
        _check_size(texts.noun, len(usable), count or 1)
        # An order of their own makes the result the same however the texts were sorted.
        keys = [zlib.crc32(strings[at].encode(errors="replace")) for at in usable.tolist()]
        usable = usable[np.argsort(keys, kind="stable")]
        terms = unit_columns(weigh(counts[:, usable]))
        A = terms if model is None else _encode(model, [strings[at] for at in usable.tolist()])
        steps.update()

        most = max(terms.nnz // _WORDS_FOR_A_THEME, _ALWAYS_TRIED)
        scores = {} if count else clustering.score_counts(A, q, most)
        steps.update()
        groups = clustering.cluster(A, count or clustering.best_count(scores), q)
        groups = groups if count else clustering.merge_outliers(A, groups)
        size_ranks = np.argsort(np.argsort(-np.bincount(groups), kind="stable"))
        groups = size_ranks[groups]
        steps.update()

        cosines = clustering.centroid_cosines(A, A, groups)
        labels, typicality = np.full(len(texts), NO_THEME), np.zeros(len(texts))
        labels[usable] = groups
        typicality[usable] = np.maximum(cosines[np.arange(len(groups)), groups], 0)
        profiles = labelling.profiles(terms, groups)
        quoted = labelling.quotations(
            texts, labels, typicality, profiles, lambda some: weigh(vocabulary.count(some))
        )
    found = tuple(
        Theme(at, labelling.words(profiles[at], vocabulary.labels), n, n / len(usable), quoted[at])
        for at, n in enumerate(np.bincount(groups).tolist())
    )
    notices = texts.topic.notices
    if count and len(found) < count:
        notices += (f"the texts are too alike for {count} themes; found {len(found)}",)
    return Themes(found, texts, labels, typicality, scores, notices)


def _check_size(noun: str, usable: int, count: int) -> None:
    if not usable:
        raise InputError(
            "the text holds no words but stop words, numbers, links and ignored ones, "
            "so it has no themes"
        )
    if count > usable:
        raise InputError(f"{count} themes need as many {noun}s with words; there are {usable}")
    limits.check(count * usable, limits.DENSE_CELLS, "themes × texts", "ask for fewer themes")
