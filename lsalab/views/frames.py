"""Tables for notebooks: the pipeline's stages, row by row."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from lsalab.evaluation import formatting
from lsalab.latent import Space
from lsalab.latent.space import NEGLIGIBLE
from lsalab.matrix import TermMatrix
from lsalab.support import escaping
from lsalab.text.entities import annotate
from lsalab.text.topic import Topic
from lsalab.views.fragments import Html, shortened
from lsalab.views.highlights import sources as sources

_TERMS_IN_A_NAME = 3
_LONGEST_LABEL = 300


def show(table: pd.DataFrame) -> Html:
    """Any table in full, with its intervals beside its means, and its text shown literally."""
    return Html(formatting.to_html(table))


def caption(text: str) -> Html:
    """A line of small print."""
    small = f'<div style="font-size:.88em;opacity:.75;margin:2px 0">{escaping.html(text)}</div>'
    return Html(escaping.html_block(small))


def neighbours(nearest: Iterable[tuple[str, float]]) -> str:
    rows = ([f"{cosine:.2f}", shortened(text, _LONGEST_LABEL)] for text, cosine in nearest)
    return escaping.html_block(escaping.html_table(["cosine", "nearest"], rows))


def _frame(index: str, keys: Iterable[Any], **columns: Any) -> pd.DataFrame:
    return pd.DataFrame(columns, pd.Index(keys, name=index))


def sentences(topic: Topic, first: int = 5) -> pd.DataFrame:
    found = topic.sentences[:first]
    return _frame(
        "sentence",
        range(len(found)),
        offsets=[f"{each.start}–{each.end}" for each in found],
        kind=[each.kind for each in found],
        text=[each.text for each in found],
    )


def words(topic: Topic, sentence: int, stemmer: str = "porter") -> pd.DataFrame:
    """One sentence at each step from text to terms."""
    body = topic.terms(stemmer).body
    is_stop = body.is_stop[body.owners == sentence]
    stems = np.array(body.spell(sentence))
    steps = {
        "text": topic.sentences.texts[sentence],
        "words": " ".join(topic.sentences.tokens.spell(sentence)),
        "stems": " ".join(stems),
        "content stems": " ".join(stems[~is_stop]),
        "entities": "; ".join(annotate(topic.sentences).entities[sentence]),
    }
    return _frame("step", steps, sentence=list(steps.values()))


def column(matrix: TermMatrix, sentence: int, top: int = 8) -> pd.DataFrame:
    """The heaviest entries of one sentence's column."""
    counts, weights = (m[:, [sentence]].toarray()[:, 0] for m in (matrix.counts, matrix.weights))
    frame = _frame("term", matrix.labels, count=counts, weight=weights.round(3))
    return frame[counts > 0].nlargest(top, "weight")


def dimension_names(space: Space) -> list[str]:
    """Each dimension's number and heaviest terms, by their ends: "2: +dam, gate / −cattle"."""
    labels, names = space.labelled.labels, []
    for number, u in enumerate(space.U.T, 1):
        rows = np.argsort(-np.abs(u), kind="stable")[:_TERMS_IN_A_NAME]
        ends = {"+": rows[u[rows] > NEGLIGIBLE], "−": rows[u[rows] < -NEGLIGIBLE]}
        named = [
            sign + ", ".join(labels[row] for row in end) for sign, end in ends.items() if len(end)
        ]
        name = " / ".join(named) if len(ends["−"]) else "".join(named).removeprefix("+")
        names.append(f"{number}: {name}")
    return names
