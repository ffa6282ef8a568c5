"""`lsalab evaluate`."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

import lsalab
from lsalab.cli import options
from lsalab.errors import InputError

_DEFAULT_METHODS = ("lead", "coverage")


def add_arguments(command: ArgumentParser) -> None:
    options.add_format(command, "text", "markdown", "latex")
    add = command.add_argument
    add("dataset", metavar="DATASET", help="a name such as sample, a folder, or a table's file")
    add("--path", metavar="DIR", help="where the corpus is (default: under LSALAB_DATA)")
    add("--split", metavar="S", help="such as train, dev or test")
    add("--download", action="store_true", help="fetch squality or tdqfs if it is missing")
    add("--document-column", metavar="NAME", help="in a table (default: article, document, ...)")
    add("--reference-column", action="append", metavar="NAME", help="may be repeated")
    add("--query-column", metavar="NAME", help="(default: query or question, if there is one)")
    add("--id-column", metavar="NAME", help="(default: id, or else the row's number)")
    add("--words", type=int, metavar="N", help="replace the dataset's word limit")
    add("--sentences", type=int, metavar="N", help="a limit in sentences instead")
    purpose = "such as lead-3; may be repeated (default: lead, coverage)"
    add("--method", action="append", metavar="M", help=purpose)
    options.add_settings(command)
    purpose = "add a row for another system's summaries; may be repeated"
    add("--system", action="append", default=[], metavar="[NAME=]FILE", help=purpose)
    add("--baseline", metavar="M", help="add wins, losses and a paired test against this row")
    add("--measure", choices=("recall", "precision", "f1"), default="recall")
    add("--no-intervals", action="store_true", help="show the means alone")
    add("--entrants", action="store_true", help="also score the summaries that the corpus ships")
    add("--update-only", action="store_true", help="show only the topics with known documents")
    add("--output", type=Path, metavar="SCORES.csv", help="save the per-topic scores")
    add("--summaries", type=Path, metavar="OUT.jsonl", help="save the summaries")
    options.add_scoring(command)
    options.add_workers(command)


def _system_files(arguments: Namespace) -> list[tuple[str, Path]]:
    files = []
    for given in arguments.system:
        name, _, file = ("", "", given) if os.path.lexists(given) else given.rpartition("=")
        files.append((name or Path(file).stem, Path(file).expanduser()))
    return files


def _check_outputs(arguments: Namespace) -> None:
    """Before the run, so that neither it nor an input is lost to a slip."""
    from lsalab.datasets.folders import PARTS
    from lsalab.evaluation.score_file import is_scores_file, is_summaries_file
    from lsalab.support.output import check_writable

    inputs = [arguments.dataset, *(f for _, f in _system_files(arguments))]
    taken = [Path(os.path.realpath(Path(each).expanduser())) for each in inputs]
    dataset = taken[0]
    for path, is_own in (
        (arguments.output, is_scores_file),
        (arguments.summaries, is_summaries_file),
    ):
        if path is None:
            continue
        target = check_writable(path, is_own)
        if target in taken:
            raise InputError(f"{path}: would be overwritten; choose another name for the output")
        if dataset in target.parents and set(target.relative_to(dataset).parts[:-1]) & set(PARTS):
            raise InputError(f"{path}: would become part of the dataset; choose another folder")
        taken.append(target)


def _rows(arguments: Namespace) -> dict[str, Any]:
    """Each `--set` goes to every method that has that setting."""
    from lsalab.evaluation.systems import find_method
    from lsalab.selection.method import label, parameters

    settings = options.settings(arguments)
    chosen = [find_method(name) for name in arguments.method or _DEFAULT_METHODS]
    if unused := settings.keys() - {name for method in chosen for name in parameters(method)}:
        raise InputError(
            f"--set {min(unused)}: no chosen method has this setting; see `lsalab methods`"
        )
    rows: dict[str, Any] = {}
    for method in chosen:
        own = {name: value for name, value in settings.items() if name in parameters(method)}
        method = find_method(method, **own)
        rows[label(method)] = method
    for name, file in _system_files(arguments):
        if rows.setdefault(name, file) != file:
            raise InputError(f"two rows are named {name!r}; use --system NAME={file}")
    return rows


def _load(arguments: Namespace) -> Any:
    given = ("split", "language", "words", "sentences", "download")
    data = lsalab.load(
        arguments.dataset,
        arguments.path,
        documents=arguments.document_column,
        references=arguments.reference_column,
        query=arguments.query_column,
        id=arguments.id_column,
        **{name: getattr(arguments, name) for name in given},
    )
    if arguments.update_only and not data.has_updates:
        raise InputError("--update-only: no topic has known documents")
    return data


def run(arguments: Namespace) -> None:
    from lsalab.evaluation import comparison, formatting, score_file
    from lsalab.evaluation.journal import Journal

    _check_outputs(arguments)
    rows, scorer, data = _rows(arguments), options.scorer(arguments), _load(arguments)
    if arguments.baseline is not None:
        entrants = data.entrants if arguments.entrants else ()
        comparison.baseline_name(arguments.baseline, [*rows, *entrants])
    given = {name: getattr(arguments, name) for name in ("entrants", "jobs", "scheduler")}
    # The journal outlives a failed write, so the same command then has nothing left to compute.
    with Journal() as journal:
        results = lsalab.evaluate(rows, data, scorer=scorer, resume=journal, **given)
        shown = results.updates() if arguments.update_only else results
        table = shown.table(arguments.baseline, measure=arguments.measure)
        if arguments.no_intervals:
            table = formatting.without_intervals(table)
        try:
            if arguments.output:
                results.save(arguments.output, summaries=False)
            if arguments.summaries:
                score_file.write_summaries(arguments.summaries, results.summaries)
        finally:
            print(getattr(formatting, f"to_{arguments.format}")(table).rstrip(), flush=True)
