"""What each command does. Each imports only what it needs."""

import json
import os
import sys
import warnings
from argparse import Namespace
from pathlib import Path
from typing import Any

import lsalab
from lsalab.errors import InputError, Notice, about
from lsalab.escaping import one_line, terminal


def _sources(paths: list[str]) -> list[Any]:
    if not paths and (sys.stdin is None or sys.stdin.isatty()):
        raise InputError("name a file or folder, or pipe text to standard input")
    if "" in paths:
        raise InputError("a path is empty")
    return [sys.stdin.buffer if path == "-" else Path(path) for path in paths or ["-"]]


def _reading(arguments: Namespace) -> dict[str, Any]:
    return {name: getattr(arguments, name) for name in ("language", "encoding", "text_column")}


def _settings(arguments: Namespace) -> dict[str, str]:
    for pair in arguments.set:
        if "=" not in pair:
            raise InputError(f"--set takes NAME=VALUE, not {pair!r}")
    pairs = (pair.split("=", 1) for pair in arguments.set)
    return {name.strip().replace("-", "_"): value.strip() for name, value in pairs}


def _scorer(arguments: Namespace, **settings: Any) -> Any:
    from lsalab.evaluation.scoring import resolve_scorer

    settings |= {"references": arguments.rule, "ascii_only": arguments.ascii}
    given = {
        name: value for name, value in settings.items() if value is not None and value is not False
    }
    return resolve_scorer(arguments.scorer, stem=not arguments.no_stem, **given)


def _print_json(data: Any) -> None:
    # JSON escapes the first 32 control characters, but not these, which a terminal also obeys.
    escapes = {code: f"\\u{code:04x}" for code in range(0x7F, 0xA0)}
    print(json.dumps(data, ensure_ascii=False, indent=2).translate(escapes))


def lab(arguments: Namespace) -> None:
    from lsalab.lab import open_lab

    port = [] if arguments.port is None else [f"--port={arguments.port}"]
    open_lab(arguments.folder, [*port, *arguments.rest])


def summarize(arguments: Namespace) -> None:
    from lsalab.methods import resolve
    from lsalab.views import render

    summary = lsalab.summarize(
        _sources(arguments.paths),
        arguments.query,
        known=_sources(arguments.known) if arguments.known else None,
        words=arguments.words,
        method=resolve(arguments.method, **_settings(arguments)),
        **_reading(arguments),
    )
    if arguments.format == "json":
        _print_json(summary.to_dict())
    else:
        print(render.FORMATS[arguments.format](summary), end="")


def sentences(arguments: Namespace) -> None:
    topic = lsalab.read_topic(_sources(arguments.paths), **_reading(arguments))
    for notice in topic.notices:
        warnings.warn(notice, Notice, stacklevel=1)
    if arguments.format == "json":
        found = [vars(sentence) for sentence in topic.sentences]
        _print_json({"language": topic.language, "notices": topic.notices, "sentences": found})
    else:
        names = [one_line(document.id) for document in topic.documents]
        rows = zip(topic.sentences.document.tolist(), topic.sentences.texts, strict=True)
        sys.stdout.writelines(f"{names[place]}\t{terminal(text)}\n" for place, text in rows)


def methods(arguments: Namespace) -> None:
    from lsalab.methods import METHODS, resolve
    from lsalab.methods.method import parameters

    if arguments.name is None:
        for name, method in METHODS.items():
            print(f"{name:15}{one_line(method.__doc__ or '')}")
        return
    for name, each in parameters(resolve(arguments.name)).items():
        print(f"{f'{name}={each.default}':26}{each.help} [{each.allowed}]")


def rouge(arguments: Namespace) -> None:
    from lsalab.text.readers.decoding import decode, read_text
    from lsalab.text.words import HAS_WORD

    if arguments.candidate == "-":
        with about("standard input"):
            candidate = decode(sys.stdin.buffer.read(), arguments.encoding)
    else:
        candidate = read_text(Path(arguments.candidate), arguments.encoding)
    references = [read_text(path, arguments.encoding) for path in arguments.references]
    for path, text in zip(arguments.references, references, strict=True):
        if not HAS_WORD.search(text):
            raise InputError(f"{path}: the reference holds no words")
    scorer = _scorer(arguments, words=arguments.words)
    scores = lsalab.rouge(candidate, references, language=arguments.language, scorer=scorer)
    if arguments.format == "json":
        _print_json(scores.to_dict())
    else:
        print(scores)


def _check_outputs(arguments: Namespace) -> None:
    """Before the run, so that neither it nor the dataset is lost to a slip."""
    taken = {Path(arguments.dataset).resolve()} if Path(arguments.dataset).is_file() else set()
    for path in filter(None, (arguments.output, arguments.summaries)):
        if path.resolve() in taken:
            raise InputError(f"{path}: would be overwritten; choose another name for the output")
        if path.is_dir() or not os.access(path.resolve().parent, os.W_OK):
            raise InputError(f"{path}: cannot be written; name a file in a folder that exists")
        taken.add(path.resolve())


def _methods(arguments: Namespace) -> list[Any]:
    """Each `--set` goes to every method that has that setting."""
    from lsalab.methods import resolve
    from lsalab.methods.method import parameters

    settings, chosen = (
        _settings(arguments),
        list(map(resolve, arguments.method or ["lead", "coverage"])),
    )
    for name in settings.keys() - {name for method in chosen for name in parameters(method)}:
        raise InputError(f"--set {name}: no chosen method has this setting; see `lsalab methods`")
    return [resolve(m, **{n: v for n, v in settings.items() if n in parameters(m)}) for m in chosen]


def evaluate(arguments: Namespace) -> None:
    from lsalab.evaluation import tables
    from lsalab.output import write_atomically

    _check_outputs(arguments)
    chosen, scorer = _methods(arguments), _scorer(arguments)
    options = {
        name: getattr(arguments, name) for name in ("split", "language", "words", "download")
    }
    data = lsalab.load(arguments.dataset, arguments.path, **options)
    options = {name: getattr(arguments, name) for name in ("entrants", "jobs", "scheduler")}
    results = lsalab.evaluate(chosen, data, scorer=scorer, **options)
    if arguments.output:
        results.save(arguments.output, summaries=False)
    if arguments.summaries:
        lines = (json.dumps(row) + "\n" for row in results.summaries.to_dict("records"))
        write_atomically(arguments.summaries, "".join(lines))
    table = (results.updates() if arguments.update_only else results).table(arguments.baseline)
    print(getattr(tables, f"to_{arguments.format}")(table).rstrip())


def results(arguments: Namespace) -> None:
    from lsalab.report import write_results

    options = {"jobs": arguments.jobs, "scheduler": arguments.scheduler}
    for text in write_results(arguments.folder, arguments.nist, **options):
        print(terminal(text), flush=True)
