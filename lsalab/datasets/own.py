"""A user's own dataset, as folders or as JSON Lines; and the bundled sample."""

import warnings
from pathlib import Path
from typing import Any

from lsalab import bundled
from lsalab.datasets.dataset import Dataset
from lsalab.document import Document
from lsalab.errors import InputError, Notice, about
from lsalab.readers import read
from lsalab.readers.decoding import read_text
from lsalab.readers.records import json_records
from lsalab.readers.sources import visible_files
from lsalab.text.topic import Topic


def read_documents(folder: Path) -> tuple[Document, ...]:
    reading = read(folder)
    for notice in reading.notices:
        warnings.warn(notice, Notice, stacklevel=2)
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
        has_known = (each / "known").is_dir() and any(visible_files(each / "known"))
        known = read_documents(each / "known") if has_known else ()
        name, documents = each.resolve().name, read_documents(each / "documents")
        topics.append(Topic(documents, id=name, known=known, language=language, **_statement(each)))
        # One at a time, so that an unreadable reference is an error and is not skipped.
        files = visible_files(each / "references")
        references[name] = [reference.text for file in files for reference in read_documents(file)]
    return Dataset(folder.resolve().name, topics, references)


def _listed(record: dict[str, Any], key: str) -> list[Any]:
    value = record.get(key) or []
    return value if isinstance(value, list) else [value]


def _documents(record: dict[str, Any], key: str) -> tuple[Document, ...]:
    documents = []
    for place, each in enumerate(_listed(record, key), 1):
        each = each if isinstance(each, dict) else {"text": each}
        if not isinstance(each.get("text"), str):
            raise InputError(f"item {place} of {key!r} has no 'text'")
        name, title = each.get("id", f"{key}-{place}"), str(each.get("title") or "")
        documents.append(Document(name, each["text"], title, each.get("date") or None))
    return tuple(documents)


def _word_limit(value: Any) -> Any:
    """Exports write 100 as "100" or 100.0, and leave a missing limit empty."""
    if value in (None, ""):
        return None
    digits = str(value).strip().removesuffix(".0")
    return int(digits) if digits.isdecimal() else value


def load_json_lines(path: Path, language: str = "") -> Dataset:
    topics, references = [], {}
    text = read_text(path)
    with about(path):
        for line, record in json_records(text):
            with about(f"line {line}"):
                for key in ("id", "documents", "references"):
                    if record.get(key) in (None, "", []):
                        raise InputError(f"the topic has no {key!r}")
                topic = Topic(
                    _documents(record, "documents"),
                    id=str(record["id"]),
                    title=str(record.get("title") or ""),
                    query=record.get("query") or "",
                    known=_documents(record, "known"),
                    words=_word_limit(record.get("words")),
                    language=language or record.get("language") or "",
                )
                references[topic.id] = [each.text for each in _documents(record, "references")]
            topics.append(topic)
    return Dataset(path.stem, topics, references)


def load_sample() -> Dataset:
    """Each story gives two topics: its earlier articles, and an update from its later ones."""
    topics, references = [], {}
    for story in ("dam", "ferry", "blight"):
        folder, known = bundled.SAMPLE / story, ()
        for part in ("earlier", "later"):
            name, documents = f"{story}-{part}", read_documents(folder / part)
            settings = {"known": known, "words": 100, "language": "en", **_statement(folder)}
            topics.append(Topic(documents, id=name, **settings))
            references[name] = [read_text(f) for f in sorted(folder.glob(f"references/{part}-*"))]
            known = documents  # type: ignore[assignment]
    return Dataset("sample", topics, references)
