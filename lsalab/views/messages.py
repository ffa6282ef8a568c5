"""What a notebook says when it departs from what was asked, or when a view fails."""

import re
import sysconfig
import traceback
from collections.abc import Sequence
from pathlib import Path

from IPython import get_ipython
from IPython.display import display

from lsalab.errors import InputError
from lsalab.support import escaping
from lsalab.views.fragments import message_html

_LIBRARIES = (str(Path(__file__).parents[1]), *map(sysconfig.get_path, ("stdlib", "purelib")))
_SHOWN_NOTICES = 5
_INCLUDE = re.compile(r"(?<=to search that too, )include (\w+(?:, \w+)*)")


def tell(message: str) -> None:
    """Show `message` under the running cell, or print it outside a notebook."""
    if get_ipython():
        display({"text/plain": message, "text/html": message_html(message)}, raw=True)
    else:
        print(escaping.one_line(message))


def first_few(notices: Sequence[str]) -> list[str]:
    """A large folder can give hundreds, which would bury the result."""
    rest = len(notices) - _SHOWN_NOTICES
    return [*notices[:_SHOWN_NOTICES], *([f"And {rest:,} more like these."] if rest > 0 else [])]


def _how_to_include(found: re.Match[str]) -> str:
    kinds = found[1].split(", ")
    elsewhere = f'with no such control, give open_topic include="{kinds[0]}"'
    return f"set “include” to {' or '.join(kinds)} ({elsewhere})"


def explain(error: Exception) -> str:
    """An `InputError`'s own line. Any other error, with the last line of the user's code to run."""
    if isinstance(error, InputError):
        return _INCLUDE.sub(_how_to_include, str(error))
    message = f"{type(error).__name__}: {error}"
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if frame.line and not any(map(Path(frame.filename).is_relative_to, _LIBRARIES)):
            return f"{message}. In {frame.name}, line {frame.lineno}: {frame.line}"
    return message
