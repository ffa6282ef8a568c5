"""Where the sample, notebooks, docs and results are, in a checkout or an installed wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
IN_CHECKOUT = not (_PACKAGE / "_bundled").is_dir()
ROOT = _PACKAGE.parent if IN_CHECKOUT else _PACKAGE / "_bundled"

DOCS = ROOT / "docs"
NOTEBOOKS = ROOT / "notebooks"
PUBLISHED = ROOT / "data" / "published.csv"
RESULTS = ROOT / "results"
SAMPLE = ROOT / "data" / "sample"
