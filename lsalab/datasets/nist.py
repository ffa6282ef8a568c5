"""DUC 2006, DUC 2007 and TAC 2008, from a user's own copy of NIST's files."""

import contextlib
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from lsalab.datasets.dataset import Dataset
from lsalab.datasets.folders import read_documents
from lsalab.datasets.locations import own_copy_needed
from lsalab.datasets.unpacking import is_archive, unpacked
from lsalab.document import Document
from lsalab.errors import InputError
from lsalab.readers import WESTERN_ENCODINGS, field, read_text, visible_files
from lsalab.text.topic import Topic

SOURCE = "NIST (duc.nist.gov or tac.nist.gov), under a signed agreement"


@dataclass(frozen=True)
class Layout:
    """The parts' names, which may stand at any depth. `sets` are an update task's batches."""

    topics: str
    documents: str
    evaluation: str
    words: int
    sets: str = ""

    @property
    def models(self) -> str:
        return f"{self.evaluation}/ROUGE/models"


LAYOUTS = {
    "duc2006": Layout("duc2006_topics.sgml", "duc2006_docs", "NISTeval", 250),
    "duc2007": Layout("duc2007_topics.sgml", "duc2007_testdocs/main", "mainEval", 250),
    "duc2007-update": Layout(
        "duc2007_UPDATEtopics.sgml", "duc2007_testdocs/update", "updateEval", 100, "ABC"
    ),
    "tac2008": Layout(
        "UpdateSumm08_test_topics.xml",
        "UpdateSumm08_test_docs_files",
        "UpdateSumm08_eval",
        100,
        "AB",
    ),
}

_TOPIC_FOLDER = re.compile(r"D\d{4}[A-Z]")
# D0601.M.250.A.<writer> or D0703-B.M.100.A.<writer>; an entrant is a number, a person a letter.
_SUMMARY = re.compile(r"(D\d{4}(?:-[A-C])?)\.M\.\d+\.[A-Z]\.([A-Z]|\d+)")


def _statements(path: Path) -> dict[str, tuple[str, str]]:
    """Each topic's title and narrative, by its number without the assessor's letter."""
    found = {}
    for markup in re.split(r"(?i)<topic\b", read_text(path))[1:]:
        if number := re.search(r"D\d{4}", markup, re.IGNORECASE):
            narrative = field(markup, "narr") or field(markup, "narrative")
            found[number[0].upper()] = (field(markup, "title"), narrative)
    return found


def _summaries(folder: Path) -> dict[str, dict[str, str]]:
    """Texts by writer, then by topic as NIST's file names have it."""
    found: dict[str, dict[str, str]] = defaultdict(dict)
    for path in sorted(folder.glob("D*")):
        if named := _SUMMARY.fullmatch(path.name):
            found[named[2]][named[1]] = read_text(path, among=WESTERN_ENCODINGS)
    return found


def _locate(layout: Layout, folder: Path) -> dict[str, Path]:
    """The deepest path is taken for each part, since unpacking often puts a folder inside one of
    the same name. A folder counts only if it holds more than archives."""
    names = [file.as_posix() for file in visible_files(folder) if not is_archive(file.name)]
    # NIST serves TAC's topics with .txt added, and a browser may do so to the others.
    endings = {layout.topics: r"(\.txt)?$"}
    endings |= dict.fromkeys([layout.documents, layout.models], r"(?=/D\d)")
    located = {}
    for part, ending in endings.items():
        matches = map(re.compile(f"(?i).*/{re.escape(part)}{ending}").match, names)
        if paths := {Path(match[0]) for match in matches if match}:
            located[part] = max(paths, key=lambda path: (len(path.parts), path))
    return located


def load_nist(name: str, place: Path) -> Dataset:
    layout = LAYOUTS[name]
    parts = (layout.topics, layout.documents, layout.models)
    located = _locate(layout, place.absolute())

    def is_wanted(member: PurePosixPath) -> bool:
        signs = (layout.topics, layout.documents, f"{layout.evaluation}/ROUGE/")
        return any(sign.lower() in str(member).lower() for sign in signs)

    with contextlib.ExitStack() as stack:
        if len(located) < len(parts):
            folder, failures = stack.enter_context(unpacked(place, is_wanted))
            located = _locate(layout, folder) | located
            if missing := [part for part in parts if part not in located]:
                raise own_copy_needed(name, place, " and ".join(missing), SOURCE, failures)
        return _read(name, layout, *(located[part] for part in parts))


def _read(
    name: str, layout: Layout, topics_file: Path, documents_folder: Path, models_folder: Path
) -> Dataset:
    statements, topics, short_names = _statements(topics_file), [], {}
    folders = {p.name[:5]: p for p in documents_folder.iterdir() if _TOPIC_FOLDER.fullmatch(p.name)}
    if absent := sorted(statements.keys() - folders.keys()):
        raise InputError(f"{name}: {documents_folder} has no documents for {', '.join(absent)}")
    if absent := sorted(folders.keys() - statements.keys()):
        raise InputError(f"{name}: {topics_file} has no topic {', '.join(absent)}")
    for number, (title, query) in sorted(statements.items()):
        known: tuple[Document, ...] = ()
        for suffix in [f"-{letter}" for letter in layout.sets] or [""]:
            full_name = folders[number].name + suffix
            notices: list[str] = []
            folder = folders[number] / full_name if suffix else folders[number]
            documents = read_documents(folder, notices)
            topics.append(
                Topic(
                    documents,
                    id=full_name,
                    title=title,
                    query=query,
                    known=known,
                    words=layout.words,
                    language="en",
                    notices=tuple(notices),
                )
            )
            short_names[full_name] = number + suffix
            known += documents

    models, peers = _summaries(models_folder), _summaries(models_folder.parent / "peers")
    references = {
        full: [texts[short] for _, texts in sorted(models.items()) if short in texts]
        for full, short in short_names.items()
    }
    entrants = {
        entrant: {full: peers[entrant][s] for full, s in short_names.items() if s in peers[entrant]}
        for entrant in sorted(filter(str.isdigit, peers), key=int)
    }
    return Dataset(name, topics, references, entrants)
