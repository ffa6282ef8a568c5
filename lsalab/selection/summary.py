"""A summary, with the record of how it was chosen."""

import dataclasses
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from lsalab.text.sentences import Sentence
from lsalab.text.topic import Topic

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, kw_only=True)
class Pick(Sentence):
    """A chosen sentence. `rank` is 1 for the first taken; `score` is its score at that moment."""

    rank: int
    score: float
    reason: str


@dataclass(frozen=True, kw_only=True)
class Refusal(Sentence):
    """A sentence that ranked well and was left out."""

    score: float
    reason: str


@dataclass(frozen=True)
class Summary:
    """`sentences` are in reading order. `dimensions` is how many latent dimensions were used."""

    topic: Topic = field(repr=False, compare=False)
    sentences: tuple[Pick, ...]
    refused: tuple[Refusal, ...] = field(default=(), repr=False)
    notices: tuple[str, ...] = ()
    method: str = ""
    dimensions: int = 0

    @property
    def text(self) -> str:
        return " ".join(sentence.text for sentence in self.sentences)

    @property
    def words(self) -> int:
        return sum(sentence.words for sentence in self.sentences)

    @property
    def ranked(self) -> list[Pick]:
        """The sentences in the order in which they were taken."""
        return sorted(self.sentences, key=lambda sentence: sentence.rank)

    def __str__(self) -> str:
        return self.text

    def with_notices(self, *notices: str) -> "Summary":
        return dataclasses.replace(self, notices=(*self.notices, *notices))

    def to_dict(self) -> dict[str, Any]:
        """Plain data, as `lsalab summarize --format json` prints it."""
        return {
            "text": self.text,
            "words": self.words,
            "method": self.method,
            "language": self.topic.language,
            "dimensions": self.dimensions,
            "notices": list(self.notices),
            "sentences": [dataclasses.asdict(sentence) for sentence in self.sentences],
            "refused": [dataclasses.asdict(sentence) for sentence in self.refused],
        }

    def to_frame(self, *, refused: bool = False) -> "pd.DataFrame":
        """A row for each chosen sentence or, with `refused`, for each refused one."""
        import pandas as pd

        kind, rows = (Refusal, self.refused) if refused else (Pick, self.sentences)
        columns = [column.name for column in dataclasses.fields(kind)]
        return pd.DataFrame([dataclasses.astuple(row) for row in rows], columns=columns)

    def _repr_html_(self) -> str:
        from lsalab.views.render import summary_html

        return summary_html(self)


def nothing_new(topic: Topic) -> Summary:
    """The update for a reader who already knows it all: no sentences, and a notice."""
    about = " about the query" if topic.query.strip() else ""
    notice = f"nothing is new{about}: the known documents already say it"
    return Summary(topic, (), notices=(notice,))
