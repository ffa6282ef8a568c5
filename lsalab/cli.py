"""The command line's options and exit status. Nothing heavy is imported until a command runs."""

import argparse
import io
import os
import sys
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NoReturn

import lsalab
from lsalab.errors import InputError, Notice
from lsalab.escaping import one_line

_METHODS = (
    "coverage (the default), lsi, sutler, sutler-51, gong-liu, vector-length, "
    "lead, random, cosine or lexrank"
)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def _add_reading(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("paths", nargs="*", metavar="PATH", help="files or folders; - is standard input")
    add("--language", metavar="L", help="a code such as en or cs (default: detect it)")
    add("--encoding", metavar="E", help="such as cp1252 (default: detect it)")
    add("--text-column", metavar="NAME", help="in CSV or JSON Lines (default: text)")


def _add_scoring(command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("--scorer", default="rouge-1.5.5", help="rouge-1.5.5 (the default) or rouge-score")
    add("--no-stem", action="store_true", help="compare words as they are written")
    add("--references", dest="rule", metavar="RULE", help="pooled (the default), best or jackknife")
    add("--ascii", action="store_true", help="keep only a-z and 0-9, as the Perl script does")
    add("--language", metavar="L", help="a code such as en or cs")


def _add_workers(command: argparse.ArgumentParser) -> None:
    command.add_argument("--jobs", type=int, metavar="N", help="processes (default: as needed)")
    command.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="lsalab", description="Summarization by latent semantic analysis.")
    parser.add_argument("--version", action="version", version=f"lsalab {lsalab.__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, purpose: str, *formats: str) -> argparse.ArgumentParser:
        made = commands.add_parser(name, help=purpose, description=purpose)
        if formats:
            made.add_argument("--format", choices=formats, default=formats[0])
        return made

    def add_settings(to: argparse.ArgumentParser) -> None:
        purpose = "change a setting of the method; `lsalab methods` lists them"
        to.add_argument("--set", action="append", default=[], metavar="NAME=VALUE", help=purpose)

    lab = command("lab", "open the notebooks in JupyterLab; other options go to Jupyter")
    lab.add_argument("folder", nargs="?", type=Path, metavar="DIR", help="copy them here first")
    lab.add_argument("--port", type=int, metavar="N", help="(default: 8888, or the next free one)")

    summarize = command("summarize", "summarize documents", "text", "json", "markdown", "html")
    _add_reading(summarize)
    add = summarize.add_argument
    add("--query", metavar="Q", help="a question that the summary should answer")
    add("--known", action="append", default=[], metavar="PATH", help="what the reader has read")
    add("--words", type=int, default=250, metavar="N", help="the word limit (default: 250)")
    add("--method", default="coverage", metavar="M", help=_METHODS)
    add_settings(summarize)

    _add_reading(command("sentences", "show how documents are read", "text", "json"))
    command("methods", "list the methods, or the settings of one").add_argument("name", nargs="?")

    rouge = command("rouge", "score a summary against references", "text", "json")
    add = rouge.add_argument
    add("candidate", metavar="CANDIDATE", help="a text file; - is standard input")
    add("references", nargs="+", type=Path, metavar="REFERENCE")
    add("--words", type=int, metavar="N", help="cut the candidate to this many words")
    add("--encoding", metavar="E", help="such as cp1252 (default: detect it)")
    _add_scoring(rouge)

    evaluate = command("evaluate", "score methods on a dataset", "text", "markdown", "latex")
    add = evaluate.add_argument
    add("dataset", metavar="DATASET", help="a name such as sample, or a folder or .jsonl file")
    add("--path", metavar="DIR", help="where the corpus is (default: under LSALAB_DATA)")
    add("--split", metavar="S", help="such as train, dev or test")
    add("--download", action="store_true", help="fetch squality or tdqfs if it is missing")
    add("--words", type=int, metavar="N", help="replace the dataset's word limit")
    add("--method", action="append", metavar="M", help="may be repeated (default: lead, coverage)")
    add_settings(evaluate)
    add("--baseline", metavar="M", help="add wins, losses and a paired test against this row")
    add("--entrants", action="store_true", help="also score the summaries that the corpus ships")
    add("--update-only", action="store_true", help="show only the topics with known documents")
    add("--output", type=Path, metavar="SCORES.csv", help="save the per-topic scores")
    add("--summaries", type=Path, metavar="OUT.jsonl", help="save the summaries")
    _add_scoring(evaluate)
    _add_workers(evaluate)

    results = command("results", "rerun both papers' tables on the corpora at hand")
    results.add_argument("folder", nargs="?", type=Path, default=Path("results"), metavar="DIR")
    results.add_argument("--nist", type=Path, metavar="DIR", help="your copy of DUC or TAC")
    _add_workers(results)
    return parser


def _parse(argv: Sequence[str] | None) -> argparse.Namespace | None:
    parser = build_parser()
    arguments, rest = parser.parse_known_args(argv)
    arguments.rest = rest
    if hasattr(arguments, "paths"):
        # argparse takes one run of paths, and leaves those that follow an option.
        arguments.paths += [each for each in arguments.rest if each == "-" or each[:1] != "-"]
        arguments.rest = [each for each in arguments.rest if each not in arguments.paths]
    if arguments.rest and arguments.command != "lab":
        parser.error(f"unrecognized arguments: {' '.join(arguments.rest)}")
    if arguments.command is None:
        parser.print_help()
        return None
    return arguments


def _tell(message: object, *_: Any) -> None:
    print(f"lsalab: {one_line(str(message))}", file=sys.stderr)


def main(argv: Sequence[str] | None = None) -> int:
    """0 when done; 2 for bad input, with one line on standard error."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", Notice)
            warnings.showwarning = _tell  # type: ignore[assignment]
            if arguments := _parse(argv):
                from lsalab import commands

                getattr(commands, arguments.command)(arguments)
        sys.stdout.flush()
    except InputError as error:
        _tell(error)
        return 2
    except MemoryError:
        _tell("there is not enough memory for this input; split it, or use the coverage method")
        return 2
    except KeyboardInterrupt:
        _tell("interrupted")
        return 130
    except BrokenPipeError:
        # The reader, such as `head`, has had enough; Python must not flush to it again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
