"""The short questions again, put as the corpora never put them: as key words, to a short text or
a pile of notes, and to a text that lacks the answer."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

import lsalab
from lsalab.language.english import STOP_WORDS
from training.questions import Question, short_questions

_SOURCES = ("asked/covid", "xquad/en")
_EVERY = 3
_FEWEST, _MOST = 3, 20  # sentences


def variants() -> Iterator[Question]:
    random = np.random.default_rng(0)
    for name in _SOURCES:
        for question in short_questions(name)[::_EVERY]:
            if not question.answers.any():
                continue
            answers = {question.topic.sentences.texts[at] for at in question.answers.nonzero()[0]}
            for topic in _variants(question.topic, int(question.answers.argmax()), random):
                holds = np.array([text in answers for text in topic.sentences.texts])
                yield Question("variants", question.fold, topic, question.kind, holds)


def _variants(topic: lsalab.Topic, answer: int, random: np.random.Generator) -> list[lsalab.Topic]:
    sentences, size = topic.sentences, int(random.integers(_FEWEST, _MOST))
    start = max(answer - int(random.integers(size)), 0)
    excerpt = " ".join(sentences.texts[start : start + size])
    sequel = " ".join(sentences.texts[answer + 1 :][:size]) or sentences.texts[0]
    notes = [sentences.texts[at] for at in (answer, *random.choice(sentences.used, size))]
    words = [word for word in re.findall(r"[\w'-]+", topic.query) if word.lower() not in STOP_WORDS]
    texts = (excerpt, notes, sequel)
    return [
        replace(topic, query=" ".join(words)),
        *(lsalab.read_topic(text=text, query=topic.query, language="en") for text in texts),
    ]
