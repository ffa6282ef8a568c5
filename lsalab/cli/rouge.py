"""`lsalab rouge`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from lsalab.cli import options
from lsalab.errors import about


def add_arguments(command: ArgumentParser) -> None:
    options.add_format(command, "text", "json")
    add = command.add_argument
    add("candidate", metavar="CANDIDATE", help="a file; - is standard input")
    add("references", nargs="+", type=Path, metavar="REFERENCE")
    add("--words", type=int, metavar="N", help="cut the candidate to this many words")
    add("--encoding", metavar="E", help="such as cp1252 (default: detect it)")
    options.add_scoring(command)


def run(arguments: Namespace) -> None:
    from lsalab.evaluation.scoring import read_summary, score_text
    from lsalab.readers import decode, expand

    if arguments.candidate == "-":
        with about("standard input"):
            candidate = decode(sys.stdin.buffer.read(), arguments.encoding)
    else:
        candidate = read_summary(Path(arguments.candidate), "candidate", arguments.encoding)
    paths = [path for typed in arguments.references for path in expand(typed)]
    references = [read_summary(path, "reference", arguments.encoding) for path in paths]
    scorer = options.scorer(arguments, words=arguments.words)
    scores = score_text(candidate, references, scorer, arguments.language)
    if arguments.format == "json":
        options.print_json(scores.to_dict())
    else:
        print(scores)
