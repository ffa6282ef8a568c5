"""A user's own dataset as folders, and the bundled sample."""

import warnings
from pathlib import Path
from typing import Any

from lsalab import bundled
from lsalab.datasets.dataset import Dataset
from lsalab.document import Document
from lsalab.errors import InputError, Notice
from lsalab.readers import read, read_text, read_whole, visible_files
from lsalab.text.topic import Topic

PARTS = ("documents", "references", "known")


def read_documents(folder: Path, notices: list[str]) -> tuple[Document, ...]:
    """What was skipped is said now, and added to `notices` to stay with the topic."""
    reading = read(folder)
    for notice in reading.notices:
        warnings.warn(notice, Notice, stacklevel=2)
    notices += reading.notices
    return tuple(reading.documents)


def _statement(folder: Path) -> dict[str, Any]:
    files = {name: folder / f"{name}.txt" for name in ("title", "query")}
    return {name: " ".join(read_text(f).split()) for name, f in files.items() if f.is_file()}


def load_folder(folder: Path, language: str = "") -> Dataset:
    """One folder a topic: `documents/`, `references/`, and perhaps `known/` and `query.txt`."""
    topics, references = [], {}
    below = dict.fromkeys(file.relative_to(folder).parts[0] for file in visible_files(folder))
    is_one_topic = (folder / "documents").is_dir() and (folder / "references").is_dir()
    for each in [folder] if is_one_topic else filter(Path.is_dir, map(folder.joinpath, below)):
        for part in ("documents", "references"):
            if not (each / part).is_dir():
                raise InputError(f"{each}: a topic's folder needs a {part}/ folder")
        notices: list[str] = []
        has_known = (each / "known").is_dir() and any(visible_files(each / "known"))
        known = read_documents(each / "known", notices) if has_known else ()
        name, documents = each.resolve().name, read_documents(each / "documents", notices)
        fields: dict[str, Any] = {"known": known, "language": language, "notices": tuple(notices)}
        topics.append(Topic(documents, id=name, **fields | _statement(each)))
        # One at a time, so that an unreadable reference is an error and is not skipped.
        files = visible_files(each / "references")
        references[name] = [text for file in files for text in read_whole(file)]
    return Dataset(folder.resolve().name, topics, references)


def load_sample() -> Dataset:
    """Each story gives two topics: its earlier articles, and an update from its later ones."""
    topics, references = [], {}
    for story in ("dam", "ferry", "blight"):
        folder, known = bundled.SAMPLE / story, ()
        for part in ("earlier", "later"):
            name, documents = f"{story}-{part}", read_documents(folder / part, [])
            settings = {"known": known, "words": 100, "language": "en", **_statement(folder)}
            topics.append(Topic(documents, id=name, **settings))
            references[name] = [read_text(f) for f in sorted(folder.glob(f"references/{part}-*"))]
            known = documents  # type: ignore[assignment]
    return Dataset("sample", topics, references)
