"""A summary, with the record of how it was chosen."""

import dataclasses
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from lsalab.language.languages import NAMES
from lsalab.selection.update import update_notices
from lsalab.support.shown import Shown
from lsalab.text import changes
from lsalab.text.matching import match_query
from lsalab.text.query import near_spellings, question
from lsalab.text.sentences import Sentence
from lsalab.text.topic import Topic

if TYPE_CHECKING:
    import pandas as pd

NAMED_WORDS = 8
WEAK = "weak match: the documents may not answer this question, since"


class Verdict(NamedTuple):
    """Whether the documents are likely to answer the query, and what the reader should be told."""

    match: Literal["good", "weak"] | None
    notice: str = ""


@dataclass(frozen=True, kw_only=True)
class Pick(Sentence):
    """A chosen sentence. `rank` is 1 for the first taken; `score` is its score at that moment.

    A pick that cannot stand alone shares its `passage` number with the sentences that it needs.
    In an update, `replaces` is the known sentence that this one changes, or None.
    """

    rank: int
    score: float
    reason: str
    replaces: Sentence | None = None
    passage: int = 0


@dataclass(frozen=True, kw_only=True)
class Refusal(Sentence):
    """A sentence that ranked well and was left out."""

    score: float
    reason: str


@dataclass(frozen=True)
class Summary(Shown):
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
    confidence : float or None
        For a narrow question, the chance that the first pick answers it.
    removed : tuple of Sentence
        In a new version of a document, the known sentences that are gone.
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
    confidence: float | None = None
    removed: tuple[Sentence, ...] = ()

    @classmethod
    def of(
        cls,
        topic: Topic,
        sentences: tuple[Pick, ...] = (),
        verdict: Verdict | None = None,
        **fields: Any,
    ) -> "Summary":
        """A summary with the notices and the `match` that follow from its topic."""
        match, doubt = verdict or verdict_by_words(topic)
        passages = defaultdict(list)
        for pick in sentences:
            passages[pick.passage].append(pick.index)
        of_update = update_notices(topic, list(passages.values()))
        notices = tuple(filter(None, [doubt, *of_update, *topic.notices, _languages(topic)]))
        removed = changes.removed(topic)
        return cls(topic, sentences, notices=notices, match=match, removed=removed, **fields)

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
            "confidence": self.confidence,
            "notices": list(self.notices),
            "text": self.text,
            "words": self.words,
            "method": self.method,
            "language": self.topic.language,
            "languages": dict(Counter(self.topic.languages)),
            "dimensions": self.dimensions,
            "sentences": [dataclasses.asdict(sentence) for sentence in self.sentences],
            "removed": [dataclasses.asdict(sentence) for sentence in self.removed],
            "refused": [dataclasses.asdict(sentence) for sentence in self.refused],
        }

    def to_frame(self, *, refused: bool = False) -> "pd.DataFrame":
        """A row for each chosen sentence or, with `refused`, for each refused one."""
        import pandas as pd

        kind, rows = (Refusal, self.refused) if refused else (Pick, self.sentences)
        columns = [column.name for column in dataclasses.fields(kind)]
        cells = ([getattr(cell, "text", cell) for cell in vars(row).values()] for row in rows)
        return pd.DataFrame(cells, columns=columns).astype({"page": "Int64", "row": "Int64"})


def verdict_by_words(topic: Topic, *, is_broad: bool = False) -> Verdict:
    """Whether one passage has enough of the query's words. For a query that `is_broad`, it is
    enough that the documents are about it."""
    asked = question(topic)
    if asked is None or asked.is_overview:
        return Verdict(None if asked is None else "good")
    match, absent = match_query(topic.terms()), asked.absent[:NAMED_WORDS]
    if asked.is_usable and not match.is_weak:
        return Verdict("good")
    if asked.is_usable and is_broad and match.is_their_subject:
        return Verdict("good", f"the documents never mention {', '.join(absent)}" * bool(absent))
    cause = f"they never mention {', '.join(absent)}" if absent else "no passage has its key words"
    near = [each for word in absent for each in near_spellings(topic, word)]
    return Verdict(
        "weak",
        f"{WEAK} {cause}. Try their own words{f''' (such as {', '.join(near)})''' if near else ''}"
        ", fewer words, or the semantic method, which finds other wordings",
    )


def _languages(topic: Topic) -> str:
    if len(topic.sentences.languages) < 2:
        return ""
    counts = Counter(topic.languages).most_common()
    return "the documents are in " + ", ".join(f"{NAMES[c].title()} ({n})" for c, n in counts)


def nothing_new(topic: Topic) -> Summary:
    """The update for a reader who already knows it all: no sentences, and a notice."""
    empty = Summary.of(topic)
    about = " about this question" if topic.query.strip() else ""
    if empty.removed:
        notice = f"no sentence{about} was added or changed, but some text was removed"
    elif update_notices(topic, []):
        notice = (
            f"the body has no news{about}, but other text differs; include that kind to compare it"
        )
    else:
        notice = f"nothing is new{about}: the known documents already say it"
    # A question that only what was removed answers is no weak match.
    empty = Summary.of(topic, verdict=Verdict("good")) if empty.removed and about else empty
    return dataclasses.replace(empty, notices=(notice, *empty.notices))
