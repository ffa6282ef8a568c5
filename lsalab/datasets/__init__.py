"""From corpora on disk to topics with references."""

import dataclasses
import functools
import os
import tarfile
import zipfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from lsalab.datasets.dataset import Dataset
from lsalab.datasets.folders import load_folder, load_sample
from lsalab.datasets.locations import data_home
from lsalab.datasets.multiling import load_multiling
from lsalab.datasets.nist import LAYOUTS, load_nist
from lsalab.datasets.squality import CHECKSUMS, load_squality
from lsalab.datasets.table import load_table
from lsalab.datasets.tdqfs import load_tdqfs
from lsalab.datasets.timeline17 import load_timeline17
from lsalab.datasets.unpacking import is_archive
from lsalab.errors import InputError, unknown
from lsalab.language.languages import language_code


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
_FOLDERS, _TABLE = Corpus(load_folder, (), ("language",)), Corpus(load_table, (), ("language",))


def load(
    name: Any,
    path: str | os.PathLike[str] | None = None,
    *,
    split: str | None = None,
    language: str | None = None,
    words: int | None = None,
    sentences: int | None = None,
    download: bool = False,
    documents: str | None = None,
    references: str | Sequence[str] | None = None,
    query: str | None = None,
    id: str | None = None,
) -> Dataset:
    """Load topics with their reference summaries, for `evaluate`.

    Parameters
    ----------
    name : str, path or DataFrame
        A corpus, such as "sample", "squality" or "duc2006"; a folder with a folder for each
        topic; or a table with a row for each: CSV, JSON Lines, Parquet or a spreadsheet.
    path : path, optional
        Where a named corpus is. By default it is under `LSALAB_DATA`.
    split : str, optional
        Such as "train" or "test". In a table, the rows with this in their `split` column.
    language : str, optional
    words, sentences : int, optional
        A limit in place of the dataset's own, which for a table is 250 words.
    download : bool
        Fetch squality or tdqfs if it is missing. Nothing is fetched otherwise.
    documents, references, query, id : str, optional
        A table's columns, where they lack the usual names, such as `article` and `highlights`.
        `references` may be a list of columns.

    Examples
    --------
    >>> lsalab.load("sample")
    <Dataset sample: 6 topics>
    >>> import pandas as pd
    >>> table = pd.DataFrame({"story": ["Snow fell. Roads shut."], "gist": ["Snow shut roads."]})
    >>> print(lsalab.load(table, references="gist", sentences=1)[0].budget)
    1 sentence
    """
    corpus, place = _locate(name, path)
    shown = name if isinstance(name, str | os.PathLike) else "the DataFrame"
    columns = {"documents": documents, "references": references, "query": query, "id": id}
    options: dict[str, Any] = {key: value for key, value in columns.items() if value is not None}
    if options and corpus is not _TABLE:
        raise InputError(f"{shown} is not a table, so it has no column for {min(options)}")
    if "download" in corpus.options:
        options["download"] = download
    if split is not None:
        if split not in corpus.splits and corpus is not _TABLE:
            raise unknown(f"{shown} split", split, corpus.splits or ["none: it has no splits"])
        options["split"] = str(split)
    if language and "language" in corpus.options:
        options["language"] = language_code(language)
    elif language and language_code(language) != "en":
        raise InputError(f"{shown} is in English only, not in {language!r}")
    try:
        dataset = corpus.load(place, **options)
    except (KeyError, OSError, EOFError, tarfile.TarError, zipfile.BadZipFile) as error:
        raise InputError(f"{shown}: {place} is damaged or incomplete: {error!r}") from None

    variant = [options[key] for key in ("split", "language") if options.get(key, "all") != "all"]
    named = dataclasses.replace(dataset, name="-".join([dataset.name, *variant]))
    return named.limited(words, sentences)


def _locate(name: Any, path: str | os.PathLike[str] | None) -> tuple[Corpus, Any]:
    if hasattr(name, "columns"):
        return _TABLE, name
    if not isinstance(name, str | os.PathLike):
        raise InputError(f"a dataset is a name, a path or a DataFrame, not {type(name).__name__}")
    if isinstance(name, str) and name in CORPORA:
        place = Path(path).expanduser() if path else data_home() / name
        return CORPORA[name], place / name if (place / name).is_dir() else place
    place = Path(name).expanduser()
    if not os.path.exists(place):  # noqa: PTH110 (Path.exists raises on a name that is too long)
        raise unknown("dataset", str(name), [*CORPORA, "or give a path that exists"])
    if is_archive(place.name):
        raise InputError(
            f"{name} is an archive: unpack it, or give it as the path of a named corpus"
        )
    return _FOLDERS if place.is_dir() else _TABLE, place
