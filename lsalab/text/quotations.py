"""Quotation marks, in the styles of newswire and of most languages."""

import re

from lsalab.language.words import HAS_WORD
from lsalab.support.cache import stage
from lsalab.text.sentences import Sentences, Span

# A straight quote between Hebrew letters marks an abbreviation.
_MARK = re.compile(r"""(?<![א-ת])"|"(?![א-ת])|[“”„«»「」『』]|``|''""")
_QUOTED = re.compile(rf"(?:{_MARK.pattern})\s*(.*?\w.*?)\s*(?:{_MARK.pattern})", re.DOTALL)


def count_quotation_marks(text: str) -> int:
    return len(_MARK.findall(text))


def without_quotations(text: str) -> str:
    return _QUOTED.sub("", text)


@stage
def only_quoted(sentences: Sentences) -> Sentences:
    """Each sentence cut down to its first quotation, if it has one (Bell §4.7)."""
    spans: list[list[Span]] = [[] for _ in sentences.documents]
    for sentence, place in zip(sentences, sentences.document.tolist(), strict=True):
        quoted = _QUOTED.search(sentences.documents[place].text, sentence.start, sentence.end)
        usable = quoted and HAS_WORD.search(quoted[1])
        start, end = quoted.span(1) if quoted and usable else (sentence.start, sentence.end)
        spans[place].append((start, end, sentences.blocks[sentence.index]))
    return Sentences.from_spans(sentences.documents, sentences.language, sentences.include, spans)
