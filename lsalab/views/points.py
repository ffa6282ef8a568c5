"""Texts as labelled points: all that a map needs, from a method, a space or plain vectors."""

import functools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from lsalab.analysis.finding import themes
from lsalab.analysis.themes import Themes
from lsalab.document import Document
from lsalab.errors import InputError
from lsalab.latent import Space, svd
from lsalab.matrix import TermMatrix
from lsalab.selection.method import label
from lsalab.support.escaping import one_line
from lsalab.text.sentences import Sentence
from lsalab.text.topic import Topic
from lsalab.views.fragments import shortened
from lsalab.views.frames import dimension_names
from lsalab.views.plots import style

_MAX_DIMENSIONS = 30
_SOURCE_CHARACTERS, _TEXT_CHARACTERS = 60, 480
# The last colour, grey, is for all the smaller groups together.
MAX_GROUPS = len(style.SERIES) - 1

Cited = Themes | Iterable[str | Sentence | Document]


@dataclass(frozen=True, eq=False)
class Points:
    """`vectors` is k × n and `queries` k × q. `shown` lists the texts in use, and `chosen` the
    picks. `sources` cites each text, and `documents` names its document where that is known."""

    vectors: np.ndarray
    queries: np.ndarray
    shown: np.ndarray
    dimensions: Sequence[str]
    texts: Sequence[str]
    unit: str
    sources: Sequence[str]
    documents: Sequence[str] = ()
    chosen: Sequence[int] = ()

    def __post_init__(self) -> None:
        if not self.vectors.any():
            raise InputError("there is nothing to map: every vector is zero")

    @functools.cached_property
    def themes(self) -> list[str]:
        """Each shown text's. There are no more than there are colours."""
        texts = [self.texts[index] for index in self.shown.tolist()]
        try:
            found = themes(text=texts, unit="document")
            if len(found) > MAX_GROUPS:
                found = themes(text=texts, count=MAX_GROUPS, unit="document")
        except InputError:
            return [style.OTHERS] * len(texts)
        names = [*found.names, style.OTHERS]
        return [names[label] for label in found.labels]

    @functools.cached_property
    def tooltips(self) -> dict[str, list[str]]:
        sources = [one_line(shortened(each, _SOURCE_CHARACTERS)) for each in self.sources]
        texts = [one_line(shortened(each, _TEXT_CHARACTERS)) for each in self.texts]
        return {"sources": sources, "texts": texts}

    def labels(self, numbers: list[int]) -> dict[str, Any]:
        """What the chart shows when the pointer is on each of these texts."""
        shown = {name: [every[at] for at in numbers] for name, every in self.tooltips.items()}
        return {"numbers": numbers, **shown}

    @classmethod
    def of_vectors(cls, vectors: ArrayLike, subject: Cited) -> "Points":
        """From a row for each text, as `LSA.transform` and embedding models give them."""
        if isinstance(subject, Themes):
            grouped = subject.texts
            unit, texts, sources = grouped.noun, grouped.strings, grouped.citations
        else:
            unit, given = "text", list(subject)
            texts = [str(getattr(each, "text", each)) for each in given]
            sources = [getattr(each, "citation", f"text {at}") for at, each in enumerate(given)]
        rows = np.asarray(vectors, float)
        if rows.ndim != 2 or len(rows) != len(texts):
            raise InputError(
                f"a map needs a row for each text: these are {len(texts)} texts, "
                f"and vectors of shape {rows.shape}"
            )
        if not np.isfinite(rows).all():
            raise InputError("a map needs finite numbers, and these vectors hold others")
        B = rows.T
        if len(B) > _MAX_DIMENSIONS:
            # An embedding's own axes are in no order, so it is turned onto its strongest.
            B = svd(sparse.csc_array(B), _MAX_DIMENSIONS).coordinates()
        names = [str(number) for number in range(1, len(B) + 1)]
        return cls(B, B[:, :0], np.arange(len(texts)), names, texts, unit, sources)

    @classmethod
    def of_space(cls, space: Space, power: float = 1) -> "Points":
        space, axes = space.truncate(_MAX_DIMENSIONS), space.labelled
        texts, documents = axes.column_labels, []
        sources = [f"{axes.unit} {at}" for at in range(len(texts))]
        if isinstance(axes, TermMatrix):
            sources = [sentence.citation for sentence in axes.sentences]
            documents = [axes.sentences.documents[at].citation for at in axes.sentences.document]
        B, queries = space.coordinates(power), space.query_coordinates(power)
        shown, names = np.flatnonzero(space.in_use), dimension_names(space)
        return cls(B, queries, shown, names, texts, axes.unit, sources, documents)

    @classmethod
    def of_method(cls, method: Any, topic: Topic) -> "Points":
        if not hasattr(method, "space"):
            raise InputError(f"{label(method)} has no latent space to map; try lsi or coverage")
        points = cls.of_space(method.space(topic), getattr(method, "power", 1))
        return replace(points, chosen=[pick.index for pick in method(topic).sentences])
