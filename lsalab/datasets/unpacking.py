"""Corpora as their publishers pack them: zip and tar files, often one inside another."""

import contextlib
import functools
import re
import shutil
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath
from typing import Any

from lsalab.errors import InputError
from lsalab.readers import visible_files
from lsalab.support import limits
from lsalab.support.progress import progress

_SUFFIX = re.compile(r"\.(?:zip|tgz|tar(?:\.(?:gz|bz2|xz))?)$", re.IGNORECASE)
_DEEPEST = 5
# A zip with a password raises RuntimeError, and one of a rare kind NotImplementedError.
_UNREADABLE = (OSError, EOFError, RuntimeError, tarfile.TarError, zipfile.BadZipFile, zlib.error)

IsWanted = Callable[[PurePosixPath], bool]


def is_archive(name: str) -> bool:
    return _SUFFIX.search(name) is not None


@contextlib.contextmanager
def unpacked(place: Path, is_wanted: IsWanted) -> Iterator[tuple[Path, list[str]]]:
    """A temporary folder with the wanted files of every archive in `place`, which may itself be
    one; and a line for each that could not be read. `a.zip` is unpacked as `a/`.

    With no archive, the folder is `place`.
    """
    files = list(visible_files(place)) if place.is_dir() else [place]
    archives = [file for file in files if is_archive(file.name) and file.is_file()]
    if not archives:
        yield place, []
        return
    with tempfile.TemporaryDirectory(prefix="lsalab-") as name:
        folder, failures = Path(name), []
        unpacker = _Unpacker(folder, is_wanted)
        for archive in progress(archives, desc="unpacking", unit="archive"):
            below = PurePosixPath(place.resolve().name, *archive.relative_to(place).parts)
            try:
                unpacker.unpack(archive, below, _DEEPEST)
            except (*_UNREADABLE, InputError) as error:
                # Half an archive would pass for a corpus with fewer documents or references.
                shutil.rmtree(folder / _stem(below), ignore_errors=True)
                failures.append(f"unpack {archive} yourself, since lsalab cannot: {error}")
        yield folder, failures


def _stem(archive: PurePosixPath) -> PurePosixPath:
    return archive.with_name(_SUFFIX.sub("", archive.name).strip(".") or "archive")


class _Unpacker:
    def __init__(self, folder: Path, is_wanted: IsWanted) -> None:
        self.folder, self.is_wanted, self.bytes = folder, is_wanted, 0

    def unpack(self, archive: Path, below: PurePosixPath, depth: int) -> None:
        for name, size, open_member in _members(archive):
            parts = [part for part in re.split(r"[/\\:]", name) if part not in ("", ".")]
            # This leaves out hidden files, and any path that would climb out of the folder.
            if not parts or any(part.startswith((".", "__MACOSX")) for part in parts):
                continue
            member = _stem(below).joinpath(*parts)
            is_inner = is_archive(member.name) and depth > 1
            if not is_inner and not self.is_wanted(member):
                continue
            self.bytes += size
            limits.check(self.bytes, limits.FILE_BYTES, "unpacked bytes", "it is too large")
            target = self.folder / member
            target.parent.mkdir(parents=True, exist_ok=True)
            with open_member() as packed, target.open("wb") as file:
                shutil.copyfileobj(packed, file)
            if is_inner:
                self.unpack(target, member, depth - 1)
                target.unlink()


def _members(archive: Path) -> Iterator[tuple[str, int, Callable[[], Any]]]:
    """Each regular file's name and size, and a way to open it."""
    if archive.suffix.lower() == ".zip":
        with zipfile.ZipFile(archive) as zipped:
            for entry in zipped.infolist():
                if not entry.is_dir():
                    yield entry.filename, entry.file_size, functools.partial(zipped.open, entry)
    else:
        with tarfile.open(archive) as tarred:
            for item in filter(tarfile.TarInfo.isfile, tarred):
                yield item.name, item.size, functools.partial(tarred.extractfile, item)
