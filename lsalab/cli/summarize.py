"""`lsalab summarize`."""

import sys
import warnings
from argparse import ArgumentParser, Namespace

import lsalab
from lsalab.cli import options
from lsalab.errors import InputError, Notice

_METHODS = (
    "coverage (the default), semantic, lsi, sutler, sutler-51, gong-liu, vector-length, "
    "lead, random, cosine, bm25 or lexrank"
)


def add_arguments(command: ArgumentParser) -> None:
    options.add_reading(command)
    add = command.add_argument
    add("--query", metavar="Q", help="a question that the summary should answer")
    add("--known", action="append", default=[], metavar="PATH", help="what the reader has read")
    add("--words", type=int, metavar="N", help="the word limit (default: 250)")
    add("--sentences", type=int, metavar="N", help="a limit in sentences instead")
    add(
        "--by", metavar="NAME", help="a summary for each document, section, or value of this column"
    )
    purpose = "also use text that is set aside, such as table, caption or all"
    add("--include", action="append", metavar="KIND", help=purpose)
    formats = ("report", "text", "json", "markdown", "html")
    add("--format", choices=formats, help="(default: report on a terminal, and otherwise text)")
    add("--method", default="coverage", metavar="M", help=_METHODS)
    options.add_settings(command)


def run(arguments: Namespace) -> None:
    from lsalab.registry import resolve
    from lsalab.views import render

    method = resolve(arguments.method, **options.settings(arguments))
    given = {name: getattr(arguments, name) for name in ("query", "words", "sentences", "include")}
    known = options.sources(arguments.known) if arguments.known else None
    sources, reading = options.sources(arguments.paths), options.reading(arguments)
    # The reading's notices are among the summary's, and are told with those.
    with warnings.catch_warnings(action="ignore", category=Notice):
        topic = lsalab.read_topic(sources, known=known, **given, **reading)

    form = arguments.format or ("report" if sys.stdout.isatty() else "text")
    if form == "report":
        # A report has its notices in it. If it fails, those of the reading are still told.
        try:
            with warnings.catch_warnings(action="ignore", category=Notice):
                result = lsalab.summarize(topic, method=method, by=arguments.by)
        except InputError as error:
            raise InputError("; ".join([str(error), *topic.notices[:3]])) from None
    else:
        result = lsalab.summarize(topic, method=method, by=arguments.by)
    if form == "json":
        options.print_json(result.to_dict())
    else:
        print(render.export(result, form), end="")
