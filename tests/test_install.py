"""The wheel works away from the checkout."""

import os
import subprocess
import sys
import zipfile

from hatchling.builders.wheel import WheelBuilder
from support import ROOT

import lsalab

SCRIPT = """
import lsalab, pathlib, lsalab.cli.lab
from lsalab.evaluation import published, stored
lsalab.cli.lab.copy_notebooks(pathlib.Path("copied"))
assert stored.scores("squality") and len(published.published())
print(lsalab.__file__, lsalab.summarize(lsalab.load("sample")[0]), sep="\\n")
"""


def test_the_wheel_carries_the_sample_notebooks_and_results(tmp_path, sample):
    wheel = next(WheelBuilder(str(ROOT)).build(directory=str(tmp_path)))
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    output = subprocess.check_output(
        [sys.executable, "-c", SCRIPT], cwd=tmp_path, env=environment, text=True
    )
    location, summary = output.splitlines()
    assert location.startswith(str(tmp_path))
    assert summary == lsalab.summarize(sample[0]).text
    copied = {path.name for path in (tmp_path / "copied").iterdir()}
    assert copied == {path.name for path in (ROOT / "notebooks").glob("*.ipynb")}
    assert (tmp_path / "site" / "lsalab" / "views" / "chart.js").is_file()
