"""`lsalab results`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from lsalab.cli import options
from lsalab.support.escaping import terminal


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("folder", nargs="?", type=Path, default=Path("results"), metavar="DIR")
    command.add_argument("--nist", type=Path, metavar="DIR", help="your copy of DUC or TAC")
    options.add_workers(command)


def run(arguments: Namespace) -> None:
    from lsalab.cli.results_folder import write_results

    given = {"jobs": arguments.jobs, "scheduler": arguments.scheduler}
    for text in write_results(arguments.folder.expanduser(), arguments.nist, **given):
        print(terminal(text), flush=True)
