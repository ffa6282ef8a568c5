"""Inputs of every size, from real text. No timing was tuned on more than the news."""

import functools
import random
import re
import zlib
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import lsalab
from lsalab import Document

QUERY = "Describe the response of governments to the crisis. Include the aid that was promised."


@functools.cache
def _articles() -> list[Document]:
    data = lsalab.load("timeline17", split="test")
    found = {document.id: document for topic in data for document in topic.known + topic.documents}
    return list(found.values())


def _size(document: Document) -> int:
    return document.text.count("\n\n") + 1


def news(sentences: int) -> list[Document]:
    """Articles with about this many sentences in all, three to a paragraph.

    Once the corpus runs out it is used again with part of its rarer words respelled, each time
    differently, so that the vocabulary keeps growing and no article is an exact copy.
    """
    articles = _articles()
    counts = Counter(word for each in articles for word in re.findall(r"[A-Za-z]{4,}", each.text))
    documents: list[Document] = []
    while sentences > 0:
        lap, place = divmod(len(documents), len(articles))
        if lap and not place:
            respelled = _respellings(counts, lap)
        text = re.sub(r"(.+)\n\n(.+)\n\n(.+)", r"\1 \2 \3", articles[place].text)
        if lap:
            text = "".join([respelled.get(part, part) for part in re.split(r"([A-Za-z]+)", text)])
        documents.append(Document(f"{lap}-{place}", text))
        sentences -= _size(articles[place])
    return documents


def _first(documents: Iterable[Document], sentences: int) -> list[Document]:
    chosen = []
    for document in dict.fromkeys(documents):
        chosen.append(document)
        sentences -= len(lsalab.Topic([document], language="en").sentences)
        if sentences <= 0:
            break
    return chosen


@functools.cache
def corpora(sentences: int) -> dict[str, tuple[list[Document], tuple[str, str]]]:
    """Three kinds of text, each with a broad query and a narrow question. Health pages have short
    sentences and few distinct words; stories are hard-wrapped, and there are fewer of them."""
    health = (document for topic in lsalab.load("tdqfs") for document in topic.documents)
    splits = (lsalab.load("squality", split=split) for split in ("dev", "train"))
    stories = (document for data in splits for topic in data for document in topic.documents)
    return {
        "news": (news(sentences), (QUERY, "How many banks will the government help?")),
        "health pages": (
            _first(health, sentences),
            (
                "Describe the symptoms of the disease. Include its treatment.",
                "Which drugs help memory?",
            ),
        ),
        "stories": (
            _first(stories, sentences),
            ("Describe the men and their work. Include their plans.", "Who opened the door?"),
        ),
    }


def _respellings(counts: Counter[str], lap: int) -> dict[str, str]:
    mark = "".join(chr(ord("a") + int(digit)) for digit in str(lap))
    return {
        word: f"{word[:2]}{mark}z{word[2:]}"
        for word, count in counts.items()
        if count < 200 and zlib.crc32(f"{word}{lap}".encode()) % 3 == 0
    }


def write_folder(documents: list[Document], folder: Path) -> Path:
    folder.mkdir()
    for document in documents:
        (folder / f"{document.id}.txt").write_text(document.text, encoding="utf-8")
    return folder


def summaries(count: int) -> tuple[list[str], list[str]]:
    """Different 250-word extracts of one story, and the four references of its first question."""
    data = lsalab.load("squality")
    texts, rng = data[0].sentences.texts, random.Random(0)
    drawn = (" ".join(rng.sample(texts, 60)).split()[:250] for _ in range(count))
    return [" ".join(words) for words in drawn], data.references[data[0].id]
