"""What several test files share."""

import os
from pathlib import Path

import pytest

import lsalab
from lsalab.registry import METHODS

ROOT = Path(__file__).resolve().parents[1]
CASES = ROOT / "tests" / "cases"
CORPORA = Path(os.environ.get("LSALAB_DATA") or ROOT.parent / "shared" / "corpora")
SUMMARIZERS = [name for name in METHODS if name != "oracle"]


def need(present, what):
    """Skip without `what`, unless LSALAB_TEST_EVERYTHING says that it must be there."""
    if not present:
        (pytest.fail if os.environ.get("LSALAB_TEST_EVERYTHING") else pytest.skip)(f"needs {what}")


def need_model():
    encoder = lsalab.SentenceEncoder()
    if os.environ.get("LSALAB_TEST_EVERYTHING"):
        encoder.load()
    need(encoder.is_ready, "the semantic extra and its model")
    return encoder


def corpus(name, **options):
    need((CORPORA / name).is_dir(), f"the {name} corpus under LSALAB_DATA")
    return lsalab.load(name, CORPORA / name, **options)


def topic_of(*texts, **options):
    return lsalab.Topic([lsalab.Document(f"d{n}", text) for n, text in enumerate(texts)], **options)


def sentences_of(source, **options):
    return lsalab.read_topic(source, **options).sentences.texts


def write(folder, files):
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder
