"""Bell §4.7's ablation: only what is quoted is summarized."""

import functools
from dataclasses import fields

from lsalab.language.words import HAS_WORD
from lsalab.support.cache import stage
from lsalab.text.quotations import QUOTED
from lsalab.text.segment import Span
from lsalab.text.sentences import Sentences
from lsalab.text.topic import Topic


class QuotedTopic(Topic):
    """A topic whose sentences are each cut down to their first quotation, if they have one."""

    @classmethod
    def of(cls, topic: Topic) -> "QuotedTopic":
        return cls(**{each.name: getattr(topic, each.name) for each in fields(Topic) if each.init})

    @functools.cached_property
    def sentences(self) -> Sentences:
        return _only_quoted(super().sentences)


@stage
def _only_quoted(sentences: Sentences) -> Sentences:
    spans: list[list[Span]] = [[] for _ in sentences.documents]
    for sentence, place in zip(sentences, sentences.document.tolist(), strict=True):
        quoted = QUOTED.search(sentences.documents[place].text, sentence.start, sentence.end)
        usable = quoted and HAS_WORD.search(quoted[1])
        start, end = quoted.span(1) if quoted and usable else (sentence.start, sentence.end)
        spans[place].append((start, end, sentences.blocks[sentence.index]))
    return Sentences.from_spans(sentences.documents, sentences.language, sentences.include, spans)
