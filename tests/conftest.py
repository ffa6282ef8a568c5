import gc
import os
import tempfile
from pathlib import Path

import matplotlib
import pytest
from hypothesis import settings
from support import CORPORA

import lsalab
from lsalab import cli

matplotlib.use("Agg")
settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What the tests import lives to the end, so the garbage collector need never walk it."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.fixture(autouse=True)
def private_folders(tmp_path_factory, monkeypatch):
    # pytest's own `mktemp` lists every earlier folder to number the next.
    monkeypatch.setenv("LSALAB_CACHE", tempfile.mkdtemp(dir=tmp_path_factory.getbasetemp()))
    monkeypatch.setenv("LSALAB_DATA", str(CORPORA))


@pytest.fixture(scope="session")
def sample():
    return lsalab.load("sample")


@pytest.fixture
def run(capsys):
    """Runs the command line here, and gives its status, output and errors."""

    def call(*arguments):
        status = cli.main([os.fspath(a) if isinstance(a, Path) else str(a) for a in arguments])
        return (status, *capsys.readouterr())

    return call


@pytest.fixture
def refused(run):
    """The one line with which the command line refuses bad input."""

    def call(*arguments):
        status, out, err = run(*arguments)
        assert (status, out) == (2, "")
        assert err.count("\n") == 1
        return err

    return call
