"""Where corpora are kept, and downloading those that may be downloaded."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

import platformdirs

from lsalab import bundled
from lsalab.errors import InputError


def data_home() -> Path:
    """`LSALAB_DATA` if it is set; else `data/corpora` in a checkout, or the user's data folder."""
    if chosen := os.environ.get("LSALAB_DATA"):
        return Path(chosen).expanduser()
    if bundled.IN_CHECKOUT:
        return bundled.ROOT / "data" / "corpora"
    return platformdirs.user_data_path("lsalab")


class MissingCorpus(InputError):
    """A corpus is not on this machine. The message says where to get it."""


def own_copy_needed(
    name: str, folder: Path, missing: str, source: str, failures: Sequence[str] = ()
) -> MissingCorpus:
    """`failures` are the archives that might have held what is `missing`."""
    advice = "; ".join(failures) or (
        f"get the corpus from {source}, and name its folder with path= or --path, "
        "or put it under LSALAB_DATA"
    )
    return MissingCorpus(f"{name}: {missing} not found in {folder}; {advice}")


def require_files(
    name: str, folder: Path, address: str, checksums: Mapping[str, str], download: bool
) -> None:
    """Make sure that each file is in `folder`; if asked to, download it and check its SHA-256."""
    for file in (file for file in checksums if not (folder / file).is_file()):
        if not download:
            raise MissingCorpus(
                f"{name}: {file} not found in {folder}; pass --download (download=True in Python) "
                f"to fetch it from {address}"
            )
        import pooch

        url = address + file
        try:
            pooch.retrieve(url, f"sha256:{checksums[file]}", file, folder, progressbar=True)
        except ValueError:
            raise InputError(f"{name}: {url} does not match its checksum") from None
        except OSError as error:
            raise InputError(f"{name}: cannot download {url} to {folder}: {error}") from None
