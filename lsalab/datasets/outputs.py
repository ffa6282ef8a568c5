"""Summaries that another system made, matched to a dataset's topics."""

import json
import os
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from lsalab.datasets.column_names import (
    ID_NAMES,
    TABLES,
    as_id,
    column_names,
    find_column,
    read_rows,
    some,
)
from lsalab.datasets.dataset import Dataset
from lsalab.errors import InputError, Notice, about
from lsalab.readers import JSON, Record, read_text, read_whole, visible_files

_ID_NAMES = (*ID_NAMES, ("topic",))
_INDEX = "(index)"
# A file of outputs often repeats the article as "text" and the reference as "summary".
_SUMMARY_NAMES = (
    (
        *("prediction", "predictions", "pred", "output", "hypothesis", "hyp", "candidate"),
        *("decoded", "generated", "generated summary", "predicted summary", "system summary"),
        *("model summary", "model output", "generated text", "summary text"),
    ),
    ("summary",),
    ("text",),
)

# Each summary with its id, which is None where only the order says which topic it is for.
Pairs = list[tuple[str | None, Any]]


def read_outputs(source: Any, dataset: Dataset) -> dict[str, str]:
    """A text for each topic. Those of topics that were sliced off the dataset are passed over."""
    if isinstance(source, Path):
        pairs = _from_path(source, dataset)
    else:
        pairs = _from_table(source, dataset) if hasattr(source, "columns") else _from_values(source)
    ids, everyone = [topic.id for topic in dataset], list(dataset.references)
    with about(source if isinstance(source, Path) else "the outputs"):
        names = [name for name, _ in pairs if name is not None]
        if not names:
            if len(pairs) not in (len(ids), len(everyone)):
                raise InputError(
                    f"{len(pairs):,} summaries with no ids cannot be matched in order "
                    f"to the {len(ids):,} topics of {dataset.name}"
                )
            names = ids if len(pairs) == len(ids) else everyone
        given = Counter(names)
        faults = {
            "no summary for": [name for name in ids if name not in given],
            f"{dataset.name} has no topic": [
                n or "''" for n in given if n not in dataset.references
            ],
            "several summaries for": [name for name, times in given.items() if times > 1],
        }
        if said := [f"{fault} {some(found)}" for fault, found in faults.items() if found]:
            raise InputError("; ".join(said))
        return {name: _text(name, cell) for name, (_, cell) in zip(names, pairs, strict=True)}


def _text(name: str, cell: Any) -> str:
    """An empty cell is an empty summary, and a list is a summary's sentences."""
    cell = cell.tolist() if hasattr(cell, "tolist") else getattr(cell, "text", cell)
    parts = [] if cell is None else cell if isinstance(cell, list | tuple) else [cell]
    if not all(isinstance(part, str) for part in parts):
        raise InputError(f"the summary for {name} is {type(cell).__name__}, not text")
    return "\n".join(parts)


def _from_values(source: Any) -> Pairs:
    if hasattr(source, "notna"):
        source = source.astype(object).where(source.notna(), None)
        # A Series that was given no index is a list.
        if source.index.tolist() == list(range(len(source))):
            source = source.tolist()
    if hasattr(source, "items"):
        return [(as_id(name), cell) for name, cell in source.items()]
    if not isinstance(source, Iterable):
        raise InputError(f"{source!r:.80} is neither a method nor a system's outputs")
    return [(None, cell) for cell in source]


def _from_path(path: Path, dataset: Dataset) -> Pairs:
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        return [
            (file.name if file.name in dataset.references else file.stem, read_whole(file))
            for file in visible_files(path)
        ]
    if path.suffix.lower() in TABLES:
        return _from_table(path, dataset)
    text = read_text(path)
    if path.suffix.lower() not in JSON:
        # Only a line feed ends a line: a summary may hold the other characters that Python counts.
        lines = [line.removesuffix("\r") for line in text.removesuffix("\n").split("\n")]
        while len(lines) > len(dataset) and not lines[-1].strip():
            if len(lines) == len(dataset.references):
                break
            lines.pop()
        return _from_values(lines)
    try:
        whole = json.loads(text)
    except (ValueError, RecursionError):
        whole = None
    is_by_id = isinstance(whole, Mapping) and not any(
        k in _ID_NAMES[0] + _ID_NAMES[-1] for k in whole
    )
    is_listed = isinstance(whole, list) and not any(isinstance(each, Mapping) for each in whole)
    return _from_values(whole) if is_by_id or is_listed else _from_table(path, dataset)


def _from_table(source: Any, dataset: Dataset) -> Pairs:
    shown = source if isinstance(source, Path) else "the outputs"
    if hasattr(source, "iloc") and source.index.names == [None]:
        is_plain = source.index.tolist() == list(range(len(source)))
        source = source if is_plain else source.rename_axis(_INDEX)
    usual = [name for group in _ID_NAMES + _SUMMARY_NAMES for name in group]
    records = read_rows(source, [*filter(None, [dataset.id_column]), *usual])
    with about(shown):
        columns = column_names(records)
        ids = _id_column(columns, records, dataset)
        rest = [name for name in columns if name not in (ids, _INDEX)]
        only = rest[0] if len(rest) == 1 else None
        texts = find_column(rest, only, _SUMMARY_NAMES, "summaries")
    if not ids and len(columns) > 1:
        message = f"no column holds the ids of {dataset.name}, so the rows are matched in order"
        warnings.warn(f"{shown}: {message}", Notice, stacklevel=2)
    return [(as_id(row.get(ids)) if ids else None, row.get(texts)) for _, row in records]


def _id_column(columns: list[str], records: list[Record], dataset: Dataset) -> str:
    """By the dataset's name for it, by a usual name, or else by what it holds; "" if none."""
    if dataset.id_column and dataset.id_column in columns:
        return dataset.id_column
    if usual := find_column(columns, None, _ID_NAMES, "id", required=False):
        return usual
    # A column that only counts the rows says no more than their order does.
    counts = [[str(n + first) for n in range(len(records))] for first in (0, 1)]
    shared = {}
    for name in sorted(columns, key=_INDEX.__eq__):
        cells = [as_id(row.get(name)) for _, row in records]
        if cells not in counts and len(set(cells)) == len(cells):
            shared[name] = len(dataset.references.keys() & cells)
    best = max(shared, key=shared.__getitem__, default="")
    return best if 2 * shared.get(best, 0) > len(records) else ""
