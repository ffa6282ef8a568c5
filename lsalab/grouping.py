"""A summary for each document, each section, or each value of a table's column."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np

from lsalab.coverage import Coverage
from lsalab.document import Document
from lsalab.errors import InputError, unknown
from lsalab.readers import column_key
from lsalab.selection import Summary
from lsalab.selection.method import Summarizer
from lsalab.support.progress import progress
from lsalab.support.shown import Shown, rendered
from lsalab.text import changes, outline
from lsalab.text.group_names import group_name, group_values
from lsalab.text.query import UnusableQuery, focus
from lsalab.text.topic import Topic

if TYPE_CHECKING:
    import pandas as pd

DOCUMENT, SECTION = "document", "section"
_LONG_DOCUMENT = 100  # sentences
_NAMED = 10


@dataclass(frozen=True, eq=False)
class Summaries(Shown, Mapping[str, Summary]):
    """What `summarize(..., by=...)` gives: a `Summary` by each group's name, shown as one table.

    Examples
    --------
    >>> notes = ["The boiler burst on Monday.", "The fair is in August."]
    >>> each = lsalab.summarize(text=notes, query="boiler", by="document")
    >>> each["text-1"].text
    'The boiler burst on Monday.'
    >>> each.to_frame()["match"].tolist()
    ['good', 'weak']
    """

    topic: Topic
    by: str
    summaries: dict[str, Summary]

    def __getitem__(self, name: str) -> Summary:
        return self.summaries[str(name)]

    def __iter__(self) -> Iterator[str]:
        return iter(self.summaries)

    def __len__(self) -> int:
        return len(self.summaries)

    @property
    def notices(self) -> tuple[str, ...]:
        """About the input as a whole. Each summary has its own too."""
        doubted = [name for name, each in self.items() if each.match == "weak" or not each.words]
        names = ", ".join(doubted[:_NAMED]) + (", …" if doubted[_NAMED:] else "")
        doubt = f"no summary, or only a weak match, for {len(doubted)} of {len(self)}: {names}"
        return (*self.topic.notices, doubt) if doubted else self.topic.notices

    def to_dict(self) -> dict[str, Any]:
        groups = {name: summary.to_dict() for name, summary in self.items()}
        return {
            "query": self.topic.query,
            "by": self.by,
            "notices": [*self.notices],
            "summaries": groups,
        }

    def to_frame(self) -> "pd.DataFrame":
        """A row for each group."""
        import pandas as pd

        rows = [
            {
                "text": summary.text,
                "match": summary.match,
                "confidence": summary.confidence,
                "documents": len(summary.topic.documents),
                "citations": "; ".join(dict.fromkeys(s.citation for s in summary.sentences)),
                "notices": "; ".join(summary.notices),
            }
            for summary in self.values()
        ]
        return pd.DataFrame(rows, pd.Index(list(self), name=self.by))

    def __repr__(self) -> str:
        return rendered(self, "render:report_text")


def group_documents(documents: tuple[Document, ...], by: str) -> dict[str, list[Document]]:
    """The documents by name, as they come, or by their value in the column `by`, sorted."""
    key = column_key(by)
    is_column = any(key in document.metadata for document in documents)
    if not is_column and key != DOCUMENT:
        columns = dict.fromkeys(name for document in documents for name in document.metadata)
        raise unknown("column", by, [DOCUMENT, SECTION, *columns])
    names = [group_name(d.metadata.get(key) if is_column else d.citation) for d in documents]
    values = group_values(list(dict.fromkeys(names)), sort=is_column)
    groups: dict[str, list[Document]] = {str(value): [] for value in values.values()}
    for name, document in zip(names, documents, strict=True):
        groups[str(values[name])].append(document)
    return groups


def has_outline(topic: Topic) -> bool:
    """Whether a document is long and has sections, so that `by="section"` is worth offering."""
    long = np.flatnonzero(topic.sentences.document_sizes > _LONG_DOCUMENT).tolist()
    return any(len(outline.top_headings(topic.sentences, each)) > 1 for each in long)


def _group_sections(topic: Topic) -> dict[str, list[Document]]:
    if not topic.sentences.is_heading.any():
        raise InputError("no document has headings, so there are no sections to summarize")
    groups: dict[str, list[Document]] = {}
    times: Counter[str] = Counter()
    for place, document in enumerate(topic.documents):
        for heading, section in outline.sections(topic.sentences, place):
            name = heading if len(topic.documents) == 1 else f"{document.citation}: {heading}"
            times[name] += 1
            groups[name if times[name] == 1 else f"{name} ({times[name]})"] = [section]
    return groups


def _groups(topic: Topic, by: str) -> dict[str, list[Document]]:
    """A table's own column named "section" comes first."""
    if column_key(by) == SECTION and not any(SECTION in each.metadata for each in topic.documents):
        return _group_sections(topic)
    return group_documents(topic.documents, by)


def _known_to(topic: Topic) -> Callable[[list[Document]], tuple[Document, ...]]:
    """For a group, the known documents that have its sentences' nearest. `coverage` looks at no
    others, and to compare every group with them all would take groups × known sentences."""
    nearest = topic.known_sentences.document[changes.familiarity(topic).nearest]
    sources = defaultdict(set)
    for own, other in zip(topic.sentences.document.tolist(), nearest.tolist(), strict=True):
        sources[topic.documents[own].id].add(other)
    return lambda group: tuple(
        topic.known[at] for at in sorted(set().union(*(sources[each.id] for each in group)))
    )


def summarize_each(topic: Topic, summarizer: Summarizer, by: str) -> Summaries:
    """A group that has no summary, as when it never mentions the query, says why."""
    groups, summaries = _groups(topic, by), {}
    # What no group could use, such as a query of absent words, is refused as usual.
    getattr(summarizer, "check", lambda whole: focus(whole, whole.terms()))(topic)
    is_update = isinstance(summarizer, Coverage) and len(topic.known_sentences)
    known_to = _known_to(topic) if is_update else lambda _: topic.known
    for name, documents in progress(groups.items(), desc="summarizing"):
        part = replace(topic, documents=tuple(documents), known=known_to(documents), notices=())
        try:
            summaries[name] = summarizer(part)
        except UnusableQuery:
            summaries[name] = Summary.of(part)
        except InputError as error:
            summaries[name] = Summary(part, (), notices=(str(error),))
    return Summaries(topic, by, summaries)
