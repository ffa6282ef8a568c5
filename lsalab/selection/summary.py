"""A summary, with the record of how it was chosen."""

import dataclasses
from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from lsalab.matching import match_query
from lsalab.selection.display import summary_html
from lsalab.text.language import NAMES
from lsalab.text.query import near_spellings, question
from lsalab.text.sentences import Sentence
from lsalab.text.topic import Topic

if TYPE_CHECKING:
    import pandas as pd

NAMED_WORDS = 8


@dataclass(frozen=True, kw_only=True)
class Pick(Sentence):
    """A chosen sentence. `rank` is 1 for the first taken; `score` is its score at that moment.

    In an update, `replaces` is the known sentence that this one changes, or None.
    """

    rank: int
    score: float
    reason: str
    replaces: Sentence | None = None


@dataclass(frozen=True, kw_only=True)
class Refusal(Sentence):
    """A sentence that ranked well and was left out."""

    score: float
    reason: str


@dataclass(frozen=True)
class Summary:
    """The sentences that a method chose. A notebook shows it with its sources.

    Attributes
    ----------
    sentences : tuple of Pick
        In reading order; `ranked` has them in the order in which they were taken.
    refused : tuple of Refusal
        Sentences that ranked well and were left out.
    notices : tuple of str
        What a reader should know first, such as a skipped file or a weak match.
    match : {"good", "weak", None}
        "weak" when the documents probably do not answer the query; None without a query.
    method : str
    dimensions : int
        How many latent dimensions were used.

    Examples
    --------
    >>> summary = lsalab.summarize(text="Bats roost in the depot.", query="Where do bats roost?")
    >>> summary.text, summary.match, summary.sentences[0].citation
    ('Bats roost in the depot.', 'good', 'text-1')
    """

    topic: Topic = field(repr=False, compare=False)
    sentences: tuple[Pick, ...]
    refused: tuple[Refusal, ...] = field(default=(), repr=False)
    notices: tuple[str, ...] = ()
    method: str = ""
    dimensions: int = 0
    match: Literal["good", "weak"] | None = None

    @classmethod
    def of(cls, topic: Topic, sentences: tuple[Pick, ...] = (), **fields: Any) -> "Summary":
        """A summary with the notices and the `match` that follow from its topic."""
        doubt = _doubt(topic)
        notices = tuple(filter(None, [doubt, *topic.notices, _languages(topic)]))
        match: Any = None if not topic.has_query else "weak" if doubt else "good"
        return cls(topic, sentences, notices=notices, match=match, **fields)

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
            "query": self.topic.query,
            "match": self.match,
            "notices": list(self.notices),
            "text": self.text,
            "words": self.words,
            "method": self.method,
            "language": self.topic.language,
            "languages": dict(Counter(self.topic.languages)),
            "dimensions": self.dimensions,
            "sentences": [dataclasses.asdict(sentence) for sentence in self.sentences],
            "refused": [dataclasses.asdict(sentence) for sentence in self.refused],
        }

    def to_frame(self, *, refused: bool = False) -> "pd.DataFrame":
        """A row for each chosen sentence or, with `refused`, for each refused one."""
        import pandas as pd

        kind, rows = (Refusal, self.refused) if refused else (Pick, self.sentences)
        columns = [column.name for column in dataclasses.fields(kind)]
        cells = ([getattr(cell, "text", cell) for cell in vars(row).values()] for row in rows)
        return pd.DataFrame(cells, columns=columns).astype({"page": "Int64", "row": "Int64"})

    def _repr_html_(self) -> str:
        return summary_html(self)


def _doubt(topic: Topic) -> str:
    """Why the documents probably do not answer the query, and what to try; or nothing."""
    asked = question(topic)
    if asked is None or asked.is_overview:
        return ""
    if asked.is_usable and not match_query(topic.terms()).is_weak:
        return ""
    absent = asked.absent[:NAMED_WORDS]
    cause = f"they never mention {', '.join(absent)}" if absent else "no passage has its key words"
    near = [each for word in absent for each in near_spellings(topic, word)]
    return (
        f"weak match: the documents may not answer this question, since {cause}. Try their own "
        f"words{f''' (such as {', '.join(near)})''' if near else ''}, fewer words, or the "
        "semantic method, which finds other wordings"
    )


def _languages(topic: Topic) -> str:
    if len(topic.sentences.languages) < 2:
        return ""
    counts = Counter(topic.languages).most_common()
    return "the documents are in " + ", ".join(f"{NAMES[c].title()} ({n})" for c, n in counts)


def nothing_new(topic: Topic) -> Summary:
    """The update for a reader who already knows it all: no sentences, and a notice."""
    about = " about the query" if topic.query.strip() else ""
    notice, empty = f"nothing is new{about}: the known documents already say it", Summary.of(topic)
    return dataclasses.replace(empty, notices=(notice, *empty.notices))
