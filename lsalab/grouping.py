"""A summary for each document, or for each value of a table's column."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from lsalab.document import Document
from lsalab.errors import InputError, unknown
from lsalab.readers import column_key
from lsalab.selection import Summary
from lsalab.selection.method import Summarizer
from lsalab.support.progress import progress
from lsalab.support.shown import Shown, rendered
from lsalab.text.group_names import group_name, group_values
from lsalab.text.query import UnusableQuery, focus
from lsalab.text.topic import Topic

if TYPE_CHECKING:
    import pandas as pd

DOCUMENT = "document"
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
        return rendered(self, "to_text")


def group_documents(documents: tuple[Document, ...], by: str) -> dict[str, list[Document]]:
    """The documents by name, as they come, or by their value in the column `by`, sorted."""
    key = column_key(by)
    is_column = any(key in document.metadata for document in documents)
    if not is_column and key != DOCUMENT:
        columns = dict.fromkeys(name for document in documents for name in document.metadata)
        raise unknown("column", by, [DOCUMENT, *columns])
    names = [group_name(d.metadata.get(key) if is_column else d.citation) for d in documents]
    values = group_values(list(dict.fromkeys(names)), sort=is_column)
    groups: dict[str, list[Document]] = {str(value): [] for value in values.values()}
    for name, document in zip(names, documents, strict=True):
        groups[str(values[name])].append(document)
    return groups


def summarize_each(topic: Topic, summarizer: Summarizer, by: str) -> Summaries:
    """A group that has no summary, as when it never mentions the query, says why."""
    groups, summaries = group_documents(topic.documents, by), {}
    # What no group could use, such as a query of absent words, is refused as usual.
    getattr(summarizer, "check", lambda whole: focus(whole, whole.terms()))(topic)
    for name, documents in progress(groups.items(), desc="summarizing"):
        part = replace(topic, documents=tuple(documents), notices=())
        try:
            summaries[name] = summarizer(part)
        except UnusableQuery:
            summaries[name] = Summary.of(part)
        except InputError as error:
            summaries[name] = Summary(part, (), notices=(str(error),))
    return Summaries(topic, by, summaries)
