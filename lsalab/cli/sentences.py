"""`lsalab sentences`."""

import sys
import warnings
from argparse import ArgumentParser, Namespace

import lsalab
from lsalab.cli import options
from lsalab.errors import Notice
from lsalab.escaping import one_line, terminal


def add_arguments(command: ArgumentParser) -> None:
    options.add_format(command, "text", "json")
    options.add_reading(command)


def run(arguments: Namespace) -> None:
    topic = lsalab.read_topic(options.sources(arguments.paths), **options.reading(arguments))
    for notice in topic.notices:
        warnings.warn(notice, Notice, stacklevel=1)
    if arguments.format == "json":
        found = [vars(sentence) for sentence in topic.sentences]
        options.print_json(
            {"language": topic.language, "notices": topic.notices, "sentences": found}
        )
    else:
        names = [one_line(document.id) for document in topic.documents]
        rows = zip(topic.sentences.document.tolist(), topic.sentences.texts, strict=True)
        sys.stdout.writelines(f"{names[place]}\t{terminal(text)}\n" for place, text in rows)
