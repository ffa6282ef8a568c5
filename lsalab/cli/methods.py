"""`lsalab methods`."""

from argparse import ArgumentParser, Namespace

from lsalab.support.escaping import one_line


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("name", nargs="?")


def run(arguments: Namespace) -> None:
    from lsalab.registry import ALL_METHODS, resolve
    from lsalab.selection.method import parameters

    if arguments.name is None:
        for name, method in ALL_METHODS.items():
            idea = (method.__doc__ or "").split("\n\n")[0]
            print(f"{name:15}{one_line(idea)}")
        return
    for name, each in parameters(resolve(arguments.name)).items():
        print(f"{f'{name}={each.default}':26}{each.help} [{each.allowed}]")
