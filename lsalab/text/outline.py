"""A document's top-level sections, each as a document of its own."""

import itertools
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from lsalab.document import Document
from lsalab.text.sentences import Sentences

OPENING = "(opening)"


def top_headings(sentences: Sentences, document: int) -> list[int]:
    """Those of the highest level that has several, and any above it, such as the title."""
    start, end = sentences.document.searchsorted([document, document + 1])
    headings = (start + np.flatnonzero(sentences.is_heading[start:end])).tolist()
    levels = Counter(sentences.blocks[at].level for at in headings)
    top = min((level for level, count in levels.items() if level and count > 1), default=0)
    return [at for at in headings if not top or 0 < sentences.blocks[at].level <= top]


def sections(sentences: Sentences, document: int) -> Iterator[tuple[str, Document]]:
    """Each that has text in use, with its heading. Offsets count from the section's start."""
    whole, headings = sentences.documents[document], top_headings(sentences, document)
    first, last = sentences.document.searchsorted([document, document + 1]).tolist()
    block_ends = np.array([block.end for block in whole.blocks])
    for at, following in itertools.pairwise([first, *headings, last]):
        if not sentences.in_use[at:following].any():
            continue
        start, end = int(sentences.blocks[at].start), int(sentences.ends[following - 1])
        own = whole.blocks[
            block_ends.searchsorted(start, "right") : block_ends.searchsorted(end) + 1
        ]
        blocks = [
            each._replace(start=max(each.start - start, 0), end=min(each.end, end) - start)
            for each in own
        ]
        heading = sentences.texts[at] if sentences.is_heading[at] else ""
        part = replace(whole, text=whole.text[start:end], blocks=tuple(blocks), title=heading)
        yield heading or OPENING, part
