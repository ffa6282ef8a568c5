"""TD-QFS (Baumel, Cohen and Elhadad 2016): short queries on four collections of health pages."""

import re
import zipfile
from pathlib import Path

from lsalab.datasets.dataset import Dataset
from lsalab.datasets.locations import require_files
from lsalab.document import Document
from lsalab.readers import WESTERN_ENCODINGS, decode
from lsalab.text.topic import Topic

ADDRESS = (
    "https://raw.githubusercontent.com/talbaumel/talbaumel.github.io/"
    "737cea7ac123e3034f49978165fd217ee5c02f27/TD-QFS/files/"
)
CHECKSUMS = {
    "alz.zip": "a7ee5553d49b2ab83282e225a7a82c9ee31198a823c7d2bfe0358755c8a8903a",
    "asthma.zip": "98496ba3f222ae43bf6e16ab671a31ac92b0f3080d5e0f802f19c57e3884a28b",
    "cancer.zip": "90b738f7f90467f17c89393e328c9883642cffb14525f6144c1cab1a16d14ebf",
    "obese.zip": "91c4d691264e2417cabf9e479655b1a452916c6a826b5aef9d532e3333772150",
    "queries.zip": "a7928e919fb4f47b851e16eb061957c4436c941290eda90e1a7f9774a8183a08",
    "text_sums.zip": "d49b1eee5ee4dc2cbb075a718f5f03fea0d3d215e875a03b8e42a4f9151345d1",
}
# The corpus has no splits of its own; `coverage` was tuned on "train".
SPLITS = {"train": ("alz", "obese"), "test": ("asthma", "cancer")}
_IGNORED = re.compile(r"__MACOSX|\.DS_Store|\.pkl$|/$")


def _members(path: Path) -> dict[str, str]:
    """The files are UTF-8 or Windows-1252, and many are too short to tell from other code pages."""
    with zipfile.ZipFile(path) as archive:
        names = sorted(name for name in archive.namelist() if not _IGNORED.search(name))
        return {name: decode(archive.read(name), among=WESTERN_ENCODINGS) for name in names}


def load_tdqfs(folder: Path, split: str = "all", download: bool = False) -> Dataset:
    require_files("tdqfs", folder, ADDRESS, CHECKSUMS, download)
    queries, summaries = _members(folder / "queries.zip"), _members(folder / "text_sums.zip")
    topics, references = [], {}
    for subject in SPLITS.get(split) or sorted(SPLITS["train"] + SPLITS["test"]):
        documents = tuple(Document(*item) for item in _members(folder / f"{subject}.zip").items())
        for line, query in enumerate(queries[f"queries/{subject}.txt"].strip().splitlines(), 1):
            name, member = f"{subject}-{line}", rf"text_sums/{subject}/{line}/u\d+q1"
            topics.append(Topic(documents, id=name, query=query.strip(), language="en"))
            references[name] = [text for at, text in summaries.items() if re.fullmatch(member, at)]
    return Dataset("tdqfs", topics, references)
