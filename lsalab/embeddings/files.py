"""Where a model's files are: in the hub's cache on this computer, or in a folder."""

import hashlib
import importlib
import os
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from lsalab.embeddings.pooling import MEAN, pooling_of
from lsalab.errors import InputError

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
DIGEST = "cdac830411c9500aa45531edcdc32a268a30624cc59d2d4b41a81fcdf00805c6"
BUILT_IN = f"all-MiniLM-L6-v2@{REVISION[:7]}"

_TOKENIZER = "tokenizer.json"
_WEIGHTS = ("onnx/model_quantized.onnx", "onnx/model.onnx", "model_quantized.onnx", "model.onnx")
_PATIENCE_SECONDS = 15


class Files(NamedTuple):
    tokenizer: Path
    weights: Path
    pooling: str = MEAN

    def digest(self) -> str:
        """Of their contents, with any weights that are kept beside the graph."""
        weights = sorted(self.weights.parent.glob(f"{self.weights.name}*"))
        whole = hashlib.sha256()
        for path in [self.tokenizer, *weights]:
            with path.open("rb") as file:
                whole.update(hashlib.file_digest(file, "sha256").digest())
        if self.pooling != MEAN:
            whole.update(self.pooling.encode())
        return whole.hexdigest()


def library(name: str) -> ModuleType:
    """One of the extra's libraries. Two of them report on their use unless told not to, and read
    that as they are imported."""
    os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
    try:
        return importlib.import_module(name)
    except ImportError:
        raise InputError('the model needs the semantic extra: pip install ".[semantic]"') from None


def in_folder(folder: Path) -> Files:
    weights = [folder / name for name in _WEIGHTS if (folder / name).is_file()]
    if not (weights and (folder / _TOKENIZER).is_file()):
        raise InputError(f"{folder}: a model is a folder with {_TOKENIZER} and {_WEIGHTS[1]}")
    return Files(folder / _TOKENIZER, weights[0], pooling_of(folder))


def downloaded() -> Files | None:
    """The built-in model, if it is on this computer. The hub documents its cache's layout, and
    to import its client would add a tenth to every question."""
    cache = Path(library("huggingface_hub.constants").HF_HUB_CACHE)
    folder = cache / f"models--{REPOSITORY.replace('/', '--')}" / "snapshots" / REVISION
    found = Files(folder / _TOKENIZER, folder / _WEIGHTS[0])
    return found if found.tokenizer.is_file() and found.weights.is_file() else None


def download() -> Files:
    """Fetch the built-in model, without the user's token. The hub's client shows the progress."""
    hub = library("huggingface_hub")
    # The user may have imported it first.
    vars(library("huggingface_hub.constants"))["HF_HUB_DISABLE_TELEMETRY"] = True
    try:
        # This fails at once when offline, where a download would retry aloud for half a minute.
        address = hub.hf_hub_url(REPOSITORY, _TOKENIZER, revision=REVISION)
        hub.get_hf_file_metadata(address, token=False, timeout=_PATIENCE_SECONDS)
        tokenizer, weights = [
            hub.hf_hub_download(REPOSITORY, name, revision=REVISION, token=False)
            for name in (_TOKENIZER, _WEIGHTS[0])
        ]
    # Its errors, and those of the HTTP library under it, have no other base in common.
    except Exception as error:
        cause = getattr(error, "strerror", None) or "the Hugging Face hub cannot be reached"
        raise InputError(
            f"the model {REPOSITORY} (24 MB) could not be downloaded: {cause}. Try again "
            "online, or set model to a folder that holds a copy"
        ) from error
    return Files(Path(tokenizer), Path(weights))
