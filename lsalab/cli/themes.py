"""`lsalab themes`."""

from argparse import ArgumentParser, Namespace

import lsalab
from lsalab.cli import options


def add_arguments(command: ArgumentParser) -> None:
    options.add_format(command, "text", "json", "markdown", "html", "csv")
    options.add_reading(command)
    add = command.add_argument
    add("--count", type=int, metavar="N", help="the number of themes (default: choose it)")
    add("--by", metavar="COLUMN", help="also give the shares for each value of this column")
    add("--ignore", action="append", metavar="WORDS", help="words to leave out, as in acme,hotel")
    add("--unit", default="auto", metavar="U", help="group each document, passage or sentence")
    add("--scale", type=float, metavar="Q", help="IRR's q; 0 is the SVD (default: 6)")


def run(arguments: Namespace) -> None:
    settings = {} if arguments.scale is None else {"q": arguments.scale}
    found = lsalab.themes(
        options.sources(arguments.paths),
        arguments.count,
        unit=arguments.unit,
        ignore=arguments.ignore,
        **settings,
        **options.reading(arguments),
    )
    if arguments.format == "json":
        options.print_json(found.to_dict(arguments.by))
    else:
        print(found.export(arguments.format, arguments.by), end="")
