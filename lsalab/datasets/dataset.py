"""A dataset: topics, with the references and entrants' summaries that methods never see."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import overload

from lsalab.document import BODY, Document
from lsalab.errors import InputError, unknown
from lsalab.language.words import HAS_WORD
from lsalab.text.topic import Topic


@dataclass(frozen=True, eq=False)
class Dataset:
    """Topics with their reference summaries, as `load` gives them.

    `data[0]` and `data["D0601A"]` are topics, and `data[:5]` is a smaller dataset.

    Attributes
    ----------
    name : str
    topics : list of Topic
    references : dict
        Each topic's reference summaries, by its id.
    entrants : dict
        For each system whose summaries the corpus ships, its texts by topic id.
    toplines : tuple of str
        The entrants that saw the references, and so take no rank.
    id_column : str
        The column that a table's ids came from. A table of outputs may use the same name.

    Examples
    --------
    >>> topic = lsalab.Topic([lsalab.Document("a", "Snow shut the pass.")], id="pass")
    >>> lsalab.Dataset("mine", [topic], {"pass": ["The pass is shut."]})
    <Dataset mine: 1 topic>
    """

    name: str
    topics: list[Topic]
    references: dict[str, list[str]]
    entrants: dict[str, dict[str, str]] = field(default_factory=dict)
    toplines: tuple[str, ...] = ()
    id_column: str = ""

    def __post_init__(self) -> None:
        if not self.topics:
            raise InputError(f"{self.name}: holds no topics")
        for name, times in Counter(topic.id for topic in self.topics).items():
            texts = self.references.get(name)
            if times > 1:
                raise InputError(f"{self.name}: {times} topics have the id {name!r}")
            if not texts or not all(map(HAS_WORD.search, texts)):
                raise InputError(f"{self.name}: topic {name} has no reference, or an empty one")

    def __len__(self) -> int:
        return len(self.topics)

    def __iter__(self) -> Iterator[Topic]:
        return iter(self.topics)

    @overload
    def __getitem__(self, key: int | str) -> Topic: ...
    @overload
    def __getitem__(self, key: slice) -> "Dataset": ...
    def __getitem__(self, key: int | str | slice) -> "Topic | Dataset":
        if isinstance(key, slice):
            return replace(self, topics=self.topics[key])
        if not isinstance(key, str):
            return self.topics[key]
        by_id = {topic.id: topic for topic in self.topics}
        if key not in by_id:
            raise unknown("topic", key, by_id)
        return by_id[key]

    def limited(self, words: int | None = None, sentences: int | None = None) -> "Dataset":
        """The same topics under another limit, if one is given."""
        if words is None and sentences is None:
            return self
        return replace(
            self, topics=[replace(t, words=words, max_sentences=sentences) for t in self]
        )

    @property
    def has_updates(self) -> bool:
        """Whether any topic has known documents."""
        return any(topic.known for topic in self.topics)

    def first_update(self) -> Topic:
        """The first topic with known documents.

        If there is none, one is made up: the first topic, with its earlier half taken as known.
        Its `notices` then say so, and its references no longer fit it.

        Examples
        --------
        >>> data = lsalab.load("sample")
        >>> data.first_update().id, data.first_update().notices
        ('dam-later', ())
        >>> data[:1].has_updates, len(data[:1].first_update().notices)
        (False, 1)
        """
        topic = next((topic for topic in self.topics if topic.known), self.topics[0])
        if topic.known:
            return topic
        notice = (
            f"{self.name} has no update task, so the first half of {topic.id} is taken as known"
        )
        return replace(halved(topic), notices=(*topic.notices, notice))

    def __repr__(self) -> str:
        return f"<Dataset {self.name}: {len(self)} {'topic' if len(self) == 1 else 'topics'}>"


def halved(topic: Topic) -> Topic:
    """The topic with its earlier documents as known, or the first half of its only one."""
    parts = [topic.documents[place] for place in topic.sentences.document_order.argsort()]
    if len(parts) == 1:
        parts = _halves(topic)
    middle = len(parts) // 2
    return replace(topic, known=tuple(parts[:middle]), documents=tuple(parts[middle:]))


def _halves(topic: Topic) -> list[Document]:
    """The topic's one document, cut before its middle sentence. A block may fall in both."""
    (document,) = topic.documents
    starts = [each.start for each in topic.sentences if each.kind == BODY]
    starts = starts if len(starts) > 1 else [each.start for each in topic.sentences]
    if len(starts) < 2:
        raise InputError(f"{document.id} is one sentence, so no part of it can be taken as known")
    cut = starts[len(starts) // 2]
    return [_part(document, 0, cut), _part(document, cut, len(document.text))]


def _part(document: Document, start: int, end: int) -> Document:
    text = document.text[start:end].rstrip()
    blocks = [
        block._replace(start=max(block.start - start, 0), end=min(block.end - start, len(text)))
        for block in document.blocks
        if block.end > start and block.start < start + len(text)
    ]
    if blocks:
        blocks[0] = blocks[0]._replace(runs_on=False)
        text = text[: blocks[-1].end]
    return replace(document, text=text, blocks=tuple(blocks))
