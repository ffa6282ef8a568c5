"""The question sets under LSALAB_DATA, as docs/measurement.md describes them."""

import functools
import json
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

import lsalab
from lsalab.datasets.locations import data_home

ASKED = ("asked/covid", "asked/tales", "asked/policy")
SHORT_SETS = (*ASKED, "field", "xquad/en")
LONG_SETS = ("squality", "tdqfs", "questions/qmsum", "questions/mediqa")
FOLDS = 5


@dataclass(frozen=True, eq=False)
class Question:
    """All the questions on one folder of documents are in one `fold`."""

    set: str
    fold: int
    topic: lsalab.Topic
    kind: str
    answers: np.ndarray  # for each sentence, whether it holds a marked answer


def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text).lower())


def holding(texts: list[str], phrases: list[str]) -> np.ndarray:
    """Which of the `texts`, already reduced to their `letters`, hold one of the `phrases`."""
    wanted = [letters(phrase) for phrase in phrases]
    return np.array([any(phrase in text for phrase in wanted) for text in texts], bool)


def listing(name: str) -> dict:
    return json.loads((data_home() / name / "set.json").read_text("utf-8"))


@functools.cache
def short_questions(name: str) -> list[Question]:
    """Those that a sentence answers, and those that the documents do not answer at all."""
    questions = []
    for number, collection in enumerate(listing(name)["collections"]):
        topic = lsalab.read_topic(data_home() / name / collection["path"])
        texts = [letters(text) for text in topic.sentences.texts]
        for each in collection["questions"]:
            asked, answers = (
                replace(topic, query=each["query"]),
                holding(texts, each.get("evidence", [])),
            )
            questions.append(Question(name, number % FOLDS, asked, each["type"], answers))
    return questions


def long_dataset(name: str) -> lsalab.Dataset:
    """Questions to which people wrote a paragraph or more. SQuALITY's are its training split."""
    if "/" in name:
        return lsalab.load(data_home() / f"{name}.jsonl")
    return lsalab.load(name, split="train") if name == "squality" else lsalab.load(name)


def long_questions(name: str) -> Iterator[Question]:
    folders: dict[str, int] = {}
    for topic in long_dataset(name):
        folder = folders.setdefault(topic.documents[0].text, len(folders))
        yield Question(name, folder % FOLDS, topic, "long", np.zeros(0, bool))
