"""A dataset: topics, with the references and entrants' summaries that methods never see."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import overload

from lsalab.errors import InputError, unknown
from lsalab.text.topic import Topic
from lsalab.text.words import HAS_WORD


@dataclass(frozen=True, eq=False)
class Dataset:
    """`data[0]` and `data["D0601A"]` are topics, and `data[:5]` is a smaller dataset.

    `references` and each of the `entrants` go by topic id. `toplines` are the entrants that
    saw the references, and so take no rank.
    """

    name: str
    topics: list[Topic]
    references: dict[str, list[str]]
    entrants: dict[str, dict[str, str]] = field(default_factory=dict)
    toplines: tuple[str, ...] = ()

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

    def first_update(self) -> Topic:
        """The first topic with known documents. If there is none, the first topic, with its
        earlier half taken as known."""
        topic = next((topic for topic in self.topics if topic.known), self.topics[0])
        if topic.known:
            return topic
        parts = [topic.documents[place] for place in topic.sentences.document_order.argsort()]
        if len(parts) == 1:
            cut = topic.sentences[len(topic.sentences) // 2].start
            parts = [
                replace(parts[0], text=half) for half in (parts[0].text[:cut], parts[0].text[cut:])
            ]
        middle = len(parts) // 2
        return replace(topic, known=tuple(parts[:middle]), documents=tuple(parts[middle:]))

    def __repr__(self) -> str:
        return f"<Dataset {self.name}: {len(self)} topics>"
