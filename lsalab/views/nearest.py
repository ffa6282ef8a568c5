"""A question's nearest sentences by LSA, beside those by a pretrained model."""

import ipywidgets as widgets
import numpy as np

from lsalab.analysis.finding import Encoder
from lsalab.analysis.lsa import LSA
from lsalab.errors import InputError
from lsalab.latent.space import cosines
from lsalab.support.escaping import html
from lsalab.text.sentences import Sentence
from lsalab.text.topic import Topic
from lsalab.views.controls import labelled
from lsalab.views.fragments import FAINT, Html, in_columns, message_html, shortened
from lsalab.views.frames import caption

_SHOWN, _CHARACTERS = 5, 400


def include_box(topic: Topic) -> widgets.Widget:
    """A choice among the kinds of text that the topic sets aside, such as tables."""
    sentences = topic.sentences
    aside = {sentences.blocks[at].kind for at in np.flatnonzero(~sentences.in_use)}
    kinds = sorted({*aside, *topic.include})
    box = widgets.SelectMultiple(options=kinds, value=topic.include, rows=max(len(kinds), 1))
    return labelled(box, "include", "Text that is set aside. Ctrl-click for several, or for none")


def _ranking(sentences: list[Sentence], scores: np.ndarray) -> str:
    items = "".join(
        f'<li dir="auto">{html(shortened(sentences[at].text, _CHARACTERS))} '
        f'<bdi style="{FAINT}">{scores[at]:.2f}, {html(sentences[at].citation)}</bdi></li>'
        for at in np.argsort(-scores, kind="stable")[:_SHOWN].tolist()
    )
    return f"<ol>{items}</ol>"


def rankings(topic: Topic, dimensions: int, encoder: Encoder | None = None) -> Html:
    """The sentences nearest to the topic's query, each with its cosine and its source."""
    if not topic.query.strip():
        return caption("Ask a question to see the rankings.")
    sentences = [topic.sentences[at] for at in topic.sentences.used.tolist()]
    try:
        lsa = LSA(dimensions, unit="sentence").fit(topic)
        columns = {"LSA": _ranking(sentences, lsa.similarities(topic.query))}
    except InputError as error:
        columns = {"LSA": message_html(str(error))}
    if encoder is not None:
        vectors = np.asarray(encoder.encode([topic.query, *(each.text for each in sentences)])).T
        columns["Embeddings"] = _ranking(sentences, cosines(vectors[:, :1], vectors[:, 1:])[0])
    return in_columns([f"<b>{name}</b>{ranking}" for name, ranking in columns.items()])
