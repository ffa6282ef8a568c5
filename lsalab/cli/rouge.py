"""`lsalab rouge`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

import lsalab
from lsalab.cli import options
from lsalab.errors import InputError, about


def add_arguments(command: ArgumentParser) -> None:
    options.add_format(command, "text", "json")
    add = command.add_argument
    add("candidate", metavar="CANDIDATE", help="a text file; - is standard input")
    add("references", nargs="+", type=Path, metavar="REFERENCE")
    add("--words", type=int, metavar="N", help="cut the candidate to this many words")
    add("--encoding", metavar="E", help="such as cp1252 (default: detect it)")
    options.add_scoring(command)


def run(arguments: Namespace) -> None:
    from lsalab.readers.decoding import decode, read_text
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
    scorer = options.scorer(arguments, words=arguments.words)
    scores = lsalab.rouge(candidate, references, language=arguments.language, scorer=scorer)
    if arguments.format == "json":
        options.print_json(scores.to_dict())
    else:
        print(scores)
