"""The MultiLing 2011 pilot: ten topics of ten news articles, in seven languages."""

import datetime
import re
from collections import defaultdict
from pathlib import Path

from lsalab.datasets.dataset import Dataset
from lsalab.datasets.locations import own_copy_needed
from lsalab.datasets.unpacking import unpacked
from lsalab.document import Document
from lsalab.language.languages import NAMES
from lsalab.readers import read_text
from lsalab.text.topic import Topic

SOURCE = "multiling.iit.demokritos.gr (the MultiLing Pilot 2011 Dataset)"
# The corpus has no splits of its own; `coverage` was tuned on "train".
SPLITS = {"train": "01234", "test": "56789"}
_REFERENCE = re.compile(r"M00\d\.[A-Z]\w*\.250")
_DATE_LINE_WORDS = 8
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
_ENGLISH_DATE = re.compile(rf"({_MONTHS.replace(' ', '|')})\w*\.? +(\d\d?),? +(\d{{4}})")


def _article(path: Path, english: Path | None) -> Document:
    """A title line, a date line, then paragraphs. Translations take the English file's date."""
    title, *lines = [line.strip() for line in read_text(path).splitlines() if line.strip()]
    if lines and len(lines[0].split()) <= _DATE_LINE_WORDS and any(map(str.isdigit, lines[0])):
        del lines[0]
    date = None
    if english:
        top = " ".join(read_text(english).strip().splitlines()[1:4]).lower()
        if found := _ENGLISH_DATE.search(top):
            date = datetime.date(int(found[3]), _MONTHS.split().index(found[1]) + 1, int(found[2]))
    return Document(path.name, "\n\n".join(lines), title, date, path.name)


def load_multiling(place: Path, split: str = "all", language: str = "en") -> Dataset:
    """Files are known by their names, since the publisher's folders and a mirror's differ."""
    name = NAMES[language]
    with unpacked(place, lambda member: member.name.startswith("M00")) as (folder, failures):
        pattern = f"M00[{SPLITS.get(split, '0-9')}]*"
        paths = [*sorted(place.rglob(pattern)), *sorted(folder.rglob(pattern))]
        # By name, so that an archive beside its unpacked copy gives each file once.
        sources: dict[str, Path] = {}
        models: dict[str, Path] = {}
        entrants: dict[str, dict[str, str]] = defaultdict(dict)
        for path in filter(Path.is_file, paths):
            *_, above, parent = ("", *path.resolve().parent.parts)
            if re.fullmatch(rf"M00\d\d\.{name}", path.name, re.IGNORECASE):
                sources.setdefault(path.name.lower(), path)
            elif parent.lower() == name and "correctedSubmissions" in path.parts:
                entrants[above].setdefault(path.name[:4], read_text(path))
            elif parent.lower() == name and _REFERENCE.fullmatch(path.name):
                models.setdefault(path.name, path)
        parts = {f"source texts (M0000.{name})": sources}
        parts[f"references ({name.title()}/M000.A.250)"] = models
        if missing := [f"the {part}" for part, found in parts.items() if not found]:
            raise own_copy_needed("multiling2011", place, " and ".join(missing), SOURCE, failures)

        articles: dict[str, list[Document]] = defaultdict(list)
        references: dict[str, list[str]] = defaultdict(list)
        english = {path.stem: path for path in paths if path.suffix.lower() == ".english"}
        for _, path in sorted(sources.items()):
            articles[path.name[:4]].append(_article(path, english.get(path.stem)))
        for _, path in sorted(models.items()):
            references[path.name[:4]].append(read_text(path))
    topics = [Topic(tuple(each), id=at, language=language) for at, each in articles.items()]
    in_order = dict(sorted(entrants.items(), key=lambda item: (len(item[0]), item[0])))
    return Dataset("multiling2011", topics, dict(references), in_order, toplines=("ID10",))
