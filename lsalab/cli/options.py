"""Options that several commands share, and how each is read."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from lsalab.errors import InputError


def add_reading(command: ArgumentParser) -> None:
    add = command.add_argument
    add("paths", nargs="*", metavar="PATH", help="files or folders; - is standard input")
    add("--language", metavar="L", help="a code such as en or cs (default: detect it)")
    add("--encoding", metavar="E", help="such as cp1252 (default: detect it)")
    add("--text-column", metavar="NAME", action="append", help="repeat it for tables that differ")


def add_scoring(command: ArgumentParser) -> None:
    add = command.add_argument
    add("--scorer", default="rouge-1.5.5", help="rouge-1.5.5 (the default) or rouge-score")
    add("--no-stem", action="store_true", help="compare words as they are written")
    add("--references", dest="rule", metavar="RULE", help="pooled (the default), best or jackknife")
    add("--ascii", action="store_true", help="keep only a-z and 0-9, as the Perl script does")
    add("--language", metavar="L", help="a code such as en or cs")


def add_workers(command: ArgumentParser) -> None:
    command.add_argument("--jobs", type=int, metavar="N", help="processes (default: as needed)")
    command.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")


def add_format(command: ArgumentParser, *formats: str) -> None:
    command.add_argument("--format", choices=formats, default=formats[0])


def add_settings(command: ArgumentParser) -> None:
    purpose = "change a setting of the method; `lsalab methods` lists them"
    command.add_argument("--set", action="append", default=[], metavar="NAME=VALUE", help=purpose)


def sources(paths: list[str]) -> list[Any]:
    if not paths and (sys.stdin is None or sys.stdin.isatty()):
        raise InputError("name a file or folder, or pipe text to standard input")
    if "" in paths:
        raise InputError("a path is empty")
    return [sys.stdin.buffer if path == "-" else Path(path) for path in paths or ["-"]]


def reading(arguments: Namespace) -> dict[str, Any]:
    return {name: getattr(arguments, name) for name in ("language", "encoding", "text_column")}


def settings(arguments: Namespace) -> dict[str, str]:
    for pair in arguments.set:
        if "=" not in pair:
            raise InputError(f"--set takes NAME=VALUE, not {pair!r}")
    pairs = (pair.split("=", 1) for pair in arguments.set)
    return {name.strip().replace("-", "_"): value.strip() for name, value in pairs}


def scorer(arguments: Namespace, **settings: Any) -> Any:
    from lsalab.evaluation.scorers import resolve_rouge

    settings |= {"references": arguments.rule, "ascii_only": arguments.ascii or None}
    given = {name: value for name, value in settings.items() if value is not None}
    return resolve_rouge(arguments.scorer, stem=not arguments.no_stem, **given)


def print_json(data: Any) -> None:
    # JSON escapes the first 32 control characters, but not these, which a terminal also obeys.
    escapes = {code: f"\\u{code:04x}" for code in range(0x7F, 0xA0)}
    print(json.dumps(data, ensure_ascii=False, indent=2).translate(escapes))
