"""Single documents, with the sentences that state each one's main point."""

import functools
import gzip
from collections.abc import Iterator

import numpy as np
from selectolax.lexbor import LexborHTMLParser

import lsalab
from lsalab.datasets.locations import data_home
from training.questions import FOLDS, Question, holding, letters, listing

SUMMARIZED = ("single/gum", "single/scitldr")
_NEARLY_AS_GOOD = 0.9


@functools.cache
def marked_documents() -> list[Question]:
    """`gist`, whose marks are model-labelled."""
    found = []
    for number, each in enumerate(listing("gist")["documents"]):
        topic = lsalab.read_topic(data_home() / "gist" / each["path"], sentences=5)
        marks = holding([letters(text) for text in topic.sentences.texts], each["main"])
        found.append(Question("gist", number % FOLDS, topic, each["genre"], marks))
    return found


@functools.cache
def summarized_documents(name: str) -> list[Question]:
    dataset = lsalab.load(data_home() / f"{name}.jsonl")
    return [
        Question(name, number % FOLDS, topic, "", _most_like(topic, dataset.references[topic.id]))
        for number, topic in enumerate(dataset)
    ]


def news_articles() -> Iterator[Question]:
    """The `pages`, against the description that each one's publisher gave it."""
    for number, path in enumerate(sorted((data_home() / "pages" / "html").glob("*.gz"))):
        page = gzip.decompress(path.read_bytes())
        described = LexborHTMLParser(page).css_first('meta[property="og:description"]')
        if described and letters(description := described.attributes.get("content") or ""):
            topic = lsalab.read_topic({path.stem: page})
            yield Question("pages", number % FOLDS, topic, "", _most_like(topic, [description]))


def _most_like(topic: lsalab.Topic, references: list[str]) -> np.ndarray:
    """Where people wrote a summary, the main point is the sentence most like it by ROUGE."""
    scores = lsalab.Rouge(metrics=("rouge-1", "rouge-2")).score(topic.sentences.texts, references)
    f1 = (scores["rouge-2"][:, 2] + scores["rouge-1"][:, 2] / 2) * topic.sentences.in_use
    return f1 >= _NEARLY_AS_GOOD * f1.max()
