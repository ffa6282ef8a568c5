"""An open update task: Timeline17's articles (Tran et al. 2013), with the dated updates of
Pratapa, Small and Dreyer (2023) as references."""

import csv
import io
import re
import statistics
import tarfile
from collections import defaultdict
from pathlib import Path

from lsalab.datasets.dataset import Dataset
from lsalab.datasets.locations import own_copy_needed
from lsalab.document import Document
from lsalab.readers import as_text, decode, find_date, table_records
from lsalab.text.topic import Topic

SOURCE = (
    "GitHub: Dataset/T17 of DaivikSojitra/Timeline-Summarization-in-the-Era-of-LLMs, "
    "and data/events.tar.gz of amazon-science/background-summaries"
)
EVENTS = {
    "egypt": "egyptian_crisis",
    "finan": "financial_crisis",
    "h1n1": "swine_flu",
    "haiti": "haitian_earthquake",
    "iraq": "iraq_war",
    "libya": "libyan_war",
    "mj": "mj_death",
    "syria": "syrian_crisis",
}
# The corpus has no splits of its own; `coverage` was tuned on "train".
SPLITS = {"train": ("egypt", "h1n1", "iraq", "syria"), "test": ("finan", "haiti", "libya", "mj")}

_FEWEST_ARTICLES, _FEWEST_WORDS, _KNOWN_ARTICLES = 2, 50, 10
_PENN = {"-LRB- ": "(", " -RRB-": ")", "-LSB- ": "[", " -RSB-": "]", "-LCB- ": "{", " -RCB-": "}"}
_PENN |= {"-LRB-": "(", "-RRB-": ")", "`` ": '"', " ''": '"', "''": '"', "` ": "'"}
_PENN |= {"\\/": "/", "\\*": "*", "$ ": "$", ". .": "."}
_CLITIC = re.compile(r" (?=[.,;:!?%]|n't\b|'(?:s|re|ve|ll|d|m)\b|'(?:\s|$))")


def _detokenize(text: str) -> str:
    """Penn tokens, a sentence a line, as prose: marks standing alone would count as words."""
    for token, written in _PENN.items():
        text = text.replace(token, written)
    return "\n\n".join(line.strip() for line in _CLITIC.sub("", text).splitlines())


def _updates(archive: tarfile.TarFile, event: str) -> dict[str, list[str]]:
    by_date = defaultdict(list)
    for writer in (1, 2, 3):
        member = archive.extractfile(f"events/{event}/annotator{writer}.tsv")
        assert member is not None
        for row in csv.DictReader(io.StringIO(decode(member.read())), delimiter="\t"):
            update = row["Update"].replace("\\n", " ").strip()
            by_date[str(find_date(row["Date"]))].append(update)
    return by_date


def load_timeline17(folder: Path, split: str = "all") -> Dataset:
    """A topic is a date with two articles or more, whose updates average at least 50 words."""
    names = SPLITS.get(split, tuple(EVENTS))
    for part in ("events.tar.gz", *(f"{name}/outputwithpub.csv" for name in names)):
        if not (folder / part).is_file():
            raise own_copy_needed("timeline17", folder, part, SOURCE)
    topics, references = [], {}
    with tarfile.open(folder / "events.tar.gz") as archive:
        updates = {name: _updates(archive, EVENTS[name]) for name in names}
    for name in names:
        records = table_records(folder / name / "outputwithpub.csv", ["text"])
        rows = [(as_text(row["text"]), as_text(row["date"])) for _, row in records]
        articles = [
            Document(f"{name}-{place}", _detokenize(text), date=find_date(date))
            for place, (text, date) in enumerate(rows, 1)
        ]
        articles.sort(key=lambda article: str(article.date))
        for date, written in sorted(updates[name].items()):
            today = tuple(article for article in articles if str(article.date) == date)
            words = statistics.mean(len(text.split()) for text in written)
            if len(today) >= _FEWEST_ARTICLES and words >= _FEWEST_WORDS:
                known = tuple(each for each in articles if str(each.date) < date)[-_KNOWN_ARTICLES:]
                topic = Topic(today, id=f"{name}-{date}", known=known, words=100, language="en")
                topics.append(topic)
                references[topic.id] = [text for text in written if text]
    return Dataset("timeline17", topics, references)
