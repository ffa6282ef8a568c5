"""The MultiLing 2011 pilot: ten topics of ten news articles, in seven languages."""

import datetime
import re
from collections import defaultdict
from pathlib import Path

from lsalab.datasets.dataset import Dataset
from lsalab.datasets.locations import own_copy_needed
from lsalab.document import Document
from lsalab.readers.decoding import read_text
from lsalab.text.language import NAMES
from lsalab.text.topic import Topic

SOURCE = "multiling.iit.demokritos.gr (the MultiLing Pilot 2011 Dataset)"
# The corpus has no splits of its own; `coverage` was tuned on "train".
SPLITS = {"train": "01234", "test": "56789"}
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
_ENGLISH_DATE = re.compile(rf"({_MONTHS.replace(' ', '|')})\w*\.? +(\d\d?),? +(\d{{4}})")


def _article(path: Path) -> Document:
    """A title line, a date line, then paragraphs. Translations take the English file's date."""
    title, *lines = [line.strip() for line in read_text(path).splitlines() if line.strip()]
    if lines and len(lines[0].split()) <= 8 and any(map(str.isdigit, lines[0])):
        del lines[0]
    english, date = path.with_suffix(".english"), None
    if english.is_file():
        top = " ".join(read_text(english).strip().splitlines()[1:4]).lower()
        if found := _ENGLISH_DATE.search(top):
            date = datetime.date(int(found[3]), _MONTHS.index(found[1]) // 4 + 1, int(found[2]))
    return Document(path.name, "\n\n".join(lines), title, date, str(path))


def load_multiling(folder: Path, split: str = "all", language: str = "en") -> Dataset:
    name = NAMES[language]
    articles: dict[str, list[Document]] = defaultdict(list)
    references: dict[str, list[str]] = defaultdict(list)
    entrants: dict[str, dict[str, str]] = defaultdict(dict)
    for path in sorted(folder.rglob(f"M00[{SPLITS.get(split, '0-9')}]*")):
        topic, (*_, above, parent) = path.name[:4], path.resolve().parent.parts
        if parent == "SourceTexts" and path.suffix.lower() == f".{name}":
            articles[topic].append(_article(path))
        elif parent.lower() == name and above == "Model Summaries" and path.suffix == ".250":
            references[topic].append(read_text(path))
        elif parent.lower() == name and "correctedSubmissions" in path.parts:
            entrants[above][topic] = read_text(path)
    for part, found in (("SourceTexts", articles), ("Model Summaries", references)):
        if not found:
            raise own_copy_needed("multiling2011", folder, f"{name.title()} {part}", SOURCE)
    topics = [Topic(tuple(each), id=at, language=language) for at, each in articles.items()]
    in_order = dict(sorted(entrants.items(), key=lambda item: (len(item[0]), item[0])))
    return Dataset("multiling2011", topics, dict(references), in_order, toplines=("ID10",))
