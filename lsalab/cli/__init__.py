"""The command line's options and exit status. Nothing heavy is imported until a command runs."""

import argparse
import contextlib
import importlib
import io
import os
import sys
import warnings
from collections.abc import Sequence
from typing import Any, NoReturn

import lsalab
from lsalab.errors import InputError, Notice
from lsalab.support.escaping import one_line

# Each is a module here, with `add_arguments` and `run`.
_COMMANDS = {
    "lab": "open the notebooks in JupyterLab; other options go to Jupyter",
    "summarize": "summarize documents",
    "themes": "find what rows, documents or one long file are about",
    "sentences": "show how documents are read",
    "methods": "list the methods, or the settings of one",
    "rouge": "score a summary against references",
    "evaluate": "score methods on a dataset",
    "results": "rerun both papers' tables on the corpora at hand",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="lsalab", description="Summarization by latent semantic analysis.")
    parser.add_argument("--version", action="version", version=f"lsalab {lsalab.__version__}")
    parser.set_defaults(run=lambda _: parser.print_help())
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, purpose in _COMMANDS.items():
        module = importlib.import_module(f"lsalab.cli.{name}")
        command = commands.add_parser(name, help=purpose, description=purpose)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser


def _parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = build_parser()
    arguments, rest = parser.parse_known_args(argv)
    arguments.rest = rest
    if hasattr(arguments, "paths"):
        # argparse takes one run of paths, and leaves those that follow an option.
        arguments.paths += [each for each in arguments.rest if each == "-" or each[:1] != "-"]
        arguments.rest = [each for each in arguments.rest if each not in arguments.paths]
    if arguments.rest and arguments.command != "lab":
        parser.error(f"unrecognized arguments: {' '.join(arguments.rest)}")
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
            arguments = _parse(argv)
            arguments.run(arguments)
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
    except OSError as error:
        # Python must not flush to a closed pipe or a full disk again on exit.
        with contextlib.suppress(io.UnsupportedOperation):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        # A broken pipe only means that the reader, such as `head`, has had enough.
        if not isinstance(error, BrokenPipeError):
            _tell(f"{error.filename or 'the output'}: {error.strerror or error}")
            return 2
    return 0
