"""Texts as labelled points: all that a map needs, from a method, a space or plain vectors."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from lsalab.analysis.themes import Themes
from lsalab.document import Document
from lsalab.errors import InputError
from lsalab.latent import Space, svd
from lsalab.matrix import TermMatrix
from lsalab.selection.method import label
from lsalab.text.sentences import Sentence
from lsalab.text.topic import Topic
from lsalab.views.frames import dimension_names

_MAX_DIMENSIONS = 30

Cited = Themes | Iterable[str | Sentence | Document]


def _cited(subject: Cited) -> tuple[str, Sequence[str], Sequence[str]]:
    """What the texts are called, the texts, and where each is from. A string has only a number."""
    if isinstance(subject, Themes):
        return subject.texts.noun, subject.texts.strings, subject.texts.citations
    texts, citations = [], []
    for number, each in enumerate(subject):
        if isinstance(each, Sentence | Document):
            texts.append(each.text)
            citations.append(each.citation)
        else:
            texts.append(str(each))
            citations.append(f"text {number}")
    return "text", texts, citations


@dataclass(frozen=True, eq=False)
class Points:
    """`vectors` is k × n and `queries` k × q. `cite` says where a point's text is from,
    `documents` names each one's document where that is known, and `chosen` lists the picks."""

    vectors: np.ndarray
    queries: np.ndarray
    in_use: np.ndarray
    dimensions: Sequence[str]
    texts: Sequence[str]
    unit: str
    cite: Callable[[int], str]
    documents: Sequence[str] = ()
    chosen: Sequence[int] = ()

    @classmethod
    def of_vectors(cls, vectors: ArrayLike, subject: Cited) -> "Points":
        """From a row for each text, as `LSA.transform` and embedding models give them."""
        rows, (unit, texts, citations) = np.asarray(vectors, float), _cited(subject)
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
        in_use = np.ones(len(texts), bool)
        return cls(B, B[:, :0], in_use, names, texts, unit, citations.__getitem__)

    @classmethod
    def of_space(cls, space: Space, power: float = 1) -> "Points":
        space, axes = space.truncate(_MAX_DIMENSIONS), space.labelled
        points = cls(
            space.coordinates(power),
            space.query_coordinates(power),
            space.in_use,
            dimension_names(space),
            axes.column_labels,
            axes.unit,
            f"{axes.unit} {{}}".format,
        )
        if not isinstance(axes, TermMatrix):
            return points
        sentences = axes.sentences
        names = [document.citation for document in sentences.documents]
        documents = [names[place] for place in sentences.document]
        return replace(points, cite=lambda index: sentences[index].citation, documents=documents)

    @classmethod
    def of_method(cls, method: Any, topic: Topic) -> "Points":
        if not hasattr(method, "space"):
            raise InputError(f"{label(method)} has no latent space to map; try lsi or coverage")
        points = cls.of_space(method.space(topic), getattr(method, "power", 1))
        return replace(points, chosen=[pick.index for pick in method(topic).sentences])
