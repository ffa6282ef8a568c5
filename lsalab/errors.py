"""What lsalab tells its user when something is wrong."""

import contextlib
from collections.abc import Iterable, Iterator


class InputError(ValueError):
    """Input or a setting that lsalab cannot use. The message is one line and names the cause.

    Examples
    --------
    >>> lsalab.summarize(text="Rain fell.", words=0)
    Traceback (most recent call last):
    lsalab.errors.InputError: the word limit must be a whole number of 1 or more, not 0
    """


class Notice(UserWarning):
    """Something to know about a result that is otherwise sound, such as a skipped file.

    Each is also in the result's `notices`, so the warning can safely be silenced.

    Examples
    --------
    >>> import warnings
    >>> with warnings.catch_warnings(action="ignore", category=Notice):
    ...     lsalab.summarize(text="Rain fell.", query="rain", method="lead").notices
    ('lead does not use the query',)
    """


def unknown(kind: str, name: object, choices: Iterable[object]) -> InputError:
    """The error for a name that is not among `choices`."""
    return InputError(f"unknown {kind} {name!r}; choose from {', '.join(map(str, choices))}")


@contextlib.contextmanager
def about(subject: object) -> Iterator[None]:
    """Put the file, line or topic at fault in front of any `InputError`."""
    try:
        yield
    except InputError as error:
        error.args = (f"{subject}: {error}",)
        raise
