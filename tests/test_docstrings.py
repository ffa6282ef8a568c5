"""Every public name has a docstring with an example, and every example runs."""

import doctest
import importlib
import pkgutil
import subprocess
import sys

import pytest

import lsalab

MODULES = [m.name for m in pkgutil.walk_packages(lsalab.__path__, "lsalab.") if "__" not in m.name]


@pytest.mark.parametrize("name", lsalab.__all__)
def test_a_public_name_has_an_example(name):
    assert ">>> " in getattr(lsalab, name).__doc__


def test_a_public_name_can_be_the_first_that_a_program_uses():
    script = """
import sys, lsalab
for name in lsalab.__all__:
    for loaded in [each for each in sys.modules if each.startswith("lsalab")]:
        del sys.modules[loaded]
    getattr(__import__("lsalab"), name)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_the_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcomes = [
        doctest.testmod(importlib.import_module(name), extraglobs={"lsalab": lsalab})
        for name in MODULES
    ]
    assert sum(outcome.attempted for outcome in outcomes) > 0
    assert sum(outcome.failed for outcome in outcomes) == 0
