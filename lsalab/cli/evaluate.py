"""`lsalab evaluate`."""

import json
import os
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

import lsalab
from lsalab.cli import options
from lsalab.errors import InputError


def add_arguments(command: ArgumentParser) -> None:
    options.add_format(command, "text", "markdown", "latex")
    add = command.add_argument
    add("dataset", metavar="DATASET", help="a name such as sample, or a folder or .jsonl file")
    add("--path", metavar="DIR", help="where the corpus is (default: under LSALAB_DATA)")
    add("--split", metavar="S", help="such as train, dev or test")
    add("--download", action="store_true", help="fetch squality or tdqfs if it is missing")
    add("--words", type=int, metavar="N", help="replace the dataset's word limit")
    add("--method", action="append", metavar="M", help="may be repeated (default: lead, coverage)")
    options.add_settings(command)
    add("--baseline", metavar="M", help="add wins, losses and a paired test against this row")
    add("--entrants", action="store_true", help="also score the summaries that the corpus ships")
    add("--update-only", action="store_true", help="show only the topics with known documents")
    add("--output", type=Path, metavar="SCORES.csv", help="save the per-topic scores")
    add("--summaries", type=Path, metavar="OUT.jsonl", help="save the summaries")
    options.add_scoring(command)
    options.add_workers(command)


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
        options.settings(arguments),
        list(map(resolve, arguments.method or ["lead", "coverage"])),
    )
    for name in settings.keys() - {name for method in chosen for name in parameters(method)}:
        raise InputError(f"--set {name}: no chosen method has this setting; see `lsalab methods`")
    return [resolve(m, **{n: v for n, v in settings.items() if n in parameters(m)}) for m in chosen]


def run(arguments: Namespace) -> None:
    from lsalab.evaluation import formatting
    from lsalab.output import write_atomically

    _check_outputs(arguments)
    chosen, scorer = _methods(arguments), options.scorer(arguments)
    given = {name: getattr(arguments, name) for name in ("split", "language", "words", "download")}
    data = lsalab.load(arguments.dataset, arguments.path, **given)
    given = {name: getattr(arguments, name) for name in ("entrants", "jobs", "scheduler")}
    results = lsalab.evaluate(chosen, data, scorer=scorer, **given)
    if arguments.output:
        results.save(arguments.output, summaries=False)
    if arguments.summaries:
        lines = (json.dumps(row) + "\n" for row in results.summaries.to_dict("records"))
        write_atomically(arguments.summaries, "".join(lines))
    table = (results.updates() if arguments.update_only else results).table(arguments.baseline)
    print(getattr(formatting, f"to_{arguments.format}")(table).rstrip())
