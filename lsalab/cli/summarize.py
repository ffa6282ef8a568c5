"""`lsalab summarize`."""

from argparse import ArgumentParser, Namespace

import lsalab
from lsalab.cli import options

_METHODS = (
    "coverage (the default), lsi, sutler, sutler-51, gong-liu, vector-length, "
    "lead, random, cosine or lexrank"
)


def add_arguments(command: ArgumentParser) -> None:
    options.add_format(command, "text", "json", "markdown", "html")
    options.add_reading(command)
    add = command.add_argument
    add("--query", metavar="Q", help="a question that the summary should answer")
    add("--known", action="append", default=[], metavar="PATH", help="what the reader has read")
    add("--words", type=int, metavar="N", help="the word limit (default: 250)")
    add("--sentences", type=int, metavar="N", help="a limit in sentences instead")
    add("--method", default="coverage", metavar="M", help=_METHODS)
    options.add_settings(command)


def run(arguments: Namespace) -> None:
    from lsalab.methods import resolve
    from lsalab.views import render

    summary = lsalab.summarize(
        options.sources(arguments.paths),
        arguments.query,
        known=options.sources(arguments.known) if arguments.known else None,
        words=arguments.words,
        sentences=arguments.sentences,
        method=resolve(arguments.method, **options.settings(arguments)),
        **options.reading(arguments),
    )
    if arguments.format == "json":
        options.print_json(summary.to_dict())
    else:
        print(render.FORMATS[arguments.format](summary), end="")
