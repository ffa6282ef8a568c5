"""From what a user typed to the files that it names."""

import glob
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from lsalab.errors import InputError

_SYSTEM_FILES = {"__macosx", "__pycache__", "_ds_store", "desktop.ini", "thumbs.db"}
_CHARACTERS_SHOWN = 200
_LONGEST_PATTERN = 1000
_TEXT_ADVICE = "In Python a str is a path; pass text as text=..."


def expand(typed: "str | os.PathLike[str]") -> list[Path]:
    """The file or folder of this name or, with none, those that it matches as a pattern.

    A Windows shell leaves `*.txt` for the program to expand.
    """
    written = os.fsdecode(typed)
    if not written:
        # To the system it would be the whole working folder.
        raise InputError(f"the path is empty. {_TEXT_ADVICE}")
    name = os.path.expanduser(written)  # noqa: PTH111 (Path's raises on an unknown user)
    if os.path.exists(name):  # noqa: PTH110 (Path's raises on a name that is too long)
        return [Path(name)]
    # Brackets are common in file names, and Windows gives them no meaning.
    is_pattern = re.search(r"[*?]", name) and name.isprintable() and len(name) <= _LONGEST_PATTERN
    matches = glob.glob(name.replace("[", "[[]"), recursive=True) if is_pattern else []  # noqa: PTH207
    paths = [path for path in map(Path, matches) if not _is_hidden(path)]
    if "**" in name:
        # It gives the files inside a folder as well as the folder.
        paths = [path for path in paths if not path.is_dir()]
    if paths:
        return sorted(paths, key=lambda path: [_natural(Path(part)) for part in path.parts])
    shown = written[:_CHARACTERS_SHOWN] + ("…" if len(written) > _CHARACTERS_SHOWN else "")
    place = "" if Path(name).is_absolute() else f" in {Path.cwd()}"
    advice = f". {_TEXT_ADVICE}" if isinstance(typed, str) else ""
    shown = shown if shown.isprintable() else repr(shown)
    raise InputError(f"{shown}: no such file or folder{place}{advice}")


def telling_names(paths: Sequence[str]) -> list[str]:
    """For a file that shares its name, as much of its path as tells it apart; otherwise ""."""
    parts = [Path(path).parts for path in paths]
    endings = Counter(each[start:] for each in set(parts) for start in range(len(each)))
    shared, seen = Counter(each[-1:] for each in parts), Counter[tuple[str, ...]]()
    names = []
    for each in parts:
        tails = (each[-length:] for length in range(1, len(each)))
        name = Path(*next((tail for tail in tails if endings[tail] == 1), each)).as_posix()
        seen[each] += 1
        name += f" ({seen[each]})" if seen[each] > 1 else ""
        names.append(name if each and shared[each[-1:]] > 1 else "")
    return names


def _is_hidden(path: Path) -> bool:
    return path.name.startswith((".", "~$")) or path.name.lower() in _SYSTEM_FILES


def _natural(path: Path) -> tuple[list[Any], str]:
    parts = re.split(r"([0-9]+)", path.name.casefold())
    return [int(part) if at % 2 else part for at, part in enumerate(parts)], path.name


def visible_files(folder: Path, seen: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """Every file below `folder` that is not hidden, with `2.txt` before `10.txt`.

    A subfolder that cannot be listed is given as it is, to be reported like a bad file.
    """
    seen |= {folder.resolve()}
    try:
        paths = sorted(folder.iterdir(), key=_natural)
    except OSError:
        yield folder
        return
    for path in paths:
        if _is_hidden(path):
            continue
        if not path.is_dir():
            yield path
        elif path.resolve() not in seen:
            yield from visible_files(path, seen)
