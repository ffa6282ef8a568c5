"""The scores CSV, version 1. docs/evaluation.md describes it."""

import csv
import json
import os
from pathlib import Path
from typing import Any

import pandas as pd

from lsalab.errors import InputError, about
from lsalab.escaping import cell, uncell
from lsalab.output import write_atomically
from lsalab.readers.decoding import read_text
from lsalab.readers.records import csv_records

FORMAT = "lsalab-scores-1"
COLUMNS = (
    "dataset",
    "method",
    "kind",
    "topic",
    "update",
    "words",
    "error",
    "settings",
    "scorer",
    "text",
)


def to_csv(frame: pd.DataFrame) -> str:
    """Any table as CSV in which no text can be taken for a spreadsheet formula."""
    safe = frame.map(lambda value: cell(value) if isinstance(value, str) else value)
    return safe.to_csv(index=False, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)


def write_rows(path: str | os.PathLike[str], rows: pd.DataFrame) -> None:
    # The mark tells spreadsheets that the file is UTF-8.
    text = to_csv(rows.assign(format=FORMAT)[["format", *rows.columns]])
    write_atomically(path, text if text.isascii() else "\ufeff" + text)


def read_rows(path: str | os.PathLike[str]) -> list[dict[str, Any]]:
    text = read_text(Path(path).expanduser())
    rows: dict[tuple[str, str], dict[str, Any]] = {}
    with about(path):
        for line, record in csv_records(text, ["format"]):
            with about(f"line {line}"):
                row = _parse(record)
                if rows.setdefault((row["method"], row["topic"]), row) is not row:
                    raise InputError(f"{row['method']} on {row['topic']} occurs twice")
        if not any(name.endswith(" recall") for row in list(rows.values())[:1] for name in row):
            raise InputError("holds no scores")
        methods, topics = (dict.fromkeys(keys) for keys in zip(*rows, strict=True))
        for method, topic in ((m, t) for m in methods for t in topics if (m, t) not in rows):
            raise InputError(f"has no row for {method} on {topic}")
    return list(rows.values())


def _parse(record: dict[str, str]) -> dict[str, Any]:
    if (version := record.pop("format", "").strip()) != FORMAT:
        raise InputError(f"the format is {version!r}, and this lsalab reads {FORMAT!r}")
    try:
        row: dict[str, Any] = {name: uncell(record[name]) for name in COLUMNS}
        row["update"] = {"true": True, "false": False}[row["update"].strip().lower()]
        row["words"] = int(row["words"])
        json.loads(row["settings"])
        # A spreadsheet in many locales saves decimal commas.
        scores = (name for name in record if name.startswith("rouge-"))
        return row | {name: float(record[name].replace(",", ".")) for name in scores}
    except (KeyError, ValueError) as error:
        raise InputError(f"a value is missing or malformed: {error}") from None
