"""`lsalab sentences`: every sentence, with the kind of each that is set aside."""

from argparse import ArgumentParser, Namespace
from collections import Counter

import lsalab
from lsalab.cli import options
from lsalab.support.escaping import one_line, terminal


def add_arguments(command: ArgumentParser) -> None:
    options.add_format(command, "text", "json")
    options.add_reading(command)


def run(arguments: Namespace) -> None:
    from lsalab.document import BODY

    topic = lsalab.read_topic(options.sources(arguments.paths), **options.reading(arguments))
    if arguments.format == "json":
        found = [vars(sentence) for sentence in topic.sentences]
        languages = {"language": topic.language, "languages": Counter(topic.languages)}
        options.print_json({**languages, "notices": topic.notices, "sentences": found})
        return
    for sentence in topic.sentences:
        kind = "" if sentence.kind == BODY else f"[{sentence.kind}] "
        speaker = f"{sentence.speaker}: " if sentence.speaker else ""
        print(f"{one_line(sentence.citation)}\t{terminal(kind + speaker + sentence.text)}")
