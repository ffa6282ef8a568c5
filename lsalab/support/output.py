"""Writing a file so that it is either whole or untouched, and never over a user's own."""

import os
import re
import shutil
import stat
import uuid
from collections.abc import Callable
from pathlib import Path

from lsalab.errors import InputError

AnyPath = str | os.PathLike[str]
# Says whether an existing file is an earlier output of the same writer.
IsOwn = Callable[[Path], bool]

_OPENING_BYTES = 100_000


def opens_with(pattern: str) -> IsOwn:
    """Knows a text file by a regular expression for its start."""

    def is_own(path: Path) -> bool:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            return re.match(pattern, file.read(_OPENING_BYTES)) is not None

    return is_own


def check_writable(path: AnyPath, is_own: IsOwn, *, make_folders: bool = False) -> Path:
    """Refuse now what `write_atomically` would refuse later. Gives the file behind any link."""
    target = Path(os.path.realpath(Path(path).expanduser()))
    try:
        folder = next(each for each in (*target.parents, target) if each.exists())
        if not folder.is_dir() or not (make_folders or folder == target.parent):
            raise _unwritable(path, f"{target.parent} is not a folder that exists")
        if os.path.lexists(target):
            _check_replaceable(path, target, is_own)
        if _is_read_only(folder):
            raise _unwritable(path, f"the folder {folder} is read-only")
    except OSError as error:
        raise _unwritable(path, error.strerror) from None
    return target


def write_atomically(
    path: AnyPath, content: str | bytes, is_own: IsOwn, *, make_folders: bool = False
) -> None:
    """Write a new file, or replace one that is empty or that `is_own` knows."""
    target = check_writable(path, is_own, make_folders=make_folders)
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    draft = target.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("xb") as file:
                if target.exists():
                    shutil.copymode(target, draft)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise _unwritable(path, error.strerror) from None


def _check_replaceable(path: AnyPath, target: Path, is_own: IsOwn) -> None:
    status = target.stat()
    if not stat.S_ISREG(status.st_mode):
        raise _unwritable(path, "it is not a regular file")
    if _is_read_only(target):
        raise _unwritable(path, "it is read-only")
    if status.st_size and not is_own(target):
        raise InputError(
            f"{path}: would be overwritten, and is not an earlier output of this kind from "
            "lsalab; move it, or choose another name"
        )


def _is_read_only(path: Path) -> bool:
    # The administrator may write anywhere, but the permissions still say what the user wants.
    # Windows sets the read-only bit of a folder for other reasons.
    marked = not path.stat().st_mode & (stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH)
    return (marked and (os.name != "nt" or path.is_file())) or not os.access(path, os.W_OK)


def _unwritable(path: AnyPath, cause: str | None) -> InputError:
    return InputError(f"{path}: cannot be written: {cause}")


def cache_folder() -> Path:
    """Where lsalab keeps what it could make again."""
    import platformdirs

    return Path(os.environ.get("LSALAB_CACHE") or platformdirs.user_cache_path("lsalab"))
