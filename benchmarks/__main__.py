"""Run every group and write results/benchmarks.md, or print only the groups that are named."""

import os
import platform
import sys
import warnings
from importlib.metadata import version

import matplotlib
import pandas as pd

from benchmarks import interfaces, meaning, races, release, scale, semantic, waits
from lsalab import InputError, Notice, bundled
from lsalab.evaluation.formatting import to_markdown
from lsalab.support.output import opens_with, write_atomically

GROUPS = {
    "default": ("The default method against the leanest scripts, and itself", races.defaults),
    "pdfs": ("A folder of 50 PDFs", waits.answers),
    "notebooks": ("Run All, with the kernel's start", waits.notebooks),
    "peers": ("Against other peers", races.races),
    "release": ("Against release 0.2.0, as whole processes", release.races),
    "meaning": ("LSA and themes", meaning.races),
    "semantic": ("semantic, as a whole process", semantic.questions),
    "scale": ("Large inputs, as a whole process", scale.large_inputs),
    "limits": ("Past each limit, under a 4 GB memory cap", scale.refusals),
    "methods": ("Each method, by number of sentences", interfaces.methods),
    "readers": ("Each reader, from bytes to sentences", interfaces.readers),
    "commands": ("Other calls", interfaces.commands),
    "views": ("Sliders and plots, on about 700 sentences, with warm caches", interfaces.views),
}
PACKAGES = (
    "numpy",
    "scipy",
    "sumy",
    "scikit-learn",
    "bm25s",
    "pypdf",
    "gensim",
    "trafilatura",
    "rouge-score",
    "rouge-score-rs",
)


def main(names: list[str]) -> None:
    matplotlib.use("Agg")
    warnings.simplefilter("ignore", Notice)
    machine = f"{os.cpu_count()} cores, {platform.machine()} {platform.system()}"
    versions = ", ".join(f"{name} {version(name)}" for name in PACKAGES)
    parts = [
        "# Benchmarks\n",
        "Written by `make bench`; [docs/measurement.md](../docs/measurement.md) has the method.\n",
        f"{machine}, Python {platform.python_version()}, {versions}.\n",
    ]
    for title, rows in (GROUPS[name] for name in names or GROUPS):
        table = pd.DataFrame(rows())
        parts.append(f"## {title}\n\n{to_markdown(table.set_index(table.columns[0]))}")
        print(parts[-1], flush=True)
    if not names:
        write_atomically(bundled.RESULTS / "benchmarks.md", "\n".join(parts), opens_with("# Bench"))


try:
    main(sys.argv[1:])
except InputError as error:
    sys.exit(f"benchmarks: {error}")
