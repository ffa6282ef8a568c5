"""What lsalab tells its user when something is wrong."""

import contextlib
from collections.abc import Iterable, Iterator


class InputError(ValueError):
    """Input or a setting that lsalab cannot use. The message is one line and names the cause."""


class Notice(UserWarning):
    """Something to know about a result that is otherwise sound, such as a skipped file."""


def unknown(kind: str, name: object, choices: Iterable[object]) -> InputError:
    """The error for a name that is not among `choices`."""
    return InputError(f"unknown {kind} {name!r}; choose from {', '.join(map(str, choices))}")


@contextlib.contextmanager
def about(subject: object) -> Iterator[None]:
    """Put the file, line or topic at fault in front of any `InputError`."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{subject}: {error}") from None
