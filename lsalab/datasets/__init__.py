"""From corpora on disk to topics with references."""

import dataclasses
import functools
import os
import tarfile
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from lsalab.datasets.dataset import Dataset
from lsalab.datasets.locations import data_home
from lsalab.datasets.multiling import load_multiling
from lsalab.datasets.nist import LAYOUTS, load_nist
from lsalab.datasets.own import load_folder, load_json_lines, load_sample
from lsalab.datasets.squality import CHECKSUMS, load_squality
from lsalab.datasets.tdqfs import load_tdqfs
from lsalab.datasets.timeline17 import load_timeline17
from lsalab.errors import InputError, unknown
from lsalab.text.language import language_code


class Corpus(NamedTuple):
    """A loader, its splits (the default first), and the other options that it takes."""

    load: Callable[..., Dataset]
    splits: tuple[str, ...] = ()
    options: tuple[str, ...] = ()


_HALVES = ("all", "train", "test")
CORPORA = {
    "sample": Corpus(lambda folder: load_sample()),
    "squality": Corpus(load_squality, tuple(CHECKSUMS), ("download",)),
    "tdqfs": Corpus(load_tdqfs, _HALVES, ("download",)),
    "multiling2011": Corpus(load_multiling, _HALVES, ("language",)),
    "timeline17": Corpus(load_timeline17, _HALVES),
    **{name: Corpus(functools.partial(load_nist, name)) for name in LAYOUTS},
}


def load(
    name: str | os.PathLike[str],
    path: str | os.PathLike[str] | None = None,
    *,
    split: str | None = None,
    language: str | None = None,
    words: int | None = None,
    download: bool = False,
) -> Dataset:
    """A named corpus, from `path` or from under `LSALAB_DATA`; or your own folder or `.jsonl`.

    `words` replaces every topic's word limit. Nothing is fetched unless `download` is set.
    """
    if isinstance(name, str) and name in CORPORA:
        corpus, place = CORPORA[name], Path(path).expanduser() if path else data_home() / name
        if (place / name).is_dir():
            place /= name
    else:
        place = Path(name).expanduser()
        if not place.exists():
            raise unknown("dataset", str(name), [*CORPORA, "or give a path that exists"])
        corpus = Corpus(load_folder if place.is_dir() else load_json_lines, (), ("language",))

    options: dict[str, Any] = {"download": download} if "download" in corpus.options else {}
    if split is not None:
        if split not in corpus.splits:
            raise unknown(f"{name} split", split, corpus.splits or ["none: it has no splits"])
        options["split"] = split
    if language and "language" in corpus.options:
        options["language"] = language_code(language)
    elif language and language_code(language) != "en":
        raise InputError(f"{name} is in English only, not in {language!r}")
    try:
        dataset = corpus.load(place, **options)
    except (KeyError, OSError, EOFError, tarfile.TarError, zipfile.BadZipFile) as error:
        raise InputError(f"{name}: {place} is damaged or incomplete: {error!r}") from None

    variant = [each for each in (split, options.get("language")) if each not in (None, "all")]
    topics = [t if words is None else dataclasses.replace(t, words=words) for t in dataset]
    return dataclasses.replace(dataset, name="-".join([dataset.name, *variant]), topics=topics)
