"""The files of a run: the scores CSV, and summaries as JSON Lines. See docs/evaluation.md."""

import csv
import functools
import itertools
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from lsalab.errors import InputError, about
from lsalab.evaluation.rouge import MEASURES
from lsalab.evaluation.scorers import PLAIN, metric_of
from lsalab.readers import column_key, find_separator, read_text, split_rows
from lsalab.support.escaping import cell, uncell
from lsalab.support.output import AnyPath, opens_with, write_atomically

FORMAT = "lsalab-scores-2"
# For each format, the columns that it lacks, and what they are filled with.
_MIGRATIONS = {"lsalab-scores-1": {"query": "", "notices": ""}, FORMAT: {}}
# What may hold the corpus's text.
TEXTS = ("text", "query", "notices")
COLUMNS = (
    *("dataset", "method", "kind", "topic", "update", "words", "error", "settings", "scorer"),
    *TEXTS,
)
_FIRST_ROW_CHARACTERS = 10_000
_ROUGE_SCORE = re.compile(rf"rouge-(?:[1-4]|su4|l|lsum) (?:{'|'.join(MEASURES)})")

# A file that a spreadsheet has saved since is quoted otherwise, and may hold the user's work.
_opens_as_written = opens_with(r'"format","dataset","method",.*"\n"lsalab-scores-[12]",')


def is_scores_file(path: Path, rewritten: Iterable[str] = ()) -> bool:
    """Whether lsalab wrote it, and every column that is not about to be `rewritten`."""
    if not _opens_as_written(path):
        return False
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        header = next(csv.reader([file.readline()]))
        # The first row's signature names each function that scored it.
        functions = re.findall(r"function-(\w+)\|", file.read(_FIRST_ROW_CHARACTERS))
    own = {"format", *COLUMNS, *rewritten, *(f"{name} {PLAIN}" for name in functions)}
    return all(uncell(name) in own or _ROUGE_SCORE.fullmatch(name) for name in header)


def to_csv(frame: pd.DataFrame) -> str:
    """Any table as CSV in which no text can be taken for a spreadsheet formula."""
    safe = frame.map(lambda value: cell(value) if isinstance(value, str) else value)
    safe = safe.rename(columns=cell)
    return safe.to_csv(index=False, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)


def write_rows(path: AnyPath, rows: pd.DataFrame) -> None:
    # The mark tells spreadsheets that the file is UTF-8.
    text = to_csv(rows.assign(format=FORMAT)[["format", *rows.columns]])
    is_own = functools.partial(is_scores_file, rewritten=rows.columns)
    write_atomically(path, text if text.isascii() else "\ufeff" + text, is_own)


def read_rows(path: AnyPath) -> list[dict[str, Any]]:
    text = read_text(Path(path).expanduser())
    rows: dict[tuple[str, str], dict[str, Any]] = {}
    with about(path):
        for line, record in _records(text):
            with about(f"line {line}"):
                row = _parse(record)
                if rows.setdefault((row["method"], row["topic"]), row) is not row:
                    raise InputError(f"{row['method']} on {row['topic']} occurs twice")
        if not any(map(metric_of, next(iter(rows.values()), ()))):
            raise InputError("holds no scores")
        methods, topics = (dict.fromkeys(keys) for keys in zip(*rows, strict=True))
        if gap := next(((m, t) for m in methods for t in topics if (m, t) not in rows), None):
            raise InputError(f"has no row for {gap[0]} on {gap[1]}")
    return list(rows.values())


def _records(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """Unlike a user's table, cells keep their spaces, and a user's own metric its capitals."""
    rows = split_rows(text, find_separator(text, ["format"]))
    header = next((cells for _, cells in rows if "format" in map(column_key, cells)), None)
    if header is None:
        raise InputError("is not a file of lsalab's scores: it has no column named 'format'")
    names = [
        key if key in ("format", *COLUMNS) or key.startswith("rouge-") else uncell(name)
        for name, key in zip(header, map(column_key, header), strict=True)
    ]
    for line, cells in rows:
        if any(map(str.strip, cells)) and cells != header:
            yield line, dict(itertools.zip_longest(names, cells[: len(names)], fillvalue=""))


def _parse(record: dict[str, str]) -> dict[str, Any]:
    if (version := record["format"].strip()) not in _MIGRATIONS:
        known = " and ".join(map(repr, _MIGRATIONS))
        raise InputError(f"the format is {version!r}, and this lsalab reads {known}")
    record = record | _MIGRATIONS[version]
    try:
        row: dict[str, Any] = {name: uncell(record[name]) for name in COLUMNS}
        row["update"] = {"true": True, "false": False}[row["update"].strip().lower()]
        row["words"] = int(row["words"])
        json.loads(row["settings"])
        scores = filter(metric_of, record)
        # A spreadsheet in many locales saves decimal commas.
        return row | {name: float(record[name].replace(",", ".")) for name in scores}
    except (KeyError, ValueError) as error:
        raise InputError(f"a value is missing or malformed: {error}") from None


def write_summaries(path: AnyPath, summaries: pd.DataFrame) -> None:
    records = (
        row | {"notices": row["notices"].splitlines()} for row in summaries.to_dict("records")
    )
    write_atomically(path, "".join(json.dumps(row) + "\n" for row in records), is_summaries_file)


def is_summaries_file(path: Path) -> bool:
    """Every line has lsalab's keys in lsalab's order. Release 0.1.0 wrote the first three."""
    keys = ["method", "topic", *TEXTS]
    try:
        with path.open("rb") as lines:
            return all(list(json.loads(line)) in (keys, keys[:3]) for line in lines)
    except (ValueError, TypeError, RecursionError):
        return False
