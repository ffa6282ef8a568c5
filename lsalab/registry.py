"""Every built-in method by its name."""

from typing import Any

from lsalab.coverage import Coverage
from lsalab.coverage.semantic import Semantic
from lsalab.errors import unknown
from lsalab.methods.baselines import BM25, Lead, LexRank, Random
from lsalab.methods.classical import GongLiu, VectorLength
from lsalab.methods.lsi import Cosine, QueryLSI
from lsalab.methods.oracle import Oracle
from lsalab.methods.sutler import Sutler, Sutler51
from lsalab.selection.method import Method, Summarizer, configure

_CLASSES = (
    Coverage,
    QueryLSI,
    Sutler,
    Sutler51,
    GongLiu,
    VectorLength,
    Lead,
    Random,
    Cosine,
    BM25,
    LexRank,
    Oracle,
)
# What runs every method in turn goes through these, so it never needs a model.
METHODS: dict[str, type[Method]] = {each.name: each for each in _CLASSES}
ALL_METHODS = METHODS | {Semantic.name: Semantic}


def resolve(method: str | Summarizer | type[Method], /, **settings: Any) -> Summarizer:
    """A method from its name, its class or itself, with `settings` applied."""
    found: Any = ALL_METHODS.get(method) if isinstance(method, str) else method
    if not callable(found):
        raise unknown("method", method, ALL_METHODS)
    return configure(found() if isinstance(found, type) else found, **settings)
